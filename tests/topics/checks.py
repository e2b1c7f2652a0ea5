"""What must hold for any figure at any setting."""

import ast
import contextlib
import io
import json
import math
import re

import numpy as np
import pytest

import lsr
from lsr.figures.formats import percent

SLACK = 1e-9


def check_figure(figure):
    """Every bound lies above what it bounds, and every tile shows its own number."""
    drawing, numbers = figure.drawing, figure.numbers
    json.loads(drawing.json)
    assert len({number.name for number in drawing.numbers}) == len(drawing.numbers), figure
    for number in drawing.numbers:
        _check_tile(number, figure)
        if number.bounds:
            least = numbers.get(f"{number.bounds}_low", numbers[number.bounds])
            assert not number.value < least - SLACK, (figure, number)
    for chart in drawing.charts:
        for upper in (series for series in chart.series if series.bounds):
            bounded = [series for series in chart.series if series.name == upper.bounds]
            assert bounded, (figure, upper.bounds)
            for lower in bounded:
                _check_above(upper, lower, figure)
    words = " ".join(
        [drawing.caption, *(f"{each.label} {each.text} {each.note}" for each in drawing.numbers)]
    )
    assert not re.search(
        r"\b(nan|inf|None)\b|(?<![\d.,])1 (of the [\d,]+ )?(pair|arc|point|cut)s\b", words
    ), words


def _check_tile(number, figure):
    if number.range:
        assert number.range[0] - SLACK <= number.value <= number.range[1] + SLACK, (figure, number)
    if shown := re.fullmatch(r"([\d.]+)%", number.text):
        assert float(shown[1]) == pytest.approx(100 * number.value, rel=0.006, abs=1e-9), (figure, number)
        for threshold in (0, 0.5, 1):
            assert (float(shown[1]) == 100 * threshold) == (percent(number.value) == percent(threshold)), (
                number
            )


def _check_above(upper, lower, figure):
    """A bound is compared at the same x, or between its own points, with the low end of an estimate."""
    y = np.array(lower.y, dtype=float)
    least = y if lower.low is None else np.fmin(y, np.array(lower.low, dtype=float))
    if upper.mark == "rule":
        limit = np.max(upper.y)
    else:
        limit = np.interp(lower.x, upper.x, np.array(upper.y, dtype=float), left=np.inf, right=np.inf)
    assert not (least > limit * (1 + 1e-6) + SLACK).any(), (figure, upper.name, least, limit)


def check_code(figure):
    """ "Show the code" uses public names only, and prints each headline number under its own name."""
    for node in ast.walk(ast.parse(figure.code)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
            assert not any(module.startswith("lsr.") for module in modules), figure.code
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "lsr":
            assert node.attr in lsr.__all__, figure.code
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(figure.code, {})
    printed = {name: float(value) for name, value in map(str.split, output.getvalue().splitlines())}
    shown = {number.name: float(number.value) for number in figure.drawing.numbers}
    assert printed == pytest.approx(shown, rel=1e-6, abs=1e-12, nan_ok=True), figure.code
    assert not all(map(math.isnan, printed.values())), figure


def tiles(figure):
    return {number.name: number for number in figure.drawing.numbers}


def controls(figure):
    return {item["name"]: item for item in figure.envelope(live=True)["controls"]}
