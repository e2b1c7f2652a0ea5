"""All that passes between Python and the browser. `make lint` derives the browser's types from these."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, NotRequired, TypedDict

import orjson

from lsr.checks import Array

PACKAGE = Path(__file__).resolve().parent.parent

# An array's type does not give its shape, so these say what the browser receives. NaN arrives as null.
Floats = Annotated[Array | Sequence[float], "number[]"]
Rows = Annotated[Array | Sequence[Sequence[float]], "number[][]"]
Flags = Annotated[Array | Sequence[bool], "boolean[]"]

Query = Mapping[str, str]
# None restores a setting's default.
Changes = Annotated[Mapping[str, Any], "Record<string, string | number | null>"]
Place = Literal["rail", "more", "own"]


@dataclass(frozen=True)
class Picture:
    """The data that one script draws: `class Ray(Picture, script="ray.js")`, with ray.js in the same folder."""

    script: ClassVar[str] = ""

    def __init_subclass__(cls, script: str = "") -> None:
        if script:
            path = Path(str(sys.modules[cls.__module__].__file__)).resolve().with_name(script)
            cls.script = path.relative_to(PACKAGE).as_posix()


@dataclass(frozen=True)
class Progress:
    share: float
    text: str


class Control(TypedDict):
    """A setting's control, or a button, which `sets` several."""

    kind: str
    name: str
    label: str
    help: str
    place: Place
    value: Annotated[Any, "string | number | boolean | null"]
    stops: NotRequired[list[float]]
    percent: NotRequired[bool]
    live: NotRequired[bool]
    options: NotRequired[list[tuple[str, str]]]
    again: NotRequired[str]
    sets: NotRequired[Changes]
    most_bytes: NotRequired[int]


class Tile(TypedDict):
    name: str
    label: str
    text: str
    note: str
    colour: str


class Drawn(TypedDict):
    """A `Drawing`, less what stays in Python."""

    script: str
    data: Annotated[Any, "unknown"]
    caption: str
    words: Mapping[str, str]
    names: Sequence[str]
    axes: Sequence[str]
    tiles: list[Tile]
    numbers: dict[str, float]
    charts: list[Annotated[dict[str, Any], "PlotlyFigure"]]


class Envelope(TypedDict):
    """One view at one link. Equal `id`s mean equal drawings, and a drawing that the browser has is left out.

    While `waiting`, no stage is ready and the drawing is blank. `stated` spells the settings out for a saved
    picture. `then` are the settings that give this stage without the search that found it.
    """

    drawing: Annotated[orjson.Fragment | None, Drawn | None]
    id: str
    title: str
    path: str
    view: str
    query: Query
    settings: dict[str, float | str]
    stated: str
    controls: list[Control]
    progress: Progress | None
    waiting: bool
    failure: str
    then: Annotated[Changes | None, "Record<string, string | number | null> | null"]
    code: str
    downloads: list[tuple[str, str]]


class Ask(TypedDict):
    """What the browser wants. A page has several `views`, which share one link.

    `changes` were made in the view `origin`; "" means the view that the link names. `draw` is the view to send,
    and `has` the id of the drawing that the browser holds. With `news`, the answer waits for a later stage.
    A link that is just `opening` gets notices about its senseless values.
    """

    path: str
    query: Query
    views: list[str]
    changes: Changes
    origin: str
    draw: str
    has: str
    news: bool
    opening: bool


class Answer(TypedDict):
    """`query` is the page's corrected link, and `shared` the part of it that other pages take over."""

    query: Query
    shared: Query
    notices: list[str]
    rail: list[Control]
    envelope: Envelope


def to_json(value: Any) -> bytes:
    def plain(other: Any) -> Any:
        if hasattr(other, "tolist"):
            return other.tolist()
        return dict(other) if isinstance(other, Mapping) else list(other)

    return orjson.dumps(value, plain, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)
