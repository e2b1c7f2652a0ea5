"""Read a lesson's file. markdown-it parses it; this gives meaning to its headings and marked quotations."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from lsr.lessons import blocks
from lsr.lessons.lesson import Lesson, LessonError, Section
from lsr.lessons.prose import Mistake, first_line, plain, prose
from lsr.topics.text.rich import parser

FORMAT = 2
_HEAD = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*\n", re.DOTALL)


def lesson_name(path: Path) -> str:
    """What links call it: the file's name, less a number in front that only gives the order."""
    return re.sub(r"^\d+-(?=.)", "", path.stem)


def read_lesson(path: Path) -> Lesson:
    """Raises LessonError with every mistake that shows without computing a figure."""
    try:
        source = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise LessonError(path, [(line, "this is not UTF-8 text; save the file as UTF-8")]) from None
    return parse_lesson(source, path)


def parse_lesson(source: str, path: Path) -> Lesson:
    problems: list[tuple[int, str]] = []

    @contextmanager
    def noting(line: int) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            problems.append((error.line if isinstance(error, Mistake) else line, str(error)))

    try:
        version, minutes, body = _head(source)
    except Mistake as error:
        raise LessonError(path, [(error.line, str(error))]) from None
    nodes = SyntaxTreeNode(parser().parse(body)).children
    if not nodes or nodes[0].tag != "h1":
        raise LessonError(path, [(first_line(nodes[0]) if nodes else 1, "begin with a title: # Title")])
    opening = Section(plain(nodes[0]), "", first_line(nodes[0]))
    opening.heading = prose(nodes[0].children[0], opening)
    sections = [opening]
    for node in nodes[1:]:
        with noting(first_line(node)):
            if node.tag == "h1":
                raise ValueError("a lesson has one title; begin a section with ##")
            if node.tag == "h2":
                sections.append(Section(plain(node), _slug(plain(node), sections), first_line(node)))
                sections[-1].heading = prose(node.children[0], sections[-1])
            elif not (kind := blocks.kind_of(node)):
                sections[-1].text += prose(node, sections[-1])
            elif sections[-1] is opening:
                raise ValueError(f"a {kind} belongs in a section; begin one with ##")
            else:
                blocks.read_block(kind, node, sections[-1], noting, version)
    problems += [
        (each.line, "a live number belongs in a section; begin one with ##") for each in opening.live
    ]
    if len(sections) == 1:
        problems.append((opening.line, "the lesson has no section; begin one with ##"))
    if not problems:  # a figure that could not be read would make these misleading
        problems += [problem for section in sections for problem in _without_a_figure(section)]
    if problems:
        raise LessonError(path, problems)
    sections[1].links += opening.links
    for section in sections:
        for question in section.questions:
            asked = repr([question.text, question.options, question.answer and question.answer.tree])
            question.key = f"{section.slug}/{hashlib.sha256(asked.encode()).hexdigest()[:8]}"
    return Lesson(lesson_name(path), opening.title, opening.heading, opening.text, minutes, "en", sections[1:], path)


def _head(source: str) -> tuple[int, int | None, str]:
    """The minutes, and the source with its head blanked out, so that lines keep their numbers."""
    head = _HEAD.match(source)
    if not head:
        raise Mistake(1, f"a lesson begins with three lines: ---, format: {FORMAT} and ---")
    fields = {}
    for line, text in enumerate(head[1].split("\n"), source[: head.start(1)].count("\n") + 1):
        if entry := re.fullmatch(r"(format|minutes): *([0-9]{1,4})", text.strip()):
            fields[entry[1]] = int(entry[2])
        elif text.strip():
            raise Mistake(line, f"the head takes `format: {FORMAT}` and `minutes: NUMBER`, not {text!r}")
        if fields.get("format", FORMAT) not in (1, FORMAT):
            raise Mistake(line, f"this version of lsr reads formats 1 and {FORMAT}, not {fields['format']}")
    if "format" not in fields:
        raise Mistake(1, f"the head needs the line `format: {FORMAT}`")
    return fields["format"], fields.get("minutes"), "\n" * head[0].count("\n") + source[head.end() :]


def _slug(title: str, earlier: Sequence[Section]) -> str:
    slug = "-".join(re.findall(r"\w+", title.casefold().replace("'", "")))
    return f"{slug}-{len(earlier)}" if slug.isdigit() or slug in [each.slug for each in earlier] else slug


def _without_a_figure(section: Section) -> Iterator[tuple[int, str]]:
    if section.figure is None:
        for expression in section.expressions():
            if expression.names:
                yield (
                    expression.line,
                    f"there is no number {expression.names[0]!r}: this section has no figure",
                )
        for question in section.questions:
            if question.kind == "task":
                yield question.line, "a task needs a figure in its section"
