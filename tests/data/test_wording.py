"""Files whose headers or labels could lead to another ranking than the one that was meant."""

import io

import numpy as np
import pandas as pd
import pytest

from lsr.data.options import Options
from lsr.data.reader import read_dataset

N, LABELS = 40, ["tea", "coffee", "juice", "milk"]
rng = np.random.default_rng(0)
ORDER = np.array([[0, 1, 2, 3], *(rng.permutation(4) for _ in range(N - 1))])
RANKS, NAMED = ORDER.argsort(axis=1) + 1, np.array(LABELS)[ORDER]
FEATURES = pd.DataFrame(rng.normal(size=(N, 2)).round(2), columns=["age", "income"])


def table(values, names):
    return FEATURES.join(pd.DataFrame(values, columns=names))


def read(content, **options):
    text = content if isinstance(content, str) else content.to_csv(index=False)
    return read_dataset(text.encode(), Options(**options))


def check(data, labels=LABELS):
    assert sorted(data.labels) == sorted(labels)
    assert data.ranks[:, [data.labels.index(label) for label in labels]].tolist() == RANKS.tolist()
    assert data.features == list(FEATURES)


def test_the_header_that_numpy_writes():
    frame, file = table(RANKS, LABELS), io.StringIO()
    np.savetxt(file, frame, header=" ".join(frame))
    check(read(file.getvalue()))


def test_a_name_that_splits_in_two():
    frame = table(RANKS, LABELS)
    with pytest.raises(ValueError, match="header has 7 names"):
        read(frame.to_csv(index=False, sep=" ").replace("age", "age now"))
    assert "header has 7 names" in read(frame.to_csv(index=False).replace("age", "age, now")).warnings[0]


def test_a_shuffled_index_is_no_feature():
    text = table(RANKS, LABELS).set_axis(rng.permutation(500)[:N]).to_csv()
    check(read(text))
    assert len(read(text, features="1:3").features) == 3


@pytest.mark.parametrize("base", [0, 1])
def test_the_number_of_the_winner_is_no_feature(base):
    check(read(table(RANKS, LABELS).assign(winner=ORDER[:, 0] + base)))


@pytest.mark.parametrize(
    "names",
    [
        ["winner", "runner-up", "third", "fourth"],
        ["favourite", "second favourite", "third favourite", "least favourite"],
    ],
)
def test_first_places_without_an_ordinal(names):
    check(read(table(NAMED, names)))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Rank (4 = best) [{}]", ["4", "3", "2", "1"]),
        ("Rank from worst to best [{}]", ["4", "3", "2", "1"]),
        ("Rank [{}]", ["4 - Most preferred", "3", "2", "1 - Least preferred"]),
        ("Rank [{}]", ["4 (best)", "3", "2", "1 (worst)"]),
    ],
)
def test_ranks_that_start_with_the_worst_are_asked_about(header, cells):
    frame = table(np.array(cells)[RANKS - 1], [header.format(label) for label in LABELS])
    with pytest.raises(ValueError, match="starts with the worst"):
        read(frame)
    check(read(frame, reading="scores"))


@pytest.mark.parametrize("header", ["Rank (1 = best, 4 = worst) [{}]", "Rank from most to least liked [{}]"])
def test_ranks_that_start_with_the_best_are_not(header):
    cells = np.array(["1 (best)", "2", "3", "4 (worst)"])[RANKS - 1]
    check(read(table(cells, [header.format(label) for label in LABELS])))


def test_a_list_from_worst_to_best():
    data = read(table([", ".join(row[::-1]) for row in NAMED], ["ranking (worst to best)"]))
    check(data)
    assert "read from its end" in data.warnings[0]


@pytest.mark.parametrize("link", [" ", "\n", ", ", "; ", " > "])
@pytest.mark.parametrize("mark", [".", ")"])
def test_numbered_lists(link, mark):
    lists = [link.join(f"{place}{mark} {name}" for place, name in enumerate(row, 1)) for row in NAMED]
    check(read(table(lists, ["answer"])))


def test_a_numbered_list_out_of_turn_is_refused():
    lists = [" ".join(f"{place}. {name}" for place, name in enumerate(row, 1)) for row in NAMED]
    with pytest.raises(ValueError, match=r"Line 41.*does not number"):
        read(table([*lists[:-1], "1. tea 3. milk 2. juice"], ["answer"]))


@pytest.mark.parametrize(
    ("link", "label"), [(">", "SVM C=1"), (">", "forest (depth=full)"), (";", "milk <1%"), (";", "age >65")]
)
def test_signs_inside_a_label(link, label):
    lists = [link.join(row).replace("milk", label) for row in NAMED]
    check(read(table(lists, ["ranking"])), [*LABELS[:3], label])
