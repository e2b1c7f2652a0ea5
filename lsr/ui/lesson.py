"""The guided tour: ask for a prediction, hide the page until there is one, then answer from its results."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lsr.ui import settings
from lsr.ui.stops import STOPS, Stop

Link = Callable[[str, str, Mapping[str, object]], None]
_TOUR = list(STOPS.values())
_MAKE_ROOM = """
    .st-key-page > :has(.st-key-lead) { display: none; }
    .st-key-page { --lsr-above: 410px; }
"""
_HIDE_PAGE = """
    .st-key-page { filter: blur(14px) grayscale(1); opacity: 0.35; pointer-events: none;
        interactivity: inert; }
"""


def current() -> Stop | None:
    stop = STOPS.get(settings.choice("lesson", "", STOPS))
    return stop if stop and stop.page == st.session_state["path"] else None


def invite(link: Link) -> None:
    _link_to(_TOUR[0], "Guided tour", link)


@contextmanager
def around(slot: DeltaGenerator, link: Link) -> Iterator[None]:
    """Wrap the page's run: the question goes up before it, and the answer after."""
    if (stop := current()) is None:
        yield
        return
    place = _TOUR.index(stop)
    guess = settings.integer("guess", 0, 0, len(stop.options))
    box = slot.container(key="lesson", border=True)
    box.markdown(f"**Stop {place + 1} of {len(_TOUR)}: {stop.title}.** {stop.question}")
    answer, row = box.container(), box.container(horizontal=True, vertical_alignment="center")
    st.html(f"<style>{_MAKE_ROOM}{'' if guess else _HIDE_PAGE}</style>")
    with row:
        for number, option in enumerate([] if guess else stop.options, start=1):
            st.button(option, on_click=settings.change, args=({"guess": number},))
        if guess and place + 1 < len(_TOUR):
            _link_to(_TOUR[place + 1], f"**Next stop: {_TOUR[place + 1].title} →**", link)
        elif guess:
            link("**That was the last stop. Try your own data →**", "data", settings.shared())
        if place:
            _link_to(_TOUR[place - 1], "← Previous stop", link)
        link("Leave the tour", stop.page, {**settings.view(), "lesson": None, "guess": None})
    yield
    if guess:
        with answer:
            _reveal(stop, guess, link)


def _reveal(stop: Stop, guess: int, link: Link) -> None:
    facts, answer = st.session_state["facts"], stop.options[stop.answer - 1].lower()
    try:
        holds, result = stop.holds(facts), re.sub(r"(?<= )-(?=\d)", "−", stop.result.format_map(facts))
    except KeyError:
        holds, result = False, ""
    if _is_changed(stop):
        yours = f"With yours: {result}" * bool(result)
        st.markdown(f"**With this stop's own settings the answer is: {answer}.** {yours}")
        _link_to(stop, "Go back to this stop's settings", link, guess)
    elif holds:
        verdict = "Right" if guess == stop.answer else f"You said “{stop.options[guess - 1]}”. In fact"
        st.markdown(f"**{verdict}: {answer}.** {result} {stop.why}")
    else:
        st.markdown(result or "The answer appears here once the page has computed it.")


def _is_changed(stop: Stop) -> bool:
    view = settings.view()
    added = view.keys() - {*stop.settings, *settings.SHARED, "lesson", "guess"}
    return (
        bool(added)
        or "w" in view
        or any(view.get(name) != str(value) for name, value in stop.settings.items())
    )


def _link_to(stop: Stop, label: str, link: Link, guess: int | None = None) -> None:
    link(label, stop.page, {**stop.link, "guess": guess, "present": settings.view().get("present")})
