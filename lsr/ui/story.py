"""The way through the first page: its row of steps, and the link onward."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from lsr.figures.request import Request
from lsr.topics.home.story import STEPS
from lsr.topics.home.pairs import PARTS

_STYLE = (Path(__file__).parent / "web" / "story.css").read_text("utf-8")
# What a visitor has placed, and takes along between two stops that both show it.
_HANDED_ON = {
    frozenset({"customer", "drinks"}): ("x",),
    frozenset({"guess", "learner"}): ("pair", "line"),
    frozenset({"cycle", "repair"}): ("x",),
}


@dataclass(frozen=True)
class Stop:
    """A step, or one part of a step. `name` is its view's or its part's."""

    name: str
    title: str
    step: int
    mark: str = ""

    def address(self, request: Request) -> str:
        kept = ("draw", *_HANDED_ON.get(frozenset({self.name, stop_name(request)}), ()))
        query = {"step": self.step} | ({"part": self.name} if self.mark else {})
        return f"?{urlencode(query | {name: request.query[name] for name in kept if name in request.query})}"


def _stops(with_parts: bool) -> list[Stop]:
    stops = []
    for step, (name, view) in enumerate(STEPS.items(), start=1):
        if name == "pairs" and with_parts:
            stops += [Stop(part, PARTS[part], step, mark) for mark, part in zip("abcd", PARTS, strict=True)]
        else:
            stops.append(Stop(name, view.title, step))
    return stops


STOPS = _stops(with_parts=True)


def stop_name(request: Request) -> str:
    return getattr(request.values, "part", request.view)


def steps(request: Request) -> None:
    st.html(f"<style>{_STYLE}</style>")
    links = [
        _link(
            f"{stop.step}{stop.mark} *{stop.title}*", stop.address(request), stop.name == stop_name(request)
        )
        for stop in _stops(with_parts=request.view == "pairs")
    ]
    if request.view == "overview":
        links.append(_link("Overview", f"?{urlencode(request.query)}", True))
    else:
        links.append(_link("*Skip to the overview*", _overview(request)))
    with st.container(key="steps"):
        st.markdown(" ".join(links))


def onward(request: Request) -> None:
    place = [stop.name for stop in STOPS].index(stop_name(request))
    if place + 1 < len(STOPS):
        links = [_link(f"Next: {STOPS[place + 1].title.lower()} →", STOPS[place + 1].address(request), True)]
    else:
        links = [_link("Next: the overview →", _overview(request), True)]
    if place:
        links.append(_link("Back", STOPS[place - 1].address(request)))
    with st.container(key="onward"):
        st.markdown(" ".join(links))


def _overview(request: Request) -> str:
    method = {name: request.query[name] for name in ("route", "learner") if name in request.query}
    return f"?{urlencode({'w': 'cafe', **method})}"


def _link(text: str, address: str, strong: bool = False) -> str:
    return f"[**{text}**]({address})" if strong else f"[{text}]({address})"
