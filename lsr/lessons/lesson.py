"""A lesson as plain data, which web/section.js shows. `line` is always a line of the lesson's file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Literal

from lsr.figures.request import Request
from lsr.lessons.expression import Expression
from lsr.topics.links import resolve
from lsr.topics.text.rich import Node

Text = list[Node]
Problem = tuple[int, str]


class LessonError(ValueError):
    """All that is wrong with one file, a line each, as FILE:LINE: reason. Past 50 they would help nobody."""

    def __init__(self, path: Path, problems: Iterable[Problem], sources: Sequence[Path] = ()) -> None:
        self.path, self.problems, self.sources = path, sorted(set(problems))[:50], list(sources) or [path]
        super().__init__("\n".join(f"{path}:{line}: {reason}" for line, reason in self.problems))


@dataclass(frozen=True)
class Listed:
    """A control or a tile that the lesson keeps, perhaps under its own `label`."""

    name: str
    label: str
    line: int
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Claim:
    """A condition that the text relies on, at the figure's settings with these `changes`."""

    condition: Expression
    changes: dict[str, str]


@dataclass
class Exhibit:
    """A section's figure. `tiles` and `panels` are None where the lesson keeps them all.

    `place` counts the blocks of text that the file has above it. With `at_end` its player opens at the last step.
    The settings in `carried` take the values that the reader gave them on earlier slides.
    """

    path: str
    query: dict[str, str]
    title: str
    line: int
    place: int = 0
    controls: list[Listed] = field(default_factory=list)
    tiles: list[Listed] | None = None
    panels: list[int] | None = None
    caption: bool = True
    claims: list[Claim] = field(default_factory=list)
    at_end: bool = False
    carried: list[str] = field(default_factory=list)

    @property
    def request(self) -> Request:
        return resolve(self.path, self.query)

    @property
    def vary(self) -> dict[str, tuple[str, ...]]:
        return {each.name: each.values for each in self.controls if each.values}


@dataclass(frozen=True)
class Option:
    text: Text
    right: bool
    reason: Text


@dataclass(frozen=True)
class Remark:
    """An expression with words: a wrong number and its reason, a goal, or a sentence and its condition."""

    expression: Expression
    text: Text


@dataclass
class Question:
    """A "choice" has `options`, a "number" an `answer` and `slips`, and a "task" `goals`.

    `case` is the figure's whole link once the answer shows: the opening one with these `changes`, which are a task's
    Solution or a question's Show. `key` names the question within its lesson, and changes if it is rewritten.
    A `vote` is put to the room without being asked for, and with no room shows a simulated tally.
    """

    kind: Literal["choice", "number", "task"]
    text: Text
    line: int
    key: str = ""
    hints: list[Text] = field(default_factory=list)
    why: Text = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    answer: Expression | None = None
    tolerance: float = 0.0
    relative: bool = False
    percent: bool = False
    slips: list[Remark] = field(default_factory=list)
    goals: list[Remark] = field(default_factory=list)
    changes: dict[str, str] = field(default_factory=dict)
    case: dict[str, str] | None = None
    least: Listed | None = None
    offline: bool = False
    vote: bool = False


@dataclass
class Section:
    """One idea, and one slide. In `text`, an "output" node stands for one of the `live` numbers, and a node
    with "data-when" shows only while that one of the `conditions` holds. `title` is the plain `heading`.
    Links name it by its `slug`, or by what it was `formerly`. One that is borrowed has that lesson's name as its
    `origin`, and all its lines but its own `line` are of that lesson's file."""

    title: str
    slug: str
    line: int
    heading: Text = field(default_factory=list)
    text: Text = field(default_factory=list)
    formerly: list[str] = field(default_factory=list)
    notes: Text = field(default_factory=list)
    figure: Exhibit | None = None
    questions: list[Question] = field(default_factory=list)
    live: list[Expression] = field(default_factory=list)
    conditions: list[Expression] = field(default_factory=list)
    links: list[tuple[int, str]] = field(default_factory=list)
    language: str = ""
    origin: str = ""

    def expressions(self) -> Iterator[Expression]:
        """All that are evaluated on the figure as the section opens."""
        yield from (*self.live, *self.conditions)
        yield from (
            each.condition for each in (self.figure.claims if self.figure else ()) if not each.changes
        )
        for question in self.questions:
            yield from filter(None, [question.answer])
            yield from (each.expression for each in question.slips)


@dataclass
class Deck:
    """What the browser gets of a lesson."""

    name: str
    title: str
    heading: Text
    summary: Text
    minutes: int | None
    language: str
    byline: str
    sections: list[Section]


@dataclass
class Lesson(Deck):
    """`links` are those of the summary. `sources` are the files that it was read from, its own first.
    A page of the app is read as a lesson too, but is never `exported`."""

    path: Path
    version: int
    links: list[tuple[int, str]]
    warnings: list[Problem]
    sources: list[Path]
    exported: bool = True

    @property
    def deck(self) -> Deck:
        return Deck(**{each.name: getattr(self, each.name) for each in fields(Deck)})

    def place(self, at: str) -> int | None:
        """The index of the section with this slug, or this number counted from 1."""
        named = {
            name: index for index, each in enumerate(self.sections) for name in (*each.formerly, each.slug)
        }
        return ({str(index + 1): index for index in range(len(self.sections))} | named).get(at)
