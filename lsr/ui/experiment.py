"""The experiment that the pages share: its controls, and its results, cached for all visitors."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import streamlit as st

from lsr.checks import Array, as_weights
from lsr.learn.cone_program import Compression, compress
from lsr.learn.halfspaces import learn_halfspaces
from lsr.noise import BTM_MAX_LABELS, NOISE_MODELS
from lsr.rankings import pairs
from lsr.sampling import WEIGHT_PRESETS, Sample, preset_weights, sample
from lsr.ui import settings
from lsr.ui.controls import Controls
from lsr.ui.figure import letter

# Caches hold results, never samples: a sample can take 70 MB, and is quick to draw again.
CACHED = 128
POINTS_DRAWN = 2000
ETAS = [step / 100 for step in range(50)]
SIZES = [
    *(size * 10**power for power in range(4) for size in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)),
    100_000,
]
_TITLES = {"btm": "Bradley-Terry-Mallows", "plackett-luce": "Plackett-Luce"}
NOISE_TITLES = {name: _TITLES.get(name, name.capitalize()) for name in NOISE_MODELS}


@dataclass(frozen=True)
class Experiment:
    """The defaults have few enough points for errors and a cycle to be plain to see."""

    d: int = 2
    k: int = 6
    eta: float = 0.2
    noise: str = "mallows"
    n: int = 40
    seed: int = 76
    w: str | tuple[float, ...] = "random"  # a preset, or the entries of rows placed by hand

    @property
    def weights(self) -> Array:
        if isinstance(self.w, str):
            return preset_weights(self.w, self.k, self.d, self.seed)
        return np.reshape(self.w, (self.k, self.d))

    @property
    def pair_names(self) -> list[str]:
        return [letter(i) + letter(j) for i, j in zip(*pairs(self.k), strict=True)]

    @property
    def solves_quickly(self) -> bool:
        return self.k * (self.k - 1) // 2 * self.d <= 1000

    @property
    def slice_note(self) -> str:
        """For figures drawn in the first two coordinates."""
        return "" if self.d == 2 else f" (the slice where only x₁ and x₂ of the {self.d} features vary)"

    def sample(self, most: int | None = None) -> Sample:
        """The sample, or only its first rows."""
        return sample(self.weights, min(self.n, most or self.n), self.noise, self.eta, seed=self.seed)

    def code(self, sampled: bool = True) -> str:
        """Lines that define `W`, and `data` if `sampled`, as this experiment has them."""
        if self.w == "random":
            weights = f"lsr.random_weights({self.k}, {self.d}, seed={self.seed})"
        else:
            weights = f"np.array({self.weights.tolist()})"
        data = f'data = lsr.sample(W, {self.n}, noise="{self.noise}", eta={self.eta}, seed={self.seed})'
        return f"import numpy as np\nimport lsr\n\nW = {weights}\n{data * sampled}"


@lru_cache(maxsize=CACHED)
def learned_normals(experiment: Experiment) -> Array:
    data = experiment.sample()
    return learn_halfspaces(data.X, data.ranks)


@lru_cache(maxsize=CACHED)
def compression(experiment: Experiment) -> Compression | None:
    """None in the rare case that a large program needs all its cones, and so more than a few seconds."""
    try:
        return compress(learned_normals(experiment), time_limit=None if experiment.solves_quickly else 3)
    except TimeoutError:
        return None


def experiment_controls(
    clears: Sequence[str] = (), unused: Collection[str] = (), offer_weights: bool = False
) -> Experiment:
    """Draw the shared controls but the `unused`. `clears` names the page's settings that suit one W* only."""
    base = Experiment()
    with Controls("experiment") as row:
        d, k, eta = problem_controls(row, clears, unused)
        n = row.unless("n" in unused).integer(
            "n", "Samples N", base.n, SIZES, help="How many noisy rankings the learner sees"
        )
        noise = noise_control(row.unless("noise" in unused), k)
        w = settings.read("w", base.w, lambda text: _parse_weights(text, k, d))
        if offer_weights or w != base.w:
            shown = w if isinstance(w, str) else settings.view()["w"]
            row.show_menu(
                "w", "True matrix W*", shown, {shown: "Placed by hand", **WEIGHT_PRESETS}, clears=clears
            )
        seed = row.seed("seed", "Seed", base.seed, clears=clears)
    # Spelled out, so that a link does not depend on the defaults.
    settings.pin({"d": d, "k": k, "eta": eta, "noise": noise, "n": n, "seed": seed})
    return Experiment(d, k, eta, noise, n, seed, w)


def problem_controls(
    row: Controls, clears: Sequence[str] = (), unused: Collection[str] = ()
) -> tuple[int, int, float]:
    """d, k and η."""
    by_hand = settings.view().get("w", "random") not in WEIGHT_PRESETS
    base, reshapes = Experiment(), [*clears, *["w"] * by_hand]
    d_row, k_row, eta_row = (row.unless(name in unused) for name in ("d", "k", "eta"))
    return (
        d_row.integer("d", "Features d", base.d, range(2, 51), clears=reshapes, help="The length of x"),
        k_row.integer("k", "Labels k", base.k, range(2, 21), clears=reshapes, help="How many are ranked"),
        eta_row.real("eta", "Noise η", base.eta, ETAS, help="The largest chance that a pair is flipped"),
    )


def noise_control(row: Controls, k: int) -> str:
    noise = settings.choice("noise", Experiment.noise, NOISE_TITLES)
    if noise == "btm" and k > BTM_MAX_LABELS:
        noise = "mallows"
        reason = f"Bradley-Terry-Mallows is sampled exactly only up to k = {BTM_MAX_LABELS}"
        settings.correct("noise", noise, f"{reason}, so the noise is now Mallows.")
    row.show_menu("noise", "Noise model", noise, NOISE_TITLES)
    return noise


def parse_rows(text: str, k: int, d: int) -> tuple[float, ...]:
    """The entries of a matrix whose rows were placed by hand."""
    entries = settings.parse_numbers(text)
    if d != 2 or len(entries) != k * d:
        raise ValueError(f"rows placed by hand need d = 2 and {2 * k} numbers")
    return tuple(as_weights("the matrix", np.round(entries, 6).reshape(k, d)).ravel().tolist())


def _parse_weights(text: str, k: int, d: int) -> str | tuple[float, ...]:
    return text if text in WEIGHT_PRESETS else parse_rows(text, k, d)


def offer_sample(experiment: Experiment) -> None:
    def as_csv() -> bytes:
        from lsr.data.export import rankings_csv  # the reader's package is slow to import

        data = experiment.sample()
        return rankings_csv(data.X, data.ranks, [letter(label) for label in range(experiment.k)])

    st.download_button("Download this sample (CSV)", as_csv, "sample.csv", "text/csv", on_click="ignore")
