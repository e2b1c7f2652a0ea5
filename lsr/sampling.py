"""Draw a true matrix, feature vectors and their noisy rankings."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, as_eta, as_floats, as_weights, generator, one_of
from lsr.marginals import MARGINALS, Draw, as_marginal
from lsr.noise import Decoy, Noise, NoiseLike, noise_model
from lsr.rankings import ranks_from_scores

WEIGHT_PRESETS = {
    "random": "Random",
    "cafe": "Café",
    "polygon": "Regular polygon",
    "collinear": "Nearly collinear",
}
CAFE_DRINKS = ("Americano", "Bubble tea", "Cocoa", "Darjeeling", "Espresso tonic", "Frappé")
# Across: bitter to sweet. Up: cold to hot. No two pairs' boundaries are within 8° of each other.
_CAFE = np.array([[-1.7, 1.2], [2.0, -0.7], [1.0, 1.3], [-0.5, 1.8], [-1.6, -1.6], [0.5, -1.9]])


@dataclass(frozen=True)
class Sample:
    """The points `X`, the reported `ranks`, the `clean_ranks`, and the `noise` model between them."""

    X: Array
    ranks: Array
    clean_ranks: Array
    noise: Noise

    def flip_probabilities(self) -> Array:
        """(n, pairs): the chance that each pair had of being flipped at each point.

        It is exact for the built-in models, and estimated from repeated calls for a function.
        """
        return self.noise.flip_probabilities(self.X, self.clean_ranks)


@dataclass(frozen=True)
class Truth:
    """The true scores: Wx, plus a quadratic form xᵀ·`bends[i]`·x for label i if there are bends."""

    W: Array
    bends: Array | None = None

    def __call__(self, X: Array) -> Array:
        scores = X @ self.W.T
        if self.bends is None:
            return scores
        return scores + np.column_stack([np.vecdot(X @ form, X) for form in self.bends])

    def ranks(self, X: Array) -> Array:
        return ranks_from_scores(self(X))


def random_weights(k: int, d: int, seed: Seed = None) -> Array:
    """A true matrix of independent standard Gaussians.

    Parameters
    ----------
    k, d : int
        The numbers of labels and of features.
    seed : int or numpy.random.Generator, optional

    Returns
    -------
    ndarray of shape (k, d)

    Examples
    --------
    >>> random_weights(4, 2, seed=0).shape
    (4, 2)
    """
    return generator(seed, "weights").standard_normal((as_count("k", k, least=2), as_count("d", d)))


def preset_weights(preset: str, k: int, d: int, seed: Seed = None) -> Array:
    """A matrix of `WEIGHT_PRESETS`. Random entries fill up the café if it is too small."""
    weights = random_weights(k, d, seed)
    if one_of("preset", preset, WEIGHT_PRESETS) == "polygon":
        turns = 2 * np.pi * np.arange(k) / k
        return 1.8 * np.column_stack([np.cos(turns), np.sin(turns)]) @ np.eye(2, d)
    if preset == "collinear":
        return np.outer(np.linspace(-2, 2, k), np.eye(d)[0]) + weights * 0.6 / k
    if preset == "cafe":
        weights[: len(_CAFE), :2] = _CAFE[:k, :d]
    return weights


def sample(
    W: ArrayLike,
    n: int,
    noise: NoiseLike = "mallows",
    eta: float = 0.2,
    marginal: str | Draw = "gaussian",
    seed: Seed = None,
    top: int | None = None,
) -> Sample:
    """Draw n points with the rankings that W gives them, before and after noise.

    For one integer seed the points do not depend on `noise` or `eta`. With a built-in noise and marginal,
    a larger n only adds rows.

    Parameters
    ----------
    W : array of shape (k, d)
        The true matrix.
    n : int
        The number of points.
    noise : str or callable
        "mallows", "btm", "plackett-luce", "reversal", "wedge" or "decoy"; a subclass of `lsr.noise.Noise`;
        or a function `g(clean_ranks, X, rng)` that returns ranks, each row holding 1..k once. A function
        that also requires an argument named `eta` or `scores` is given η, or the true (n, k) scores.
    eta : float
        The largest probability that a pair is flipped, in [0, 0.5).
    marginal : str or callable
        "gaussian", "uniform", "laplace", "ball", "exponential", "stretched", "shifted", "heavy" or
        "clustered"; or a function `f(n, d, rng)` that returns an (n, d) array.
    seed : int or numpy.random.Generator, optional
    top : int, optional
        Reveal only the first `top` places of each noisy ranking. The other labels tie at `top + 1`.

    Returns
    -------
    Sample
        With `X`, `ranks`, `clean_ranks` and `flip_probabilities()`.

    Examples
    --------
    >>> W = [[3.0], [1.0], [4.0], [2.0]]
    >>> sample(W, 1, eta=0, marginal=lambda n, d, rng: rng.random((n, d)), top=2).ranks.tolist()
    [[2, 3, 1, 3]]
    """
    weights, model, eta = as_weights("W", W), noise_model(noise), as_eta(eta)
    top = None if top is None else as_count("top", top, most=len(weights))
    return top_only(draw(Truth(weights), n, model, eta, as_marginal(marginal), seed), top)


def sample_with_decoy(W: ArrayLike, n: int, share: float, seed: Seed = None) -> Sample:
    """Decoy noise at any share in [0, 1]. From ½ on, it is outside the paper's model."""
    if not 0 <= share <= 1:
        raise ValueError(f"the decoy's share must be in [0, 1], not {share!r}")
    return draw(Truth(as_weights("W", W)), n, Decoy, share, MARGINALS["gaussian"], seed)


def draw(truth: Truth, n: int, noise: type[Noise], eta: float, points: Draw, seed: Seed) -> Sample:
    """`sample` for a truth that need not be linear, and arguments that are already checked."""
    k, d = truth.W.shape
    model = noise(k, d, eta, generator(seed, "adversary"))
    model.scores = truth
    X = points(as_count("n", n), d, generator(seed, "points"))
    clean = truth.ranks(X)
    ranks = model.corrupt(X, clean, generator(seed, "noise"))
    # Checking sorts every row, which would slow the built-in models down for nothing.
    if noise.__module__ != Noise.__module__ or not noise.exact:
        ranks = _checked_ranks(ranks, clean, getattr(noise, "title", noise.__name__))
    return Sample(X, ranks, clean, model)


def top_only(data: Sample, top: int | None) -> Sample:
    return data if top is None else replace(data, ranks=np.minimum(data.ranks, top + 1))


def _checked_ranks(answer: object, clean: Array, noise: str) -> Array:
    name, k = f"what the noise {noise} returned", clean.shape[1]
    ranks = as_floats(name, answer)
    if ranks.shape != clean.shape:
        raise ValueError(f"{name} must have the shape (n, k) = {clean.shape}, not {ranks.shape}")
    wrong = np.flatnonzero((np.sort(ranks, axis=1) != np.arange(1, k + 1)).any(axis=1))
    if wrong.size:
        row = ", ".join(f"{rank:g}" for rank in ranks[wrong[0]])
        raise ValueError(
            f"{name} must be ranks, each row a permutation of 1..{k} with 1 the best, "
            f"but row {wrong[0]} is [{row}]"
        )
    return ranks.astype(clean.dtype)
