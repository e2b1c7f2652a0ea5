"""docs/proofs.md, from the same text as the steps: `python -m lsr.proofs.document > docs/proofs.md`."""

import re
import textwrap

from lsr.proofs import PAPER_URL
from lsr.proofs.outline import STEPS, ProofStep

INTRODUCTION = f"""# Our proofs

[The paper]({PAPER_URL})
states its geometric bounds up to a constant. The app draws bounds with the constants filled in, and this
page proves them. **These proofs are this project's own and are not peer reviewed.** Throughout, $x$ is a
standard Gaussian in $d ≥ 2$ dimensions, $θ$ is the largest angle between matching normals, and $Γ$ is Gaussian
surface area. `lsr/geometry/bounds.py` computes the bounds.

Each proof is also a step of `/proof`, with a picture and both sides as live numbers. The text of both is in
`lsr/proofs/text/`; after changing it, run `python -m lsr.proofs.document > docs/proofs.md`."""


def _paragraph(text: str, bullet: str = "") -> str:
    """Links into the app become their words, and no formula is broken across lines."""
    plain = re.sub(r"\[([^\]$]+)\]\(proof\?.*?\)", r"\1", text)
    unbroken = re.sub(r"\$[^$]+\$| (?=\d+[.)] )", lambda part: part[0].replace(" ", "\0"), plain)
    wrapper = textwrap.TextWrapper(
        108, bullet, " " * len(bullet), break_long_words=False, break_on_hyphens=False
    )
    return wrapper.fill(unbroken).replace("\0", " ")


def _statement(step: ProofStep) -> list[str]:
    formula = re.sub(r"\\color\{\w+\} ", "", step.formula)
    return [_paragraph(step.claim), f"```math\n{formula}\n```"]


def document() -> str:
    parts = [INTRODUCTION]
    for step in STEPS.values():
        if step.whose == "ours":
            lines = (_paragraph(text, f"{place}. ") for place, (_, text) in enumerate(step.why, start=1))
            where = f"{step.section}. `/proof?step={step.id}`"
            parts += [f"## {step.title}", where, *_statement(step), "\n".join(lines)]
    parts.append("## Additions to the paper's steps")
    for step in STEPS.values():
        if step.ours:
            where = f"{step.section}. `/proof?step={step.id}`"
            parts += [f"### {step.name}", where, *_statement(step), _paragraph(step.ours)]
    return "\n\n".join(parts)


if __name__ == "__main__":
    print(document())
