"""A figure as HTML that needs neither a server nor a network."""

import hashlib
import html
from base64 import b64encode
from collections.abc import Iterable
from os import PathLike
from typing import Any

from lsr.figures.bundle import WEB, bundle, kind_module, plotly_gzipped
from lsr.figures.drawing import to_json
from lsr.figures.figure import Figure, Vary, sliders
from lsr.files import check_writable, write_whole

_PAGE = """<!doctype html>
<html lang="en">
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


def saved(figure: Figure, vary: Vary | None = None) -> tuple[dict[str, Any], list[Figure]]:
    """What `mountSaved` in web/saved.js takes, and the frames in it."""
    frames = figure.frames(vary)
    return {"frames": [frame.envelope() for frame in frames], "sliders": sliders(figure, vary)}, frames


def script_json(value: Any) -> str:
    """JSON that cannot end the <script> element that holds it."""
    return to_json(value).decode().replace("<", "\\u003c")


def packed_plotly() -> str:
    """An element that web/saved.js unpacks when the first chart is shown."""
    return f'<script type="text/plain" data-lsr-plotly>{b64encode(plotly_gzipped()).decode()}</script>'


def document(title: str, body: str) -> str:
    """A whole page in the reader's light or dark theme. `body` is HTML."""
    return _PAGE.format(title=html.escape(title), style=(WEB / "document.css").read_text("utf-8"), body=body)


def embedded(data: str, kinds: Iterable[str], charts: bool, whole_page: bool) -> str:
    """HTML that mounts a saved figure where it stands. Any number can share a document."""
    modules = bundle([WEB / "saved.js", *map(kind_module, sorted(set(kinds) - {""}))])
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


def fragment(figure: Figure, vary: Vary | None = None, whole_page: bool = False) -> str:
    data, frames = saved(figure, vary)
    kinds, charts = [each.drawing.kind for each in frames], any(each.drawing.charts for each in frames)
    return embedded(script_json(data), kinds, charts, whole_page)


def save(figure: Figure, path: str | PathLike[str], vary: Vary | None) -> None:
    check_writable(path)
    write_whole(path, document(figure.envelope()["title"], fragment(figure, vary, whole_page=True)))
