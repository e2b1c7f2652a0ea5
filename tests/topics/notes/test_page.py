import re

import pytest

import lsr
from lsr.figures.contract import PACKAGE
from lsr.proofs import PAPER_URL
from lsr.proofs.outline import DEPARTURES, STEPS
from lsr.topics.cafe.experiment import ROUTES
from lsr.topics.links import request_for
from lsr.topics.notes import departures, results, terms
from lsr.topics.text.glossary import TERMS

NOTES = {"results": results(), "terms": terms(), "departures": departures()}
IN_PROOFS = "".join(path.read_text("utf-8") for path in (PACKAGE / "proofs" / "text").iterdir())
LINKS = {note.link for notes in NOTES.values() for note in notes if note.link}
LINKS |= set(re.findall(r"\]\((proof\?.*?)\)", IN_PROOFS))


@pytest.mark.parametrize("link", sorted(LINKS | {step.see for step in STEPS.values() if step.see}))
def test_every_link_names_a_real_page_and_settings_that_it_takes(link):
    assert request_for(link).notices == ()


def test_each_section_shows_its_notes_and_links_and_a_link_opens_at_its_section(visit):
    visitor = visit("notes", view="terms")
    assert 0 < visitor.page.get_by_role("heading", name="Glossary").bounding_box()["y"] < 300
    assert visitor.page.locator(f'a[href="{PAPER_URL}"]').count() == 1
    for view, notes in NOTES.items():
        shown = visitor.at(view).figure
        assert shown.locator("dt").all_inner_texts() == [note.name for note in notes]
        assert shown.locator("dt a").count() == sum(bool(note.link) for note in notes)
        assert all(shown.locator("dd").all_inner_texts())


def test_the_index_has_every_result_of_the_map():
    assert {note.name for note in results()} == {result for step in STEPS.values() for result in step.results}


def test_the_glossary_has_every_term_that_a_text_links_to():
    texts = [path.read_text("utf-8") for path in PACKAGE.rglob("*.md")]
    linked = {key for text in texts for key in re.findall(r"\]\(#([\w-]+)\)", text)}
    assert {"eta", "cone"} <= linked <= TERMS.keys()


def test_the_glossary_puts_the_papers_word_beside_ours():
    names = {term.name for term in TERMS.values()}
    assert {"Drink (label)", "Line (halfspace)", "Region (cone)", "Wall (face)", "Pull (gradient)"} <= names
    assert not any(": " in name or "_" in name for name in names)


def test_the_note_on_the_routes_describes_those_that_the_app_runs():
    (says,) = [each.says for each in DEPARTURES if each.name == "Two routes"]
    paper, tuned = says.split("route=tuned")
    assert ROUTES["paper"].learner in paper
    assert ROUTES["paper"].solver in paper
    assert ROUTES["tuned"].learner in tuned


def test_the_note_on_fact_1_leads_to_a_picture_of_the_strip():
    (note,) = [note for note in results() if note.name == "Fact 1"]
    figure = lsr.figure(note.link)
    (sketch,) = figure.drawing.picture.sketches
    assert [label.name for label in sketch.labels] == ["the strip"]
    # In space a belt's share of the sphere is its half-height, here 0.4/√3.
    assert figure.numbers["left"] == pytest.approx(0.4 / 3**0.5)
