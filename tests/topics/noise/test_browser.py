import pytest

import lsr


def test_a_painting_goes_into_the_link_and_its_limit_follows_the_brush(visit):
    visitor = visit("noise", view="adversary").at("adversary")
    start = visitor.numbers["limit_tilt"]
    during = visitor.drag("brush", (-20, 70), release=False).numbers["limit_tilt"]
    visitor.page.mouse.up()
    paint = visitor.settle().settings["paint"]
    assert during == pytest.approx(lsr.figure("noise", view="adversary", paint=paint).numbers["limit_tilt"])
    assert abs(during - start) > 0.1

    x, y = visitor.centre(visitor.handle("brush"))
    painted = visitor.numbers["painted"]
    visitor.page.mouse.click(x + 10, y - 35)  # on the stroke, so this rubs a cell out
    assert visitor.settle().numbers["painted"] < painted
    assert visitor.click("Clear").numbers["painted"] == 0


def test_the_crossings_drawn_are_the_flipped_pairs_of_the_chosen_report(visit):
    visitor = visit("noise", k=7, eta=0.4, report=9).click("Next customer")
    data = lsr.sample(lsr.random_weights(7, 2, seed=76), 10, eta=0.4, seed=76)
    flips = round(21 * float(lsr.kendall_distance(data.ranks[9], data.clean_ranks[9])))
    assert visitor.settings["report"] == "10"
    assert f": {flips} flips." in visitor.figure.aria_snapshot()
