"""Lessons as one web page that needs neither a server nor a network: an article, its slides and its handout."""

import gzip
import hashlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, TypeVar, cast
from urllib.parse import parse_qsl, urlencode, urlsplit

import orjson
from tqdm import tqdm

from lsr.figures.bundle import bundle, plotly_gzipped
from lsr.figures.contract import PACKAGE, Envelope, Tile, to_json
from lsr.figures.figure import Figure
from lsr.figures.standalone import document, packed_plotly, script_json
from lsr.files import check_writable, write_whole
from lsr.lessons.catalogue import COURSE, COURSE_TITLE, lesson_files, read_lesson
from lsr.lessons.check import check, scope_of
from lsr.lessons.lesson import Deck, Exhibit, Lesson, Section
from lsr.lessons.offline import frame, frame_requests, offline_figure, only_in_the_app
from lsr.lessons.plain import Writer, description

T = TypeVar("T")
_ARTICLE = "lessons/web/article.js"
_START = """<script>(() => {{
const modules = {modules};
const course = JSON.parse(document.getElementById("lsr-course").textContent);
modules["lessons/web/article.js"].article(document.querySelector("main"), course, modules);
}})();</script>"""


@dataclass(frozen=True)
class ExportedFigure:
    """The element with the id `frames` holds its OfflineFigure. The rest serves until that is mounted.

    `elsewhere` is its address in the app, which alone has the controls named in `lacking`.
    """

    frames: str
    scope: dict[str, float | str]
    tiles: list[Tile]
    description: str
    elsewhere: str
    lacking: list[str]


@dataclass(frozen=True)
class ExportedLesson:
    deck: Deck
    figures: list[ExportedFigure | None]


@dataclass(frozen=True)
class Exported:
    title: str
    lessons: list[ExportedLesson]


def export(
    files: Sequence[Path], output: Path, app: str = "http://localhost:8501", notes: bool = True
) -> list[Lesson]:
    """Test the lessons, and write them. `app` is where links lead that need Python."""
    if urlsplit(app).scheme not in ("http", "https"):
        raise ValueError(f"the app's address begins with http:// or https://, which {app!r} does not")
    lessons = [read_lesson(path) for path in files]
    if output.resolve() in [path.resolve() for lesson in lessons for path in lesson.sources]:
        raise ValueError(f"{output} is the lesson itself, or a part of it; write the page to another file")
    if len({lesson.name for lesson in lessons}) < len(lessons):
        raise ValueError("two of these lessons have the same name; rename one of the files")
    check_writable(output)
    sections = [section for lesson in lessons for section in lesson.sections]
    for section in () if notes else sections:
        section.notes = []
    with progress("Checking", len(sections), "section") as bar:
        figures = [check(lesson, bar.update) for lesson in lessons]
    frames = sum(len(frame_requests(section.figure)) for section in sections if section.figure)
    with progress("Computing", frames, "frame") as bar:
        write_whole(output, _Page(lessons, app.rstrip("/"), bar.update).html(figures))
    return lessons


def progress(doing: str, total: int, unit: str) -> "tqdm[Any]":
    """It appears only after a second, and in a log it is written seldom."""
    return tqdm(
        desc=doing,
        total=total,
        unit=unit,
        delay=1,
        mininterval=0.2 if sys.stderr.isatty() else 2,
        miniters=1,
        leave=False,
    )


class _Page:
    """What web/article.js shows. `saved` holds each distinct figure's JSON by its element's id."""

    def __init__(self, lessons: Sequence[Lesson], app: str, advance: Callable[[], object]) -> None:
        self.lessons, self.app, self.advance = {lesson.name: lesson for lesson in lessons}, app, advance
        self.saved: dict[str, str] = {}
        self.scripts: set[str] = set()
        self.has_charts = False

    def html(self, figures: Sequence[list[Figure | None]]) -> str:
        pairs = list(zip(self.lessons.values(), figures, strict=True))
        plain, answers = (
            "".join(parts) for parts in zip(*(self._plain(*pair) for pair in pairs), strict=True)
        )
        first, *others = self.lessons.values()
        course = Exported(
            COURSE_TITLE if others and first.path.parent == COURSE else first.title,
            [self._lesson(*pair, plain) for pair in pairs],
        )
        # The text and the script come first, so that the first figure does not wait for the others.
        body = [
            f"<style>{(PACKAGE / 'lessons/web/plain.css').read_text('utf-8')}</style>",
            f'<div class="plain"><p class="described" lang="en">The figures need scripts, which are off.</p>{plain}</div>',
            f'<div class="answer-key" hidden><h2 lang="en">Answers</h2>{answers}</div>',
            self._licences(),
            _data("lsr-course", script_json(course)),
            _START.format(modules=bundle([_ARTICLE, *sorted(self.scripts - {""})])),
            *(_data(name, text) for name, text in self.saved.items()),
            packed_plotly() if self.has_charts else "",
        ]
        return document(course.title, "\n".join(body), first.language)

    def _plain(self, lesson: Lesson, figures: list[Figure | None]) -> tuple[str, str]:
        """The lesson for a reader with no scripts, and its answers."""
        deck = self._relinked(lesson.deck)
        writers = [Writer(*pair) for pair in zip(deck.sections, figures, strict=True)]
        opening = writers[0].html([["h1", {}, *deck.heading], ["p", {}, deck.byline], *deck.summary])
        text = "".join(
            each.html([each.lesson_section(f"{deck.name}/{each.section.slug}")]) for each in writers
        )
        answers = "".join(each.html(each.answers()) for each in writers)
        title = writers[0].html([["h2", {}, *deck.heading]]) if len(self.lessons) > 1 else ""
        return (
            f'<article id="{escape(deck.name)}" lang="{deck.language}">{opening}{text}</article>',
            title + answers,
        )

    def _lesson(self, lesson: Lesson, figures: list[Figure | None], plain: str) -> ExportedLesson:
        exported = [
            self._figure(lesson, section, section.figure, figure) if section.figure and figure else None
            for section, figure in zip(lesson.sections, figures, strict=True)
        ]
        return ExportedLesson(self._relinked(lesson.deck, plain), exported)

    def _figure(self, lesson: Lesson, section: Section, exhibit: Exhibit, figure: Figure) -> ExportedFigure:
        frames: list[Envelope] = []
        for request in frame_requests(exhibit):
            frames.append(frame(request, figure))
            self.advance()
        offline = offline_figure(section, exhibit, figure, frames)
        cases = [case.frame for case in (*offline.answers.values(), *offline.buttons.values()) if case.frame]
        drawings = [orjson.loads(to_json(each["drawing"])) for each in (*frames, *cases)]
        self.scripts.update(each["script"] for each in drawings)
        self.has_charts |= any(each["charts"] for each in drawings)
        for question in section.questions:
            question.offline |= question.key in offline.answers and not offline.answers[question.key].frame
        text = script_json(offline)
        name = f"lsr-{hashlib.sha256(text.encode()).hexdigest()[:12]}"
        self.saved[name] = text
        # The app may not be serving a lecturer's own lesson, but it has every figure.
        served = lesson.name in lesson_files() and lesson_files()[lesson.name].samefile(lesson.path)
        link = f"/course?{urlencode({'lesson': lesson.name, 'at': section.slug})}" if served else figure.link
        tiles, lacking = (
            orjson.loads(figure.drawing.json)["tiles"],
            list(only_in_the_app(exhibit, figure).values()),
        )
        return ExportedFigure(
            name, dict(scope_of(figure)), tiles, description(section, figure), self.app + link, lacking
        )

    def _relinked(self, value: T, plain: str = "") -> T:
        """The same data, with links into the app made to lead within this page, or to `app`.

        A picture that the `plain` text holds keeps only the name by which the script finds it there.
        """
        if is_dataclass(value) and not isinstance(value, type):
            return replace(
                value, **{f.name: self._relinked(getattr(value, f.name), plain) for f in fields(value)}
            )
        node: Any = value
        match node:
            case ["a", dict(marks), *children] if not marks["href"].startswith("#"):
                href = self._target(marks["href"])
                own = {"href": href} if href.startswith("#") else {**marks, "href": href, "target": "_blank"}
                return cast(T, ["a", own, *self._relinked(children, plain)])
            case ["img", {"src": src, "alt": alt}]:
                name = hashlib.sha256(src.encode()).hexdigest()[:12]
                return cast(
                    T, ["img", {"alt": alt, "data-picture": name, **({} if name in plain else {"src": src})}]
                )
            case list():
                return cast(T, [self._relinked(each, plain) for each in node])
        return value

    def _target(self, link: str) -> str:
        parts = urlsplit(link)
        if parts.scheme or parts.netloc:
            return link
        query = dict(parse_qsl(parts.query))
        if parts.path.strip("/") == "course" and (lesson := self.lessons.get(query.get("lesson", ""))):
            index = lesson.place(query.get("at", ""))
            return f"#{lesson.name}" if index is None else f"#{lesson.name}/{lesson.sections[index].slug}"
        return f"{self.app}/{link.lstrip('/')}"

    def _licences(self) -> str:
        ours = distribution("linear-label-ranking").read_text("licenses/LICENSE") or ""
        notices = {
            "The figures, their code and the built-in lessons": ours,
            "The font of the formulas": (PACKAGE / "topics/text/FONT-LICENCE.txt").read_text("utf-8"),
        }
        if self.has_charts:
            banner = (
                gzip.decompress(plotly_gzipped())
                .partition(b"*/")[0]
                .decode()
                .replace("\n* ", "\n")
                .strip("/*\n")
            )
            notices["The charts"] = f"{banner}\n\n{ours[ours.find('Permission') :]}"
        parts = "".join(f"<h3>{title}</h3><pre>{escape(text)}</pre>" for title, text in notices.items())
        summary = "<summary>Made with Linear Label Ranking, explorable · Licences</summary>"
        return f'<footer lang="en"><details>{summary}{parts}</details></footer>'


def _data(name: str, text: str) -> str:
    return f'<script type="application/json" id="{name}">{text}</script>'
