import numpy as np
import pytest

from tests.ui.driver import Shown


@pytest.mark.parametrize("view", ["where", "growth", "kendall", "faces"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"pair": "learned", "k": 2, "d": 3},
        {"pair": "turned", "k": 20, "w": "polygon", "r": 20, "theta": 3},
        {"pair": "random", "dim": 3, "labels": 12, "theta": 1e-5},
    ],
    ids=str,
)
def test_every_kind_of_view_shows_what_its_code_computes(view, settings):
    shown = Shown("top-r", view=view, **settings)
    assert shown.notices == []
    shown.check_code()


def test_at_large_k_rows_on_a_circle_reach_kr_far_below_the_union_bound():
    facts = Shown("top-r", view="growth", labels=256, r=2).facts
    assert facts["slope"] == pytest.approx(256 * 2 / (2 * np.pi), rel=0.01)
    assert facts["slope"] < facts["our_slope"] < facts["union_slope"] / 20


def test_at_r_equal_to_k_only_the_order_can_differ():
    facts = Shown("top-r", k=6, r=6).facts
    assert facts["as_set"] == 0 < facts["ordered"] <= facts["bound"]


def test_shrinking_k_under_r_and_the_label_gives_a_notice():
    shown = Shown("top-r", view="faces", k=8, r=7, label="H").run(k=3)
    assert (shown.controls["r"]["value"], shown.controls["label"]["value"]) == (3, "A")
    assert len(shown.notices) == 2


def test_a_turned_copy_stands_in_when_the_solve_runs_out_of_time(monkeypatch):
    shown = Shown("top-r", k=12, d=20, n=100)
    assert "theta" not in shown.controls
    monkeypatch.setattr("lsr.ui.views.learned.compression", lambda experiment: None)
    assert "stands in" in shown.run().text
    assert "theta" in shown.controls


def test_rows_on_a_line_are_explained():
    assert "lie on one line" in Shown("top-r", view="faces", pair="turned", k=3, w="0_0_1_1_2_2").text
