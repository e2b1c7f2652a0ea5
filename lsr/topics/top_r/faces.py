"""Lemmas 16 to 18: the faces on which one label enters or leaves the top r, and their areas."""

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.drawing import Button, Drawing, Number, Untyped, estimated
from lsr.figures.formats import decimals, percent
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
from lsr.topics.top_r.matrices import Matrices, flattened, label_count, plane
from lsr.topics.top_r.places import places_axis


def _labels(values: Values) -> dict[str, str]:
    matrices = Matrices.of(values)
    return {letter(label): matrices.name(label) for label in range(label_count(values))}


LABEL = Choice("label", "Label j", "A", _labels, help="The label whose faces are shown")


@remembered
def _sums(matrices: Matrices) -> list[Estimate]:
    return face_sums(flattened(matrices.pair()[0])[0], seed=matrices.seed)


def faces(values: Values) -> Drawing:
    matrices, r, j = Matrices.of(values), values.r, ord(values.label) - ord("A")
    (W, V), k, name = matrices.pair(), matrices.k, matrices.name(j)
    moved = region_disagreement(W, V, j, r, matrices.seed, samples=50_000)
    changed = estimated("moved", f"{name} is in just one matrix's top {r}", moved, "cycle")
    if rows := rows_in_line(W):
        caption = (
            "The rows of {}, {} and {} lie on one line, so the three tie at once and their faces coincide. "
            "Lemma 17 does not cover that.".format(*map(matrices.name, rows))
        )
        other = Button("Take a random matrix", {"w": None})
        return matrices.completed(Drawing(numbers=[changed], caption=caption, buttons=[other]), values)
    sums, own = _sums(matrices), label_faces(flattened(W)[0], j, r, matrices.seed)
    paper, ours = bounds.paper_face_sum(k, r), bounds.face_sum(k, r)
    limit = sum(bounds.one_face_slope(area.high) for area in own.areas) * angle_distance(W, V)
    numbers = [
        estimated("face_sum", "Area of all labels' faces", sums[r - 1], "wrong", decimals),
        Number(
            "paper_face_sum", "Lemma 17's bound", paper, f"{paper:g}", "2kr", "logistic", bounds="face_sum"
        ),
        changed,
    ]
    caption = ""
    if values.bounds:
        numbers.insert(2, Number("bound", "Our bound", ours, decimals(ours), "", "proper", bounds="face_sum"))
        caption = f"For {name}, Lemma 16 with our c = √2 gives {percent(limit)}, but only as d_angle → 0"
        caption += ", and this angle is too large for it." if moved.low > limit + 1e-12 else "."
    drawing = Drawing(
        Untyped("top_r/faces", {**plane(W, V), "r": r, "label": j, "rays": _rays(W[:, :2], j)}),
        numbers,
        caption,
        charts=[_total(k, r, sums, values.bounds), _each_face(name, own, values.bounds)],
        facts={"bound": ours, "lemma_16": limit},
    )
    return matrices.completed(drawing, values)


def _rays(rows: Array, label: int) -> dict[str, Array] | None:
    """Rows can be on a line in the slice alone, and then it has no faces to draw."""
    return None if rows_in_line(rows) else face_rays(rows, label)._asdict()


def _total(k: int, r: int, sums: list[Estimate], ours: bool) -> Chart:
    rs, name = range(1, k + 1), "measured" if sums[0].samples else "exact"
    series = [
        measured(name, rs, sums),
        Series("the paper's 2kr", rs, [bounds.paper_face_sum(k, each) for each in rs], bounds=name, **PAPERS),
    ]
    if ours:
        series.append(Series("our bound", rs, [bounds.face_sum(k, each) for each in rs], bounds=name, **OURS))
    up = Axis("Surface area Γ", low=0)
    return Chart("Lemma 17: all faces of all labels", places_axis(k), up, [*series, yours(r)])


def _each_face(name: str, own: LabelFaces, ours: bool) -> Chart:
    rivals, area = range(len(own.rivals)), "area of the face"
    end = ", at the top of Pr's interval" if own.chances[0].samples else ""
    limits = [(f"the paper's 2·Pr{end}", 2.0, PAPERS)]
    if ours:
        limits.append(("our √(2/π)·Pr", bounds.FACE_PER_CHANCE, OURS))
    series = [
        Series(title, rivals, [factor * chance.high for chance in own.chances], "dashes", bounds=area, **look)
        for title, factor, look in limits
    ]
    across = Axis(f"The rival i that {name} ties with", names=[letter(rival) for rival in own.rivals])
    bars = measured(area, rivals, own.areas, mark="bars")
    return Chart(f"Lemma 18: each face of {name}", across, Axis("Surface area Γ", low=0), [bars, *series])
