"""A picture as a list of shapes and handles, which sketch.js draws.

Every step's picture is computed here in Python, beside its numbers, so no mathematics is repeated in
JavaScript. Coordinates are the picture's own, with y upward. A colour is a role, or a label's number.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array
from lsr.figures.contract import Floats, Rows
from lsr.plane import Sectors, directions
from lsr.topics.cafe.letters import letter

Colour = str | int
DASH = (5, 4)
# Points of the near half of the sphere, among which a label looks for something to point at.
_DISC = np.sqrt(np.linspace(0, 0.97, 3000))[:, None] * directions(2.39996 * np.arange(3000))
_HALF_SPHERE = np.column_stack([_DISC, np.sqrt(1 - np.vecdot(_DISC, _DISC))])


class SketchShape(TypedDict):
    """A line of the proof lights the shapes of a colour, or of a `part` where one is named."""

    kind: Literal[
        "line", "arrow", "area", "dots", "text", "chips", "circle", "sector", "cones", "faces", "globe"
    ]
    colour: Colour
    points: Rows
    part: NotRequired[str]
    alpha: NotRequired[float]
    width: NotRequired[float]
    dash: NotRequired[Floats]
    radius: NotRequired[float]
    fill: NotRequired[float]
    symbol: NotRequired[str]
    text: NotRequired[str]
    align: NotRequired[str]
    labels: NotRequired[Floats]
    arc: NotRequired[Floats]
    ring: NotRequired[Floats]
    cones: NotRequired[list[Rows]]
    only: NotRequired[int | None]


@dataclass(frozen=True)
class SketchHandle:
    """`index` is the entry, point or member of the setting that it changes, at this `rate`."""

    kind: Literal["point", "slide", "turn", "switch"]
    label: str
    at: Floats
    setting: str
    index: int
    rate: Floats


@dataclass(frozen=True)
class SketchLabel:
    """What a colour means, a point that has it, and its `mark` and `dash` where a legend must do instead."""

    name: str
    colour: Colour
    at: Floats
    mark: str
    dash: Floats


@dataclass(frozen=True)
class Sketched:
    title: str
    box: Floats
    shapes: list[SketchShape]
    handles: list[SketchHandle]
    labels: list[SketchLabel]


def _short(values: ArrayLike) -> Any:
    return np.asarray(values, dtype=float).round(4).tolist()


def _turn(shape: SketchShape) -> float:
    """The angle of a sector. One that is much thinner than its fellows may be too thin to point at."""
    start, end = shape.get("arc", (0, 0))
    return abs(end - start)


def _spots(shape: SketchShape) -> Array:
    """Points of a shape that a label may point at."""
    kind, points = shape["kind"], np.reshape(shape["points"], (-1, 2))
    if kind == "sector":
        return np.average(shape["ring"], weights=[1, 4]) * directions(sum(shape["arc"]) / 2)[None]
    if kind == "cones":
        return _DISC[sum((_HALF_SPHERE @ np.transpose(cone)).min(axis=1) > 0 for cone in shape["cones"]) == 1]
    if kind == "faces":
        margins = (_HALF_SPHERE @ np.transpose(shape["cones"][0])).min(axis=1)
        return _DISC[np.argsort(np.abs(margins))[:12]]
    if kind == "circle":
        return points + shape["radius"] * directions(np.array([0.6, 2.5]))
    if kind == "area":
        return points.mean(axis=0, keepdims=True) if np.ptp(points, axis=0).all() else points[:0]
    if kind in ("line", "arrow"):
        points = points[len(points) // 4 : len(points) - len(points) // 4]  # a curve may end under a letter
        return np.vstack([0.8 * points[1:] + 0.2 * points[:-1], 0.2 * points[1:] + 0.8 * points[:-1]])
    return points if kind == "dots" else points[:0]


class Sketch:
    """`legend` maps colours to the labels that point at them. `box` is left, bottom, right and top."""

    def __init__(
        self, title: str, legend: dict[Any, str] | None = None, box: Sequence[float] = (-1.1, -1.1, 1.1, 1.1)
    ) -> None:
        self.title, self.legend, self.box = title, legend or {}, list(box)
        self.shapes: list[SketchShape] = []
        self.handles: list[SketchHandle] = []
        self.spots: dict[Colour, list[Any]] = {}  # where a label may point, if shapes overlap too much to say

    def finished(self) -> Sketched:
        """Labels go to the right and the left in turn, and point at the nearest thing of their colour."""
        labels: list[SketchLabel] = []
        for colour, name in self.legend.items():
            shapes = [each for each in self.shapes if each["colour"] == colour]
            widest = max(map(_turn, shapes), default=0)
            found = [(each["kind"], _spots(each)) for each in shapes if not 0 < _turn(each) < widest / 3]
            filled = [spot for kind, spots in found if kind in ("area", "sector", "cones") for spot in spots]
            if spots := self.spots.get(colour, filled or [spot for _, spots in found for spot in spots]):
                toward = [(-1) ** len(labels), 0.3 * (-1) ** (len(labels) // 2)]
                at = _short(spots[np.argmax(np.dot(spots, toward))])
                mark = (
                    "area"
                    if filled or shapes[0].get("fill")
                    else "dots"
                    if shapes[0]["kind"] == "dots"
                    else "line"
                )
                labels.append(SketchLabel(name, colour, at, mark, shapes[0].get("dash", [])))
        return Sketched(self.title, self.box, self.shapes, self.handles, labels)

    def _add(self, kind: str, colour: Colour, points: ArrayLike, **style: Any) -> None:
        shape: Any = {"kind": kind, "colour": colour, "points": _short(points), **style}
        self.shapes.append(shape)

    def line(self, points: Sequence[Any] | Array, colour: Colour, width: float = 1.5, **style: Any) -> None:
        self._add("line", colour, points, width=width, **style)

    def arrow(self, start: ArrayLike, end: ArrayLike, colour: Colour, width: float = 2) -> None:
        self._add("arrow", colour, np.array([start, end]), width=width)

    def area(self, points: ArrayLike, colour: Colour, alpha: float = 0.3) -> None:
        self._add("area", colour, points, alpha=alpha)

    def block(self, x: float, y: float, width: float, height: float, colour: Colour, alpha: float) -> None:
        self.area([[x, y], [x + width, y], [x + width, y + height], [x, y + height]], colour, alpha)

    def dots(self, points: ArrayLike, colour: Colour, radius: float = 2.2, **style: Any) -> None:
        self._add("dots", colour, np.reshape(points, (-1, 2)), radius=radius, **style)

    def text(self, text: str, at: ArrayLike, colour: Colour = "muted", align: str = "center") -> None:
        self._add("text", colour, np.array([at]), text=text, align=align)

    def chips(self, labels: ArrayLike, points: ArrayLike, radius: float = 0.07) -> None:
        """Labels as lettered discs, of this radius unless that is larger than the usual size."""
        self._add("chips", "ink", points, labels=np.ravel(labels).tolist(), radius=radius)

    def circle(self, radius: float, colour: Colour, centre: ArrayLike = (0, 0), **style: Any) -> None:
        self._add("circle", colour, np.array([centre]), radius=float(radius), **style)

    def ray(self, bearing: float, colour: Colour, inner: float = 0, outer: float = 1, **style: Any) -> None:
        self.line(np.outer([inner, outer], directions(bearing)), colour, **style)

    def boundary(self, normal: Array, colour: Colour, **style: Any) -> None:
        self.ray(np.arctan2(normal[1], normal[0]) + np.pi / 2, colour, -1, 1, **style)

    def sector(
        self, start: float, width: float, colour: Colour, alpha: float = 0.3, ring: Sequence[float] = (0, 1)
    ) -> None:
        """The part of a ring, or of the unit disc, between two bearings."""
        self._add("sector", colour, [], arc=_short([start, start + width]), ring=_short(ring), alpha=alpha)

    def sectors(
        self, arcs: Sectors, chosen: Array, colour: Colour, alpha: float = 0.3, ring: Sequence[float] = (0, 1)
    ) -> None:
        """The chosen sectors, with neighbours joined so that no seam shows."""
        edges = np.append(arcs.start, arcs.start[0] + 2 * np.pi)
        for start, end in edges[np.flatnonzero(np.diff(chosen * 1, prepend=0, append=0))].reshape(-1, 2):
            self.sector(start, end - start, colour, alpha, ring)

    def wedge(
        self, normal: Array, other: Array, colour: Colour, alpha: float = 0.3, ring: Sequence[float] = (0, 1)
    ) -> None:
        """Where two halfspaces of the plane differ."""
        first, second = complex(*normal), complex(*other)
        for side in (np.pi / 2, -np.pi / 2):
            self.sector(np.angle(first) + side, np.angle(second * first.conjugate()), colour, alpha, ring)

    def cones(self, cones: Sequence[Array], colour: Colour, alpha: float = 0.3) -> None:
        """On the near half of the unit sphere, one cone of space, or what lies in just one of two."""
        self._add("cones", colour, [], cones=[cone.round(7) for cone in cones], alpha=alpha)

    def faces(self, normals: Array, colour: Colour, width: float = 2, only: int | None = None) -> None:
        self._add("faces", colour, [], cones=[normals.round(7)], width=width, only=only)

    def globe(self) -> None:
        self._add("globe", "ink", [])

    def drag(self, label: str, point: Array, setting: str, index: int = 0, scale: float = 1) -> None:
        """A handle on point `index` of a setting that lists points, drawn `scale` times as large."""
        self.handles.append(SketchHandle("point", label, _short(scale * point), setting, index, [1 / scale]))

    def slide(self, label: str, at: ArrayLike, setting: str, per_unit: ArrayLike, index: int = 0) -> None:
        """A handle that changes a number by `per_unit`·(its move)."""
        self.handles.append(SketchHandle("slide", label, _short(at), setting, index, _short(per_unit)))

    def turn(self, label: str, at: ArrayLike, setting: str, index: int = 0, per_degree: float = 1) -> None:
        """A handle that changes a number as it goes round the origin."""
        self.handles.append(SketchHandle("turn", label, _short(at), setting, index, [per_degree]))

    def switch(self, label: str, at: ArrayLike, setting: str, member: int) -> None:
        """A button that adds a member to a setting that is a set, or takes it out."""
        self.handles.append(SketchHandle("switch", label, _short(at), setting, member, []))

    def rows(self, W: Array, setting: str, scale: float = 1, shafts: bool = True) -> None:
        """The rows of a matrix, as arrows whose tips can be dragged."""
        for tip in scale * W if shafts else ():
            self.arrow([0, 0], tip * max(0, 1 - 0.06 / max(np.hypot(*tip), 0.06)), "truth", 1.2)
        self.chips(range(len(W)), scale * W)
        for label, row in enumerate(W):
            self.drag(f"Arrow {letter(label)}", row, setting, label, scale)
