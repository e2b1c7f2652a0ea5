"""Lemmas 16 to 18: the faces on which one label enters or leaves the top r, and their areas."""

from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Picture
from lsr.figures.drawing import Button, Drawing, Number, estimated
from lsr.figures.formats import decimals, percent, plural
from lsr.figures.memory import remembered
from lsr.figures.settings import Choice, Values
from lsr.geometry import bounds
from lsr.geometry.estimate import Estimate
from lsr.geometry.faces import (
    LabelFaces,
    face_rays,
    face_sums,
    label_faces,
    region_disagreement,
    rows_in_line,
)
from lsr.rankings import angle_distance
from lsr.topics.cafe.letters import letter
from lsr.topics.cones.estimates import OURS, PAPERS, measured, yours
from lsr.topics.top_r.matrices import Matrices, SectorRankings, flattened, label_count
from lsr.topics.top_r.places import places_axis


@dataclass(frozen=True)
class Tie:
    """A half-line at `bearing` on which a drink ties with a `rival`. It is a wall if that is on the list."""

    rival: int
    bearing: float
    is_wall: bool


@dataclass(frozen=True)
class DrinkWalls(Picture, script="faces.js"):
    rankings: SectorRankings
    r: int
    label: int
    ties: list[Tie]


def _labels(values: Values) -> dict[str, str]:
    matrices = Matrices.of(values)
    return {letter(label): matrices.name(label) for label in range(label_count(values))}


LABEL = Choice("label", "Drink", "A", _labels, help="The drink whose walls are shown")


@remembered
def _sums(matrices: Matrices) -> list[Estimate]:
    return face_sums(flattened(matrices.pair()[0])[0], seed=matrices.seed)


def faces(values: Values) -> Drawing:
    matrices, r, j = Matrices.of(values), values.r, ord(values.label) - ord("A")
    (W, V), k, name = matrices.pair(), matrices.k, matrices.name(j)
    moved = region_disagreement(W, V, j, r, matrices.seed, samples=50_000)
    changed = estimated("moved", f"{name} is wrongly on or off the list", moved, "wrong")
    if rows := rows_in_line(W):
        caption = (
            "The arrows of {}, {} and {} end on one line, so the three tie at once and share their walls. "
            "Lemmas 16 and 17 do not cover that together.".format(*map(matrices.name, rows))
        )
        other = Button("Take a random matrix", {"w": None})
        return matrices.completed(
            Drawing(numbers=[changed], caption=caption, buttons=[other]), values, says_how=False
        )
    sums, own = _sums(matrices), label_faces(flattened(W)[0], j, r, matrices.seed)
    paper, ours = bounds.paper_face_sum(k, r), bounds.face_sum(k, r)
    limit = sum(bounds.one_face_slope(area.high) for area in own.areas) * angle_distance(W, V)
    numbers = [
        estimated("face_sum", "Area of all drinks' walls", sums[r - 1], "ink", decimals),
        Number("paper_face_sum", "Lemma 17's bound", paper, f"{paper:g}", "2kr", "bound", bounds="face_sum"),
        changed,
    ]
    ties = _ties(W[:, :2], j, r)
    walls = plural(sum(tie.is_wall for tie in ties), "wall")
    where = "In this slice" if matrices.d > 2 else "Here"
    caption = f"{where} {name} has {walls} among its {len(ties)} ties." if ties else ""
    if values.bounds:
        numbers.insert(2, Number("bound", "Our bound", ours, decimals(ours), "", "bound", bounds="face_sum"))
        caption += (
            f" For {name}, Lemma 16 with our c = √2 gives {percent(limit)}, but only as the angle tends to 0"
        )
        caption += ", and this angle is too large for it." if moved.low > limit + 1e-12 else "."
    drawing = Drawing(
        DrinkWalls(SectorRankings.of(matrices), r, j, ties),
        numbers,
        caption.strip(),
        charts=[_total(k, r, sums, values.bounds), _each_face(name, own, values.bounds)],
        facts={"bound": ours, "lemma_16": limit},
    )
    return matrices.completed(drawing, values, says_how=False)


def _ties(rows: Array, label: int, r: int) -> list[Tie]:
    """Rows can be on a line in the slice alone, and then it has no faces to draw."""
    if rows_in_line(rows):
        return []
    rays = face_rays(rows, label)
    bearings = np.arctan2(rays.directions[:, 1], rays.directions[:, 0])
    return list(map(Tie, rays.rivals.tolist(), bearings.tolist(), (rays.above < r).tolist()))


def _total(k: int, r: int, sums: list[Estimate], ours: bool) -> Chart:
    rs, name = range(1, k + 1), "measured" if sums[0].samples else "exact"
    series = [
        measured(name, rs, sums, colour="ink"),
        Series("the paper's 2kr", rs, [bounds.paper_face_sum(k, each) for each in rs], bounds=name, **PAPERS),
    ]
    if ours:
        series.append(Series("our bound", rs, [bounds.face_sum(k, each) for each in rs], bounds=name, **OURS))
    up, alt = Axis("Surface area Γ", low=0), "The total stays below 2kr."
    return Chart("Lemma 17: the walls of all drinks", places_axis(k), up, [*series, yours(r)], alt)


def _each_face(name: str, own: LabelFaces, ours: bool) -> Chart:
    rivals, area = range(len(own.rivals)), "area of the wall"
    end = ", at the top of Pr's interval" if own.chances[0].samples else ""
    limits = [(f"the paper's 2·Pr{end}", 2.0, PAPERS)]
    if ours:
        limits.append(("our √(2/π)·Pr", bounds.FACE_PER_CHANCE, OURS))
    series = [
        Series(title, rivals, [factor * chance.high for chance in own.chances], "dashes", bounds=area, **look)
        for title, factor, look in limits
    ]
    across = Axis(f"The rival that {name} ties with", names=[letter(rival) for rival in own.rivals])
    bars = measured(area, rivals, own.areas, mark="bars", colour="muted")
    up, alt = Axis("Surface area Γ", low=0), "Each wall's area stays below twice its chance Pr."
    return Chart(f"Lemma 18: each wall of {name}", across, up, [bars, *series], alt)
