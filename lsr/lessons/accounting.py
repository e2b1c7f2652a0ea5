"""The rule that everything in a file reaches the page as its author meant it, checked from both sides.

Nothing is lost: each word of the file is in the tree, and each leaf of the tree was used. And no notation is left
over: a line that looks like a block or a field was read as one, and the text that is shown has no marks in it.
"""

import re
from collections.abc import Iterator

from markdown_it.tree import SyntaxTreeNode

from lsr.lessons.blocks import KEYS, KINDS, WORDS_ONLY
from lsr.lessons.lesson import Problem
from lsr.lessons.prose import Reading, leaves
from lsr.topics.text.formulas import formula
from lsr.topics.text.markup import CODE, OTHER, Markup, first_line

_KIND = "|".join(KINDS)
_KEY = "|".join(dict.fromkeys(key for keys in KEYS.values() for key in keys if key.isalpha()))
_BULLET = r"(?:[-*+•–—]|\d+[.)])"
# Each of these is matched at the start of a line, after its quotation marks and bullets.
_MARKS = re.compile(rf"(?:[\s>]|&gt;|{_BULLET}(?![*\d]))*")
_OPENING = re.compile(rf"(?i)[*_#\[! ]*({_KIND})(?: \d+)?(?:[*_]+|\]| ?:)[*_:. ]*")
_CONDITION = re.compile(rf"(?i)[*_]*(when|if)[*_: ]*{CODE}")
_FIELD = re.compile(rf"[*_]*({_KEY})[*_ ]*:|\[ *\](?![(\[])")
_SURELY_A_FIELD = re.compile(
    rf"(?i)[*_]*(?!{'|'.join(WORDS_ONLY)})(?:{_KEY})[*_ ]*:[*_ ]*(?:{CODE}|(?:yes|no)\W*$)|Panels: *\d|\[ *x *\](?![(\[:])"
)
_WELL_FORMED = re.compile(rf"> - (?:(?:{_KEY}):|\[[ xX]\])(?!.*>)(?!.* - )")
_JOINED = re.compile(rf"[^\s>*+-] +(?:> *)*(?:[-*+] +(?:(?:{_KEY}):|\[[ xX]\])|> *\*\*(?i:{_KIND}))")
_HOW = "Each line of a block begins with >, its name is bold as in > **Question:**, and a field is > - Key: value"

# What must not be left in running text, and why it would be.
_LEFT_OVER = {
    r"\$(?!\d[\d,.]*(?:[\s;:!?)/–-]|$))": r"this $ has no partner; a formula is $x$ or $$x$$, and a dollar is \$",
    r"`": "this ` has no partner",
    r"[{}]": r"this brace has no partner; a live number is {name}, and a plain brace is \{",
    r"(?<![\w*\s])\*\*|\*\*(?![\w*\s])|\s\*\*\S|\S\*\*\s|^\*\*": "this ** has no partner, or a space just inside it",
    r"\] ?\((?:[/#]|\w+:|[^)]*\.\w{3,4}\b)|\]\(|!\[": "a link is [words](address), with no space in or before the address",
    r"<![–—]|<!-(?!-)|%%": "a comment is written <!-- so -->, with two plain hyphens at each end",
    r"\[\^\w+\]": "a lesson has no footnotes; put the words in the text",
}
_DOUBTFUL = {
    r"</?[a-z]+\b[^<>]*>|<!--": "HTML stays text, and is shown as it is typed",
    r"\$\d": r"this $ is shown as a dollar sign; write \$ if that is meant",
    r"(?:^|\s)\*\w": "this * has no partner, and is shown as it is typed",
}
_LINES_LEFT_OVER = {
    r"#{1,2}[^\s#\d]|##\d": "a heading needs a space after its ##",
    r"#{1,2} ": "a section's heading stands alone at the start of its line, outside any block or list",
    r"\[!\w+\]|:::|!!! ": "a lesson has no callouts; write a quotation, such as > **Note:** words",
    r"<!--": "this comment has no end; close it with -->",
    r".*-->\s*$": "this --> ends no comment",
    r"\|.*\||:?-+:? *\|": "this is not read as a table; it needs a row such as |---|---|, with a cell for each heading",
}


def account_for(markup: Markup, reading: Reading) -> None:
    """Add what is wrong to the reading's problems. Where a block has one already, its other lines are excused."""
    faulty = {line for line, _ in reading.problems}
    spans = [range(block.map[0], block.map[1] + 1) for block in reading.blocks if block.map]
    excused = faulty.union(*(span for span in spans if faulty.intersection(span)))
    unused = [
        (first_line(leaf), f"nothing would show {leaf.content.strip()[:40]!r}, which has no place here")
        for leaf in leaves(markup.tree)
        if leaf not in reading.used and re.search(r"\w", leaf.content) and first_line(leaf) not in excused
    ]
    lost = [
        (
            line,
            f"nothing would show {words[:40]!r}"
            + ", past the table's last column" * ("|" in markup.rows[line]),
        )
        for line, words in markup.lost.items()
    ]
    notation = [
        (line, why)
        for line, why in _unread_notation(markup, reading, {line for span in spans for line in span})
        if not (line in excused and _WELL_FORMED.match(markup.rows[line]))
    ]
    # A block that lacks a part because of such a line needs no message of its own.
    explained = {span[0] for span in spans if any(line in span[1:] for line, _ in notation)}
    own = [(line, why) for line, why in reading.problems if line not in explained]
    # One slip shows in several ways, and the first of these names its cause best.
    found = [*notation, *_left_over(reading), *own, *lost, *unused]
    reading.problems = list(dict(reversed(found)).items())


def _unread_notation(markup: Markup, reading: Reading, in_blocks: set[int]) -> Iterator[Problem]:
    prose = {first_line(leaf) for leaf in reading.shown if _in_a_paragraph(leaf)}
    in_tables = {first_line(node) for node in markup.tree.walk() if node.type == "tr"}
    before, after_block, opened = "", False, 0
    for line, row in markup.rows.items():
        marks = _MARKS.match(row)
        bullets, text = (marks[0], row[marks.end() :]) if marks else ("", row)
        quoted, listed, inside = ">" in bullets, bool(bullets.strip(" \t>")), line in in_blocks
        opening, is_field = _OPENING.match(text), bool(_SURELY_A_FIELD.match(text))
        near_a_block = inside or opened or (after_block and (listed or quoted))
        is_field |= bool(near_a_block and _FIELD.match(text))
        if _JOINED.search(row):
            yield line, "two lines have been joined here; each block and each field begins a line"
        elif line in reading.understood:
            opened = 0
        elif opening and inside and ":" in opening[0] + ":" * (CODE in text) and text[0] in "*_":
            yield line, f"this {opening[1]} is inside the block above it; put a line with no > between them"
        elif is_field:
            yield line, f"this is not read as a field, and would be shown as text. {_HOW}"
            if opened:
                yield opened, f"this is not read as a block. {_HOW}"
        elif _is_a_block(text, quoted and not inside and not before.strip()):
            yield line, f"this is not read as a block. {_HOW}"
        elif text and ">" in before[: len(before) - len(before.lstrip(" >"))] and not quoted:
            # An editor may wrap a line in the middle of a sentence, and put no > in front.
            is_wrapped = not (
                listed or text[0].isupper() or re.search(rf"(?:[.?!]|{CODE}|> *{OTHER})\s*$", before)
            )
            doubt = line, "this line runs on from the one above; begin it with >, or put a blank line between"
            if not is_wrapped and (inside or (after_block and listed)):
                yield doubt
            elif not is_wrapped and line in prose and not listed and before.strip(" >"):
                reading.warnings.append(doubt)
        elif line in in_tables and "|" not in row:
            yield line, "this line would become a row of the table above it; put a blank line between"
        elif line in prose:
            reading.warnings += [(line, why) for why in _doubts(row, before)]
            yield from ((line, why) for start, why in _LINES_LEFT_OVER.items() if re.match(start, text))
        if text:
            opened = 0 if text[0] == "#" else opened
            opened = line if opening and line not in reading.understood else opened
            after_block = inside or bool(is_field)
        before = row


def _doubts(row: str, before: str) -> Iterator[str]:
    if re.match(r"> ?[*_]*Notes[*_]*:", row):
        yield "everyone sees this; notes for the speaker alone begin > **Speaker notes:**"
    elif re.match(r">[> ]*[-*+] +(?:Answer|Solution|Goal|Claim):", row):
        yield f"this is shown as text, since its quotation is no block. {_HOW}"
    elif row.startswith(">") and re.match(r"[^#>|].*[^.:?!\s]\s*$", before):
        yield "this > begins a quotation in the middle of a sentence"


def _is_a_block(text: str, begins_quotation: bool) -> bool:
    """Whether it can only have been meant as one. A Question is known by the fields that follow it."""
    if condition := _CONDITION.match(text):
        return begins_quotation or condition[0].casefold().startswith("**when")
    if not (opening := _OPENING.match(text)):
        return begins_quotation and bool(re.match(r"(?i)[*_]*(speaker|presenter).? ?notes?\W*:", text))
    kind, rest = opening[1].casefold(), text[opening.end() :]
    if kind in ("figure", "slide"):
        return bool(re.match(r"\[|/|http", rest))
    return kind == "speaker notes" or text.startswith("[!") or (kind == "formerly" and rest.startswith(CODE))


def _in_a_paragraph(leaf: SyntaxTreeNode) -> bool:
    node: SyntaxTreeNode | None = leaf
    while node and node.type not in ("paragraph", "table"):
        node = node.parent
    return node is not None and node.type == "paragraph"


def _left_over(reading: Reading) -> Iterator[Problem]:
    for earlier, leaf in zip([None, *reading.shown], reading.shown, strict=False):
        line, text = first_line(leaf), leaf.content
        before = earlier.content if earlier and earlier.type == "text" and first_line(earlier) == line else ""
        begins_italics = leaf.parent and leaf.parent.type == "em" and not leaf.previous_sibling
        if leaf.type == "braces" and re.search(r"(?:[\^_]|\\[A-Za-z]+)$", before):
            yield line, f"{before[-12:]}{text} looks like LaTeX; put it between $ signs"
        elif leaf.type == "escape" and text in "()":
            yield line, r"this \( or \) has no partner"
        elif earlier and earlier.type == "escape" and earlier.content + text[:1] in (r"\(", r"\["):
            yield line, r"a formula is \(x\) or \[x\], with one backslash at each end"
        elif leaf.type == "code_inline" and re.search(r"±|\+/?-", text) and re.fullmatch(r"\w+: ", before):
            yield line, f"this is not read as a field, and would be shown as text. {_HOW}"
        elif begins_italics and re.search(r"(?:\d|(?:^|\s)[A-Za-z])$", before):
            yield line, r"the two * signs here would make italics; write a formula, or \*"
        if leaf.type != "text":
            continue
        yield from ((line, why) for pattern, why in _LEFT_OVER.items() if re.search(pattern, text))
        reading.warnings += [(line, why) for pattern, why in _DOUBTFUL.items() if re.search(pattern, text)]
        if command := next(filter(_is_latex, re.findall(r"(?<![\w:])\\[A-Za-z]{2,}", text)), None):
            yield line, f"{command} is outside any formula; put it between $ signs"


def _is_latex(command: str) -> bool:
    try:
        formula(command)
    except ValueError as error:
        return "unknown command" not in str(error)
    return True
