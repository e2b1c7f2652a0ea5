"""Six models of bounded noise, each sampled exactly, and a model made from a user's function.

In the six, η is the largest probability, at any x, that a given pair comes out flipped.
A model draws its random numbers row by row and in a fixed amount, so a longer sample extends a
shorter one, and a change of η moves only the rankings that it has to.
"""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

import numpy as np

from lsr.callables import callable_name, summary
from lsr.checks import Array, one_of
from lsr.rankings import pair_labels, pairs, ranks_from_order, ranks_from_scores

BTM_MAX_LABELS = 16
FUNCTION_REPEATS = 100  # calls from which a function's flip probabilities are estimated


class Noise(ABC):
    """A noise model. `rng` draws whatever stays fixed for the whole sample, such as the wedge's directions.

    Menus show `title` and `description`. `exact` says that η is known to bound every flip probability and
    that `flip_probabilities` is exact, which is not so for a model made from a function.
    """

    title: ClassVar[str]
    description: ClassVar[str] = ""
    exact: ClassVar[bool] = True
    scores: Callable[[Array], Array]  # the true scores at any points; the sampler sets it

    def __init__(self, k: int, d: int, eta: float, rng: np.random.Generator) -> None:
        self.k, self.eta = k, eta

    @abstractmethod
    def corrupt(self, X: Array, clean: Array, rng: np.random.Generator) -> Array:
        """(n, k) noisy ranks."""

    @abstractmethod
    def flip_probabilities(self, X: Array, clean: Array) -> Array:
        """(n, pairs): the probability that each pair is flipped at each x."""


class PlaceNoise(Noise):
    """Shuffles the places of the clean ranking, in the same way at every x."""

    @abstractmethod
    def shuffle(self, n: int, rng: np.random.Generator) -> Array:
        """(n, k): the new rank of whichever label was first, second, …"""

    @abstractmethod
    def flips_by_place(self) -> Array:
        """Symmetric (k, k): the probability that the labels in two places are swapped."""

    def corrupt(self, X: Array, clean: Array, rng: np.random.Generator) -> Array:
        if self.eta == 0:
            return clean.copy()
        return np.take_along_axis(self.shuffle(len(clean), rng), clean - 1, axis=1).astype(clean.dtype)

    def flip_probabilities(self, X: Array, clean: Array) -> Array:
        first, second = pairs(self.k)
        table = self.flips_by_place() if self.eta else np.zeros((self.k, self.k))
        return table[clean[:, first] - 1, clean[:, second] - 1]

    @property
    def odds(self) -> float:
        return self.eta / (1 - self.eta)

    @property
    def gaps(self) -> Array:
        return np.abs(np.subtract.outer(np.arange(self.k), np.arange(self.k)))


class Mallows(PlaceNoise):
    """Probability ∝ φ^(discordant pairs). Neighbours flip with φ/(1+φ), so φ is the odds of η."""

    title = "Mallows"
    description = (
        "Each pair out of order multiplies a ranking's chance by η/(1−η). Neighbours flip with chance η, "
        "and labels further apart less often."
    )

    def shuffle(self, n: int, rng: np.random.Generator) -> Array:
        uniforms = rng.random((n, self.k)).T
        ranks = np.ones((self.k, n), dtype=np.min_scalar_type(self.k))
        for place in range(1, self.k):
            # Repeated insertion: the next label jumps over j earlier ones with probability ∝ φ^j.
            mass = 1 - self.odds ** (place + 1)
            jumps = np.minimum(np.log1p(-uniforms[place] * mass) / np.log(self.odds), place)
            ranks[place] = place + 1 - jumps.astype(ranks.dtype)
            ranks[:place] += ranks[:place] >= ranks[place]
        return ranks.T

    def flips_by_place(self) -> Array:
        # g·φ^g/(1 − φ^g) − (g+1)·φ^(g+1)/(1 − φ^(g+1)), as positive sums: the difference cancels as η → ½.
        powers, g = self.odds ** np.arange(self.k), np.maximum(self.gaps, 1)
        sums = powers.cumsum()
        flips = powers[g] * sums.cumsum()[g - 1] / (sums[g - 1] * sums[g])
        return flips * (self.gaps > 0)


class PlackettLuce(PlaceNoise):
    """Labels are drawn one after another in proportion to q^(true rank), q the odds of η."""

    title = "Plackett-Luce"
    description = (
        "Labels are drawn one after another, each in proportion to a weight that shrinks by η/(1−η) with "
        "every true place."
    )

    def shuffle(self, n: int, rng: np.random.Generator) -> Array:
        return ranks_from_scores(np.arange(self.k) * np.log(self.odds) + rng.gumbel(size=(n, self.k)))

    def flips_by_place(self) -> Array:
        odds = self.odds**self.gaps
        return odds / (1 + odds) * (self.gaps > 0)


class BradleyTerryMallows(PlaceNoise):
    """Probability ∝ Π w_i^(k − rank of i) with w = q^(true rank); q is solved for to give η."""

    title = "Bradley-Terry-Mallows"
    description = (
        "Labels have strengths that fall geometrically with their true place, and a ranking's chance is the "
        "product of the winners' strengths over all pairs. The ratio is solved for, to give η."
    )

    def __init__(self, k: int, d: int, eta: float, rng: np.random.Generator) -> None:
        if k > BTM_MAX_LABELS:
            raise ValueError(f"btm noise needs a table of 2^k subsets, so k ≤ {BTM_MAX_LABELS}, not {k}")
        super().__init__(k, d, eta, rng)

    def shuffle(self, n: int, rng: np.random.Generator) -> Array:
        cumulative = _calibrated_btm(self.k, self.eta)[0]
        uniforms = 1 - rng.random((n, self.k))
        left = np.full(n, 2**self.k - 1)
        order = np.empty((n, self.k), dtype=int)
        for place in range(self.k):
            table = cumulative[left]
            order[:, place] = (table < uniforms[:, [place]] * table[:, -1:]).sum(axis=1)
            left ^= 1 << order[:, place]
        return ranks_from_order(order)

    def flips_by_place(self) -> Array:
        return _calibrated_btm(self.k, self.eta)[1]


def btm_tables(log_weights: Array) -> tuple[Array, Array]:
    """Pr[i comes next | the set S is left] as (2^k, k), and Pr[j is above i] as (k, k)."""
    k = len(log_weights)
    subsets, bits = np.arange(2**k), 1 << np.arange(k)
    members = (subsets[:, None] & bits) > 0
    by_size = [subsets[np.bitwise_count(subsets) == size] for size in range(1, k + 1)]
    log_z, chosen = np.zeros(2**k), np.zeros((2**k, k))
    for size, group in enumerate(by_size, start=1):
        terms = np.where(members[group], (size - 1) * log_weights + log_z[group[:, None] ^ bits], -np.inf)
        top = terms.max(axis=1, keepdims=True)
        weights = np.exp(terms - top)
        total = weights.sum(axis=1, keepdims=True)
        log_z[group], chosen[group] = (top + np.log(total))[:, 0], weights / total
    reached = (subsets == subsets[-1]).astype(float)
    for group in reversed(by_size):
        flow = reached[group, None] * chosen[group]
        reached += np.bincount((group[:, None] ^ bits).ravel(), flow.ravel(), minlength=2**k)
    above = members.T @ (reached[:, None] * chosen)
    np.fill_diagonal(above, 0)
    return chosen, above


@lru_cache(maxsize=256)
def btm_ratio(k: int, eta: float) -> float:
    """The q at which the likeliest flip has probability η."""
    from scipy.optimize import brentq  # slow to import, and only this model needs it

    def excess(log_q: float) -> float:
        return float(np.triu(btm_tables(np.arange(k) * log_q)[1]).max() / eta - 1)

    log_odds = np.log(eta / (1 - eta))
    return float(np.exp(brentq(excess, log_odds - 1, 0, xtol=1e-12)))


@lru_cache(maxsize=4)
def _calibrated_btm(k: int, eta: float) -> tuple[Array, Array]:
    chosen, above = btm_tables(np.arange(k) * np.log(btm_ratio(k, eta)))
    return chosen.cumsum(axis=1), np.triu(above) + np.triu(above).T


class SwapNoise(Noise):
    """With probability η, reports an impostor ranking in place of the clean one."""

    @abstractmethod
    def impostor(self, X: Array, clean: Array) -> Array:
        """(n, k) ranks."""

    def corrupt(self, X: Array, clean: Array, rng: np.random.Generator) -> Array:
        return np.where(rng.random((len(X), 1)) < self.eta, self.impostor(X, clean), clean)

    def flip_probabilities(self, X: Array, clean: Array) -> Array:
        return self.eta * (pair_labels(self.impostor(X, clean)) != pair_labels(clean))


class Reversal(SwapNoise):
    """The impostor is the reversed ranking: plain random classification noise."""

    title = "Reversal"
    description = "With chance η the whole ranking is reversed. Every pair flips equally often everywhere."

    def impostor(self, X: Array, clean: Array) -> Array:
        return self.k + 1 - clean


class Wedge(SwapNoise):
    """Reversal only where (a·x)(b·x) > 0, for random a ⟂ b. A line has no such pair: there a = b."""

    title = "Wedge"
    description = (
        "Reversal, but only in two opposite quarters of the space. The noise is uneven on purpose, to drag "
        "a careless learner sideways."
    )

    def __init__(self, k: int, d: int, eta: float, rng: np.random.Generator) -> None:
        super().__init__(k, d, eta, rng)
        self.sides = np.linalg.qr(rng.standard_normal((d, 2)))[0][:, [0, -1]]

    def impostor(self, X: Array, clean: Array) -> Array:
        inside = (X @ self.sides).prod(axis=1, keepdims=True) > 0
        return np.where(inside, self.k + 1 - clean, clean)


class Decoy(SwapNoise):
    """The impostor is the ranking of another random matrix."""

    title = "Decoy"
    description = (
        "With chance η the ranking comes from another matrix. A pair can flip only where the two matrices "
        "disagree on it."
    )

    def __init__(self, k: int, d: int, eta: float, rng: np.random.Generator) -> None:
        super().__init__(k, d, eta, rng)
        self.weights = rng.standard_normal((k, d))

    def impostor(self, X: Array, clean: Array) -> Array:
        return ranks_from_scores(X @ self.weights.T)


class FunctionNoise(Noise):
    """A user's `function(clean_ranks, X, rng)`, whose answers are checked.

    It is also given `eta` and `scores`, the true (n, k) scores, if it requires arguments of those names.
    """

    exact = False
    function: ClassVar[Callable[..., Array]]

    def corrupt(self, X: Array, clean: Array, rng: np.random.Generator) -> Array:
        function = type(self).function
        offered = {"eta": self.eta, "scores": self.scores(X)}
        extras = {name: offered[name] for name in offered.keys() & _required_arguments(function)}
        return function(clean.copy(), X.copy(), rng, **extras)

    def flip_probabilities(self, X: Array, clean: Array) -> Array:
        truth, rng = pair_labels(clean), np.random.default_rng(0)
        flips = np.zeros(truth.shape)
        for _ in range(FUNCTION_REPEATS):
            flips += pair_labels(np.asarray(self.corrupt(X, clean, rng))) != truth
        return flips / FUNCTION_REPEATS


def _required_arguments(function: Callable[..., Array]) -> set[str]:
    arguments = inspect.signature(function).parameters
    return {name for name, argument in arguments.items() if argument.default is argument.empty}


NOISE_MODELS: dict[str, type[Noise]] = {
    "mallows": Mallows,
    "btm": BradleyTerryMallows,
    "plackett-luce": PlackettLuce,
    "reversal": Reversal,
    "wedge": Wedge,
    "decoy": Decoy,
}

NoiseLike = str | type[Noise] | Callable[..., Array]


def noise_model(noise: NoiseLike) -> type[Noise]:
    """The model for a name in `NOISE_MODELS`, a subclass of `Noise`, or a function."""
    if isinstance(noise, type):
        if issubclass(noise, Noise):
            return noise
        raise ValueError(f"the class {noise.__name__} is not a subclass of lsr.noise.Noise; pass a function")
    if not callable(noise):
        return NOISE_MODELS[one_of("noise", noise, NOISE_MODELS)]
    members = {"function": staticmethod(noise), "title": callable_name(noise), "description": summary(noise)}
    return type("FunctionNoise", (FunctionNoise,), members)
