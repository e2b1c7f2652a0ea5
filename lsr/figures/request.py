"""From a link's text to validated settings, and from those to drawings.

No figure sees a value that it did not allow, however the link was made: a senseless one is replaced,
with a notice.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from lsr.figures.contract import Control, Query
from lsr.figures.drawing import Drawing
from lsr.figures.settings import Adjusted, Choice, Numbered, Setting, Values, as_text, given

# These say how a figure is being looked at, and change no result: the player's step, stopped work, the zoom.
VIEWING = ("frame", "paused", "zoom")


@dataclass(frozen=True)
class View:
    """One figure: a title, its settings in order, and the function that draws their values.

    `draw` may be a generator of ever better drawings. Its first should come quickly.
    """

    title: str
    draw: Callable[[Values], Drawing | Iterator[Drawing]]
    settings: Sequence[Setting] = ()


@dataclass(frozen=True)
class Topic:
    """A page's views, main one first. The setting named `tab` says which one a link is about.

    A page that shows one view at a time gives `choose`, which names the view for a query. `upgrade` rewrites the
    parameters of older links. Views share settings by name, except that each has its own value of those in
    `separate`. A link with no settings gets those of `opening`. `shared` names the settings that follow the
    visitor to other pages, and `hand_on` may add to them. `finish_code` adds what a figure's code needs in order
    to run outside the app. It is filled in, with `path`, `title` and `shared`, when the topic is loaded.
    """

    views: Mapping[str, View]
    _: KW_ONLY
    tab: str = "view"
    choose: Callable[[Query], str] | None = None
    upgrade: Callable[[dict[str, str]], dict[str, str]] = dict
    separate: tuple[str, ...] = ()
    opening: Query = field(default_factory=dict)
    hand_on: Callable[["Request"], Query] = lambda _: {}
    finish_code: Callable[[str], str] = str
    path: str = ""
    title: str = ""
    shared: tuple[str, ...] = ()

    @cached_property
    def tabs(self) -> tuple[Choice, ...]:
        if self.choose or len(self.views) == 1:
            return ()
        titles = {name: view.title for name, view in self.views.items()}
        return (Choice(self.tab, "View", next(iter(titles)), titles, clears=self.separate),)

    def view_name(self, query: Query) -> str:
        name = self.choose(query) if self.choose else query.get(self.tab, "").casefold()
        return name if name in self.views else next(iter(self.views))

    def settings(self, view: str) -> tuple[Setting, ...]:
        return (*self.tabs, *self.views[view].settings)

    def declares(self, name: str, views: Collection[str] = ()) -> bool:
        """Whether one of these views, or by default any, has a setting of this name."""
        settings = (each for view in views or self.views for each in self.settings(view))
        return any(
            each.texts({name: ""}) if isinstance(each, Numbered) else each.name == name for each in settings
        )

    def request(self, query: Query, quietly: bool = False, known: Collection[str] = ()) -> "Request":
        """The request that a link makes. Its senseless values get notices, unless `quietly` or `known`."""
        bare = not any(name in self.shared or self.declares(name) for name in query if name != self.tab)
        upgraded = self.upgrade({**query, **self.opening} if bare else dict(query))
        return _resolve(self, upgraded, told=() if quietly else query.keys() - known)


@dataclass(frozen=True)
class Request:
    """One view with its settings resolved. `query` is the corrected link, and `notices` say why."""

    topic: Topic
    view: str
    values: Values
    query: Query
    notices: tuple[str, ...] = ()

    @property
    def path(self) -> str:
        return self.topic.path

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
    def shared(self) -> dict[str, str]:
        """The settings that the visitor takes along to other pages."""
        own = {name: self.query[name] for name in self.topic.shared if name in self.query}
        return own | dict(self.topic.hand_on(self))

    @property
    def plain_settings(self) -> dict[str, float | str]:
        """The settings that a text can quote: those that are one number or one word."""
        plain = {
            name: value for name, value in vars(self.values).items() if isinstance(value, str | int | float)
        }
        return {name: value if isinstance(value, str) else float(value) for name, value in plain.items()}

    def drawings(self) -> Iterator[Drawing]:
        """Every stage of the figure. Only the last has no `progress`."""
        result = self.topic.views[self.view].draw(self.values)
        for drawing in [result] if isinstance(result, Drawing) else result:
            yield drawing
        if drawing.progress:
            yield replace(drawing, progress=None)

    def changed(self, changes: Mapping[str, Any], quietly: bool = False) -> "Request":
        """The request after a visitor's gesture. A value of None restores the default.

        Work placed by hand is refitted where it can be, and its loss is announced even `quietly`. Other settings
        that no longer fit give way without a word.
        """
        cleared = [name for each in self.settings if each.name in changes for name in each.clears]
        merged = {**self.query, **dict.fromkeys(cleared), **changes}
        query = {name: as_text(value) for name, value in merged.items() if value is not None}
        after = _resolve(self.topic, query, () if quietly else changes, (self.values, changes))
        outdated = (
            VIEWING if after.view != self.view else ("frame", "paused") if after.key != self.key else ()
        )
        kept = {name: text for name, text in after.query.items() if name not in outdated or name in changes}
        undone = {name for name, value in changes.items() if value is None} if len(changes) == 1 else set()
        lost = [
            f"{each.by_hand} had to be set aside. Your browser's Back button undoes that."
            for each in self.settings
            if each.by_hand and each.name in self.query.keys() - after.query.keys() - undone
            if _is_by_hand(getattr(self.values, each.name))
        ]
        return replace(after, query=kept, notices=(*after.notices, *lost))

    def controls(self, drawing: Drawing) -> list[Control]:
        shown = [each for each in self.settings if each.kind and given(each.shown, self.values)]
        values = vars(self.values) | dict(drawing.chosen)
        return [
            *(each.control(values[each.name], self.values) for each in shown),
            *drawing.controls,
            *(button.control() for button in drawing.buttons),
        ]


def _is_by_hand(value: object) -> bool:
    """A setting may hold either the name of a preset or work placed by hand."""
    return not (isinstance(value, str) and value.isalpha())


def _resolve(
    topic: Topic,
    query: dict[str, str],
    told: Collection[str],
    gesture: tuple[Values, Collection[str]] | None = None,
) -> Request:
    """The visitor hears if a setting in `told` cannot stand. A `gesture` is the values before, and what it set."""
    view, values, notices = topic.view_name(query), Values(), []
    for setting in topic.settings(view):
        name, text = setting.name, query.get(setting.name)
        if isinstance(setting, Numbered):
            setattr(values, name, setting.texts(query))
            continue
        if (
            text is not None
            and setting.carry
            and gesture
            and name not in gesture[1]
            and hasattr(gesture[0], name)
        ):
            text = setting.carry(text, gesture[0], values)
        try:
            value = setting.start(values) if text is None else setting.parse(text, values)
        except Adjusted as error:
            value, text = error.value, as_text(error.value)
            notices += [f"{error}."] if name in told or error.tell else []
        except ValueError as error:
            notices += [f"{name}={str(text)[:40]} was ignored: {error}."] if name in told else []
            value, text = setting.start(values), None
        if text is None and setting.pinned and value is not None and given(setting.shown, values):
            text = as_text(value)
        setattr(values, name, value)
        if text is None:
            query.pop(name, None)
        else:
            query[name] = text
    ordered = {name: query[name] for name in [*topic.shared, *vars(values), *query] if name in query}
    return Request(topic, view, values, ordered, tuple(notices))
