"""A cone {x : v·x ≥ 0 for every normal v}: its checks, its oddities, and where a circle enters it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_matrix
from lsr.rankings import unit

# Unit normals closer than this are one normal, and a cone thinner than this has no interior.
ROUNDING = 1e-12


def as_normals(name: str, value: ArrayLike) -> Array:
    """Unit rows. A line is widened to a plane, which changes no mass and no area."""
    normals = as_matrix(name, value)
    zero = np.flatnonzero(~normals.any(axis=1))
    if zero.size:
        raise ValueError(f"row {zero[0]} of {name} is zero, so it has no direction and bounds no halfspace")
    return widened(unit(normals), 2)


def as_cone_pair(V: ArrayLike, U: ArrayLike) -> tuple[Array, Array]:
    first, second = as_normals("V", V), as_normals("U", U)
    if np.shape(V) != np.shape(U):
        raise ValueError(f"V and U must have the same shape, not {np.shape(V)} and {np.shape(U)}")
    return first, second


def widened(rows: Array, d: int) -> Array:
    return np.pad(rows, ((0, 0), (0, max(0, d - rows.shape[1]))))


def in_span(*matrices: Array, most: int) -> tuple[Array, ...]:
    """The rows in `most` coordinates, if together they span no more than that; otherwise as they are.

    Gaussian masses and areas depend only on that span, so exact formulas then apply.
    """
    rows = np.vstack(matrices)
    if rows.shape[1] <= most:
        return matrices
    _, sizes, axes = np.linalg.svd(rows, full_matrices=False)
    if (sizes[most:] > ROUNDING * sizes[0]).any():
        return matrices
    return tuple(widened(each @ axes[:most].T, most) for each in matrices)


def depth(normals: Array, points: Array) -> Array:
    """How far inside the cone each point is: its distance to the boundary, or negative if outside."""
    return (normals @ points.T).min(axis=0)


def nearest_faces(normals: Array, points: Array) -> tuple[Array, Array]:
    """For points on the boundary: the face that each is on, and its distance from the next nearest."""
    distances = points @ normals.T
    beyond = np.partition(distances, 1, axis=1)[:, 1] if len(normals) > 1 else np.ones(len(points))
    return distances.argmin(axis=1), beyond


def parallel_pairs(normals: Array, sign: int) -> Array:
    """(pairs, 2): the i < j whose unit normals are equal (sign 1) or opposite (sign −1)."""
    close = np.argwhere(np.triu(sign * normals @ normals.T > 1 - 1e-9, 1))
    gaps = np.linalg.norm(normals[close[:, 0]] - sign * normals[close[:, 1]], axis=1)
    return close[gaps < ROUNDING]


def distinct(normals: Array) -> Array:
    """The rows that repeat no earlier row."""
    return np.setdiff1d(np.arange(len(normals)), parallel_pairs(normals, 1)[:, 1])


def centre(normals: Array) -> Array | None:
    """The unit vector deepest inside the cone, or None if the cone has no interior."""
    from scipy.optimize import nnls  # slow to import, and no estimate needs it

    # The centre points at the point of the normals' convex hull that is nearest to the origin.
    target = np.append(np.zeros(normals.shape[1]), 1)
    mix, _ = nnls(np.vstack([normals.T, np.ones(len(normals))]), target, maxiter=50 * len(normals))
    direction = unit(mix @ normals)
    return direction if (normals @ direction).min() > ROUNDING else None


@dataclass(frozen=True)
class Oddities:
    repeated: list[tuple[int, int]]
    opposite: list[tuple[int, int]]
    empty: bool


def oddities(V: ArrayLike) -> Oddities:
    """What a reader should be told about a cone. *Empty* means no interior, and so no mass."""
    normals = as_normals("V", V)
    repeated, opposite = ([(i, j) for i, j in parallel_pairs(normals, sign).tolist()] for sign in (1, -1))
    return Oddities(repeated, opposite, centre(normals) is None)


def slice_through(V: Array, U: Array, face: int = 0) -> Array:
    """(d, 3) orthonormal columns: a subspace that holds the cone's centre and one face's whole turn."""
    middle = centre(V)
    wanted = [V[face] if middle is None else middle, V[face], unit(U[face] - V[face]), *np.eye(V.shape[1])]
    basis: list[Array] = []
    for vector in wanted:
        rest = vector - sum((vector @ axis) * axis for axis in basis)
        if len(basis) < 3 and np.linalg.norm(rest) > 1e-6:
            basis.append(unit(rest))
    return np.column_stack(basis)


def aligned_planes(gaussians: Array, normal: Array) -> tuple[Array, Array]:
    """Two vectors that span a random plane, for each row: `normal` leans along the first only."""
    a, b = np.hsplit(gaussians, 2)
    p, q = (np.einsum("...j,...j->...", side, normal)[:, None] for side in (a, b))
    return p * a + q * b, p * b - q * a


def arc_ends(bearings: Array, along: Array, across: Array) -> tuple[Array, Array, Array]:
    """Where each plane's unit circle enters and leaves the cone.

    `bearings` (n, k) are the directions of the normals within the planes, in (−π, π] from one of them.
    Returns the rows that meet the cone, and for those the two faces (m, 2) and two points (m, 2, d).
    """
    faces = np.column_stack([bearings.argmax(axis=1), bearings.argmin(axis=1)])
    extremes = np.take_along_axis(bearings, faces, axis=1)
    met = np.flatnonzero(extremes[:, 0] - extremes[:, 1] < np.pi - ROUNDING)
    ends = (extremes[met] + [-np.pi / 2, np.pi / 2])[:, :, None]
    points = np.cos(ends) * along[met, None] + np.sin(ends) * across[met, None]
    return met, faces[met], points / np.sqrt(np.einsum("nmd,nmd->nm", points, points))[:, :, None]
