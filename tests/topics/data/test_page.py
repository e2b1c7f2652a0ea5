import csv
import io
from pathlib import Path

import numpy as np
import pytest

from lsr import read_rankings
from lsr.data.options import Options
from lsr.topics.data.corrections import link_of
from lsr.topics.data.study import example
from tests.data.test_known_files import STATED
from tests.ui.driver import Shown

CASES = Path(__file__).parents[1] / "data" / "cases"
SCORES = b"age,town,tea,gin\n20,Ely,7.5,1\n70,Ely,2,6.5\n25,York,9,3\n65,,1,8\n"


def desk(shown):
    return shown.app.session_state["data-desk"]


def upload(shown, content, name="mine.csv"):
    shown.app.file_uploader[0].set_value((name, content, "text/csv"))
    return shown.run()


def finish(shown):
    (desk(shown).upload or example("cafe", Options(), False)).finish()
    return shown.run()


def press(shown, start):
    next(button for button in shown.app.button if button.label.startswith(start)).click()
    return shown.run()


def menus(shown):
    return {
        menu.key.split("-", 4)[4]: menu for menu in shown.app.selectbox if menu.key.startswith("data-role")
    }


def roles(shown):
    return {name: menu.value for name, menu in menus(shown).items()}


def give(shown, column, role):
    menus(shown)[column].set_value(role)
    return shown.run()


def test_the_cafe_opens_fitted_and_a_changed_role_is_in_the_link():
    shown = finish(Shown("data"))
    assert "simulated" in shown.text
    assert "Features are Gaussian" in shown.text
    assert list(roles(shown).values()) == ["left out", "number", "number", "number", "categories", "ranking"]
    assert "5 features" in give(shown, "sugars", "left out").envelope["drawing"]["tiles"][0]["note"]
    assert roles(Shown("data", **shown.settings))["sugars"] == "left out"


def test_every_case_file_is_read_as_the_library_reads_it():
    shown = Shown("data")
    for name, options, *_ in STATED:
        path = next(CASES.glob(f"{name}.*"))
        upload(shown, path.read_bytes(), path.name)
        if "repeats" in options:
            next(menu for menu in shown.app.selectbox if menu.label == "repeats").set_value("first")
            press(shown, "Read again")
        shown.run(**link_of(Options(**options)))
        np.testing.assert_array_equal(desk(shown).upload.data.ranks, read_rankings(path, **options).ranks)
        assert (shown.numbers["rows"], list(shown.app.error)) == (len(desk(shown).upload.data.X), [])


def test_an_upload_is_kept_through_a_bad_one_whose_error_goes_with_the_next_data_set():
    shown = upload(Shown("data"), (CASES / "partial-and-ties.csv").read_bytes())
    assert "tea before coffee before juice" in shown.text
    assert shown.controls["unranked"]["value"] == "unknown"
    upload(shown, (CASES / "repeated-label.csv").read_bytes(), "bad.csv")
    assert "Line 3" in shown.app.error[0].value
    assert finish(shown).data["labels"] == ["tea", "coffee", "juice"]
    assert not shown.run(source="cafe").app.error
    assert press(shown.run(source="upload"), "Forget my file").numbers["rows"] == 300
    assert desk(shown).upload is None


def test_a_refused_file_is_corrected_in_place_and_a_reload_keeps_the_corrections():
    shown = upload(Shown("data"), SCORES)
    assert "No ranking was found" in shown.app.error[0].value
    give(give(shown, "tea", "ranking"), "gin", "ranking")
    next(menu for menu in shown.app.selectbox if menu.label == "reading").set_value("scores")
    assert "says tea before gin" in press(shown, "Read again").text
    assert "says gin before tea" in shown.run(reading="ranks").text
    assert "is not the number of a label" in shown.run(reading="order").app.error[0].value
    assert shown.settings["reading"] == shown.controls["reading"]["value"] == "ranks"

    reloaded = Shown("data", **shown.settings)
    assert "Choose your file again" in reloaded.text
    assert reloaded.numbers["rows"] == 300
    assert "says gin before tea" in upload(reloaded, SCORES).text
    assert "No ranking was found" in upload(reloaded, SCORES, "other.csv").app.error[0].value


@pytest.mark.parametrize("ranking", ["", "a>b"])
def test_a_word_among_the_ages_is_named_and_then_every_row_is_predicted(ranking):
    text = f"who,age,ranking\nAnn,20,a>b\nBo,70,b>a\nCy,forty,{ranking}\nDi,25,a>b\nEd,65,\n"
    shown = upload(Shown("data"), text.encode())
    if not ranking:
        finish(shown)
        assert [button.proto.disabled for button in shown.app.get("download_button")] == [False, True, False]
    assert "Line 4" in shown.app.error[0].value
    assert not finish(press(shown, "Treat “forty”")).app.error
    rows = csv.reader(io.StringIO(desk(shown).upload.predictions("joint").to_csv().decode()))
    assert [row[1] for row in rows] == ["who", "Ann", "Bo", "Cy", "Di", "Ed"]
