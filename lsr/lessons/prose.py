"""A lesson's running text: lsr.topics.text.rich, with live numbers and the lines of its mistakes."""

import re
from collections.abc import Iterator

from markdown_it.tree import SyntaxTreeNode

from lsr.lessons.expression import read_expression
from lsr.lessons.lesson import Section, Text
from lsr.topics.text.rich import Node, nodes

_LIVE = re.compile(r"\{([^{}]*?)(:%)?\}")


class Mistake(ValueError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


def first_line(node: SyntaxTreeNode) -> int:
    while node.map is None and node.parent is not None:
        node = node.parent
    return node.map[0] + 1 if node.map else 1


def plain(*parts: SyntaxTreeNode) -> str:
    """The words of these nodes, without their markup."""
    leaves = [leaf for part in parts for leaf in part.walk() if not leaf.children and leaf.type != "inline"]
    return "".join(" " if leaf.type == "softbreak" else leaf.content for leaf in leaves).strip()


def prose(node: SyntaxTreeNode, section: Section) -> Text:
    """The node as rich text. Its live numbers and links are entered in the section."""
    lines = []
    for line, leaf in _located(node):
        if leaf.type in ("text", "image"):
            lines += [line] * len(_LIVE.findall(leaf.content))
        elif leaf.type == "link" or leaf.type.startswith("math"):
            try:
                nodes(leaf)
            except ValueError as error:
                raise Mistake(line, str(error)) from None
            if leaf.type == "link":
                section.links.append((line, str(leaf.attrs["href"])))
    return _with_live(nodes(node), section, iter(lines))


def _located(node: SyntaxTreeNode) -> Iterator[tuple[int, SyntaxTreeNode]]:
    """Every node with its line. markdown-it gives lines only to blocks, so the breaks in them are counted."""
    line = first_line(node) + sum(_breaks(each) for each in _earlier_in_paragraph(node))
    for each in node.walk():
        line = each.map[0] + 1 if each.map else line + each.type.endswith("break")
        if not (each.parent and each.parent.type == "image"):
            yield line, each


def _breaks(node: SyntaxTreeNode) -> int:
    return sum(each.type.endswith("break") for each in node.walk())


def _earlier_in_paragraph(node: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    in_paragraph = node.parent is not None and node.parent.type == "inline"
    return list(node.siblings[: node.siblings.index(node)]) if in_paragraph else []


def _with_live(text: Text, section: Section, lines: Iterator[int]) -> Text:
    result: list[Node] = []
    for node in text:
        if not isinstance(node, str):
            literal = node[0] in ("math", "code", "pre")
            result.append(node if literal else [*node[:2], *_with_live(node[2:], section, lines)])
            continue
        end = 0
        for match in _LIVE.finditer(node):
            line = next(lines)
            try:
                section.live.append(read_expression(match[1], line))
            except ValueError as error:
                raise Mistake(line, f"{error}. Braces that are only text go in `code` or a formula") from None
            marks = {"data-live": len(section.live) - 1, "data-unit": "%" if match[2] else ""}
            result += [node[end : match.start()], ["output", marks]]
            end = match.end()
        result.append(node[end:])
    return [node for node in result if node != ""]
