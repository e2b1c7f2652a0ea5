import pytest

from lsr.ui.views import samples
from tests.ui.driver import Shown

SMALL = {"k": 3, "seeds": 3, "largest": 300, "size": 100}


@pytest.fixture(autouse=True)
def never_pause(monkeypatch):
    monkeypatch.setattr(samples, "UNASKED_SECONDS", 1e9)


def lines(shown):
    return {series["name"]: series for series in shown.data("charts")["charts"][0]["series"]}


def test_the_opening_sweep_shows_logistic_regression_stalling():
    shown = Shown("samples").finish()
    assert shown.facts["slope_logistic"] > -0.25
    assert all(shown.facts[f"slope_{learner}"] < -0.75 for learner in ("improper", "proper", "joint"))
    assert shown.facts["error_logistic"] > 20 * shown.facts["error_improper"]
    guide, improper = lines(shown)["1/N, as in Theorem 1"], lines(shown)["Improper"]
    assert guide["y"][0] == pytest.approx(improper["y"][0])
    assert guide["y"][0] / guide["y"][-1] == pytest.approx(improper["x"][-1] / improper["x"][0])
    assert "constants are unknown" in shown.text


@pytest.mark.parametrize(
    "link",
    [
        {"view": "n", "features": "laplace", "noise": "wedge", "d": 3},
        {"view": "d", "error": "top", "r": 2, "seeds": 1},
        {"view": "eta", "k": 2, "seeds": 1, "features": "ball"},
        {"view": "enough", "epsilon": 0.05, "delta": 0.5, "learner": "joint"},
    ],
)
def test_a_link_sets_the_whole_sweep_and_the_code_reproduces_it(link):
    shown = Shown("samples", **SMALL | link).finish()
    assert shown.notices == []
    assert all(str(shown.controls[name]["value"]) == str(value) for name, value in link.items())
    assert link["view"] not in shown.controls  # what is swept has no slider
    shown.check_code()


def test_top_r_sweeps_only_enough_labels_and_meets_theorem_2():
    shown = Shown("samples", view="k", error="top", r=6, size=100, seeds=1, k=2).finish()
    assert lines(shown)["Proper"]["x"] == [6, 8, 12, 16]
    assert "k, as in Theorem 2" in lines(shown)


def test_a_search_that_no_size_satisfies_says_so():
    link = {"view": "enough", "k": 2, "noise": "wedge", "eta": 0.4, "learner": "logistic", "epsilon": 0.0005}
    assert Shown("samples", **link).finish().numbers["The N that sufficed"] == "none"


def test_long_work_waits_to_be_asked_and_keeps_what_it_has(monkeypatch):
    monkeypatch.setattr(samples, "UNASKED_SECONDS", 0)
    shown = Shown("samples", **SMALL, seed=12345).finish().run()
    assert [button.label for button in shown.app.button] == ["Go on"]
    assert len(shown.app.session_state["job-samples"].results) == 1
    shown.app.button[0].click()
    assert len(samples.done(shown.run().finish().app.session_state["job-samples"])) == 4 * 3 * 3


@pytest.mark.parametrize(
    "link",
    [
        {"view": "pie", "largest": -5, "seeds": 1e9, "error": "top", "r": 99, "features": "<b>"},
        {"view": "enough", "epsilon": 0, "delta": 1, "learner": "svm"},
        {"view": "d", "d": "nan", "k": 20, "noise": "btm", "size": 0},
    ],
)
def test_senseless_links_give_a_figure_and_a_notice(link, monkeypatch):
    monkeypatch.setattr(samples, "UNASKED_SECONDS", 0)
    shown = Shown("samples", **link)
    assert shown.notices
    assert shown.data("charts")["charts"]
