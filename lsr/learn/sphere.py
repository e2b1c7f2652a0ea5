"""Rows of unit vectors, and how the learners turn them."""

import numpy as np

from lsr.checks import Array
from lsr.rankings import unit


def directions(vectors: Array) -> Array:
    """Unit rows. Where the data prefers no direction, the first axis is as good as any."""
    normals = unit(vectors.astype(float))
    normals[~normals.any(axis=1), 0] = 1
    return normals


def row_dots(a: Array, b: Array) -> Array:
    """The dot products of matching rows, as a column."""
    return np.vecdot(a, b)[:, None]


def turned(w: Array, shift: Array) -> Array:
    """w + shift, back on the unit sphere."""
    moved = w + shift
    return moved / np.sqrt(row_dots(moved, moved))
