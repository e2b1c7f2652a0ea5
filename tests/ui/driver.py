"""Run a page's script without a browser, and read what it would show."""

import json
from pathlib import Path

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash


class Shown:
    """`Shown("noise", k=3)` is that page, opened from a link, with the first stage of its figure."""

    def __init__(self, path="", **settings):
        self.app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=120)
        self.app._page_hash = calc_hash(path) if path else ""
        self.path = path
        self.run(**settings)

    def run(self, **changes):
        """Run again, with these settings changed in the URL; None removes one. It must not fail."""
        merged = {**self.settings, **changes}
        self.app.query_params = {name: str(value) for name, value in merged.items() if value is not None}
        self.app.run()
        assert [(error.message, error.stack_trace) for error in self.app.exception] == [], merged
        assert [error.value for error in self.app.error if "could not be computed" in error.value] == []
        return self

    @property
    def settings(self):
        return {
            name: text if isinstance(text, str) else text[-1] for name, text in self.app.query_params.items()
        }

    @property
    def envelope(self):
        (component,) = self.app.get("bidi_component")
        return json.loads(component.proto.bytes)

    @property
    def data(self):
        return self.envelope["drawing"]["data"]

    @property
    def numbers(self):
        return self.envelope["drawing"]["numbers"]

    @property
    def controls(self):
        return {item["name"]: item for item in self.envelope["controls"]}

    @property
    def notices(self):
        return self.envelope["notices"]

    @property
    def text(self):
        return "\n".join(
            part.value for kind in ("markdown", "caption", "info", "text") for part in self.app.get(kind)
        )
