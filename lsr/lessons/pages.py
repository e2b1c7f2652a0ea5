"""The app's pages. Each is the page.md of its topic: sections as in a lesson, with their figures in the text."""

from dataclasses import dataclass, replace
from functools import cache

from lsr.figures.contract import PACKAGE
from lsr.figures.request import Request
from lsr.figures.sections import request_of
from lsr.lessons.lesson import Lesson, Section
from lsr.lessons.parser import FORMAT, parse_lesson
from lsr.topics.contents import ENTRIES, PAGES
from lsr.topics.links import resolve, topic_of

# The sections after this line are folded, under its words.
_FOLD = "\n# "
_HEAD_LINES = 4


@dataclass(frozen=True)
class Onward:
    path: str
    question: str


@dataclass(frozen=True)
class Article:
    """The first section's title is the page's question. `views` has each figure's view, in order; "" stands for
    whichever view the link names. `tab` is the setting by which a link names one."""

    path: str
    sections: list[Section]
    folded: list[Section]
    fold_title: str
    views: list[str]
    tab: str
    onward: Onward | None

    def request(self, view: str) -> Request:
        """That of a figure when the page is opened with no settings."""
        return request_of(resolve(self.path, {}), view)


def page_as_lesson(path: str, text: str) -> Lesson:
    """The text begins with the page's question, as `# Question?`. The lesson has `_HEAD_LINES` more at its top."""
    head = f"---\nformat: {FORMAT}\n---\n# {ENTRIES[path].title}\n"
    file = PACKAGE / "topics" / ENTRIES[path].name / "page.md"
    return replace(parse_lesson(head + "#" + text.replace(_FOLD, "\n## "), file), exported=False)


def article(path: str, text: str) -> Article:
    topic, sections = topic_of(path), page_as_lesson(path, text).sections
    # A page shows only the tiles that it lists.
    sections = [
        replace(each, figure=replace(each.figure, tiles=each.figure.tiles or [])) if each.figure else each
        for each in sections
    ]
    views = ["" if topic.choose else each.figure.request.view for each in sections if each.figure]
    fold_line = text.partition(_FOLD)[0].count("\n") + 2 + _HEAD_LINES
    shown, rest = (
        [each for each in sections if each.line < fold_line],
        [each for each in sections if each.line >= fold_line],
    )
    later = [each for each in PAGES[PAGES.index(ENTRIES[path]) + 1 :] if each.path != "course"]
    onward = Onward(later[0].path, later[0].question) if later else None
    return Article(path, shown, rest[1:], rest[0].title if rest else "", views, topic.tab, onward)


def page_text(path: str) -> str:
    return (PACKAGE / "topics" / ENTRIES[path].name / "page.md").read_text("utf-8")


@cache
def article_at(path: str) -> Article:
    return article(path, page_text(path))
