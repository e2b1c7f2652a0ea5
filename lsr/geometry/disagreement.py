"""Estimates of the Gaussian mass on which two cones disagree (Lemma 4 and Claim 3)."""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, generator, one_of
from lsr.geometry import exact
from lsr.geometry.bounds import dimension_slope
from lsr.geometry.cones import ROUNDING, aligned_planes, arc_ends, as_cone_pair, depth
from lsr.geometry.estimate import (
    MAX_SAMPLES,
    PRECISION,
    Draws,
    Estimate,
    Sampler,
    Stream,
    gaussian_batches,
    shares,
)
from lsr.geometry.wedges import Wedges

METHODS = ("sweep", "count")
# The exact steps cost k³, which past this many faces takes longer than sampling them.
EXACT_STEPS = 32


def _disagree(V: Array, U: Array, points: Array) -> Array:
    return (depth(V, points) >= 0) != (depth(U, points) >= 0)


def _counting(V: Array, U: Array) -> Sampler:
    def draw(X: Array) -> Draws:
        differs = _disagree(V, U, X)
        return Draws(differs.astype(float), X[:, None], differs[:, None])

    return Sampler("count", draw, width=V.shape[1], cost=len(V))


def _sweeping(V: Array, U: Array) -> Sampler:
    """Measure what the boundary sweeps as one cone turns into the other (see /proof?step=our-estimators).

    A sample stops the turn at a random moment, finds the two boundary points on a random great
    circle, and adds up how fast the boundary moves there. Its relative error does not grow as θ → 0.
    """
    d, motion = V.shape[1], U - V
    both = np.hstack([V, motion]).T
    with np.errstate(divide="ignore"):
        top_speed = float((2 * np.linalg.norm(motion, axis=1) / np.linalg.norm(U + V, axis=1)).max())
    # A little slack, so that rounding cannot put a sample above the ceiling, and the ceiling is never 0.
    top_speed = top_speed * (1 + 1e-9) + ROUNDING

    def draw(gaussians: Array) -> Draws:
        time = scipy.special.ndtr(gaussians[:, :1])
        along, across = aligned_planes(gaussians[:, 1:], V[0] + time * motion[0])
        x, y = (np.hstack([side, time * side]) @ both for side in (along, across))
        met, faces, ends = arc_ends(np.arctan2(y, x), along, across)
        moving = motion[faces]
        # The normals slide along chords, so on the way they are shorter than 1.
        lengths = np.sqrt(1 - time[met] * (1 - time[met]) * (motion**2).sum(axis=1)[faces])
        speeds = np.abs(np.einsum("nmd,nmd->nm", moving, ends)) / lengths
        # A point that one face sweeps in and another sweeps out again is no disagreement.
        speeds *= _disagree(V, U, ends.reshape(-1, d)).reshape(-1, 2)
        values, points = np.zeros((len(time), 2)), np.full((len(time), 2, d), np.nan)
        values[met], points[met] = speeds / (2 * top_speed), ends
        return Draws(values[:, 0] + values[:, 1], points, values > 0)

    return Sampler("sweep", draw, width=2 * d + 1, cost=len(V), ceiling=top_speed * dimension_slope(d))


def disagreement_stream(V: ArrayLike, U: ArrayLike, seed: Seed = None, method: str = "sweep") -> Stream:
    """A running estimate. At angles so wide that a sweep's sample could exceed 1, points are counted."""
    first, second = as_cone_pair(V, U)
    if one_of("method", method, METHODS) == "sweep" and (sweep := _sweeping(first, second)).ceiling < 1:
        return Stream(sweep, seed)
    return Stream(_counting(first, second), seed)


def cone_disagreement(
    V: ArrayLike,
    U: ArrayLike,
    seed: Seed = None,
    *,
    method: str = "sweep",
    precision: float = PRECISION,
    max_samples: int = MAX_SAMPLES,
) -> Estimate:
    """Estimate the chance that a Gaussian x is in exactly one of the cones {Vx ≥ 0} and {Ux ≥ 0}.

    Parameters
    ----------
    V, U : array_like of shape (m, d)
        Each cone's normals, one a row and of any length but zero. Matching rows should be close for the
        sweep to be quick.
    seed : int or numpy.random.Generator, optional
    method : {"sweep", "count"}
        "sweep" measures what the boundary passes over as V turns into U, and needs no more samples at a
        smaller angle. "count" counts Gaussian points, which "sweep" also does at wide angles.
    precision : float
        Sampling stops when half the interval is at most this share of the value.
    max_samples : int
        Sampling also stops here, whatever the precision.

    Returns
    -------
    Estimate
        With ``value``, the 95% interval from ``low`` to ``high``, and the number of ``samples``.

    Raises
    ------
    ValueError
        If the shapes differ, or a row is zero or not finite.

    Examples
    --------
    Two halfspaces at 45° disagree on a quarter of the points.

    >>> round(cone_disagreement([[1, 0, 0]], [[1, 1, 0]], seed=0).value, 2)
    0.25
    """
    return disagreement_stream(V, U, seed, method).run(precision, max_samples)


def part_way(V: Array, U: Array, turned: int) -> Array:
    """The cone of Lemma 13's proof whose first `turned` normals are U's and whose others are V's."""
    return np.vstack([U[:turned], V[turned:]])


class Steps(NamedTuple):
    each: list[Estimate]
    total: Estimate


def face_by_face(V: ArrayLike, U: ArrayLike, seed: Seed = None, samples: int = 40_000) -> Steps:
    """The mass that moves as the faces turn, one after another. The total is at least the disagreement."""
    first, second = as_cone_pair(V, U)
    k, d = first.shape
    if d <= exact.MAX_DIMENSION and k <= EXACT_STEPS:
        cones = [part_way(first, second, turned) for turned in range(k + 1)]
        moved = [exact.disagreement(cones[face], cones[face + 1]) for face in range(k)]
        return Steps([Estimate.exactly(mass) for mass in moved], Estimate.exactly(sum(moved)))
    wedges, counts, faces = Wedges(first, second), np.zeros(k, dtype=int), np.arange(k)[:, None]
    for gaussians in gaussian_batches(
        generator(seed, "steps"), as_count("samples", samples), wedges.width, k
    ):
        face, X = wedges.draw(gaussians)
        shut_out = ((second @ X.T < 0) & (faces < face)) | ((first @ X.T < 0) & (faces > face))
        counts += np.bincount(face[~shut_out.any(axis=0)], minlength=k)
    return Steps(shares(counts, samples, wedges.mass), shares(counts.sum(), samples, wedges.mass)[0])
