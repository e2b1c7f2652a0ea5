"""Why logistic regression is biased, and why the noise must stay below ½."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.flips import chance_tilt, expected_label_mean, flip_rates_by_angle, label_mean
from lsr.learn.halfspaces import halfspace_steps, learn_halfspaces
from lsr.learn.logistic import logistic_halfspaces
from lsr.plane import view_of
from lsr.rankings import angles, pair_normals
from lsr.sampling import Sample, sample_with_decoy
from lsr.ui.charts import Axis, Chart, Series
from lsr.ui.experiment import CACHED, Experiment
from lsr.ui.views.halfspaces import pair_columns

# Both views have a sample size of their own: with few points, chance hides the bias.
BIAS_N = 30_000
DECOY_N = 3_000
SECTORS = 36
SHARES = (0, 0.1, 0.2, 0.3, 0.4, 0.45, 0.55, 0.6, 0.7, 0.8, 0.9, 1)


@dataclass(frozen=True)
class Lesson:
    """`degrees` are from the true normal, unless their name says otherwise."""

    degrees: dict[str, float]
    picture: dict[str, Any]


@lru_cache(maxsize=CACHED)
def most_tilted_pair(experiment: Experiment) -> int:
    """By the expected tilt: the largest measured one would mostly be the largest accident."""
    return int(angles(expected_label_mean(experiment.sample()), pair_normals(experiment.weights)).argmax())


@lru_cache(maxsize=CACHED)
def bias(experiment: Experiment, pair: int) -> Lesson:
    data, truth = experiment.sample(), pair_normals(experiment.weights)[pair]
    ranks = data.ranks[:, pair_columns(experiment, pair)]
    mean, logistic = label_mean(data.X, ranks)[0], logistic_halfspaces(data.X, ranks)[0]
    rounds = {
        step.width: step.normals[0] for step in halfspace_steps(data.X, ranks) if step.action == "update"
    }
    tilts = np.degrees(angles(np.array(list(rounds.values())), truth))
    found = {
        "mean": _degrees(mean, truth),
        "logistic": _degrees(logistic, truth),
        "band": float(tilts[-1]),
    }
    found["chance"] = float(np.degrees(chance_tilt(mean, experiment.n)))
    axes = view_of(truth, mean)
    rates = flip_rates_by_angle(data, pair, axes, SECTORS)
    middles = (np.arange(SECTORS) + 0.5) * 360 / SECTORS
    edges = (np.degrees(np.arctan2(*(axes @ truth)[::-1])) + np.array([90, 270])) % 360
    by_angle = Chart(
        "Flip rate against the angle of x",
        Axis("Angle of x", low=0, high=360, unit="°", ticks=(0, 90, 180, 270, 360)),
        Axis("Share flipped", low=0, high=max(0.3, experiment.eta + 0.07), unit="%"),
        [
            Series("measured, 95%", middles, rates.measured, "dots", "wrong", rates.low, rates.high),
            Series("exact", middles, rates.exact),
            Series("true boundary", x=edges, mark="rule", colour="muted", dash=(3, 3)),
        ],
    )
    by_band = Chart(
        "The tilt as the band narrows",
        Axis("Half-width of the band in use", log=True),
        Axis("Angle from the true normal", low=0, unit="°"),
        [
            Series("shrinking sigmoid", list(rounds), tilts, "both", "improper"),
            Series(
                "logistic regression",
                y=[found["logistic"]],
                mark="rule",
                colour="logistic",
                dash=(6, 4),
            ),
        ],
    )
    picture = {
        "rates": rates.exact,
        "truth": axes @ truth,
        "mean": axes @ mean,
        "charts": [by_angle, by_band],
    }
    return Lesson(found, picture | {"flat": experiment.d == 2})


@lru_cache(maxsize=CACHED)
def _against_decoy(experiment: Experiment, pair: int, share: float) -> tuple[Array, Array]:
    """The normal that is learned at this share, and the decoy's own."""
    data = _decoyed(experiment, share)
    decoy: Any = data.noise
    return learn_halfspaces(data.X, data.ranks[:, pair_columns(experiment, pair)])[0], pair_normals(
        decoy.weights
    )[pair]


def _decoyed(experiment: Experiment, share: float) -> Sample:
    return sample_with_decoy(experiment.weights, DECOY_N, share, experiment.seed)


def clearest_decoy_pair(experiment: Experiment) -> int:
    """The pair whose true and decoy boundaries are closest to a right angle."""
    decoy: Any = sample_with_decoy(experiment.weights, 1, 0, experiment.seed).noise
    return int(
        np.abs(angles(pair_normals(decoy.weights), pair_normals(experiment.weights)) - np.pi / 2).argmin()
    )


def decoy(experiment: Experiment, pair: int, share: float) -> Lesson:
    truth, columns = pair_normals(experiment.weights)[pair], pair_columns(experiment, pair)
    learned, decoy_normal = _against_decoy(experiment, pair, share)
    curve = np.array([_against_decoy(experiment, pair, other)[0] for other in SHARES])
    chart = Chart(
        "Where the learner ends up",
        Axis("Share of rankings from the decoy", low=0, high=1, unit="%"),
        Axis("Angle of the learned normal", low=0, unit="°"),
        [
            Series("from the truth", SHARES, np.degrees(angles(curve, truth)), "both", "improper"),
            Series(
                "from the decoy",
                SHARES,
                np.degrees(angles(curve, decoy_normal)),
                "both",
                "wrong",
                symbol="square",
            ),
            Series("½: the model ends", x=[0.5], mark="rule", colour="muted", dash=(3, 3)),
            Series("this share", x=[share], mark="rule"),
        ],
    )
    axes, data = view_of(truth, decoy_normal), _decoyed(experiment, share)
    drawn = slice(500 * (experiment.d == 2))
    picture = {
        "points": data.X[drawn].round(3),
        "firstWins": np.less(*data.ranks[drawn, columns].T),
        "normals": np.array([truth, decoy_normal, learned]) @ axes.T,
        "chart": chart,
        "flat": experiment.d == 2,
    }
    return Lesson({"truth": _degrees(learned, truth), "from_decoy": _degrees(learned, decoy_normal)}, picture)


def _degrees(u: Array, v: Array) -> float:
    return float(np.degrees(angles(u, v)))
