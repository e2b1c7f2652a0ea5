"""A step as a drawing: its text, its two sides, and the search for its worst case."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

import networkx as nx

from lsr.figures.contract import Progress
from lsr.figures.drawing import Button, Drawing, Number, Untyped, estimated
from lsr.figures.formats import decimals, percent
from lsr.figures.settings import Values, as_text
from lsr.geometry.estimate import Estimate
from lsr.proofs import PAPER_URL
from lsr.proofs.outline import STEPS, Step, graph
from lsr.proofs.search import climb
from lsr.proofs.sides import Sides
from lsr.topics.proof import knobs
from lsr.topics.proof.scene import Extra, Picture, Scene
from lsr.topics.text.glossary import TERMS
from lsr.topics.text.rich import Node, formula, rich

DRAWINGS_PER_SEARCH = 20


@cache
def outline() -> list[dict[str, Any]]:
    """The map, with all that each step rests on."""
    uses, shown = graph(), ("id", "name", "title", "road", "whose", "at", "uses")
    return [
        {
            **{name: getattr(step, name) for name in shown},
            "rests": sorted(nx.ancestors(uses, step.id)),
            "repaired": bool(step.printed),
        }
        for step in STEPS.values()
    ]


def _wrapping(latex: str) -> list[Node]:
    """A formula in pieces that each begin at an outermost ≤, so that a narrow screen can break it there."""
    signs = [sign.start() for sign in re.finditer(r"\\le(ssim)? ", latex)]
    cuts = [at for at in signs if latex.count("{", 0, at) == latex.count("}", 0, at)]
    pieces = [latex[start:end] for start, end in pairwise([0, *cuts, len(latex)])]
    return [formula(re.sub(r"^(\\le\w*)", r"\\;{\1}\\;", piece), block=True) for piece in pieces]


@cache
def _text(step_id: str, printed: bool) -> dict[str, Any]:
    step = STEPS[step_id]
    text = {
        name: getattr(step, name) for name in ("id", "title", "claim", "credit", "section", "hint", "see")
    }
    text |= {"names": ", ".join(step.results), "paper": PAPER_URL, "own": step.whose == "ours"}
    text["terms"] = rich(" · ".join(f"[{TERMS[key].name}](#{key})" for key in step.terms))
    if printed and step.printed:
        lines = [["wrong", step.printed.flaw, "The flaw"], ["", step.printed.repair, "The repair"]]
        text |= {
            "claim": step.printed.claim,
            "credit": "Our example",
            "hint": "",
        }
        return text | {"formula": _wrapping(step.printed.formula), "why": lines}
    lines = [*step.why, *([["", step.ours, "Ours"]] if step.ours else [])]
    return text | {"formula": _wrapping(step.formula), "why": lines}


def _digits(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) else decimals(value)


def _tile(name: str, label: str, value: float, colour: str = "", bounds: str = "") -> Number:
    return Number(name, label, value, _digits(value), "", colour, bounds=bounds)


def _extra(extra: Extra) -> Number:
    if isinstance(extra.value, Estimate):
        return estimated(extra.name, extra.label, extra.value, write=decimals)
    tile = _tile(extra.name, extra.label, extra.value)
    return replace(tile, text=extra.text or tile.text)


def _sides(step: Step, printed: bool, sides: Sides) -> list[Number]:
    """Only an inequality that holds at every setting has its sides named "left" and "right"."""
    if printed and step.printed:
        return [
            _tile("printed_left", step.printed.left, sides.left, "wrong"),
            _tile("printed_right", step.printed.right, sides.right, "improper"),
        ]
    if step.hides_constant:
        return [
            _tile("measured", step.left, sides.left, "wrong"),
            _tile("growth", step.right, sides.right, "improper"),
            _tile("ratio", "their ratio", sides.ratio),
        ]
    names = ["left", *(f"middle{place + 1}" for place in range(len(step.between))), "right"]
    values = [sides.left, *sides.between, sides.right]
    tiles = [_tile("left", step.left, sides.left, "wrong")]
    for below, name, label, value in zip(
        names, names[1:], [*step.between, step.right], values[1:], strict=False
    ):
        tiles.append(_tile(name, label, value, "improper" if name == "right" else "", below))
    return tiles


def _verdict(step: Step, printed: bool, sides: Sides, tried: int) -> str:
    if printed:
        return "Here it holds." if sides.holds else "Here the left side is the larger."
    if step.hides_constant:
        found = f"The largest ratio in {tried:,} tries. " if tried else ""
        return f"{found}The paper gives no constant here, so the ratio is all that can be shown."
    if not sides.holds:
        verdict = "the left side is larger, so the inequality fails."
    elif sides.right - sides.left < 1e-9:
        verdict = "the two sides are equal."
    else:
        verdict = f"the left side is {percent(round(sides.ratio, 6))} of the right."
    return f"The worst case in {tried:,} tries: {verdict}" if tried else f"Here {verdict}"


def _buttons(picture: Picture) -> Iterator[Button]:
    if picture.searched:
        yield Button("Try to break it", {"search": 1}, "Search for the worst case, at the sizes now set")
    if picture.printed:
        yield Button("Repair it", {"printed": None}, "Show the statement that holds")
    elif picture.step.printed:
        yield Button("Break the printed form", {"printed": 1}, "Show why this step needed a repair")


def drawing(picture: Picture, scene: Scene, values: dict[str, Any], tried: int = 0) -> Drawing:
    step, sides = picture.step, scene.sides
    verdict = _verdict(step, picture.printed, sides, tried) if sides and (tried or not scene.note) else ""
    ranges = {
        each.name: {"value": values[each.name], "low": each.low, "high": each.high, "decimals": each.decimals}
        for each in picture.settings
        if isinstance(each, knobs.Ranged)
    }
    data = {
        "text": _text(step.id, picture.printed),
        "outline": outline(),
        "sketches": [sketch.data() for sketch in scene.sketches],
        "ranges": {**ranges, **scene.ranges},
    }
    return Drawing(
        Untyped("proof/step", data),
        [*(_sides(step, picture.printed, sides) if sides else ()), *map(_extra, scene.extras)],
        f"{verdict} {scene.note}".strip(),
        charts=scene.charts,
        buttons=list(_buttons(picture)),
    )


def draw(picture: Picture, settings: Values) -> Drawing | Iterator[Drawing]:
    values = vars(settings)
    if values.get("search"):
        return _searching(picture, values)
    return drawing(picture, picture.scene(values), values, values.get("tried", 0))


def _searching(picture: Picture, start: dict[str, Any]) -> Iterator[Drawing]:
    """The worst case so far, again and again. The last one moves the link there."""

    def ratio(values: dict[str, Any]) -> float:
        sides = picture.scene(values).sides
        return sides.ratio if sides else 0.0

    movable = {each.name: each for each in picture.settings if isinstance(each, knobs.Ranged)}
    moves = {name: movable[name].move() for name in picture.searched}
    for attempt in climb(ratio, start, moves, picture.tries, seed=start["tried"]):
        if attempt.tried % (picture.tries // DRAWINGS_PER_SEARCH) and attempt.tried > 1:
            continue
        tried, done = start["tried"] + attempt.tried, attempt.tried == picture.tries
        best = drawing(picture, picture.scene(attempt.values), attempt.values, tried)
        found = {name: attempt.values[name] for name in moves}
        link = {name: as_text(value) or "none" for name, value in found.items()} | {"tried": tried}
        yield replace(
            best,
            picture=Untyped("proof/step", {**best.data, "found": link}),
            then={**link, "search": None},
            chosen=found,
            progress=None
            if done
            else Progress(
                attempt.tried / picture.tries, f"{tried:,} of {start['tried'] + picture.tries:,} tries"
            ),
        )
