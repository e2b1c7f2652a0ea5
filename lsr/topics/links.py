"""From a link, or a page's name, to its figure."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from lsr.figures.contract import Query
from lsr.figures.drawing import Drawing
from lsr.figures.figure import Figure, finished, refuse
from lsr.figures.request import VIEWING, Request, Topic
from lsr.figures.settings import as_text
from lsr.figures.upload import Upload
from lsr.plugins import load_from_environment, with_loading
from lsr.topics.contents import ENTRIES

# These follow the visitor from page to page. Every other setting belongs to one page.
SHARED = ("d", "k", "eta", "noise", "n", "seed", "w", "route", "learner")
# These give the place in a lesson.
LESSON = ("lesson", "at", "guess", "figure")
OF_THE_HOST = ("present", "embed", "embed_options")
WITH_FIGURES = [path for path in ENTRIES if path != "course"]
_ALIASES = {"home": "", "overview": "", "story": ""}


@cache
def topic_of(path: str) -> Topic:
    entry = ENTRIES[path]
    topic = import_module(f"lsr.topics.{entry.name}").TOPIC
    return replace(topic, path=path, title=entry.title, shared=SHARED, finish_code=with_loading)


def resolve(path: str, query: Query, quietly: bool = False) -> Request:
    return topic_of(path).request(query, quietly)


def stages(path: str, query: Query, upload: Upload | None = None) -> Iterator[Drawing]:
    """What a worker process runs for a link. The view finds the file that the link names as `upload`."""
    request = resolve(path, query)
    if upload:
        request.values.upload = upload
    for drawing in request.drawings():
        yield drawing if drawing.progress else drawing.packed()


def prepare_worker() -> None:
    load_from_environment()
    for path in WITH_FIGURES:
        if path != "data":  # its reader is slow to import, and the first visitor is waiting
            topic_of(path)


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
    refuse([notice for notice in request.notices if notice not in linked])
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
    name = query.get("figure", name) if name in ("course", "") else name
    if name not in ENTRIES and parts.netloc and parts.path.endswith("/"):
        name = ""
    if (path := _ALIASES.get(name, name)) not in WITH_FIGURES:
        listed = ", ".join(["story", "overview", *filter(None, WITH_FIGURES)])
        raise ValueError(f"there is no figure named {name!r}; choose from {listed}")
    return path, query


def _refuse_unknown(request: Request, query: Query) -> None:
    """A link keeps the settings of the page's other views and of the experiment, so those are known too."""
    for name in (each.rpartition(".")[2] for each in query):
        if name not in (*SHARED, *VIEWING, *LESSON, *OF_THE_HOST) and not request.topic.declares(name):
            listed = ", ".join(each.name for each in request.settings)
            raise ValueError(f"/{request.path} has no setting {name!r}; its settings are {listed}")
