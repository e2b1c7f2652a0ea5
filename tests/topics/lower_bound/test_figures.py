import numpy as np
import pytest

import lsr
from lsr.geometry.shatter import Shattering
from lsr.topics.links import request_for
from tests.ui.driver import Shown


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


def test_the_page_prints_the_matrix_and_the_points_in_the_open_and_states_the_bounds_limits():
    shown = Shown("lower-bound")
    assert not shown.app.expander
    assert all(words in shown.app.code[0].value for words in ("# H", "# point 4"))
    assert all(words in shown.text for words in ("no assumption on x", "all or nothing", "needs fewer"))


def test_evenly_spaced_points_fail_from_four_labels_on():
    for k in range(2, 21):
        figure = lsr.figure("lower-bound", placement="even", labels=k, check=1)
        assert (figure.numbers["failures"] > 0) == (k >= 4) == ("do not meet" in figure.caption)


def test_past_the_stated_size_nothing_is_checked():
    figure = lsr.figure("lower-bound", labels=20, dim=12, check=1)
    assert figure.numbers == {"points": 60, "spoiled": 0}
    assert "up to 16 points" in figure.caption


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
