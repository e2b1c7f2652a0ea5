"""Uploads and their corrections, as a worker sees them."""

import csv
import io
import pickle
from pathlib import Path

import numpy as np
import pytest

import lsr
from lsr.data.options import Options
from lsr.figures.upload import Upload
from lsr.lessons.lesson import LessonError
from lsr.lessons.parser import parse_lesson
from lsr.topics.data.corrections import link_of, options_of
from lsr.topics.data.study import Study
from lsr.topics.links import resolve, stages
from tests.data.test_known_files import STATED

CASES = Path(__file__).parents[2] / "data" / "cases"
SCORES = b"age,town,tea,gin\n20,Ely,7.5,1\n70,Ely,2,6.5\n25,York,9,3\n65,,1,8\n"
SLIDE = """---
format: 2
---
# Our class

## The survey

> **Figure:** [Us](/data?ranking=tea,gin&reading=scores&across=age&up=town%3DYork)
> - Data: `survey.csv`
> - Panels: 1

We are {rows}.
"""


class Page:
    def __init__(self, content, name="mine.csv", **query):
        self.request = resolve("data", query)
        self.choose(content, name)

    def choose(self, content, name="mine.csv"):
        self.file = Upload(name, content)
        return self.change(source="upload", file=self.file.link_id())

    def change(self, **changes):
        self.request = self.request.changed(changes)
        return self

    def drawing(self, tab="reading"):
        return next(stages("data", {**self.request.query, "tab": tab}, self.file))

    def give(self, column, role):
        menu = next(each for each in self.drawing().picture.roles if each.menu["help"] == column)
        return self.change(**menu.changes[role])


def test_every_case_file_is_read_as_the_library_reads_it():
    for name, options, *_ in STATED:
        path = next(CASES.glob(f"{name}.*"))
        page, ranks = Page(path.read_bytes()), lsr.read_rankings(path, **options).ranks
        page.change(**link_of(Options(**options)))
        np.testing.assert_array_equal(
            Study(page.file, options_of(page.request.values), False).data.ranks, ranks
        )
        assert (page.drawing().facts["rows"], page.drawing().picture.trouble) == (len(ranks), "")


def test_the_plane_prefers_a_number_to_a_yes_or_no_even_if_some_left_that_blank():
    answers = [("yes", "tea>gin"), ("no", "gin>tea"), ("yes", "tea>gin"), ("no", "gin>tea"), ("", "tea>gin")]
    rows = [f"{20 + 7 * at % 13},{said},{ranking}" for at, (said, ranking) in enumerate(answers * 8)]
    crowd = Page("\n".join(["age,sober,ranking", *rows]).encode()).drawing("plane").picture.crowd
    assert (crowd.across.name, crowd.up.name.partition("=")[0]) == ("age", "sober")


def test_corrections_stay_with_a_file_of_the_same_name_and_with_no_other():
    page = Page(SCORES).change(ranking="tea, gin", reading="scores", across="age")
    assert "says tea before gin" in page.choose(SCORES + b"30,Ely,1,2\n").drawing().picture.account[0]
    assert page.choose(SCORES, "other.csv").request.query.keys() == {"source", "file"}
    assert "No ranking was found" in page.drawing().picture.trouble
    assert "reading" not in page.change(reading="scores").change(source="cafe").request.query


@pytest.mark.parametrize("tab", resolve("data", {}).topic.views)
def test_no_view_has_numbers_for_a_file_that_is_refused_or_gone(tab):
    page = Page(SCORES)
    refused, gone = page.drawing(tab), lsr.figure(page.change(tab=tab).request.link).drawing
    assert (refused.words["state"], refused.values, gone.words["state"], gone.values) == (
        "refused",
        {},
        "gone",
        {},
    )


def test_where_only_the_order_of_columns_says_which_is_best_the_visitor_is_asked():
    page = Page(b"age,p,q,r\n20,tea,gin,rum\n70,rum,tea,gin\n25,gin,rum,tea\n65,tea,rum,gin\n")
    asked = page.drawing("plane").picture
    assert "nothing says which is best" in asked.trouble
    assert [each["name"] for each in asked.cure] == ["ranking"]
    page.give("r", "ranking").give("q", "ranking").give("p", "ranking")
    assert "says rum before gin before tea" in page.drawing().picture.account[0]


@pytest.mark.parametrize("ranking", ["", "a>b"])
def test_a_word_among_the_ages_is_named_and_then_every_row_is_predicted(ranking):
    page = Page(f"who,age,ranking\nAnn,20,a>b\nBo,70,b>a\nCy,forty,{ranking}\nDi,25,a>b\nEd,65,\n".encode())
    before = page.drawing()
    assert "Line 4" in before.picture.trouble
    assert "predictions.csv" not in [each.name for each in before.downloads]
    after = page.change(**before.picture.cure[0]["sets"]).drawing()
    assert page.file.content not in pickle.dumps(after)
    rows = csv.reader(io.StringIO(after.downloads[0].make(page.file).decode()))
    assert [row[1] for row in rows] == ["who", "Ann", "Bo", "Cy", "Di", "Ed"]


def test_with_no_features_there_is_a_leaderboard():
    drawing = Page(b"winner,loser\n" + b"tea,gin\n" * 75 + b"gin,tea\n" * 25).drawing("plane")
    tea, gin = drawing.picture.standings
    assert (tea.name, tea.value - gin.value) == ("tea", pytest.approx(np.log(3), abs=1e-3))
    assert gin.high < tea.low < tea.value < tea.high
    assert (drawing.words, drawing.facts["level"]) == ({"state": "featureless", "leader": "tea"}, 1)


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (("survey.csv", "absent.csv"), "absent.csv"),
        (("ranking=tea,gin&", ""), "No ranking was found"),
        (("across=age", "across=height"), "across"),
    ],
)
def test_a_slides_file_that_cannot_be_shown_is_a_mistake_at_its_line(tmp_path, slip, said):
    (tmp_path / "survey.csv").write_bytes(SCORES)
    with pytest.raises(LessonError) as raised:
        parse_lesson(SLIDE.replace(*slip), tmp_path / "class.md")
    assert [(line, said in why) for line, why in raised.value.problems] == [(9, True)]


def test_a_released_lesson_keeps_its_example_and_its_panels(tmp_path):
    lesson = parse_lesson(
        "---\nformat: 1\n---\n# Old\n\n## Data\n\n> **Figure:** [It](/data)\n", tmp_path / "old.md"
    )
    request = lesson.sections[0].figure.request
    assert (request.view, request.values.source) == ("compare", "cafe")
