"""Why logistic regression is biased, and why the noise must stay below ½."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Flags, Floats, Picture, Rows
from lsr.figures.drawing import Button, Drawing, Number
from lsr.figures.formats import degrees
from lsr.figures.memory import remembered
from lsr.figures.request import View
from lsr.figures.settings import Real, Values
from lsr.flips import chance_tilt, expected_label_mean, flip_rates_by_angle, label_mean
from lsr.learn.halfspaces import LEARNERS, halfspace_steps, learn_halfspaces
from lsr.learn.logistic import logistic_halfspaces
from lsr.plane import view_of
from lsr.rankings import angles, pair_normals
from lsr.sampling import Sample, sample_with_decoy
from lsr.topics.cafe.experiment import Experiment, experiment_settings, pair_columns, pair_setting
from lsr.topics.cafe.letters import pair_names

# Both views have a sample size of their own: with few points, chance hides the bias.
BIAS_N = 30_000
DECOY_N = 3_000
DECOY_POINTS_DRAWN = 500
SECTORS = 36
SHARES = (0, 0.1, 0.2, 0.3, 0.4, 0.45, 0.55, 0.6, 0.7, 0.8, 0.9, 1)
NO_ANGLE = 1e-9


@dataclass(frozen=True)
class BiasPicture(Picture, script="bias.js"):
    """`rates` are the pair's chances of a flip in equal sectors, and `mean` is the average pull."""

    labels: list[int]
    rates: Floats
    truth: Floats
    mean: Floats
    flat: bool


@dataclass(frozen=True)
class DecoyPicture(Picture, script="decoy.js"):
    """`normals` are the true one, the decoy's and the learned one."""

    labels: list[int]
    points: Rows
    first_wins: Flags
    normals: Rows
    flat: bool


def _angle(name: str, label: str, radians: float, note: str, colour: str) -> Number:
    return Number(name, label, np.degrees(radians), degrees(radians), note, colour)


def bias(settings: Values) -> Drawing:
    experiment = replace(Experiment.of(settings), n=BIAS_N)
    data, names, truths = experiment.sample(), pair_names(experiment.k), pair_normals(experiment.weights)
    expected = expected_label_mean(data)
    # By the expected tilt: the largest measured one would mostly be the largest accident.
    pair = names.index(settings.pair) if settings.pair else int(angles(expected, truths).argmax())
    truth, columns = truths[pair], pair_columns(experiment.k, pair)
    ranks = data.ranks[:, columns]
    mean, logistic = label_mean(data.X, ranks)[0], logistic_halfspaces(data.X, ranks)[0]
    steps = halfspace_steps(data.X, ranks, experiment.learner)
    rounds = {step.width: step.normals[0] for step in steps}  # the last step at each width
    tilts = angles(np.array(list(rounds.values())), truth)
    tilt, stalled, chance = (
        float(angles(mean, truth)),
        float(angles(logistic, truth)),
        chance_tilt(mean, BIAS_N),
    )
    caused = float(angles(expected[pair], label_mean(data.X, data.clean_ranks[:, columns])[0]))
    axes = view_of(truth, mean)
    rates = flip_rates_by_angle(data, pair, axes, SECTORS)
    middles = (np.arange(SECTORS) + 0.5) * 360 / SECTORS
    edges = (np.degrees(np.arctan2(*(axes @ truth)[::-1])) + np.array([90, 270])) % 360
    by_angle = Chart(
        "How often the pair is flipped, around the disc",
        Axis("Angle from the right, anticlockwise", low=0, high=360, unit="°", ticks=(0, 90, 180, 270, 360)),
        Axis("Share flipped", low=0, high=max(0.3, experiment.eta + 0.07), unit="%"),
        [
            Series("measured, 95%", middles, rates.measured, "dots", "noise", rates.low, rates.high),
            Series("exact", middles, rates.exact),
            Series("true line", x=edges, mark="rule", colour="muted", dash=(3, 3)),
        ],
    )
    by_band = Chart(
        "A narrower strip leaves less tilt",
        Axis("Half-width of the strip", log=True),
        Axis("Angle from the true line", low=0, unit="°"),
        [
            Series(
                LEARNERS[experiment.learner].title.lower(),
                list(rounds),
                np.degrees(tilts),
                "both",
                "improper",
            ),
            Series(
                "logistic regression", y=[np.degrees(stalled)], mark="rule", colour="logistic", dash=(6, 4)
            ),
        ],
    )
    numbers = [
        _angle("mean", "Tilt of the average pull", tilt, f"luck alone: about {degrees(chance)}", "logistic"),
        _angle("logistic", "Tilt of logistic regression", stalled, "", "logistic"),
        _angle("band", "Tilt after narrowing the strip", tilts[-1], experiment.whose_halfspaces, "improper"),
    ]
    # In the plane the chances change sharply, which wide sectors would blur.
    drawn = flip_rates_by_angle(data, pair, axes, 5 * SECTORS) if experiment.d == 2 else rates
    return Drawing(
        BiasPicture(columns, drawn.exact, axes @ truth, axes @ mean, experiment.d == 2),
        numbers,
        _about_tilt(" and ".join(map(experiment.name, columns)), caused, chance),
        charts=[by_angle, by_band],
        facts={"chance": np.degrees(chance), "caused": np.degrees(caused)},
        buttons=[Button("Make it stark", {"noise": "wedge", "eta": 0.4, "pair": None})],
        chosen={"pair": names[pair]},
        **experiment.look,
    )


def _about_tilt(name: str, caused: float, chance: float) -> str:
    """`caused` is the angle between the mean's expectations with and without noise, at the same points."""
    if caused < NO_ANGLE:
        return f"The tilt has gone: this noise flips {name} alike everywhere. What is left is luck."
    if caused < 2 * chance:
        return f"This noise tilts the average pull for {name} too little to be told from luck."
    return (
        f"This noise tilts the average pull for {name} by about {degrees(caused)}, where luck gives about "
        f"{degrees(chance)}. More customers would not remove that."
    )


def _decoyed(experiment: Experiment, share: float, n: int = DECOY_N) -> Sample:
    return sample_with_decoy(experiment.weights, n, share, experiment.seed)


@remembered
def _against_decoy(experiment: Experiment, pair: int, share: float) -> Array:
    data = _decoyed(experiment, share)
    return learn_halfspaces(data.X, data.ranks[:, pair_columns(experiment.k, pair)], experiment.learner)[0]


def decoy(settings: Values) -> Drawing:
    experiment, share = Experiment.of(settings), settings.share
    data, names = _decoyed(experiment, share, DECOY_POINTS_DRAWN), pair_names(experiment.k)
    noise: Any = data.noise
    truths, decoys = pair_normals(experiment.weights), pair_normals(noise.weights)
    # By default, the pair whose true and decoy boundaries are closest to a right angle.
    clearest = int(np.abs(angles(decoys, truths) - np.pi / 2).argmin())
    pair = names.index(settings.pair) if settings.pair else clearest
    truth, other, columns = truths[pair], decoys[pair], pair_columns(experiment.k, pair)
    learned = _against_decoy(experiment, pair, share)
    curve = np.array([_against_decoy(experiment, pair, each) for each in SHARES])
    chart = Chart(
        "Where the learner ends up",
        Axis("Share of reports from the decoy", low=-0.02, high=1.02, unit="%"),
        Axis("Angle of the learned line", low=0, unit="°"),
        [
            Series("from the truth", SHARES, np.degrees(angles(curve, truth)), "both", "improper"),
            Series(
                "from the decoy", SHARES, np.degrees(angles(curve, other)), "both", "noise", symbol="square"
            ),
            Series("one half", x=[0.5], mark="rule", colour="bound", dash=(3, 3)),
            Series("this share", x=[share], mark="rule", colour="accent"),
        ],
    )
    drawn = slice(None if experiment.d == 2 else 0)
    normals = np.array([truth, other, learned]) @ view_of(truth, other).T
    first_wins = np.less(*data.ranks[drawn, columns].T)
    picture = DecoyPicture(columns, data.X[drawn].round(3), first_wins, normals, experiment.d == 2)
    verdict = ("inside the model", "") if share < 0.5 else ("outside the model: η must be below ½", "wrong")
    numbers = [
        _angle(
            "truth",
            "Angle from the truth",
            float(angles(learned, truth)),
            experiment.whose_halfspaces,
            "improper",
        ),
        _angle("from_decoy", "Angle from the decoy", float(angles(learned, other)), "", "noise"),
        Number("share", "The decoy's share", share, f"{100 * share:.12g}%", *verdict),
    ]
    return Drawing(
        picture,
        numbers,
        charts=[chart],
        chosen={"pair": names[pair]},
        **experiment.look,
    )


_SHARE = Real(
    "share",
    "Decoy share",
    0.7,
    [step / 50 for step in range(51)],
    percent=True,
    help="The share of reports that follow a second set of arrows",
)
BIAS = View(
    "The tilt from ordinary noise",
    bias,
    (*experiment_settings(without=("n",)), pair_setting(None)),
)
DECOY = View(
    "Noise past ½",
    decoy,
    (*experiment_settings(without=("n", "eta", "noise")), pair_setting(None), _SHARE),
)
