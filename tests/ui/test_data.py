import random
from pathlib import Path

import numpy as np
import pytest

from lsr import ImproperRanker, read_rankings
from lsr.data.examples import example_csv
from lsr.data.options import OUR_RANKERS, RANKERS
from tests.ui.driver import Shown

CASES = Path(__file__).parents[1] / "data" / "cases"
SCORES = b"age,town,tea,gin\n20,Ely,7.5,1\n70,Ely,2,6.5\n25,York,9,3\n65,,1,8\n"


def upload(shown, content, name="mine.csv"):
    shown.app.file_uploader[0].set_value((name, content, "text/csv"))
    return shown.run().finish()


def press(shown, label):
    next(button for button in shown.app.button if button.label == label).click()
    return shown.run().finish()


@pytest.mark.parametrize(("source", "ranker"), [("wine", "improper"), ("iris", "proper"), ("iris", "joint")])
def test_examples_open_fitted_and_the_code_gives_their_tau(source, ranker):
    shown = Shown("data", source=source, ranker=ranker)
    scores = shown.data("data-compare")["scores"]
    assert [(score["name"], len(score["taus"])) for score in scores] == [
        (name, 10) for name in RANKERS.values()
    ]
    assert "We made the rankings" in shown.text
    assert "Features are Gaussian" in shown.text
    shown.check_code()


def test_weights_are_the_fitted_rankers():
    data = read_rankings(example_csv("wine"))
    normals = ImproperRanker().fit(data.X, data.ranks).normals_
    drawn = Shown("data", tab="weights").data("data-weights")
    effects = normals * data.X.std(axis=0)
    assert np.array(drawn["raw"]) == pytest.approx(normals)
    assert np.array(drawn["weights"]) == pytest.approx(effects / np.abs(effects).max(axis=1, keepdims=True))


def test_editing_a_row_changes_its_ranking_as_the_ranker_says():
    data = read_rankings(example_csv("wine"))
    ranker = ImproperRanker().fit(data.X, data.ranks)
    shown = Shown("data", tab="row", row=1)
    before = shown.data("data-row")["rankings"]
    after = shown.run(f6=300).data("data-row")["rankings"]
    assert before[0]["ranks"] == after[0]["ranks"] == data.ranks[0].tolist()
    assert before[1]["ranks"] != after[1]["ranks"] == ranker.predict([[*data.X[0, :6], 300]])[0].tolist()


def test_an_upload_is_kept_through_a_bad_one_and_is_nobody_elses():
    shown = upload(Shown("data"), (CASES / "partial-and-ties.csv").read_bytes())
    assert "tea before coffee before juice" in shown.text
    upload(shown, (CASES / "repeated-label.csv").read_bytes(), "bad.csv")
    assert "Line 3" in shown.app.error[0].value
    assert shown.data("data-compare")["labels"] == ["tea", "coffee", "juice"]

    stranger = Shown("data", **shown.settings)
    assert stranger.numbers["Rows"] == "178"
    assert "does not carry its upload" in stranger.notices[0]
    assert press(shown, "Forget my file").numbers["Rows"] == "178"
    assert shown.app.session_state["data-desk"].studies == {}


def test_a_refused_file_can_be_corrected_and_its_reading_switched():
    shown = upload(Shown("data"), SCORES)
    assert "No ranking was found" in shown.app.error[0].value
    shown.app.multiselect[0].set_value(["tea", "gin"])
    shown.app.selectbox[0].set_value("scores")
    assert "says tea before gin" in press(shown, "Read again").text
    assert not shown.app.error
    shown.app.button_group[0].set_value("ranks")
    assert "says gin before tea" in shown.run().finish().text
    shown.app.button_group[0].set_value("order")
    assert "is not the number of a label" in shown.run().app.error[0].value
    assert shown.app.button_group[0].value == "ranks"


def test_any_link_gives_a_figure():
    rng = random.Random(0)
    values = {
        "source": ["wine", "iris", "upload", "x"],
        "tab": ["compare", "weights", "row", "row", "row", ""],
        "ranker": [*OUR_RANKERS, "logistic"],
        "present": [0, 1],
        **{
            name: [0, 1, 170, -1, 1e300, "nan", "missing"]
            for name in ("row", "also", "f0", "f1", "f6", "f99")
        },
    }
    shown = upload(Shown("data"), b"x,town,same,ranking\n1e-9,Ely,3,a>b\n2e-9,York,3,b>a\n4e-9,Ely,3,a=b\n")
    for _ in range(25):
        shown.run(**{name: rng.choice(values[name]) for name in rng.sample(list(values), 4)})
        assert int(shown.numbers["Rows"]) in (3, 150, 178)
