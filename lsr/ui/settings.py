"""The view: every setting of a page, kept as text in the URL and validated as it is read.

A senseless value is replaced, in the URL too, with a notice. So no page sees a value that it did
not allow, however the link was made.
"""

import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

T = TypeVar("T")

# These follow the visitor from page to page; all others belong to one page.
SHARED = ("d", "k", "eta", "noise", "n", "seed", "w", "present")


@contextmanager
def in_url(path: str) -> Iterator[None]:
    """Wrap a run. The view comes from the URL or from the visitor's last change, whichever is newer.

    It is written back only at the end, because the browser is slow to change its address.
    """
    state, url = st.session_state, st.query_params.to_dict()
    arrived = state.get("path") != path
    if state.pop("changed", False) and not arrived:
        pass  # the browser's URL is one step behind
    elif url and (arrived or url != state.get("url")):
        state["view"] = dict(url)
    elif arrived:
        state["view"] = shared()
    state.update(path=path, url=url, notices=[])
    yield
    if view() != url or view() != state.get("written", url):
        st.query_params.from_dict(view())
    state["url"] = state["written"] = dict(view())


def shared() -> dict[str, str]:
    return {name: text for name, text in view().items() if name in SHARED}


def view() -> dict[str, str]:
    return st.session_state.setdefault("view", {})


def change(values: Mapping[str, object]) -> None:
    """Set some settings for the next run; None restores a default. Call it from a callback."""
    pin(values)
    st.session_state["changed"] = True


def pin(values: Mapping[str, object]) -> None:
    """Put values in the view, and so in the URL; None takes one out."""
    for name, value in values.items():
        if value is None:
            view().pop(name, None)
        else:
            view()[name] = str(int(value) if isinstance(value, bool) else value)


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
