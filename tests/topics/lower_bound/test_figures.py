import numpy as np
import pytest

import lsr
from lsr.geometry.shatter import Shattering
from lsr.lessons.pages import page_text
from lsr.topics.links import request_for
from tests.topics.checks import check_code
from tests.topics.cones import checks


def printed_ranks(figure):
    names = {}
    exec(figure.drawing.code, names)
    return names["ranks"]


def test_the_top_two_swap_on_exactly_the_chosen_points():
    figure = lsr.figure("lower-bound", labels=5, dim=4, swapped="0110", check=1)
    assert printed_ranks(figure).argsort(axis=1)[:, :2].tolist() == [[0, 1], [3, 2], [1, 0], [2, 3]]
    assert figure.numbers == {"points": 4, "spoiled": 0, "failures": 0}


@pytest.mark.parametrize("placement", ["staggered", "even"])
def test_the_printed_numbers_give_the_rankings_that_are_shown(placement):
    rng = np.random.default_rng(0)
    for k in range(2, 21):
        bits = rng.integers(2, size=2 * (k // 2))
        figure = lsr.figure(
            "lower-bound", placement=placement, labels=k, dim=5, swapped="".join(map(str, bits))
        )
        assert (printed_ranks(figure).argsort(axis=1) == Shattering(k, 5, placement).orders(bits)).all()


def test_the_code_has_the_matrix_and_the_customers_and_the_page_states_the_bounds_limits():
    assert all(words in lsr.figure("lower-bound").code for words in ("# H", "# customer 4"))
    assert all(
        words in page_text("lower-bound") for words in ("no assumption", "all or nothing", "gives no proof")
    )


@pytest.mark.parametrize(("labels", "dim", "patterns"), [(2, 2, "2"), (20, 2, "1,024"), (20, 12, "2⁶⁰")])
def test_the_number_of_patterns_stays_short(labels, dim, patterns):
    assert lsr.figure("lower-bound", labels=labels, dim=dim).drawing.words["patterns"] == patterns


def test_evenly_spaced_points_fail_from_four_labels_on():
    for k in range(2, 21):
        figure = lsr.figure("lower-bound", placement="even", labels=k, check=1)
        assert (figure.numbers["failures"] > 0) == (k >= 4) == ("do not meet" in figure.caption)


def test_past_the_stated_size_nothing_is_checked():
    figure = lsr.figure("lower-bound", labels=20, dim=12, check=1)
    assert figure.numbers == {"points": 60, "spoiled": 0}
    assert "up to 16 customers" in figure.caption


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({"labels": 6}, "100110"),
        ({"labels": 2}, "11"),
        ({"dim": 6}, "101100"),
        ({"placement": "even"}, "1011"),
    ],
)
def test_the_chosen_subset_survives_other_changes(change, kept):
    request = request_for("lower-bound?labels=4&dim=4&swapped=1011&point=4").changed(change)
    assert (request.values.swapped, request.notices) == (kept, ())


@pytest.mark.parametrize("senseless", ["swapped=01", "swapped=01x1", "point=9", "dim=1"])
def test_senseless_settings_fall_back_with_a_notice(senseless):
    assert len(request_for(f"lower-bound?{senseless}").notices) == 1


@pytest.mark.parametrize("link", checks.released_links("lower-bound"))
def test_released_links_give_their_numbers(link):
    checks.check_released(link)


@pytest.mark.parametrize("query", ["labels=5&dim=4&check=1"])
def test_the_code_prints_what_the_page_shows(query):
    check_code(lsr.figure(f"lower-bound?{query}"))


@pytest.mark.parametrize("gestures", checks.GESTURES)
@pytest.mark.parametrize("query", ["labels=5&dim=5&swapped=1001"])
def test_gestures_from_odd_settings(query, gestures):
    checks.wander(f"lower-bound?{query}", gestures)
