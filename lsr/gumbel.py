"""Gumbel noise on the scores, which is not bounded, and its blends with noise that is.

Sorting Wx + Gumbel noise flips a pair with chance sigmoid(−|its score gap|). That is the Bradley-Terry
model, and the chance tends to ½ near a tie.
"""

import numpy as np

from lsr.checks import Array, Seed, generator
from lsr.noise import Noise, NoiseLike, noise_model
from lsr.rankings import pairs, ranks_from_scores


def gumbel_noise(share: float = 1.0, bounded: NoiseLike = "mallows") -> type[Noise]:
    """A model for `sample`: each row has Gumbel noise with chance `share`, and otherwise `bounded` at η.

    No pair flips with a chance above share/2 + (1 − share)·η. A longer W makes the Gumbel noise weaker.
    """
    if not 0 <= share <= 1:
        raise ValueError(f"the share of Gumbel noise must be in [0, 1], not {share!r}")
    other = noise_model(bounded)

    class Blend(Noise):
        title = "Gumbel"
        exact = False  # η does not bound it

        def __init__(self, k: int, d: int, eta: float, rng: np.random.Generator) -> None:
            super().__init__(k, d, eta, rng)
            self.rest = other(k, d, eta, rng)
            self.rest.scores = lambda X: self.scores(X)

        def corrupt(self, X: Array, clean: Array, rng: np.random.Generator) -> Array:
            # Streams of their own keep the rows as they are when the share or the sample grows.
            which, jitter = rng.spawn(2)
            noisy = ranks_from_scores(self.scores(X) + jitter.gumbel(size=clean.shape))
            return np.where(which.random((len(X), 1)) < share, noisy, self.rest.corrupt(X, clean, rng))

        def flip_probabilities(self, X: Array, clean: Array) -> Array:
            first, second = (self.scores(X)[:, labels] for labels in pairs(self.k))
            upsets = (1 - np.tanh(np.abs(first - second) / 2)) / 2
            return share * upsets + (1 - share) * self.rest.flip_probabilities(X, clean)

    return Blend


def one_pair_a_row(ranks: Array, seed: Seed = None) -> Array:
    """The ranks of two random labels in each row, and NaN for the others."""
    (n, k), seen = ranks.shape, np.full(ranks.shape, np.nan)
    chosen, rows = generator(seed, "pairs").integers(k * (k - 1) // 2, size=n), np.arange(n)
    for labels in pairs(k):
        seen[rows, labels[chosen]] = ranks[rows, labels[chosen]]
    return seen
