"""Markdown with formulas as a tree of plain data, which web/rich.js builds without parsing any HTML.

A node is a string, or [tag, attributes, *children]. HTML in the source stays text. `$…$` and `$$…$$` become
MathML, which needs no font or script. A link such as `[η](#eta)` is a term of the glossary.
"""

import html
import re
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lsr.topics.text.glossary import explanation

Node = str | list[Any]
_FUNCTIONS = {"log", "ln", "exp", "sin", "cos", "tan", "arcsin", "arccos", "arctan"}
_MATH_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "largeop", "linethickness"),
    *(
        "lspace",
        "mathcolor",
        "mathvariant",
        "maxsize",
        "minsize",
        "movablelimits",
        "rspace",
        "stretchy",
        "width",
    ),
}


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


def formula(latex: str, block: bool = False) -> Node:
    r"""LaTeX as MathML. `{\color{proper} …}` takes a role from web/colours.json."""
    try:
        return _math(convert_to_element(latex.strip(), display="block" if block else "inline"), latex)
    except ValueError:
        raise
    except Exception as error:  # latex2mathml's errors have no common base
        raise ValueError(f"the formula {latex.strip()!r} cannot be read ({type(error).__name__})") from None


def _math(element: Element, latex: str) -> Node:
    text = html.unescape(element.text or "")
    if re.fullmatch(r"\\[a-zA-Z]+", text):
        raise ValueError(f"the formula {latex.strip()!r} has the unknown command {text}")
    attributes = {name: value for name, value in element.attrib.items() if name in _MATH_ATTRIBUTES}
    if element.tag == "mi" and text in _FUNCTIONS:  # browsers would run it into its neighbours
        return ["mo", {"lspace": "0.15em", "rspace": "0.15em"}, text]
    return [element.tag, attributes, *filter(None, [text]), *(_math(child, latex) for child in element)]
