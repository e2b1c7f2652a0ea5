"""The built-in course, and the page that shows it."""

import json
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import lsr
from lsr.lessons.catalogue import COURSE, files_in, lesson_files, load
from lsr.lessons.check import check
from lsr.lessons.slides import slide_for
from tests.ui.driver import Shown

SOURCE = Path(__file__).with_name("lesson-v1.md").read_text("utf-8")
STOPS = tomllib.loads((COURSE.parent / "tour-links.toml").read_text("utf-8"))
# Each stop of the released tour: its page, and which option was right.
RELEASED = {
    **{"few-rankings": ("", 3), "bounded": ("noise", 3), "stall": ("samples", 3), "tilt": ("halfspaces", 3)},
    **{"past-half": ("halfspaces", 3), "cycle": ("tournament", 1), "cycles-vanish": ("tournament", 3)},
    **{"zero": ("proper", 2), "compression": ("proper", 3), "surface": ("cones", 3), "kr": ("top-r", 3)},
}


@pytest.mark.parametrize("path", files_in(COURSE), ids=lambda path: path.stem)
def test_every_claim_holds_and_every_task_can_be_done(path):
    assert any(check(load(path)))


def test_neither_place_nor_length_gives_the_answer_away():
    lessons = [load(path) for path in files_in(COURSE)]
    choices = [
        q.options for each in lessons for section in each.sections for q in section.questions if q.options
    ]
    right = [next(option for option in options if option.right) for options in choices]
    places = Counter(options.index(option) for options, option in zip(choices, right, strict=True))
    longest = [max(options, key=lambda option: len(json.dumps(option.text))) for options in choices]
    assert max(places.values()) < 0.45 * len(choices)
    assert sum(option.right for option in longest) < 0.5 * len(choices)


@pytest.mark.parametrize("stop", RELEASED)
def test_a_released_link_opens_the_matching_section(stop):
    page, right = RELEASED[stop]
    slide = slide_for({"lesson": stop})
    assert (slide.notices, slide.section.slug, slide.section.figure.path) == ((), STOPS[stop]["at"], page)
    options = slide.section.questions[0].options
    for guess in (1, 2, 3):
        place = slide_for({"lesson": stop, "guess": str(guess)}).frame["guess"]
        assert place == "answer" or options[int(place) - 1].right == (guess == right)


def test_a_released_link_keeps_only_what_the_visitor_had_changed():
    shown = Shown(
        "course", lesson="tilt", view="bias", pair="DF", seed=76, noise="reversal", guess=2, present=1
    )
    assert [shown.settings[name] for name in ("lesson", "pair", "noise", "present")] == [
        "lecture-1",
        "AB",
        "reversal",
        "1",
    ]
    assert "The tilt has gone" in json.dumps(shown.envelope["slide"]["section"]["text"])
    assert shown.numbers["caused"] < 0.001


def test_a_slide_s_address_gives_its_figure():
    shown = Shown("course", lesson="lecture-1", at="reports-have-mistakes").run(k=3)
    link = "course?" + "&".join(f"{name}={text}" for name, text in shown.settings.items())
    assert (shown.settings["at"], shown.settings["k"]) == ("3", "3")
    assert lsr.figure(link).numbers == shown.numbers


@pytest.mark.parametrize(
    ("link", "notice"),
    [({"lesson": "fog"}, "no lesson named 'fog'"), ({"lesson": "tour", "at": 99}, "no section '99'")],
)
def test_a_wrong_link_says_so_and_shows_a_figure(link, notice):
    shown = Shown("course", **link)
    assert notice in shown.notices[0]
    assert shown.numbers


def test_a_lecturer_s_lessons_stand_beside_ours(tmp_path, monkeypatch):
    monkeypatch.setenv("LSR_LESSONS", str(tmp_path))
    files = {
        "2-noise.md": f"{SOURCE}\n## Words alone\n\nNo figure.\n",
        "tour.md": SOURCE.replace("{eta}", "{etta}"),
        "broken.md": SOURCE.replace("/noise", "/nose", 1),
        "README.md": "Not a lesson",
    }
    for name, source in files.items():
        (tmp_path / name).write_text(source, "utf-8")
    assert list(lesson_files())[-3:] == ["noise", "broken", "own-tour"]
    listed = json.dumps(Shown("course").envelope["slide"]["section"]["text"])
    assert "What the bound bounds" in listed
    assert "has a mistake in line 15" in listed
    assert Shown("course", lesson="noise").numbers["eta"] == 0.2
    assert Shown("course", lesson="noise", at=3).envelope["slide"]["section"]["title"] == "Words alone"
    for name, said in (
        ("broken", "line 15: there is no figure"),
        ("own-tour", "line 12: the figure has no number"),
    ):
        (error,) = Shown("course", lesson=name).app.error
        assert said in error.value.replace("\\", "").replace("\u2060", "")
