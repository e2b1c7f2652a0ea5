"""Every page's text fits its figures, and its links lead somewhere."""

import re

import pytest

from lsr.figures.contract import PACKAGE
from lsr.lessons.check import check
from lsr.lessons.pages import article_at, page_as_lesson, page_text
from lsr.topics.contents import ENTRIES
from lsr.topics.links import topic_of
from tests.topics.checks import controls

PATHS = [path for path, entry in ENTRIES.items() if (PACKAGE / "topics" / entry.name / "page.md").exists()]
# A sweep has the same names and words at a small size.
SMALL = {
    "samples": {"n": "&seeds=2&largest=300", "enough": "&epsilon=0.05"}
    | dict.fromkeys(["k", "d", "eta"], "&seeds=2&size=100"),
    "lab": {"whole": "&seeds=2&grid=3_6&each=100", "lemma": "&grid=3_4"}
    | dict.fromkeys(["features", "noise", "bend", "partial"], "&seeds=2&grid=100_300"),
}


@pytest.mark.parametrize("path", PATHS)
def test_a_page_opens_on_its_main_view_and_has_a_section_for_every_other(path):
    article, topic = article_at(path), topic_of(path)
    if topic.tabs:
        assert article.views[0] == next(iter(topic.views))
    assert all(len(each.figure.tiles) <= 3 for each in article.sections + article.folded if each.figure)
    assert article.sections[0].title == ENTRIES[path].question


@pytest.mark.parametrize("path", PATHS)
def test_a_page_passes_the_check_of_a_lesson(path):
    text = re.sub(
        r"view=(\w+)(?=\))", lambda link: link[0] + SMALL.get(path, {}).get(link[1], ""), page_text(path)
    )
    lesson = page_as_lesson(path, text)
    source = "".join(file.read_text("utf-8") for file in lesson.path.parent.glob("*.py"))
    for section, figure in zip(lesson.sections, check(lesson), strict=True):
        if figure:
            known = {"*", *controls(figure), *(each.name for each in figure.request.settings)}
            later = {each.name for each in section.figure.controls} - known
            assert [name for name in later if f'Button("{name}"' not in source] == []
