"""A cone's Gaussian surface area: the shell that defines it, and its total as faces are added."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Floats, Picture, Progress, Rows
from lsr.figures.drawing import Button, Drawing, Number, estimated
from lsr.figures.formats import decimals, percent, plural
from lsr.figures.memory import remembered
from lsr.figures.settings import Real, Values, Whole
from lsr.geometry import bounds, exact, families, surface
from lsr.geometry.cones import nearest_faces, slice_through
from lsr.geometry.estimate import Estimate
from lsr.topics.cones.cone import Cone, ConeShapes, printed
from lsr.topics.cones.estimates import (
    OURS,
    PAPERS,
    UNION,
    EstimatedPicture,
    Quantity,
    in_words,
    live,
    measured,
    yours,
)
from lsr.topics.cones.settings import FACES, MOST_FACES, usual_lean

SAMPLES = 10_000
WIDTHS = [0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0]
WIDTH = Real("shell", "Shell width δ", 0.2, WIDTHS, help="How far the shell reaches into the region")
WALLS = Whole("walls", "Lines m", 8, FACES, help="How many random lines cut the region out")
_IN_SPACE = Button("Try a region in 3-D", {"cones": "random", "dim": 3, "faces": 5})


@dataclass(frozen=True)
class WallAreas(EstimatedPicture, script="area.js"):
    """Without a `stream` of samples, it is the region alone."""

    shapes: ConeShapes
    areas: Floats


@dataclass(frozen=True)
class ThinShell(Picture, script="shell.js"):
    """The `normals` are in the plane, or in a slice if that is not `flat`."""

    normals: Rows
    width: float
    flat: bool


def _normals(cone: Cone, of: str) -> Array:
    return cone.second(0) if of == "learned" and cone.learned is not None else cone.first()


def _remarks(cone: Cone, of: str) -> list[str]:
    if of == "learned" and cone.learned is not None:
        return cone.remarks(u=_normals(cone, of))
    return cone.remarks(v=cone.first(), learning=of == "learned")


@remembered
def _by_face(cone: Cone, of: str) -> list[Estimate]:
    return surface.areas_by_face(_normals(cone, of), cone.seed, SAMPLES)


@remembered
def _generated_sums(d: int, lean: float, seed: int) -> list[Estimate]:
    V = families.random_cone(MOST_FACES, d, lean, seed)
    return surface.areas_as_faces_are_added(V, FACES, seed, SAMPLES // 2)


def _sums(cone: Cone, V: Array) -> tuple[list[int], list[Estimate]]:
    if cone.is_generated:
        return FACES, _generated_sums(cone.d, cone.lean, cone.seed)
    counts = [*(count for count in FACES if count < cone.m), cone.m]
    return counts, surface.areas_as_faces_are_added(V, counts, cone.seed, SAMPLES)


def _as_faces_are_added(cone: Cone, counts: list[int], sums: list[Estimate], ours: bool) -> Chart:
    name, uncut = "all walls", np.linspace(1, 2, 9)
    sharp = Series("our bound", y=[bounds.HALFSPACE_AREA], mark="rule", bounds=name, **OURS)
    series = [
        measured(name, counts, sums, colour="ink"),
        Series("Lemma 5's bound", y=[bounds.NAZAROV_AREA], mark="rule", bounds=name, **PAPERS),
        *([sharp] if ours else []),
        Series("whole lines", uncut, uncut * bounds.HALFSPACE_AREA, guide=True, **UNION),
        yours(cone.m),
    ]
    most = MOST_FACES if cone.is_generated else max(4, cone.m)
    across = Axis("Lines m", log=True, low=0.9, high=1.1 * most, ticks=[1, 2, 4, 16, 64, 256])
    up, alt = Axis("Surface area Γ", low=0, high=1.1), "The total never passes the area of one whole line."
    return Chart("The walls' area, as lines are added", across, up, series, alt)


def many_walls(values: Values) -> Drawing:
    """A random cone in 3-D, since all cones in the plane have the same area."""
    cone = Cone("random", values.walls, 3, values.seed, usual_lean(3))
    V = cone.first()
    areas = exact.face_areas(V)
    return Drawing(
        WallAreas(cone.shapes(V), areas),
        [Number("area", "Surface area Γ", areas.sum(), decimals(areas.sum()))],
        charts=[_as_faces_are_added(cone, *_sums(cone, V), ours=False)],
        words={"count": plural(cone.m, "line")},
        **cone.look,
    )


def area(values: Values) -> Iterator[Drawing]:
    cone = Cone.of(values)
    V, said = _normals(cone, values.of), _remarks(cone, values.of)
    truth = float(exact.face_areas(V).sum()) if cone.is_exact else None
    if cone.d == 2 and truth:
        said.append("In the plane, every region with an inside has this same area: that of two half-lines.")
    elif truth and cone.m > 1:
        faces = plural(len(np.flatnonzero(exact.face_areas(V))), "wall")
        said.append(
            f"With {faces}, this region has {percent(truth / bounds.HALFSPACE_AREA)} of one whole line's area."
        )
    paper, ours = bounds.NAZAROV_AREA, bounds.HALFSPACE_AREA
    numbers = [
        Number("paper_bound", "Lemma 5's bound", paper, f"{paper:g}", "Nazarov's", "bound", bounds="area")
    ]
    if values.bounds:
        numbers.append(Number("bound", "Our bound", ours, decimals(ours), "1/√(2π)", "bound", bounds="area"))
    shapes, code = cone.shapes(V), printed(V=V)

    def picture(whole: bool) -> Drawing:
        counts, sums = _sums(cone, V) if whole else ([], [])
        areas = [each.value for each in _by_face(cone, values.of)] if whole or cone.is_exact else []
        facts = {"faces": cone.m, "bound": ours}
        if whole:
            facts |= {"area": sum(areas), "largest_area": max(each.value for each in sums)}
        return Drawing(
            WallAreas(shapes, areas),
            numbers,
            " ".join(said),
            charts=[_as_faces_are_added(cone, counts, sums, values.bounds)],
            facts=facts,
            buttons=[*([_IN_SPACE] if cone.d == 2 else []), *cone.buttons],
            chosen=cone.chosen,
            code=code,
            **cone.look,
        )

    def place(points: Array) -> Array:
        return points if cone.is_exact else np.column_stack(nearest_faces(V, points))

    across, up = Axis(cone.face_axis, names=cone.face_names), Axis("Distance to the next wall", low=0)
    alt = "Each dot is a place where a random circle crosses a wall."
    landing = None if cone.is_exact else Chart("Where the first circles cross", across, up, alt=alt)
    stream, call = surface.surface_stream(V, cone.seed), code and f"lsr.surface_area(V, seed={cone.seed}"
    quantity = Quantity("area", "Surface area Γ", stream, truth, place, landing, is_error=False, call=call)
    quick = cone.is_exact and not cone.is_generated and cone.m <= 12
    family = replace(cone, m=0) if cone.is_generated else cone
    return live(quantity, values.precision, picture, quick, curves=(family, values.of, values.bounds))


@remembered
def _shells(cone: Cone, of: str, widths: tuple[float, ...]) -> list[Estimate]:
    samples = max(30_000, 2_000_000 // (cone.m + cone.d + 2))
    return surface.shell_areas(_normals(cone, of), widths, cone.seed, samples)


def shell(values: Values) -> Iterator[Drawing]:
    cone, width = Cone.of(values), values.shell
    V, said = _normals(cone, values.of), " ".join(_remarks(cone, values.of))
    drawing = Drawing(caption=said, buttons=cone.buttons, chosen=cone.chosen, **cone.look)
    if cone.m * cone.d > 500:
        yield replace(drawing, progress=Progress(0, "Counting customers"))
    areas, widths = _by_face(cone, values.of), sorted({*WIDTHS, width})
    curve = _shells(cone, values.of, tuple(widths))
    total = Estimate.exactly(sum(each.value for each in areas))
    if not cone.is_exact:
        total = surface.surface_stream(V, cone.seed).advance(SAMPLES)
    series = [
        measured("counted", widths, curve, colour="muted"),
        Series("area Γ" if cone.is_exact else "Γ, estimated", y=[total.value], mark="rule", colour="truth"),
        yours(width),
    ]
    bars = [measured("", range(cone.m), areas, mark="bars", colour="muted")]
    largest = int(np.argmax([each.value for each in areas]))
    plane = np.eye(2) if cone.d == 2 else slice_through(V, V, largest)[:, :2]
    faces, counted = Axis(cone.face_axis, names=cone.face_names), curve[widths.index(width)]
    thinning = Axis("Shell width δ", log=True), Axis("Share in the shell ÷ δ", low=0)
    yield replace(
        drawing,
        picture=ThinShell(V @ plane, width, cone.d == 2),
        numbers=[
            estimated("shell", f"The shell's share ÷ δ, at δ = {width:g}", counted, "muted", decimals),
            estimated("area", "Its limit, the surface area Γ", total, "ink", decimals),
        ],
        words={"counted": in_words(counted, decimals), "limit": in_words(total, decimals)},
        charts=[
            Chart("As the shell gets thin", *thinning, series, "The count tends to Γ, with a 95% interval."),
            Chart(
                "The area of each wall", faces, Axis("Surface area Γ", low=0), bars, "One bar for each line."
            ),
        ],
    )
