"""Drive Firefox over WebDriver BiDi. Playwright can drive only a build of its own."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from tools.harness import PATIENCE_MS, free_port, running

# With no name lookups, Firefox can reach only the addresses that it is given.
_PREFERENCES = {"network.dns.disabled": True, "network.connectivity-service.enabled": False}


class Firefox:
    """One tab. `errors` collects its uncaught script errors."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._ids, self.errors = socket, count(), list[str]()
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": 1366, "height": 768})

    def open(self, url: str) -> None:
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="interactive")

    def evaluate(self, expression: str) -> Any:
        script = f"JSON.stringify(({expression}) ?? null)"
        answer = self._call(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False
        )
        if answer["type"] != "success":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression: str) -> Any:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (value := self.evaluate(expression)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{expression} never held; script errors: {self.errors}")
            time.sleep(0.1)
        return value

    def drag(self, start: tuple[float, float], by: tuple[float, float]) -> None:
        moves = [
            {
                "type": "pointerMove",
                "x": round(start[0] + share * by[0]),
                "y": round(start[1] + share * by[1]),
            }
            for share in (0, 0.3, 0.6, 1)
        ]
        actions = [
            moves[0],
            {"type": "pointerDown", "button": 0},
            *moves[1:],
            {"type": "pointerUp", "button": 0},
        ]
        self._call(
            "input.performActions",
            context=self._tab,
            actions=[{"type": "pointer", "id": "mouse", "actions": actions}],
        )

    def _call(self, method: str, **params: Any) -> Any:
        self._socket.send(json.dumps({"id": (mine := next(self._ids)), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_MS / 1000))).get("id") != mine:
            if message.get("params", {}).get("type") == "javascript":
                self.errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]


@contextmanager
def firefox(program: str, profile: Path) -> Iterator[Firefox]:
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    port = free_port()
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        str(profile),
        f"--remote-debugging-port={port}",
    ]
    with (
        running(command, port),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, ping_interval=None) as socket,
    ):
        yield Firefox(socket)
