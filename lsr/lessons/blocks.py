"""The quotations that a lesson marks as a Figure, a Question, a Task or a When.

Each ends in a list of fields, all of one shape: a key, a colon, perhaps `code`, and perhaps words.
"""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlsplit

from markdown_it.tree import SyntaxTreeNode

from lsr.figures.figure import MOST_FRAMES
from lsr.figures.request import Request
from lsr.figures.settings import parse_number
from lsr.lessons.expression import Expression, read_expression
from lsr.lessons.lesson import Claim, Exhibit, Option, Question, Remark, Section, Listed, Text
from lsr.lessons.prose import Mistake, first_line, plain, prose
from lsr.topics.links import LESSON, OF_THE_HOST, request_for

Noting = Callable[[int], AbstractContextManager[None]]
KINDS = ("figure", "question", "vote", "task", "when", "speaker notes", "formerly")
_KEYS = {
    "figure": ("Control", "Number", "Numbers", "Panels", "Caption", "Claim", "Carry"),
    "question": ("[ ]", "[x]", "Answer", "Wrong", "Show", "Hint", "Why"),
    "task": ("Goal", "Solution", "Least", "Offline", "Hint", "Why"),
}
_KEYS["vote"] = _KEYS["question"]


@dataclass(frozen=True)
class Field:
    """One item of a block's list. `parts` follow its key, and `under` are the blocks indented below it."""

    key: str
    parts: Sequence[SyntaxTreeNode]
    under: Sequence[SyntaxTreeNode]
    line: int

    @property
    def code(self) -> str:
        if not self.parts or self.parts[0].type != "code_inline":
            raise ValueError(f"{self.key} needs a value between backticks")
        return self.parts[0].content.strip()

    @property
    def label(self) -> str:
        return plain(*self.parts[1:])

    def text(self, section: Section, skip: int = 0) -> Text:
        return [node for part in [*self.parts[skip:], *self.under] for node in prose(part, section)]

    def expression(self, condition: bool = False) -> Expression:
        return read_expression(self.code, self.line, condition)

    def remark(self, section: Section, condition: bool = False) -> Remark:
        return Remark(self.expression(condition), self.text(section, skip=1))

    def yes(self) -> bool:
        if (word := plain(*self.parts).casefold()) not in ("yes", "no"):
            raise ValueError(f"{self.key} is yes or no")
        return word == "yes"


def kind_of(node: SyntaxTreeNode) -> str | None:
    """A quotation is a block if it opens with one of the KINDS in bold. Any other is prose."""
    parts = _parts(node) if node.type == "blockquote" else []
    if not parts or parts[0].type != "strong":
        return None
    word = plain(parts[0]).rstrip(":.").casefold()
    if word not in KINDS and (near := difflib.get_close_matches(word, KINDS, 1, 0.8)):
        raise ValueError(f"there is no block named {plain(parts[0])!r}; did you mean {near[0].title()}?")
    return word if word in KINDS else None


def read_block(kind: str, node: SyntaxTreeNode, section: Section, noting: Noting, version: int) -> None:
    """Add the block to the section. `noting(line)` records a mistake, and lets the reading go on."""
    opening, rest, line = _parts(node)[1:], node.children[1:], first_line(node)
    _drop_prefix(opening, r"[:.]?\s*")
    if kind == "speaker notes":
        section.notes += [["div", {}, *Field(kind, opening, rest, line).text(section)]]
        return
    if kind == "formerly":
        section.formerly += [part.content.strip() for part in opening if part.type == "code_inline"]
        return
    if kind == "when":
        when = Field("When", opening, rest, line)
        section.conditions.append(when.expression(condition=True))
        section.text.append(
            ["aside", {"data-when": len(section.conditions) - 1}, *when.text(section, skip=1)]
        )
        return
    lists: list[SyntaxTreeNode] = []
    while rest and rest[-1].type == "bullet_list":
        lists, rest = [rest[-1], *lists], rest[:-1]
    fields = list(_fields([item for each in lists for item in each.children], _KEYS[kind], noting))
    if kind == "figure":
        if section.figure or rest:
            raise ValueError("a section has one Figure, which holds a link and a list, and nothing else")
        section.figure = exhibit = _exhibit(opening, line, version)
        exhibit.place = len(section.text)
        for field in fields:
            with noting(field.line):
                _figure_field(field, exhibit)
        return
    question = Question("task" if kind == "task" else "choice", Field(kind, opening, rest, line).text(section), line)
    for field in fields:
        with noting(field.line):
            _question_field(field, question, section)
    question.vote = kind == "vote"
    section.questions.append(question)
    _complete(question, [field.key for field in fields])


def _parts(node: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    """The pieces of the paragraph with which a quotation or a list item begins."""
    if not node.children or node.children[0].type != "paragraph":
        return []
    return [part for part in node.children[0].children[0].children if part.type != "text" or part.content]


def _drop_prefix(parts: list[SyntaxTreeNode], pattern: str) -> None:
    if parts and parts[0].type == "text" and (token := parts[0].token):
        token.content = re.sub(f"^{pattern}", "", token.content)
        if not token.content:
            del parts[0]


def _fields(items: Sequence[SyntaxTreeNode], keys: Sequence[str], noting: Noting) -> Iterator[Field]:
    for item in items:
        parts = _parts(item)
        start = re.match(r"\[[ xX]\]|\w+(?=:)", parts[0].content) if parts else None
        with noting(first_line(item)):
            if not start or start[0].capitalize() not in keys:
                raise ValueError(f"an item of this list begins with one of {', '.join(keys)}")
        if start and start[0].capitalize() in keys:
            _drop_prefix(parts, rf"{re.escape(start[0])}:?\s*")
            yield Field(start[0].capitalize(), parts, item.children[1:], first_line(item))


def _exhibit(opening: Sequence[SyntaxTreeNode], line: int, version: int) -> Exhibit:
    if [part.type for part in opening] != ["link"]:
        raise ValueError("write a figure as **Figure:** [What it shows](/PAGE?SETTINGS)")
    link = str(opening[0].attrs["href"])
    request = checked_request(link)
    if version == 1:
        request = _without_opening(request, link)
    left_out = (*LESSON, *OF_THE_HOST, "paused")
    query = {name: text for name, text in request.query.items() if name not in left_out}
    # In format 1 a player opens at its last step, except that of the turned cone.
    at_end = version == 1 and (request.path, request.view) != ("cones", "disagreement")
    return Exhibit(request.path, query, plain(opening[0]), line, at_end=at_end)


def _without_opening(request: Request, link: str) -> Request:
    """In format 1 a link with no settings means the defaults, and not what its page opens on."""
    defaults = replace(request.topic, opening={}).request(dict(parse_qsl(urlsplit(link).query)))
    if not request.topic.opening or defaults.key == request.key:
        return request
    # Any one setting keeps the link from being taken for a bare one again.
    return request.topic.request({"d": str(getattr(defaults.values, "d", 2)), **defaults.query})


def checked_request(link: str) -> Request:
    """The app would correct a senseless value and carry on. In a lesson it is a mistake."""
    request = request_for(link)
    if request.notices:
        raise ValueError(" ".join(request.notices))
    return request


def _changes(text: str, exhibit: Exhibit) -> dict[str, str]:
    changes = dict(parse_qsl(text, keep_blank_values=True))
    if not changes or not all(changes.values()):
        raise ValueError(f"write settings as in a link, such as `n=100&eta=0.1`, not `{text}`")
    changed = exhibit.request.changed(changes)
    checked_request(changed.link)
    if changed.notices:
        raise ValueError(" ".join(changed.notices))
    return changes


def _figure_field(field: Field, exhibit: Exhibit) -> None:
    match field.key:
        case "Control":
            name, _, listed = (part.strip() for part in field.code.partition("="))
            values = tuple(value.strip() for value in listed.split(",") if listed)
            for value in values:
                _changes(f"{name}={value}", exhibit)
            exhibit.controls.append(Listed(name, field.label, field.line, values))
            frames = 1
            for each in exhibit.vary.values():
                frames *= len(each)
            if frames > MOST_FRAMES:
                raise ValueError(f"these values make {frames:,} frames; a figure holds at most {MOST_FRAMES}")
        case "Number":
            exhibit.tiles = [*(exhibit.tiles or []), Listed(field.code, field.label, field.line)]
        case "Numbers":
            exhibit.tiles = None if field.yes() else []
        case "Panels":
            if not re.fullmatch(r"[1-9](, *[1-9])*", listed := plain(*field.parts)):
                raise ValueError("Panels are counted from 1, as in Panels: 1, 3")
            exhibit.panels = [int(place) - 1 for place in listed.split(",")]
        case "Caption":
            exhibit.caption = field.yes()
        case "Carry":
            if not exhibit.request.topic.declares(field.code):
                raise ValueError(f"the figure has no setting {field.code!r}")
            exhibit.carried.append(field.code)
        case "Claim":
            elsewhere = [part.content for part in field.parts[1:] if part.type == "code_inline"]
            changes = _changes(elsewhere[0], exhibit) if elsewhere else {}
            exhibit.claims.append(Claim(field.expression(condition=True), changes))


def _question_field(field: Field, question: Question, section: Section) -> None:
    match field.key:
        case "[ ]" | "[x]":
            reasons = [item.children for each in field.under for item in each.children if item.tag == "li"]
            if not reasons:
                raise ValueError("an option needs its reason, as a list item indented under it")
            text = Field("", field.parts, (), field.line).text(section)
            reason = Field("", (), [block for each in reasons for block in each], field.line).text(section)
            question.options.append(Option(text, field.key == "[x]", reason))
        case "Answer":
            value, *tolerance = re.split(r"±|\+-|\+/-", field.code, maxsplit=1)
            if not tolerance or (margin := read_expression(tolerance[0])).names or not margin.value({}) >= 0:
                raise ValueError("an Answer has a tolerance, as in `0.25 ± 0.01`")
            question.answer, question.tolerance = read_expression(value, field.line), float(margin.value({}))
            question.percent = "%" in field.code
        case "Wrong":
            question.slips.append(field.remark(section))
        case "Goal":
            question.goals.append(field.remark(section, condition=True))
        case "Solution" | "Show":
            if section.figure is None:
                raise ValueError(f"{field.key} needs a figure above it in its section")
            question.changes = _changes(field.code, section.figure)
            question.case = dict(section.figure.request.changed(question.changes).query)
            for part in field.parts[1:] if field.key == "Show" else ():
                if part.type == "code_inline":
                    condition = read_expression(part.content, field.line, condition=True)
                    section.figure.claims.append(Claim(condition, question.changes))
        case "Least":
            question.least = Listed(field.code, field.label or field.code, field.line)
        case "Offline":
            question.offline = field.yes()
        case "Hint":
            question.hints.append(field.text(section))
        case "Why":
            question.why = field.text(section)


def _complete(question: Question, keys: Sequence[str]) -> None:
    if question.kind == "task":
        if "Goal" not in keys or "Solution" not in keys:
            raise ValueError("a task needs a Goal, and a Solution that meets it")
        if question.least and question.changes:
            if question.least.name not in question.changes:
                raise Mistake(question.least.line, "Least names one of the settings in the Solution")
            parse_number(question.changes[question.least.name])
    elif "Answer" in keys and not {"[ ]", "[x]"} & set(keys):
        question.kind = "number"
    elif keys.count("[x]") == 1 and "[ ]" in keys and not {"Answer", "Wrong"} & set(keys):
        question.kind = "choice"
    else:
        raise ValueError("a question has either an Answer, or options of which exactly one is ticked [x]")
