"""Read a lesson's text. lsr.topics.text.markup parses it; this gives meaning to its head, headings and blocks."""

import copy
import difflib
import hashlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from markdown_it.tree import SyntaxTreeNode

from lsr.lessons import blocks
from lsr.lessons.accounting import account_for
from lsr.lessons.lesson import Lesson, LessonError, Problem, Section
from lsr.lessons.prose import Reading, plain
from lsr.topics.text.markup import Mistake, first_line, parse

FORMAT = 2
MOST_SECTIONS = 200
LONGEST_LINE = 10_000
_HEAD = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
# What each line of the head must look like, and the same in words.
_HEAD_FIELDS = {
    "format": (rf"[1-{FORMAT}]", f"this version of lsr reads formats 1 and {FORMAT}"),
    "minutes": (r"[0-9]{1,4}", "minutes is a whole number"),
    "language": (r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", "the language is a code such as en, de or pt-BR"),
    **dict.fromkeys(("title", "author", "date"), (r".*", "")),
}
Lend = Callable[[str], Lesson]


def lesson_name(path: Path) -> str:
    """What links call it: the file's name, less a number in front that only gives the order."""
    return re.sub(r"^\d+-(?=.)", "", path.stem.encode(errors="replace").decode())


def parse_lesson(source: str, path: Path, lend: Lend | None = None) -> Lesson:
    """Raises LessonError with every mistake that shows without computing a figure.

    `lend(name)` gives the lesson from which a Slide comes. Without it, a Slide is an empty section.
    """
    reading = Reading(path, sources=[path])
    try:
        head, body = _head(source, reading)
        markup = parse(body)
    except Mistake as error:
        raise LessonError(path, [(error.line, str(error))]) from None
    nodes = markup.tree.children
    opening = Section(head.get("title", ""), "", first_line(nodes[0]) if nodes else 1)
    opening.heading, sections = [opening.title], [opening]
    if not opening.title and not (nodes and nodes[0].tag == "h1"):
        raise LessonError(path, [(opening.line, "begin with a title: # Title")])
    for node in nodes:
        with reading.noting(first_line(node)):
            _read(node, sections, reading, lend)
    account_for(markup, reading)
    problems = reading.problems
    problems += [
        (each.line, "a live number belongs in a section; begin one with ##") for each in opening.live
    ]
    if len(sections) == 1 and not problems:
        problems.append((opening.line, "the lesson has no section; begin one with ##"))
    if not problems:  # a figure that could not be read would make these misleading
        problems += [problem for section in sections for problem in _without_a_figure(section)]
    if problems:
        raise LessonError(path, problems, reading.sources)
    language = head.get("language", "en")
    for section in sections:
        section.language = section.language or language
        for question in section.questions:
            asked = repr([question.text, question.options, question.answer and question.answer.tree])
            question.key = f"{section.slug}/{hashlib.sha256(asked.encode()).hexdigest()[:8]}"
    return Lesson(
        name=lesson_name(path),
        title=opening.title,
        heading=opening.heading,
        summary=opening.text,
        minutes=int(head["minutes"]) if "minutes" in head else None,
        language=language,
        byline=", ".join(head[key] for key in ("author", "date") if head.get(key)),
        sections=sections[1:],
        path=path,
        version=reading.version,
        links=opening.links,
        warnings=sorted(set(reading.warnings)),
        sources=reading.sources,
    )


def _head(source: str, reading: Reading) -> tuple[dict[str, str], str]:
    """Its fields, and the source with the head blanked out, so that lines keep their numbers."""
    for line, text in enumerate(source.split("\n"), 1):
        if len(text) > LONGEST_LINE:
            raise Mistake(line, f"a line has at most {LONGEST_LINE:,} characters")
    if not (head := _HEAD.match(source)):
        raise Mistake(1, f"a lesson begins with three lines: ---, format: {FORMAT} and ---")
    fields: dict[str, str] = {}
    for line, text in enumerate(head[1].split("\n"), source[: head.start(1)].count("\n") + 1):
        key, colon, value = (part.strip() for part in text.partition(":"))
        key = "language" if key == "lang" else key.casefold()
        if key in _HEAD_FIELDS and colon:
            fields[key] = re.sub(r"""^["'“‘](.*)["'”’]$|\s+# .*""", r"\1", value)
            pattern, rule = _HEAD_FIELDS[key]
            if not re.fullmatch(pattern, fields[key]):
                raise Mistake(line, f"{rule}, not {value[:40]!r}")
        elif near := difflib.get_close_matches(key, _HEAD_FIELDS, 1, 0.7):
            raise Mistake(line, f"the head cannot take {text[:40]!r}; did you mean `{near[0]}: …`?")
        elif key.startswith((">", "##")):
            raise Mistake(1, "the head needs a line --- at its end")
        elif key and not key.startswith("#"):
            reading.warnings.append((line, f"this is not used; the head takes {', '.join(_HEAD_FIELDS)}"))
    if "format" not in fields:
        raise Mistake(1, f"the head needs the line `format: {FORMAT}`")
    reading.version = int(fields["format"])
    return fields, "\n" * head[0].count("\n") + source[head.end() :]


def _read(node: SyntaxTreeNode, sections: list[Section], reading: Reading, lend: Lend | None) -> None:
    """Read one of the file's outermost parts into the last section, or begin a new one."""
    line, kind = first_line(node), blocks.kind_of(node, reading)
    for inner in node.walk(include_self=False):
        if inner.tag in ("h1", "h2"):
            raise Mistake(first_line(inner), "this makes a section's heading inside a block or a list")
    if node.tag == "h1" and node.previous_sibling:
        raise ValueError("a lesson has one title; begin a section with ##")
    if node.tag in ("h1", "h2"):
        if node.tag == "h2":
            _begin(Section("", "", line), plain(node, latex=True), sections)
        sections[-1].heading = reading.prose(node.children[0], sections[-1])
        sections[-1].title = plain(node)
        if not sections[-1].title:
            raise ValueError("this heading has no words")
        if node.markup == "-" and (sections[-1].title.endswith(".") or "\n" in node.children[0].content):
            raise ValueError("the line --- under this text makes it a heading; put a blank line between them")
    elif kind == "slide":
        link = blocks.link_of(node, reading)
        _begin(Section("", "", line, origin=link), "", sections)
        if lend:
            borrowed = _borrowed(link, lend, reading)
            if "figure=" in link:
                reading.warnings.append(
                    (line, "a Slide opens as its lesson has it, not with this link's settings")
                )
            borrowed.line = line
            sections.pop()
            _begin(borrowed, borrowed.slug, sections)
    elif sections[-1].origin and kind != "speaker notes":
        raise ValueError("only Speaker notes can be added to a Slide; begin a section of your own with ##")
    elif not kind:
        sections[-1].text += reading.prose(node, sections[-1])
    elif len(sections) == 1:
        raise ValueError(f"a {kind} belongs in a section; begin one with ##")
    else:
        blocks.read_block(kind, node, sections[-1], reading)


def _begin(section: Section, title: str, sections: list[Section]) -> None:
    slug = "-".join(re.findall(r"\w+", title.casefold().replace("'", ""))) or "section"
    while slug.isdigit() or slug in [each.slug for each in sections]:
        slug = f"{slug}-{len(sections)}"
    section.slug = slug
    sections.append(section)
    if len(sections) == MOST_SECTIONS + 2:
        raise ValueError(f"a lesson has at most {MOST_SECTIONS} sections")


def _borrowed(link: str, lend: Lend, reading: Reading) -> Section:
    query = dict(parse_qsl(urlsplit(link).query))
    if not {"lesson", "at"} <= query.keys():
        raise ValueError("write a slide as **Slide:** [Its title](/course?lesson=NAME&at=SECTION)")
    try:
        lesson = lend(query["lesson"])
    except LessonError as error:
        reading.sources += error.sources
        line, why = error.problems[0]
        raise ValueError(f"the lesson {query['lesson']!r} has a mistake in its line {line}: {why}") from None
    reading.sources += lesson.sources
    if (place := lesson.place(query["at"])) is None:
        slugs = ", ".join(each.slug for each in lesson.sections if not each.origin)
        raise ValueError(f"the lesson {lesson.name!r} has no section {query['at']!r}; it has {slugs}")
    if origin := lesson.sections[place].origin:
        raise ValueError(f"that slide is itself taken from {origin}; take it from there")
    section = copy.deepcopy(lesson.sections[place])
    section.origin = lesson.name
    return section


def _without_a_figure(section: Section) -> Iterator[Problem]:
    if section.figure is None:
        for each in section.expressions():
            if each.names:
                yield each.line, f"there is no number {each.names[0]!r}: this section has no figure"
        for question in section.questions:
            if question.kind == "task":
                yield question.line, "a task needs a figure in its section"
