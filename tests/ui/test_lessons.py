import re
from pathlib import Path
from urllib.parse import urlencode

import pytest

from lsr.ui.stops import STOPS, Stop
from tests.ui.driver import Shown


@pytest.mark.parametrize("stop", STOPS.values(), ids=STOPS)
def test_what_a_stop_claims_happens_there(stop):
    shown = Shown(stop.page, **stop.link)
    assert shown.notices == []
    assert [button.label for button in shown.app.button][: len(stop.options)] == stop.options
    assert stop.why not in shown.text
    shown.app.button[stop.answer - 1].click()
    shown.run().finish()
    assert stop.holds(shown.facts), shown.facts
    assert f"{stop.result.format_map(shown.facts)} {stop.why}".replace("−", "-") in shown.text.replace(
        "−", "-"
    )


def test_a_stop_withdraws_its_claim_when_changed_settings_undo_it():
    stop = STOPS["past-half"]
    shown = Shown(stop.page, **{**stop.link, "share": 0.2}, guess=stop.answer)
    assert not stop.holds(shown.facts)
    assert stop.why not in shown.text
    assert "Right" not in shown.text


@pytest.mark.parametrize(
    ("claim", "holds"), [("a > 2 * b", True), ("a > 4 * b", False), ("0.5 * a == 1.5", True)]
)
def test_claims(claim, holds):
    assert Stop(**{**vars(STOPS["zero"]), "claims": [claim]}).holds({"a": 3, "b": 1}) == holds


def test_the_lecture_plan_links_to_the_stops_as_they_are():
    plan = (Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8")
    links = dict(re.findall(r"^\[(.+)\]: http://localhost:8501/(.*)$", plan, re.M))
    assert links
    for name, link in links.items():
        assert link == f"{STOPS[name].page}?{urlencode(STOPS[name].link)}"
