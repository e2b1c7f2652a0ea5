"""What a link to /course asks for: a section of a lesson, or the list of lessons."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from lsr.figures.contract import Query
from lsr.lessons.catalogue import CONTENTS, COURSE_TITLE, lesson_files, load
from lsr.lessons.lesson import Lesson, LessonError, Section, Text
from lsr.topics.links import LESSON

_TOUR = tomllib.loads(Path(__file__).with_name("tour-links.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Slide:
    """`lesson` is None for the list of lessons. `query` is the whole link, with the figure's settings."""

    section: Section
    query: dict[str, str]
    lesson: Lesson | None = None
    notices: tuple[str, ...] = ()
    frame: dict[str, Any] = field(default_factory=dict)


def link_to(name: str, index: int = 0) -> str:
    return f"course?{urlencode({'lesson': name, 'at': index + 1})}"


def slide_for(query: Query) -> Slide:
    """Raises LessonError if the lesson's file has a mistake."""
    files, query = lesson_files(), dict(query)
    if query.get("lesson") in _TOUR and query["lesson"] not in files:
        query, changes = _from_the_tour(query)
    else:
        changes = {}
    name, notices = query.get("lesson") or CONTENTS, []
    if name not in files:
        notices += [] if name == CONTENTS else [f"There is no lesson named {name[:40]!r}."]
        section = _contents(files)
        frame = _frame(COURSE_TITLE, f"course?lesson={CONTENTS}", section)
        frame["next"] = {"link": link_to(next(iter(files))), "word": "Start"}
        return Slide(section, _whole(query, section, {"lesson": CONTENTS}), None, tuple(notices), frame)
    lesson = load(files[name])
    if (index := lesson.place(query.get("at", "1"))) is None:
        index, notices = 0, [f"This lesson has no section {query['at'][:40]!r}, so here is its first."]
    section = lesson.sections[index]
    places = [{"title": each.title, "link": link_to(name, at)} for at, each in enumerate(lesson.sections)]
    onward = [each | {"word": "Next"} for each in places[index + 1 :]]
    frame = _frame(lesson.title, places[index]["link"], section) | {
        "key": f"{name}/{section.slug}",
        "contents": f"course?lesson={CONTENTS}",
        "places": places,
        "index": index,
        "guess": query.get("guess"),
        "previous": places[index - 1] if index else None,
        "next": onward[0] if onward else {"link": f"course?lesson={CONTENTS}", "word": "All lessons"},
    }
    whole = _whole(query, section, {"lesson": name, "at": str(index + 1)}) | changes
    return Slide(section, whole, lesson, tuple(notices), frame)


def _frame(title: str, here: str, section: Section) -> dict[str, Any]:
    return {"title": title, "here": here, "key": here, "places": [], "section": section}


def _whole(query: Query, section: Section, place: dict[str, str]) -> dict[str, str]:
    """A link that names the slide's figure holds all its settings. Any other gets the lesson's."""
    kept = {name: query[name] for name in ("present", "guess") if name in query}
    if section.figure is None:
        return place | kept
    figure = section.figure.path or "home"
    own = {name: text for name, text in query.items() if name not in LESSON}
    return (
        place | {"figure": figure} | (own if query.get("figure") == figure else section.figure.query) | kept
    )


def _from_the_tour(query: Query) -> tuple[dict[str, str], dict[str, str]]:
    """The link to the matching section, and the settings that the visitor had changed at the stop."""
    stop = _TOUR[query["lesson"]]
    settings = dict(parse_qsl(stop["settings"]))
    changes = {k: v for k, v in query.items() if k not in LESSON and settings.get(k) != v}
    place = {"lesson": stop["lesson"], "at": stop["at"]}
    if query.get("guess") in ("1", "2", "3"):
        place["guess"] = str(stop["options"][int(query["guess"]) - 1]) if "options" in stop else "answer"
    return place, changes


def _contents(files: dict[str, Path]) -> Section:
    """The list of lessons, beside the first figure of the first."""
    items: Text = []
    for name, path in files.items():
        try:
            lesson = load(path)
        except LessonError as error:
            title, note = path.name, f"has a mistake in line {error.problems[0][0]}"
            summary: Text = []
        else:
            title, summary = lesson.title, lesson.summary[:1]
            note = f"{lesson.minutes} min" if lesson.minutes else ""
        heading: Text = [["a", {"href": link_to(name)}, ["b", {}, title]], " ", ["small", {}, note]]
        items.append(["div", {"class": "listed"}, *heading, *summary])
    first = load(next(iter(files.values()))).sections[0]
    return replace(first, title="Choose a lesson", text=items, questions=[], live=[], conditions=[])
