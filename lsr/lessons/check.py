"""Test a lesson against its figures: the names and values that it uses, its claims, tasks, links and instructions."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from urllib.parse import parse_qsl, urlsplit

from lsr.figures.figure import Figure, finished
from lsr.figures.request import Request
from lsr.figures.settings import Choice, Real, given
from lsr.lessons.blocks import checked_request
from lsr.lessons.catalogue import CONTENTS, neighbour
from lsr.lessons.expression import Expression, Scope, read_expression
from lsr.lessons.lesson import Exhibit, Lesson, LessonError, Problem, Question, Section
from lsr.lessons.offline import false_instructions, frame_requests
from lsr.topics.contents import ENTRIES

Problems = Iterator[Problem]
# Only a browser can count the panels of one picture's script, and a slide says so if it lacks one.
MOST_PANELS = 5


def scope_of(figure: Figure) -> Scope:
    return {**figure.request.plain_settings, **figure.drawing.words, **figure.numbers}


def check(lesson: Lesson, advance: Callable[[], object] = lambda: None) -> list[Figure | None]:
    """Each section's figure, or a LessonError with all that is wrong. It adds to the lesson's warnings."""
    problems, figures = list(_bad_links(lesson.links, lesson)), list[Figure | None]()
    for section in lesson.sections:
        found = [] if section.origin else list(_bad_links(section.links, lesson))
        try:
            figures.append(figure := finished(section.figure.request) if section.figure else None)
            found += _section_problems(section, figure)
            # A page of the app also lists controls that appear only at other settings.
            if section.figure and figure and lesson.exported:
                found += _unknown_controls(section.figure, figure)
                found += [] if found else _export_problems(section, section.figure, figure, lesson)
        except Exception as error:  # a view may fail in any way, and the author still needs the line
            line = section.figure.line if section.figure else section.line
            found.append((line, f"the figure could not be computed ({type(error).__name__}: {error})"))
        problems += [
            (section.line, f"in line {n} of {section.origin}: {why}") if section.origin else (n, why)
            for n, why in found
        ]
        advance()
    if problems:
        raise LessonError(lesson.path, problems)
    return figures


def _section_problems(section: Section, figure: Figure | None) -> Problems:
    scope = scope_of(figure) if figure else {}
    goals = [goal.expression for question in section.questions for goal in question.goals]
    claims = section.figure.claims if section.figure else []
    for condition in [*section.conditions, *goals, *(claim.condition for claim in claims)]:
        yield from _impossible(condition, figure.request, scope) if figure else ()
        yield from _without_percent_sign(condition, figure) if figure else ()
    if unknown := list(_unusable(section.expressions(), scope)):
        yield from unknown
        return
    for question in section.questions:
        yield from _number_problems(question, question.answer, scope) if question.answer else ()
    if not (section.figure and figure):
        return
    yield from _unknown_parts(section.figure, figure)
    for claim in claims:
        yield from _failed(claim.condition, _at(figure, claim.changes), "the claim")
    for question in section.questions:
        solved = _at(figure, question.changes)
        yield from _task_problems(question, scope, solved) if question.kind == "task" else ()


def _export_problems(section: Section, exhibit: Exhibit, figure: Figure, lesson: Lesson) -> Problems:
    try:
        frame_requests(exhibit)
    except ValueError as error:
        yield max((each.line for each in exhibit.controls if each.values), default=exhibit.line), str(error)
    false = (
        []
        if section.origin
        else [(exhibit.line, why) for why in false_instructions(section, exhibit, figure)]
    )
    # Format 1 allowed these. Its exports say which controls are only in the app.
    if lesson.version > 1:
        yield from false
    else:
        lesson.warnings = sorted({*lesson.warnings, *false})


def _unusable(expressions: Iterable[Expression], scope: Scope) -> Problems:
    for expression in expressions:
        if missing := [name for name in expression.names if name not in scope]:
            yield expression.line, f"the figure has no number {missing[0]!r}; it has {', '.join(scope)}"
            continue
        try:
            value = expression.value(scope)
        except ValueError as error:
            yield expression.line, str(error)
            continue
        # A figure's own number may be infinite, and its tile then has words for that.
        if isinstance(value, float) and (
            math.isnan(value) or (math.isinf(value) and expression.text not in scope)
        ):
            yield expression.line, f"`{expression.text}` has no finite value at this figure's settings"


def _impossible(condition: Expression, request: Request, scope: Scope) -> Problems:
    """Comparisons of a setting with a value that it never has, whatever the others are."""
    # A number of the figure may have a setting's name, and then the name means the number.
    own = request.plain_settings
    settings = {each.name: each for each in request.settings if scope.get(each.name) == own.get(each.name)}
    for name, sign, value in condition.comparisons():
        setting = settings.get(name)
        if isinstance(setting, Choice):
            possible = any(value in given(setting.options, each.values) for each in _extremes(request))
        elif isinstance(setting, Real) and isinstance(value, str):
            possible = value in setting.words
        elif isinstance(setting, Real):
            test = read_expression(f"x {sign} y", condition=True)
            tried = (str(value), "-1e300", "1e300")  # each becomes the nearest value that is allowed
            reached = (
                getattr(each.changed({name: text}).values, name)
                for each in _extremes(request)
                for text in tried
            )
            possible = any(test.value({"x": each, "y": value}) for each in reached)
        else:
            continue
        if not possible:
            what = f'"{value}"' if isinstance(value, str) else f"{sign} {value:g}".removeprefix("== ")
            yield condition.line, f"{name} is never {what}; it is {setting.allowed(request.values)}"


def _without_percent_sign(condition: Expression, figure: Figure) -> Problems:
    """`error < 5` is true of every share, and `error > 5` of none."""
    shares = [each.name for each in figure.drawing.numbers if re.fullmatch(r"\d\d?(\.\d+)?%", each.text)]
    for name, _, value in condition.comparisons():
        is_share = name in shares and name not in figure.request.plain_settings
        if is_share and isinstance(value, float) and value > 1 and "%" not in condition.text:
            yield condition.line, f"{name} is a share, so {value:g} is {value:.0%}; write {value:g}%"


def _extremes(request: Request) -> Iterator[Request]:
    """What one setting allows may depend on another, so: this request, then each setting at its ends."""
    yield request
    for setting in request.settings:
        if isinstance(setting, Real):
            yield from (request.changed({setting.name: end}) for end in ("-1e300", "1e300"))
        elif isinstance(setting, Choice) and setting not in request.topic.tabs:
            yield from (
                request.changed({setting.name: each}) for each in given(setting.options, request.values)
            )


def _number_problems(question: Question, answer: Expression, scope: Scope) -> Problems:
    right = answer.value(scope)
    values = [(each, each.value(scope)) for each in (answer, *(slip.expression for slip in question.slips))]
    for expression, value in values:
        if isinstance(value, str) or not math.isfinite(value):
            yield expression.line, f"`{expression.text.strip()}` is no number that a reader could type"
            return
    margin = question.tolerance * (abs(right) if question.relative else 1)
    for expression, value in values:
        if expression is not answer and abs(value - right) <= margin:
            yield expression.line, f"`{expression.text}` is within the Answer's tolerance"
        elif question.percent and abs(value) > 1 and "%" not in expression.text:
            yield (
                expression.line,
                f"the question asks for a percentage, so `{expression.text.strip()}` is {value:.0%}",
            )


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
    most = MOST_PANELS if figure.drawing.script else len(figure.drawing.charts)
    if max(exhibit.panels or [-1]) >= most:
        yield exhibit.line, f"the figure's Panels go up to {most} at most"


def _unknown_controls(exhibit: Exhibit, figure: Figure) -> Problems:
    controls = [each["name"] for each in figure.request.controls(figure.drawing)]
    settings = [each.name for each in figure.request.settings]
    for control in exhibit.controls:
        if control.name not in (settings if control.values else [*controls, "*"]):
            listed = ", ".join(settings if control.values else controls) or "none"
            yield control.line, f"the figure has no control {control.name!r}; it has {listed}"


def _at(figure: Figure, changes: Mapping[str, str]) -> Scope:
    request = figure.request.changed(changes)
    return scope_of(figure if not changes or request.key == figure.request.key else finished(request))


def _task_problems(task: Question, opening: Scope, solved: Scope) -> Problems:
    goals = [goal.expression for goal in task.goals]
    problems = [each for goal in goals for each in _failed(goal, solved, "with the Solution, the goal")]
    yield from problems
    if not problems and not task.least and all(goal.value(opening) for goal in goals):
        yield task.line, "the task is already done when the figure opens"


def _bad_links(links: Iterable[tuple[int, str]], lesson: Lesson) -> Problems:
    for line, link in links:
        try:
            _follow(link, lesson)
        except LessonError as error:
            yield line, f"the lesson that this leads to has a mistake in its line {error.problems[0][0]}"
        except ValueError as error:
            yield line, str(error)


def _follow(link: str, lesson: Lesson) -> None:
    parts = urlsplit(link)
    path, query = parts.path.strip("/"), dict(parse_qsl(parts.query))
    if not link:
        raise ValueError("this link has no address")
    if parts.scheme or parts.netloc or link.startswith("#"):
        return
    if path not in ENTRIES:
        raise ValueError(f"the app has no page {path!r}; it has {', '.join(filter(None, ENTRIES))}")
    if path != "course":
        if query:
            checked_request(link)
    elif (name := query.get("lesson", CONTENTS)) != CONTENTS:
        target = lesson if name == lesson.name else neighbour(name, lesson.path)
        if target.place(query.get("at", "1")) is None:
            raise ValueError(f"the lesson {name!r} has no section {query['at']!r}")
