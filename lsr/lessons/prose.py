"""A lesson's running text: lsr.topics.text.rich, with live numbers and pictures, and the record of what was read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from lsr.files import read_beside
from lsr.lessons.expression import read_expression
from lsr.lessons.lesson import Problem, Section, Text
from lsr.lessons.pictures import LARGEST_BYTES, data_address
from lsr.topics.text.formulas import formula, in_plain_text
from lsr.topics.text.markup import Mistake, first_line
from lsr.topics.text.rich import nodes

MOST_BYTES_BESIDE = 30_000_000


@dataclass
class Reading:
    """One reading of one file. What accounting.py needs is noted on the way: the nodes that were `used`, those
    `shown` as running text, and the lines that were read as the start of a block or of a field."""

    path: Path
    version: int = 0
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    used: set[SyntaxTreeNode] = field(default_factory=set)
    shown: list[SyntaxTreeNode] = field(default_factory=list)
    blocks: list[SyntaxTreeNode] = field(default_factory=list)
    understood: set[int] = field(default_factory=set)
    sources: list[Path] = field(default_factory=list)
    bytes_beside: int = 0

    @contextmanager
    def noting(self, line: int) -> Iterator[None]:
        """Record a mistake, and let the reading go on."""
        try:
            yield
        except ValueError as error:
            self.problems.append((error.line if isinstance(error, Mistake) else line, str(error)))

    def beside(self, name: str, most_bytes: int) -> bytes:
        """A file from the lesson's folder. The app rereads the lesson when it changes."""
        self.sources.append(self.path.parent / name)
        content = read_beside(self.path, name, most_bytes)
        self.bytes_beside += len(content)
        if self.bytes_beside > MOST_BYTES_BESIDE:
            raise ValueError(
                f"the files that one lesson shows have at most {MOST_BYTES_BESIDE / 1e6:g} MB in all"
            )
        return content

    def label(self, *parts: SyntaxTreeNode) -> str:
        """Words for a place that holds only plain text."""
        for leaf in leaves(*parts):
            self.used.add(leaf)
            self.shown.append(leaf)
            if leaf.type in ("braces", "image"):
                raise Mistake(first_line(leaf), "a label holds only words, and no live number or picture")
        return plain(*parts)

    def prose(self, node: SyntaxTreeNode, section: Section) -> Text:
        """The node as rich text. Its live numbers and links are entered in the section."""
        self.used.update(leaves(node))
        self.shown += leaves(node)
        return nodes(node, lambda each: self._special(each, section))

    def _special(self, node: SyntaxTreeNode, section: Section) -> Text | None:
        if node.type == "link":
            if not node.children:
                raise ValueError("this link has no words between its [ ], so nobody would see it")
            if plain(node).startswith("^"):
                raise ValueError("a lesson has no footnotes; put the words in the text")
            section.links.append((first_line(node), str(node.attrs["href"])))
        elif node.type == "braces":
            return [_live(node, section)]
        elif node.type == "image":
            return [self._picture(node)]
        elif node.type == "paragraph" and [part.type for part in node.children[0].children] == ["image"]:
            (image,) = node.children[0].children
            caption = [["figcaption", {}, str(image.attrs["title"])]] if "title" in image.attrs else []
            return [["figure", {"class": "picture"}, self._picture(image), *caption]]
        return None

    def _picture(self, node: SyntaxTreeNode) -> list[object]:
        name = unquote(str(node.attrs["src"]))
        if re.match(r"\w\w+:|//", name):
            raise ValueError(
                "a picture is never fetched; save it beside the lesson, and give its file's name"
            )
        if not node.content.strip():
            raise ValueError(
                f"say what the picture shows, for those who cannot see it: ![What it shows]({name})"
            )
        return ["img", {"src": data_address(name, self.beside(name, LARGEST_BYTES)), "alt": node.content}]


def leaves(*parts: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    return [leaf for part in parts for leaf in part.walk() if leaf.token and leaf.type != "inline"]


def plain(*parts: SyntaxTreeNode, latex: bool = False) -> str:
    """The words of these nodes, without their markup. Formulas are written as text, or left as `latex`."""

    def words(leaf: SyntaxTreeNode) -> str:
        if leaf.type.startswith("math") and not latex:
            return in_plain_text(formula(leaf.content))
        return " " if leaf.type.endswith("break") else leaf.content

    return "".join(map(words, leaves(*parts))).strip()


def _live(node: SyntaxTreeNode, section: Section) -> list[object]:
    inside = node.content[1:-1].strip()
    try:
        section.live.append(read_expression(inside.removesuffix(":%"), first_line(node)))
    except ValueError as error:
        raise ValueError(
            rf"{error}. Braces that are only text are written \{{ \}}, or go in a formula"
        ) from None
    return ["output", {"data-live": len(section.live) - 1, "data-unit": "%" * inside.endswith(":%")}]
