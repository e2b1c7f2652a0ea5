"""What a link to /course asks for: the slides of a lesson, or the list of lessons."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl

from lsr.figures.contract import Query
from lsr.figures.request import Request
from lsr.lessons.catalogue import CONTENTS, COURSE_TITLE, lesson_files, load
from lsr.lessons.lesson import Deck, Exhibit, LessonError, Text
from lsr.topics.links import LESSON, OF_THE_HOST

_TOUR = tomllib.loads(Path(__file__).with_name("tour-links.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Slides:
    """Each address of these slides has `place` in it, and an `at`. Any other, which is `asked`, stands for `start`
    with these `changes` to the figure's settings."""

    lesson: Deck
    place: Query
    asked: Query
    start: Query
    changes: Query


@dataclass(frozen=True)
class CourseEntry:
    """`questions` are their keys. A lesson with `mistakes` cannot be opened."""

    name: str
    heading: Text
    summary: Text = field(default_factory=list)
    minutes: int | None = None
    language: str = "en"
    questions: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Course:
    """The list of lessons, beside a `figure` from the first. `asked` is the name in the link."""

    title: str
    entries: list[CourseEntry]
    figure: Exhibit | None
    asked: str
    notice: str


def slides_of(name: str, query: Query, place: Query, start: Query, changes: Query) -> Slides:
    """The browser turns the slides, so all addresses with `at` get the same."""
    if "at" in query and query.get("lesson") == place.get("lesson"):
        query, start, changes = place, {"at": "1"}, {}
    asked = {key: text for key, text in query.items() if key not in (*OF_THE_HOST, "key")}
    return Slides(load(lesson_files()[name]).deck, place, asked, start, changes)


def slide_showing(name: str, request: Request) -> str:
    """The slug of the lesson's first slide with this view, and with the same `part` of it if it has parts."""
    wanted = request.view, vars(request.values).get("part")
    return next(
        section.slug
        for section in load(lesson_files()[name]).sections
        if section.figure and (shown := section.figure.request).path == request.path
        if (shown.view, vars(shown.values).get("part")) == wanted
    )


def course_page(query: Query) -> Slides | Course:
    files, name = lesson_files(), query.get("lesson") or CONTENTS
    start, changes = {"at": "1"}, dict[str, str]()
    if name in _TOUR and name not in files:
        name, (start, changes) = _TOUR[name]["lesson"], _from_the_tour(query)
    elif "figure" in query or "guess" in query:
        start |= {key: text for key, text in query.items() if key not in ("at", "key")}
    try:
        if name in files:
            return slides_of(name, query, {"lesson": name}, start, changes)
        notice = "" if name == CONTENTS else f"There is no lesson named {name[:40]!r}."
    except LessonError:
        notice = f"The lesson {name!r} has mistakes, which are listed below."
    figure = load(next(iter(files.values()))).sections[0].figure
    return Course(COURSE_TITLE, [_entry(*each) for each in files.items()], figure, name, notice)


def _entry(name: str, path: Path) -> CourseEntry:
    try:
        lesson = load(path)
    except LessonError as error:
        return CourseEntry(name, [f"{name}.md"], mistakes=[f"Line {n}: {why}" for n, why in error.problems])
    keys = [question.key for section in lesson.sections for question in section.questions]
    return CourseEntry(name, lesson.heading, lesson.summary, lesson.minutes, lesson.language, keys)


def _from_the_tour(query: Query) -> tuple[dict[str, str], dict[str, str]]:
    """The place of the matching section, and the settings that the visitor had changed at the stop."""
    stop = _TOUR[query["lesson"]]
    settings, no_setting = dict(parse_qsl(stop["settings"])), (*LESSON, *OF_THE_HOST, "key")
    changes = {k: v for k, v in query.items() if k not in no_setting and settings.get(k) != v}
    start = {"at": stop["at"]}
    if query.get("guess") in ("1", "2", "3"):
        start["guess"] = str(stop["options"][int(query["guess"]) - 1]) if "options" in stop else "answer"
    return start, changes
