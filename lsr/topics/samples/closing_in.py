"""One café after ten and a hundred times the customers: what an error, and its fall, look like."""

from dataclasses import dataclass, replace

from lsr.figures.contract import Picture, Rows
from lsr.figures.drawing import Drawing, share
from lsr.figures.request import View
from lsr.figures.settings import Values
from lsr.rankings import halfspace_error, pair_normals
from lsr.topics.cafe.experiment import Experiment, experiment_settings, learned_normals

SIZES = (20, 200, 2000)


@dataclass(frozen=True)
class LearnedLines:
    n: int
    normals: Rows
    error: float


@dataclass(frozen=True)
class ClosingInPicture(Picture, script="closing_in.js"):
    """Normals have their first two coordinates only, and `note` says so if there are more."""

    truth: Rows
    stages: list[LearnedLines]
    note: str


def closing_in(settings: Values) -> Drawing:
    experiment, stages = Experiment.of(settings), []
    for n in SIZES:
        normals = learned_normals(replace(experiment, n=n))
        stages.append(LearnedLines(n, normals[:, :2], halfspace_error(experiment.weights, normals)))
    return Drawing(
        ClosingInPicture(pair_normals(experiment.weights)[:, :2], stages, experiment.slice_note),
        [share(f"error_at_{each.n}", f"{each.n:,} customers", each.error) for each in stages],
        **experiment.look,
    )


CLOSING_IN = View("The lines close in", closing_in, experiment_settings(("n",), w={"place": "own"}))
