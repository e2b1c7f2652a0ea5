"""What the server answers besides Streamlit: our script, plotly's, saved pages, and news of long work."""

import asyncio
import gzip
import hashlib
import time
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from lsr.figures.bundle import PACKAGE, WEB, bundle, kind_module, plotly_gzipped
from lsr.figures.standalone import PLACEHOLDER, document, embedded
from lsr.ui import jobs

_KINDS = sorted(
    path.relative_to(WEB / "figures").with_suffix("").as_posix() for path in (WEB / "figures").rglob("*.js")
)
_SCRIPT_HEADERS = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
LONGEST_POLL = 20
LOOK_SECONDS = 0.05


@dataclass(frozen=True)
class Assets:
    """`name` is their folder in URLs. It follows the contents, so that browsers can keep them for ever."""

    name: str
    gzipped: bytes


@cache
def assets() -> Assets:
    entries = [PACKAGE / "ui/web/host.js", *PACKAGE.glob("lessons/web/slide.js"), *map(kind_module, _KINDS)]
    script = f"export default {bundle(entries)};".encode()
    digest = hashlib.sha256(script + version("plotly").encode()).hexdigest()
    return Assets(f"lsr-{digest[:10]}", gzip.compress(script, 6))


def routes() -> list[BaseRoute]:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    answers = {"figures.js": _figures, "plotly.js": _plotly, "page": _page, "news": _news}
    return [Route(f"{base}/lsr-{{release}}/{name}", answer) for name, answer in answers.items()]


def _figures(_request: Request) -> Response:
    return Response(assets().gzipped, headers=_SCRIPT_HEADERS, media_type="text/javascript")


def _plotly(_request: Request) -> Response:
    return Response(plotly_gzipped(), headers=_SCRIPT_HEADERS, media_type="text/javascript")


def _page(request: Request) -> Response:
    kinds = [kind for kind in _KINDS if kind == request.query_params.get("kind")]
    return HTMLResponse(document("", embedded(PLACEHOLDER, kinds, "charts" in request.query_params, True)))


async def _news(request: Request) -> Response:
    """Answer once a job has gone past the stage that the browser has. Asking is what keeps it running."""
    job, start = jobs.named(request.query_params.get("job", "")), time.monotonic()
    if job is None:
        return Response(status_code=404)
    with job.watched():
        while time.monotonic() < start + LONGEST_POLL and not await request.is_disconnected():
            if job.has_news(request.query_params.get("stage", ""), time.monotonic() - start):
                break
            await asyncio.sleep(LOOK_SECONDS)
    return Response(status_code=204, headers={"Cache-Control": "no-store"})
