"""A figure as a Jupyter widget, whose controls and drags recompute in the kernel."""

import time
from collections.abc import Iterator
from typing import Any

import anywidget
import traitlets

from lsr.figures.bundle import WEB, bundle, plotly_gzipped
from lsr.figures.drawing import Drawing, to_json
from lsr.figures.figure import Figure

STAGE_SECONDS = 0.3


class FigureWidget(anywidget.AnyWidget):
    """`figure` is always what the widget shows, so later cells can read its numbers."""

    _esm = f"""const modules = {bundle([WEB / "widget.js", *sorted((WEB / "figures").rglob("*.js"))])};
export default {{ render: (context) => modules["figures/web/widget.js"].render(context, modules) }};"""
    envelope = traitlets.Unicode().tag(sync=True)

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self._stages: Iterator[Drawing] = iter(())
        self._show(figure, seen=0)
        self.on_msg(self._receive)

    def _receive(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        if message.get("wants") == "plotly":
            self.send({"has": "plotly"}, [plotly_gzipped()])
            return
        request, drawing = self.figure.request.changed(message["changes"]), self.figure.drawing
        try:
            if request.key != self.figure.request.key:
                self._stages = request.drawings()
                drawing = next(self._stages)
            elif not message["changes"]:  # the browser asks for each stage, so cells can run in between
                until = time.monotonic() + STAGE_SECONDS
                while drawing.progress and time.monotonic() < until:
                    drawing = next(self._stages)
        except (ValueError, TimeoutError) as error:
            drawing = Drawing(caption=f"This view could not be computed: {error}.")
        self._show(Figure(request, drawing), message["serial"])

    def _show(self, figure: Figure, seen: int) -> None:
        self.figure = figure
        self.envelope = to_json(figure.envelope(live=True) | {"seen": seen}).decode()
