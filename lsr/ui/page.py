"""What a page's script is written in. Streamlit shows the menu, and hands the page to our one component."""

from pathlib import Path
from typing import Annotated, Any, TypedDict

import streamlit as st

from lsr.figures.contract import Query, to_json
from lsr.lessons.pages import Article
from lsr.lessons.slides import slides_of
from lsr.topics.contents import ENTRIES
from lsr.topics.links import SHARED
from lsr.ui import adapter
from lsr.ui.routes import assets, room

_ICON = (Path(__file__).parent / "web" / "icon.svg").read_text("utf-8")


class Content(TypedDict):
    """`module` lays `data` out. `shared` names the settings that links take along."""

    module: str
    data: Annotated[Any, "unknown"]
    path: str
    assets: str
    shared: tuple[str, ...]
    has_room: bool


def run(current: st.Page) -> None:
    st.session_state["path"] = current.url_path
    title = f"{ENTRIES[current.url_path].title} · Linear Label Ranking"
    st.set_page_config(title, _ICON, layout="wide", initial_sidebar_state="collapsed")
    st.html(f"<style>{adapter.STYLE}</style>")
    current.run()


def path() -> str:
    """That of the page whose script is running."""
    return str(st.session_state["path"])


def show(module: str, data: object) -> None:
    """Hand `data` to a script that exports a `PageMaker` (see web/host.js)."""
    content = Content(
        module=module, data=data, path=path(), assets=assets().name, shared=SHARED, has_room=bool(room())
    )
    component = st.components.v2.component("lsr_page", js=adapter.LOADER, isolate_styles=False)
    # Bytes pass through Streamlit untouched; a dict would be searched for data frames.
    component(key="page", data=to_json(content))


def show_article(article: Article) -> None:
    show("lessons/web/page.js", article)


def show_lesson(name: str, at: str = "1", settings: Query | None = None) -> None:
    """Show a lesson on this page, from the section `at`, with these changes to its figure's settings.

    The slides then write `at=` and their figure's settings in the address, and an address with `at=` overrules both.
    """
    show("lessons/web/slides.js", slides_of(name, st.query_params.to_dict(), {}, {"at": at}, settings or {}))


def apologise(_error: Exception) -> bool:
    """The last resort: a plain message for the visitor. Streamlit still logs the traceback."""
    st.error("This page could not be shown. The server's log says why.")
    return True
