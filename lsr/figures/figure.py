"""The public `figure`, and the `Figure` that it returns."""

import hashlib
import warnings
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import product
from os import PathLike
from textwrap import dedent
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlsplit

import orjson

from lsr.topics.contents import ENTRIES
from lsr.figures.drawing import Drawing
from lsr.figures.request import LESSON, SHARED, VIEWING, Query, Request, resolve, topic_of
from lsr.figures.settings import Numbered, as_text, given

if TYPE_CHECKING:
    import plotly.graph_objects as go

Vary = Mapping[str, Sequence[Any]]
MOST_FRAMES = 400
_ALIASES = {"home": "", "overview": "", "story": ""}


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
        numbers, request = self.drawing.numbers, self.request
        direct = any(number.code for number in numbers)
        lines = [(dedent(self.drawing.code).strip() if direct else "") or "import lsr"]
        if not all(number.code for number in numbers):
            own = {name: text for name, text in request.query.items() if _declares(request, name)}
            arguments = [f'"{request.path or "/"}"', *(f"{name}={_literal(own[name])}" for name in own)]
            lines.append(f"figure = lsr.figure({', '.join(arguments)})")
        printed = [(each.name, each.code or f'figure.numbers["{each.name}"]') for each in numbers]
        return "\n".join([*lines, "", *(f'print("{name}", {value})' for name, value in printed)])

    def envelope(self, live: bool = False) -> dict[str, Any]:
        """What web/mount.js shows. Only a `live` figure, which has Python behind it, gets controls."""
        request, drawing = self.request, self.drawing
        controls = request.controls(drawing)
        stated = [each for each in controls if each["kind"] != "button" and each["value"] is not None]
        return {
            "drawing": orjson.Fragment(drawing.json),
            "id": hashlib.sha1(drawing.json, usedforsecurity=False).hexdigest()[:12],
            "title": f"{ENTRIES[request.path].title}: {request.title}",
            "path": request.path,
            "view": request.view,
            "query": request.query,
            "stated": ", ".join(f"{each['name']} = {as_text(each['value'])}" for each in stated),
            "controls": controls if live else [],
            "notices": request.notices if live else [],
            "progress": drawing.progress,
            "then": drawing.then if live else None,
        }

    def frames(self, vary: Vary | None = None) -> "list[Figure]":
        """The figure at every combination of these values, with the last setting changing fastest."""
        vary = _checked(self.request, vary or {})
        requests = [
            self.request.changed(dict(zip(vary, values, strict=True))) for values in product(*vary.values())
        ]
        for request in requests:
            _refuse(request.notices)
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
        from lsr.figures.standalone import save

        save(self, path, vary)

    def widget(self) -> Any:
        """A live anywidget, whose controls and drags recompute in the kernel. Needs the `notebook` extra."""
        if not find_spec("anywidget"):
            raise ImportError('a live figure needs anywidget: install this package with its "notebook" extra')
        from lsr.figures.widget import FigureWidget

        return FigureWidget(self)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from lsr.figures.standalone import fragment

        # The HTML stays in the saved notebook, and shows wherever no kernel runs.
        bundle = {"text/html": fragment(self), "text/plain": repr(self)}
        if find_spec("anywidget") and _has_a_viewer():
            bundle = self.widget()._repr_mimebundle_()[0] | bundle
        return bundle

    def __repr__(self) -> str:
        return f"lsr.figure({self.link!r})"


def figure(name_or_link: str, /, **settings: Any) -> Figure:
    """Make any figure of the app.

    Parameters
    ----------
    name_or_link : str
        A page's path, such as ``"tournament"``, or a link of the app, whole or from the path on.
    **settings
        Settings as in a link, which they override. docs/figures.md lists them.

    Returns
    -------
    Figure
        With ``.numbers``, ``.charts``, ``.link`` and ``.save(path)``. Estimates and sweeps have run to
        their end.

    Raises
    ------
    ValueError
        For an unknown name or setting, or a keyword's value that is out of range. A link's senseless value
        is corrected as the app would, with a warning.

    Examples
    --------
    >>> import lsr
    >>> cycle = lsr.figure("tournament", k=8, n=40, seed=3)
    >>> cycle.link
    '/tournament?d=2&k=8&eta=0.2&noise=mallows&n=40&seed=3'
    >>> lsr.figure(cycle.link).numbers == cycle.numbers
    True
    """
    request = request_for(name_or_link, settings)
    for notice in request.notices:
        warnings.warn(notice, stacklevel=2)
    return finished(request)


def finished(request: Request) -> Figure:
    drawing = deque(request.drawings(), maxlen=1)[0]
    return finished(request.changed(drawing.then)) if drawing.then else Figure(request, drawing)


def request_for(name_or_link: str, settings: Mapping[str, Any] | None = None) -> Request:
    """What `figure` would draw. Its `notices` are about the link's values; a bad keyword raises."""
    path, query = _split(name_or_link)
    texts = {name: as_text(value) for name, value in (settings or {}).items() if value is not None}
    if name_or_link == "overview":
        query.setdefault("d", "2")  # a query with an experiment in it opens the overview
    elif name_or_link == "story":
        query.setdefault("step", "1")
    request = resolve(path, query | texts)
    _refuse_unknown(request, topic_of(path).upgrade(query | texts))
    linked = resolve(path, {name: text for name, text in query.items() if name not in texts}).notices
    _refuse([notice for notice in request.notices if notice not in linked])
    return request


def _split(name_or_link: str) -> tuple[str, dict[str, str]]:
    """The page's path, and the query. A whole link may have the app under a sub-path, or lack its scheme."""
    if not isinstance(name_or_link, str):
        raise ValueError(f"a figure is named by text, such as 'tournament', not {name_or_link!r}")
    link = name_or_link.strip()
    bare_host = "://" not in link and any(mark in link.split("?")[0].split("/")[0] for mark in ":.")
    parts = urlsplit(f"//{link}" if bare_host else link)
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    name = parts.path.strip("/").rpartition("/")[2]
    name = query.get("figure", name) if name == "course" else name
    if name not in ENTRIES and parts.netloc and parts.path.endswith("/"):
        name = ""
    names = [path for path, entry in ENTRIES.items() if find_spec(f"lsr.figures.{entry.name}")]
    if (path := _ALIASES.get(name, name)) not in names:
        listed = ", ".join(["story", "overview", *filter(None, names)])
        raise ValueError(f"there is no figure named {name!r}; choose from {listed}")
    return path, query


def _declares(request: Request, name: str, any_view: bool = False) -> bool:
    views = request.topic.views if any_view else [request.view]
    return any(
        each.texts({name: ""}) if isinstance(each, Numbered) else each.name == name
        for view in views
        for each in request.topic.settings(view)
    )


def _refuse_unknown(request: Request, query: Query) -> None:
    """A link keeps the settings of the page's other views and of the experiment, so those are known too."""
    for name in query:
        if name not in (*SHARED, *VIEWING, *LESSON) and not _declares(request, name, any_view=True):
            listed = ", ".join(each.name for each in request.settings)
            raise ValueError(f"/{request.path} has no setting {name!r}; its settings are {listed}")


def _refuse(notices: Sequence[str]) -> None:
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


def sliders(figure: Figure, vary: Vary | None) -> list[dict[str, Any]]:
    """What web/saved.js needs for the sliders over `figure.frames(vary)`."""
    request, described = figure.request, []
    for name, values in _checked(request, vary or {}).items():
        setting = next(each for each in request.settings if each.name == name)
        titles, texts = given(getattr(setting, "options", {}), request.values), list(map(as_text, values))
        own = as_text(getattr(request.values, name))
        if getattr(setting, "percent", False):
            titles = {text: f"{100 * float(text):g}%" for text in texts}
        shown = [titles.get(text, text) for text in texts]
        start = texts.index(own) if own in texts else 0
        described.append({"name": name, "label": setting.label, "texts": shown, "start": start})
    return described


def _literal(text: str) -> str:
    """A link's text as Python. Subsets such as "0110" and lists such as "1_0" must stay text."""
    try:
        return text if as_text(float(text)) == text and len(text) < 16 else repr(text).replace("'", '"')
    except ValueError:
        return repr(text).replace("'", '"')


def _has_a_viewer() -> bool:
    """False under `nbconvert --execute`, which would prefer the widget and fetch its scripts from the web."""
    from IPython import get_ipython

    kernel = getattr(get_ipython(), "kernel", None)
    return kernel is None or bool(kernel.get_parent().get("content", {}).get("allow_stdin", True))
