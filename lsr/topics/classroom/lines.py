"""Everybody places the line on the story's dots. The reveal lays them over the true one and the learner's."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lsr.figures.contract import Floats, Picture, Rows
from lsr.figures.drawing import Drawing
from lsr.figures.formats import percent, plural
from lsr.figures.request import View
from lsr.figures.settings import Flag, Values
from lsr.plane import directions
from lsr.rankings import pair_labels, pair_normals
from lsr.scoring import contradicted, line_error
from lsr.topics.cafe.experiment import learned_normals
from lsr.topics.classroom.answers import LINES_GIVEN, LOOK, PEOPLE
from lsr.topics.classroom.tastes import PAIRS
from lsr.topics.home.cafe import CAFE

_PAIR = (1, 2)
_PLACE = PAIRS.index(_PAIR)


@dataclass(frozen=True)
class StoryDots:
    """`wins` is 1 where a customer put the pair's first drink higher."""

    pair: tuple[int, int]
    points: Rows
    wins: Floats


@dataclass(frozen=True)
class ClassLines(Picture, script="lines.js"):
    """The lines are normals, and are left out until the reveal."""

    dots: StoryDots
    simulated: bool
    lines: Rows = ()
    truth: Floats = ()
    learned: Floats = ()


@cache
def story_dots() -> StoryDots:
    data = CAFE.sample()
    return StoryDots(_PAIR, data.X.round(3), (pair_labels(data.ranks)[:, _PLACE] > 0).astype(np.uint8))


def true_normal() -> list[float]:
    return pair_normals(CAFE.weights)[_PLACE].tolist()


def _simulated(people: int) -> list[float]:
    """Each picks an angle by how few dots it gets wrong."""
    dots, normals = story_dots(), directions(np.radians(np.arange(360)))
    points, wins = np.asarray(dots.points), np.asarray(dots.wins) > 0
    appeal = np.exp([-1.5 * contradicted(normal, points, wins) for normal in normals])
    return np.random.default_rng(0).choice(360, people, p=appeal / appeal.sum()).tolist()


def lines(settings: Values) -> Drawing:
    simulated, truth = settings.lines is None, np.array(true_normal())
    placed = directions(np.radians(_simulated(settings.people) if simulated else settings.lines)).reshape(
        -1, 2
    )
    facts = {"answers": len(placed)}
    if not settings.revealed:
        caption = (
            f"{plural(len(placed), 'line')} placed, and hidden for now." if len(placed) else "No lines yet."
        )
        return Drawing(ClassLines(story_dots(), simulated), caption=caption, facts=facts, **LOOK)
    learned = learned_normals(CAFE)[_PLACE]
    errors, learner = np.array([line_error(normal, truth) for normal in placed]), line_error(learned, truth)
    caption = f"The learner's line picks the wrong drink for {percent(learner)} of future customers. "
    if len(placed):
        caption += f"The class's median error is {percent(np.median(errors))}. "
        caption += f"Lines better than the learner's: {(errors < learner).sum()} of {len(placed)}."
    else:
        caption += "Nobody placed a line."
    picture = ClassLines(story_dots(), simulated, placed, truth, learned)
    return Drawing(picture, caption=caption, facts=facts, **LOOK)


_REVEALED = Flag("revealed", "Show the lines", False, help="The class's, the true one and the learner's")
LINES = View("The class's lines", lines, [LINES_GIVEN, PEOPLE, _REVEALED])
