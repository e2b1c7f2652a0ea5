"""Exact Gaussian masses and surface areas of cones in up to three dimensions.

A cone in the plane or on the line is the same as its product with the missing axes, so the
spherical polygon of the 3-D case serves all three. Masses in the plane have a quicker formula.
"""

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array
from lsr.geometry.cones import ROUNDING, as_cone_pair, as_normals, distinct, parallel_pairs, widened
from lsr.rankings import unit

MAX_DIMENSION = 3


def _in_space(normals: Array) -> Array:
    if normals.shape[1] > MAX_DIMENSION:
        raise ValueError(f"exact formulas need d ≤ {MAX_DIMENSION}, not {normals.shape[1]}; estimate instead")
    return widened(normals, 3)


def _edges(normals: Array) -> tuple[Array, Array]:
    """Each face's arc on the unit sphere: its length (k,), and five points along it (k, 5, 3)."""
    lengths, points = np.zeros(len(normals)), np.zeros((len(normals), 5, 3))
    if len(parallel_pairs(normals, -1)):
        return lengths, points
    kept = distinct(normals)
    faces = normals[kept]
    first = unit(np.cross(faces, np.eye(3)[np.abs(faces).argmin(axis=1)]))
    frames = np.stack([first, np.cross(faces, first)], axis=2)
    if len(faces) == 1:
        start, length = np.zeros(1), np.full(1, 2 * np.pi)
    else:
        # Subtracting before projecting keeps the bearing of a nearly parallel normal exact.
        others = (faces[None] - np.sign(faces @ faces.T)[:, :, None] * faces[:, None]) @ frames
        bearings = np.arctan2(others[..., 1], others[..., 0])
        reference = np.diagonal(np.roll(bearings, 1, axis=1))
        offsets = bearings - reference[:, None]
        offsets -= 2 * np.pi * np.rint(offsets / (2 * np.pi))
        np.fill_diagonal(offsets, 0)
        start = reference + offsets.max(axis=1) - np.pi / 2
        length = np.pi - np.ptp(offsets, axis=1)
    lengths[kept] = np.where(length > ROUNDING, length, 0)
    along = start[:, None] + lengths[kept, None] * np.linspace(0, 1, 5)
    points[kept] = np.stack([np.cos(along), np.sin(along)], axis=2) @ frames.transpose(0, 2, 1)
    return lengths, points


def face_areas(V: ArrayLike) -> Array:
    """Γ of each face. A repeated normal's area goes to its first copy; an empty cone has none."""
    return _edges(_in_space(as_normals("V", V)))[0] / (2 * np.pi) ** 1.5


def _mass(normals: Array) -> float:
    if normals.shape[1] == 2:
        # The cone's angle is what the widest gap between its normals has over half a turn.
        bearings = np.sort(np.arctan2(normals[:, 1], normals[:, 0]))
        angle = np.diff(bearings, append=bearings[0] + 2 * np.pi).max() - np.pi
        return float(angle / (2 * np.pi)) if angle > ROUNDING else 0.0
    lengths, points = _edges(_in_space(normals))
    if not lengths.any():
        return 0.0
    # A fan of triangles from the centroid needs no order of the faces, so coincident corners do no harm.
    centroid, arcs = unit(lengths @ normals), points[lengths > 0]
    a, b = arcs[:, :-1], arcs[:, 1:]
    half_areas = np.arctan2(np.cross(a, b) @ centroid, 1 + (a * b).sum(axis=2) + (a + b) @ centroid)
    return max(0.0, float(half_areas.sum() / (2 * np.pi)))


def mass(V: ArrayLike) -> float:
    """The Gaussian mass of the cone."""
    return _mass(as_normals("V", V))


def disagreement(V: ArrayLike, U: ArrayLike) -> float:
    """The Gaussian mass that lies in exactly one of the two cones."""
    first, second = as_cone_pair(V, U)
    difference = _mass(first) + _mass(second) - 2 * _mass(np.vstack([first, second]))
    return difference if difference > 1e-14 else 0.0
