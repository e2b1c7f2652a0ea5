"""Several views under one link."""

import random

from lsr.figures import sections
from lsr.figures.drawing import Drawing
from lsr.figures.request import Topic, View
from lsr.figures.settings import Whole

SIZE = Whole("size", "Size", 5, range(1, 10), place="rail", pinned=True)
GRID = Whole("grid", "Grid", 1, range(1, 100))
PICK = Whole("pick", "Pick", 1, lambda settings: range(1, settings.size + 1))
TOPIC = Topic(
    {
        name: View(name, lambda _: Drawing(), [SIZE, GRID, *own])
        for name, own in {"a": [], "b": [PICK], "c": []}.items()
    },
    separate=("grid",),
)


def after(query, origin="", **changes):
    ask = {"query": query, "changes": changes, "origin": origin, "views": list("abc"), "opening": not changes}
    return sections.page_for(TOPIC, ask)


def values(query):
    return {view: vars(sections.request_of(TOPIC.request(query), view).values) for view in "abc"}


def test_a_released_link_gives_its_own_setting_to_its_own_view():
    assert [each["grid"] for each in values(after({"view": "b", "grid": "7"}).query).values()] == [1, 7, 1]


def test_a_change_in_the_rail_refits_every_view_and_keeps_the_place():
    page = after({"view": "c", "pick": "5", "b.frame": "3", "zoom": "0_2_0_0"}, size=3)
    assert (page.query, page.notices) == ({"view": "c", "size": "3", "pick": "3", "zoom": "0_2_0_0"}, ())


def test_a_senseless_value_is_announced_whichever_view_has_it():
    assert "pick must be" in after({"pick": "50"}).notices[0]
    assert "pick must be" in after({}, pick=50).notices[0]


def test_no_gesture_in_one_section_loses_the_work_in_another():
    rng, query, wanted = random.Random(0), after({}).query, dict.fromkeys("abc", 1)
    for _ in range(100):
        view = rng.choice("abc")
        wanted[view] = rng.randrange(1, 100)
        query = after(after(query, view, grid=wanted[view]).query, size=rng.randrange(1, 10)).query
        assert {view: each["grid"] for view, each in values(query).items()} == wanted
        assert TOPIC.request(query).view == view
