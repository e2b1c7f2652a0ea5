"""A step's text, typeset for the browser."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from lsr.proofs import PAPER_URL
from lsr.proofs.outline import STEPS, ProofStep
from lsr.topics.text.glossary import TERMS
from lsr.topics.text.rich import Node, formula, rich


@dataclass(frozen=True)
class Neighbour:
    id: str
    title: str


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
    purpose: list[Node]
    hint: str
    credit: list[Node]
    claim: list[Node]
    formula: list[Node]
    reasons: list[Reason]
    closing: list[Node]


def _wrapping(latex: str) -> list[Node]:
    """A formula in pieces that each begin at an outermost ≤, so that a narrow screen can break it there."""
    signs = [sign.start() for sign in re.finditer(r"\\le(sssim)? ", latex)]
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
    step, order = STEPS[step_id], [None, *(Neighbour(each.id, each.title) for each in STEPS.values()), None]
    at, gap = list(STEPS).index(step_id), step.printed if printed else None
    section = step.section if step.whose == "ours" else f"[{step.section}]({PAPER_URL})"
    credit = [", ".join(step.results), "Our example" if gap else step.credit, section]
    words = " · ".join(f"[{TERMS[key].name}](#{key})" for key in step.terms)
    why = [["", f"**The gap.** {gap.flaw}"], ["", f"**The repair.** {gap.repair}"]] if gap else step.why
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
        purpose=rich(f"**Why we need it.** {step.purpose}") if step.purpose and not gap else [],
        hint=(gap or step).hint,
        credit=rich(f"{'. '.join(filter(None, credit))}.\n\n{words}"),
        claim=rich(gap.claim if gap else step.claim),
        formula=_wrapping((gap or step).formula),
        reasons=[Reason(lights.split(), rich(text)) for lights, text in why],
        closing=rich(_closing(step)),
    )
