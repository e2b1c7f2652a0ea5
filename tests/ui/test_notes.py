import re

import pytest

from lsr.ui.contents import PAGES
from lsr.ui.notes import NOTES
from tests.ui.driver import Shown

LINKED = {note.link: note for notes in NOTES.values() for note in notes if note.link is not None}
NUMBERED = {
    "Definition": 5,
    "Algorithm": 2,
    "Theorem": 9,
    "Lemma": 19,
    "Claim": 12,
    "Fact": 2,
    "Remark": 2,
    "Corollary": 1,
}


def test_every_numbered_statement_of_the_paper_is_indexed():
    groups = re.findall(
        r"([A-Z][a-z]+?)s? (\d+(?:(?:, | and )\d+)*)", "; ".join(note.name for note in NOTES["results"])
    )
    indexed = {(kind, int(number)) for kind, numbers in groups for number in re.findall(r"\d+", numbers)}
    assert indexed == {(kind, number + 1) for kind, count in NUMBERED.items() for number in range(count)}
    assert all((note.link is None) == bool(note.no_picture) for note in NOTES["results"])


@pytest.mark.parametrize("link", LINKED)
def test_every_link_names_a_real_page_and_settings_that_it_reads(link):
    note = LINKED[link]
    assert note.path in [entry.path for entry in PAGES]
    shown = Shown(note.path, **note.settings)
    assert shown.notices == []
    # A setting without a control is read only if nonsense in it is noticed.
    for name in note.settings.keys() - shown.controls.keys():
        assert Shown(note.path, **{**note.settings, name: "?"}).notices, name


@pytest.mark.parametrize("view", NOTES)
def test_each_section_shows_its_notes_and_links(view):
    shown = Shown("notes", view=view)
    assert all(note.says in shown.text for note in NOTES[view])
    links = [link for link in shown.app.get("page_link") if link.proto.label.startswith("See it")]
    assert len(links) == sum(note.link is not None for note in NOTES[view])
