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


@pytest.mark.parametrize(
    "names",
    [
        ["worst", "second worst", "third worst", "fourth worst"],
        ["least liked 1", "least liked 2", "least liked 3", "least liked 4"],
        ["last", "second to last", "third last", "fourth last"],
        [f"Rank from worst to best [{place}]" for place in ("1st", "2nd", "3rd", "4th")],
    ],
)
def test_places_counted_from_the_worst(names):
    check(read(table(NAMED[:, ::-1], names)))


@pytest.mark.parametrize(
    ("names", "places", "expected"),
    [
        (["worst", "best"], [3, 0], [1, 2, 2, 3]),
        (["favourite", "least favourite"], [0, 3], [1, 2, 2, 3]),
        (["1st choice", "2nd choice", "last choice"], [0, 1, 3], [1, 2, 3, 4]),
        (["best", "worst", "second worst"], [0, 3, 2], [1, 2, 3, 4]),
    ],
)
def test_the_rest_stand_between_the_best_and_the_worst(names, places, expected):
    data = read(table(NAMED[:, places], names))
    assert (
        data.ranks[:, [data.labels.index(label) for label in LABELS]] == np.take(expected, RANKS - 1)
    ).all()


@pytest.mark.parametrize("gap", ["", 0, 99])
def test_top_two_in_any_form(gap):
    for frame in (
        table(np.where(RANKS <= 2, RANKS.astype(object), gap), LABELS),
        table([">".join(row[:2]) for row in NAMED], ["ranking"]),
    ):
        assert "unranked option" in " ".join(read(frame).notices)
        data = read(frame, unranked="last")
        assert (data.ranks[:, [data.labels.index(label) for label in LABELS]] == np.minimum(RANKS, 3)).all()


def test_ranks_deleted_at_random_are_no_top_list():
    frame = table(np.where(rng.random(RANKS.shape) < 0.3, np.nan, RANKS), LABELS)
    assert "unranked option" not in " ".join(read(frame).notices)


def test_a_chain_as_it_was_cast():
    data = read("age,ranking\n3,a>a>b>c\n4,b>overvote>a\n9,c>b>a\n", repeats="first")
    np.testing.assert_array_equal(data.ranks, [[1, 2, 3], [2, 1, np.nan], [3, 2, 1]])


@pytest.mark.parametrize("link", [">", " > "])
def test_a_label_that_is_just_a_tag(link):
    check(
        read(table([link.join(row).replace("milk", "<b>") for row in NAMED], ["ranking"])),
        [*LABELS[:3], "<b>"],
    )


def test_a_shuffle_beside_the_answers():
    shuffle, frame = rng.permuted(RANKS, axis=1), table(RANKS, LABELS)
    for name in ("Q3_DO_{}", "Display order: {}"):
        check(read(frame.join(pd.DataFrame(shuffle, columns=[name.format(j) for j in range(4)]))))
    with pytest.raises(ValueError, match="two different rankings"):
        read(frame.join(pd.DataFrame(shuffle, columns=[f"position of {label}" for label in LABELS])))


def long_form(value="rank", numbers=RANKS):
    wide = table(numbers, LABELS).rename_axis("who").reset_index()
    return wide.melt(["who", *FEATURES], var_name="drink", value_name=value)


def test_long_form_in_any_order_of_rows():
    check(read(long_form()))
    check(read(long_form().sort_values("who", kind="stable")))
    check(read(long_form("utility", 7.5 - RANKS)))
    check(read(long_form("v"), ranking="v"))
    check(read(long_form().assign(chosen=lambda frame: (frame["rank"] == 1).astype(int))))


def test_long_form_with_only_a_choice_or_with_rows_absent():
    assert (read(long_form("choice", (RANKS == 1).astype(int))).ranks == np.minimum(RANKS, 2)).all()
    data = read(long_form().query("rank < 3").sort_values("who", kind="stable"))
    ranks = data.ranks[:, [data.labels.index(label) for label in LABELS]]
    np.testing.assert_array_equal(ranks, np.where(RANKS < 3, RANKS, np.nan))


def test_long_form_with_a_case_of_two_columns():
    frame = long_form().assign(task=lambda frame: frame.who % 2, who=lambda frame: frame.who // 2)
    check(read(frame, case=["who", "task"], label="drink"))
    with pytest.raises(ValueError, match=r'Line 3, column "drink": "tea" comes twice'):
        read(frame, case="who", label="drink")
