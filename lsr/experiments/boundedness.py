"""Is a noise bounded? Ask it about the same points many times, and find its most fragile pair."""

from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, as_eta, as_weights, generator
from lsr.marginals import Draw, as_marginal
from lsr.noise import NoiseLike, noise_model
from lsr.rankings import pair_labels, pairs, unit
from lsr.sampling import Truth, draw

NEAR = 1e-6  # how far from a tie a point is put, as a share of its length


@dataclass(frozen=True)
class NoiseCheck:
    """The largest flip `rate` found, for the labels `pair` at the point `x`.

    With 95% confidence the largest rate at any of the points tried lies between `low` and `high`.
    """

    rate: float
    low: float
    high: float
    pair: tuple[int, int]
    x: Array

    @property
    def bounded(self) -> bool:
        """Whether the whole interval is below ½. That speaks for the points tried, and for no others."""
        return self.high < 0.5

    def __str__(self) -> str:
        verdict = "bounded at the points tried" if self.bounded else "cannot be told from ½"
        verdict = "not bounded" if self.low > 0.5 else verdict
        return f"largest flip rate {self.rate:.3f} (95%: {self.low:.3f} to {self.high:.3f}): {verdict}"


def check_noise(
    noise: NoiseLike,
    W: ArrayLike,
    eta: float = 0.2,
    marginal: str | Draw = "gaussian",
    seed: Seed = 0,
    points: int = 200,
    repeats: int = 2000,
) -> NoiseCheck:
    """Test whether a noise keeps every pair's flip rate below ½ at every x (Definition 1).

    Half of the points are moved next to a tie between two labels, where noise tends to be worst. The worst
    point and pair are picked on half of the repeats and measured on the other half, so that picking does
    not inflate the rate. A region that none of the points falls in goes unseen.

    Parameters
    ----------
    noise, W, eta, marginal, seed
        As in `lsr.sample`.
    points, repeats : int
        How many points are tried, and how often each. A rate closer to ½ needs more repeats.

    Returns
    -------
    NoiseCheck
        With `rate`, its 95% interval from `low` to `high`, `bounded`, and the worst `pair` and `x`.

    Examples
    --------
    >>> W = [[1.0, 0.0], [0.0, 1.0], [-1.0, -1.0]]
    >>> check = check_noise("wedge", W, eta=0.3)
    >>> check.bounded, check.low < 0.3 < check.high
    (True, True)
    >>> check_noise(lambda clean, X, rng: np.where(X[:, :1] > 1, 4 - clean, clean), W).rate
    1.0
    """
    truth, repeats = Truth(as_weights("W", W)), as_count("repeats", repeats, least=2)
    (k, d), rng = truth.W.shape, generator(seed, "points")
    X = as_marginal(marginal)(as_count("points", points), d, rng).copy()
    if d > 1:
        X[::2] = _near_ties(truth.W, X[::2], rng)
    # One call serves all repeats, since a noise may draw something that must stay fixed, such as its region.
    repeated = np.repeat(X, repeats, axis=0)
    data = draw(truth, len(repeated), noise_model(noise), as_eta(eta), lambda *_: repeated, seed)
    picking, measuring = np.zeros((2, len(X), len(pairs(k)[0])), dtype=int)
    for at, ranks in enumerate(np.split(data.ranks, len(X))):
        flips = pair_labels(ranks) != pair_labels(data.clean_ranks[[at * repeats]])
        picking[at], measuring[at] = flips[1::2].sum(axis=0), flips[::2].sum(axis=0)
    point, pair = np.unravel_index(picking.argmax(), picking.shape)
    hits, tries, most = measuring[point, pair], repeats - repeats // 2, (picking + measuring).max()
    # Clopper and Pearson's limits. The upper one has to hold for all points and pairs at once.
    low = scipy.special.betaincinv(hits, tries - hits + 1, 0.025) if hits else 0.0
    high = (
        scipy.special.betaincinv(most + 1, repeats - most, 1 - 0.025 / picking.size)
        if most < repeats
        else 1.0
    )
    labels = int(pairs(k)[0][pair]), int(pairs(k)[1][pair])
    return NoiseCheck(float(hits / tries), float(low), float(max(high, hits / tries)), labels, X[point])


def _near_ties(W: Array, X: Array, rng: np.random.Generator) -> Array:
    """Each point, moved almost onto the boundary between two labels that are neighbours in its ranking."""
    order, rows, place = (
        np.argsort(-X @ W.T, axis=1),
        np.arange(len(X)),
        rng.integers(len(W) - 1, size=len(X)),
    )
    normals = unit(W[order[rows, place]] - W[order[rows, place + 1]])
    return X + normals * (NEAR * np.linalg.norm(X, axis=1) - np.vecdot(X, normals))[:, None]
