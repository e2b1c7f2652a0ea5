"""Several views on one page, with one link between them.

The link is that of the view that was touched last. Where another view has a value of its own, the name has that
view in front: `view=k&grid=3_5&d.grid=2_10`.
"""

from collections.abc import Sequence
from dataclasses import replace

from lsr.figures.contract import Answer, Ask, Changes, Control, Envelope, Query
from lsr.figures.drawing import Drawing
from lsr.figures.request import VIEWING, Request, Topic


def seen_from(topic: Topic, query: Query, view: str) -> dict[str, str]:
    """The same link, written as that of this view."""
    current = topic.view_name(query)
    if view in ("", current):
        return dict(query)
    separate = (*topic.separate, *VIEWING)
    renamed = {
        f"{current}.{name}" if name in separate else name.removeprefix(f"{view}."): text
        for name, text in query.items()
    }
    renamed[topic.tab] = view
    if view == next(iter(topic.views)):
        del renamed[topic.tab]
    return renamed


def request_of(page: Request, view: str) -> Request:
    if view in ("", page.view):
        return page
    return page.topic.request(seen_from(page.topic, page.query, view), quietly=True)


def changed(before: Request, changes: Changes, views: Sequence[str]) -> Request:
    """The request after a gesture in its view, or after none, with the link refitted for the page's other views too."""
    topic, after = before.topic, before.changed(changes) if changes else before
    separate = (*topic.separate, *VIEWING)
    common = {name: value for name, value in changes.items() if name not in separate}
    query, notices = dict(after.query), list(after.notices)
    settled = {each.name for each in after.settings} | set(separate)
    for view in views:
        if view in ("", after.view):
            continue
        if changes:
            other = request_of(before, view).changed(common, quietly=common.keys() <= settled)
        else:
            other = topic.request(seen_from(topic, before.query, view), known=settled - set(separate))
        theirs = seen_from(topic, other.query, after.view)
        own = [each.name for each in other.settings if each.name not in settled]
        for name in [*own, *(f"{view}.{name}" for name in separate)]:
            if name in theirs:
                query[name] = theirs[name]
            else:
                query.pop(name, None)
        notices += other.notices
        settled.update(own)
    return replace(after, query=query, notices=tuple(dict.fromkeys(notices)))


def page_for(topic: Topic, ask: Ask) -> Request:
    """The page's link after the gesture, if there was one."""
    page = topic.request(ask["query"], quietly=not ask["opening"])
    if not (ask["changes"] or ask["opening"]):
        return page
    # The rail names no view. Of a setting that each view has for itself, it shows the first view's.
    own = ask["views"][:1] if ask["changes"].keys() & topic.separate else []
    origin = request_of(page, ask["origin"] or "".join(own))
    return changed(replace(origin, notices=page.notices), ask["changes"], ask["views"])


def answer(page: Request, ask: Ask, envelope: Envelope) -> Answer:
    rail: dict[str, Control] = {}
    for view in ask["views"]:
        for control in request_of(page, view).controls(Drawing()):
            if control["place"] != "own":
                rail.setdefault(control["name"], control)
    if envelope["id"] == ask["has"]:
        envelope["drawing"] = None
    return Answer(
        query=page.query,
        shared=page.shared,
        notices=list(page.notices),
        rail=list(rail.values()),
        envelope=envelope,
    )
