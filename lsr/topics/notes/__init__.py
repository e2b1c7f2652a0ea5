"""The index of the paper's results, the glossary, and the departures from the print."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lsr.figures.contract import Picture
from lsr.figures.drawing import Drawing
from lsr.figures.request import Topic, View
from lsr.figures.settings import Values
from lsr.proofs.outline import DEPARTURES, STEPS
from lsr.topics.text.glossary import TERMS
from lsr.topics.text.rich import Node, rich

KINDS = ("Theorem", "Algorithm", "Definition", "Lemma", "Claim")


@dataclass(frozen=True)
class Note:
    """`link` is a view that shows it, from the path on, or ""."""

    part: str
    name: str
    says: list[Node]
    link: str


@dataclass(frozen=True)
class NotesPicture(Picture, script="notes.js"):
    """Notes that are `brief` take one line each, and stand in columns."""

    notes: list[Note]
    brief: bool


def results() -> list[Note]:
    def place(result: str) -> tuple[int, str, int]:
        kind, number = result.split()
        return KINDS.index(kind) if kind in KINDS else len(KINDS), kind, int(number)

    steps, parts = {name: step for step in STEPS.values() for name in step.results}, (*KINDS, "Other result")
    return [
        Note(f"{parts[place(name)[0]]}s", name, [steps[name].title], f"proof?step={steps[name].id}")
        for name in sorted(steps, key=place)
    ]


def terms() -> list[Note]:
    ordered = sorted(TERMS.values(), key=lambda term: term.name.casefold())
    return [Note("", term.name, [term.says], term.link or "") for term in ordered]


def departures() -> list[Note]:
    return [Note(each.part, each.name, rich(each.says), each.link) for each in DEPARTURES]


def _draw(notes: Callable[[], list[Note]], settings: Values) -> Drawing:
    picture = NotesPicture(notes(), brief=notes is results)
    return Drawing(picture, facts={"entries": len(picture.notes)})


TOPIC = Topic(
    {
        "results": View("The paper's results", partial(_draw, results)),
        "terms": View("Glossary", partial(_draw, terms)),
        "departures": View("Departures from the print", partial(_draw, departures)),
    }
)
