"""Numbers as text. web/format.js repeats `percent` and `degrees`."""

import math
from collections.abc import Callable
from typing import Protocol

ROUNDING = 1e-12


class Estimate(Protocol):
    """A value with its 95% interval. One that took no `samples` is exact."""

    @property
    def value(self) -> float: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def samples(self) -> int: ...


def percent(share: float) -> str:
    """Three significant digits, and more where three would round to 50% or 100% from one side."""
    if abs(share) < ROUNDING:
        return "0%"
    places = max(0, 2 - math.floor(math.log10(abs(share) * 100) + 1e-9))
    for threshold in (0.5, 1):
        while abs(share - threshold) > ROUNDING and round(100 * share, places) == 100 * threshold:
            places += 1
    return f"{100 * share:.{places}f}%"


def degrees(radians: float) -> str:
    """One decimal, or two significant digits below 1°, so that a narrow angle never reads as zero."""
    value = math.degrees(radians)
    if abs(value) < 1e-9:
        return "0°"
    return f"{value:.{max(1, 1 - math.floor(math.log10(abs(value))))}f}°"


def decimals(value: float) -> str:
    """Three significant digits, or all those before the point."""
    text = f"{value:,.0f}" if abs(value) >= 99.95 or not value else f"{value:#.3g}"
    return f"−{text[1:]}" if value < 0 else text


def exactly(value: float) -> str:
    """A setting as it was typed, or a count."""
    return f"{value:,.12g}"


def interval(estimate: Estimate, write: Callable[[float], str] = percent) -> str:
    """The note that goes beside an estimate."""
    return f"95%: {write(estimate.low)}–{write(estimate.high)}" if estimate.samples else "exact"


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
