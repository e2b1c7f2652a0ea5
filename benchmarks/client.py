"""A visitor without a browser: Streamlit's own websocket protocol, on loopback. It suits the last release too."""

import time
from dataclasses import dataclass, field
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


@dataclass
class Answer:
    seconds: float = 0
    errors: list[str] = field(default_factory=list)
    controls: dict[str, Any] = field(default_factory=dict)
    drawn: bool = False
    progress: str = ""
    news: str = ""  # where a browser would now wait for the next stage


class Client:
    def __init__(self, port: int) -> None:
        self.port = port
        address = f"ws://127.0.0.1:{port}/_stcore/stream"
        self.socket = connect(
            address, max_size=None, proxy=None, compression=None, open_timeout=120, ping_interval=None
        )

    def ask(self, path: str, settings: dict[str, Any]) -> Answer:
        """Run a page with these settings, and wait until all of it has arrived."""
        request, answer = BackMsg(), Answer()
        request.rerun_script.page_name, request.rerun_script.query_string = path, urlencode(settings)
        start = time.perf_counter()
        self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(self.socket.recv(300, decode=False))
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                answer.seconds = time.perf_counter() - start
                return answer
            _note(message.delta.new_element, answer)

    def wait(self, answer: Answer, until: float) -> bool:
        """Wait for the figure's next stage as a browser does, up to a time on the monotonic clock."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=max(until - time.monotonic(), 1e-3))
        try:
            connection.request("GET", answer.news)
            connection.getresponse()
        except TimeoutError:
            return False
        finally:
            connection.close()
        return True


def _note(element: Any, answer: Answer) -> None:
    if element.HasField("exception"):
        answer.errors.append(element.exception.message)
    elif "could not be computed" in element.alert.body:
        answer.errors.append(element.alert.body)
    elif element.HasField("bidi_component"):
        envelope = orjson.loads(element.bidi_component.bytes)
        rows = envelope.get("kind") == "controls"  # the last release drew its controls apart
        items = envelope["data"]["items"] if rows else envelope.get("controls", [])
        answer.controls |= {item["name"]: item["value"] for item in items}
        answer.drawn |= not rows and not envelope.get("waiting")
        if news := envelope.get("news"):
            answer.news, answer.progress = (
                f"/{envelope['assets']}/news?{urlencode(news)}",
                envelope["progress"]["text"],
            )
