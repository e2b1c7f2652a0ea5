"""Files whose right result is known."""

from pathlib import Path

import numpy as np
import pytest

from lsr.data import read_rankings
from lsr.data.options import Options
from lsr.data.reader import read_dataset

nan = np.nan
CASES = Path(__file__).parent / "cases"
SHARED = Path(__file__).parents[3] / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the real files in ../shared/data are absent")


@pytest.mark.parametrize(
    ("name", "labels", "ranks"),
    [
        ("partial-and-ties", "tea coffee juice", [[1, 2, 3], [2, 1, nan], [2, 2, 1], [3, 1, 2]]),
        ("choice-columns", "tea coffee juice", [[1, 2, 3], [3, 1, 2], [2, 3, 1], [2, 1, nan]]),
        ("spreadsheet-export", "Tee Kaffee Saft", [[1, 2, 3], [2, 1, 3], [2, 3, 1], [3, 1, 2]]),
        ("zero-based", "L1 L2 L3", [[1, 2, 3], [2, 3, 1], [3, 1, 2], [1, 3, 2]]),
        (
            "zero-means-unranked",
            "L1 L2 L3 L4",
            [[1, 1, 2, nan], [2, 1, 3, 4], [1, nan, nan, 2], [4, 3, 2, 1]],
        ),
    ],
)
def test_small_cases(name, labels, ranks):
    data = read_rankings(CASES / f"{name}.csv")
    assert (data.labels, data.X.tolist()) == (labels.split(), [[31, 2.5], [45, 3.1], [22, 1.9], [58, 4]])
    np.testing.assert_array_equal(data.ranks, ranks)
    assert data.notices


DRINKS, AGE = "tea coffee juice", ["age"]
STATED = [
    ("top-two", {}, f"{DRINKS} water", AGE, "12-- -12- 2--1 1--2"),
    ("top-two", {"unranked": "last"}, f"{DRINKS} water", AGE, "1233 3123 2331 1332"),
    ("last-is-inf", {}, "L1 L2 L3 L4", AGE, "1233 3123 2331 3312"),
    ("best-worst", {}, f"{DRINKS} water", AGE, "1322 2132 3221 2213"),
    ("worst-first", {}, DRINKS, AGE, "321 132 213"),
    ("rank-slots-with-codes", {}, "1 2 3", AGE, "231 312 123 321"),
    ("display-order", {}, DRINKS, ["Age"], "123 312 231 321"),
    ("counts", {"weights": "Count"}, DRINKS, AGE, "123 312 231 132"),
    (
        "ballots",
        {"repeats": "first"},
        "Park Pool Library",
        ["ward=east", "ward=north", "ward=south"],
        "123 -1- 2-1 12- 312",
    ),
    ("sparse-header", {}, DRINKS, ["Age"], "123 312 231 132"),
    ("size-line", {}, "L1 L2 L3", ["column 1", "column 2"], "123 231 312 132"),
    (
        "quoted",
        {},
        DRINKS,
        ["age", "region=NA", "region=north, upper", "region=south, lower"],
        "123 312 231 132",
    ),
    ("long-form", {}, DRINKS, AGE, "231 312 123"),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "options", "labels", "features", "ranks"), STATED)
def test_surveys_and_ballots(name, options, labels, features, ranks):
    data = read_rankings(next(CASES.glob(f"{name}.*")), **options)
    assert (data.labels, data.features) == (labels.split(), features)
    np.testing.assert_array_equal(
        data.ranks, [[nan if c == "-" else int(c) for c in row] for row in ranks.split()]
    )


def test_what_the_file_leaves_open_is_pointed_out():
    assert "unranked option" in " ".join(read_rankings(CASES / "top-two.csv").notices)
    with pytest.raises(ValueError, match=r'Line 4.*"Library" is ranked twice.*repeats option'):
        read_rankings(CASES / "ballots.csv")
    with pytest.warns(UserWarning, match='"Count".*weights option'):
        data = read_rankings(CASES / "counts.csv")
    assert (data.features, data.weights) == (AGE, None)
    assert read_rankings(CASES / "counts.csv", weights="Count").weights.tolist() == [12, 1, 30, 4]


def test_a_comment_with_commas():
    assert read_rankings(CASES / "comment-commas.csv").lines.tolist() == [2, 3, 5, 6]


def test_a_repeated_label():
    with pytest.raises(ValueError, match=r'Line 3.*"coffee" is ranked twice'):
        read_rankings(CASES / "repeated-label.csv")


@needs_shared
def test_real_files():
    iris = np.loadtxt(SHARED / "benchmarks/iris.csv", delimiter=",", skiprows=1)
    for name in (
        "iris-kebi.txt",
        "iris.xarff",
        "iris-chain.txt",
        "iris-chain-and-columns.txt",
        "iris-no-header",
    ):
        data = read_rankings(SHARED / "formats" / name)
        np.testing.assert_allclose(np.hstack([data.X, data.ranks]), iris, atol=1e-12)
    for name, shape in {"iris-ties.csv": (150, 3), "algae.txt": (316, 7), "german2005.txt": (412, 5)}.items():
        assert read_rankings(SHARED / "formats" / name).ranks.shape == shape
    cold = read_rankings(SHARED / "benchmarks/cold.csv", reading="order")
    assert cold.ranks.tolist() == read_rankings(SHARED / "formats/cold.xarff").ranks.tolist()
    warned = [
        path.stem for path in (SHARED / "benchmarks").iterdir() if read_dataset(path, Options()).warnings
    ]
    assert warned == ["cold"]
