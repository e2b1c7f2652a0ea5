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
from lsr.topics.home.cafe import CAFE, STEP, drawn, part_setting
from lsr.topics.home.line import PairReports

PAIR = (1, 2)  # Bubble tea and Cocoa
# Six customers' distances along the true line and across it. Each has a twin across the centre.
_PLACES = np.array([(1.55, 1.9), (0.65, 2.35), (-0.1, 2.3), (0.5, 1.55), (1.7, 0.15), (0.4, -0.5)])
_FLIPPED = [0, 6]
STRIP = 0.95  # its reach to either side of the line


@dataclass(frozen=True)
class DozenPullsPicture(Picture, script="pulls.js"):
    """`normal` is logistic regression's. `turn` is 1 or −1 if those `heard` turn it anticlockwise or clockwise."""

    reports: PairReports
    normal: Floats
    pulls: Floats
    heard: Flags
    strip: float | None
    turn: int


def pulls(settings: Values) -> Drawing:
    truth = unit(CAFE.weights[PAIR[0]] - CAFE.weights[PAIR[1]])
    X = np.vstack([_PLACES, -_PLACES]) @ np.array([[-truth[1], truth[0]], truth])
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
    picture = DozenPullsPicture(reports, normal, pull, heard, strip, turn)
    return drawn(picture, Drawing(numbers=[number], caption=caption, facts=facts))


_STRIP = Flag("strip", "Listen only near the line", False, help="Leave out the pulls from outside a strip")
PULLS = View("A dozen pulls", pulls, [STEP, part_setting("pulls"), _STRIP])
