"""A visitor's corrections to how a file is read: as parameters of a link, and as a role for each column."""

import csv
import io
from dataclasses import fields, replace
from functools import partial
from typing import Any

from lsr.data.options import Options
from lsr.data.reader import Dataset
from lsr.figures.settings import Flag, Placed, Values, as_text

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


def _read(name: str, text: str, earlier: Values) -> Any:
    if name == "header":
        return Flag(name, "", False).parse(text, earlier)
    is_list = getattr(Options(), name) == ()
    value: Any = tuple(next(csv.reader([" ".join(text[:50_000].splitlines())]))) if is_list else text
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
        lists["ranking"] = [name for name in after if after[name] == "ranking"]
    # Only the features option brings back a column that the reader leaves out, and it must then list all.
    if options.features or (role == "number" and roles[column] in ("left out", "weight")):
        lists["features"] = [name for name in after if after[name] in ("number", "categories")]
    return replace(options, **lists)
