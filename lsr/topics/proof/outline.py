"""The steps' text and their map, as the browser gets them."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import networkx as nx

from lsr.figures.contract import Picture
from lsr.proofs import PAPER_URL
from lsr.proofs.outline import STEPS, ProofStep, graph
from lsr.topics.text.glossary import TERMS
from lsr.topics.text.rich import Node, formula, rich

# The steps that carry each theorem's idea. The rest are their details.
SHORT_WAYS = (
    ("definition-1", "lemma-6", "union", "claim-1", "claim-5", "theorem-1"),
    ("claim-3", "lemma-4", "by-label", "lemma-17", "lemma-1", "theorem-2"),
)


@dataclass(frozen=True)
class MapNode:
    """`rests` has all the steps that this one rests on, and `uses` those that it names."""

    id: str
    name: str
    title: str
    gist: list[Node]
    road: str
    whose: str
    at: list[int]
    uses: list[str]
    rests: list[str]


@dataclass(frozen=True)
class ProofMap(Picture, script="map.js"):
    nodes: list[MapNode]
    ways: tuple[tuple[str, ...], ...] = SHORT_WAYS


@dataclass(frozen=True)
class Neighbour:
    id: str
    name: str


@dataclass(frozen=True)
class Reason:
    """A line of an argument, and the colours or parts that it lights in the picture."""

    lights: list[str]
    text: list[Node]


@dataclass(frozen=True)
class ProofText:
    """`place` is for the breadcrumb. `closing` has what we add, and the links to other steps."""

    id: str
    printed: bool
    place: str
    previous: Neighbour | None
    next: Neighbour | None
    title: str
    gist: list[Node]
    hint: str
    credit: list[Node]
    claim: list[Node]
    formula: list[Node]
    reasons: list[Reason]
    closing: list[Node]


@cache
def proof_map() -> ProofMap:
    def node(step: ProofStep) -> MapNode:
        whose, rests = "repaired" if step.is_repaired else step.whose, sorted(nx.ancestors(graph(), step.id))
        return MapNode(
            step.id, step.name, step.title, rich(step.gist), step.road, whose, step.at, step.uses, rests
        )

    return ProofMap([node(step) for step in STEPS.values()])


def _wrapping(latex: str) -> list[Node]:
    """A formula in pieces that each begin at an outermost ≤, so that a narrow screen can break it there."""
    signs = [sign.start() for sign in re.finditer(r"\\le(ssim)? ", latex)]
    cuts = [at for at in signs if latex.count("{", 0, at) == latex.count("}", 0, at)]
    pieces = [latex[start:end] for start, end in pairwise([0, *cuts, len(latex)])]
    return [formula(re.sub(r"^(\\le\w*)", r"\\;{\1}\\;", piece), block=True) for piece in pieces]


def _closing(step: ProofStep) -> str:
    def listed(start: str, steps: list[ProofStep]) -> str:
        links = ", ".join(f"[{each.name}](proof?step={each.id})" for each in steps)
        return f"{start} {links}. " if steps else ""

    onward = listed("It rests on", [STEPS[name] for name in step.uses])
    onward += listed("It is used by", [each for each in STEPS.values() if step.id in each.uses])
    onward += f"[See it at work]({step.see})." if step.see else ""
    return f"**What we add.** {step.ours}\n\n{onward}" if step.ours else onward


@cache
def proof_text(step_id: str, printed: bool) -> ProofText:
    step, order = STEPS[step_id], [None, *(Neighbour(each.id, each.name) for each in STEPS.values()), None]
    at, gap = list(STEPS).index(step_id), step.printed if printed else None
    section = step.section if step.whose == "ours" else f"[{step.section}]({PAPER_URL})"
    credit = [", ".join(step.results), "Our example" if gap else step.credit, section]
    words = " · ".join(f"[{TERMS[key].name}](#{key})" for key in step.terms)
    why = [["wrong", f"**The gap.** {gap.flaw}"], ["", f"**The repair.** {gap.repair}"]] if gap else step.why
    return ProofText(
        id=step.id,
        printed=printed,
        place=step.road,
        previous=order[at],
        next=order[at + 2],
        title=f"{gap.name}, as printed"
        if gap
        else f"{step.name}: {step.title}"
        if step.results
        else step.title,
        gist=rich((gap or step).gist),
        hint=(gap or step).hint,
        credit=rich(f"{'. '.join(filter(None, credit))}.\n\n{words}"),
        claim=rich(gap.claim if gap else step.claim),
        formula=_wrapping((gap or step).formula),
        reasons=[Reason(lights.split(), rich(text)) for lights, text in why],
        closing=rich(_closing(step)),
    )
