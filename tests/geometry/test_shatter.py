from itertools import product

import numpy as np
import pytest

from lsr import rank
from lsr.geometry.shatter import Shattering


@pytest.mark.parametrize(("k", "d"), [(2, 2), (3, 3), (5, 2), (8, 2), (5, 5), (4, 6)])
def test_definition_3_from_the_rankings_alone(k, d):
    shattering = Shattering(k, d)
    n = len(shattering.points)
    assert n == (k // 2) * (d // 2)
    kept, swapped = (rank(shattering.weights([bit] * n), shattering.points) for bit in (False, True))
    assert (kept.argmin(axis=1) != swapped.argmin(axis=1)).all()
    assert ((kept == swapped) == (kept > 2)).all()
    for subset in product([False, True], repeat=n):
        wanted = np.where(np.array(subset)[:, None], swapped, kept)
        assert (rank(shattering.weights(subset), shattering.points) == wanted).all()


@pytest.mark.parametrize(("k", "d"), [*((k, 2) for k in range(2, 21)), (12, 4), (7, 7)])
def test_every_subset_is_shattered(k, d):
    verdict = Shattering(k, d).check_every_subset()
    assert (verdict.subsets, verdict.failures, verdict.first_failure) == (2 ** (k // 2 * (d // 2)), 0, None)


def test_random_subsets_of_a_large_construction():
    shattering = Shattering(101, 9)
    assert not shattering.strays(np.random.default_rng(0).random((10, 200)) < 0.5).any()


@pytest.mark.parametrize("k", range(4, 21))
def test_evenly_spaced_points_swap_the_top_two_but_also_lower_places(k):
    shattering = Shattering(k, placement="even")
    subset = np.isin(np.arange(k // 2), shattering.check_every_subset().first_failure)
    strays = shattering.strays(subset)
    assert strays[:, 2:].any()
    assert not strays[:, :2].any()


def test_limits_are_named():
    with pytest.raises(ValueError, match="up to 16 points, not 18"):
        Shattering(12, 6).check_every_subset()
    with pytest.raises(ValueError, match="each of the 2 points"):
        Shattering(4).weights([True])
    with pytest.raises(ValueError, match="d must be at least 2"):
        Shattering(4, 1)
