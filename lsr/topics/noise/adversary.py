"""Be the adversary: paint where one pair is flipped, and see which learner is fooled."""

from dataclasses import dataclass, replace
from math import degrees as in_degrees
from math import pi

import numpy as np

from lsr import painted
from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Flags, Floats, Picture, Rows
from lsr.figures.drawing import Button, Drawing, Number
from lsr.figures.formats import degrees
from lsr.figures.memory import remembered
from lsr.figures.request import View
from lsr.figures.settings import Flag, Placed, Values, Whole
from lsr.learn.halfspaces import LearnerStep, halfspace_steps, learn_halfspaces
from lsr.learn.logistic import logistic_halfspaces
from lsr.rankings import angles, pair_normals
from lsr.sampling import Sample, sample
from lsr.topics.cafe.experiment import Experiment, experiment_settings

_CAFE = Experiment(w="cafe")
PAIR = [1, 2]  # Bubble tea and Cocoa, as in the story
W = _CAFE.weights[PAIR]
TRUTH = pair_normals(W)[0]
SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000)
POINTS_DRAWN = 700
WHOLE_PLANE = 20  # even a soft strip this wide covers the picture
PAINTINGS = {
    "start": "0" * 9 + "eeeeeeec8" + "0" * 18,
    "none": "0" * painted.SECTORS,
    "all": "f" * painted.SECTORS,
}
NEARLY = 0.95  # of the largest tilt
VISIBLE = pi / 180


@dataclass(frozen=True)
class AdversaryPicture(Picture, script="adversary.js"):
    """`pulls` are those of `painted.cell_pulls`, sector by sector. `strip` is the half-width of the learner's."""

    paint: str
    edges: Floats
    pulls: Rows
    eta: float
    labels: list[int]
    points: Rows
    first_wins: Flags
    flipped: Flags
    truth: Floats
    logistic: Floats
    learned: Floats | None
    strip: float | None


def adversary(settings: Values) -> Drawing:
    eta, customers = settings.eta, settings.customers
    text = PAINTINGS.get(settings.paint, settings.paint)
    text = painted.painting_text(painted.worst_painting(eta)) if text == "worst" else text
    painting, sizes = painted.painting_from(text), sorted({*SIZES, customers})
    fits = np.array([_fits(text, eta, size, settings.seed, settings.learner) for size in sizes])
    tilts, place = angles(fits, TRUTH), sizes.index(customers)
    (logistic, massart), limit = tilts[place], abs(painted.logistic_limit(painting, eta))
    most, whose = painted.largest_tilt(eta), Experiment.of(settings).whose_halfspaces
    numbers = [
        _tilt("logistic_tilt", "Logistic regression is off by", logistic, "", "logistic"),
        _tilt("massart_tilt", "The strip learner is off by", massart, whose, "improper"),
        _tilt(
            "limit_tilt",
            "With endless customers, logistic is off by",
            limit,
            f"the worst noise gives {degrees(most)}",
        ),
    ]
    facts = {"logistic_error": logistic / pi, "massart_error": massart / pi, "most_tilt": in_degrees(most)}
    facts |= {"painted": painted.painted_mass(painting), "eta": eta, "customers": customers}
    data = _sample(text, eta, min(customers, POINTS_DRAWN), settings.seed)
    picture = AdversaryPicture(
        paint=text,
        edges=painted.EDGES[:-1],
        pulls=painted.cell_pulls().reshape(-1, 2),
        eta=eta,
        labels=PAIR,
        points=data.X.round(2),
        first_wins=data.ranks[:, 0] == 1,
        flipped=data.ranks[:, 0] != data.clean_ranks[:, 0],
        truth=TRUTH,
        logistic=fits[place, 0],
        learned=fits[place, 1] if settings.massart else None,
        strip=None,
    )
    caption = _caption(eta > 0 and bool(painting.any()), limit, most, massart, customers)
    if settings.round and settings.massart:
        rounds = _rounds(text, eta, customers, settings.seed, settings.learner)[: settings.round]
        normal = rounds[-1].normals[0]
        picture = replace(picture, learned=normal, strip=min(rounds[-1].width, WHOLE_PLANE))
        label = f"After round {len(rounds)}, the strip learner is off by"
        numbers[1] = _tilt("massart_tilt", label, float(angles(normal, TRUTH)), whose, "improper")
        caption = f"In this round it listens to the strip. After its last it is {degrees(massart)} off."
    buttons = [
        Button("Clear", {"paint": "none"}),
        Button("Paint it all", {"paint": "all"}),
        Button("Show the worst", {"paint": "worst"}, "The painting that tilts logistic regression most"),
    ]
    return Drawing(
        picture,
        numbers,
        caption,
        charts=[_chart(sizes, np.degrees(tilts), in_degrees(limit), customers, settings.eta)],
        facts=facts,
        buttons=buttons,
        **_CAFE.look,
    )


def _sample(text: str, eta: float, size: int, seed: int) -> Sample:
    return sample(W, size, painted.painted_noise(painted.painting_from(text), TRUTH), eta, seed=seed)


@remembered
def _fits(text: str, eta: float, size: int, seed: int, learner: str) -> Array:
    """The normals of logistic regression and of the strip learner."""
    data = _sample(text, eta, size, seed)
    return np.vstack([logistic_halfspaces(data.X, data.ranks), learn_halfspaces(data.X, data.ranks, learner)])


@remembered
def _rounds(text: str, eta: float, size: int, seed: int, learner: str) -> list[LearnerStep]:
    """The strip learner's last step at each width of its strip."""
    data = _sample(text, eta, size, seed)
    last = {step.width: step for step in halfspace_steps(data.X, data.ranks, learner)}
    return [replace(step, rows=None) for step in last.values()]


def _tilt(name: str, label: str, angle: float, note: str, colour: str = "") -> Number:
    return Number(name, label, in_degrees(angle), degrees(angle), note, colour)


def _caption(flips: bool, limit: float, most: float, massart: float, customers: int) -> str:
    if not flips:
        return "Nothing is flipped, so both learners close in on the true line."
    if not limit:
        return "These flips pull equally both ways, so logistic regression is not fooled. Try painting one corner."
    fooled = f"However many customers come, logistic regression settles {degrees(limit)} from the true line"
    fooled += ", and no noise within η does much more." if limit > NEARLY * most else "."
    if limit < VISIBLE:
        return f"{fooled} That is too small a tilt to see."
    if massart < limit / 4:
        return f"{fooled} The strip learner holds."
    return f"{fooled} The strip learner is still {degrees(massart)} off: it needs more than {customers:,} customers."


def _chart(sizes: list[int], tilts: Array, limit: float, customers: int, eta: float) -> Chart:
    series = [
        Series("logistic regression", sizes, tilts[:, 0], "both", "logistic", symbol="square"),
        Series("strip learner", sizes, tilts[:, 1], "both", "improper"),
        Series("it settles here", y=[limit], mark="rule", colour="logistic", dash=(5, 4)),
        Series("", x=[customers], mark="rule", colour="muted"),
    ]
    return Chart(
        f"Do more customers help? One run, with {eta:.0%} flips in the paint",
        Axis("Customers", log=True),
        Axis("Angle from the true line", low=0, unit="°"),
        series,
        alt="Each learner's angle from the true line, as customers are added.",
    )


def _read_painting(text: str, _: Values) -> str:
    if text.lower() not in (*PAINTINGS, "worst"):
        painted.painting_from(text)
    return text.lower()


_PAINT = Placed(
    "paint",
    "Painting",
    "start",
    _read_painting,
    help=f"start, none, all, worst, or a hexadecimal digit for each of {painted.SECTORS} sectors",
    by_hand="Your painting",
)
_ETA, *_EXPERT = experiment_settings(without=("d", "k", "n", "noise", "w"))
_CUSTOMERS = Whole("customers", "Customers", 2000, SIZES, help="How many reports the learners see")
_MASSART = Flag("massart", "Strip learner's line", True, help="Draw the strip learner's line")
_ROUND = Whole(
    "round",
    "Stop after round",
    0,
    range(21),
    help="Show the strip learner after this round, with the strip that it listened to. 0 lets it finish",
)
ADVERSARY = View("Be the adversary", adversary, [_ETA, _CUSTOMERS, *_EXPERT, _MASSART, _ROUND, _PAINT])
