"""What a chart's lines show, in words that their intervals bear out."""

from collections.abc import Sequence

import numpy as np

from lsr.experiments.trends import Trend
from lsr.figures.drawing import Number
from lsr.figures.formats import percent
from lsr.topics.cafe.experiment import LARGEST_ELLIPSOID
from lsr.topics.samples.lines import Line, Row

INVERSE = "falls about as 1/N"


def signed(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}".replace("-", "−")


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def named(*lines: Line) -> str:
    """Their titles, as they stand inside a sentence."""
    common = {"Learned": "the learned", "Logistic": "logistic", "Joint": "the joint", "Curved": "curved"}
    common |= {word: word.lower() for word in ("Reversal", "Wedge", "Decoy")} | {"Rescaled": "the rescaled"}
    parts = (line.title.partition(" ") for line in lines)
    return listed([common.get(first, first) + space + rest for first, space, rest in parts])


def pace(curve: Trend) -> str:
    """How the error falls with N; or "" if its interval cannot tell."""
    low, high = curve.slope - curve.margin, curve.slope + curve.margin
    if high < -0.7 and abs(curve.slope + 1) < 0.2:
        return INVERSE
    if low > -0.35 and curve.slope > -0.2:
        return "levels off" if curve.mean[0] > 1.5 * curve.mean[-1] else "hardly falls"
    if high < 0:
        return "falls, but more slowly than 1/N" if low > -1 else "is falling"
    return ""


def factor(curve: Trend) -> str:
    """What a doubling along the axis does to the error, with its interval."""
    powers = (curve.slope, curve.slope - curve.margin, curve.slope + curve.margin)
    value, low, high = (f"{float(f'{2**power:.2g}'):,g}" for power in powers)
    return f"{value} (between {low} and {high})" if np.isfinite(curve.margin) else value


def no_value(line: Line, rows: Sequence[Row], finished: bool) -> str:
    """What a tile shows in place of a number."""
    failures = [each["failure"] for each in rows if each["line"] == line.key]
    return "failed" if any(failures) and (finished or all(failures)) else "–" if finished else "…"


def error_number(line: Line, curve: Trend, at: float, otherwise: str) -> Number:
    """A tile with the error at the last value, `at`."""
    name = f"error_{line.key}"
    if at not in curve.x:
        return Number(name, line.title, np.nan, otherwise, colour=line.role)
    ends = (curve.low[-1], curve.high[-1]) if np.isfinite(curve.low[-1]) else None
    note = f"95%: {percent(ends[0])}–{percent(ends[1])}" if ends else ""
    return Number(name, line.title, curve.mean[-1], percent(curve.mean[-1]), note, line.role, range=ends)


def slope_number(line: Line, curve: Trend, noun: str, otherwise: str, code: str) -> Number:
    """A tile with the slope and its 95% interval."""
    slope, margin, known = curve.slope, curve.margin, bool(np.isfinite(curve.margin))
    return Number(
        f"{'exponent' if noun == 'exponent' else 'slope'}_{line.key}",
        f"{line.title}: {noun}",
        slope,
        signed(slope) if np.isfinite(slope) else otherwise,
        f"± {margin:.2f}" if known else "",
        line.role,
        code=code,
        range=(slope - margin, slope + margin) if known else None,
    )


def mishaps(lines: Sequence[Line], rows: Sequence[Row]) -> list[str]:
    """Sentences on the runs that were left out, or failed."""
    said = []
    if slow := [line for line in lines if not all(map(line.runs, line.problems))]:
        said.append(
            f"The paper's ellipsoid method is too slow past k·d = {LARGEST_ELLIPSOID}, "
            f"so those sizes are left out for {named(*slow)}."
        )
    failing: dict[tuple[str, str], list[Line]] = {}
    for line in lines:
        failures = [each["failure"] for each in rows if each["line"] == line.key]
        if failed := list(filter(None, failures)):
            share = "every run" if all(failures) else f"{len(failed)} of {len(failures)} runs"
            failing.setdefault((share, failed[0][:200].rstrip(".")), []).append(line)
    return said + [f"For {named(*each)}, {share} failed: {why}." for (share, why), each in failing.items()]
