import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import lsr
from lsr.checks import as_matrix, as_ranks

GAPPY = np.array([[1, np.nan, 2], [3, 1, 2]])


@pytest.mark.parametrize(
    "ranks", [pd.DataFrame(GAPPY).astype("Int64"), np.ma.masked_equal([[1, 0, 2], [3, 1, 2]], 0)]
)
def test_na_and_masked_entries_are_missing(ranks):
    np.testing.assert_array_equal(as_ranks("ranks", ranks), GAPPY)
    assert lsr.kendall_distance(ranks, [1, 2, 3]).tolist() == [0, 2 / 3]
    with pytest.raises(ValueError, match="NaN in row 0, column 1"):
        as_matrix("X", ranks)


@pytest.mark.parametrize(
    ("X", "cause"),
    [(csr_array(np.eye(2)), "sparse"), (np.array([["NaT"]], "M8[D]"), "dates"), ([[10**400]], "too large")],
)
def test_what_is_no_array_of_numbers_is_named(X, cause):
    with pytest.raises(ValueError, match=cause):
        as_matrix("X", X)
