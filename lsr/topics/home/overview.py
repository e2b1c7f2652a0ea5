"""The whole story in one plane: the truth and its reports, the learned lines, and the learned arrows."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lsr.cycles import repaired_error
from lsr.figures.contract import Picture, Rows
from lsr.figures.drawing import Download, Drawing, Number, estimated, share
from lsr.figures.request import View
from lsr.figures.settings import Values
from lsr.rankings import expected_kendall_distance, halfspace_error, kendall_distance
from lsr.topics.cafe.experiment import (
    POINTS_DRAWN,
    Experiment,
    compression,
    experiment_settings,
    learned_normals,
)
from lsr.topics.cafe.letters import letter, spelled
from lsr.topics.home.cafe import laid_over

PLACES_SENT = 20_000  # points × labels: each point goes with its rankings, which fill a saved page


@dataclass(frozen=True)
class OverviewPicture(Picture, script="overview.js"):
    """All in the plane of the first two features. With more features, no customer lies in that slice."""

    rows: Rows
    preset: str
    normals: Rows
    learned: Rows | None
    n: int
    points: Rows
    noisy: list[str]
    clean: list[str]


def overview(settings: Values) -> Drawing:
    experiment = Experiment.of(settings)
    W, normals, solution = experiment.weights, learned_normals(experiment), compression(experiment)
    numbers = [
        share("halfspaces", "Error of the lines", halfspace_error(W, normals), experiment.whose_halfspaces),
        estimated("repaired", "Error after repair", repaired_error(W, normals), "improper"),
    ]
    label = "Error of the learned arrows"
    if solution is None:
        numbers.append(Number("proper", label, np.nan, "–", "too slow", "proper"))
        caption = experiment.unsolved_reason
    else:
        error = expected_kendall_distance(W, solution.weights)
        whose = "our relaxed fit" if solution.relaxed else experiment.whose_matrix
        numbers.append(
            share("proper", label, error, whose, "proper", "lsr.expected_kendall_distance(W, matrix)")
        )
        caption = (
            "No arrows were found to fit all the lines, so our own compromise stands in."
            if solution.relaxed
            else ""
        )
    if experiment.d > 2:
        caption += (
            f" The pictures show the slice in which only two of the {experiment.d} taste features vary."
        )
    data = experiment.sample(min(POINTS_DRAWN, PLACES_SENT // experiment.k))
    shown = slice(None if experiment.d == 2 else 0)
    picture = OverviewPicture(
        rows=W[:, :2],
        preset=experiment.preset,
        normals=normals[:, :2],
        learned=laid_over(W, solution.weights)[:, :2] if solution else None,
        n=experiment.n,
        points=data.X[shown].round(3),
        noisy=spelled(data.ranks)[shown],
        clean=spelled(data.clean_ranks)[shown],
    )
    return Drawing(
        picture,
        numbers,
        caption.strip(),
        words={"flips": f"{np.mean(kendall_distance(data.ranks, data.clean_ranks)):.0%}"},
        facts={"solved": solution is not None},
        downloads=[Download("sample.csv", "Download this sample (CSV)", partial(_sample_file, experiment))],
        code=experiment.code("matrix" if solution else "normals"),
        **experiment.look,
    )


def _sample_file(experiment: Experiment) -> bytes:
    from lsr.data.export import rankings_csv  # the reader's package is slow to import

    data = experiment.sample()
    return rankings_csv(data.X, data.ranks, experiment.look["names"] or [*map(letter, range(experiment.k))])


OVERVIEW = View("Overview", overview, experiment_settings())
