"""What the story's steps share: the café, their common settings, and readouts for the browser to look up."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lsr.checks import Array
from lsr.figures.contract import Picture
from lsr.figures.drawing import Drawing
from lsr.figures.settings import Adjusted, Choice, Placed, Seed, Setting, Values, Whole, parse_numbers
from lsr.sampling import CAFE_DRINKS
from lsr.topics.cafe.experiment import EXPERIMENT, Experiment

# The seed gives errors of the usual size, and a cycle on both routes, as most draws of 20 customers do.
CAFE = Experiment(n=20, seed=173, w="cafe")
CROWDS = tuple(CAFE.n * 2**doublings for doublings in range(8))
REACH = 2.7  # the rim of the drawn plane, as in ../cafe/cafe.js


class CrowdSize(Whole):
    """One of the `CROWDS`, since the browser holds the learner's answers for those sizes only."""

    def allowed(self, values: Values) -> str:
        return f"one of {', '.join(map(str, CROWDS))}"

    def _nearest(self, value: float, earlier: Values) -> int:
        return min(CROWDS, key=lambda size: abs(size - value))


def _read_taste(text: str, _: Values) -> tuple[float, ...]:
    taste = tuple(parse_numbers(text))
    if len(taste) != 2:
        raise ValueError("a customer is two numbers, such as 1.2_0.5")
    if not (length := math.hypot(*taste)):
        raise ValueError("a customer at the very centre scores every drink 0, and has no ranking")
    if length > REACH + 0.01:
        inside = tuple(round(value * REACH / length, 2) for value in taste)
        raise Adjusted("x lay outside the picture, so it was moved in to the rim", inside)
    return taste


def taste_setting(default: tuple[float, float] | None) -> Placed:
    return Placed("x", "Customer", default, _read_taste, help="Taste for sweet and for hot, as 1.2_0.5")


class StoryPlace(Whole):
    def parse(self, text: str, earlier: Values) -> int:
        """A step that is no number becomes the first. Dropping it would leave a link to the overview."""
        if not re.fullmatch(r"-?[0-9]{1,9}([.][0-9]+)?", text):
            raise Adjusted(f"step must be {self.allowed(earlier)}, so the story starts again", 1)
        return super().parse(text, earlier)


STEP = StoryPlace("step", "Step", 1, range(1, 7), help="The place in the story", shown=False)
CUSTOMERS = CrowdSize("customers", "Customers", CAFE.n, CROWDS, help="How many have reported", shown=False)
# Not the shared `seed`, which other pages write into every link: the story should open the same each time.
DRAW = Seed("draw", "Draw of customers", CAFE.seed, help="Fixes who comes, and their mistakes", place="more")
METHOD: tuple[Setting, ...] = (replace(EXPERIMENT["route"], place="more"), EXPERIMENT["learner"])


def part_setting(*parts: str) -> Choice:
    """A link names a step's further figures by `part`, so that the steps keep their numbers."""
    return Choice("part", "Part", parts[0], {part: part for part in parts}, help="Which figure", shown=False)


def cafe_of(settings: Values, customers: int = CAFE.n) -> Experiment:
    method = {name: getattr(settings, name) for name in ("route", "learner") if name in vars(settings)}
    return replace(CAFE, n=customers, seed=getattr(settings, "draw", CAFE.seed), **method)


def whose(experiment: Experiment, source: str = "", matrix: bool = False) -> str:
    """Which algorithms are on, in words that need no earlier page."""
    ours, papers = "our tuned method", "our version of the paper's method"
    lines = {"sigmoid": ours, "band": papers}.get(experiment.learner, experiment.learner)
    arrows = papers if experiment.solver == "ellipsoid" else ours
    if matrix and arrows != lines:
        return f"The lines are learned by {lines}, and the arrows fitted by {arrows}."
    return f"Learned{source} by {lines}."


def listed(order: Sequence[int]) -> str:
    return ", ".join(CAFE_DRINKS[label] for label in order)


def laid_over(truth: Array, learned: Array) -> Array:
    """Centred rows of norm 1, moved and stretched to lie over the true ones. That changes no ranking."""
    centre = truth.mean(axis=0)
    return centre + learned * np.linalg.norm(truth - centre)


@dataclass(frozen=True)
class Readout:
    """What a drawing says, for `showReadout` in ../cafe/cafe.js. Each tile is its text and its note."""

    tiles: dict[str, list[str]]
    numbers: dict[str, float]
    caption: str


def readout(drawing: Drawing) -> Readout:
    tiles = {number.name: [number.text, number.note] for number in drawing.numbers}
    return Readout(tiles, drawing.values, drawing.caption)


def drawn(picture: Picture, told: Drawing) -> Drawing:
    """The picture of the café with the numbers and caption of `told`."""
    return replace(told, picture=picture, **CAFE.look)
