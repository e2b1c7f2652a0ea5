"""The view: every setting of a page, kept as text in the URL and validated as it is read.

A senseless value is replaced, in the URL too, with a notice. So no page sees a value that it did
not allow, however the link was made.
"""

import math
import re
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

import streamlit as st

T = TypeVar("T")

# These follow the visitor from page to page; all others belong to one page.
SHARED = ("d", "k", "eta", "noise", "n", "seed", "w", "present")


def begin(path: str) -> None:
    """Decide, once a run, whether the URL or the visitor's last change has the newer view."""
    state, url = st.session_state, st.query_params.to_dict()
    arrived = state.get("path") != path
    if state.pop("changed", False) and not arrived:
        pass  # the browser's URL is one step behind
    elif url:
        state["view"] = url
    elif arrived:
        state["view"] = shared()
    state["path"], state["notices"] = path, []
    _publish()


def shared() -> dict[str, str]:
    return {name: text for name, text in view().items() if name in SHARED}


def view() -> dict[str, str]:
    return st.session_state.setdefault("view", {})


def change(values: Mapping[str, object]) -> None:
    """Set some settings for the next run; None restores a default. Call it from a callback."""
    _store(values)
    st.session_state["changed"] = True


def pin(values: Mapping[str, object]) -> None:
    """Write values into the URL now, so that the link does not depend on today's defaults."""
    _store(values)
    _publish()


def read(name: str, default: T, parse: Callable[[str], T]) -> T:
    """The setting as `parse` reads it. If that raises ValueError: the default, and a notice."""
    text = view().get(name)
    if text is None:
        return default
    try:
        return parse(text)
    except ValueError as error:
        correct(name, None, f"{name}={text[:40]} was ignored: {error}.")
        return default


def real(name: str, default: float, low: float, high: float) -> float:
    value = read(name, min(max(default, low), high), parse_number)
    if not low <= value <= high:
        value, given = min(max(value, low), high), value
        correct(name, value, f"{name} must be from {low:,} to {high:,}, so {given:g} became {value:,}.")
    return value


def integer(name: str, default: int, low: int, high: int) -> int:
    value = real(name, default, low, high)
    if value != round(value):
        correct(name, round(value), f"{name} must be a whole number, so {value:g} became {round(value)}.")
    return round(value)


def choice(name: str, default: str, options: Collection[str]) -> str:
    def parse(text: str) -> str:
        spellings = {option.casefold(): option for option in options}
        if text.casefold() not in spellings:
            raise ValueError(f"choose from {', '.join(list(options)[:8])}{', …' * (len(options) > 8)}")
        return spellings[text.casefold()]

    return read(name, default, parse)


def flag(name: str, default: bool = False) -> bool:
    return choice(name, str(int(default)), ("0", "1", "false", "true")) in ("1", "true")


def parse_number(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError("it needs a number")
    return value


def parse_numbers(text: str) -> list[float]:
    """Hand-placed vectors travel as numbers joined by underscores, which URLs leave unescaped."""
    values = [parse_number(part) for part in re.split("[_,]", text)]
    if max(map(abs, values)) > 1e6:
        raise ValueError("its numbers are too large")
    return values


def correct(name: str, value: object, reason: str) -> None:
    """Replace a setting that cannot stand, and tell the visitor why."""
    st.session_state.setdefault("notices", []).append(reason)
    pin({name: value})


def notices() -> list[str]:
    return st.session_state.get("notices", [])


def _store(values: Mapping[str, object]) -> None:
    for name, value in values.items():
        if value is None:
            view().pop(name, None)
        else:
            view()[name] = str(int(value) if isinstance(value, bool) else value)


def _publish() -> None:
    if st.query_params.to_dict() != view():
        st.query_params.from_dict(view())
