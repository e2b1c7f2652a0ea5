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
