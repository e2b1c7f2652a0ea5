"""The short way to each theorem, and the map of all the steps."""

from dataclasses import dataclass, replace

import networkx as nx

from lsr.figures.contract import Picture
from lsr.figures.drawing import Drawing
from lsr.figures.settings import Values
from lsr.proofs.outline import STEPS, ProofStep, graph
from lsr.topics.proof.evidence import in_reading_order
from lsr.topics.proof.sketch import Sketched
from lsr.topics.text.rich import Node, rich

# The steps that carry each theorem's idea. The rest are their details.
SHORT_WAYS = {
    "theorem-1": ("definition-1", "lemma-6", "union", "claim-1", "claim-5"),
    "theorem-2": ("claim-3", "lemma-4", "by-label", "lemma-17", "lemma-1"),
}


@dataclass(frozen=True)
class MapNode:
    """`rests` has all the steps that this one rests on, and `uses` those that it names."""

    id: str
    name: str
    title: str
    road: str
    whose: str
    at: list[int]
    uses: list[str]
    rests: list[str]


@dataclass(frozen=True)
class ShortWay:
    """`ideas` has a small picture for each step on the way."""

    theorem: str
    gist: list[Node]
    ideas: dict[str, Sketched]


@dataclass(frozen=True)
class ProofMap(Picture, script="map.js"):
    nodes: list[MapNode]
    ways: list[ShortWay]


def _node(step: ProofStep) -> MapNode:
    whose, rests = "repaired" if step.is_repaired else step.whose, sorted(nx.ancestors(graph(), step.id))
    return MapNode(step.id, step.name, step.title, step.road, whose, step.at, step.uses, rests)


def _first_picture(name: str) -> Sketched:
    (shown,) = (each for each in in_reading_order() if each.view == name)
    values = Values()
    for setting in shown.settings:
        setattr(values, setting.name, setting.start(values))
    sketch = shown.evidence(vars(values)).sketches[0].finished()
    return replace(
        sketch, shapes=[each for each in sketch.shapes if each["kind"] != "text"]
    )  # it names handles


def draw(settings: Values) -> Drawing:
    ways = [
        ShortWay(theorem, rich(STEPS[theorem].gist), {name: _first_picture(name) for name in ideas})
        for theorem, ideas in SHORT_WAYS.items()
    ]
    facts = {"steps": len(STEPS), "results": sum(len(each.results) for each in STEPS.values())}
    return Drawing(ProofMap([_node(step) for step in STEPS.values()], ways), facts=facts)
