"""A picture as a list of shapes and handles, which web/figures/proof/sketch.js draws.

Every step's picture is computed here in Python, beside its numbers, so no mathematics is repeated in
JavaScript. Coordinates are the picture's own, with y upward. A colour is a role, or a label's number.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array
from lsr.plane import Sectors, directions
from lsr.topics.cafe.letters import letter

Colour = str | int
DASH = (5, 4)


def _short(values: ArrayLike) -> Any:
    return np.asarray(values, dtype=float).round(4).tolist()


class Sketch:
    """`legend` maps colours to what they mean. `box` is left, bottom, right and top."""

    def __init__(
        self, title: str, legend: dict[Any, str] | None = None, box: Sequence[float] = (-1.1, -1.1, 1.1, 1.1)
    ) -> None:
        self.title, self.legend, self.box = title, legend or {}, list(box)
        self.shapes: list[dict[str, Any]] = []
        self.handles: list[dict[str, Any]] = []

    def data(self) -> dict[str, Any]:
        legend = [{"name": name, "colour": colour, "mark": "area"} for colour, name in self.legend.items()]
        return {**vars(self), "legend": legend}

    def _add(self, kind: str, colour: Colour, points: ArrayLike, **style: Any) -> None:
        self.shapes.append({"kind": kind, "colour": colour, "points": _short(points), **style})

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
        self._add("faces", colour, [], normals=normals.round(7), width=width, only=only)

    def globe(self) -> None:
        self._add("globe", "ink", [])

    def _handle(self, kind: str, label: str, at: ArrayLike, setting: str, **how: Any) -> None:
        self.handles.append({"kind": kind, "label": label, "at": _short(at), "setting": setting, **how})

    def drag(self, label: str, point: Array, setting: str, index: int = 0, scale: float = 1) -> None:
        """A handle on point `index` of a setting that lists points, drawn `scale` times as large."""
        self._handle("point", label, scale * point, setting, index=index, scale=scale)

    def slide(
        self, label: str, at: ArrayLike, setting: str, per_unit: ArrayLike, index: int | None = None
    ) -> None:
        """A handle that changes a number by `per_unit`·(its move)."""
        self._handle("slide", label, at, setting, index=index, rate=_short(per_unit))

    def turn(
        self, label: str, at: ArrayLike, setting: str, index: int | None = None, per_degree: float = 1
    ) -> None:
        """A handle that changes a number as it goes round the origin."""
        self._handle("turn", label, at, setting, index=index, rate=per_degree)

    def switch(self, label: str, at: ArrayLike, setting: str, member: int) -> None:
        """A button that adds a member to a setting that is a set, or takes it out."""
        self._handle("switch", label, at, setting, member=member)

    def rows(self, W: Array, setting: str, scale: float = 1) -> None:
        """The rows of a matrix, as labels that can be dragged."""
        self.chips(range(len(W)), scale * W)
        for label, row in enumerate(W):
            self.drag(f"Row {letter(label)}", row, setting, label, scale)
