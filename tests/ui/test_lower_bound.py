import pytest

from tests.ui.driver import Shown


def test_the_top_two_swap_on_exactly_the_chosen_points():
    shown = Shown("lower-bound", labels=5, dim=4, swapped="0110", check=1)
    assert [order[:2] for order in shown.data("shatter")["orders"]] == ["AB", "DC", "BA", "CD"]
    assert shown.facts == {"points": 4, "spoiled": 0, "failures": 0}
    assert shown.numbers["Every subset"] == "16 of 16 work"
    assert "distribution-free" in shown.text
    shown.check_code()


def test_evenly_spaced_points_fail():
    shown = Shown("lower-bound", placement="even", check=1)
    assert shown.numbers["This subset"] == "fails"
    assert shown.facts["failures"] > 0


def test_past_the_stated_size_nothing_is_checked():
    shown = Shown("lower-bound", labels=20, dim=12, check=1)
    assert shown.facts == {"points": 60, "spoiled": 0}
    assert shown.numbers["Every subset"] == "too many"


@pytest.mark.parametrize(
    "senseless", [{"swapped": "01"}, {"swapped": "01x1"}, {"point": 9}, {"dim": 1}], ids=str
)
def test_senseless_settings_fall_back_with_a_notice(senseless):
    assert len(Shown("lower-bound", **senseless).notices) == 1


def test_two_labels_give_one_point():
    shown = Shown("lower-bound", labels=2)
    assert (shown.facts["points"], shown.notices) == (1, [])
