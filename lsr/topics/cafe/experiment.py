"""The experiment that the pages share: its settings, and what is learned from it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from string import ascii_letters
from typing import Any, Self

import numpy as np

from lsr.checks import Array, as_weights
from lsr.experiments.rankers import ROUTES
from lsr.figures.contract import Control
from lsr.figures.memory import remembered
from lsr.figures.settings import Adjusted, Choice, Real, Seed, Setting, Values, Whole, as_text, parse_numbers
from lsr.learn.cone_program import Compression, compress
from lsr.learn.halfspaces import LEARNERS, learn_halfspaces
from lsr.noise import BTM_MAX_LABELS, NOISE_MODELS
from lsr.rankings import pairs
from lsr.sampling import CAFE_DRINKS, WEIGHT_PRESETS, Sample, preset_weights, sample
from lsr.topics.cafe.letters import letter, pair_names

# A page that is opened with no settings shows the café.
CAFE_OPENING = {"w": "cafe"}
POINTS_DRAWN = 2000
ETAS = [step / 100 for step in range(50)]
SIZES = [
    *(size * 10**power for power in range(4) for size in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)),
    100_000,
]
CAFE_AXES = ("bitter", "sweet", "cold", "hot")
PLAIN_AXES = ("", "x₁", "", "x₂")
SOLVE_SECONDS = 60
# The ellipsoid method's time grows as (kd)⁴. At this k·d it is about half a minute.
LARGEST_ELLIPSOID = 300
# For "Show the code", once `W` and `normals` are defined.
ERRORS_CODE = """
i, j = np.triu_indices(len(W), 1)
cosines = np.vecdot(normals, W[i] - W[j]) / np.linalg.norm(W[i] - W[j], axis=1)
errors = np.arccos(cosines.clip(-1, 1)) / np.pi  # each pair's"""


Matrix = str | tuple[Any, ...]


@dataclass(frozen=True)
class Experiment:
    """The defaults have few enough points for errors and a cycle to be plain to see.

    `w` is a preset's name, or that name followed by the first two entries of each row, placed by hand.
    """

    d: int = 2
    k: int = 6
    eta: float = 0.2
    noise: str = "mallows"
    n: int = 40
    seed: int = 76
    w: Matrix = "random"
    route: str = "tuned"
    learner: str = "sigmoid"

    @classmethod
    def of(cls, settings: Values) -> Self:
        return cls(
            **{each.name: getattr(settings, each.name) for each in fields(cls) if each.name in vars(settings)}
        )

    @property
    def preset(self) -> str:
        return self.w if isinstance(self.w, str) else self.w[0]

    @property
    def weights(self) -> Array:
        weights = preset_weights(self.preset, self.k, self.d, self.seed)
        if not isinstance(self.w, str):
            weights[:, :2] = np.reshape(self.w[1:], (self.k, 2))
        return weights

    @property
    def solver(self) -> str:
        return ROUTES[self.route].solver

    @property
    def look(self) -> dict[str, Any]:
        """A drawing's `names` and `axes`. The café has names for as long as it has no other drinks."""
        cafe = self.preset == "cafe"
        names = CAFE_DRINKS[: self.k] if cafe and self.k <= len(CAFE_DRINKS) else ()
        return {"names": names, "axes": CAFE_AXES if cafe else PLAIN_AXES}

    def name(self, label: int) -> str:
        names = self.look["names"]
        return names[label] if names else letter(label)

    @property
    def slice_note(self) -> str:
        """For figures drawn in the first two coordinates."""
        return "" if self.d == 2 else f" (the slice where only x₁ and x₂ of the {self.d} features vary)"

    @property
    def whose_halfspaces(self) -> str:
        return LEARNERS[self.learner].whose

    @property
    def whose_matrix(self) -> str:
        return "the paper's first fit" if self.solver == "ellipsoid" else "our best fit"

    @property
    def unsolved_reason(self) -> str:
        """Why `compression` gave None."""
        if self.solver == "ellipsoid" and self.k * self.d > LARGEST_ELLIPSOID:
            return (
                f"The paper's ellipsoid method is too slow here: k·d = {self.k * self.d}, and the app runs it "
                f"up to {LARGEST_ELLIPSOID}. Lower k or d, or take our tuned route."
            )
        return f"The cone program was not solved within {SOLVE_SECONDS} s. Lower k or d."

    def sample(self, most: int | None = None) -> Sample:
        """The sample, or only its first rows."""
        return sample(self.weights, min(self.n, most or self.n), self.noise, self.eta, seed=self.seed)

    def code(self, upto: str = "data") -> str:
        """Lines that define `W`, and then, as far as `upto`, the `data`, the `normals` and the `matrix`."""
        random = f"lsr.random_weights({self.k}, {self.d}, seed={self.seed})"
        lines = {
            "W": random if self.w == "random" else f"np.array({self.weights.tolist()})",
            "data": f'lsr.sample(W, {self.n}, noise="{self.noise}", eta={self.eta}, seed={self.seed})',
            "normals": f'lsr.learn_halfspaces(data.X, data.ranks, method="{self.learner}")',
            "matrix": f'lsr.compress(normals, solver="{self.solver}").weights',
        }
        wanted = list(lines)[: list(lines).index(upto) + 1]
        return "\n".join(
            ["import numpy as np\nimport lsr\n", *(f"{name} = {lines[name]}" for name in wanted)]
        )


def learned_normals(experiment: Experiment) -> Array:
    return _learned_normals(replace(experiment, route="tuned"))  # both routes share them, given the learner


@remembered
def _learned_normals(experiment: Experiment) -> Array:
    data = experiment.sample()
    return learn_halfspaces(data.X, data.ranks, experiment.learner)


@remembered
def compression(experiment: Experiment) -> Compression | None:
    """The route's matrix, or None for the `unsolved_reason`."""
    if experiment.solver == "ellipsoid" and experiment.k * experiment.d > LARGEST_ELLIPSOID:
        return None
    try:
        return compress(learned_normals(experiment), solver=experiment.solver, time_limit=SOLVE_SECONDS)
    except TimeoutError:
        return None


def parse_rows(text: str, k: int) -> tuple[float, ...]:
    """The first two entries of each of k rows that were placed by hand. Further rows wait for a larger k."""
    entries = parse_numbers(text)
    if len(entries) < 2 * k or len(entries) % 2:
        raise ValueError(f"rows placed by hand need two numbers each, {2 * k} in all")
    return tuple(as_weights("the matrix", np.round(entries[: 2 * k], 6).reshape(k, 2)).ravel().tolist())


class MatrixChoice(Choice):
    """A preset, or rows placed by hand: `1_0_0_1`, or `cafe_1_0_0_1` if they began as the café's."""

    def parse(self, text: str, earlier: Values) -> Matrix:
        preset, _, rows = text.partition("_")
        if preset.casefold() not in WEIGHT_PRESETS and not text.isalpha():
            return ("random", *parse_rows(text, earlier.k))
        preset = super().parse(preset, earlier)
        return (preset, *parse_rows(rows, earlier.k)) if rows else preset

    def control(self, value: Matrix, values: Values) -> Control:
        control = super().control(as_text(value), values)
        if not isinstance(value, str):
            control["options"].append((as_text(value), "Placed by hand"))
        return control


def refitted_rows(placed: Sequence[float], fresh: Array) -> tuple[float, ...]:
    """Rows that were placed stay, even those beyond k, and labels that have none get theirs from `fresh`."""
    return (*placed, *fresh[:, :2].round(3).ravel().tolist()[len(placed) :])


def _carry_matrix(text: str, before: Values, now: Values) -> str:
    if isinstance(before.w, str):
        return text
    preset, placed = before.w[0], parse_numbers(text.lstrip(ascii_letters).lstrip("_"))
    entries = refitted_rows(placed, preset_weights(preset, now.k, now.d, now.seed))
    return as_text(entries if preset == "random" else (preset, *entries))


class NoiseChoice(Choice):
    def parse(self, text: str, earlier: Values) -> str:
        noise = super().parse(text, earlier)
        if noise == "btm" and getattr(earlier, "k", 0) > BTM_MAX_LABELS:
            reason = f"Bradley-Terry-Mallows is sampled exactly only up to k = {BTM_MAX_LABELS}"
            raise Adjusted(f"{reason}, so the noise is now Mallows", "mallows", tell=True)
        return noise


def _route_titles(settings: Values) -> dict[str, str]:
    """A route whose learner has been changed says so."""
    titles = {name: route.title for name, route in ROUTES.items()}
    if "learner" in vars(settings) and settings.learner != ROUTES[settings.route].learner:
        titles[settings.route] += f", but {settings.learner} learner"
    return titles


_BASE = Experiment()
_GLOSSES = {
    "mallows": ": small slips",
    "reversal": ": whole list",
    "wedge": ": two corners",
    "decoy": ": false arrows",
}
_PINNED: dict[str, Any] = {"place": "rail", "pinned": True}
EXPERIMENT: dict[str, Setting] = {
    setting.name: setting
    for setting in (
        Whole("k", "Drinks k", _BASE.k, range(2, 21), help="How many things are ranked", **_PINNED),
        Whole(
            "d",
            "Taste features d",
            _BASE.d,
            range(2, 51),
            help="How many numbers describe a customer",
            **_PINNED,
        ),
        Whole("n", "Customers N", _BASE.n, SIZES, help="How many noisy rankings the learner sees", **_PINNED),
        Real(
            "eta",
            "Flip limit η",
            _BASE.eta,
            ETAS,
            percent=True,
            help="The largest chance that a pair is flipped",
            **_PINNED,
        ),
        NoiseChoice(
            "noise",
            "Kind of noise",
            _BASE.noise,
            lambda _: {name: model.title + _GLOSSES.get(name, "") for name, model in NOISE_MODELS.items()},
            help="The model by which rankings are misreported",
            **_PINNED,
        ),
        Choice(
            "route",
            "Route",
            _BASE.route,
            _route_titles,
            help="The paper's algorithms, or our tuned versions of them",
            place="more",
            clears=("learner", "solver"),
        ),
        Choice(
            "learner",
            "Learner",
            lambda settings: ROUTES[settings.route].learner,
            lambda _: {name: learner.title for name, learner in LEARNERS.items()},
            help="How each pair's halfspace is learned; by default, as the route has it",
            place="more",
        ),
        Seed(
            "seed",
            "Seed",
            _BASE.seed,
            again="New customers",
            help="Fixes the sample, and a random true matrix",
            **_PINNED,
        ),
        MatrixChoice(
            "w",
            "True matrix W*",
            _BASE.w,
            WEIGHT_PRESETS,
            help="A named matrix, or the first two entries of each row, as 1_0_0_1_…",
            place="more",
            by_hand="The rows of W* that you placed",
            carry=_carry_matrix,
        ),
    )
}


def experiment_settings(without: Collection[str] = (), **changes: dict[str, Any]) -> tuple[Setting, ...]:
    """The shared settings, less those that a view has no use for. `learner={"place": "own"}` alters one."""
    return tuple(
        replace(each, **changes.get(name, {})) for name, each in EXPERIMENT.items() if name not in without
    )


def pair_setting(default: str | None) -> Choice:
    """With the default None, the figure picks the pair."""

    def titles(settings: Values) -> dict[str, str]:
        names = Experiment.of(settings).look["names"]
        pairs = {name: pair_columns(settings.k, pair) for pair, name in enumerate(pair_names(settings.k))}
        return {name: f"{names[i]}, {names[j]}" if names else name for name, (i, j) in pairs.items()}

    return Choice("pair", "Pair", default, titles, help="Two labels, by their letters")


def pair_columns(k: int, pair: int) -> list[int]:
    return [int(labels[pair]) for labels in pairs(k)]
