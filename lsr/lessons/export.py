"""Lessons as one web page that needs neither a server nor a network."""

import hashlib
from collections.abc import Sequence
from dataclasses import is_dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from lsr.figures.bundle import bundle
from lsr.figures.contract import Envelope
from lsr.figures.figure import Figure, finished, sliders
from lsr.figures.settings import as_text
from lsr.figures.standalone import document, packed_plotly, script_json
from lsr.files import check_writable, write_whole
from lsr.lessons.catalogue import COURSE_TITLE, lesson_files
from lsr.lessons.check import check, scope_of
from lsr.lessons.lesson import Exhibit, Lesson, LessonError, Question, Section
from lsr.lessons.catalogue import read_lesson

_ARTICLE = "lessons/web/article.js"
_START = """<script>(() => {{
const modules = {modules};
const course = JSON.parse(document.getElementById("lsr-course").textContent);
modules["lessons/web/article.js"].article(document.querySelector("main"), course, modules);
}})();</script>"""
Stops = dict[str, list[str | None]]


def export(files: Sequence[Path], output: Path, app: str = "http://localhost:8501") -> None:
    """Test the lessons, and write them. `app` is where links lead that need Python."""
    if urlsplit(app).scheme not in ("http", "https"):
        raise ValueError(f"the app's address begins with http:// or https://, which {app!r} does not")
    if output.resolve() in [path.resolve() for path in files]:
        raise ValueError(f"{output} is the lesson itself; write the page to another file")
    check_writable(output)
    write_whole(output, _Page([read_lesson(path) for path in files], app.rstrip("/")).html())


class _Page:
    """What web/article.js shows. `saved` holds each distinct figure's JSON by its element's id."""

    def __init__(self, lessons: Sequence[Lesson], app: str) -> None:
        self.lessons, self.app = {lesson.name: lesson for lesson in lessons}, app
        if len(self.lessons) < len(lessons):
            raise ValueError("two of these lessons have the same name; rename one of the files")
        self.saved: dict[str, str] = {}
        self.scripts: set[str] = set()
        self.has_charts = False

    def html(self) -> str:
        lessons = [self._lesson(lesson) for lesson in self.lessons.values()]
        title = lessons[0]["title"] if len(lessons) == 1 else COURSE_TITLE
        # The text and the script come first, so that the first figure does not wait for the others.
        body = [
            "<noscript>This page draws its text and its figures with JavaScript.</noscript>",
            _data("lsr-course", script_json({"title": title, "lessons": lessons})),
            _START.format(modules=bundle([_ARTICLE, *sorted(self.scripts - {""})])),
            *(_data(name, text) for name, text in self.saved.items()),
            packed_plotly() if self.has_charts else "",
        ]
        return document(title, "\n".join(body))

    def _lesson(self, lesson: Lesson) -> dict[str, Any]:
        return {
            "id": lesson.name,
            "title": lesson.title,
            "minutes": lesson.minutes,
            "summary": self._relinked(lesson.summary),
            "parts": [self._part(lesson, *each) for each in zip(lesson.sections, check(lesson), strict=True)],
        }

    def _part(self, lesson: Lesson, section: Section, figure: Figure | None) -> dict[str, Any]:
        anchor, exhibit = f"{lesson.name}/{section.slug}", section.figure
        if not (exhibit and figure):
            return {"id": anchor, "section": self._relinked(section)}
        stops = {name: _stops(figure, name, values) for name, values in exhibit.vary.items()}
        try:
            frames = figure.frames(stops)
        except ValueError as error:  # values that are each allowed may be senseless together
            raise LessonError(lesson.path, [(exhibit.line, str(error))]) from None
        questions, solutions = [], {}
        for question in section.questions:
            question = _in_one_spelling(question, figure)
            on_sliders = all(text in stops.get(name, ()) for name, text in question.solution.items())
            questions.append(replace(question, offline=question.offline or on_sliders))
            if not on_sliders:
                solutions[question.line] = self._envelope(finished(figure.request.changed(question.solution)))
        envelopes = [self._envelope(frame) for frame in frames]
        text = script_json(
            {"frames": envelopes, "sliders": _sliders(exhibit, figure, stops), "solutions": solutions}
        )
        name = f"lsr-{hashlib.sha256(text.encode()).hexdigest()[:12]}"
        self.saved[name] = text
        tiles = [{"name": number.name, "text": number.text} for number in figure.drawing.numbers]
        # The app may not be serving a lecturer's own lesson, but it has every figure.
        served = lesson.name in lesson_files() and lesson_files()[lesson.name].samefile(lesson.path)
        link = f"/course?{urlencode({'lesson': lesson.name, 'at': section.slug})}" if served else figure.link
        return {
            "id": anchor,
            "section": self._relinked(replace(section, questions=questions)),
            "frames": name,
            "opening": {"scope": scope_of(figure), "tiles": tiles},
            "elsewhere": self.app + link,
        }

    def _envelope(self, figure: Figure) -> Envelope:
        self.scripts.add(figure.drawing.script)
        self.has_charts |= bool(figure.drawing.charts)
        return figure.envelope()

    def _relinked(self, value: Any) -> Any:
        """The same data, with links into the app made to lead within this page, or to `app`."""
        value = vars(value) if is_dataclass(value) else value
        if isinstance(value, list):
            return [self._relinked(each) for each in value]
        if isinstance(value, dict):
            return {k: self._target(v) if k == "href" else self._relinked(v) for k, v in value.items()}
        return value

    def _target(self, link: str) -> str:
        parts = urlsplit(link)
        if parts.scheme or parts.netloc or link.startswith("#"):
            return link
        query = dict(parse_qsl(parts.query))
        if parts.path.strip("/") == "course" and (lesson := self.lessons.get(query.get("lesson", ""))):
            index = lesson.place(query.get("at", ""))
            return f"#{lesson.name}" if index is None else f"#{lesson.name}/{lesson.sections[index].slug}"
        return f"{self.app}/{link.lstrip('/')}"


def _data(name: str, text: str) -> str:
    return f'<script type="application/json" id="{name}">{text}</script>'


def _spelled(figure: Figure, name: str, text: str) -> str:
    """A number in its one spelling: 0.10 is 0.1."""
    value = getattr(figure.request.changed({name: text}).values, name, text)
    return as_text(value) if isinstance(value, str | int | float) else text


def _in_one_spelling(question: Question, figure: Figure) -> Question:
    return replace(
        question, solution={name: _spelled(figure, name, text) for name, text in question.solution.items()}
    )


def _stops(figure: Figure, name: str, listed: Sequence[str]) -> list[str | None]:
    """The listed values and the figure's own, at which the slider must start for the text to be true."""
    own, values = getattr(figure.request.values, name), [_spelled(figure, name, text) for text in listed]
    if isinstance(own, int | float) and as_text(own) not in values:
        values.insert(sum(each.isalpha() or float(each) < own for each in values), as_text(own))
    start = None if own is None else _spelled(figure, name, figure.request.query.get(name, as_text(own)))
    return list(dict.fromkeys(values if start in values else [start, *values]))


def _sliders(exhibit: Exhibit, figure: Figure, stops: Stops) -> list[dict[str, Any]]:
    described, labels = [], {control.name: control.label for control in exhibit.controls}
    for name, values in stops.items():
        (slider,) = sliders(figure, {name: [value for value in values if value is not None]})
        if None in values:  # it stands first, and lets the figure choose
            slider |= {"texts": ["automatic", *slider["texts"]], "start": 0}
        described.append(slider | {"label": labels[name] or slider["label"], "values": values})
    return described
