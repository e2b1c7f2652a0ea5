import numpy as np
import pytest

import lsr
from lsr.scoring import contradicted, enough, first_shares, line_error

X = np.random.default_rng(0).standard_normal((100_000, 2))


def test_a_lines_error_is_the_share_of_points_that_it_gets_wrong():
    truth, line = np.array([1.0, -2.0]), np.array([0.3, 1.0])
    assert line_error(line, truth) == pytest.approx(contradicted(line, X, X @ truth > 0) / len(X), abs=0.005)


def test_first_shares_agree_with_counting():
    W = lsr.random_weights(7, 2, seed=2)
    assert first_shares(W) == pytest.approx((lsr.rank(W, X) == 1).mean(axis=0), abs=0.005)


def test_a_size_is_enough_only_if_all_larger_ones_are():
    sizes, errors = np.array([10, 20, 40, 80]), np.array([[9, 1, 5, 1], [9, 1, 5, 3], [9, 9, 1, 1]])
    assert [enough(sizes, errors, target, misses=1) for target in (0.5, 1, 5, 9)] == [None, 80, 20, 10]
