"""Bring a user's features to the position that the learners expect, and their answers back."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lsr.checks import Array

SHRINKAGE = 10  # times d/n: directions with less variance than that are not stretched to the full
DIMMEST = 30  # but they keep a variance of about 1/30, in case the signal is there
FAR = 3  # times √d + 1: no Gaussian point is this far out
TAILS = (0.01, 0.99)


@dataclass(frozen=True)
class Frame:
    """The map x ↦ (x − centre)·matrix, followed by a constant 1 if there is an intercept."""

    centre: Array
    matrix: Array
    intercept: bool

    def restore(self, rows: Array) -> tuple[Array, Array]:
        """The slopes and offsets, in the user's units, of linear functions on mapped points."""
        slopes = rows[:, : self.matrix.shape[1]] @ self.matrix.T
        return slopes, rows[:, -1] - slopes @ self.centre if self.intercept else np.zeros(len(rows))


def standardised(X: Array, intercept: bool, counts: Array | None = None) -> tuple[Array, Array, Array]:
    """Columns of unit size, with the centre and the factors that made them. Flat columns become zero."""
    n = len(X)
    # A product and einsum reduce the columns of a tall array far faster than mean and std do.
    centre = (
        (np.full(n, 1 / n) if counts is None else counts / counts.sum()) @ X
        if intercept
        else np.zeros(X.shape[1])
    )
    Z = X - centre
    weighted = _weighted(Z, counts)
    spread = np.sqrt(np.einsum("ij,ij->j", weighted, weighted) / n)
    extreme = (spread < 1e-140) | (spread > 1e140)  # their squares are out of range
    spread[extreme] = np.hypot.reduce(weighted[:, extreme], axis=0, initial=0) / np.sqrt(n)
    varies = spread > np.maximum(1e-13 * np.abs(centre), 1e-290)
    factors = np.divide(1, spread, out=np.zeros_like(spread), where=varies)
    Z *= factors
    return Z, centre, factors


def whitened(X: Array, intercept: bool, counts: Array | None = None) -> tuple[Array, Frame]:
    """Nearly isotropic points, and the frame that they are in.

    Outliers are drawn in along their rays, constant included. That changes no linear ranking of them.
    """
    Z, centre, factors = standardised(X, intercept, counts)
    (n, d), points = X.shape, np.ones((len(X), X.shape[1] + intercept))
    far = FAR * (np.sqrt(d) + 1)
    if np.einsum("ij,ij->i", Z, Z).max() > far**2:
        method: Any = "linear" if counts is None else "inverted_cdf"  # the only one that takes weights
        core = np.clip(X, *np.quantile(X, TAILS, axis=0, weights=counts, method=method))
        _, core_centre, core_factors = standardised(core, intercept, counts)
        varies = core_factors > 0  # a rare feature is all tail, and keeps its plain scale
        centre, factors = np.where(varies, core_centre, centre), np.where(varies, core_factors, factors)
        Z = (X - centre) * factors
        nearer = far / np.maximum(np.hypot.reduce(Z, axis=1, initial=0, keepdims=True), far)
        Z, points = Z * nearer, points * nearer
    weighted = _weighted(Z, counts)
    variances, axes = np.linalg.eigh(weighted.T @ weighted / n)
    ridge = SHRINKAGE * d / (n if counts is None else counts.sum())
    padded = variances + np.minimum(ridge, DIMMEST * variances + 1e-10)
    # Stretching a direction in which no point varies would only magnify rounding errors at new points.
    scales = np.sqrt((1 + min(ridge, DIMMEST)) / padded) * (variances > 1e-14 * variances.max())
    stretch = (axes * scales) @ axes.T
    np.matmul(Z, stretch, out=points[:, :d])
    return points, Frame(centre, factors[:, None] * stretch, intercept)


def _weighted(Z: Array, counts: Array | None) -> Array:
    """Rows scaled so that their plain second moments are the weighted ones."""
    return Z if counts is None else Z * np.sqrt(counts / counts.mean())[:, None]
