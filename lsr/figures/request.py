"""From a link's text to validated settings, and from those to drawings.

No figure sees a value that it did not allow, however the link was made: a senseless one is replaced,
with a notice.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import Any
from urllib.parse import urlencode

from lsr.topics.contents import ENTRIES
from lsr.figures.drawing import Drawing
from lsr.figures.settings import Adjusted, Choice, Given, Numbered, Setting, Values, as_text, given

Query = Mapping[str, str]
# These follow the visitor from page to page. Every other setting belongs to one page.
SHARED = ("d", "k", "eta", "noise", "n", "seed", "w", "route", "learner", "present")
# These say how a figure is being looked at, and change no result: the player's step, and stopped work.
VIEWING = ("frame", "paused")
# These give the place in a lesson.
LESSON = ("lesson", "at", "guess", "figure")


@dataclass(frozen=True)
class View:
    """One figure: a title, its settings in order, and the function that draws their values.

    `draw` may be a generator of ever better drawings. Its first should come quickly, and it should hold no
    large array while it is suspended. `heavy` says whether the first takes more than about 0.3 s.
    """

    title: str
    draw: Callable[[Values], Drawing | Iterator[Drawing]]
    settings: Sequence[Setting] = ()
    heavy: Given[bool] = False


@dataclass(frozen=True)
class Topic:
    """A page's views, main one first. The setting named `tab` chooses among them.

    A page that has no tabs gives `choose`, which names the view for a query. `upgrade` rewrites the
    parameters of older links. `clears` names the settings that a change of tab puts back to their defaults.
    """

    views: Mapping[str, View]
    tab: str = "view"
    choose: Callable[[Query], str] | None = None
    upgrade: Callable[[dict[str, str]], dict[str, str]] = dict
    clears: tuple[str, ...] = ()

    @cached_property
    def tabs(self) -> tuple[Choice, ...]:
        if self.choose or len(self.views) == 1:
            return ()
        titles = {name: view.title for name, view in self.views.items()}
        return (Choice(self.tab, "View", next(iter(titles)), titles, tabs=True, clears=self.clears),)

    def view_name(self, query: Query) -> str:
        name = self.choose(query) if self.choose else query.get(self.tab, "").casefold()
        return name if name in self.views else next(iter(self.views))

    def settings(self, view: str) -> tuple[Setting, ...]:
        return (*self.tabs, *self.views[view].settings)


def topic_of(path: str) -> Topic:
    return import_module(f"lsr.figures.{ENTRIES[path].name}").TOPIC


@dataclass(frozen=True)
class Request:
    """One view with its settings resolved. `query` is the corrected link, and `notices` say why."""

    path: str
    topic: Topic
    view: str
    values: Values
    query: Query
    notices: tuple[str, ...]

    @property
    def settings(self) -> tuple[Setting, ...]:
        return self.topic.settings(self.view)

    @property
    def title(self) -> str:
        return self.topic.views[self.view].title

    @property
    def link(self) -> str:
        return f"/{self.path}?{urlencode(self.query)}".removesuffix("?")

    @property
    def key(self) -> str:
        """Equal for requests that give the same drawings."""
        return f"{self.path} {self.view} {vars(self.values)}"

    @property
    def heavy(self) -> bool:
        return bool(given(self.topic.views[self.view].heavy, self.values))

    def drawings(self) -> Iterator[Drawing]:
        """Every stage of the figure. Only the last has no `progress`."""
        result = self.topic.views[self.view].draw(self.values)
        for drawing in [result] if isinstance(result, Drawing) else result:
            yield drawing
        if drawing.progress:
            yield replace(drawing, progress=None)

    def changed(self, changes: Mapping[str, Any]) -> "Request":
        """The request after a visitor's gesture. A value of None restores the default.

        Work placed by hand is refitted where it can be. Other settings that no longer fit give way quietly.
        """
        cleared = [name for each in self.settings if each.name in changes for name in each.clears]
        if changes.keys() - VIEWING:
            cleared += VIEWING
        merged = {**self.query, **dict.fromkeys(cleared), **changes}
        query = {name: as_text(value) for name, value in merged.items() if value is not None}
        after = _resolve(self.path, self.topic, query, set(changes), self.values)
        undone = {name for name, value in changes.items() if value is None} if len(changes) == 1 else set()
        lost = [
            f"{each.by_hand} had to be set aside. Your browser's Back button undoes that."
            for each in self.settings
            if each.by_hand and each.name in self.query.keys() - after.query.keys() - undone
            if _is_by_hand(getattr(self.values, each.name))
        ]
        return replace(after, notices=(*after.notices, *lost))

    def controls(self, drawing: Drawing) -> list[Mapping[str, Any]]:
        shown = [each for each in self.settings if each.kind and given(each.shown, self.values)]
        values = vars(self.values) | dict(drawing.chosen)
        buttons = [
            {"kind": "button", "name": each.label, "value": each.sets}
            | {"label": each.label, "help": each.help, "row": each.row}
            for each in drawing.buttons
        ]
        return [
            *(each.control(values[each.name], self.values) for each in shown),
            *drawing.controls,
            *buttons,
        ]


def resolve(path: str, query: Query, quietly: bool = False) -> Request:
    """The request that a link makes. `quietly` leaves out the notices, except about work placed by hand."""
    topic = topic_of(path)
    return _resolve(path, topic, topic.upgrade(dict(query)), set() if quietly else set(query), None)


def _carried(setting: Setting, text: str, before: Values, now: Values) -> str | None:
    if setting.carry is None or getattr(before, setting.name) is None:
        return text
    value = setting.carry(before, now)
    return None if value is None else as_text(value)


def _is_by_hand(value: object) -> bool:
    """A setting such as `w` holds either the name of a preset or work placed by hand."""
    return not (isinstance(value, str) and value.isalpha())


def _resolve(
    path: str, topic: Topic, query: dict[str, str], typed: set[str], before: Values | None
) -> Request:
    """`typed` are the settings that the visitor gave, and should hear about if they cannot stand."""
    view, values, notices = topic.view_name(query), Values(), []
    for setting in topic.settings(view):
        name, text = setting.name, query.get(setting.name)
        if isinstance(setting, Numbered):
            setattr(values, name, setting.texts(query))
            continue
        if text is not None and before and name not in typed and hasattr(before, name):
            text = _carried(setting, text, before, values)
        try:
            value = setting.start(values) if text is None else setting.parse(text, values)
        except ValueError as error:
            if isinstance(error, Adjusted):
                value, reason, text = error.value, f"{error}.", as_text(error.value)
            else:
                value, reason, text = (
                    setting.start(values),
                    f"{name}={str(text)[:40]} was ignored: {error}.",
                    None,
                )
            if name in typed or (setting.by_hand and not before) or getattr(error, "tell", False):
                notices.append(reason)
        if text is None and setting.pinned and value is not None and given(setting.shown, values):
            text = as_text(value)
        setattr(values, name, value)
        if text is None:
            query.pop(name, None)
        else:
            query[name] = text
    order = [*SHARED[:-1], *vars(values), *query]
    ordered = {name: query[name] for name in order if name in query}
    return Request(path, topic, view, values, ordered, tuple(notices))
