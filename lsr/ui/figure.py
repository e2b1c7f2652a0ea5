"""The one browser component. A figure is a module in web/figures/ and the data that it draws."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, is_dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
import streamlit as st
from streamlit.runtime import Runtime

from lsr.checks import Array
from lsr.geometry.estimate import Estimate
from lsr.rankings import order_from_ranks
from lsr.ui import settings
from lsr.ui.server import ASSETS, WEB


@dataclass(frozen=True)
class Number:
    """One of the few numbers shown above a figure. `colour` is a role from web/theme.js."""

    label: str
    value: str
    note: str = ""
    colour: str = ""


def figure(
    kind: str, data: Mapping[str, Any], *, numbers: Sequence[Number] = (), key: str | None = None
) -> None:
    """Draw web/figures/<kind>.js. `data` may hold arrays and dataclasses; NaN arrives as null."""
    if st.session_state.get("changed"):
        st.rerun()  # only a fragment is running, but the whole page depends on the settings
    key = key or kind
    envelope = {
        "assets": ASSETS,
        "kind": kind,
        "data": data,
        "numbers": numbers,
        "seen": st.session_state.get("seen", 0),
    }
    # Bytes pass through Streamlit untouched; a dict would be searched for data frames.
    payload = json.dumps(_plain(envelope), separators=(",", ":")).encode()
    _component(Runtime.instance())(
        key=key, data=payload, on_set_change=partial(_receive, key), on_message_change=lambda: None
    )


def message(key: str) -> Any:
    """What the figure with this key passed to `figure.send` to cause this run, or None."""
    return st.session_state.get(key, {}).get("message")


def percent(share: float) -> str:
    """Three significant digits, never in scientific notation."""
    if abs(share) < 1e-9:
        return "0%"
    return f"{share:.{max(0, 2 - math.floor(math.log10(abs(share) * 100)))}%}"


def degrees(radians: float) -> str:
    return f"{math.degrees(radians):.{2 if abs(radians) < math.radians(1) else 1}f}°"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def letter(label: int) -> str:
    return chr(ord("A") + label)


def spelled(ranks: Array) -> list[str]:
    """Each ranking as its letters, best first: "CAB". Far shorter to send than numbers."""
    letters = (order_from_ranks(ranks) + ord("A")).astype(np.uint8, order="C")
    return letters.view(f"S{ranks.shape[1]}").ravel().astype(str).tolist()


def bound(label: str, share: float, note: str = "", colour: str = "proper") -> Number:
    """An upper bound on a probability."""
    return Number(label, percent(share), note if share < 1 else "above 100%, so it says nothing here", colour)


def decimals(value: float) -> str:
    """Three significant digits, or all those before the point."""
    return f"{value:,.0f}" if value >= 99.95 or not value else f"{value:#.3g}"


def interval(estimate: Estimate, write: Callable[[float], str] = percent) -> str:
    """The note that goes beside an estimate."""
    return f"95%: {write(estimate.low)}–{write(estimate.high)}" if estimate.samples else "exact"


@lru_cache(maxsize=1)
def _component(_runtime: Runtime) -> Any:
    """Components are registered with a runtime, and tests start a new runtime for each run."""
    script, style = ((WEB / name).read_text(encoding="utf-8") for name in ("loader.js", "figure.css"))
    return st.components.v2.component("lsr_figure", js=script, css=style)


def _receive(key: str) -> None:
    sent = st.session_state[key].get("set")
    if sent:
        settings.change(sent["values"])
        st.session_state["seen"] = sent["serial"]


def _plain(value: Any) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, np.ndarray | np.generic):
        array = np.asarray(value)
        if array.dtype.kind == "f" and not np.isfinite(array).all():
            return _plain(array.tolist())
        return array.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return _plain(asdict(value))
    return value
