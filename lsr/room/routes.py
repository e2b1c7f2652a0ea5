"""The room over HTTP. Phones ask again and again and hold no connection, so a sleep or a restart loses nothing.

A phone is known by a random cookie. The presenter's key becomes a cookie too, so it is in no page and no address.
"""

import csv
import gzip
import io
import re
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, TypedDict

import orjson
from cachetools import TTLCache
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from lsr.figures.bundle import bundle
from lsr.figures.contract import to_json
from lsr.figures.standalone import document, script_json
from lsr.room.activities import cue_for, whole
from lsr.room.addresses import Listening
from lsr.room.store import OnPhone, Refused, Room, trouble_from
from lsr.sampling import CAFE_DRINKS
from lsr.topics.classroom.answers import LETTERS, LOOK, SEATS, TASTE_REACH

ANSWER_BYTES, WISH_BYTES = 500, 64_000
# The limit is for each phone, never for a network address, which a whole class may share.
REQUESTS, REQUEST_SECONDS = 50, 10
_COOKIE_SECONDS = 120 * 24 * 3600
# Kept alive, a hall's connections would pass the 256 open files that some systems allow.
_HEADERS = {"Cache-Control": "no-store", "Connection": "close", "Referrer-Policy": "no-referrer"}
_PHONE = "room/web/phone.js"
Handler = Callable[[Request], Awaitable[Any]]


class Cafe(TypedDict):
    names: list[str]
    axes: list[str]
    reach: float


def phone_page() -> bytes:
    start = f'({bundle([_PHONE])})["{_PHONE}"].phone(document.querySelector("main"), '
    cafe = Cafe(names=LOOK["names"], axes=LOOK["axes"], reach=TASTE_REACH)
    body = f"<noscript>The room needs JavaScript.</noscript><script>{start}{script_json(cafe)});</script>"
    return document("The room", body).encode()


async def _body(request: Request, most: int) -> Any:
    # A form on another site cannot send this type.
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise HTTPException(415, "The room takes only application/json.")
    body = b""
    async for part in request.stream():
        if len(body := body + part) > most:
            raise HTTPException(413, f"The room takes at most {most:,} bytes here.")
    return orjson.loads(body)


def _table(name: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    csv.writer(text := io.StringIO()).writerows([head, *rows])
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text.getvalue().encode("utf-8-sig"), headers=headers, media_type="text/csv")


class RoomRoutes:
    """`listening` is asked each time, since the port is chosen after the routes are."""

    def __init__(self, room: Room, listening: Callable[[], Listening]) -> None:
        self.room, self.listening, self.path = room, listening, f"{listening().base}/room"
        self._plain = phone_page()
        self._packed = gzip.compress(self._plain, 6)
        self._requests: TTLCache[str, list[int]] = TTLCache(10 * SEATS, REQUEST_SECONDS)

    def routes(self) -> list[BaseRoute]:
        def route(name: str, handler: Handler, method: str = "GET", is_private: bool = True) -> Route:
            return Route(self.path + name, self._guarded(handler, is_private), methods=[method])

        return [
            route("", self._page, is_private=False),
            route("/", self._page, is_private=False),
            route("/now", self._now, is_private=False),
            route("/answer", self._answer, "POST", is_private=False),
            route("/feed", self._feed),
            route("/invitation", self._invitation),
            route("/tastes.csv", self._tastes),
            route("/votes.csv", self._votes),
            route("/show", self._show, "POST"),
            route("/afresh", self._afresh, "POST"),
            route("/delete", self._delete, "POST"),
        ]

    def _guarded(self, handler: Handler, is_private: bool) -> Handler:
        async def respond(request: Request) -> Response:
            try:
                if is_private:
                    self._check_key(request.cookies.get("lsr_key", ""))
                result = await handler(request)
                response = (
                    result
                    if isinstance(result, Response)
                    else Response(to_json(result), media_type="application/json")
                )
            except HTTPException as error:
                response = PlainTextResponse(error.detail, error.status_code)
            except Refused as error:
                response = PlainTextResponse(str(error), 409)
            except sqlite3.Error as error:
                response = PlainTextResponse(trouble_from(error), 507)
            except (ValueError, LookupError, TypeError, AttributeError, ClientDisconnect) as error:
                response = PlainTextResponse(f"The room cannot take this: {error}.", 400)
            response.headers.update(_HEADERS)
            return response

        return respond

    def _check_key(self, key: str) -> None:
        if not secrets.compare_digest(key.encode(), self.room.key.encode()):
            raise HTTPException(
                403, "Only the presenter can do this. Open the presenter's link, which lsr printed."
            )

    def _token(self, request: Request) -> str:
        if not re.fullmatch("[0-9a-f]{32}", token := request.cookies.get("lsr_seat", "")):
            raise HTTPException(
                401, "The room needs one cookie to keep your seat. Allow cookies, and reload."
            )
        count = self._requests.setdefault(token, [0])
        count[0] += 1
        if count[0] > REQUESTS:
            raise HTTPException(429, "This phone is sending too fast. It will try again in a moment.")
        return token

    async def _page(self, request: Request) -> Response:
        if "key" in request.query_params:
            self._check_key(request.query_params["key"])
            response: Response = RedirectResponse(
                f"{self.listening().base}/course?lesson=room&present=1", 303
            )
            name, value = "lsr_key", self.room.key
        elif request.url.path.endswith("/"):
            return RedirectResponse(self.path, 303)
        else:
            packed = "gzip" in request.headers.get("accept-encoding", "")
            page = self._packed if packed else self._plain
            response = Response(
                page, headers={"Content-Encoding": "gzip"} if packed else {}, media_type="text/html"
            )
            known = re.fullmatch("[0-9a-f]{32}", request.cookies.get("lsr_seat", ""))
            name, value = "lsr_seat", known[0] if known else secrets.token_hex(16)
        response.set_cookie(name, value, _COOKIE_SECONDS, path=self.path, httponly=True)
        return response

    async def _seated(self, token: str) -> OnPhone:
        while not (shown := self.room.on_phone(token)):  # a read never waits, so it needs no thread
            await run_in_threadpool(self.room.join, token)
        return shown

    async def _now(self, request: Request) -> OnPhone:
        return await self._seated(self._token(request))

    async def _answer(self, request: Request) -> OnPhone:
        token, sent = self._token(request), await _body(request, ANSWER_BYTES)
        if (
            not isinstance(sent, dict)
            or sent.keys() != {"id", "turn", "answer"}
            or not isinstance(sent["id"], str)
        ):
            raise ValueError("an answer has an id, a turn and an answer")
        await run_in_threadpool(
            self.room.answer, token, sent["id"], whole(sent["turn"], 1, 2**31), sent["answer"]
        )
        return await self._seated(token)

    async def _feed(self, request: Request) -> object:
        return self.room.feed(request.query_params.get("name", ""))

    async def _invitation(self, request: Request) -> object:
        return await run_in_threadpool(
            self.listening().invitation, request.query_params.get("origin", "")[:200]
        )

    async def _show(self, request: Request) -> None:
        cue = await run_in_threadpool(cue_for, await _body(request, WISH_BYTES))
        await run_in_threadpool(self.room.show, cue)

    async def _afresh(self, request: Request) -> None:
        await _body(request, WISH_BYTES)
        await run_in_threadpool(self.room.start_afresh)

    async def _delete(self, request: Request) -> None:
        await _body(request, WISH_BYTES)
        await run_in_threadpool(self.room.delete_everything)

    async def _tastes(self, request: Request) -> Response:
        wanted = int(request.query_params.get("class", 1))
        tastes = [
            row[4] for row in await run_in_threadpool(self.room.answers) if row[:2] == (wanted, "tastes")
        ]
        rows = [
            (x, y, ">".join(CAFE_DRINKS[LETTERS.index(each)] for each in order)) for x, y, order in tastes
        ]
        return _table(f"tastes-{wanted}.csv", ("sweet", "hot", "ranking"), rows)

    async def _votes(self, _request: Request) -> Response:
        rows = [row for row in await run_in_threadpool(self.room.answers) if row[1] != "tastes"]
        return _table("votes.csv", ("class", "activity", "round", "seat", "answer"), rows)
