"""An estimate that its visitor steps, plays and pauses; web/draw/stream.js is the other half.

The browser asks for each batch when it has drawn the last, so a closed tab costs nothing.
"""

from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from lsr.checks import Array
from lsr.geometry.estimate import Estimate, Stream
from lsr.ui.charts import Axis, Chart, Series
from lsr.ui.controls import Controls
from lsr.ui.figure import Number, decimals, figure, interval, message, percent

FIRST_SAMPLES = 200
POINTS_KEPT = 1200
MOST_SAMPLES = 10_000_000
# With nothing counted no relative precision is ever reached, so the upper limit has to do.
MOST_FRUITLESS = 200_000
NUMBERS_A_BATCH = 2_000_000
PRECISIONS = {"10": "±10%", "5": "±5%", "2": "±2%", "1": "±1%", "0.5": "±0.5%"}
# A measurement, our explicit bound and the paper's form of it look the same in every chart.
OURS: dict[str, Any] = {"colour": "proper"}
PAPERS: dict[str, Any] = {"colour": "logistic", "dash": (7, 4)}


def precision_control(row: Controls) -> float:
    explained = "Play stops when half the 95% interval is this share of the estimate"
    return float(row.menu("precision", "Stop at", "2", PRECISIONS, help=explained)) / 100


def measured(name: str, x: Sequence[float], estimates: Sequence[Estimate], **style: Any) -> Series:
    """A series with the intervals of those estimates that have one."""
    low, high = (
        [getattr(each, end) if each.samples else None for each in estimates] for end in ("low", "high")
    )
    style = {"mark": "both", "colour": "wrong", **style}
    return Series(
        name, x, [each.value for each in estimates], low=np.array(low), high=np.array(high), **style
    )


@dataclass(frozen=True)
class Quantity:
    """What is estimated. `place` turns sampled points into the coordinates at which they are drawn."""

    name: str
    identity: Hashable
    start: Callable[[], Stream]
    place: Callable[[Array], Array] | None
    exact: float | None = None
    is_share: bool = True

    def write(self, value: float) -> str:
        return percent(value) if self.is_share else decimals(value)


class Run:
    """One visitor's estimate, with the latest points and a history that thins as it lengthens."""

    def __init__(self, quantity: Quantity) -> None:
        self.quantity, self.stream = quantity, quantity.start()
        self.history: list[Estimate] = []
        self.points: deque[list[float]] = deque(maxlen=POINTS_KEPT)

    def take(self, n: int) -> None:
        shown = min(n, FIRST_SAMPLES)
        if n > shown:
            self.stream.advance(n - shown)
        draws, estimates = self.stream.one_by_one(shown)
        for estimate in estimates:
            if not self.history or estimate.samples > 1.05 * self.history[-1].samples:
                self.history.append(estimate)
        found = ~np.isnan(draws.points[..., 0])
        if self.quantity.place:
            rows = np.column_stack([self.quantity.place(draws.points[found]), draws.counted[found]])
            self.points.extend([float(f"{value:.4g}") for value in row] for row in rows.tolist())

    def play(self) -> None:
        sampler = self.stream.sampler
        self.take(min(1 + self.stream.samples // 4, NUMBERS_A_BATCH // max(sampler.cost, sampler.width, 16)))

    def ending(self, precision: float) -> str:
        """Why playing has stopped, or "" if there is reason to go on."""
        estimate = self.stream.estimate
        if estimate.samples and estimate.within(precision):
            return f"Within ±{precision * 100:g}%."
        if estimate.samples >= MOST_FRUITLESS and not estimate.value:
            return "Nothing counted: only an upper limit is known."
        return f"Stopped short of ±{precision * 100:g}%." if estimate.samples >= MOST_SAMPLES else ""

    def chart(self) -> Chart:
        quantity, now = self.quantity, self.stream.estimate
        trail = [*self.history, now] if now.samples else []
        series = [measured("estimate, 95% interval", [each.samples for each in trail], trail, mark="line")]
        if quantity.exact is not None:
            series.append(Series("exact", y=[quantity.exact], mark="rule", dash=(5, 4)))
        # The first intervals are as wide as can be, and would flatten the rest.
        top = max(2 * (quantity.exact or now.value), 1.15 * now.high)
        across = Axis("samples", log=True, low=1, high=max(1000, now.samples))
        up = Axis("", low=0, high=top, unit="%" * quantity.is_share)
        return Chart(f"{quantity.name}, as samples arrive", across, up, series)


def stream_figure(
    kind: str, quantity: Quantity, precision: float, picture: Mapping[str, Any], numbers: Sequence[Number]
) -> None:
    """Draw a figure whose data has a `stream` too. Its buttons run only this part of the page again."""

    @st.fragment
    def show() -> None:
        run: Run | None = st.session_state.get("stream")
        request = message(kind) or {}
        if run is None or run.quantity.identity != quantity.identity:
            run = st.session_state["stream"] = Run(quantity)
            run.take(FIRST_SAMPLES)
        elif request.get("do") == "restart":
            run = st.session_state["stream"] = Run(quantity)
        elif request.get("do") == "play" and not run.ending(precision):
            run.play()
        elif request.get("do") in ("1", "100"):
            run.take(int(request["do"]))
        now = run.stream.estimate
        value, note = (quantity.write(now.value), interval(now, quantity.write)) if now.samples else ("–", "")
        first = [Number(f"{quantity.name}, estimated", value, note, "wrong")]
        if quantity.exact is not None:
            first.append(Number("Exact", quantity.write(quantity.exact), colour="ink"))
        stream = {
            "samples": now.samples,
            "method": run.stream.sampler.method,
            "points": list(run.points),
            "chart": run.chart(),
            "ending": run.ending(precision),
            "answered": request.get("serial"),
        }
        figure(kind, {**picture, "stream": stream}, numbers=[*first, *numbers])

    show()
