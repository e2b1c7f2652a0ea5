"""What the server answers besides Streamlit: our script, plotly's, figures, files and saved pages."""

import gzip
import hashlib
import os
import secrets
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson
import streamlit as st
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from lsr.figures.bundle import bundle, plotly_gzipped, scripts_in
from lsr.figures.contract import Ask, to_json
from lsr.figures.standalone import PLACEHOLDER, document, embedded
from lsr.room.addresses import Listening
from lsr.room.routes import RoomRoutes
from lsr.room.store import Room
from lsr.topics.links import WITH_FIGURES, resolve, topic_of
from lsr.ui import work
from lsr.ui.uploads import UPLOADS, NotTaken

_PAGE_MODULES = ("lessons/web/page.js", "lessons/web/slides.js", "lessons/web/course.js")
_SCRIPT_HEADERS = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
LONGEST_ASK_BYTES = 200_000
OWNER_COOKIE = "lsr_uploads"


@dataclass(frozen=True)
class Assets:
    """`name` is their folder in URLs. It follows the contents, so that browsers can keep them for ever."""

    name: str
    gzipped: bytes


@cache
def assets() -> Assets:
    script = f"export default {bundle(['ui/web/host.js', *_PAGE_MODULES, *scripts_in('topics')])};".encode()
    digest = hashlib.sha256(script + version("plotly").encode()).hexdigest()
    return Assets(f"lsr-{digest[:10]}", gzip.compress(script, 6))


@cache
def room() -> Room | None:
    """The one that `lsr --room` named."""
    return Room(Path(os.environ["LSR_ROOM"])) if os.environ.get("LSR_ROOM") else None


def listening() -> Listening:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return Listening(st.get_option("server.address") or "", st.get_option("server.port"), base, scheme)


def routes() -> list[BaseRoute]:
    base = listening().base + "/lsr-{release}"
    return [
        *(RoomRoutes(opened, listening).routes() if (opened := room()) else ()),
        Route(f"{base}/figures.js", _figures),
        Route(f"{base}/plotly.js", _plotly),
        Route(f"{base}/page", _page),
        Route(f"{base}/file", _file),
        Route(f"{base}/ask", _ask, methods=["POST"]),
        # Not POST, which a browser would send from another site's page too.
        Route(f"{base}/upload", _upload, methods=["PUT"]),
        Route(f"{base}/upload", _forget, methods=["DELETE"]),
    ]


def _figures(_request: Request) -> Response:
    return Response(assets().gzipped, headers=_SCRIPT_HEADERS, media_type="text/javascript")


def _plotly(_request: Request) -> Response:
    return Response(plotly_gzipped(), headers=_SCRIPT_HEADERS, media_type="text/javascript")


def _page(request: Request) -> Response:
    scripts = [script for script in scripts_in("topics") if script == request.query_params.get("script")]
    has_charts = request.query_params.get("charts") == "true"
    return HTMLResponse(document("", embedded(PLACEHOLDER, scripts, has_charts, whole_page=True)))


async def _ask(request: Request) -> Response:
    try:
        if int(request.headers.get("content-length", "")) > LONGEST_ASK_BYTES:
            raise ValueError("it is too long")
        ask = _checked(orjson.loads(await request.body()))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        return PlainTextResponse(f"This is not a request for a figure: {error}", 400)
    answer = await work.answer(ask, request.query_params.get("visitor", ""), _owner(request))
    return Response(to_json(answer), media_type="application/json")


def _checked(sent: Any) -> Ask:
    if missing := Ask.__required_keys__ - sent.keys():
        raise ValueError(f"it lacks {', '.join(sorted(missing))}")
    if sent["path"] not in WITH_FIGURES:
        raise ValueError("there is no such page")
    views = {"", *topic_of(sent["path"]).views}
    if not {sent["draw"], sent["origin"], *sent["views"]} <= views or len(sent["views"]) > 2 * len(views):
        raise ValueError("there is no such view")
    return {**sent, "query": _as_text(sent["query"]), "changes": dict(sent["changes"])}  # type: ignore[typeddict-item]


def _as_text(query: Any) -> dict[str, str]:
    return {name: str(value) for name, value in query.items()}


def _owner(request: Request) -> str:
    return request.cookies.get(OWNER_COOKIE, "")


async def _upload(request: Request) -> Response:
    owner, name = _owner(request) or secrets.token_hex(), request.query_params.get("name", "")[:200]
    if not (size := request.headers.get("content-length", "")).isdecimal():
        return PlainTextResponse("Its size was not given.", 411)
    try:
        response = PlainTextResponse(await UPLOADS.receive(owner, name, int(size), request.stream()))
    except (NotTaken, ClientDisconnect) as error:
        return PlainTextResponse(str(error), 413)
    response.set_cookie(OWNER_COOKIE, owner, path=request.url.path.rsplit("/", 2)[0] or "/", httponly=True)
    return response


async def _forget(request: Request) -> Response:
    UPLOADS.forget(_owner(request))
    return Response(status_code=204)


async def _file(request: Request) -> Response:
    asked = request.query_params
    try:
        if asked["path"] not in WITH_FIGURES:
            raise LookupError("there is no such page")
        figure = resolve(asked["path"], _as_text(orjson.loads(asked["query"])))
        content = await work.download(figure, asked["name"], asked.get("visitor", ""), _owner(request))
    except (ValueError, LookupError, AttributeError) as error:
        return PlainTextResponse(str(error), 404)
    headers = {"Content-Disposition": f'attachment; filename="{asked["name"]}"', "Cache-Control": "no-store"}
    return Response(content, headers=headers, media_type="application/octet-stream")
