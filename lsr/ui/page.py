"""What every page has: a question, a line on what to try, its code, and the way onward."""

import re
from collections.abc import Mapping
from pathlib import Path
from textwrap import dedent
from typing import Any

import streamlit as st

from lsr.ui import lesson, settings
from lsr.ui.contents import PAGES

HERE = Path(__file__).parent
_STYLE, _PRESENTER_STYLE = ((HERE / "web" / name).read_text("utf-8") for name in ("page.css", "present.css"))
_ICON = (HERE / "web" / "icon.svg").read_text("utf-8")


def surround(current: Any, links: Mapping[str, Any]) -> None:
    """Run the current `st.Page` inside the parts that all pages share."""
    place = [entry.path for entry in PAGES].index(current.url_path)
    presenting = settings.flag("present")
    st.session_state.update(links=links, facts={})
    if st.session_state.get("framed") != place:  # it lasts, and repeating it would redraw the whole frame
        title = f"{current.title} · Linear Label Ranking"
        st.set_page_config(title, _ICON, layout="wide", initial_sidebar_state="collapsed")
    st.html(f"<style>{_STYLE}{_PRESENTER_STYLE * presenting}</style>")
    with st.container(key="title", horizontal=True, vertical_alignment="center"):
        st.title(PAGES[place].question, anchor=False)
        if lesson.current() is None:
            lesson.invite(link)
        toggled = {**settings.view(), "present": None if presenting else 1}
        link("Leave presenter view" if presenting else "Present", current.url_path, toggled)
    # Slots are always there, filled or not, so that nothing below them is mounted afresh.
    notices, lesson_slot = st.container(), st.container()
    with lesson.around(lesson_slot, link), st.container(key="page"):
        current.run()
    if settings.notices():
        notices.warning(" ".join(map(as_text, settings.notices())))
    if place + 1 < len(PAGES):
        following = PAGES[place + 1]
        link(f"**Next:** {following.question} →", following.path, settings.shared())
    st.session_state["framed"] = place


def apologise(error: Exception) -> bool:
    """The last resort: a plain message for the visitor. Streamlit still logs the traceback."""
    with st.container(key="failure"):
        st.error(f"This view could not be computed ({as_text(str(error)[:200])}). Try other settings.")
        link("Back to the default settings", st.session_state.get("path", ""), {"d": 2})
    return True


def lead(text: str) -> None:
    """The line under the question: what to try, with any new symbol explained."""
    with st.container(key="lead"):
        st.markdown(text)


def prose(text: str) -> None:
    """Markdown below the figure, at a width that is easy to read."""
    st.markdown(dedent(text), width=820)


def show_code(*parts: str) -> None:
    """Lines of `lsr` that reproduce the page. Each printed line ends in a number that the page shows."""
    with st.expander("Show the code", width=820):
        st.code("\n".join(dedent(part).strip("\n") for part in parts), language="python")


def facts(**values: float) -> None:
    """Results of this run that a lesson may ask about."""
    st.session_state.setdefault("facts", {}).update(values)


def link(label: str, path: str, values: Mapping[str, object]) -> None:
    """A link to a page with exactly these settings."""
    query = {name: str(value) for name, value in values.items() if value is not None}
    st.page_link(st.session_state["links"][path], label=label, query_params=query)


def as_text(text: str) -> str:
    """A visitor's text, made safe to place in Markdown: it is shown as typed."""
    # The word joiner keeps addresses, emoji codes and arrows from being recognised after unescaping.
    escaped = re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"\\{mark[0]}", " ".join(text.split()))
    return re.sub(r"(\\[:@<>-]|www)", "\\1\u2060", escaped)
