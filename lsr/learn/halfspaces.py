"""Learn one halfspace through the origin for each pair of labels, under bounded noise."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_eta, as_matrix, as_ranks, generator, one_of
from lsr.rankings import pair_labels, unit

METHODS = ("sigmoid", "band")


@dataclass(frozen=True)
class Step:
    normals: Array
    width: float
    action: str
    rows: Array | None = None


def as_examples(X: ArrayLike, ranks: ArrayLike) -> tuple[Array, Array]:
    points, places = as_matrix("X", X), as_ranks("ranks", ranks)
    if len(points) != len(places):
        raise ValueError(f"X has {len(points)} rows, but ranks has {len(places)}")
    return points, places


def learn_halfspaces(
    X: ArrayLike, ranks: ArrayLike, method: str = "sigmoid", eta: float | None = None, seed: Seed = 0
) -> Array:
    return deque(halfspace_steps(X, ranks, method, eta, seed), maxlen=1)[0].normals


def halfspace_steps(
    X: ArrayLike, ranks: ArrayLike, method: str = "sigmoid", eta: float | None = None, seed: Seed = 0
) -> Iterator[Step]:
    points, places = as_examples(X, ranks)
    eta = 0.25 if eta is None else as_eta(eta)
    scale = float(np.sqrt(np.mean(points**2))) or 1.0
    y = pair_labels(places).astype(float)
    if one_of("method", method, METHODS) == "sigmoid":
        steps = shrinking_sigmoid(points / scale, y)
    else:
        steps = online_band(points / scale, y, eta, generator(seed, "halfspaces"))
    return (Step(s.normals, s.width * scale, s.action, s.rows) for s in steps)


def mean_direction(X: Array, y: Array) -> Array:
    w = unit(y.T @ X)
    w[~w.any(axis=1), 0] = 1
    return w


def shrinking_sigmoid(X: Array, y: Array) -> Iterator[Step]:
    n, d = X.shape
    w = mean_direction(X, y)
    yield Step(w, np.inf, "start")
    sigma = 1.0
    while True:
        yield Step(w, 4 * sigma, "narrow")
        for _ in range(6):
            weight = np.abs(y) / np.cosh(np.clip(X @ w.T / (2 * sigma), -20, 20)) ** 2
            pull = (weight * y).T @ X / (weight.sum(axis=0)[:, None] + 1)
            w = unit(w + 1.5 * sigma * (pull - w * (pull * w).sum(axis=1, keepdims=True)))
            yield Step(w, 4 * sigma, "update")
        sigma *= 0.6
        if sigma < 3 * d / n:
            return


def online_band(X: Array, y: Array, eta: float, rng: np.random.Generator) -> Iterator[Step]:
    n, d = X.shape
    w = mean_direction(X, y)
    yield Step(w, np.inf, "start")
    band = 1.0
    while True:
        yield Step(w, band, "narrow")
        total = np.zeros_like(w)
        for rows in np.array_split(rng.permutation(n), min(n, 10)):
            margin = X[rows] @ w.T
            inside = (np.abs(margin) < band) * np.abs(y[rows])
            pull = (inside * (y[rows] / 2 - (0.5 - eta) * np.sign(margin))).T @ X[rows]
            w = unit(w + band * pull / (inside.sum(axis=0)[:, None] + d))
            total += w
            yield Step(w, band, "update", rows)
        w = unit(total)
        yield Step(w, band, "average")
        band /= 2
        if band < 10 * d / n:
            return
