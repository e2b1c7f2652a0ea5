"""Round trips through every format, and damaged files: a result or a clear error, never a crash."""

import csv
import io
import random
import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from scipy.stats import rankdata

from lsr import random_weights, sample
from lsr.data.export import chain, rankings_csv
from lsr.data.options import Options, ReadError
from lsr.data.reader import read_dataset

NAMES = [
    "tea",
    "Earl Grey",
    "jus d'été",
    "R&B",
    "Smith, J.",
    'the "best"',
    "7 Up",
    "=1+1",
    "-x",
    "First class",
]


@pytest.mark.parametrize(("k", "d", "n"), [(2, 2, 10), (3, 50, 10), (20, 2, 10), (20, 50, 400), (5, 3, 4500)])
def test_sampled_data_reads_back_exactly(k, d, n):
    drawn = sample(random_weights(k, d, seed=k), n, eta=0.49, seed=d)
    labels = [chr(65 + j) for j in range(k)]
    data = read_dataset(rankings_csv(drawn.X, drawn.ranks, labels), Options())
    assert (data.labels, data.notices, data.warnings) == (labels, (), ())
    assert np.array_equal(data.X, drawn.X)
    assert np.array_equal(data.ranks, drawn.ranks)


def ranking_cells(form, ranks, labels):
    if form == "chain":
        return [["ranking"], *([chain(row, labels)] for row in ranks)]
    if form == "choices":
        names = [[labels[j] if row[j] == row[j] else "" for j in np.argsort(row)] for row in ranks]
        return [[f"choice {j + 1}" for j in range(len(labels))], *names]
    numbers = ranks if form == "Rank" else 100 - 7 * ranks
    return [
        [f"{form}: {label}" for label in labels],
        *([f"{v:g}" if v == v else "" for v in row] for row in numbers),
    ]


def saved(rows, separator, encoding, line_end):
    if separator == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
            for cell in book.active[book.active.max_row]:
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
        book.save(buffer := io.BytesIO())
        return buffer.getvalue()
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue().encode(encoding)


@settings(max_examples=100, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(
    seed=st.integers(0, 2**32),
    labels=st.lists(st.sampled_from(NAMES), min_size=2, max_size=6, unique=True),
    shape=st.tuples(st.integers(3, 30), st.integers(1, 4)),
    form=st.sampled_from(["chain", "choices", "Rank", "Score"]),
    separator=st.sampled_from([",", ";", "\t", "|", "xlsx"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    flags=st.tuples(*[st.booleans()] * 4),
)
def test_round_trip(seed, labels, shape, form, separator, encoding, line_end, flags):
    decimal_comma, titled, partial, ranking_first = flags
    rng = np.random.default_rng(seed)
    X = rng.integers(-(10**5), 10**5, shape) / 16 + 1 / 32
    scores = rng.normal(size=(shape[0], len(labels)))
    if partial:
        scores[2:] = scores[2:] if form == "choices" else scores[2:].round()
        scores[2:, 2:][rng.random(scores[2:, 2:].shape) < 0.2] = np.nan
    scores[1] = -scores[0]
    ranks = rankdata(scores, "dense", axis=1, nan_policy="omit").astype(float)
    features = [[f"f{j}" for j in range(shape[1])]]
    features += [[str(v).replace(".", "," if decimal_comma else ".") for v in row] for row in X]
    cells = ranking_cells(form, ranks, labels)
    rows = [b + a if ranking_first else a + b for a, b in zip(features, cells, strict=True)]
    data = read_dataset(saved([["My survey"], []] * titled + rows, separator, encoding, line_end), Options())
    assert np.array_equal(data.X, X)
    assert sorted(data.labels) == sorted(labels)
    np.testing.assert_array_equal(data.ranks[:, [data.labels.index(label) for label in labels]], ranks)


SEEDS = [path.read_bytes() for path in sorted((Path(__file__).parent / "cases").glob("*.csv"))] + [
    b"@relation r\n@attribute x real\n@attribute c {u,v}\n"
    b"@attribute L RANKING {a,b}\n@data\n1,u,a>b\n2,v,b>a\n",
    b"1.5 0 1 2 3\n2.5 1 3 1 2\n0.5 1 2 3 1\n4.5 0 2 1 3\n",
    b'id,when,town,tea score,gin score,order\n1,2024-01-02,Ely,4,2,"1,2"\n2,2024-01-03,Ely,1,3,"2,1"\n',
]
PIECES = [
    *(bytes([byte]) for byte in b",;\t \n\r\"'>=<#0123.-e{}[]%\x00\xff"),
    b"NA",
    b"inf",
    b"1e400",
    b"rank",
    b"9" * 30,
]


def mutated(data, rng):
    parts = re.findall(rb"\w+|\W", data) if rng.random() < 0.7 else data.splitlines(keepends=True)
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(parts) + 1)
        new = rng.choice([[], [rng.choice(PIECES)], rng.sample(parts, min(1, len(parts)))])
        parts[at : at + rng.choice([0, 1, 1, 4])] = new
    return b"".join(parts)


def check_result_or_clear_error(content, options):
    try:
        data = read_dataset(content, options)
    except ReadError as error:
        message = str(error)
    else:
        assert np.isfinite(data.X).all()
        assert np.nanmin(data.ranks) >= 1
        assert (data.X.shape, data.ranks.shape[1]) == (
            (len(data.ranks), len(data.features)),
            len(data.labels),
        )
        assert len(set(data.labels)) == len(data.labels) > 1
        message = " ".join(data.account())
    assert "\n" not in message


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 8))])
def test_mutated_text(seed):
    rng = random.Random(seed)
    corrections = [{}] * 8 + [{"reading": name} for name in ("ranks", "order", "scores")]
    corrections += [
        {"header": False},
        {"header": True},
        {"ranking": "2-3"},
        {"ranking": "3"},
        {"decimal": ","},
    ]
    for _ in range(200):
        check_result_or_clear_error(mutated(rng.choice(SEEDS), rng), Options(**rng.choice(corrections)))


def test_mutated_workbooks():
    rng = random.Random(0)
    book = saved([["x", "ranking"], [1.5, "a>b"], [2, "b>a"]], "xlsx", "", "")
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(60):
        victim = rng.choice(["xl/worksheets/sheet1.xml", rng.choice(list(parts))])
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, body in parts.items():
                archive.writestr(name, mutated(body, rng) if name == victim else body)
        check_result_or_clear_error(rng.choice([buffer.getvalue()] * 3 + [mutated(book, rng)]), Options())
