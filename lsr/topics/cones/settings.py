"""The settings that choose a cone, and how normals placed by hand survive a change of the others."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import numpy as np

from lsr.checks import Array
from lsr.figures.settings import Choice, Placed, Real, Setting, Values, Whole, as_text, parse_numbers
from lsr.geometry import exact, families
from lsr.geometry.cones import as_normals, widened
from lsr.rankings import angles
from lsr.sampling import CAFE_DRINKS
from lsr.topics.cafe.experiment import Experiment, parse_rows
from lsr.topics.cafe.learned import experiment_when
from lsr.topics.cafe.letters import letter

MOST_FACES = 256
FACES = [*range(1, 13), 16, 24, 32, 48, 64, 96, 128, 192, MOST_FACES]
DIMENSIONS = [*range(2, 11), 12, 16, 20, 30, 40, 50]
THETAS = [0, 0.0001, 0.001, 0.003, 0.01, 0.02, 0.05, *(step / 10 for step in range(1, 16)), 2, 2.5, 3.1415]
SOURCES = {
    "cafe": "The café's",
    "learned": "True and learned",
    "random": "Random",
    "tight": "The tight family",
    "hand": "Placed by hand",
}
TURNS = {"all": "All faces (Lemma 4)", "one": "One face (Claim 3)", "steps": "Face by face"}
# A link that has one of these but names no cones was made when the default cones were random.
_OF_RANDOM_CONES = {"view", "dim", "faces", "lean", "theta", "turn", "face", "method", "precision", "shell"}
_OF_RANDOM_CONES |= {"v", "u", "of", "label"}


def upgrade(query: dict[str, str]) -> dict[str, str]:
    """Spell out what older links left to the defaults, and let normals placed by hand give their number."""
    # A visitor who comes from another page brings a whole experiment, and not only a seed.
    if query.keys() & _OF_RANDOM_CONES or ("seed" in query and "k" not in query):
        query.setdefault("cones", "random")
    source = query.get("cones", "").casefold()
    if query.get("view", "").casefold() == "area" and source in ("random", "hand"):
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


def _kept(entries: tuple[float, ...], before: Values, now: Values) -> Array | None:
    """The normals that there is still room for, or None if a dimension that they use has gone."""
    rows = np.reshape(entries, (-1, before.dim))[: now.faces]
    return None if rows[:, now.dim :].any() else widened(rows[:, : now.dim], now.dim)


def _carried(
    refit: Callable[[Values, Values], Array | None], name: str, text: str, before: Values, now: Values
) -> str | None:
    if getattr(before, name) is None:
        return text
    return None if (normals := refit(before, now)) is None else as_text(normals)


def _carry_v(before: Values, now: Values) -> Array | None:
    """New faces are those that a random cone would have."""
    if (kept := _kept(before.v, before, now)) is None:
        return None
    fresh = families.random_cone(now.faces, now.dim, now.lean, now.seed)
    return np.vstack([kept, fresh[len(kept) :].round(6)]).ravel()


def _carry_u(before: Values, now: Values) -> Array | None:
    """New faces turn as far as the others. A new θ keeps the way in which each face turns."""
    if not now.v or (kept := _kept(before.u, before, now)) is None:
        return None
    V = as_normals("v", np.reshape(now.v, (-1, now.dim)))
    widest = angles(V[: len(kept)], as_normals("u", kept)).max()
    U = np.vstack([kept, families.turned(V, widest, now.seed)[len(kept) :].round(6)])
    if getattr(before, "theta", None) is None or getattr(now, "theta", before.theta) == before.theta:
        return U.ravel()
    turning = [turning_face(V, now)] if now.turn == "one" else slice(None)
    start, end = V[turning], as_normals("u", U)[turning]
    if not now.theta or angles(start, end).max() < 1e-9:
        return None
    U[turning] = families.turned_to(start, end, now.theta).round(9)
    return U.ravel()


def _stays_generated(values: Values) -> bool:
    return _is_free(values) and not values.v


_DIM = Whole(
    "dim",
    "Dimension d",
    2,
    lambda values: DIMENSIONS[:2] if values.cones == "hand" else DIMENSIONS,
    help="How many numbers describe a point",
    shown=_is_free,
    pinned=True,
)


def usual_lean(d: int) -> float:
    return {2: 0.6, 3: 0.9}.get(d, 0.4)


LEAN = Real(
    "lean",
    "Lean",
    lambda values: usual_lean(values.dim),
    [step / 10 for step in range(16)],
    help="How far a random cone's normals lean from its axis, in radians: more is a narrower cone",
    shown=_stays_generated,
    place="more",
)
THETA = Real(
    "theta",
    "Angle θ",
    0.2,
    THETAS,
    help="The largest angle by which a face turns, in radians",
    shown=lambda values: not _is_learned(values),
)
_FIRST: list[Setting] = [
    Choice("cones", "Cones", "cafe", SOURCES, help="Which cones to show", clears=("v", "u"), pinned=True),
    *experiment_when(
        _is_learned, _is_learned, lambda values: 0 if values.cones == "tight" else Experiment.seed
    ),
    Choice(
        "label",
        "First place to",
        _usual_label,
        _labels,
        help="The cone is where this label comes first",
        shown=lambda values: values.cones in ("cafe", "learned"),
    ),
    Placed(
        "drinks",
        "The drinks' arrows",
        (),
        lambda text, _: parse_rows(text, len(CAFE_DRINKS)),
        help="Two numbers for each of the café's six drinks",
    ),
    _DIM,
    Whole(
        "faces",
        "Faces m",
        3,
        FACES,
        help="How many halfspaces make the cone; the paper's Lemma 4 calls this k",
        shown=lambda values: values.cones in ("random", "hand", "tight"),
        pinned=True,
    ),
    LEAN,
    Placed(
        "v",
        "The normals of cone v",
        (),
        _read_v,
        help="One after another, as 1_0_0_1",
        by_hand="The normals v that you placed",
        carry=partial(_carried, _carry_v, "v"),
    ),
]
_U = Placed(
    "u",
    "The normals of cone u",
    (),
    _read_u,
    help="One for each normal of v",
    by_hand="The normals u that you placed",
    carry=partial(_carried, _carry_u, "u"),
)
TURNED: list[Setting] = [
    *_FIRST,
    THETA,
    Choice("turn", "Turn", "all", TURNS, help="Which faces turn"),
    Whole(
        "face",
        "Face",
        None,
        lambda values: range(1, face_count(values) + 1),
        help="The face that turns; by default the largest",
        shown=lambda values: values.turn == "one",
    ),
    _U,
    Choice(
        "method",
        "Estimator",
        # A plane has only one great circle, which leaves a sweep nothing to show.
        lambda values: "count" if dimension(values) == 2 else "sweep",
        {"sweep": "Sweep the boundary", "count": "Count Gaussian points"},
        help="Counting is plainer, and the sweep is far quicker at small angles",
        shown=lambda values: values.turn != "steps",
        place="more",
    ),
]
STILL: list[Setting] = [
    *_FIRST,
    _U,
    Choice(
        "of",
        "Of",
        "true",
        {"true": "The true W*", "learned": "The learned W"},
        help="Whose cone is measured",
        shown=_is_learned,
    ),
]
