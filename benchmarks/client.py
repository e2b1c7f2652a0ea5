"""Visitors without a browser, on loopback. Each sends what a browser would."""

import time
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

PATIENCE_SECONDS = 300


@dataclass(frozen=True)
class Reply:
    """`progress` is empty once the figure is finished."""

    settings: dict[str, Any]
    drawn: bool
    progress: str
    failure: str


class Client:
    """Streamlit runs a page's script when the page changes, and its first figure comes from our own route."""

    def __init__(self, port: int) -> None:
        self.port, self.path = port, None
        address = f"ws://127.0.0.1:{port}/_stcore/stream"
        self.socket = connect(
            address, max_size=None, proxy=None, compression=None, open_timeout=120, ping_interval=None
        )
        self._page: dict[str, Any] = {}
        self._ask: dict[str, Any] = {}

    def ask(self, path: str, settings: dict[str, Any]) -> Reply:
        if path != self.path:
            self.path, self._page = path, self._run_script(path, settings)
        views = self._page["data"].get("views", [""])
        query = {name: str(value) for name, value in settings.items()}
        self._ask = {
            "path": path,
            "query": query,
            "views": views,
            "changes": {},
            "origin": "",
            "draw": views[0],
        }
        return self._post(PATIENCE_SECONDS, has="", news=False, opening=True)

    def later(self, until: float) -> Reply | None:
        """The figure's next stage, or None if it does not come before this time on the monotonic clock."""
        try:
            return self._post(until - time.monotonic(), news=True, opening=False)
        except TimeoutError:
            return None

    def _post(self, seconds: float, **more: Any) -> Reply:
        address = f"/{self._page['assets']}/ask?visitor={id(self)}"
        envelope = orjson.loads(self._fetch("POST", address, seconds, orjson.dumps(self._ask | more)))[
            "envelope"
        ]
        self._ask["has"] = envelope["id"]
        return _reply(envelope, envelope["failure"])

    def _fetch(self, method: str, address: str, seconds: float, body: bytes | None = None) -> bytes:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=max(seconds, 1e-3))
        try:
            connection.request(method, address, body)
            return connection.getresponse().read()
        finally:
            connection.close()

    def _run_script(self, path: str, settings: dict[str, Any]) -> dict[str, Any]:
        """What the page's component is given, once all of the page has arrived."""
        request, given = BackMsg(), {}
        request.rerun_script.page_name, request.rerun_script.query_string = path, urlencode(settings)
        self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(self.socket.recv(PATIENCE_SECONDS, decode=False))
            if message.delta.new_element.HasField("bidi_component"):
                given = orjson.loads(message.delta.new_element.bidi_component.bytes)
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return given


class ReleasedClient(Client):
    """The last release ran the page's script for every change and every stage."""

    def ask(self, path: str, settings: dict[str, Any]) -> Reply:
        self._ask, self._page = {"path": path, "settings": settings}, self._run_script(path, settings)
        return _reply(self._page, "")

    def later(self, until: float) -> Reply | None:
        try:
            self._fetch(
                "GET",
                f"/{self._page['assets']}/news?{urlencode(self._page['news'])}",
                until - time.monotonic(),
            )
        except TimeoutError:
            return None
        return self.ask(**self._ask)


def _reply(envelope: dict[str, Any], failure: str) -> Reply:
    settings = {control["name"]: control["value"] for control in envelope["controls"]}
    return Reply(settings, not envelope.get("waiting"), (envelope["progress"] or {}).get("text", ""), failure)
