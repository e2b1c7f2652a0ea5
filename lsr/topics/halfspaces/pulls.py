"""Why logistic regression is fooled: a dozen groups of customers, and their pulls added up."""

from dataclasses import dataclass

import numpy as np

from lsr import painted
from lsr.figures.contract import Floats, Picture, Rows
from lsr.figures.drawing import Button, Drawing, Number
from lsr.figures.formats import degrees
from lsr.figures.request import View
from lsr.figures.settings import Placed, Values
from lsr.rankings import pair_normals
from lsr.topics.cafe.experiment import EXPERIMENT, Experiment

GROUPS = 12
PAIR = [1, 2]  # Bubble tea and Cocoa, as in the story
_CAFE = Experiment(w="cafe")
PATTERNS = {"corners": "000111000111", "all": "1" * GROUPS, "none": "0" * GROUPS}


@dataclass(frozen=True)
class PullsPicture(Picture, script="pulls.js"):
    """Group by group, anticlockwise from the `truth`: whether it flips, and its pull without and with that."""

    labels: list[int]
    truth: Floats
    flips: str
    clean: Rows
    pulls: Rows


def pulls(settings: Values) -> Drawing:
    flips, truth = PATTERNS.get(settings.flips, settings.flips), pair_normals(_CAFE.weights[PAIR])[0]
    noisy = np.array([digit == "1" for digit in flips])
    along_and_across = painted.cell_pulls().reshape(GROUPS, -1, 2).sum(axis=1)
    clean = along_and_across @ np.array([truth, [-truth[1], truth[0]]])
    kept = 1 - 2 * settings.eta * noisy
    painting = np.repeat(noisy, painted.SECTORS * painted.RINGS // GROUPS).reshape(painted.SECTORS, -1)
    tilt = abs(painted.logistic_limit(painting, settings.eta))
    length = float(np.linalg.norm(kept @ clean) / np.linalg.norm(clean.sum(axis=0)))
    return Drawing(
        PullsPicture(PAIR, truth, flips, clean, clean * kept[:, None]),
        [
            Number("tilt", "Tilt of the sum", np.degrees(tilt), degrees(tilt), "exact", "logistic"),
            Number("length", "Its length, against no flips", length, f"× {length:.2f}", "exact", "pull"),
        ],
        facts={"noisy_groups": noisy.sum()},
        buttons=[
            Button("Flips everywhere", {"flips": "all"}),
            Button("Flips in two corners", {"flips": None}),
        ],
        **_CAFE.look,
    )


def _read_flips(text: str, _: Values) -> str:
    if text not in PATTERNS and (len(text) != GROUPS or set(text) - {"0", "1"}):
        raise ValueError(f"it needs a 0 or a 1 for each of {GROUPS} groups")
    return text


_FLIPS = Placed(
    "flips",
    "Groups that flip",
    "corners",
    _read_flips,
    help=f"corners, all, none, or a 0 or a 1 for each of {GROUPS} groups",
)
PULLS = View("Why logistic regression is fooled", pulls, (EXPERIMENT["eta"], _FLIPS))
