"""Markdown with formulas as a tree of plain data, which web/rich.js builds without parsing any HTML.

A node is a string, or [tag, attributes, *children]. HTML in the source stays text. Formulas become MathML.
A link such as `[η](#eta)` is a term of the glossary.
"""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from markdown_it.tree import SyntaxTreeNode

from lsr.topics.text.formulas import formula
from lsr.topics.text.glossary import explanation
from lsr.topics.text.markup import Mistake, first_line, parse

Node = Annotated[str | list[Any], "RichNode"]
Special = Callable[[SyntaxTreeNode], list[Node] | None]


def rich(markdown: str) -> list[Node]:
    """The blocks of this text. Raises ValueError for a formula that cannot be read, or an unknown term."""
    return nodes(parse(markdown).tree)


def nodes(tree: SyntaxTreeNode, special: Special = lambda _: None) -> list[Node]:
    """One node of the markup's tree, as none or more of ours. `special` sees each first, and may answer for it."""
    try:
        return _ordinary(tree, special) if (own := special(tree)) is None else own
    except Mistake:
        raise
    except ValueError as error:
        raise Mistake(first_line(tree), str(error)) from None


def joined(parts: Iterable[Node]) -> list[Node]:
    """Neighbouring strings become one, so that it makes no difference where the source's lines were broken."""
    text: list[Node] = []
    for node in parts:
        if isinstance(node, str) and text and isinstance(text[-1], str):
            text[-1] += node
        else:
            text.append(node)
    return text


def _ordinary(tree: SyntaxTreeNode, special: Special) -> list[Node]:
    if tree.type.startswith("math"):
        stop = [["mtext", {}, tree.info]] if tree.info else []
        return [[*formula(tree.content, block=tree.type == "math_block"), *stop]]
    if tree.type in ("text", "escape", "braces", "image"):
        return [tree.content]
    if tree.type == "softbreak":
        return [" "]
    if tree.type == "code_inline":
        return [["code", {}, tree.content]]
    if tree.type == "fence" and tree.info.strip() == "math":
        return [formula(tree.content, block=True)]
    if tree.type in ("fence", "code_block"):
        return [["pre", {}, tree.content]]
    children = joined(node for child in tree.children for node in nodes(child, special))
    if tree.type in ("root", "inline") or tree.hidden:
        return children
    if tree.type == "paragraph" and [part.type for part in tree.children[0].children] == ["math_block"]:
        return children
    attributes = {name: str(value) for name, value in tree.attrs.items()}
    if attributes.get("href", "").startswith("#"):
        attributes["title"] = explanation(attributes["href"][1:])
    return [[tree.tag, attributes, *children]]
