"""Does Lemma 1 hold for isotropic log-concave x? The paper leaves that open; this looks for a bad case.

The *ratio* of two matrices is the chance that their top r differ, over k·r·θ, where θ is their angle
distance. For Gaussian x the lemma says that it grows at most as a power of log(kr).
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, as_weights, generator
from lsr.geometry.estimate import Estimate, shares
from lsr.marginals import MARGINALS, Draw, Marginal, as_marginal
from lsr.rankings import angle_distance, unit

TURN = 0.1  # k·r·θ in the search: small, since the ratio is largest before the pairs' wedges overlap
SEARCH_POINTS = 20_000
BATCH = 20_000
SPOKE_WIDTH = 0.02


def _simplex(n: int, d: int, rng: np.random.Generator) -> Array:
    from scipy.linalg import helmert

    return rng.dirichlet(np.ones(d + 1), n) @ helmert(d + 1).T * ((d + 1) * (d + 2)) ** 0.5


def _spokes(n: int, d: int, rng: np.random.Generator) -> Array:
    widths = np.where(np.eye(d), (d - (d - 1) * SPOKE_WIDTH**2) ** 0.5, SPOKE_WIDTH)
    return widths[rng.integers(d, size=n)] * rng.standard_normal((n, d))


def candidates() -> dict[str, Marginal]:
    """The isotropic log-concave marginals, and a control on which the search should find a bad case."""
    return {
        **{name: marginal for name, marginal in MARGINALS.items() if marginal.covered},
        "simplex": Marginal("Simplex", "Uniform in a regular simplex.", _simplex, covered=True),
        "spokes": Marginal("Spokes (not log-concave)", "Isotropic, but crowded along the axes.", _spokes),
    }


@dataclass(frozen=True)
class Case:
    """Two matrices, and their ratio with its 95% interval."""

    W: Array
    V: Array
    ratio: Estimate


def ratio(
    W: ArrayLike, V: ArrayLike, r: int, marginal: str | Draw, samples: int = 100_000, seed: Seed = 0
) -> Estimate:
    """The ratio of two matrices, by counting at fresh points."""
    theta = angle_distance(W, V)
    first, second = as_weights("W", W), as_weights("V", V)
    (k, d), rng, points = first.shape, generator(seed, "ratio"), as_marginal(marginal)
    if theta == 0:
        raise ValueError("W and V rank alike everywhere, so their ratio is 0/0")
    r, samples = as_count("r", r, most=k), as_count("samples", samples)
    sizes = np.diff([*range(0, samples, BATCH), samples]).tolist()
    differing = sum(_differing(first, second, r, points(size, d, rng)) for size in sizes)
    return shares(differing, samples)[0].scaled(1 / (k * r * theta))


def worst_case(
    marginal: str | Draw, k: int, d: int, r: int = 1, steps: int = 100, samples: int = 100_000, seed: Seed = 0
) -> Case:
    """The largest ratio that hill-climbing finds, measured again on fresh points to take luck out."""
    k, d = as_count("k", k, least=2), as_count("d", d, least=2)
    r, rng = as_count("r", r, most=k), generator(seed, "search")
    X, theta = as_marginal(marginal)(SEARCH_POINTS, d, rng), TURN / (k * r)

    def scored(turning: _Turning) -> tuple[float, _Turning]:
        V = turning.by(theta)
        # Overshooting θ must not pay, and nor must a lucky count at a much smaller angle.
        return _differing(turning.W, V, r, X) / max(angle_distance(turning.W, V), theta), turning

    score, best = max(map(scored, _starts(k, d, rng)), key=lambda pair: pair[0])
    for _ in range(as_count("steps", steps, least=0)):
        score, best = max((score, best), scored(best.varied(rng)), key=lambda pair: pair[0])
    V = best.by(theta)
    return Case(best.W, V, ratio(best.W, V, r, marginal, samples, seed))


def _differing(W: Array, V: Array, r: int, X: Array) -> int:
    """At how many points the ordered top r differ."""
    by_w, by_v, rows = X @ W.T, X @ V.T, np.arange(len(X))
    differs = np.zeros(len(X), dtype=bool)
    for _ in range(r):
        first_w, first_v = by_w.argmax(axis=1), by_v.argmax(axis=1)
        differs |= first_w != first_v
        by_w[rows, first_w] = by_v[rows, first_v] = -np.inf
    return int(differs.sum())


@dataclass(frozen=True)
class _Turning:
    """A matrix and a way to move it: W + t·(W·`spin` + `nudge`), where `spin` is antisymmetric."""

    W: Array
    spin: Array
    nudge: Array

    def by(self, theta: float) -> Array:
        """The moved matrix, at an angle distance of about θ."""
        motion, small = self.W @ self.spin + self.nudge, 1e-7
        return self.W + motion * theta * small / angle_distance(self.W, self.W + small * motion)

    def varied(self, rng: np.random.Generator) -> "_Turning":
        (k, d), size = self.W.shape, 10 ** rng.uniform(-2, 0)
        gaps = np.linalg.norm(self.W[:, None] - self.W, axis=2) + np.diag(np.full(k, np.inf))
        jitter = size * gaps.min(axis=1, keepdims=True) * unit(rng.standard_normal((k, d)))
        mixing = np.eye(d) + size * rng.standard_normal((d, d)) / d**0.5
        match rng.integers(4):
            case 0:  # the same two matrices, facing another way in the marginal
                axes, signs = np.linalg.qr(mixing)
                axes = axes * np.sign(np.diag(signs))
                return _Turning(self.W @ axes, axes.T @ self.spin @ axes, self.nudge @ axes)
            case 1:
                return replace(self, W=self.W @ mixing)
            case 2:
                return replace(self, W=self.W + jitter)
            case _:
                return replace(self, nudge=self.nudge + jitter)


def _starts(k: int, d: int, rng: np.random.Generator) -> Iterator[_Turning]:
    """Rows on a circle or crowded on an arc, facing an axis or a diagonal; and one random matrix."""
    still, axes = np.zeros((k, d)), np.eye(d)
    for width, sign in product(sorted({1, 2, d}), (1, -1)):
        ahead = sign * unit(axes[-width:].sum(axis=0))
        aside = unit(axes[-2] - ahead[-2] * ahead)
        for arc in (2 * np.pi, 0.8, 0.1):
            # Uneven steps keep the boundaries of different pairs apart.
            bearings = arc * ((np.arange(k) + rng.uniform(0.2, 0.8, k)) / k - 0.5)
            W = np.outer(np.cos(bearings), ahead) + np.outer(np.sin(bearings), aside)
            yield _Turning(W, np.outer(ahead, aside) - np.outer(aside, ahead), still)
    yield _Turning(unit(rng.standard_normal((k, d))), np.zeros((d, d)), rng.standard_normal((k, d)))
