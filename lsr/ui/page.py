"""What a page's script is written in: its request, a lead, the figure, prose, and code."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from textwrap import dedent
from typing import Any

import streamlit as st

from lsr.figures.drawing import Drawing, to_json
from lsr.figures.figure import Figure
from lsr.topics.text.glossary import explanation
from lsr.figures.request import Query, Request, resolve
from lsr.ui import address, jobs
from lsr.ui.routes import assets

_LOADER = (Path(__file__).parent / "web" / "loader.js").read_text("utf-8")
_TERM = re.compile(r"\]\(#([\w-]+)\)")
TEXT_WIDTH = 820


def request(path: str | None = None, under: Query | None = None) -> Request:
    """The view that the URL and the visitor's last gesture ask for.

    It is of this page's figures, or of those of `path`. `under` gives settings that the URL may override.
    """
    visit = address.current()
    made = resolve(
        visit.path if path is None else path, {**(under or {}), **visit.before}, quietly=visit.moved
    )
    made = made.changed(visit.changes) if visit.changes else made
    visit.written = made.query
    return made


def show(request: Request, **more: Any) -> Figure:
    """The view's controls, numbers and picture. Long work goes on in the background while it is watched.

    Until its first stage is ready, the figure that is returned has no numbers. `more` goes to `draw`.
    """
    job = jobs.job_for(request)
    drawing, stage = job.latest()
    news = {"job": job.name, "stage": stage} if drawing.progress else None
    figure = draw(request, drawing, news=news, waiting=job.drawing is not drawing, **more)
    if job.failure:
        failure(job.failure)
    return figure


def draw(request: Request, drawing: Drawing, **more: Any) -> Figure:
    """Show a drawing that the page has made itself. While it has a `progress`, the page is run again.

    `more` is added to the envelope. Its `module`, such as "lessons/web/slide.js", replaces web/mount.js.
    """
    figure, visit = Figure(request, drawing), address.current()
    envelope = figure.envelope(live=True) | {"assets": assets().name, "seen": visit.seen}
    component = st.components.v2.component("lsr_figure", js=_LOADER, isolate_styles=False)
    # Bytes pass through Streamlit untouched; a dict would be searched for data frames.
    data = to_json(envelope | {"present": visit.presenting, **more})
    component(
        key="figure", data=data, on_ask_change=lambda: address.receive(st.session_state["figure"]["ask"])
    )
    return figure


def corrected(request: Request, changes: Mapping[str, object], notice: str = "") -> Request:
    """Change the view from the script, for a reason that only the page knows, and tell the visitor why."""
    made = replace(request.changed(changes), notices=(*request.notices, *filter(None, [notice])))
    address.current().written = made.query
    return made


def lead(text: str) -> None:
    """The lines under the question: where we are in the story, and what to try."""
    with st.container(key="lead"):
        st.markdown(_with_terms(text))


def prose(text: str) -> None:
    """Markdown at a width that is easy to read.

    `[η](#eta)` is a term of the glossary. `[text](proper)` leads to another page with the visitor's
    experiment, and so does `[text](proper?view=literal)`, unless the link names an experiment of its own.
    """
    st.markdown(_with_terms(dedent(text)), width=TEXT_WIDTH)


def remember(text: str) -> None:
    """The page's last word."""
    prose(f"> **Remember.** {' '.join(text.split())}")


def show_code(figure: Figure) -> None:
    # Filled only when open: loading the highlighter would hold up the figure by a third of a second.
    box = st.expander("Show the code", key="code", width=TEXT_WIDTH, on_change="rerun")
    if box.open:
        box.code(figure.code, language="python")


def failure(reason: str) -> None:
    with st.container(key="failure"):
        st.error(f"This view could not be computed ({as_text(reason[:200])}). Try other settings.")
        st.markdown("[Back to the default settings](?d=2)")


def as_text(text: str) -> str:
    """A visitor's text, made safe to place in Markdown: it is shown as typed."""
    # The word joiner keeps addresses, emoji codes and arrows from being recognised after unescaping.
    escaped = re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"\\{mark[0]}", " ".join(text.split()))
    return re.sub(r"(\\[:@<>-]|www)", "\\1\u2060", escaped)


def _with_terms(markdown: str) -> str:
    return _TERM.sub(
        lambda term: '](#{} "{}")'.format(term[1], explanation(term[1]).replace('"', "'")), markdown
    )
