import numpy as np
import pytest

import lsr
from lsr.topics.links import request_for
from tests.topics.checks import check_figure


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


def test_settings_survive_a_change_of_compare_or_of_tab():
    request = request_for("top-r?view=faces&pair=turned&r=4&label=E&theta=0.3")
    for change in [
        {"pair": "circle"},
        {"view": "kendall"},
        {"pair": "learned"},
        {"view": "growth"},
        {"view": "faces"},
    ]:
        request = request.changed(change)
    assert (request.values.r, request.values.label, request.values.theta) == (4, "E", 0.3)


def test_fewer_labels_move_r_and_the_label_without_a_warning():
    request = request_for("top-r?view=faces&k=8&r=7&label=H").changed({"k": 3})
    assert (request.values.r, request.values.label, request.notices) == (3, "A", ())


def test_rows_on_a_line_are_named():
    figure = lsr.figure("top-r", view="faces", pair="turned", k=4, w="0_0_5_1_1_1_2_2")
    assert "A, C and D lie on one line" in figure.caption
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
    assert "only as d_angle → 0" in figure.caption


def test_the_cafes_drinks_are_named():
    assert tile(lsr.figure("top-r", view="faces", w="cafe", label="C"), "moved").label.startswith("Cocoa")
