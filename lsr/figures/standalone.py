"""Figures as HTML that needs neither a server nor a network."""

import hashlib
import html
from base64 import b64encode
from collections.abc import Iterable
from typing import Any, TypedDict

from lsr.figures.bundle import WEB, bundle, plotly_gzipped
from lsr.figures.contract import Envelope, to_json

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<main>
{body}
</main>
</html>
"""
# In a page for the app's Save button, the browser puts the figure that it shows in place of this.
PLACEHOLDER = "@figure@"


class Slider(TypedDict):
    """It chooses among frames. `texts` are its stops as the reader sees them."""

    name: str
    label: str
    texts: list[str]
    start: int


class Saved(TypedDict):
    """`frames` has every combination of the sliders' stops, with the last slider changing fastest."""

    frames: list[Envelope]
    sliders: list[Slider]
    panels: list[int] | None


def script_json(value: Any) -> str:
    """JSON that cannot end the <script> element that holds it."""
    return to_json(value).decode().replace("<", "\\u003c")


def packed_plotly() -> str:
    """An element that web/saved.js unpacks when the first chart is shown."""
    return f'<script type="text/plain" data-lsr-plotly>{b64encode(plotly_gzipped()).decode()}</script>'


def document(title: str, body: str, language: str = "en") -> str:
    """A whole page in the reader's light or dark theme. `body` is HTML."""
    style = (WEB / "document.css").read_text("utf-8")
    return _PAGE.format(title=html.escape(title), style=style, body=body, language=html.escape(language))


def embedded(data: str, scripts: Iterable[str], charts: bool, whole_page: bool) -> str:
    """HTML that mounts a `Saved` where it stands. Any number can share a document."""
    modules = bundle(["figures/web/saved.js", *sorted(set(scripts) - {""})])
    mark = hashlib.sha1(data.encode(), usedforsecurity=False).hexdigest()[:12]
    script = f"""(() => {{
const modules = {modules};
const place = document.querySelector('[data-lsr-figure="{mark}"]');
place.removeAttribute("data-lsr-figure");
const saved = JSON.parse(place.firstChild.textContent);
modules["figures/web/saved.js"].mountSaved(place, saved, {{ modules, wholePage: {str(whole_page).lower()} }});
}})();"""
    place = f'<div data-lsr-figure="{mark}"><script type="application/json">{data}</script></div>'
    return "\n".join([place, packed_plotly() if charts else "", f"<script>{script}</script>"])
