"""The index of the paper's results, the glossary, and the departures from the print."""

from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

from lsr.figures.drawing import Drawing
from lsr.figures.request import Topic, View
from lsr.figures.settings import Values
from lsr.proofs.outline import DEPARTURES, STEPS
from lsr.topics.contents import ENTRIES
from lsr.topics.text.glossary import TERMS

TITLES = {"results": "The paper's results", "terms": "Glossary", "departures": "Departures from the print"}


@dataclass(frozen=True)
class Note:
    """Text is plain. `links` maps a page's title to a link, from the path on."""

    part: str
    name: str
    says: str
    links: dict[str, str]


def _links(*links: str | None) -> dict[str, str]:
    paths = {link: urlsplit(link).path.strip("/") for link in links if link}
    return {ENTRIES[path].title: link for link, path in paths.items()}


def notes(view: str) -> list[Note]:
    if view == "terms":
        return [Note("", term.name, term.says, _links(term.link)) for term in TERMS.values()]
    if view == "departures":
        return [Note(each.part, each.name, each.says, _links(each.link)) for each in DEPARTURES]
    return [
        Note(
            step.road,
            ", ".join(step.results) or step.name,
            step.claim,
            _links(f"proof?step={step.id}", step.see),
        )
        for step in STEPS.values()
        if step.whose != "ours"
    ]


def _count(view: str, settings: Values) -> Drawing:
    return Drawing(facts={"entries": len(notes(view))})


TOPIC = Topic({view: View(title, partial(_count, view)) for view, title in TITLES.items()})
