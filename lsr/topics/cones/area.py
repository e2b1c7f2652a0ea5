"""A cone's Gaussian surface area: the shell that defines it, and its total as faces are added."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Button, Drawing, Number, Untyped, estimated
from lsr.figures.formats import decimals, percent, plural
from lsr.figures.memory import remembered
from lsr.figures.settings import Real, Values
from lsr.geometry import bounds, exact, families, surface
from lsr.geometry.cones import nearest_faces, slice_through
from lsr.geometry.estimate import Estimate
from lsr.topics.cones.cone import Cone, printed
from lsr.topics.cones.estimates import OURS, PAPERS, Quantity, live, measured, yours
from lsr.topics.cones.settings import FACES, MOST_FACES

SAMPLES = 10_000
WIDTHS = [0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0]
WIDTH = Real("shell", "Shell width δ", 0.2, WIDTHS, help="How far the shell reaches into the cone")
_IN_SPACE = Button("Try a cone in 3-D", {"cones": "random", "dim": 3, "faces": 5})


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
    name, uncut = "exact" if cone.is_exact else "measured", np.linspace(1, 3, 9)
    sharp = Series("our bound, 1/√(2π)", y=[bounds.HALFSPACE_AREA], mark="rule", bounds=name, **OURS)
    series = [
        measured(name, counts, sums),
        Series("Lemma 5's bound", y=[bounds.NAZAROV_AREA], mark="rule", bounds=name, **PAPERS),
        *([sharp] if ours else []),
        Series(
            "if faces did not cut each other",
            uncut,
            uncut * bounds.HALFSPACE_AREA,
            colour="joint",
            dash=(2, 3),
            guide=True,
        ),
        yours(cone.m),
    ]
    most = MOST_FACES if cone.is_generated else max(4, cone.m)
    across = Axis("Faces m", log=True, low=0.9, high=1.1 * most, ticks=[1, 2, 4, 16, 64, 256])
    return Chart("Total area as faces are added", across, Axis("Surface area Γ", low=0, high=1.1), series)


def area(values: Values) -> Iterator[Drawing]:
    cone = Cone.of(values)
    V, said = _normals(cone, values.of), _remarks(cone, values.of)
    truth = float(exact.face_areas(V).sum()) if cone.is_exact else None
    if cone.d == 2 and truth:
        said.append("In the plane, every cone with an inside has this same area: that of two half-lines.")
    elif truth and cone.m > 1:
        faces = plural(len(np.flatnonzero(exact.face_areas(V))), "face")
        said.append(
            f"With {faces}, this cone has {percent(truth / bounds.HALFSPACE_AREA)} of a halfspace's area."
        )
    paper, ours = bounds.NAZAROV_AREA, bounds.HALFSPACE_AREA
    numbers = [
        Number("paper_bound", "Lemma 5's bound", paper, f"{paper:g}", "Nazarov's", "logistic", bounds="area")
    ]
    if values.bounds:
        numbers.append(Number("bound", "Our bound", ours, decimals(ours), "1/√(2π)", "proper", bounds="area"))
    scene, code = cone.scene(V), printed(V=V)

    def picture(whole: bool) -> Drawing:
        counts, sums = _sums(cone, V) if whole else ([], [])
        areas = [each.value for each in _by_face(cone, values.of)] if whole or cone.is_exact else []
        facts = {"faces": cone.m, "bound": ours}
        if whole:
            facts |= {"area": sum(areas), "largest_area": max(each.value for each in sums)}
        return Drawing(
            Untyped("cones/area", {"scene": scene, "areas": areas}),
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

    across, up = Axis(cone.face_axis, names=cone.face_names), Axis("Distance to the next face", low=0)
    landing = None if cone.is_exact else Chart("Where the first circles cross", across, up)
    stream, call = surface.surface_stream(V, cone.seed), code and f"lsr.surface_area(V, seed={cone.seed}"
    quantity = Quantity("area", "Surface area Γ", stream, truth, place, landing, is_share=False, call=call)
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
    drawing = Drawing(
        Untyped("cones/shell", {}), [], said, buttons=cone.buttons, chosen=cone.chosen, **cone.look
    )
    if cone.m * cone.d > 500:
        yield replace(drawing, picture=None, progress=Progress(0, "Counting points"))
    areas, widths = _by_face(cone, values.of), sorted({*WIDTHS, width})
    curve = _shells(cone, values.of, tuple(widths))
    total = Estimate.exactly(sum(each.value for each in areas))
    if not cone.is_exact:
        total = surface.surface_stream(V, cone.seed).advance(SAMPLES)
    series = [
        measured("counted, 95% interval", widths, curve),
        Series("Γ" if cone.is_exact else "Γ, estimated", y=[total.value], mark="rule", dash=(5, 4)),
        yours(width),
    ]
    bars = [measured("", range(cone.m), areas, mark="bars", colour="improper")]
    largest = int(np.argmax([each.value for each in areas]))
    plane = np.eye(2) if cone.d == 2 else slice_through(V, V, largest)[:, :2]
    faces = Axis(cone.face_axis, names=cone.face_names)
    yield replace(
        drawing,
        picture=Untyped("cones/shell", {"normals": V @ plane, "width": width, "flat": cone.d == 2}),
        numbers=[
            estimated(
                "shell",
                f"The shell's mass ÷ δ, at δ = {width:g}",
                curve[widths.index(width)],
                "wrong",
                decimals,
            ),
            estimated("area", "Its limit, the surface area Γ", total, "ink", decimals),
        ],
        charts=[
            Chart("As the shell gets thin", Axis("Width δ", log=True), Axis("Mass ÷ δ", low=0), series),
            Chart("Area face by face", faces, Axis("Surface area Γ", low=0), bars),
        ],
    )
