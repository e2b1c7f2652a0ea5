"""A row of controls. Each reads its own setting, so its range and its validation cannot disagree."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any, Self

import streamlit as st

from lsr.ui import settings
from lsr.ui.figure import figure


class Controls:
    """`with Controls("name") as row:` collects controls, and draws them when the block ends.

    Every control takes `help`, a tooltip, and `clears`, the settings that go back to their
    defaults when it changes.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.items: list[dict[str, Any]] = []

    def __enter__(self) -> Self:
        self._place = st.sidebar.container() if settings.flag("present") else nullcontext()
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None and self.items:
            with self._place:
                figure("controls", {"name": self.name, "items": self.items}, key=f"{self.name}-controls")

    def unless(self, unused: bool) -> "Controls":
        """This row, or one that is never drawn: a setting that a view ignores is still checked and kept."""
        return Controls("") if unused else self

    def integer(self, name: str, label: str, default: int, stops: Sequence[int], **extra: Any) -> int:
        """A slider over ascending `stops`. Values between them can be typed or come from a link."""
        value = settings.integer(name, default, stops[0], stops[-1])
        self._add("slider", name, label, value, stops=stops, **extra)
        return value

    def real(self, name: str, label: str, default: float, stops: Sequence[float], **extra: Any) -> float:
        value = settings.real(name, float(default), float(stops[0]), float(stops[-1]))
        self._add("slider", name, label, value, stops=stops, **extra)
        return value

    def menu(self, name: str, label: str, default: str, options: Mapping[str, str], **extra: Any) -> str:
        """`options` maps what the URL holds to what the visitor reads."""
        value = settings.choice(name, default, options)
        self.show_menu(name, label, value, options, **extra)
        return value

    def show_menu(self, name: str, label: str, value: str, options: Mapping[str, str], **extra: Any) -> None:
        """A menu for a setting that the caller has read already."""
        self._add("menu", name, label, value, options=list(options.items()), **extra)

    def tabs(self, name: str, label: str, default: str, options: Mapping[str, str], **extra: Any) -> str:
        value = settings.choice(name, default, options)
        self._add("tabs", name, label, value, options=list(options.items()), **extra)
        return value

    def seed(self, name: str, label: str, default: int, **extra: Any) -> int:
        value = settings.integer(name, default, 0, 2**32 - 1)
        self._add("seed", name, label, value, **extra)
        return value

    def button(self, label: str, sets: Mapping[str, object], **extra: Any) -> None:
        """Changes several settings in one click; None restores a default."""
        self._add("button", label, label, sets, **extra)

    def _add(self, kind: str, name: str, label: str, value: object, **extra: Any) -> None:
        self.items.append({"kind": kind, "name": name, "label": label, "value": value, **extra})
