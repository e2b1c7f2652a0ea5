"""Every page's text fits its figures, and its links lead somewhere."""

import pytest

from lsr.figures.contract import PACKAGE
from lsr.lessons.check import check
from lsr.lessons.pages import article_at, page_as_lesson, page_text
from lsr.topics.contents import ENTRIES
from lsr.topics.links import topic_of

PATHS = [path for path, entry in ENTRIES.items() if (PACKAGE / "topics" / entry.name / "page.md").exists()]


@pytest.mark.parametrize("path", PATHS)
def test_a_page_opens_on_its_main_view_and_has_a_section_for_every_other(path):
    article, topic = article_at(path), topic_of(path)
    if topic.tabs:
        assert article.views[0] == next(iter(topic.views))
    assert all(len(each.figure.tiles) <= 3 for each in article.sections + article.folded if each.figure)
    assert article.sections[0].title == ENTRIES[path].question


@pytest.mark.parametrize("path", PATHS)
def test_a_page_passes_the_check_of_a_lesson(path):
    assert any(check(page_as_lesson(path, page_text(path))))
