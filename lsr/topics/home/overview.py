"""The whole pipeline in one plane."""

from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.cycles import repaired_error
from lsr.figures.drawing import Drawing, Number, Untyped, estimated, share
from lsr.figures.request import View
from lsr.figures.settings import Values
from lsr.plane import sectors
from lsr.rankings import (
    expected_kendall_distance,
    halfspace_error,
    kendall_distance,
    pair_normals,
    ranks_from_scores,
)
from lsr.topics.cafe.experiment import (
    POINTS_DRAWN,
    Experiment,
    compression,
    experiment_settings,
    learned_normals,
)
from lsr.topics.cafe.letters import spelled
from lsr.tournament import repair_ranks

PLACES_SENT = 20_000  # points × labels: each point goes with its rankings, which fill a saved page


def overview(settings: Values) -> Drawing:
    experiment = Experiment.of(settings)
    W, normals, solution = experiment.weights, learned_normals(experiment), compression(experiment)
    numbers = [
        share(
            "halfspaces", "Error of the halfspaces", halfspace_error(W, normals), experiment.whose_halfspaces
        ),
        estimated("repaired", "Error after repairing cycles", repaired_error(W, normals), "improper"),
    ]
    label = "Error of one matrix (proper)"
    caption = (
        "An error is the share of pairs that come out in the wrong order at a new point, for this one draw."
    )
    if solution is None:
        numbers.append(Number("proper", label, np.nan, "–", "too slow", "proper"))
        caption = experiment.unsolved_reason
    else:
        error, code = (
            expected_kendall_distance(W, solution.weights),
            "lsr.expected_kendall_distance(W, matrix)",
        )
        whose = "our relaxed fit" if solution.relaxed else experiment.whose_matrix
        numbers.append(share("proper", label, error, whose, "proper", code))
        if solution.relaxed:
            caption = f"No matrix was found that fits every halfspace: {solution.reason}. Our relaxed fit stands in."
    picture = _picture(experiment, normals, solution.weights if solution else None)
    code = experiment.code("matrix" if solution else "normals")
    return Drawing(Untyped("home/overview", picture), numbers, caption, code=code, **experiment.look)


def _picture(experiment: Experiment, normals: Array, proper: Array | None) -> dict[str, Any]:
    W = experiment.weights
    matrices = [W] if proper is None else [W, proper]
    arcs = sectors(normals[:, :2], *(pair_normals(matrix)[:, :2] for matrix in matrices))
    rankings = [ranks_from_scores(arcs.middles @ matrix[:, :2].T) for matrix in matrices]
    rankings.insert(1, repair_ranks(arcs.middles @ normals[:, :2].T > 0))
    picture = {
        "rows": W[:, :2],
        "preset": experiment.preset,
        "normals": normals[:, :2],
        "sectors": {"start": arcs.start.round(9), "width": arcs.width.round(9)},
        "rings": [
            {"orders": spelled(ranks), "error": kendall_distance(ranks, rankings[0]).round(4)}
            for ranks in rankings
        ],
        "n": experiment.n,
        "slice": experiment.slice_note,
        "points": [],
    }
    if experiment.d == 2:  # in more dimensions no sample lies in the slice
        data = experiment.sample(min(POINTS_DRAWN, PLACES_SENT // experiment.k))
        picture |= {
            "points": data.X.round(3),
            "noisy": spelled(data.ranks),
            "clean": spelled(data.clean_ranks),
        }
    return picture


OVERVIEW = View("Overview", overview, experiment_settings())
