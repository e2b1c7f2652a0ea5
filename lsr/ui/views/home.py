"""The whole pipeline in one plane."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from lsr.cycles import repaired_error
from lsr.geometry.estimate import Estimate
from lsr.plane import sectors
from lsr.rankings import (
    expected_kendall_distance,
    halfspace_error,
    kendall_distance,
    pair_normals,
    ranks_from_scores,
)
from lsr.tournament import repair_ranks
from lsr.ui.experiment import CACHED, POINTS_DRAWN, Experiment, compression, learned_normals
from lsr.ui.figure import spelled


@dataclass(frozen=True)
class Overview:
    halfspaces: float
    repaired: Estimate
    proper: float | None
    relaxed: bool
    picture: dict[str, Any]


@lru_cache(maxsize=CACHED)
def overview(experiment: Experiment) -> Overview:
    W, normals = experiment.weights, learned_normals(experiment)
    solution = compression(experiment)
    proper = solution.weights if solution else None
    matrices = [W] if proper is None else [W, proper]
    arcs = sectors(normals[:, :2], *(pair_normals(matrix)[:, :2] for matrix in matrices))
    rankings = [ranks_from_scores(arcs.middles @ matrix[:, :2].T) for matrix in matrices]
    rankings.insert(1, repair_ranks(arcs.middles @ normals[:, :2].T > 0))
    picture = {
        "rows": W[:, :2],
        "normals": normals[:, :2],
        "sectors": arcs,
        "rings": [
            {"orders": spelled(ranks), "error": kendall_distance(ranks, rankings[0]).round(4)}
            for ranks in rankings
        ],
        "n": experiment.n,
        "flat": experiment.d == 2,
        "slice": experiment.slice_note,
        "points": [],
    }
    if experiment.d == 2:
        data = experiment.sample(POINTS_DRAWN)
        picture |= {
            "points": np.round(data.X, 3),
            "noisy": spelled(data.ranks),
            "clean": spelled(data.clean_ranks),
        }
    proper_error = None if proper is None else expected_kendall_distance(W, proper)
    return Overview(
        halfspace_error(W, normals),
        repaired_error(W, normals),
        proper_error,
        bool(solution and solution.relaxed),
        picture,
    )
