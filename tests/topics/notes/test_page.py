import pytest

import lsr
from lsr.proofs import PAPER_URL
from lsr.proofs.outline import STEPS
from lsr.topics.cafe.experiment import ROUTES
from lsr.topics.links import request_for
from lsr.topics.notes import TITLES, notes
from lsr.ui.page import as_text
from tests.ui.driver import Shown

LINKS = {link for view in TITLES for note in notes(view) for link in note.links.values()}


@pytest.mark.parametrize("link", sorted(LINKS | {step.see for step in STEPS.values() if step.see}))
def test_every_link_names_a_real_page_and_settings_that_it_takes(link):
    assert request_for(link).notices == ()


@pytest.mark.parametrize("view", ["results", "terms", "departures"])
def test_each_section_shows_its_notes_and_links(view):
    shown = Shown("notes", view=view)
    assert shown.notices == []
    assert PAPER_URL in shown.text
    for note in notes(view):
        assert as_text(note.says) in shown.text
        assert all(f"]({link})" in shown.text for link in note.links.values())


def test_the_index_has_every_result_of_the_map():
    indexed = {name for note in notes("results") for name in note.name.split(", ")}
    assert indexed >= {result for step in STEPS.values() for result in step.results}


def test_the_note_on_the_routes_describes_those_that_the_app_runs():
    (says,) = [note.says for note in notes("departures") if note.name == "Two routes"]
    paper, tuned = says.split("route=tuned")
    assert ROUTES["paper"].learner in paper
    assert ROUTES["paper"].solver in paper
    assert ROUTES["tuned"].learner in tuned


def test_the_note_on_fact_1_leads_to_a_picture_of_the_strip():
    (note,) = [note for note in notes("results") if "Fact 1" in note.name.split(", ")]
    (link,) = note.links.values()
    figure = lsr.figure(link)
    (sketch,) = figure.drawing.data["sketches"]
    assert [entry["name"] for entry in sketch["legend"]] == ["the strip"]
    # In space a belt's share of the sphere is its half-height, here 0.4/√3.
    assert figure.numbers["left"] == pytest.approx(0.4 / 3**0.5)
