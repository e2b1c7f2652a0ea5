"""A fitted ranker's errors against the clean ranking, measured well even when they are one in a million.

A ranker made of halfspaces can be wrong only where one of them is. In the plane those regions are sectors,
which are summed exactly. In more dimensions, test points are drawn only there: on a line parallel to an
axis, the stretch between a true and a learned boundary has a mass that is known exactly. Any other ranker,
truth or marginal is judged at plain fresh points.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lsr.checks import Array, Seed, as_floats, generator
from lsr.experiments.rankers import LinesAndRepair, OneMatrix
from lsr.marginals import MARGINALS, Marginal
from lsr.plane import sectors
from lsr.rankings import angles, kendall_distance, pair_normals, pairs, ranks_from_scores
from lsr.sampling import Truth

LINES = 1000
VERDICTS = 40_000  # test points × pairs for halfspaces, where each point may cost a repair
FEWEST_POINTS, MOST_POINTS = 500, 4000
PROBES = 1000


@dataclass(frozen=True)
class Errors:
    """`top[r - 1]` is the top-r disagreement. `measured` is "exact", "exact kendall" or "sampled"."""

    kendall: float
    top: Sequence[float]
    measured: str


@dataclass(frozen=True)
class _Boundaries:
    """A pair's first label wins where normal·x + offset ≥ 0. If `consistent`, one matrix gives them all."""

    normals: Array
    offsets: Array
    consistent: bool


def errors(fitted: Any, truth: Truth, marginal: Marginal, fresh: Array, seed: Seed = 0) -> Errors:
    """The expected errors of `fitted.predict` at a new x. `fresh` are points that it has not seen."""
    own = _boundaries(fitted, truth, fresh[:PROBES]) if truth.bends is None else None
    if own and marginal.round and not own.offsets.any():
        marginal = MARGINALS["gaussian"]  # the ranker sees only the direction of x
    if own is None or marginal.coordinate is None:
        return Errors(*_weighed(fitted, truth, fresh, np.full(len(fresh), 1 / len(fresh))), "sampled")
    true_normals = pair_normals(truth.W)
    if marginal.round and fresh.shape[1] == 2 and not own.offsets.any():
        arcs = sectors(true_normals, own.normals)
        return Errors(*_weighed(fitted, truth, arcs.middles, arcs.width / (2 * np.pi)), "exact")
    count = (
        MOST_POINTS if own.consistent else np.clip(VERDICTS // len(own.normals), FEWEST_POINTS, MOST_POINTS)
    )
    X, mass = _wrong_points(true_normals, own, marginal, int(count), generator(seed, "evaluation"))
    if marginal.round:
        mass = float(_gaussian_disagreement(true_normals, own).sum())
    mistakes = ((X @ own.normals.T + own.offsets >= 0) != (X @ true_normals.T >= 0)).sum(axis=1)
    wrong = mistakes > 0  # all but rounding
    # A point that several pairs get wrong had that many chances of being drawn.
    kendall, top = _weighed(fitted, truth, X[wrong], mass / mistakes[wrong] / max(wrong.sum(), 1))
    if marginal.round and own.consistent:
        return Errors(mass / len(true_normals), top, "exact kendall")
    return Errors(kendall, top, "sampled")


def predicted_ranks(fitted: Any, X: Array, k: int) -> Array:
    """Any numbers will do, the lowest first. Ties go to the earlier label, so that tying gains nothing."""
    places = as_floats("what predict returned", fitted.predict(X.copy()))
    if places.shape != (len(X), k):
        raise ValueError(f"predict must return ranks of shape (n, k) = {len(X), k}, not {places.shape}")
    if np.isnan(places).any():
        raise ValueError("predict returned NaN, but must place every label")
    return ranks_from_scores(-places)


def _weighed(fitted: Any, truth: Truth, X: Array, weights: Array) -> tuple[float, list[float]]:
    k = len(truth.W)
    if not len(X):
        return 0.0, [0.0] * k
    clean, predicted = truth.ranks(X), predicted_ranks(fitted, X, k)
    first_wrong = np.where(clean != predicted, clean, k + 1).min(axis=1)
    top = np.bincount(first_wrong, weights, minlength=k + 2)[1:-1].cumsum()
    return float(weights @ kendall_distance(clean, predicted)), np.minimum(top, 1).tolist()


def _boundaries(fitted: Any, truth: Truth, probes: Array) -> _Boundaries | None:
    """The halfspaces that decide this ranker's answers, if it is known to have any."""
    k = len(truth.W)
    if _has_pair_lines(fitted):
        normals, consistent = fitted.normals_, False
        offsets = getattr(fitted, "offsets_", np.zeros(len(normals)))
    elif np.shape(getattr(fitted, "coef_", ())) == truth.W.shape:
        W, intercepts = np.asarray(fitted.coef_), np.zeros(k) + getattr(fitted, "intercept_", 0)
        # Another estimator's `coef_` may mean something else, so its predictions have to bear it out.
        if (predicted_ranks(fitted, probes, k) != ranks_from_scores(probes @ W.T + intercepts)).any():
            return None
        first, second = pairs(k)
        normals, offsets, consistent = W[first] - W[second], intercepts[first] - intercepts[second], True
    else:
        return None
    lengths = np.linalg.norm(normals, axis=1)
    return _Boundaries(normals / lengths[:, None], offsets / lengths, consistent) if lengths.all() else None


def _has_pair_lines(fitted: Any) -> bool:
    if type(fitted) in (LinesAndRepair, OneMatrix):
        return type(fitted) is LinesAndRepair
    from lsr.learn.estimators import ImproperRanker  # scikit-learn is slow to import

    return type(fitted) is ImproperRanker


def _gaussian_disagreement(truth: Array, own: _Boundaries) -> Array:
    """For each pair: θ/π, and with an offset c the bivariate normal's ½ − 2·T(c, cot θ), by Owen's T."""
    from scipy.special import owens_t

    theta = angles(truth, own.normals)
    with np.errstate(divide="ignore"):
        return np.where(own.offsets == 0, theta / np.pi, 0.5 - 2 * owens_t(own.offsets, 1 / np.tan(theta)))


def _wrong_points(
    truth: Array, own: _Boundaries, marginal: Marginal, count: int, rng: np.random.Generator
) -> tuple[Array, float]:
    """Points from the regions where each pair is wrong, and the sum of those regions' masses."""
    from scipy import stats  # slow to import

    name, *arguments = marginal.coordinate or ()
    law, d = getattr(stats, name), truth.shape[1]
    bases, axes = marginal(LINES, d, rng), np.arange(LINES) % d
    bases[np.arange(LINES), axes] = 0
    slopes = [np.where(v.T[axes] == 0, 1e-100, v.T[axes]) for v in (truth, own.normals)]
    crossings = -np.stack([bases @ truth.T, bases @ own.normals.T + own.offsets]) / slopes
    a, b = law.cdf(np.clip(crossings, -700, 700), *arguments)
    # LinesAndRepair that face opposite ways along a line differ outside their crossings, not between.
    between = np.sign(slopes[0]) == np.sign(slopes[1])
    starts = np.where(between, np.minimum(a, b), np.maximum(a, b)).ravel()
    masses = np.where(between, np.abs(a - b), 1 - np.abs(a - b)).ravel()
    if not masses.any():
        return np.empty((0, d)), 0.0
    drawn = rng.choice(len(masses), count, p=masses / masses.sum())
    lines, levels = drawn // len(truth), (starts[drawn] + masses[drawn] * rng.random(count)) % 1
    X = bases[lines]
    X[np.arange(count), axes[lines]] = law.ppf(np.clip(levels, 1e-16, 1 - 1e-16), *arguments)
    return X, float(masses.sum() / LINES)
