"""The URL holds the whole view. This reads it, applies the visitor's gesture, and writes it back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st


@dataclass
class Visit:
    """One run of a page. The page puts the view that it shows in `written`.

    `before` is the query that the visitor was looking at, and `changes` what they did to it. `seen` is the
    serial number of the last message from the browser. `moved` is true if they came from another page.
    """

    path: str
    before: Mapping[str, str]
    changes: Mapping[str, Any] = field(default_factory=dict)
    seen: int = 0
    arrived: bool = False
    moved: bool = False
    written: Mapping[str, str] | None = None

    @property
    def query(self) -> dict[str, str]:
        """The settings as text, before any figure has checked them."""
        return {
            name: str(value) for name, value in {**self.before, **self.changes}.items() if value is not None
        }

    @property
    def presenting(self) -> bool:
        return self.query.get("present", "").casefold() in ("1", "true")


def current() -> Visit:
    return st.session_state["visit"]


@contextmanager
def visiting(path: str) -> Iterator[Visit]:
    """Wrap a run. The URL is written only at the end, because the browser is slow to change its address."""
    last, url = st.session_state.get("visit"), st.query_params.to_dict()
    arrived = last is None or last.path != path
    visit = Visit(
        path, url, seen=last.seen if last else 0, arrived=arrived, moved=arrived and last is not None
    )
    if (message := st.session_state.pop("message", None)) and not arrived:
        visit.changes, visit.seen = message["changes"], message["serial"]
        if visit.changes:  # the address may already show part of this gesture
            visit.before = {name: str(text) for name, text in message["query"].items()}
    st.session_state["visit"] = visit
    yield visit
    if visit.written is not None and (visit.changes or list(visit.written.items()) != list(url.items())):
        st.query_params.from_dict(dict(visit.written))


def receive(message: Mapping[str, Any] | None) -> None:
    """Keep a message of web/asker.js for the run that it causes. Call it from a callback."""
    st.session_state["message"] = message


def change(changes: Mapping[str, object]) -> None:
    """Change settings from a native widget's callback; None restores a default."""
    visit = current()
    receive({"query": visit.written or visit.query, "changes": changes, "serial": visit.seen})
