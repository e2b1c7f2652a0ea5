"""The figures of /cones that measure a cone's surface area."""

from functools import lru_cache, partial

import numpy as np

from lsr.checks import Array
from lsr.geometry import bounds, exact, families, surface
from lsr.geometry.cones import nearest_faces, slice_through
from lsr.geometry.estimate import Estimate
from lsr.ui import page
from lsr.ui.charts import Axis, Chart, Series
from lsr.ui.controls import Controls
from lsr.ui.experiment import CACHED
from lsr.ui.figure import Number, decimals, figure, interval
from lsr.ui.streaming import OURS, PAPERS, Quantity, measured, stream_figure
from lsr.ui.views.cone_choice import FACES, MOST_FACES, Choice, View, scene

WIDTHS = [0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0]
SAMPLES = 10_000


def chosen_cone(choice: Choice, of_learned: bool) -> Array:
    return choice.pair(0)[1] if of_learned else choice.first()


@lru_cache(maxsize=CACHED)
def _by_face(choice: Choice, of_learned: bool) -> list[Estimate]:
    return surface.areas_by_face(chosen_cone(choice, of_learned), choice.seed, SAMPLES)


@lru_cache(maxsize=CACHED)
def _generated_sums(d: int, lean: float, seed: int) -> list[Estimate]:
    V = families.random_cone(MOST_FACES, d, lean, seed)
    return surface.areas_as_faces_are_added(V, FACES, seed, SAMPLES // 2)


@lru_cache(maxsize=CACHED)
def _shells(choice: Choice, of_learned: bool, width: float) -> list[Estimate]:
    samples = max(30_000, 2_000_000 // (choice.k + choice.d + 2))
    return surface.shell_areas(chosen_cone(choice, of_learned), [*WIDTHS, width], choice.seed, samples)


def _as_faces_are_added(choice: Choice, V: Array) -> Chart:
    if choice.is_generated:
        counts, sums = FACES, _generated_sums(choice.d, choice.lean, choice.seed)
    else:
        counts = [*(count for count in FACES if count < choice.k), choice.k]
        sums = surface.areas_as_faces_are_added(V, counts, choice.seed, SAMPLES)
    page.facts(largest_area=max(each.value for each in sums))
    uncut = np.linspace(1, 3, 9)
    series = [
        measured("exact" if choice.is_exact else "measured", counts, sums),
        Series("ours, sharp: 1/√(2π)", y=[bounds.HALFSPACE_AREA], mark="rule", **OURS),
        Series("Nazarov's 1", y=[bounds.NAZAROV_AREA], mark="rule", **PAPERS),
        Series(
            "if faces did not cut each other",
            uncut,
            uncut * bounds.HALFSPACE_AREA,
            colour="muted",
            dash=(2, 3),
            guide=True,
        ),
        Series("", [choice.k], mark="rule", colour="muted"),
    ]
    across = Axis(
        "faces (the upright line is yours)",
        log=True,
        low=1,
        high=max(4, counts[-1]),
        ticks=[1, 2, 4, 16, 64, 256],
    )
    return Chart("Total area as faces are added", across, Axis("", low=0, high=1.1), series)


def draw_area(view: View, V: Array) -> None:
    choice, areas = view.choice, _by_face(view.choice, view.of_learned)
    truth = float(exact.face_areas(V).sum()) if choice.is_exact else None
    picture = {
        "scene": scene(choice, V),
        "areas": [area.value for area in areas],
        "chart": _as_faces_are_added(choice, V),
        "landing": None,
    }
    if not choice.is_exact:
        across = Axis("face", names=[str(face + 1) for face in range(choice.k)])
        picture["landing"] = Chart("Where circles cross the boundary", across, Axis("to next face", low=0))

    def place(points: Array) -> Array:
        return points if choice.is_exact else np.column_stack(nearest_faces(V, points))

    page.facts(area=sum(area.value for area in areas), faces=choice.k)
    start = partial(surface.surface_stream, V, choice.seed)
    quantity = Quantity("Surface area Γ", (choice, view.of_learned), start, place, truth, is_share=False)
    numbers = [
        Number("Our bound, for any number of faces", decimals(bounds.HALFSPACE_AREA), "1/√(2π)", "proper"),
        Number("Nazarov's bound (Lemma 5)", f"{bounds.NAZAROV_AREA:g}", colour="logistic"),
    ]
    stream_figure("surface", quantity, view.precision, picture, numbers)


def draw_shell(view: View, V: Array) -> None:
    choice, areas = view.choice, _by_face(view.choice, view.of_learned)
    with Controls("shell") as row:
        width = row.real("shell", "Shell width δ", 0.2, WIDTHS)
    *curve, shell = _shells(choice, view.of_learned, width)
    total = sum(area.value for area in areas)
    series = [
        measured("counted, 95% interval", WIDTHS, curve),
        Series("Γ" if choice.is_exact else "Γ, estimated by circles", y=[total], mark="rule", dash=(5, 4)),
        Series("", [width], mark="rule", colour="muted"),
    ]
    faces = list(range(choice.k))
    bars = [measured("", faces, areas, mark="bars", colour="improper")]
    plane = (
        np.eye(2)
        if choice.d == 2
        else slice_through(V, V, int(np.argmax([each.value for each in areas])))[:, :2]
    )
    picture = {
        "normals": V @ plane,
        "width": width,
        "title": "The shell in the plane"
        if choice.d == 2
        else "The shell, in a 2-D slice through the cone's axis",
        "charts": [
            Chart("The shell's mass ÷ δ", Axis("δ", log=True), Axis("", low=0), series),
            Chart(
                "Area face by face",
                Axis("face", names=[str(face + 1) for face in faces]),
                Axis("", low=0),
                bars,
            ),
        ],
    }
    figure(
        "shell",
        picture,
        numbers=[
            Number(
                f"Shell's mass ÷ δ, at δ = {width:g}",
                decimals(shell.value),
                interval(shell, decimals),
                "wrong",
            )
        ],
    )
