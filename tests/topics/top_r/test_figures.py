import numpy as np
import pytest

import lsr
from lsr.figures.sections import changed, request_of
from lsr.topics.links import request_for
from tests.topics.checks import check_code, check_figure
from tests.topics.cones import checks


def tile(figure, name):
    return next(number for number in figure.drawing.numbers if number.name == name)


def test_at_large_k_rows_on_a_circle_reach_kr_far_below_the_union_bound():
    numbers = lsr.figure("top-r", view="growth", labels=256, r=2).numbers
    assert numbers["slope"] == pytest.approx(256 * 2 / (2 * np.pi), rel=0.01)
    assert numbers["slope"] < numbers["our_slope"] < numbers["union_slope"] / 20


def test_rows_on_a_circle_are_not_the_worst_case():
    circle, other = (
        lsr.figure("top-r", view="growth", pair=pair, dim=2, labels=16, r=12) for pair in ("circle", "random")
    )
    assert circle.numbers["slope"] == pytest.approx(16 * 12 / (2 * np.pi))
    assert other.numbers["slope"] > 1.02 * circle.numbers["slope"]
    assert "not the worst case" in other.caption
    assert "worst" not in circle.caption


@pytest.mark.parametrize(("k", "r"), [(128, 127), (128, 128), (256, 256), (2, 2), (2, 1)])
def test_the_circles_tile_names_its_formula_and_no_chart_shrinks_to_a_point(k, r):
    figure = lsr.figure("top-r", view="growth", labels=k, r=r)
    formula, value = ("kr/2π", k * r) if r < k else ("k(k−1)/2π", k * (k - 1))
    assert tile(figure, "circle_slope").note.startswith(formula)
    assert figure.numbers["circle_slope"] == pytest.approx(value / (2 * np.pi))
    for chart in figure.drawing.charts:
        assert all(np.isfinite(each.y).sum() >= 2 for each in chart.series if each.mark != "rule")
    check_figure(figure)


def test_a_wide_turn_says_why_it_falls_short_of_kr():
    assert "overlap" in lsr.figure("top-r", view="growth", labels=16, theta=1).caption
    assert "overlap" not in lsr.figure("top-r", view="growth", labels=16).caption


def test_at_r_equal_to_k_only_the_order_can_differ():
    figure = lsr.figure("top-r", k=6, r=6)
    assert figure.numbers["as_set"] == 0 < figure.numbers["ordered"] <= figure.numbers["bound"]
    assert "only the order" in figure.caption


def test_one_place_gets_one_tile_and_not_two_estimates_of_it():
    figure = lsr.figure("top-r", pair="random", dim=4, r=1, precision=10)
    assert "as_set" not in [number.name for number in figure.drawing.numbers]
    assert figure.numbers["as_set"] == figure.numbers["ordered"]


def test_settings_survive_a_change_of_compare_and_a_gesture_in_another_section():
    request = request_for("top-r?view=faces&pair=turned&r=4&label=E&theta=0.3")
    for view, pair in [
        ("faces", "circle"),
        ("kendall", "random"),
        ("growth", "turned"),
        ("faces", "learned"),
    ]:
        request = changed(request_of(request, view), {"pair": pair}, list(request.topic.views))
    assert (request.values.r, request.values.label, request.values.theta) == (4, "E", 0.3)


def test_fewer_labels_move_r_and_the_label_without_a_warning():
    request = request_for("top-r?view=faces&k=8&r=7&label=H").changed({"k": 3})
    assert (request.values.r, request.values.label, request.notices) == (3, "A", ())


def test_rows_on_a_line_are_named():
    figure = lsr.figure("top-r", view="faces", pair="turned", k=4, w="0_0_5_1_1_1_2_2")
    assert "A, C and D end on one line" in figure.caption
    assert "face_sum" not in figure.numbers


def test_rows_on_a_line_in_the_slice_alone_still_have_their_areas():
    figure = lsr.figure("top-r", view="faces", pair="turned", d=3, k=4, w="0_0_5_1_1_1_2_2")
    assert figure.numbers["face_sum"] > 0


@pytest.mark.parametrize("link", ["pair=random&labels=3&dim=9", "pair=turned&w=polygon&k=5&d=4"])
def test_rows_in_a_plane_are_exact_in_any_dimension_and_reach_our_bound(link):
    figure = lsr.figure(f"top-r?view=faces&r=1&bounds=1&{link}")
    assert figure.numbers["face_sum_low"] == pytest.approx(figure.numbers["bound"])
    check_figure(figure)


def test_lemma_16_is_not_offered_as_a_bound():
    figure = lsr.figure("top-r?view=faces&pair=turned&k=4&w=0_0.9_-1_1_1_1_0_-1&r=1&bounds=1")
    assert "lemma_16" not in [number.name for number in figure.drawing.numbers]
    assert "only as the angle tends to 0" in figure.caption


def test_the_cafes_drinks_are_named():
    assert tile(lsr.figure("top-r", view="faces", w="cafe", label="C"), "moved").label.startswith("Cocoa")


@pytest.mark.parametrize("link", checks.released_links("top-r"))
def test_released_links_give_their_numbers(link):
    checks.check_released(link)


@pytest.mark.parametrize("query", ["view=kendall&route=paper&precision=10"])
def test_the_code_prints_what_the_page_shows(query):
    check_code(lsr.figure(f"top-r?{query}"))


@pytest.mark.parametrize("gestures", checks.GESTURES)
@pytest.mark.parametrize(
    "query", ["pair=turned&w=polygon&d=3&k=4&r=1", "pair=random&labels=3&r=1", "w=collinear&k=5&eta=0"]
)
def test_gestures_from_odd_settings(query, gestures):
    checks.wander(f"top-r?{query}", gestures)


@pytest.mark.parametrize("query", ["view=where&precision=10", "view=growth&labels=16", "view=faces"])
def test_our_bounds_are_off_until_asked_for_and_every_drawn_bound_is_declared(query):
    checks.check_our_bounds_wait_to_be_asked_for(f"top-r?{query}")


@pytest.mark.parametrize("query", ["precision=10", "view=growth&pair=learned"])
def test_figures_that_learn_obey_the_route_and_say_so(query):
    checks.check_route_is_obeyed_and_named(f"top-r?{query}")


@pytest.mark.parametrize("query", ["view=where", "view=faces"])
def test_a_turned_copy_stands_in_where_the_papers_route_is_too_slow(query):
    checks.check_a_turned_copy_stands_in(f"top-r?{query}")


@pytest.mark.parametrize(("r", "walls"), [(1, 2), (2, 4), (5, 10), (6, 10)])
def test_a_drink_on_a_polygon_has_two_walls_for_each_place_that_can_change(r, walls):
    figure = lsr.figure("top-r", view="faces", pair="circle", labels=6, r=r)
    assert f"has {walls} walls among its 10 ties" in figure.caption
