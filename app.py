"""Navigation, and what surrounds every page. Start with `streamlit run app.py` or `lsr`."""

from pathlib import Path

import streamlit as st

from lsr.ui import page, server, settings
from lsr.ui.contents import PAGES

HERE = Path(__file__).resolve().parent


def main() -> None:
    links = {
        entry.path: st.Page(
            HERE / entry.script, title=entry.title, url_path=entry.path, default=not entry.path
        )
        for entry in PAGES
    }
    current = st.navigation(list(links.values()), position="top")
    with server.one_at_a_time(), settings.in_url(current.url_path):
        page.surround(current, links)


# As a plain script, app.py would be skipped whenever the first visit is to a subpage.
app = st.App(main, routes=server.asset_routes(), lifespan=server.warm_up, on_script_error=page.apologise)
