"""Small slips, made at random in our own lessons. Each must be read as it was meant, or be reported at its line."""

import random
import re
import textwrap
from dataclasses import asdict

import pytest

from lsr.lessons.catalogue import COURSE, files_in
from lsr.lessons.lesson import LessonError
from lsr.lessons.parser import parse_lesson

HEAD = "---\nformat: 2\n---\n# Title\n\n"
SECTIONS = [
    HEAD + section
    for path in files_in(COURSE)
    for section in re.findall(r"(?ms)^## .*?(?=^## |\Z)", path.read_text("utf-8"))
]
BLOCK = r"(?:Figure|Question|Vote|Task|When|Speaker notes)"
FIELD = r"(?:[A-Z]\w+:|\[[ x]\])"
# What is there, and what a slip makes of it.
SLIPS = {
    "no bold": (rf"\*\*({BLOCK}:?)\*\*", r"\1"),
    "half the bold": (rf"\*\*({BLOCK}:?)\*\*", r"**\1"),
    "italics": (rf"\*\*({BLOCK}:?)\*\*", r"*\1*"),
    "the colon outside": (rf"\*\*({BLOCK}):\*\*", r"**\1**:"),
    "a space in the bold": (rf"\*\*({BLOCK}:)\*\* ", r"**\1 **"),
    "a letter missing": (r"\*\*(Fig|Ques|Speak)\w", r"**\1"),
    "a callout": (rf"\*\*({BLOCK}):?\*\*", r"[!\1]"),
    "no >": (r"^> ?(?=.)", ""),
    "two >": (rf"^> (?=\*\*{BLOCK})", "> > "),
    "an indented block": (rf"^> (?=\*\*{BLOCK})", "    > "),
    "no blank line": (r"\n\n(?=[>#])|(?<=\n>)(.*)\n\n", r"\1\n"),
    "a > on the blank line": (rf"(?<=\n>)(.*)\n\n(?=> \*\*{BLOCK})", r"\1\n>\n"),
    "a blank line in a block": (r"^(?=> +- )", "\n"),
    "no dash": (rf"^> - (?={FIELD})", "> "),
    "no space after the dash": (rf"^> - (?={FIELD})", "> -"),
    "a bullet": (rf"^> - (?={FIELD})", "> • "),
    "an indented field": (rf"^> - (?={FIELD})", ">   - "),
    "a reason not indented": (r"^>   - ", "> - "),
    "no colon": (r"^(> - [A-Z]\w+):", r"\1"),
    "a bold key": (r"^> - ([A-Z]\w+:)", r"> - **\1**"),
    "lines joined": (r"\n(?=> +- )", " "),
    "a box with no space": (r"\[ \]", "[]"),
    "no tick": (r"\[x\]", "[ ]"),
    "no backticks": (
        r"^(> (?:- [A-Z]\w+:|\*\*When\*\*)(?<!Hint:)(?<!Why:) (?:`[^`]*` at )?)`([^`]*)`",
        r"\1\2",
    ),
    "one backtick": (r"`", ""),
    "one dollar sign": (r"\$", ""),
    "one brace": (r"[{}]", ""),
    "a space in a link": (r"\]\(", "] ("),
    "an open link": (r"(\]\([^)]*)\)(?![^(]*\))", r"\1"),
    "no space in a heading": (r"^## ", "##"),
}
# These change nothing, and must be no mistake.
HABITS = {
    "smart quotes": (r'(?<=== )"(\w*)"', r"“\1”"),
    "LaTeX's brackets": (r"(?<![^\s(])\$([^$\s][^$]*)\$", r"\\(\1\\)"),
    "spaces at the end": (r"$", " "),
    "stars for bullets": (r"^(> +)- ", r"\1* "),
    "a comment": (r"^(?=> - |## )", "<!-- > **Question:** $ ` -->\n"),
}


def meaning(source):
    """All that a reader gets, less what depends on the lines and the spelling of the source."""

    def essence(value):
        if isinstance(value, dict):
            dropped = ("line", "key", "links", "text" * ("tree" in value))
            return {name: essence(each) for name, each in value.items() if name not in dropped}
        if isinstance(value, list | tuple):
            return [part for each in value if (part := essence(each)) != ""]
        return " ".join(value.split()) if isinstance(value, str) else value

    lesson = parse_lesson(source, COURSE / "own.md")
    return essence([asdict(section) for section in lesson.sections]), lesson.warnings


def unnoticed(slip, count):
    pattern, replacement = SLIPS[slip]
    places = [(each, match) for each in SECTIONS for match in re.finditer(f"(?m){pattern}", each)]
    assert places
    for source, match in random.Random(slip).sample(places, min(count, len(places))):
        slipped = source[: match.start()] + match.expand(replacement) + source[match.end() :]
        line = source.count("\n", 0, match.start()) + 1
        try:
            read, warnings = meaning(slipped)
            noticed = [at for at, _ in warnings] if read != meaning(source)[0] else [line]
        except LessonError as error:
            noticed = [at for at, _ in error.problems]
        # The line named is that of the slip, or one of the same paragraph or block.
        start = source.count("\n", 0, max(0, source.rfind("\n\n", 0, match.start()))) + 1
        end = source.count("\n", 0, (source + "\n\n").find("\n\n", match.end())) + 2
        if not any(start <= at <= end for at in noticed):
            yield "\n".join(slipped.split("\n")[line - 2 : line + 1]), noticed


@pytest.mark.parametrize("count", [6, pytest.param(300, marks=pytest.mark.long)])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_read_as_meant_or_reported(slip, count):
    assert list(unnoticed(slip, count)) == []


@pytest.mark.parametrize("habit", HABITS)
def test_an_editor_s_habit_changes_nothing(habit):
    pattern, replacement = HABITS[habit]
    changed = [
        (each, new) for each in SECTIONS if (new := re.sub(f"(?m){pattern}", replacement, each)) != each
    ]
    assert changed
    for source, new in random.Random(habit).sample(changed, min(8, len(changed))):
        assert meaning(new)[0] == meaning(source)[0], new


@pytest.mark.parametrize("width", [25, 40, 72])
def test_rewrapping_changes_nothing(width):
    def rewrapped(line):
        marks = re.match(r"[> ]*(?:- |\d\. )?", line)[0]
        indent = re.sub(r"[^>]", " ", marks)
        # No editor begins a line with a sign that Markdown would read.
        safe = re.sub(r" (?=[-+*>#=]+ |\d+[.)])", "\0", line[len(marks) :])
        lines = textwrap.wrap(
            safe,
            width,
            initial_indent=marks,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return line if line.startswith(("#", "|")) or not lines else "\n".join(lines).replace("\0", " ")

    for source in random.Random(width).sample(SECTIONS, 15):
        new = "\n".join(map(rewrapped, source.split("\n")))
        assert meaning(new)[0] == meaning(source)[0], new
