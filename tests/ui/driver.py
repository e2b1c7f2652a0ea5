"""Run a page without a browser, and read what it would show."""

import contextlib
import io
import json
import re
import time
from pathlib import Path

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

NUMBER = r"-?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?"


class Shown:
    """`Shown("noise", k=3)` is that page, opened from a link. It must not have raised."""

    def __init__(self, path="", **settings):
        self.app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=60)
        self.app._page_hash = calc_hash(path) if path else ""
        self.path = path
        self.run(**settings)

    def run(self, **changes):
        """Run again, with these settings changed in the URL; None removes one."""
        merged = {**self.settings, **changes}
        self.app.query_params = {name: str(value) for name, value in merged.items() if value is not None}
        self.app.run()
        assert [(error.message, error.stack_trace) for error in self.app.exception] == [], merged
        assert self.app.session_state["path"] == self.path
        return self

    def finish(self, seconds=120):
        """Keep running until the page's background work has ended."""
        deadline = time.monotonic() + seconds
        while any(button.label == "Stop" for button in self.app.button):
            assert time.monotonic() < deadline
            time.sleep(0.3)
            self.run()
        return self

    @property
    def settings(self):
        return {
            name: text if isinstance(text, str) else text[-1] for name, text in self.app.query_params.items()
        }

    @property
    def envelopes(self):
        return [json.loads(element.proto.bytes) for element in self.app.get("bidi_component")]

    def data(self, kind):
        return next(envelope["data"] for envelope in self.envelopes if envelope["kind"] == kind)

    @property
    def controls(self):
        rows = [envelope["data"]["items"] for envelope in self.envelopes if envelope["kind"] == "controls"]
        return {item["name"]: item for row in rows for item in row}

    @property
    def numbers(self):
        return {tile["label"]: tile["value"] for envelope in self.envelopes for tile in envelope["numbers"]}

    @property
    def facts(self):
        return self.app.session_state["facts"]

    @property
    def notices(self):
        return self.app.session_state["notices"]

    @property
    def text(self):
        return "\n".join(
            part.value for kind in ("markdown", "caption", "info", "text") for part in self.app.get(kind)
        )

    def check_code(self):
        """Run "Show the code": each line that it prints must end in one of the figure's numbers."""
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(self.app.code[-1].value, {})
        tiles = " ".join(
            f"{tile['value']} {tile['note']}" for each in self.envelopes for tile in each["numbers"]
        )
        lines = output.getvalue().splitlines()
        assert lines
        for line in lines:
            printed = float(re.findall(NUMBER, line)[-1].replace(",", ""))
            shown = re.findall(f"({NUMBER})(%?)", tiles.replace("−", "-"))
            assert any(rounds_to(printed, *number) for number in shown), (line, tiles)


def rounds_to(value, digits, percent=""):
    mantissa, _, exponent = digits.partition("e")
    half_unit = 0.51 * 10 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    number = float(digits.replace(",", ""))
    candidates = [value * 100, value] if percent else [value]
    return any(abs(each - number) <= (half_unit if number else 1e-7) for each in candidates)
