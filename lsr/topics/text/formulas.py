"""LaTeX as MathML, in the tree of plain data that rich.js builds."""

import html
import json
import re
from typing import Any
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from lsr.figures.bundle import WEB

DEEPEST = 30
LONGEST = 5000
# The converter calls itself for each nested command, and a stack that overflows ends the whole process.
MOST_COMMANDS = 400
_ROLES = list(json.loads((WEB / "colours.json").read_text("utf-8"))["roles"])
# Common commands and environments that the converter lacks, in terms of those that it has.
_MACROS = {
    "sgn": r"\operatorname{sgn}",
    "sign": r"\operatorname{sign}",
    **dict.fromkeys(("mathds", "mathbbm"), r"\mathbb{#1}"),
    **dict.fromkeys(("smash", "mathclap", "mathllap", "mathrlap", "mathnormal", "ensuremath"), "{#1}"),
    **dict.fromkeys(("small", "footnotesize", "normalsize", "large", "Large"), "{}"),
    "pmb": r"\boldsymbol{#1}",
    "nicefrac": "{#1}/{#2}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
}
_RESPELT = {
    r"\\(?:[mh]box|textnormal|textup)(?![A-Za-z])": r"\\text",
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
    r"\\(begin|end)\{align(?:ed)?at\*?\}(?:\{\d\})?": r"\\\1{aligned}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{darray}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{darray}",
    r"\\(begin|end)\{smallmatrix\}": r"\\\1{matrix}",
    r"\\mathop\{(?:\\math(?:rm|sf)\{(\w+)\}|(\w+))\}\\limits": r"\\operatorname*{\1\2}",
    r"(\\mathop\{(?:[^{}]|\{[^{}]*\})*\})\\limits": r"\1",
}
_CONVERTER = LatexToMathML(macros=_MACROS, fancy_error=False, allow_unreliable_rendering=True)
_TOKEN = re.compile(r"\\(?:begin|end)\b|\\.|[{}]", re.DOTALL)


def formula(latex: str, block: bool = False) -> list[Any]:
    r"""`{\color{proper} …}` takes a role from colours.json. Raises ValueError with the cause."""
    latex = latex.strip()
    quoted = repr(latex if len(latex) < 60 else latex[:60] + "…")
    if len(latex) > LONGEST:
        raise ValueError(f"the formula {quoted} is longer than {LONGEST:,} characters")
    if len(re.findall(r"\\[A-Za-z]", latex)) > MOST_COMMANDS:
        raise ValueError(
            f"the formula {quoted} has more than {MOST_COMMANDS} commands, or is nested too deep"
        )
    if re.search(r"\\([gex]?def|let|(re)?newcommand|providecommand)(?![A-Za-z])", latex):
        raise ValueError(f"the formula {quoted} defines a command; write it out instead")
    # In LaTeX a bare % hides the rest of the line. After a number, nobody means that.
    latex = re.sub(r"(?<=\d)%", r"\\%", latex)
    if "\n" not in latex and re.search(r"(?<!\\)%", latex):
        raise ValueError(rf"in the formula {quoted}, % would hide all that follows it; write \%")
    if re.search(r"\\(eq)?ref\b", latex):
        raise ValueError(f"the formula {quoted} refers to a label; write its number instead")
    try:
        known = _with_roles(_as_lines(_respelt(latex), quoted))
        mathml = _CONVERTER.convert_with_local_state(known, displaystyle=block)
    except LatexError as error:
        cause = re.sub(r"^\d+: ", "", str(error)).rstrip(".")
        raise ValueError(f"the formula {quoted} cannot be read: {cause[:1].lower()}{cause[1:]}") from None
    # XML knows only five of HTML's named characters.
    xml = re.sub(r"&(?!(?:lt|gt|amp|quot|apos);)\w+;", lambda name: html.unescape(name[0]), mathml)
    try:
        return _node(ElementTree.fromstring(xml), 3 * DEEPEST, quoted)
    except ElementTree.ParseError:
        raise ValueError(f"the formula {quoted} has a character that cannot be shown") from None


def in_plain_text(node: str | list[Any]) -> str:
    """A formula for a place that holds only text, such as a window's title: η<1/2."""
    if isinstance(node, str):
        return node
    parts = list(map(in_plain_text, node[2:]))
    if signs := {"mfrac": "/", "msup": "^", "msub": "_", "msubsup": "_^"}.get(node[0]):
        parts = [f"({part})" if len(part) > 1 and not part.isalnum() else part for part in parts]
        return "".join(sign + part for sign, part in zip(["", *signs], parts, strict=True))
    return f"√({''.join(parts)})" if node[0] == "msqrt" else "".join(parts)


def _respelt(latex: str) -> str:
    for pattern, replacement in _RESPELT.items():
        latex = re.sub(pattern, replacement, latex)

    def apart(text: re.Match[str]) -> str:
        """The converter takes no formula inside text, so the text is closed before each and opened after it."""
        return re.sub(r"(?<!\\)\$([^$]+)\$", lambda inner: f"}}{{{inner[1]}}}{text[1]}{{", text[0])

    return re.sub(r"(\\text(?:rm|bf|it)?)\{(?:\$[^$]+\$|[^{}$])*+\}", apart, latex)


def _as_lines(latex: str, quoted: str) -> str:
    r"""The converter drops a `\\` that stands outside every environment, and takes `\tag` only inside one."""
    depth, has_break = 0, False
    for token in _TOKEN.findall(latex):
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        has_break |= token == "\\\\" and depth == 0
        if depth > DEEPEST:
            raise ValueError(f"the formula {quoted} is nested more than {DEEPEST} deep")
    if r"\tag" in latex and not re.match(r"\\begin\{(align|equation|gather|multline)\*?\}", latex):
        return rf"\begin{{gather*}}{latex}\end{{gather*}}"
    return rf"\begin{{gathered}}{latex}\end{{gathered}}" if has_break else latex


def _with_roles(latex: str) -> str:
    """The converter knows no colour of ours, so each passes through it as a shade that nobody would type."""

    def shade(match: re.Match[str]) -> str:
        return rf"\{match[1]}[RGB]{{1,2,{_ROLES.index(match[2])}}}" if match[2] in _ROLES else match[0]

    return re.sub(r"\\(color|textcolor)\{(\w+)\}", shade, latex)


def _node(element: ElementTree.Element, room: int, quoted: str) -> list[Any]:
    if not room:
        raise ValueError(f"the formula {quoted} is nested more than {DEEPEST} deep")
    attributes = {name: value for name, value in element.attrib.items() if name not in ("href", "id")}
    if "style" in attributes:
        role = re.compile(r"#0102(0[0-9a-f])", re.IGNORECASE)
        attributes["style"] = role.sub(
            lambda shade: f"var(--{_ROLES[int(shade[1], 16)]})", attributes["style"]
        )
    parts = [part for child in element for part in (_node(child, room - 1, quoted), child.tail)]
    return [element.tag, attributes, *filter(None, [element.text, *parts])]
