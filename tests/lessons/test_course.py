"""The built-in course, and the page that shows it."""

import json
from collections import Counter
from pathlib import Path

import pytest

from lsr.lessons.catalogue import COURSE, files_in, lesson_files, load
from lsr.lessons.check import check
from lsr.lessons.slides import course_page

SOURCE = Path(__file__).with_name("lesson-v1.md").read_text("utf-8")
RENAMED = {
    "lecture-1": {
        **{"averaging-the-votes": 6, "uneven-noise-tilts-the-mean": 7},
        **{"two-learners-with-more-and-more-data": 9, "why-the-bound-is-one-half": 11},
    },
    "lecture-2": {"a-favourite-is-a-cone": 9, "many-faces-little-surface": 11, "could-fewer-samples-do": 14},
    "lecture-3": {"a-pair-is-a-noisy-halfspace": 2, "the-top-r-label-by-label": 10},
}
# Each stop of the released tour: its page, and which option was right.
RELEASED = {
    **{"few-rankings": ("", 3), "bounded": ("noise", 3), "stall": ("samples", 3), "tilt": ("halfspaces", 3)},
    **{"past-half": ("halfspaces", 3), "cycle": ("tournament", 1), "cycles-vanish": ("tournament", 3)},
    **{"zero": ("proper", 2), "compression": ("proper", 3), "surface": ("cones", 3), "kr": ("top-r", 3)},
}


@pytest.mark.parametrize("path", files_in(COURSE), ids=lambda path: path.stem)
def test_every_claim_holds_and_every_task_can_be_done(path):
    assert any(check(lesson := load(path)))
    assert lesson.warnings == []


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
    slides = course_page({"lesson": stop})
    lesson = load(lesson_files()[slides.place["lesson"]])
    section = lesson.sections[lesson.place(slides.start["at"])]
    assert section.figure.path == page
    for guess in (1, 2, 3):
        place = course_page({"lesson": stop, "guess": str(guess)}).start["guess"]
        assert place == "answer" or section.questions[0].options[int(place) - 1].right == (guess == right)


@pytest.mark.parametrize("name", RENAMED)
def test_a_released_link_to_a_renamed_section_still_opens_it(name):
    lesson = load(lesson_files()[name])
    assert {slug: lesson.place(slug) + 1 for slug in RENAMED[name]} == RENAMED[name]


def test_a_wrong_link_says_so_and_shows_a_figure():
    course = course_page({"lesson": "fog"})
    assert (course.notice, course.figure.path) == ("There is no lesson named 'fog'.", "")


def test_a_lecturer_s_lessons_stand_beside_ours(tmp_path, monkeypatch):
    monkeypatch.setenv("LSR_LESSONS", str(tmp_path))
    files = {
        "2-noise.md": f"{SOURCE}\n## Words alone\n\nNo figure.\n",
        "tour.md": SOURCE,
        "broken.md": SOURCE.replace("/noise", "/nose", 1),
        "README.md": "Not a lesson",
    }
    for name, source in files.items():
        (tmp_path / name).write_text(source, "utf-8")
    noise, broken, tour = course_page({"lesson": "broken"}).entries[-3:]
    assert (noise.heading, tour.name) == (["What the bound bounds"], "own-tour")
    assert broken.mistakes[0].startswith("Line 15: there is no figure")
    assert course_page({"lesson": "noise"}).lesson.sections[2].title == "Words alone"
