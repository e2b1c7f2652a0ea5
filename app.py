"""The navigation. Start with `streamlit run app.py` or `lsr`."""

from pathlib import Path

import streamlit as st

from lsr.topics.contents import PAGES, START
from lsr.ui import page, routes, startup

SCRIPTS = Path(__file__).resolve().parent / "pages"


def main() -> None:
    menu: dict[str, list[st.Page]] = {}
    for entry in PAGES:
        own = SCRIPTS / f"{entry.name}.py"
        script = own if own.exists() else SCRIPTS / "article.py"
        # The pages of a section with no name stand in the menu by themselves.
        menu.setdefault("" if entry.section == START else entry.section, []).append(
            st.Page(script, title=entry.title, url_path=entry.path, default=not entry.path)
        )
    page.run(st.navigation(menu, position="top"))


# As a plain script, app.py would be skipped whenever the first visit is to a subpage.
app = st.App(main, routes=routes.routes(), lifespan=startup.lifespan, on_script_error=page.apologise)
