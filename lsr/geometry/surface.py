"""Estimates of a cone's Gaussian surface area Γ (Lemma 5).

A random great circle crosses each hyperplane at two uniform points, and a convex cone's boundary
twice or not at all. So Γ = Pr[the circle meets the cone]/√(2π), which is a plain count.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, as_floats, generator
from lsr.geometry import exact
from lsr.geometry.bounds import HALFSPACE_AREA
from lsr.geometry.cones import ROUNDING, aligned_planes, arc_ends, as_normals, depth, distinct
from lsr.geometry.estimate import (
    MAX_SAMPLES,
    PRECISION,
    Draws,
    Estimate,
    Sampler,
    Stream,
    gaussian_batches,
    means,
    shares,
)


def _bearings(normals: Array, gaussians: Array) -> tuple[Array, Array, Array]:
    along, across = aligned_planes(gaussians, normals[0])
    return np.arctan2(across @ normals.T, along @ normals.T), along, across


def surface_stream(V: ArrayLike, seed: Seed = None) -> Stream:
    normals = as_normals("V", V)
    k, d = normals.shape

    def draw(gaussians: Array) -> Draws:
        met, _, ends = arc_ends(*_bearings(normals, gaussians))
        hits, points = np.zeros(len(gaussians)), np.full((len(gaussians), 2, d), np.nan)
        hits[met], points[met] = 1, ends
        return Draws(hits, points, ~np.isnan(points[:, :, 0]))

    return Stream(Sampler("circles", draw, width=2 * d, cost=k, ceiling=HALFSPACE_AREA), seed)


def surface_area(
    V: ArrayLike, seed: Seed = None, *, precision: float = PRECISION, max_samples: int = MAX_SAMPLES
) -> Estimate:
    """Estimate the Gaussian surface area of the cone {Vx ≥ 0}.

    Parameters
    ----------
    V : array_like of shape (m, d)
        The cone's normals, one a row and of any length but zero. A repeated normal counts once.
    seed : int or numpy.random.Generator, optional
    precision : float
        Sampling stops when half the interval is at most this share of the value.
    max_samples : int
        Sampling also stops here, whatever the precision.

    Returns
    -------
    Estimate
        With ``value``, the 95% interval from ``low`` to ``high``, and the number of ``samples``. A cone
        with no interior, such as one with opposite normals, has area 0.

    Raises
    ------
    ValueError
        If a row is zero or not finite.

    Examples
    --------
    An octant has three faces, each a quarter of a plane, so its area is ¾/√(2π).

    >>> round(surface_area([[1, 0, 0], [0, 1, 0], [0, 0, 1]], seed=0).value, 2)
    0.3
    """
    return surface_stream(V, seed).run(precision, max_samples)


def areas_by_face(V: ArrayLike, seed: Seed = None, samples: int = 20_000) -> list[Estimate]:
    """Γ of each face: exact up to three dimensions. A repeated normal's goes to its first copy."""
    normals = as_normals("V", V)
    k, d = normals.shape
    if d <= exact.MAX_DIMENSION:
        return [Estimate.exactly(area) for area in exact.face_areas(normals)]
    kept, ends, both = distinct(normals), np.zeros(k), np.zeros(k)
    for gaussians in gaussian_batches(generator(seed, "geometry"), as_count("samples", samples), 2 * d, k):
        faces = kept[arc_ends(*_bearings(normals[kept], gaussians))[1]]
        ends += np.bincount(faces.ravel(), minlength=k)
        both += np.bincount(faces[faces[:, 0] == faces[:, 1], 0], minlength=k)
    # A circle's share for a face is ½ for each end on it, so its square is ¼, or 1 for both ends.
    return means(ends / 2, ends / 4 + both / 2, samples, HALFSPACE_AREA)


def area_of_face(V: ArrayLike, face: int, seed: Seed = None, samples: int = 20_000) -> Estimate:
    """Claim 3's Γ(F): all of the cone that lies in one hyperplane, whichever normals share it."""
    normals = as_normals("V", V)
    own = normals[as_count("face", face, least=0, most=len(normals) - 1)]
    crossing = normals[np.linalg.norm(normals - np.outer(normals @ own, own), axis=1) > ROUNDING]
    return areas_by_face(np.vstack([own, crossing]), seed, samples)[0]


def areas_as_faces_are_added(
    V: ArrayLike, counts: Sequence[int], seed: Seed = None, samples: int = 20_000
) -> list[Estimate]:
    """Γ of the cone of the first m normals, for each m in `counts`: exact up to three dimensions."""
    normals = as_normals("V", V)
    k, d = normals.shape
    counts = [as_count("a face count", count, most=k) for count in counts]
    if d <= exact.MAX_DIMENSION:
        return [Estimate.exactly(exact.face_areas(normals[:count]).sum()) for count in counts]
    hits = np.zeros(k)
    for gaussians in gaussian_batches(generator(seed, "geometry"), as_count("samples", samples), 2 * d, k):
        bearings = _bearings(normals, gaussians)[0]
        spreads = np.maximum.accumulate(bearings, axis=1) - np.minimum.accumulate(bearings, axis=1)
        hits += (spreads < np.pi - ROUNDING).sum(axis=0)
    return shares(hits[np.array(counts) - 1], samples, HALFSPACE_AREA)


def shell_areas(V: ArrayLike, widths: ArrayLike, seed: Seed = None, samples: int = 100_000) -> list[Estimate]:
    """For each width δ, the mass of the cone within δ of its boundary, over δ. It tends to Γ as δ → 0."""
    normals, deltas = as_normals("V", V), np.atleast_1d(as_floats("widths", widths))
    if deltas.ndim != 1 or not (np.isfinite(deltas) & (deltas > 0)).all():
        raise ValueError(f"widths must be positive numbers, not {widths!r}")
    k, d = normals.shape
    counts = np.zeros(len(deltas))
    for X in gaussian_batches(generator(seed, "shell"), as_count("samples", samples), d, k):
        depths = depth(normals, X)
        counts += (depths[depths >= 0] < deltas[:, None]).sum(axis=1)
    return [
        mass.scaled(1 / delta) for mass, delta in zip(shares(counts, samples), deltas.tolist(), strict=True)
    ]
