"""Test a lesson against its figures: the names that it uses, its claims, its tasks and its links."""

import math
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import parse_qsl, urlsplit

from lsr.figures.figure import Figure, finished
from lsr.figures.request import Request
from lsr.lessons.blocks import checked_request
from lsr.lessons.catalogue import CONTENTS, files_in, lesson_files, load
from lsr.lessons.expression import Expression, Scope
from lsr.lessons.lesson import Exhibit, Lesson, LessonError, Question, Section
from lsr.lessons.parser import lesson_name
from lsr.topics.contents import ENTRIES

Problems = Iterator[tuple[int, str]]


def scope_of(figure: Figure) -> Scope:
    return {**figure.request.plain_settings, **figure.drawing.words, **figure.numbers}


def check(lesson: Lesson) -> list[Figure | None]:
    """Each section's figure, or a LessonError with all that is wrong."""
    problems, figures = list[tuple[int, str]](), list[Figure | None]()
    for section in lesson.sections:
        figures.append(figure := finished(section.figure.request) if section.figure else None)
        problems += opening_problems(section, figure)
        problems += _bad_links(section, lesson)
        if section.figure and figure:
            problems += _claims_elsewhere(section.figure)
            for task in section.questions:
                problems += _task_problems(task, figure) if task.kind == "task" else ()
    if problems:
        raise LessonError(lesson.path, problems)
    return figures


def opening_problems(section: Section, figure: Figure | None) -> Problems:
    """What is wrong with a section as it opens. This computes no further figure."""
    scope = scope_of(figure) if figure else {}
    if unknown := list(_unusable(section.expressions(), scope)):
        yield from unknown
        return
    for question in section.questions:
        for slip in question.slips if question.answer else ():
            gap = slip.expression.value(scope) - question.answer.value(scope) if question.answer else 0
            if abs(gap) <= question.tolerance:
                yield slip.expression.line, f"`{slip.expression.text}` is within the Answer's tolerance"
    if section.figure and figure:
        for claim in section.figure.claims:
            yield from () if claim.changes else _failed(claim.condition, scope, "the claim")
        yield from _unknown_parts(section.figure, figure)


def _unusable(expressions: Iterable[Expression], scope: Scope) -> Problems:
    for expression in expressions:
        if missing := [name for name in expression.names if name not in scope]:
            yield expression.line, f"the figure has no number {missing[0]!r}; it has {', '.join(scope)}"
            continue
        try:
            value = expression.value(scope)
        except ValueError as error:
            yield expression.line, str(error)
        else:
            if isinstance(value, float) and math.isnan(value):
                yield expression.line, f"`{expression.text}` has no value at this figure's settings"


def _failed(condition: Expression, scope: Scope, what: str) -> Problems:
    if unusable := list(_unusable([condition], scope)):
        yield from unusable
    elif not condition.value(scope):
        values = [(name, scope[name]) for name in condition.names]
        found = ", ".join(f"{name} = {v if isinstance(v, str) else format(v, '.6g')}" for name, v in values)
        yield condition.line, f"{what} `{condition.text}` is false: {found}"


def _unknown_parts(exhibit: Exhibit, figure: Figure) -> Problems:
    tiles = [number.name for number in figure.drawing.numbers]
    for tile in exhibit.tiles or ():
        if tile.name not in tiles:
            yield (
                tile.line,
                f"the figure shows no number {tile.name!r}; it shows {', '.join(tiles) or 'none'}",
            )
    controls = [each["name"] for each in figure.request.controls(figure.drawing)]
    settings = [each.name for each in figure.request.settings]
    for control in exhibit.controls:
        if control.name not in (settings if control.values else [*controls, "*"]):
            listed = ", ".join(settings if control.values else controls) or "none"
            yield control.line, f"the figure has no control {control.name!r}; it has {listed}"


def _at(request: Request, changes: Mapping[str, str]) -> Scope:
    return scope_of(finished(request.changed(changes)))


def _claims_elsewhere(exhibit: Exhibit) -> Problems:
    for claim in exhibit.claims:
        if claim.changes:
            yield from _failed(claim.condition, _at(exhibit.request, claim.changes), "the claim")


def _task_problems(task: Question, figure: Figure) -> Problems:
    solved, goals = _at(figure.request, task.changes), [goal.expression for goal in task.goals]
    problems = [each for goal in goals for each in _failed(goal, solved, "with the Solution, the goal")]
    yield from problems
    if not problems and not task.least and all(goal.value(scope_of(figure)) for goal in goals):
        yield task.line, "the task is already done when the figure opens"


def _bad_links(section: Section, lesson: Lesson) -> Problems:
    for line, link in section.links:
        try:
            _follow(link, lesson)
        except ValueError as error:
            yield line, str(error)


def _follow(link: str, lesson: Lesson) -> None:
    parts = urlsplit(link)
    path, query = parts.path.strip("/"), dict(parse_qsl(parts.query))
    if parts.scheme or parts.netloc or link.startswith("#"):
        return
    if path not in ENTRIES:
        raise ValueError(f"the app has no page {path!r}; it has {', '.join(filter(None, ENTRIES))}")
    if path != "course":
        if query:
            checked_request(link)
    elif (name := query.get("lesson", CONTENTS)) != CONTENTS:
        files = {lesson_name(each): each for each in files_in(lesson.path.parent)} | lesson_files()
        if name not in files and name != lesson.name:
            raise ValueError(f"there is no lesson {name!r}; there are {', '.join(files)}")
        if (lesson if name == lesson.name else load(files[name])).place(query.get("at", "1")) is None:
            raise ValueError(f"the lesson {name!r} has no section {query['at']!r}")
