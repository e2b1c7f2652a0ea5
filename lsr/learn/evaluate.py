"""A ranker's error against the clean ranking, measured well even when it is one in a million.

A ranker can be wrong only where some pair's halfspace is, so test points are drawn only there. On a line
parallel to an axis, the stretch between a true and a learned boundary has a mass that is known exactly.
"""

from typing import Any

import numpy as np

from lsr.checks import Array, Seed, as_count, generator, one_of
from lsr.rankings import angles, kendall_distance, pair_normals, ranks_from_scores, top_r_disagreement
from lsr.sampling import MARGINALS
from lsr.tournament import repair_ranks

LINES = 1000
VERDICTS = 40_000  # test points × pairs; with many labels each point may cost a repair
POINTS = (500, 4000)


def ranking_error(
    W: Array, normals: Array, marginal: str = "gaussian", r: int | None = None, seed: Seed = 0
) -> float:
    """The expected Kendall distance (with `r`, top-r disagreement) from W of these halfspaces, repaired.

    An unbiased estimate. For the Kendall distance of a matrix's normals on Gaussian x or the ball, exact.
    """
    # A ranker sees only the direction of x, and the ball's directions are the Gaussian's.
    marginal = "gaussian" if one_of("marginal", marginal, MARGINALS) == "ball" else marginal
    r = None if r is None else as_count("r", r, most=len(W))
    truth, rng = pair_normals(W), generator(seed, "evaluation")
    X, mass = _wrong_points(truth, normals, marginal, int(np.clip(VERDICTS // len(truth), *POINTS)), rng)
    wins = X @ normals.T >= 0
    mistakes = (wins != (X @ truth.T >= 0)).sum(axis=1)
    if not mistakes.any():
        return 0.0
    if marginal == "gaussian":
        mass = float(angles(truth, normals).sum() / np.pi)
    seen = mistakes > 0  # all but rounding
    clean, learned = ranks_from_scores(X[seen] @ W.T), repair_ranks(wins[seen])
    loss = kendall_distance(clean, learned) if r is None else top_r_disagreement(clean, learned, r)
    # A point that several pairs get wrong had that many chances of being drawn.
    return mass * float(np.mean(loss / mistakes[seen]))


def _wrong_points(
    truth: Array, normals: Array, marginal: str, count: int, rng: np.random.Generator
) -> tuple[Array, float]:
    """Points from the regions where each pair is wrong, and the sum of those regions' masses."""
    law, d = _coordinate_law(marginal), truth.shape[1]
    bases, axes = MARGINALS[marginal](LINES, d, rng), np.arange(LINES) % d
    bases[np.arange(LINES), axes] = 0
    slopes = [np.where(v.T[axes] == 0, 1e-100, v.T[axes]) for v in (truth, normals)]
    crossings = -np.stack([bases @ truth.T, bases @ normals.T]) / slopes
    a, b = law.cdf(np.clip(crossings, -50, 50))
    # Halfspaces that face opposite ways along a line differ outside their crossings, not between.
    between = np.sign(slopes[0]) == np.sign(slopes[1])
    starts = np.where(between, np.minimum(a, b), np.maximum(a, b)).ravel()
    masses = np.where(between, np.abs(a - b), 1 - np.abs(a - b)).ravel()
    if not masses.any():
        return np.empty((0, d)), 0.0
    drawn = rng.choice(len(masses), count, p=masses / masses.sum())
    lines, levels = drawn // len(truth), (starts[drawn] + masses[drawn] * rng.random(count)) % 1
    X = bases[lines]
    X[np.arange(count), axes[lines]] = law.ppf(np.clip(levels, 1e-16, 1 - 1e-16))
    return X, float(masses.sum() / LINES)


def _coordinate_law(marginal: str) -> Any:
    from scipy import stats  # slow to import

    if marginal == "uniform":
        return stats.uniform(-(3**0.5), 2 * 3**0.5)
    return stats.laplace(scale=0.5**0.5) if marginal == "laplace" else stats.norm
