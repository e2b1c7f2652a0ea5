"""Lessons as one web page that needs neither a server nor a network."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from lsr.figures.bundle import bundle, kind_module
from lsr.figures.figure import Figure
from lsr.figures.settings import as_text
from lsr.figures.standalone import document, packed_plotly, saved, script_json
from lsr.files import check_writable, write_whole
from lsr.lessons.check import check, plain_settings, scope_of
from lsr.lessons.lesson import Exhibit, Lesson, LessonError, Section
from lsr.lessons.parser import read_lesson
from lsr.lessons.shelf import COURSE_TITLE, shelf

_ARTICLE = Path(__file__).parent / "web" / "article.js"


def export(files: Sequence[Path], output: Path, app: str = "http://localhost:8501") -> None:
    """Test the lessons, and write them. `app` is where links lead that need Python."""
    if urlsplit(app).scheme not in ("http", "https"):
        raise ValueError(f"the app's address begins with http:// or https://, which {app!r} does not")
    if output.resolve() in [path.resolve() for path in files]:
        raise ValueError(f"{output} is the lesson itself; write the page to another file")
    check_writable(output)
    write_whole(output, _Page([read_lesson(path) for path in files], app.rstrip("/")).html())


class _Page:
    def __init__(self, lessons: Sequence[Lesson], app: str) -> None:
        self.lessons, self.app = {lesson.name: lesson for lesson in lessons}, app
        if len(self.lessons) < len(lessons):
            raise ValueError("two of these lessons have the same name; rename one of the files")
        self.frames: dict[str, str] = {}
        self.kinds: set[str] = set()
        self.has_charts = False

    def html(self) -> str:
        lessons = [self._lesson(lesson) for lesson in self.lessons.values()]
        title = lessons[0]["title"] if len(lessons) == 1 else COURSE_TITLE
        modules = bundle([_ARTICLE, *map(kind_module, sorted(self.kinds - {""}))])
        start = f"""(() => {{
const modules = {modules};
const course = JSON.parse(document.getElementById("lsr-course").textContent);
modules["lessons/web/article.js"].article(document.querySelector("main"), course, modules);
}})();"""
        # The text and the script come first, so that the first figure does not wait for the others.
        body = [
            "<noscript>This page draws its text and its figures with JavaScript.</noscript>",
            _data("lsr-course", script_json({"title": title, "lessons": lessons})),
            f"<script>{start}</script>",
            *(_data(name, text) for name, text in self.frames.items()),
            packed_plotly() if self.has_charts else "",
        ]
        return document(title, "\n".join(body))

    def _lesson(self, lesson: Lesson) -> dict[str, Any]:
        parts = [self._part(lesson, *each) for each in zip(lesson.sections, check(lesson), strict=True)]
        summary = self._relinked(lesson.summary)
        return {"id": lesson.name, "title": lesson.title, "minutes": lesson.minutes} | {
            "summary": summary,
            "parts": parts,
        }

    def _part(self, lesson: Lesson, section: Section, figure: Figure | None) -> dict[str, Any]:
        part: dict[str, Any] = {"id": f"{lesson.name}/{section.slug}"}
        if section.figure and figure:
            try:
                data = self._saved(section.figure, figure)
            except ValueError as error:  # values that are each allowed may be senseless together
                raise LessonError(lesson.path, [(section.figure.line, str(error))]) from None
            text = script_json(data)
            name = f"lsr-{hashlib.sha256(text.encode()).hexdigest()[:12]}"
            self.frames[name] = text
            tiles = [{"name": number.name, "text": number.text} for number in figure.drawing.numbers]
            in_course = f"/course?{urlencode({'lesson': lesson.name, 'at': section.slug})}"
            built_in = lesson.name in shelf() and shelf()[lesson.name].samefile(lesson.path)
            part |= {"frames": name, "opening": {"scope": scope_of(figure), "tiles": tiles}}
            part["elsewhere"] = self.app + (in_course if built_in else figure.link)
            section = _with_offline_tasks(section, figure, data["sliders"])
        return part | {"section": self._relinked(section)}

    def _saved(self, exhibit: Exhibit, figure: Figure) -> dict[str, Any]:
        vary = {name: _slider_values(figure, name, values) for name, values in exhibit.vary.items()}
        data, frames = saved(figure, vary)
        for envelope, frame in zip(data["frames"], frames, strict=True):
            envelope["settings"] = plain_settings(frame.request)
            self.kinds.add(frame.drawing.kind)
            self.has_charts |= bool(frame.drawing.charts)
        labels = {control.name: control.label for control in exhibit.controls}
        for slider in data["sliders"]:
            values = vary[slider["name"]]
            texts = ["automatic" if v is None else t for v, t in zip(values, slider["texts"], strict=True)]
            slider |= {"label": labels[slider["name"]] or slider["label"], "values": values, "texts": texts}
        return data

    def _relinked(self, value: Any) -> Any:
        """The same data, with links into the app made to lead within this page, or to `app`."""
        if hasattr(value, "__dataclass_fields__"):
            value = vars(value)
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
    """A value in its one spelling: 0.10 is 0.1."""
    return as_text(getattr(figure.request.changed({name: text}).values, name, text))


def _slider_values(figure: Figure, name: str, listed: Sequence[str]) -> list[str | None]:
    """The listed values and the figure's own, at which the slider must start for the text to be true."""
    own = getattr(figure.request.values, name)
    values = list(dict.fromkeys(_spelled(figure, name, text) for text in listed))
    if own is None:
        return [None, *values]
    if as_text(own) not in values:
        values = (
            sorted([*values, as_text(own)], key=float)
            if isinstance(own, int | float)
            else [as_text(own), *values]
        )
    return [*values]


def _with_offline_tasks(section: Section, figure: Figure, sliders: Sequence[dict[str, Any]]) -> Section:
    """A task needs no Python if its solution is on the sliders."""
    stops, questions = {slider["name"]: slider["values"] for slider in sliders}, []
    for question in section.questions:
        solution = {name: _spelled(figure, name, text) for name, text in question.solution.items()}
        on_sliders = all(text in stops.get(name, ()) for name, text in solution.items())
        questions.append(replace(question, solution=solution, offline=question.offline or on_sliders))
    return replace(section, questions=questions)
