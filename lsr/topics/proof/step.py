"""A step as a drawing: its two sides, and the search for its worst case."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsr.figures.contract import Picture, Progress
from lsr.figures.drawing import Button, Drawing, Number, estimated
from lsr.figures.formats import decimals, percent
from lsr.figures.settings import Values, as_text
from lsr.geometry.estimate import Estimate
from lsr.proofs.outline import Misprint, ProofStep
from lsr.proofs.search import climb
from lsr.proofs.sides import Sides
from lsr.topics.proof import knobs
from lsr.topics.proof.evidence import Demonstration, Extra
from lsr.topics.proof.outline import ProofText, proof_text
from lsr.topics.proof.sketch import Sketched

DRAWINGS_PER_SEARCH = 20


@dataclass(frozen=True)
class ProofPicture(Picture, script="step.js"):
    """`sides` names the numbers that are drawn as bars. With `further`, the last chart comes after the proof."""

    text: ProofText
    sketches: list[Sketched]
    ranges: dict[str, knobs.HandleRange]
    sides: list[str]
    further: bool


def _digits(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) else decimals(value)


def _tile(name: str, label: str, value: float, colour: str = "", bounds: str = "") -> Number:
    return Number(name, label, value, _digits(value), "", colour, bounds=bounds)


def _extra(extra: Extra) -> Number:
    if isinstance(extra.value, Estimate):
        return estimated(extra.name, extra.label, extra.value, write=decimals)
    tile = _tile(extra.name, extra.label, extra.value)
    return replace(tile, text=extra.text or tile.text)


def _stated(step: ProofStep, printed: bool) -> ProofStep | Misprint:
    return step.printed if printed and step.printed else step


def _sides(step: ProofStep, printed: bool, sides: Sides) -> list[Number]:
    """Only an inequality that holds at every setting has its sides named "left" and "right"."""
    stated = _stated(step, printed)
    first, *_, last = re.findall(r"\\color\{(\w+)\}", stated.formula)
    if printed or step.hides_constant:
        left, right = ("printed_left", "printed_right") if printed else ("measured", "growth")
        return [_tile(left, stated.left, sides.left, first), _tile(right, stated.right, sides.right, last)]
    tiles = [_tile("left", step.left, sides.left, first)]
    for place, (label, value) in enumerate(zip(step.between, sides.between, strict=True), start=1):
        tiles.append(_tile(f"middle{place}", label, value, bounds=tiles[-1].name))
    return [*tiles, _tile("right", step.right, sides.right, last, tiles[-1].name)]


def _verdict(step: ProofStep, printed: bool, sides: Sides, tried: int) -> str:
    stated = _stated(step, printed)
    promise = f"“{stated.left}” is never above “{stated.right}”."
    if printed:
        return f"As printed, {promise} {'That holds here' if sides.holds else 'That fails here'}."
    if step.hides_constant:
        found = f"The largest ratio in {tried:,} tries. " if tried else ""
        return f"{found}The paper leaves a constant open, so the second number is only a rate of growth."
    if not sides.holds:
        verdict = "that fails."
    elif sides.right - sides.left < 1e-9:
        verdict = "the two are equal."
    else:
        verdict = f"it reaches {percent(round(sides.ratio, 6))} of that."
    where = f"In the worst case of {tried:,} tries," if tried else "Here"
    return f"This step says that {promise} {where} {verdict}"


def _buttons(shown: Demonstration) -> Iterator[Button]:
    if shown.searched and not shown.step.illustrates:
        yield Button("Try to break it", {"search": 1}, "Search for the worst case, at the sizes now set")
    if shown.printed:
        yield Button("Repair it", {"printed": None}, "Show the statement that holds")
    elif shown.step.printed:
        yield Button("See the gap in the paper", {"printed": 1}, "Show why this step needed a repair")


def drawing(shown: Demonstration, values: dict[str, Any], tried: int = 0) -> Drawing:
    step, found = shown.step, shown.evidence(values)
    sides = _sides(step, shown.printed, found.sides) if found.sides else []
    if _stated(step, shown.printed).shares:
        sides = [replace(each, text=percent(each.value)) for each in sides]
    extras, verdict = list(found.extras), step.illustrates
    if found.sides and step.hides_constant and not shown.printed and math.isfinite(found.sides.ratio):
        extras.insert(0, Extra("ratio", "the first ÷ the second", found.sides.ratio))
    if found.sides and (tried or not (found.note or verdict)):
        verdict = _verdict(step, shown.printed, found.sides, tried)
    ranges = {
        each.name: knobs.HandleRange(np.ravel(values[each.name]), each.low, each.high, each.decimals)
        for each in shown.settings
        if isinstance(each, knobs.Ranged)
    }
    picture = ProofPicture(
        proof_text(step.id, shown.printed),
        [sketch.finished() for sketch in found.sketches],
        {**ranges, **found.ranges},
        [each.name for each in sides],
        found.further is not None,
    )
    return Drawing(
        picture,
        [*sides, *map(_extra, extras)],
        f"{verdict} {found.note}".strip(),
        charts=[*found.charts, *filter(None, [found.further])],
        buttons=list(_buttons(shown)),
    )


def draw(shown: Demonstration, settings: Values) -> Drawing | Iterator[Drawing]:
    values = vars(settings)
    if values.get("search"):
        return _searching(shown, values)
    return drawing(shown, values, values.get("tried", 0))


def _searching(shown: Demonstration, start: dict[str, Any]) -> Iterator[Drawing]:
    """The worst case so far, again and again. The last one moves the link there."""

    def ratio(values: dict[str, Any]) -> float:
        sides = shown.evidence(values).sides
        return sides.ratio if sides else 0.0

    movable = {each.name: each for each in shown.settings if isinstance(each, knobs.Ranged)}
    moves = {name: movable[name].move() for name in shown.searched}
    for attempt in climb(ratio, start, moves, shown.tries, seed=start["tried"]):
        if attempt.tried % (shown.tries // DRAWINGS_PER_SEARCH) and attempt.tried > 1:
            continue
        tried, found = start["tried"] + attempt.tried, {name: attempt.values[name] for name in moves}
        link = {name: as_text(value) or "none" for name, value in found.items()}
        progress = Progress(
            attempt.tried / shown.tries, f"{tried:,} of {start['tried'] + shown.tries:,} tries"
        )
        yield replace(
            drawing(shown, attempt.values, tried),
            then={**link, "tried": tried, "search": None},
            chosen=found,
            progress=None if attempt.tried == shown.tries else progress,
        )
