"""A finished figure: what `lsr.figure` returns."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import product
from os import PathLike
from typing import TYPE_CHECKING, Any

from lsr.figures.contract import Envelope
from lsr.figures.drawing import Drawing
from lsr.figures.envelope import code, envelope
from lsr.figures.request import Request
from lsr.figures.settings import as_text, given
from lsr.figures.standalone import Saved, Slider, document, embedded, script_json
from lsr.files import check_writable, write_whole

if TYPE_CHECKING:
    import plotly.graph_objects as go

Vary = Mapping[str, Sequence[Any]]
MOST_FRAMES = 400


@dataclass(frozen=True, repr=False)
class Figure:
    """A figure of the app, with no server behind it. It displays in Jupyter, and saves as a web page.

    Attributes
    ----------
    numbers : dict of str to float
        What the page shows, unrounded. An estimate's 95% interval is ``NAME_low`` to ``NAME_high``.
    charts : list of plotly.graph_objects.Figure
        Its x–y charts.
    caption : str
        What is true of this view, in words.
    link : str
        The view's address in the app, from the path on.

    Examples
    --------
    >>> import lsr
    >>> lsr.figure("noise", k=3, eta=0.1).numbers["eta"]
    0.1
    """

    request: Request
    drawing: Drawing

    @property
    def numbers(self) -> dict[str, float]:
        return self.drawing.values

    @property
    def charts(self) -> "list[go.Figure]":
        import plotly.graph_objects as go  # slow to import, and the app does without it

        return [go.Figure(chart.plotly()) for chart in self.drawing.charts]

    @property
    def caption(self) -> str:
        return self.drawing.caption

    @property
    def link(self) -> str:
        return self.request.link

    @property
    def code(self) -> str:
        """Python, in public names only, that prints each headline number."""
        return code(self.request, self.drawing)

    def envelope(self, live: bool = False) -> Envelope:
        return envelope(self.request, self.drawing, live)

    def frames(self, vary: Vary | None = None) -> "list[Figure]":
        """The figure at every combination of these values, with the last setting changing fastest."""
        vary = _checked(self.request, vary or {})
        requests = [
            self.request.changed(dict(zip(vary, values, strict=True))) for values in product(*vary.values())
        ]
        for request in requests:
            refuse(request.notices)
        return [self if request.key == self.request.key else finished(request) for request in requests]

    def save(self, path: str | PathLike[str], vary: Vary | None = None) -> None:
        """Write one self-contained web page, which opens from disk with no network.

        Parameters
        ----------
        path : path
            Where to write. An existing file is replaced only once the new one is whole.
        vary : dict of str to list, optional
            Each setting named here gets a slider over these values, whose frames are computed now.

        Examples
        --------
        >>> import lsr, pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "cycle.html")
        ...     lsr.figure("tournament").save(path, vary={"n": [10, 100]})
        ...     path.read_text("utf-8")[:15]
        '<!doctype html>'
        """
        check_writable(path)
        write_whole(path, document(self.envelope()["title"], self._html(vary, whole_page=True)))

    def _html(self, vary: Vary | None = None, whole_page: bool = False) -> str:
        frames = self.frames(vary)
        saved = Saved(frames=[frame.envelope() for frame in frames], sliders=sliders(self, vary), panels=None)
        scripts, charts = (
            [each.drawing.script for each in frames],
            any(each.drawing.charts for each in frames),
        )
        return embedded(script_json(saved), scripts, charts, whole_page)

    def widget(self) -> Any:
        """A live anywidget, whose controls and drags recompute in the kernel. Needs the `notebook` extra."""
        if not find_spec("anywidget"):
            raise ImportError('a live figure needs anywidget: install this package with its "notebook" extra')
        from lsr.figures.widget import FigureWidget

        return FigureWidget(self.request, self.drawing, Figure)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        # The HTML stays in the saved notebook, and shows wherever no kernel runs.
        bundle = {"text/html": self._html(), "text/plain": repr(self)}
        if find_spec("anywidget") and _has_a_viewer():
            bundle = self.widget()._repr_mimebundle_()[0] | bundle
        return bundle

    def __repr__(self) -> str:
        return f"lsr.figure({self.link!r})"


def finished(request: Request) -> Figure:
    drawing = deque(request.drawings(), maxlen=1)[0]
    return finished(request.changed(drawing.then)) if drawing.then else Figure(request, drawing)


def refuse(notices: Sequence[str]) -> None:
    if notices:
        raise ValueError(" ".join(notices))


def _checked(request: Request, vary: Vary) -> dict[str, list[Any]]:
    names = [each.name for each in request.settings]
    lists, count = {}, 1
    for name, values in vary.items():
        if name not in names:
            raise ValueError(
                f"this figure has no setting {name!r} to vary; its settings are {', '.join(names)}"
            )
        if isinstance(values, str) or not hasattr(values, "__len__") or not len(values):
            raise ValueError(f"vary needs a list of values for {name}, not {values!r}")
        lists[name], count = list(values), count * len(values)
    if count > MOST_FRAMES:
        raise ValueError(f"vary asks for {count:,} frames, and a page holds at most {MOST_FRAMES}")
    return lists


def sliders(figure: Figure, vary: Vary | None) -> list[Slider]:
    """The sliders over `figure.frames(vary)`."""
    request, described = figure.request, []
    for name, values in _checked(request, vary or {}).items():
        setting = next(each for each in request.settings if each.name == name)
        titles, texts = given(getattr(setting, "options", {}), request.values), list(map(as_text, values))
        own = as_text(getattr(request.values, name))
        if getattr(setting, "percent", False):
            titles = {text: f"{100 * float(text):g}%" for text in texts}
        shown = [titles.get(text, text) for text in texts]
        start = texts.index(own) if own in texts else 0
        described.append(Slider(name=name, label=setting.label, texts=shown, start=start))
    return described


def _has_a_viewer() -> bool:
    """False under `nbconvert --execute`, which would prefer the widget and fetch its scripts from the web."""
    from IPython import get_ipython

    kernel = getattr(get_ipython(), "kernel", None)
    return kernel is None or bool(kernel.get_parent().get("content", {}).get("allow_stdin", True))
