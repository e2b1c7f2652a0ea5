import pytest

import lsr


def test_a_painting_goes_into_the_link_and_its_limit_follows_the_brush(visit):
    visitor = visit("noise", view="adversary").at("adversary")
    start = visitor.numbers["limit_tilt"]
    during = visitor.drag("brush", (70, -30), release=False).numbers["limit_tilt"]
    visitor.page.mouse.up()
    paint = visitor.settle().settings["paint"]
    assert (
        start
        < during
        == pytest.approx(lsr.figure("noise", view="adversary", paint=paint).numbers["limit_tilt"])
    )

    x, y = visitor.centre(visitor.handle("brush"))
    painted = visitor.numbers["painted"]
    visitor.page.mouse.click(x - 35, y + 15)  # on the stroke, so this rubs a cell out
    assert visitor.settle().numbers["painted"] < painted
    assert visitor.click("Clear").numbers["painted"] == 0
