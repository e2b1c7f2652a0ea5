import pytest

import lsr


def test_the_numbers_during_a_drag_are_those_that_python_gives_after_it(visit):
    visitor = visit("rewards", view="comparison").at("comparison")
    during = visitor.drag("customer", (-90, -70), release=False).numbers
    visitor.page.mouse.up()
    visitor.until("() => location.search.includes('x=')")
    after = lsr.figure("rewards", view="comparison", x=visitor.settings["x"]).numbers
    assert during["gap"] < 0
    assert during == pytest.approx(after)
