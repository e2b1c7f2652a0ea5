"""The reader fits one drink's arrow to its five learned lines, while the other arrows stay as learned."""

from dataclasses import dataclass, replace

import numpy as np

from lsr.figures.contract import Picture, Rows
from lsr.figures.drawing import Drawing, Number
from lsr.figures.formats import degrees
from lsr.figures.request import View
from lsr.figures.settings import Values
from lsr.rankings import angles, pairs
from lsr.topics.cafe.experiment import learned_normals
from lsr.topics.home.cafe import CUSTOMERS, DRAW, METHOD, STEP, cafe_of, drawn, part_setting, taste_setting
from lsr.topics.home.pairs import learned_arrows
from lsr.topics.home.taste import COCOA


@dataclass(frozen=True)
class FitPicture(Picture, script="fit.js"):
    """`normals` are those of the learned lines between `drink` and each other drink, facing `drink`'s side."""

    rows: Rows
    drink: int
    normals: Rows


def fit(settings: Values) -> Drawing:
    experiment = cafe_of(settings, settings.customers)
    rows, normals = learned_arrows(experiment), learned_normals(experiment)
    first, second = pairs(len(rows))
    normals = np.vstack([-normals[second == COCOA], normals[first == COCOA]])
    others = np.delete(rows, COCOA, axis=0)
    yours, computed = (float(angles(tip - others, normals).mean()) for tip in (settings.arrow, rows[COCOA]))
    numbers = [
        Number("gap", "You miss the guides by", np.degrees(yours), degrees(yours), "on average", "accent"),
        Number(
            "computed_gap",
            "The computer misses by",
            np.degrees(computed),
            degrees(computed),
            "",
            "proper",
        ),
    ]
    rows[COCOA] = settings.arrow
    return drawn(FitPicture(rows, COCOA, normals), Drawing(numbers=numbers))


_ARROW = replace(taste_setting((0.6, 0.1)), name="arrow", label="Cocoa's arrow", help="Its tip, as 1.2_0.5")
FIT = View("Fit one arrow", fit, [STEP, part_setting("fit"), DRAW, *METHOD, CUSTOMERS, _ARROW])
