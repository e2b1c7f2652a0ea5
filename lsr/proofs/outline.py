"""The steps of the proofs, read from text/*.toml: the one source of /proof, /notes and docs/proofs.md."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import networkx as nx


@dataclass(frozen=True)
class Misprint:
    """A gap in the print, with an example. The step itself shows the repaired inequality."""

    name: str
    gist: str
    flaw: str
    formula: str
    left: str
    right: str
    repair: str
    shares: bool = False
    claim: str = "As printed, this step fails. The theorems survive its repair."
    hint: str = ""


@dataclass(frozen=True)
class ProofStep:
    """One screen of a proof. `formula` is LaTeX coloured by the picture's roles.

    `gist`, `purpose`, `claim`, `why` and `ours` are Markdown with formulas, and all other text is plain.

    Attributes
    ----------
    results : the paper's numbered results that belong to the step. The first gives it its `name`.
    gist : the claim in one short sentence of everyday words. `claim` states it in the paper's.
    purpose : why the proof needs it, in the same words.
    at : its column and row on the map.
    uses : the steps that it rests on directly.
    whose : "paper", "cited" (by the paper, from `source`) or "ours".
    terms : the words of the glossary that it needs.
    left, between, right : the names of the values in its inequality.
    shares : whether those values are shares, to be written in percent.
    hides_constant : whether `right` lacks an unknown constant, so that only the ratio has a meaning.
    illustrates : why the figure is no test of the claim, if it is none.
    why : the lines of the argument, each after the colours that it lights in the picture.
    ours : what this project adds to a step of the paper.
    see : a link to another page that shows the result at work.
    """

    id: str
    road: str
    name: str
    title: str
    section: str
    at: list[int]
    gist: str
    claim: str
    formula: str
    hint: str
    why: list[list[str]]
    results: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    whose: str = "paper"
    source: str = ""
    purpose: str = ""
    left: str = ""
    between: list[str] = field(default_factory=list)
    right: str = ""
    shares: bool = False
    hides_constant: bool = False
    illustrates: str = ""
    ours: str = ""
    printed: Misprint | None = None
    see: str = ""

    @property
    def is_repaired(self) -> bool:
        """Whether our text mends the print, or rests directly on a proof of ours."""
        return self.whose == "paper" and bool(
            self.printed or any(STEPS[name].whose == "ours" for name in self.uses)
        )

    @property
    def credit(self) -> str:
        return {
            "paper": "The paper's, with our repair" if self.is_repaired else "The paper's",
            "cited": f"A result that the paper cites, and we sketch. From {self.source}",
            "ours": "Ours, not peer reviewed",
        }[self.whose]


@dataclass(frozen=True)
class Departure:
    part: str
    name: str
    says: str
    link: str = ""


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "text" / f"{name}.toml").read_text("utf-8"))


def _road(name: str) -> list[ProofStep]:
    entries = _read(name)
    road, steps = entries.pop("road"), []
    for key, entry in entries.items():
        if "printed" in entry:
            entry["printed"] = Misprint(**entry["printed"])
        if "results" in entry:
            entry["name"] = entry["results"][0]
        steps.append(ProofStep(key, road, **entry))
    return steps


STEPS = {step.id: step for name in ("kendall", "top_r", "lower_bounds", "ours") for step in _road(name)}
# A link may name a step, or any numbered result in it: "claim-10" opens "claim-3".
STEP_OF = {
    name.lower().replace(" ", "-"): step for step in STEPS.values() for name in (step.id, *step.results)
}
DEPARTURES = [
    *(
        Departure(
            "Gaps in the print, and their repair",
            step.printed.name,
            f"{step.printed.flaw} {step.printed.repair}",
            f"proof?step={step.id}&printed=1",
        )
        for step in STEPS.values()
        if step.printed
    ),
    *(Departure(**entry) for entry in _read("departures")["departures"]),
]


def graph() -> nx.DiGraph:
    """The map: an edge leads from each step to those that use it."""
    return nx.DiGraph({step.id: step.uses for step in STEPS.values()}).reverse()
