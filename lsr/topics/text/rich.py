"""Markdown with formulas as a tree of plain data, which web/rich.js builds without parsing any HTML.

A node is a string, or [tag, attributes, *children]. HTML in the source stays text. `$…$` and `$$…$$` become
MathML. A link such as `[η](#eta)` is a term of the glossary.
"""

from functools import cache
from typing import Annotated, Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lsr.topics.text.formulas import formula
from lsr.topics.text.glossary import explanation

Node = Annotated[str | list[Any], "RichNode"]


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return markdown.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)


def rich(markdown: str) -> list[Node]:
    """The blocks of this text. Raises ValueError for a formula that cannot be read, or an unknown term."""
    return nodes(SyntaxTreeNode(parser().parse(markdown)))


def nodes(tree: SyntaxTreeNode) -> list[Node]:
    """One node of markdown-it's tree, as none or more of ours."""
    if tree.type.startswith("math"):
        return [formula(tree.content, block=tree.type != "math_inline")]
    if tree.type in ("text", "image"):  # a picture would be a request to another host, so its text stands in
        return [tree.content]
    if tree.type == "softbreak":
        return [" "]
    if tree.type == "code_inline":
        return [["code", {}, tree.content]]
    if tree.type in ("fence", "code_block"):
        return [["pre", {}, tree.content]]
    children = [node for child in tree.children for node in nodes(child)]
    if tree.type in ("root", "inline") or tree.hidden:
        return children
    attributes = {name: str(value) for name, value in tree.attrs.items() if name in ("href", "start")}
    if attributes.get("href", "").startswith("#"):
        attributes["title"] = explanation(attributes["href"][1:])
    return [[tree.tag, attributes, *children]]
