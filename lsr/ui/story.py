"""The way through the first page: its row of steps, and the link onward."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from lsr.figures.request import Request
from lsr.figures.story import STEPS
from lsr.figures.story.pairs import PARTS

_STYLE = (Path(__file__).parent / "web" / "story.css").read_text("utf-8")
# What a visitor placed in one step, and the next step shows again.
_HANDED_ON = {"drinks": ("x",), "learner": ("pair", "line"), "repair": ("x",)}


@dataclass(frozen=True)
class Stop:
    """A step, or one part of a step. `name` is its view's or its part's."""

    name: str
    title: str
    query: dict[str, object]


def _stops() -> list[Stop]:
    stops = []
    for step, (name, view) in enumerate(STEPS.items(), start=1):
        if name == "pairs":
            stops += [Stop(part, title, {"step": step, "part": part}) for part, title in PARTS.items()]
        else:
            stops.append(Stop(name, view.title, {"step": step}))
    return stops


STOPS = _stops()


def stop_name(request: Request) -> str:
    return getattr(request.values, "part", request.view)


def steps(request: Request) -> None:
    st.html(f"<style>{_STYLE}</style>")
    here, links = stop_name(request), []
    for step, (name, view) in enumerate(STEPS.items(), start=1):
        if name == request.view == "pairs":
            for mark, (part, title) in zip("abcd", PARTS.items(), strict=True):
                links.append(_link(f"{step}{mark} *{title}*", f"?step={step}&part={part}", part == here))
        else:
            links.append(_link(f"{step} *{view.title}*", f"?step={step}", name == here))
    if request.view == "overview":
        links.append(_link("Overview", f"?{urlencode(request.query)}", True))
    else:
        links.append(_link("*Skip to the overview*", _overview(request)))
    with st.container(key="steps"):
        st.markdown(" ".join(links))


def onward(request: Request) -> None:
    place = [stop.name for stop in STOPS].index(stop_name(request))
    if place + 1 < len(STOPS):
        after = STOPS[place + 1]
        handed = {
            name: request.query[name] for name in _HANDED_ON.get(after.name, ()) if name in request.query
        }
        links = [_link(f"Next: {after.title.lower()} →", f"?{urlencode(after.query | handed)}", True)]
    else:
        links = [_link("Next: the overview →", _overview(request), True)]
    if place:
        links.append(_link("Back", f"?{urlencode(STOPS[place - 1].query)}"))
    with st.container(key="onward"):
        st.markdown(" ".join(links))


def _overview(request: Request) -> str:
    method = {name: request.query[name] for name in ("route", "learner") if name in request.query}
    return f"?{urlencode({'w': 'cafe', **method})}"


def _link(text: str, address: str, strong: bool = False) -> str:
    return f"[**{text}**]({address})" if strong else f"[{text}]({address})"
