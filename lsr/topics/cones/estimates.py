"""Monte Carlo estimates in figures: how they run, and how they and their bounds are drawn.

A live estimate carries its history and its first points, so replay.js can play it back without Python.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Picture, Progress, Rows
from lsr.figures.drawing import Drawing, Number, estimated
from lsr.figures.formats import decimals, interval, percent
from lsr.figures.settings import Choice, Flag
from lsr.geometry.estimate import FIRST_BATCH, MAX_SAMPLES, Estimate, Stream

FIRST_SAMPLES = 200
SINGLE_STEPS = 50  # after these, the history keeps an estimate whenever the samples have grown by GROWTH
GROWTH = 1.1
# Samples times the numbers that each one takes: a few seconds of work, and at most ten million samples.
MOST_WORK, LEAST_COST = 160_000_000, 16
# With nothing counted no relative precision is ever reached, so the upper limit has to do.
MOST_FRUITLESS = 200_000

OURS: dict[str, Any] = {"colour": "bound", "dash": (10, 3, 2, 3)}
PAPERS: dict[str, Any] = {"colour": "bound", "dash": (7, 4)}
UNION: dict[str, Any] = {"colour": "bound", "dash": (2, 3)}

PRECISION = Choice(
    "precision",
    "Stop at",
    "2",
    {share: f"±{share}%" for share in ("10", "5", "2", "1", "0.5")},
    help="Sampling stops when half the 95% interval is this share of the estimate",
)
OUR_BOUNDS = Flag(
    "bounds",
    "Show our bounds",
    False,
    help="The paper leaves its constants open. These explicit bounds are ours, and not peer reviewed.",
)


def measured(name: str, x: Sequence[float], estimates: Sequence[Estimate], **style: Any) -> Series:
    """A series with the intervals of those estimates that have one."""
    low, high = (
        [getattr(each, end) if each.samples else np.nan for each in estimates] for end in ("low", "high")
    )
    style = {"mark": "both", "colour": "wrong", **style}
    return Series(name, x, [each.value for each in estimates], low=low, high=high, **style)


def yours(x: float) -> Series:
    """An upright line at the visitor's own setting."""
    return Series("", [x], mark="rule", colour="muted")


def with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    """The facts of an estimate that has no tile."""
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def in_words(estimate: Estimate, write: Callable[[float], str] = percent) -> str:
    """For a sentence: an exact value, or an estimate with its interval."""
    value = write(estimate.value)
    return f"about {value} ({interval(estimate, write)})" if estimate.samples else value


@dataclass(frozen=True)
class EstimateHistory:
    """Each row of `history` is samples, value, low, high. Each of `points` is a point's coordinates, whether it
    counted, and its sample's number. `curves` identifies the figure's second chart, which is there once `whole`."""

    method: str
    is_share: bool
    is_known: bool
    history: Rows
    points: Rows
    ending: str
    curves: int
    whole: bool


@dataclass(frozen=True)
class EstimatedPicture(Picture):
    """A picture with a live estimate. `live` fills in the `stream`."""

    stream: EstimateHistory = field(
        default=EstimateHistory("", True, False, (), (), "", 0, False), kw_only=True
    )


@dataclass(frozen=True)
class Quantity:
    """What is estimated. The number `name` is its `exact` value, or else the estimate.

    An error is a share of the customers, and anything else is an area. The word `answer` gives it in a sentence.

    `place` turns sampled points into the coordinates at which they are drawn: in the figure's picture, or
    in `landing`, a chart without series. `call` begins the public call that gives the same estimate.
    """

    name: str
    label: str
    stream: Stream
    exact: float | None = None
    place: Callable[[Array], Array] | None = None
    landing: Chart | None = None
    is_error: bool = True
    call: str = ""
    exact_code: str = ""


def live(
    quantity: Quantity, precision: str, picture: Callable[[bool], Drawing], quick: bool, curves: object = None
) -> Iterator[Drawing]:
    """A drawing after the first samples, and more until the estimate stops.

    `picture(whole)` is the rest of the figure. Unless that is `quick`, it is first drawn without its curves.
    Meanwhile the browser keeps those that it has, if `curves`, which says what they depend on, is unchanged.
    """
    run, rest = _Sampling(quantity, float(precision) / 100, curves), picture(quick)
    run.take_singly(FIRST_SAMPLES)
    yield run.added_to(rest, whole=quick)
    rest = rest if quick else picture(True)
    run.take_singly(FIRST_BATCH - FIRST_SAMPLES)
    yield run.added_to(rest)
    while not run.ending:
        run.record([quantity.stream.advance(quantity.stream.next_batch(run.limit))])
        yield run.added_to(rest)


class _Sampling:
    """It stops where `Stream.run` does, so the page and the library give the same number."""

    def __init__(self, quantity: Quantity, precision: float, curves: object) -> None:
        self.quantity, self.precision, sampler = quantity, precision, quantity.stream.sampler
        self.limit = MOST_WORK // max(sampler.cost, sampler.width, LEAST_COST)
        self.history: list[Estimate] = []
        self.points: list[list[float]] = []
        self.done, self.curves = 0.0, zlib.crc32(repr(curves).encode())

    def take_singly(self, n: int) -> None:
        before = self.quantity.stream.samples
        draws, estimates = self.quantity.stream.one_by_one(n)
        self.record(estimates)
        found = ~np.isnan(draws.points[..., 0])
        if self.quantity.place and found.any():
            places = self.quantity.place(draws.points[found]).tolist()
            rows = zip(places, draws.counted[found].tolist(), found.nonzero()[0].tolist(), strict=True)
            self.points = self.points + [
                [*map(_four_digits, at), int(counted), before + row + 1] for at, counted, row in rows
            ]

    def record(self, estimates: Sequence[Estimate]) -> None:
        for each in estimates:
            last = each is estimates[-1]
            if last or each.samples <= SINGLE_STEPS or each.samples >= GROWTH * self.history[-1].samples:
                self.history.append(each)

    @property
    def ending(self) -> str:
        """Why sampling has stopped, or "" if it goes on."""
        now, wanted = self.history[-1], f"±{self.precision * 100:g}%"
        if now.samples >= FIRST_BATCH and now.within(self.precision):
            return f"The interval is within {wanted}."
        if now.samples >= MOST_FRUITLESS and not now.value:
            return "Nothing was counted, so sampling gives only an upper limit."
        return f"Sampling stopped short of {wanted}." if now.samples >= self.limit else ""

    def added_to(self, rest: Drawing, whole: bool = True) -> Drawing:
        quantity, now = self.quantity, self.history[-1]
        write = percent if quantity.is_error else decimals
        numbers = [estimated("estimate", "Estimated", now, self._colour, write, self._code())]
        facts = {"samples": now.samples, **with_interval(quantity.name, now)}
        if (exact := quantity.exact) is not None:
            numbers.append(
                Number(quantity.name, "Exact", exact, write(exact), "", "ink", code=quantity.exact_code)
            )
            facts = {"samples": now.samples}
        stream = EstimateHistory(
            method=quantity.stream.sampler.method,
            is_share=quantity.is_error,
            is_known=exact is not None,
            history=[[each.samples, each.value, each.low, each.high] for each in self.history],
            points=[] if quantity.landing else self.points,
            ending=self.ending,
            curves=self.curves,
            whole=whole,
        )
        assert isinstance(rest.picture, EstimatedPicture)
        return replace(
            rest,
            picture=replace(rest.picture, stream=stream),
            words={"answer": in_words(now, write) if exact is None else write(exact), **rest.words},
            numbers=[*numbers, *rest.numbers],
            facts={**facts, **rest.facts},
            charts=[self._chart(), *rest.charts, *self._landing()],
            progress=None if self.ending else self._progress(),
        )

    @property
    def _colour(self) -> str:
        return "wrong" if self.quantity.is_error else "ink"

    def _code(self) -> str:
        if not self.quantity.call:
            return ""
        now = self.history[-1]
        usual = self.ending and now.within(self.precision) and now.samples < MAX_SAMPLES
        most = "" if usual else f", max_samples={now.samples}"
        return f"{self.quantity.call}, precision={self.precision}{most}).value"

    def _progress(self) -> Progress:
        now, needed = self.history[-1], float(MOST_FRUITLESS)
        if now.value:
            needed = now.samples * ((now.high - now.low) / (2 * self.precision * now.value)) ** 2
        self.done = max(self.done, now.samples / max(min(needed, self.limit), FIRST_BATCH, now.samples + 1))
        return Progress(self.done, f"{now.samples:,} samples")

    def _chart(self) -> Chart:
        quantity, now = self.quantity, self.history[-1]
        samples = [each.samples for each in self.history]
        series = [measured("estimate", samples, self.history, mark="line", colour=self._colour)]
        if quantity.exact is not None:
            series.append(Series("exact", y=[quantity.exact], mark="rule", colour="truth"))
        # The first intervals are as wide as can be, and would flatten the rest.
        top = max(2 * (quantity.exact or now.value), 1.15 * now.high)
        across = Axis("Samples", log=True, low=1, high=max(FIRST_BATCH, now.samples))
        up = Axis(quantity.label, low=0, high=top, unit="%" if quantity.is_error else "")
        alt = "Its 95% interval narrows as the samples grow."
        return Chart("The estimate and its 95% interval", across, up, series, alt)

    def _landing(self) -> list[Chart]:
        if self.quantity.landing is None:
            return []
        x, y, counted, _ = np.reshape(self.points, (-1, 4)).T
        kinds = [
            ("not counted", counted == 0, "muted", "circle"),
            ("counted", counted == 1, self._colour, "diamond"),
        ]
        series = [
            Series(name, x[rows], y[rows], "dots", colour, symbol=symbol)
            for name, rows, colour, symbol in kinds
            if rows.any()
        ]
        return [replace(self.quantity.landing, series=series)]


def _four_digits(value: float) -> float:
    return float(f"{value:.4g}")
