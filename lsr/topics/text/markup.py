"""Markdown with formulas, as a tree whose every node knows its line.

Markdown would take the signs in a formula for bullets, headings and table cells. So formulas, code, comments and
braces are lifted out first, markdown-it parses what is left, and they are put back as nodes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

DEEPEST = 16
CODE, OTHER = "⸨code⸩", "⸨⸩"
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "maxNesting": 60}).enable(["table", "strikethrough"])
_NESTING = ("blockquote", "bullet_list", "ordered_list", "em", "strong", "s", "link")

_BLOCK = r"[ \t>]*(?:#+ |[-*+] +(?:\[[ xX]\]|[A-Z]\w+:)|\*\*[\w ]+[:*]|```)"
# The end of a line that has only been wrapped. A displayed formula may hold blank lines too, but no paragraph.
_WRAP = rf"\n(?![ \t>]*$|{_BLOCK})"
_GAP = rf"\n(?!{_BLOCK}|[ \t>]*\n[ \t>]*[A-Za-z]{{2,}} [a-z]{{2}})"
_LATEX = rf"(?:\\text\{{[^{{}}$\n]*+(?:\$[^$\n]++\$[^{{}}$\n]*+)++\}}|\\[^\n]|[^$\n]|{_WRAP})"
_PIECES = {
    "fence": r"^[ \t>]*(?:[-*+] +)?(?P<bar>```++(?!.*`)|~~~++)[\s\S]*?(?:\n[ \t>]*(?P=bar)[`~]* *$|(?P<open>\Z))",
    "address": r"(?<=\]\()[^()\s]++|<\w+://[^<>\s]++>|^ *\[[^\]\n]++\]: *\S++",
    "comment": r"<!--(?:(?!<!--|-->)[\s\S])*+-->",
    "code_inline": rf"(?<!`)(?P<ticks>`++)(?:[^`\n]|{_WRAP}|(?!(?P=ticks)(?!`))`++)++(?P=ticks)",
    "math_block": rf"\$\$(?:(?!\$\$)(?:\\?[^\n]|\\?{_GAP}))++\$\$[.,;]?"
    # Editors write \[1\] for plain brackets, so one word or number between them is no formula.
    rf"|\\\[(?![\w ,.-]*+\\\])(?:(?!\\[\[\]])(?:\\?[^\n]|\\?{_GAP}))++\\\][.,;]?"
    rf"|\\begin\{{(?P<name>(?:align|eqnarray|equation|gather|multline)\*?)\}}"
    rf"(?:(?!\\(?:end|begin)\{{(?P=name)\}})(?:[^\n]|{_GAP}))++\\end\{{(?P=name)\}}",
    "math_inline": rf"(?<!\d)\$(?!\s){_LATEX}++(?<!\s)\$(?!\d)"
    # Beside a digit, as in 2$\times$3, it must have a command or a script, or be one letter.
    r"|\$(?:(?=[^$\s]*[\\^_])[^$\s]++|[A-Za-z])\$"
    # With spaces inside the dollar signs, it must look like mathematics and not like two prices.
    rf"|(?<!\w)\$(?=[^$\n]*[\\^_=<>+]| \w \$){_LATEX}++\$(?!\w)"
    rf"|\\\((?:(?!\\[()])(?:\\?[^\n]|{_WRAP}))++\\\)",
    "braces": rf"\{{(?:[^{{}}`$\\\n]|{_WRAP})*+\}}",
    "escape": r"\\[!-/:-@\[-`{-~]|[⸨⸩]",
}
_PIECE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PIECES.items()), re.MULTILINE)
_LIFTED = re.compile(r"⸨(\d+)⸩")


class Mistake(ValueError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


@dataclass(frozen=True)
class Markup:
    """`rows` are the lines outside fenced code, with CODE or OTHER for what was lifted out. `lost` has the lines
    of which some words are nowhere in the `tree`, with those words."""

    tree: SyntaxTreeNode
    rows: dict[int, str]
    lost: dict[int, str]


@dataclass(frozen=True)
class _Piece:
    kind: str
    source: str
    text: str


def first_line(node: SyntaxTreeNode) -> int:
    while node.parent is not None and node.map is None:
        node = node.parent
    return node.map[0] if node.parent is not None and node.map else 1


def parse(source: str) -> Markup:
    """A node's `map` has its first and its last line, counted from 1. Raises Mistake where reading cannot go on."""
    pieces: list[_Piece] = []
    # Word processors leave hard spaces after the marks that begin a line.
    source = re.sub(r"(?m)^[ \xa0>#*+-]+", lambda marks: marks[0].replace("\xa0", " "), source)
    rows, lines, line = [], [], 1
    for row in _PIECE.sub(lambda match: _lifted(match, pieces), source).split("\n"):
        bare = _LIFTED.sub(lambda mark: mark[0] * (pieces[int(mark[1])].kind != "comment"), row)
        if bare == row or bare.strip(" \t>"):
            rows.append(bare)
            lines.append(line)
        line += 1 + _restored(row, pieces).count("\n")
    tokens = _MARKDOWN.parse("\n".join(rows))
    _check_depth(tokens, lines)
    lost = {lines[at]: _restored(words, pieces) for at, words in _lost(tokens, rows)}
    shown = {
        lines[at]: _LIFTED.sub(
            lambda mark: CODE if pieces[int(mark[1])].kind == "code_inline" else OTHER, row
        )
        for at, row in enumerate(rows)
    }
    for before, token in zip([None, *tokens], tokens, strict=False):
        if not token.map:
            continue
        first, end = token.map
        if token.type == "fence":
            for line in lines[first:end]:
                del shown[line]
        if token.type == "code_block" and "$$" in _restored(token.content, pieces):
            raise Mistake(lines[first], "four spaces in front make this formula into code; take them away")
        token.content = _restored(token.content, pieces)
        if token.children:
            in_table = before is not None and before.tag in ("td", "th")
            token.children = list(_put_back(token.children, iter(lines[first:]), pieces, in_table))
        token.map = [lines[first], lines[max(first, end - 1)]]
    return Markup(SyntaxTreeNode(tokens), shown, lost)


def _lifted(match: re.Match[str], pieces: list[_Piece]) -> str:
    kind, source, whole = str(match.lastgroup), match[0], match.string
    if kind == "fence" and match["open"] is not None:
        line = whole.count("\n", 0, match.start()) + 1
        raise Mistake(
            line, f"this code has no end, and would take the rest of the file; close it with {match['bar']}"
        )
    if kind in ("fence", "address"):
        return source.replace("⸨", "((")
    text = source
    if "\n" in source:
        before = whole[whole.rfind("\n", 0, match.start()) + 1 : match.start()]
        depth = before[: len(before) - len(before.lstrip(" \t>*+-"))].count(">")
        text = re.sub(rf"\n(?:[ \t]*>){{0,{depth}}}[ \t]*", "\n" if kind.startswith("math") else " ", source)
    pieces.append(_Piece(kind, source, text))
    return f"⸨{len(pieces) - 1}⸩"


def _restored(text: str, pieces: list[_Piece]) -> str:
    return _LIFTED.sub(lambda mark: pieces[int(mark[1])].source, text)


def _check_depth(tokens: list[Token], lines: list[int]) -> None:
    depth = 0
    for block in tokens:
        for token in [block, *(block.children or ())]:
            depth += token.nesting * (token.type.rpartition("_")[0] in _NESTING)
            if depth > DEEPEST:
                line = lines[block.map[0] if block.map else 0]
                raise Mistake(line, f"lists, quotations and emphasis are nested more than {DEEPEST} deep")


def _lost(tokens: list[Token], rows: list[str]) -> Iterator[tuple[int, str]]:
    kept: defaultdict[int, str] = defaultdict(str)
    for token in tokens:
        text = f"{token.info}\n{token.content}" if token.type == "fence" else token.info + token.content
        for at, part in enumerate(text.split("\n"), token.map[0]) if token.map else ():
            kept[at] += f" {part}"
    for at, row in enumerate(rows):
        words, found = (Counter(re.findall(r"⸨\d+⸩|[^\W_]+", text)) for text in (row, kept[at]))
        # A line that gives a link its address is used where the link is.
        if (missing := words - found) and not re.match(r"[ >]*\[[^^][^]]*\]: *<?\S*[/#.]", row):
            yield at, " ".join(missing)


def _put_back(
    tokens: list[Token], lines: Iterator[int], pieces: list[_Piece], in_table: bool
) -> Iterator[Token]:
    line = next(lines)
    for token in tokens:
        token.map = [line, line]
        token.attrs = {name: _restored(str(value), pieces) for name, value in token.attrs.items()}
        if token.type.endswith("break"):
            line = next(lines)
        if token.type != "text":
            token.content, token.children = _restored(token.content, pieces), None
            yield token
            continue
        for at, part in enumerate(_LIFTED.split(token.content)):
            if at % 2:
                yield _token(pieces[int(part)], line, in_table)
                line += pieces[int(part)].source.count("\n")
            elif part:
                yield token.copy(content=part, map=[line, line])


def _token(piece: _Piece, line: int, in_table: bool) -> Token:
    """Its `info` is the full stop or comma after a displayed formula."""
    text = piece.text.rstrip(".,;") if piece.kind == "math_block" else piece.text
    stop = piece.text[len(text) :]
    if piece.kind == "escape":
        text = text[-1]
    elif piece.kind == "code_inline":
        text = re.sub(r"^ (.*\S.*) $", r"\1", text.strip("`"))
    elif piece.kind.startswith("math") and not text.startswith(r"\begin"):
        marks = 1 if piece.kind == "math_inline" and text[0] == "$" else 2
        text = text[marks:-marks].strip("`")  # GitHub also writes $`x`$
    # Markdown asks for \| in a table. In a formula, a pair of them is a norm.
    if in_table and (piece.kind == "code_inline" or text.count(r"\|") % 2):
        text = text.replace(r"\|", "|")
    return Token(piece.kind, "", 0, map=[line, line], content=text, info=stop)
