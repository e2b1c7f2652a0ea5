"""The settings that choose a cone, and how normals placed by hand survive a change of the others."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.contract import Control
from lsr.figures.settings import Choice, Placed, Real, Setting, Values, Whole, as_text, parse_numbers
from lsr.geometry import exact, families
from lsr.geometry.cones import as_normals, widened
from lsr.rankings import angles
from lsr.sampling import CAFE_DRINKS
from lsr.topics.cafe.experiment import Experiment, parse_rows
from lsr.topics.cafe.learned import experiment_when
from lsr.topics.cafe.letters import letter
from lsr.topics.cones.estimates import OUR_BOUNDS, PRECISION

MOST_FACES = 256
FACES = [*range(1, 13), 16, 24, 32, 48, 64, 96, 128, 192, MOST_FACES]
DIMENSIONS = [*range(2, 11), 12, 16, 20, 30, 40, 50]
THETAS = [0, 0.0001, 0.001, 0.003, 0.01, 0.02, 0.05, *(step / 10 for step in range(1, 16)), 2, 2.5, 3.1415]
SOURCES = {
    "cafe": "A drink at the café",
    "learned": "Learned from reports",
    "random": "Random walls",
    "tight": "Our costly example",
    "hand": "Placed by hand",
}
TURNS = {"all": "All walls at once", "one": "One wall", "steps": "One after another"}
# A link that has one of these but names no cones was made when the default cones were random.
_OF_RANDOM_CONES = {"dim", "faces", "lean", "theta", "turn", "face", "method", "precision", "shell"}
_OF_RANDOM_CONES |= {"v", "u", "of", "label"}
_OLDER_VIEWS = ("disagreement", "shell", "area", "slopes")


def upgrade(query: dict[str, str]) -> dict[str, str]:
    """Spell out what older links left to the defaults, and let normals placed by hand give their number."""
    view, turn = query.get("view", "").casefold(), query.get("turn", "").casefold()
    if view in ("", "disagreement") and turn in ("one", "steps"):
        query["view"] = turn
    # A visitor who comes from another page brings a whole experiment, and not only a seed.
    if view in _OLDER_VIEWS or query.keys() & _OF_RANDOM_CONES or ("seed" in query and "k" not in query):
        query.setdefault("cones", "random")
    source = query.get("cones", "").casefold()
    if view == "area" and source in ("random", "hand"):
        query = {"dim": "3", "faces": "5"} | query
    if source != "hand":
        return {name: text for name, text in query.items() if name not in ("v", "u")}
    with suppress(KeyError, ValueError):  # a senseless v or dim gets its notice when it is read
        d = min(max(int(query.get("dim", 2)), 2), 3)
        query["faces"] = str(len(_read_normals(query["v"], d)) // d)
    return query


def face_count(values: Values) -> int:
    if values.cones in ("cafe", "learned"):
        return (len(CAFE_DRINKS) if values.cones == "cafe" else values.k) - 1
    return len(values.v) // values.dim if values.v else values.faces


def dimension(values: Values) -> int:
    if values.cones == "tight":
        return families.tight_dimension(values.faces)
    return {"cafe": 2, "learned": values.d}.get(values.cones, values.dim)


def turning_face(V: Array, values: Values) -> int:
    """The face that turns alone: by default the largest, where areas are exact."""
    if values.face is not None:
        return values.face - 1
    return int(exact.face_areas(V).argmax()) if V.shape[1] <= exact.MAX_DIMENSION else 0


def _is_learned(values: Values) -> bool:
    return values.cones == "learned"


def _is_free(values: Values) -> bool:
    return values.cones in ("random", "hand")


def _labels(values: Values) -> Mapping[str, str]:
    if not _is_learned(values):
        return {letter(label): name for label, name in enumerate(CAFE_DRINKS)}
    names = dict(enumerate(Experiment.of(values).look["names"]))
    return {letter(label): names.get(label, letter(label)) for label in range(values.k)}


def _usual_label(values: Values) -> str | None:
    """Cocoa, wherever it is on the menu. Otherwise the figure chooses."""
    has_cocoa = "Cocoa" in Experiment.of(values).look["names"]
    return "C" if values.cones == "cafe" or has_cocoa else None


class _DrinkChoice(Choice):
    """It gives its place in the rail to the experiment's settings, when those are shown."""

    def control(self, value: Any, values: Values) -> Control:
        return {**super().control(value, values), "place": "more" if _is_learned(values) else "rail"}


def _story_drinks(values: Values) -> tuple[float, ...]:
    """The café's arrows, if the visitor has moved them on another page."""
    is_moved = not isinstance(values.w, str) and values.w[0] == "cafe" and values.k == len(CAFE_DRINKS)
    return values.w[1:] if is_moved else ()


def _read_normals(text: str, d: int, count: int | None = None) -> tuple[float, ...]:
    entries = parse_numbers(text)
    if len(entries) % d or len(entries) > MOST_FACES * d or count not in (None, len(entries) // d):
        raise ValueError(f"it needs {d} numbers for each of {count or f'at most {MOST_FACES}'} normals")
    as_normals("the list", np.reshape(entries, (-1, d)))
    return tuple(entries)


def _read_v(text: str, earlier: Values) -> tuple[float, ...]:
    if earlier.cones != "hand":
        raise ValueError("it needs cones=hand")
    return _read_normals(text, earlier.dim)


def _read_u(text: str, earlier: Values) -> tuple[float, ...]:
    if not earlier.v:
        raise ValueError("it needs the normals v too")
    return _read_normals(text, earlier.dim, face_count(earlier))


def _normals_that_fit(entries: tuple[float, ...], before: Values, now: Values) -> Array | None:
    """The normals that there is still room for, or None if a dimension that they use has gone."""
    rows = np.reshape(entries, (-1, before.dim))[: now.faces]
    return None if rows[:, now.dim :].any() else widened(rows[:, : now.dim], now.dim)


def _carry_v(text: str, before: Values, now: Values) -> str | None:
    """New faces are those that a random cone would have."""
    if not before.v:
        return text
    if (kept := _normals_that_fit(before.v, before, now)) is None:
        return None
    fresh = families.random_cone(now.faces, now.dim, now.lean, now.seed)
    return as_text(np.vstack([kept, fresh[len(kept) :].round(6)]).ravel())


def _carry_u(text: str, before: Values, now: Values) -> str | None:
    """New faces turn as far as the others. A new θ keeps the way in which each face turns."""
    if not before.u:
        return text
    if not now.v or (kept := _normals_that_fit(before.u, before, now)) is None:
        return None
    V = as_normals("v", np.reshape(now.v, (-1, now.dim)))
    widest = angles(V[: len(kept)], as_normals("u", kept)).max()
    U = np.vstack([kept, families.turned(V, widest, now.seed)[len(kept) :].round(6)])
    if not (hasattr(before, "theta") and hasattr(now, "theta")) or before.theta == now.theta:
        return as_text(U.ravel())
    turning = [turning_face(V, now)] if now.turn == "one" else slice(None)
    start, end = V[turning], as_normals("u", U)[turning]
    if not now.theta or angles(start, end).max() < 1e-9:
        return None
    U[turning] = families.turned_to(start, end, now.theta).round(9)
    return as_text(U.ravel())


def _stays_generated(values: Values) -> bool:
    return _is_free(values) and not values.v


_DIM = Whole(
    "dim",
    "Taste features d",
    2,
    lambda values: DIMENSIONS[:2] if values.cones == "hand" else DIMENSIONS,
    help="How many numbers describe a customer",
    shown=_is_free,
    place="rail",
    pinned=True,
)


def usual_lean(d: int) -> float:
    return {2: 0.6, 3: 0.9}.get(d, 0.4)


LEAN = Real(
    "lean",
    "Narrowness",
    lambda values: usual_lean(values.dim),
    [step / 10 for step in range(16)],
    help="How far the normals of random walls lean from the region's axis, in radians",
    shown=_stays_generated,
    place="more",
)
THETA = Real(
    "theta",
    "Turn, in radians θ",
    0.2,
    THETAS,
    help="The largest angle by which a wall turns; 0.2 radians are about 11°",
    shown=lambda values: not _is_learned(values),
)
_FIRST: list[Setting] = [
    Choice(
        "cones",
        "Region",
        "cafe",
        SOURCES,
        help="Which region to show",
        place="rail",
        clears=("v", "u"),
        pinned=True,
    ),
    *experiment_when(
        _is_learned,
        _is_learned,
        lambda values: 0 if values.cones == "tight" else Experiment.seed,
        is_drawn=lambda values: values.cones in ("learned", "random"),
    ),
    _DrinkChoice(
        "label",
        "Favourite",
        _usual_label,
        _labels,
        help="The region is where this drink comes first",
        shown=lambda values: values.cones in ("cafe", "learned"),
    ),
    Placed(
        "drinks",
        "The drinks' arrows",
        _story_drinks,
        lambda text, _: parse_rows(text, len(CAFE_DRINKS)),
        help="Two numbers for each of the café's six drinks",
    ),
    _DIM,
    Whole(
        "faces",
        "Lines m",
        3,
        FACES,
        help="How many lines cut the region out; the paper's Lemma 4 calls this k",
        shown=lambda values: values.cones in ("random", "hand", "tight"),
        place="rail",
        pinned=True,
    ),
    LEAN,
    Placed(
        "v",
        "The normals of the true region",
        (),
        _read_v,
        help="One after another, as 1_0_0_1",
        by_hand="The true walls that you placed",
        carry=_carry_v,
    ),
]
_U = Placed(
    "u",
    "The normals of the turned region",
    (),
    _read_u,
    help="One for each normal of v",
    by_hand="The turned walls that you placed",
    carry=_carry_u,
)
_FACE = Whole(
    "face",
    "Line",
    None,
    lambda values: range(1, face_count(values) + 1),
    help="The line that turns; by default the one with the largest wall",
    shown=lambda values: values.turn == "one",
)
_METHOD = Choice(
    "method",
    "Estimator",
    # A plane has only one great circle, which leaves a sweep nothing to show.
    lambda values: "count" if dimension(values) == 2 else "sweep",
    {"sweep": "Sweep the walls", "count": "Count random customers"},
    help="Counting is plainer, and the sweep is far quicker at small angles",
)
STILL: list[Setting] = [
    *_FIRST,
    _U,
    Choice(
        "of",
        "Of",
        "true",
        {"true": "The true arrows", "learned": "The learned arrows"},
        help="Whose region is measured",
        shown=_is_learned,
    ),
]


def turned(turn: str) -> list[Setting]:
    """The settings of a figure whose walls turn, by default in this one of the `TURNS`."""
    sampling = [replace(each, shown=lambda values: values.turn != "steps") for each in (_METHOD, PRECISION)]
    how = Choice("turn", "Turn", turn, TURNS, help="Which walls turn")
    return [*_FIRST, THETA, how, _FACE, _U, *sampling, OUR_BOUNDS]
