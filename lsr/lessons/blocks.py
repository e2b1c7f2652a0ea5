"""The quotations that a lesson marks as blocks: a Figure, a Question, a Task, a When and so on.

Most end in a list of fields, all of one shape: a key, a colon, perhaps `code`, and perhaps words.
"""

import difflib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

from markdown_it.tree import SyntaxTreeNode

from lsr.figures.figure import MOST_FRAMES
from lsr.figures.request import Request
from lsr.figures.settings import parse_number
from lsr.figures.upload import Upload
from lsr.lessons.expression import Expression, as_typed, read_expression
from lsr.lessons.lesson import Claim, Exhibit, Listed, Option, Question, Remark, Section, Text
from lsr.lessons.prose import Reading, leaves, plain
from lsr.topics.links import LESSON, OF_THE_HOST, request_for
from lsr.topics.text.markup import Mistake, first_line
from lsr.topics.text.rich import joined

KINDS = ("figure", "question", "vote", "task", "when", "speaker notes", "formerly", "slide")
KEYS = {
    "figure": ("Control", "Number", "Numbers", "Panels", "Caption", "Claim", "Carry", "Data"),
    "question": ("[ ]", "[x]", "Answer", "Wrong", "Show", "Hint", "Why"),
    "task": ("Goal", "Solution", "Least", "Offline", "Hint", "Why"),
}
KEYS["vote"] = KEYS["question"]
MOST_DATA_BYTES = 10_000_000
WORDS_ONLY = ("Hint", "Why")
_ONCE = ("Data", "Numbers", "Panels", "Caption", "Answer", "Show", "Solution", "Least", "Offline", "Why")


@dataclass(frozen=True)
class Field:
    """One item of a block's list. `parts` follow its key, and `under` are the blocks indented below it.

    Whatever is not asked for stays unused, and is reported as a mistake.
    """

    key: str
    parts: Sequence[SyntaxTreeNode]
    under: Sequence[SyntaxTreeNode]
    line: int
    reading: Reading

    @property
    def code(self) -> str:
        if not self.parts or self.parts[0].type != "code_inline":
            raise ValueError(f"{self.key} needs a value between backticks")
        self.reading.used.add(self.parts[0])
        return self.parts[0].content.strip()

    @property
    def label(self) -> str:
        label = self.reading.label(*self.parts[1:])
        if re.match(r"[,=]", label) or any(part.type == "code_inline" for part in self.parts[1:]):
            raise ValueError(
                f"each {self.key} has a line of its own, with one pair of backticks and then its label"
            )
        return label

    def further_code(self) -> str:
        """The second value, as in Claim: `a < b` at `n=10`. Words round it are the author's note to themselves."""
        codes = [part for part in self.parts[1:] if part.type == "code_inline"][:1]
        words = [part for part in self.parts[1:] if part.type != "code_inline"]
        if re.search("[=<>]", plain(*words)):
            raise ValueError(f"put what follows this {self.key}'s first value between backticks too")
        self.reading.used.update(leaves(*codes, *words))
        if len(plain(*words).split()) > 2:
            self.reading.warnings.append((self.line, f"the words after a {self.key} are shown nowhere"))
        return plain(*codes)

    def text(self, section: Section, skip: int = 0, may_be_empty: bool = False) -> Text:
        parts = [*self.parts[skip:], *self.under]
        text = joined(node for part in parts for node in self.reading.prose(part, section))
        if not text and not may_be_empty:
            raise ValueError(f"this {self.key} has no words")
        return text

    def expression(self, condition: bool = False) -> Expression:
        return read_expression(self.code, self.line, condition)

    def remark(self, section: Section, condition: bool = False) -> Remark:
        return Remark(self.expression(condition), self.text(section, skip=1, may_be_empty=True))

    def yes(self) -> bool:
        if (word := self.reading.label(*self.parts).casefold().rstrip(".")) not in ("yes", "no"):
            raise ValueError(f"{self.key} is yes or no")
        return word == "yes"


def kind_of(node: SyntaxTreeNode, reading: Reading) -> str | None:
    """A quotation is a block if it opens with one of the KINDS in bold. Any other is prose."""
    parts = _parts(node) if node.type == "blockquote" else []
    if not parts or parts[0].type != "strong":
        return None
    word = plain(parts[0]).rstrip(":. ").casefold()
    # Lessons written before a kind existed may use its word in a quotation of their own.
    kinds = set(KINDS) - ({"vote", "formerly"} if reading.version == 1 else set())
    if not any(part.type == "link" for part in parts):
        kinds.remove("slide")
    if word not in kinds and not difflib.get_close_matches(word, kinds - {"vote", "formerly"}, 1, 0.8):
        return None
    reading.blocks.append(node)
    reading.understood.add(first_line(node))
    reading.used.update(leaves(parts[0]))
    if word not in kinds:
        near = difflib.get_close_matches(word, kinds, 1)[0].capitalize()
        raise ValueError(f"there is no block named {plain(parts[0])!r}; did you mean {near}?")
    return word


def link_of(node: SyntaxTreeNode, reading: Reading) -> str:
    """The address in a block that is only a link."""
    link = _only_link(_after_name(node), "**Slide:** [Its title](/course?lesson=NAME&at=SECTION)")
    reading.used.update(leaves(link))
    return str(link.attrs["href"])


def read_block(kind: str, node: SyntaxTreeNode, section: Section, reading: Reading) -> None:
    """Add the block to the section."""
    opening = Field(kind.capitalize(), _after_name(node), node.children[1:], first_line(node), reading)
    if kind == "speaker notes":
        section.notes.append(["div", {}, *opening.text(section)])
    elif kind == "formerly":
        names = [part for part in opening.parts if part.type == "code_inline"]
        section.formerly += [reading.label(name) for name in names]
    elif kind == "when":
        section.conditions.append(opening.expression(condition=True))
        section.text.append(
            ["aside", {"data-when": len(section.conditions) - 1}, *opening.text(section, skip=1)]
        )
    else:
        rest, items = list(opening.under), list[SyntaxTreeNode]()
        for earlier, later in pairwise(rest):
            if earlier.type == "bullet_list" != later.type and _field_start(earlier.children[0], KEYS[kind]):
                raise Mistake(
                    first_line(later), "a block ends with its fields; put this after a line with no >"
                )
        while rest and rest[-1].type == "bullet_list":
            items[:0] = rest.pop().children
        fields = list(_fields(items, KEYS[kind], reading))
        if kind == "figure":
            _figure(opening, fields, section)
        else:
            _question(kind, replace(opening, under=rest), fields, section)


def _parts(node: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    """The pieces of the paragraph with which a quotation or a list item begins."""
    if not node.children or node.children[0].type != "paragraph":
        return []
    return list(node.children[0].children[0].children)


def _after_name(node: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    return _without_prefix(_parts(node)[1:], r"[:.]?\s*")


def _without_prefix(parts: list[SyntaxTreeNode], pattern: str) -> list[SyntaxTreeNode]:
    """An editor that rewraps lines may have put a break after the prefix."""
    if parts and parts[0].type == "text" and (token := parts[0].token):
        token.content = re.sub(f"^{pattern}", "", token.content)
    while parts and parts[0].type in ("text", "softbreak", "hardbreak") and not parts[0].content:
        parts = parts[1:]
    return parts


def _fields(items: Sequence[SyntaxTreeNode], keys: Sequence[str], reading: Reading) -> Iterator[Field]:
    seen = set()
    for item in items:
        parts, line = _parts(item), first_line(item)
        reading.understood.add(line)
        key = (start := _field_start(item, keys)).capitalize()
        if not start:
            reading.problems.append((line, f"an item of this list begins with one of {', '.join(keys)}"))
        elif key in _ONCE and key in seen:
            reading.problems.append((line, f"this block has its {key} already"))
        else:
            seen.add(key)
            yield Field(
                key,
                _without_prefix(parts, rf"{re.escape(start)} ?:?\s*"),
                item.children[1:],
                line,
                reading,
            )


def _field_start(item: SyntaxTreeNode, keys: Sequence[str]) -> str:
    """The item's key as it is typed, or "" if it has none of these."""
    parts = _parts(item)
    start = re.match(r"\[[ xX]\]|\w+(?= ?:)", parts[0].content) if parts else None
    return start[0] if start and start[0].capitalize() in keys else ""


def _only_link(parts: Sequence[SyntaxTreeNode], example: str) -> SyntaxTreeNode:
    if [part.type for part in parts if part.type != "text" or part.content.strip(" .")] != ["link"]:
        raise ValueError(f"write this as {example}, with nothing after the link")
    return next(part for part in parts if part.type == "link")


def _figure(opening: Field, fields: Sequence[Field], section: Section) -> None:
    if section.figure:
        raise ValueError("a section has one Figure; begin another section with ##")
    link, version = (
        _only_link(opening.parts, "**Figure:** [What it shows](/PAGE?SETTINGS)"),
        opening.reading.version,
    )
    if not (title := opening.reading.label(link)):
        raise ValueError("say between the [ ] what the figure shows")
    request = checked_request(address := str(link.attrs["href"]))
    if version == 1:
        request = _without_opening(request, address)
    if version == 1 and request.path == "data":  # its first example and its first view were others then
        source = "cafe" if request.values.source == "tasters" else request.values.source
        request = request.topic.request({"tab": "compare", **request.query, "source": source})
    left_out = (*LESSON, *OF_THE_HOST, "paused")
    query = {name: text for name, text in request.query.items() if name not in left_out}
    # In format 1 a player opens at its last step, except that of the turned cone.
    at_end = version == 1 and (request.path, request.view) != ("cones", "disagreement")
    section.figure = Exhibit(request.path, query, title, opening.line, len(section.text), at_end=at_end)
    for field in fields:
        with field.reading.noting(field.line):
            _figure_field(field, section.figure)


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
    _pairs(urlsplit(link).query)
    if request.notices:
        raise ValueError(" ".join(request.notices))
    return request


def _pairs(query: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        if pairs.setdefault(name.strip(), text.strip()) != text.strip():
            raise ValueError(f"{name} is given two values")
    return pairs


def _changes(text: str, exhibit: Exhibit) -> dict[str, str]:
    typed = as_typed(text).replace('"', "")
    changes = _pairs(
        re.sub(r"(\d*\.?\d+) ?%(?= *(?:&|$))", lambda share: f"{float(share[1]) / 100:.10g}", typed)
    )
    if not changes or not all(changes.values()) or re.search("==|[<>]", typed):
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
            if name in [each.name for each in exhibit.controls]:
                raise ValueError(f"the figure has the Control {name!r} already")
            values = tuple(
                _changes(f"{name}={value}", exhibit)[name] for value in listed.split(",") if listed
            )
            exhibit.controls.append(Listed(name, field.label, field.line, values))
            if (frames := math.prod(map(len, exhibit.vary.values()))) > MOST_FRAMES:
                raise ValueError(f"these values make {frames:,} frames; a figure holds at most {MOST_FRAMES}")
        case "Number":
            exhibit.tiles = [*(exhibit.tiles or []), Listed(field.code, field.label, field.line)]
        case "Numbers":
            if exhibit.tiles:
                raise ValueError("a figure has either Numbers or a list of each Number")
            exhibit.tiles = None if field.yes() else []
        case "Panels":
            if not re.fullmatch(r"[1-9](, *[1-9])*", listed := field.reading.label(*field.parts)):
                raise ValueError("Panels are counted from 1, as in Panels: 1, 3")
            exhibit.panels = [int(place) - 1 for place in listed.split(",")]
        case "Caption":
            exhibit.caption = field.yes()
        case "Data":
            from lsr.topics.data import query_for  # its reader is slow to import

            if exhibit.path != "data":
                raise ValueError("only a figure of /data takes a file")
            file = Upload(field.code, field.reading.beside(field.code, MOST_DATA_BYTES))
            exhibit.query = query_for(file, exhibit.query)
        case "Carry":
            if not exhibit.request.topic.declares(field.code):
                raise ValueError(f"the figure has no setting {field.code!r}")
            exhibit.carried.append(field.code)
        case "Claim":
            condition, elsewhere = field.expression(condition=True), field.further_code()
            exhibit.claims.append(Claim(condition, _changes(elsewhere, exhibit) if elsewhere else {}))


def _question(kind: str, opening: Field, fields: Sequence[Field], section: Section) -> None:
    question = Question("task" if kind == "task" else "choice", [], opening.line, vote=kind == "vote")
    section.questions.append(question)
    with opening.reading.noting(opening.line):
        question.text = opening.text(section)
    for field in fields:
        with field.reading.noting(field.line):
            _question_field(field, question, section)
    _complete(question, [field.key for field in fields])


def _question_field(field: Field, question: Question, section: Section) -> None:
    match field.key:
        case "[ ]" | "[x]":
            question.options.append(option := _option(field, section))
            if [each.text for each in question.options].count(option.text) > 1:
                raise ValueError("the question has this option already")
        case "Answer":
            _answer(field, question)
        case "Wrong":
            question.slips.append(field.remark(section))
        case "Goal":
            question.goals.append(field.remark(section, condition=True))
        case "Solution" | "Show":
            if section.figure is None:
                raise ValueError(f"{field.key} needs a figure above it in its section")
            question.changes = _changes(field.code, section.figure)
            question.case = dict(section.figure.request.changed(question.changes).query)
            if field.key == "Show" and field.further_code():
                for part in (part for part in field.parts[1:] if part.type == "code_inline"):
                    condition = replace(field, parts=[part]).expression(condition=True)
                    section.figure.claims.append(Claim(condition, question.changes))
        case "Least":
            question.least = Listed(field.code, field.label or field.code, field.line)
        case "Offline":
            question.offline = field.yes()
        case "Hint":
            question.hints.append(field.text(section))
        case "Why":
            question.why = field.text(section)


def _option(field: Field, section: Section) -> Option:
    lists = [each for each in field.under if each.type.endswith("_list")]
    if not (reasons := [item for each in lists for item in each.children]):
        raise ValueError("an option needs its reason, as a list item indented under it")
    if not plain(reasons[0]).startswith(("[ ]", "[x]", "[X]")):
        field.reading.understood.add(first_line(reasons[0]))  # it may begin "Wrong: ", and be no field
    text = replace(field, key="option", under=field.under[: field.under.index(lists[0])]).text(section)
    each = [replace(field, key="reason", parts=(), under=item.children).text(section) for item in reasons]
    return Option(text, field.key == "[x]", [node for reason in each for node in (" ", *reason)][1:])


def _answer(field: Field, question: Question) -> None:
    value, *rest = re.split(r"±|\+ ?/?-|\\pm", as_typed(field.code), maxsplit=1)
    if not rest or (margin := read_expression(rest[0])).names or not 0 <= margin.value({}) < math.inf:
        raise ValueError("an Answer has a tolerance, as in `0.25 ± 0.01`")
    question.answer, question.tolerance = read_expression(value, field.line), float(margin.value({}))
    question.percent = "%" in field.code
    if "%" in value and "%" not in rest[0] and question.tolerance >= 0.5:
        raise ValueError(f"this tolerance is {question.tolerance:.0%}; write it with a % sign too")
    # Beside a share, 5% is five points. Beside any other number it is a twentieth of that number.
    if "%" in rest[0] and "%" not in value and not question.answer.names:
        question.relative = not 0 <= question.answer.value({}) <= 1
        question.percent = not question.relative
        if question.percent:
            asked = f"this is asked as a percentage, and is right within ± {100 * question.tolerance:g} on that scale"
            field.reading.warnings.append((field.line, asked))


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
