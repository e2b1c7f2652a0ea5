"""Start the app with a room on loopback, and be a phone or its presenter with no browser. For tests and benchmarks."""

import json
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from lsr.room.store import Room
from tools.harness import free_port, running


def serve_room(path: Path, *flags: str, port: int | None = None) -> Any:
    port = port or free_port()
    local = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    start = [sys.executable, "-c", "from lsr.cli import main; main()"]
    return running([*start, "--room", str(path), *local, *flags], port)


def key_of(path: Path) -> str:
    with closing(Room(path)) as room:
        return room.key


class Client:
    """It opens the room's link, and so is a phone, or with a `key` the presenter's link. `status` is the last reply's."""

    def __init__(self, port: int, key: str = "", base: str = "") -> None:
        self.port, self.base, self.cookies, self.status = port, base, dict[str, str](), 0
        self.page = self.call(f"?key={key}" if key else "")

    def call(self, route: str, body: object = None, **headers: str) -> Any:
        """The reply's JSON, or its text. A `body` is posted."""
        headers = {
            "Content-Type": "application/json",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
        } | headers
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET" if body is None else "POST", f"{self.base}/room{route}", sent, headers)
            reply = connection.getresponse()
            self.status, self.headers, content = reply.status, reply.headers, reply.read()
        self.cookies |= dict(
            each.split(";")[0].split("=", 1) for each in reply.headers.get_all("Set-Cookie", [])
        )
        if reply.headers.get("Content-Encoding"):
            return content
        return (
            json.loads(content)
            if reply.headers.get_content_type() == "application/json"
            else content.decode()
        )

    def show(self, name: str, revealed: bool = False, **more: object) -> Any:
        return self.call("/show", {"name": name, "revealed": revealed, **more})

    def answer(self, answer: object) -> Any:
        """Answer whatever is open, in place of any earlier answer."""
        now = self.call("/now")
        return self.call("/answer", {"id": now["prompt"]["id"], "turn": now["turn"] + 1, "answer": answer})
