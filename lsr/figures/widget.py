"""A figure as a Jupyter widget, whose controls and drags recompute in the kernel.

Only the kernel knows what its cells have defined, so the work stays there. The browser asks for each stage, which
lets cells run in between.
"""

from collections.abc import Callable, Iterator
from typing import Any

import anywidget
import traitlets

from lsr.figures import sections
from lsr.figures.bundle import bundle, plotly_gzipped, scripts_in
from lsr.figures.contract import Ask, to_json
from lsr.figures.drawing import Drawing
from lsr.figures.envelope import envelope
from lsr.figures.request import Request
from lsr.figures.worker import STAGE_SECONDS, Failure, advance


class FigureWidget(anywidget.AnyWidget):
    """`figure` is always what the widget shows, so later cells can read its numbers."""

    _esm = f"""const modules = {bundle(["figures/web/widget.js", *scripts_in("topics")])};
export default {{ render: (context) => modules["figures/web/widget.js"].render(context, modules) }};"""
    path = traitlets.Unicode().tag(sync=True)
    query = traitlets.Dict().tag(sync=True)

    def __init__(
        self, request: Request, drawing: Drawing, make_figure: Callable[[Request, Drawing], Any]
    ) -> None:
        super().__init__(path=request.path, query=dict(request.query))
        self._make_figure, self.figure = make_figure, make_figure(request, drawing)
        self._stages: Iterator[Drawing] = iter(())
        self._stage: Drawing | Failure = drawing
        self.on_msg(self._receive)

    def _receive(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        reply = to_json(self._answer(message["ask"])) if "ask" in message else plotly_gzipped()
        self.send({"serial": message["serial"]}, [reply])

    def _answer(self, ask: Ask) -> object:
        request = sections.page_for(self.figure.request.topic, ask)
        if request.key != self.figure.request.key:
            self._stages = request.drawings()
            self._stage = advance(self._stages, 0)
        elif ask["news"] and isinstance(self._stage, Drawing) and self._stage.progress:
            self._stage = advance(self._stages, STAGE_SECONDS)
        drawing = self._stage if isinstance(self._stage, Drawing) else Drawing()
        self.figure, self.query = self._make_figure(request, drawing), dict(request.query)
        return sections.answer(request, ask, envelope(request, self._stage, live=True))
