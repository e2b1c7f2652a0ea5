"""Why logistic regression is tilted: a dozen reports, placed by hand, and how hard each pulls at its line."""

from dataclasses import dataclass

import numpy as np

from lsr.figures.contract import Flags, Floats, Picture
from lsr.figures.drawing import Drawing, Number
from lsr.figures.formats import degrees
from lsr.figures.request import View
from lsr.figures.settings import Flag, Values
from lsr.learn.logistic import logistic_pairs, logistic_pulls
from lsr.rankings import angles, unit
from lsr.topics.home.cafe import CAFE, STEP, drawn
from lsr.topics.home.line import PairReports

PAIR = (1, 2)  # Bubble tea and Cocoa
# Each customer's distance along the true line, and across it. The first two flipped the pair.
_PLACES = [
    *[(1.0, 1.85), (-1.05, -1.8)],
    *[(0.15, 2.1), (-0.7, 1.8), (-0.2, -2.15), (0.65, -1.75)],
    *[(2.3, 0.3), (-2.2, -0.3), (1.45, -0.3), (-1.5, 0.3), (0.85, 0.75), (-0.8, -0.75)],
]
_FLIPPED = [0, 1]
STRIP = 1.05  # its reach to either side of the line


@dataclass(frozen=True)
class PullsPicture(Picture, script="pulls.js"):
    """`normal` is logistic regression's. `turn` is 1 or −1 if those `heard` turn it anticlockwise or clockwise."""

    reports: PairReports
    normal: Floats
    pulls: Floats
    heard: Flags
    strip: float | None
    turn: int


def pulls(settings: Values) -> Drawing:
    truth = unit(CAFE.weights[PAIR[0]] - CAFE.weights[PAIR[1]])
    X = np.array(_PLACES) @ np.array([[-truth[1], truth[0]], truth])
    wins = X @ truth > 0
    wins[_FLIPPED] ^= True
    [w], _ = logistic_pairs(X, np.where(wins[:, None], [1, 2], [2, 1]), fit_intercept=False)
    normal, pull = unit(w), logistic_pulls(w, X, wins)
    heard = np.abs(X @ normal) < (STRIP if settings.strip else np.inf)
    anticlockwise = np.array([-normal[1], normal[0]])
    torque = float(pull[heard] @ X[heard] @ anticlockwise)
    tilt = float(angles(normal, truth))
    facts = {
        "flipped_pull": np.abs(pull[_FLIPPED]).min(),
        "other_pull": np.abs(np.delete(pull, _FLIPPED)).max(),
        "pull_to_truth": torque * np.sign(truth @ anticlockwise),
    }
    caption = "The twelve customers are placed by hand. The line and the pulls are logistic regression's own."
    number = Number("tilt", "The line is off by", np.degrees(tilt), degrees(tilt), colour="logistic")
    reports = PairReports(PAIR, X, wins.astype(np.uint8), _FLIPPED, truth)
    strip, turn = (STRIP, int(np.sign(torque))) if settings.strip else (None, 0)
    picture = PullsPicture(reports, normal, pull, heard, strip, turn)
    return drawn(picture, Drawing(numbers=[number], caption=caption, facts=facts))


_STRIP = Flag("strip", "Listen only near the line", False, help="Leave out the pulls from outside a strip")
PULLS = View("A dozen pulls", pulls, [STEP, _STRIP])
