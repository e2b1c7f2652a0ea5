"""A visitor without a browser: Streamlit's own websocket protocol, on loopback."""

import json
import time
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


@dataclass
class Answer:
    seconds: float = 0
    errors: list[str] = field(default_factory=list)
    controls: dict[str, Any] = field(default_factory=dict)
    buttons: dict[str, str] = field(default_factory=dict)
    figures: int = 0
    polling: str = ""  # the fragment that a browser would now rerun on a timer


class Client:
    def __init__(self, port: int) -> None:
        self.socket = connect(
            f"ws://127.0.0.1:{port}/_stcore/stream", max_size=None, proxy=None, compression=None
        )

    def ask(self, path: str, settings: dict[str, Any], click: str = "", fragment: str = "") -> Answer:
        """Run a page with these settings, and wait until all of it has arrived."""
        request, answer = BackMsg(), Answer()
        run = request.rerun_script
        run.page_name, run.query_string, run.fragment_id = path, urlencode(settings), fragment
        if click:
            run.widget_states.widgets.add(id=click, trigger_value=True)
        start = time.perf_counter()
        self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(self.socket.recv(120, decode=False))
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                answer.seconds = time.perf_counter() - start
                return answer
            answer.polling = message.auto_rerun.fragment_id or answer.polling
            _note(message.delta.new_element, answer)


def _note(element: Any, answer: Answer) -> None:
    if element.HasField("exception"):
        answer.errors.append(element.exception.message)
    elif "could not be computed" in element.alert.body:
        answer.errors.append(element.alert.body)
    elif element.HasField("button"):
        answer.buttons[element.button.label] = element.button.id
    elif element.HasField("bidi_component"):
        if b'"kind":"controls"' in element.bidi_component.bytes[:80]:
            items = json.loads(element.bidi_component.bytes)["data"]["items"]
            answer.controls |= {item["name"]: item["value"] for item in items}
        else:
            answer.figures += 1
