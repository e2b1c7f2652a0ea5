"""Arithmetic and conditions on a figure's numbers. They are read into plain data, and never run as code.

web/expression.js evaluates the same trees in the browser.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

import numpy as np

Scope = Mapping[str, float | str]
LONGEST = 200
_SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**", ast.And: "and", ast.Or: "or"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
}
_FUNCTIONS = {"abs": 1, "sqrt": 1, "log": 1, "min": 2, "max": 2}
# NumPy's arithmetic gives inf and NaN where JavaScript's does, and Python's own would raise.
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "**": np.power},
    **{"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal},
    **{"==": operator.eq, "!=": operator.ne, "and": np.logical_and, "or": np.logical_or},
    **{"abs": np.abs, "sqrt": np.sqrt, "log": np.log, "min": np.minimum, "max": np.maximum},
}
_PRINTED = {
    "“”„«»‘’‚": '"',
    "−–—": "-",
    "×·": "*",
    "÷": "/",
    "\xa0\u202f\u2009": " ",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}
_TYPED = {ord(printed): typed for signs, typed in _PRINTED.items() for printed in signs}
_CONDITIONS = ("<", "<=", ">", ">=", "==", "!=", "and", "or")


@dataclass(frozen=True)
class Expression:
    """`tree` is a number, a text, ["name", NAME] or [operation, *operands]. `names` are those in it."""

    text: str
    tree: Annotated[Any, "ExpressionTree"]
    names: tuple[str, ...]
    line: int = 0

    def value(self, scope: Scope) -> Any:
        try:
            with np.errstate(all="ignore"):
                return _value(self.tree, scope)
        except TypeError:
            raise ValueError(
                f"`{self.text}` does arithmetic on text, or compares text with a number"
            ) from None

    def comparisons(self) -> Iterator[tuple[str, str, float | str]]:
        """Those of a name with a fixed value, as (name, sign, value)."""
        trees = [self.tree]
        while trees:
            match trees.pop():
                case ["and" | "or", *parts]:
                    trees += parts
                case [sign, ["name", name], float() | str() as value] if sign in _CONDITIONS:
                    yield name, sign, value
                case [sign, float() | str() as value, ["name", name]] if sign in _CONDITIONS:
                    yield name, sign.translate(str.maketrans("<>", "><")), value


def as_typed(text: str) -> str:
    """The text with the keyboard's signs in place of those that an editor makes of them."""
    return text.translate(_TYPED)


def read_expression(text: str, line: int = 0, condition: bool = False) -> Expression:
    """Read `error < 2 * floor and noise == "wedge"` or the like. `5%` is 0.05."""
    if len(text) > LONGEST:
        raise ValueError(f"an expression has at most {LONGEST} characters")
    source = as_typed(text).replace("^", "**")
    names: list[str] = []
    if re.search(r"(?<![<>=!])=(?!=)", source):
        raise ValueError(f"`{text}` cannot be read; equality is written ==")
    try:
        if not re.fullmatch(r"[^#\\\0]*", source):  # Python would take these for a comment or an escape
            raise SyntaxError
        tree = _tree(ast.parse(re.sub(r"([\d.]+) ?%", r"\1e-2", source).strip(), mode="eval").body, names)
    except OverflowError:
        raise ValueError(f"`{text}` has a number that is too large") from None
    except (SyntaxError, KeyError):
        if re.fullmatch(r"[\d.]+(?:[, ]\d+)+ ?%?", source.strip()):
            raise ValueError(f"`{text.strip()}` cannot be read; write numbers as 1200 and 0.25") from None
        raise ValueError(
            f"`{text}` cannot be read; use names, numbers, + - * / ^, < <= == != >= >, and, or, "
            f"pi, {', '.join(_FUNCTIONS)}"
        ) from None
    if condition != _is_condition(tree):
        raise ValueError(
            f"`{text}` should be {'a comparison, or several joined by and, or' if condition else 'a number'}"
        )
    return Expression(text, tree, tuple(dict.fromkeys(names)), line)


def _is_condition(tree: Any) -> bool:
    if isinstance(tree, list) and tree[0] in ("and", "or"):
        return all(map(_is_condition, tree[1:]))
    return isinstance(tree, list) and tree[0] in _CONDITIONS


def _tree(node: ast.expr, names: list[str]) -> Any:
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Constant(value=int(number) | float(number)):
            if math.isinf(number):
                raise OverflowError
            return float(number)
        case ast.Name(id="pi"):
            return math.pi
        case ast.Name(id=name):
            names.append(name)
            return ["name", name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return ["-", 0.0, _tree(operand, names)]
        case ast.BinOp(left=left, op=sign, right=right):
            return [_SIGNS[type(sign)], _tree(left, names), _tree(right, names)]
        case ast.BoolOp(op=sign, values=parts):
            return _joined(_SIGNS[type(sign)], [_tree(part, names) for part in parts])
        case ast.Compare(left=left, ops=signs, comparators=others):
            sides = pairwise(_tree(side, names) for side in [left, *others])
            return _joined("and", [[_SIGNS[type(s)], *two] for s, two in zip(signs, sides, strict=True)])
        case ast.Call(func=ast.Name(id=name), args=parts, keywords=[]) if len(parts) == _FUNCTIONS[name]:
            return [name, *(_tree(part, names) for part in parts)]
    raise SyntaxError


def _joined(word: str, trees: list[Any]) -> Any:
    return trees[0] if len(trees) == 1 else [word, trees[0], _joined(word, trees[1:])]


def _value(tree: Any, scope: Scope) -> Any:
    if not isinstance(tree, list):
        return tree
    if tree[0] == "name":
        return scope.get(tree[1], math.nan)
    operands = [_value(part, scope) for part in tree[1:]]
    if sum(isinstance(each, str) for each in operands) not in (0, 2 * (tree[0] in ("==", "!="))):
        raise TypeError
    return _OPERATIONS[tree[0]](*operands)
