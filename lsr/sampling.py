"""Draw a true matrix, feature vectors and their noisy rankings."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, as_eta, as_weights, generator, one_of
from lsr.noise import NOISE_MODELS, Noise
from lsr.rankings import ranks_from_scores, unit

# All are isotropic and log-concave (Remark 2). Dropping two coordinates of a uniform point on a
# sphere leaves a uniform point in the ball.
MARGINALS: dict[str, Callable[[np.random.Generator, int, int], Array]] = {
    "gaussian": lambda rng, n, d: rng.standard_normal((n, d)),
    "uniform": lambda rng, n, d: rng.uniform(-(3**0.5), 3**0.5, (n, d)),
    "laplace": lambda rng, n, d: rng.laplace(scale=0.5**0.5, size=(n, d)),
    "ball": lambda rng, n, d: unit(rng.standard_normal((n, d + 2)))[:, :d] * (d + 2) ** 0.5,
}

WEIGHT_PRESETS = {"random": "Random", "polygon": "Regular polygon", "collinear": "Nearly collinear"}


@dataclass(frozen=True)
class Sample:
    X: Array
    ranks: Array
    clean_ranks: Array
    noise: Noise

    def flip_probabilities(self) -> Array:
        """(n, pairs): the exact chance that each pair had of being flipped at each point."""
        return self.noise.flip_probabilities(self.X, self.clean_ranks)


def random_weights(k: int, d: int, seed: Seed = None) -> Array:
    """A (k, d) matrix of independent standard Gaussians."""
    return generator(seed, "weights").standard_normal((as_count("k", k, least=2), as_count("d", d)))


def preset_weights(preset: str, k: int, d: int, seed: Seed = None) -> Array:
    """A random matrix, or one whose rows lie on a regular polygon or close to a line (d ≥ 2)."""
    weights = random_weights(k, d, seed)
    if one_of("preset", preset, WEIGHT_PRESETS) == "polygon":
        turns = 2 * np.pi * np.arange(k) / k
        return 1.8 * np.column_stack([np.cos(turns), np.sin(turns)]) @ np.eye(2, d)
    if preset == "collinear":
        return np.outer(np.linspace(-2, 2, k), np.eye(d)[0]) + weights * 0.6 / k
    return weights


def sample(
    W: ArrayLike,
    n: int,
    noise: str = "mallows",
    eta: float = 0.2,
    marginal: str = "gaussian",
    seed: Seed = None,
) -> Sample:
    """n points with the rankings that W gives them, before and after noise.

    For one integer seed, the points do not depend on `noise` or `eta`, and a larger n only adds rows.
    """
    return _draw(W, n, one_of("noise", noise, NOISE_MODELS), as_eta(eta), marginal, seed)


def sample_with_decoy(W: ArrayLike, n: int, share: float, seed: Seed = None) -> Sample:
    """Decoy noise at any share in [0, 1]. From ½ on, it is outside the paper's model."""
    if not 0 <= share <= 1:
        raise ValueError(f"the decoy's share must be in [0, 1], not {share!r}")
    return _draw(W, n, "decoy", share, "gaussian", seed)


def _draw(W: ArrayLike, n: int, noise: str, eta: float, marginal: str, seed: Seed) -> Sample:
    weights = as_weights("W", W)
    k, d = weights.shape
    draw_points = MARGINALS[one_of("marginal", marginal, MARGINALS)]
    model = NOISE_MODELS[noise](k, d, eta, generator(seed, "adversary"))
    X = draw_points(generator(seed, "points"), as_count("n", n), d)
    clean = ranks_from_scores(X @ weights.T)
    return Sample(X, model.corrupt(X, clean, generator(seed, "noise")), clean, model)
