"""What surrounds every page: its style, its question, and the way onward."""

from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from lsr.topics.contents import ENTRIES, PAGES
from lsr.figures.request import Query
from lsr.ui import address, page
from lsr.ui.turns import one_at_a_time

_WEB = Path(__file__).parent / "web"
_STYLE, _PRESENTER_STYLE, _ICON = (
    (_WEB / name).read_text("utf-8") for name in ("page.css", "present.css", "icon.svg")
)


def run(current: st.Page) -> None:
    entry = ENTRIES[current.url_path]
    with one_at_a_time(), address.visiting(entry.path) as visit:
        if "lesson" in visit.query and entry.path != "course":  # the tour's links named a page and a stop
            st.switch_page("pages/course.py", query_params=dict(visit.query))
        if visit.arrived:  # it lasts, and repeating it would redraw the whole frame
            title = f"{entry.title} · Linear Label Ranking"
            st.set_page_config(title, _ICON, layout="wide", initial_sidebar_state="collapsed")
        st.html(f"<style>{_STYLE}{_PRESENTER_STYLE if visit.presenting else ''}</style>")
        framed = entry.path != "course"  # a slide has its own title and its own way onward
        if framed:
            _title(entry.question, visit.presenting)
        with st.container(key="page"):
            current.run()
        later = [each for each in PAGES[PAGES.index(entry) + 1 :] if each.path != "course"]
        if later and framed:
            st.markdown(f"[**Next:** {later[0].question} →]({later[0].path})")


def _title(question: str, presenting: bool) -> None:
    with st.container(key="title", horizontal=True, vertical_alignment="center"):
        st.title(question, anchor=False)
        links = "[Leave presenter view](?present=0)" if presenting else "[Present](?present=1)"
        if lesson := st.session_state.get("lesson"):
            links = f"[**← Back to the lesson**]({lesson}) · {links}"
        st.markdown(links, width="content")


def mark_lesson(query: Query | None) -> None:
    """Note the place in a lesson, to which every other page then offers the way back."""
    kept = {name: text for name, text in (query or {}).items() if name != "present"}
    st.session_state["lesson"] = f"course?{urlencode(kept)}" if kept else None


def apologise(error: Exception) -> bool:
    """The last resort: a plain message for the visitor. Streamlit still logs the traceback."""
    page.failure(str(error))
    return True
