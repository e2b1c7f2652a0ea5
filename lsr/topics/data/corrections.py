"""A visitor's corrections to how a file is read: as parameters of a link, and as a role for each column."""

import csv
import io
from dataclasses import fields, replace
from functools import partial
from typing import Any

import numpy as np

from lsr.data.options import READINGS, Options
from lsr.data.reader import Dataset
from lsr.figures.contract import Control
from lsr.figures.settings import Choice, Flag, Placed, Values, as_text

# Each role, and the option that gives it to a column.
ROLES = {
    "number": "features",
    "categories": "categorical",
    "ranking": "ranking",
    "weight": "weights",
    "left out": "ignore",
    "case": "case",
    "label": "label",
}

_MENUS = {
    "decimal": {".": "point (.)", ",": "comma (,)"},
    "header": {"1": "yes", "0": "no"},
    "separator": {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"},
}
_HINTS = {"ranking": " (columns, with commas)", "sides": " (cells, with commas)"}
_OPEN = (
    Choice("reading", "The numbers are", None, {name: name for name in READINGS}, place="more"),
    Choice(
        "unranked",
        "Labels left out",
        None,
        {"unknown": "could be anywhere", "last": "come last"},
        place="more",
    ),
)


def _read(name: str, text: str, earlier: Values) -> Any:
    if name == "header":
        return Flag(name, "", False).parse(text, earlier)
    is_list = getattr(Options(), name) == ()
    value: Any = (
        tuple(next(csv.reader([" ".join(text[:50_000].splitlines())], skipinitialspace=True)))
        if is_list
        else text
    )
    return getattr(Options(**{name: value}), name)


OPTION_SETTINGS = tuple(
    Placed(
        each.name,
        each.name.capitalize(),
        each.default,
        partial(_read, each.name),
        help=each.metadata["meaning"].capitalize(),
    )
    for each in fields(Options)
)


def options_of(settings: Values) -> Options:
    return Options(**{each.name: getattr(settings, each.name) for each in fields(Options)})


def link_of(options: Options) -> dict[str, str | None]:
    """Every option as a link holds it, or None where it is left to the reader. A list is a line of CSV."""

    def written(value: Any) -> str:
        if not isinstance(value, tuple):
            return as_text(value)
        csv.writer(line := io.StringIO(), lineterminator="").writerow(value)
        return line.getvalue()

    return {name: None if value in (None, ()) else written(value) for name, value in vars(options).items()}


def changes_to(before: Options, after: Options) -> dict[str, str | None]:
    old = link_of(before)
    return {name: text for name, text in link_of(after).items() if text != old[name]}


def option_controls(options: Options) -> list[Control]:
    """Every option of the reader, named as its messages name them. An empty value leaves it to the reader."""
    controls = []
    for option, text in zip(fields(Options), link_of(options).values(), strict=True):
        name, meaning = option.name, option.metadata["meaning"].capitalize()
        choices = _MENUS.get(name) or {each: each for each in option.metadata["choices"]}
        menu = {"": "detect"} | ({text: text} if text and text not in choices else {}) | choices
        control = Choice(name, name, None, menu, help=meaning).control(text or "", Values())
        controls.append(
            control if choices else control | {"kind": "text", "label": name + _HINTS.get(name, "")}
        )
    return controls


def open_questions(data: Dataset, options: Options) -> list[Control]:
    """For a slide, where the file leaves them open: ranks, orders and scores look alike, and so do gaps."""
    controls = [_OPEN[0].control(data.reading, Values())] if data.reading in READINGS else []
    if options.unranked or np.isnan(data.ranks).any():
        controls.append(_OPEN[1].control(options.unranked or "unknown", Values()))
    return controls


def roles_in(data: Dataset) -> dict[str, str]:
    """The role that each of the file's columns was given."""
    roles = dict.fromkeys(data.columns, "left out")
    for feature in data.encoding:
        # A long-form column has become several, each named "column: label".
        spread = (name for name in data.columns if feature.column.startswith(f"{name}: "))
        name = feature.column if feature.column in roles else next(spread)
        roles[name] = "categories" if feature.categories else "number"
    asked = roles_asked(data.columns, data.options)
    roles |= {name: role for name, role in asked.items() if role in ("weight", "case", "label")}
    return roles | dict.fromkeys(data.ranking_columns, "ranking")


def roles_asked(columns: tuple[str, ...], options: Options) -> dict[str, str]:
    """The roles that the options give by name, and "" for the other columns."""
    given = {name: role for role, option in ROLES.items() for name in getattr(options, option)}
    return {name: given.get(name, "") for name in columns}


def with_role(options: Options, roles: dict[str, str], column: str, role: str) -> Options:
    """The options under which `column` has this role, and each other column keeps its own."""
    after = roles | {column: role}
    lists: dict[str, Any] = {
        each: [name for name in getattr(options, each) if name != column] for each in ROLES.values()
    }
    if role in ("weight", "label"):
        lists[ROLES[role]] = [column]
    elif role != "number":
        lists[ROLES[role]].append(column)
    if "ranking" in (role, roles[column]):
        # The order may say which column is best, so the visitor's stays, and a new column joins at its end.
        ordered = dict.fromkeys([*options.ranking, *(name for name in roles if name != column), column])
        lists["ranking"] = [name for name in ordered if after.get(str(name)) == "ranking"]
    # Only the features option brings back a column that the reader leaves out, and it must then list all.
    if options.features or (role == "number" and roles[column] in ("left out", "weight")):
        lists["features"] = [name for name in after if after[name] in ("number", "categories")]
    return replace(options, **lists)
