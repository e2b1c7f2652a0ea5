import math
import re
from pathlib import Path

import pytest

from lsr.cli import main
from lsr.lessons.catalogue import read_lesson
from lsr.lessons.check import check
from lsr.lessons.expression import read_expression
from lsr.lessons.lesson import LessonError

SAMPLE = Path(__file__).with_name("lesson-v1.md")
SOURCE = SAMPLE.read_text("utf-8")


def problems(tmp_path, source):
    (tmp_path / "own.md").write_text(source, "utf-8")
    with pytest.raises(LessonError) as error:
        check(read_lesson(tmp_path / "own.md"))
    return error.value.problems


def test_a_file_of_version_1_opens_whole():
    lesson = read_lesson(SAMPLE)
    first, second = lesson.sections
    assert (lesson.title, lesson.minutes, second.slug) == ("What the bound bounds", 5, "your-turn")
    assert (first.figure.path, first.figure.query["w"], first.figure.panels) == ("noise", "cafe", [0, 1])
    assert first.figure.vary == {"eta": ("0", "0.1", "0.2", "0.3", "0.4")}
    assert [each.text for each in first.live] == ["eta", "changed", "1 - flipped"]
    assert [option.right for option in first.questions[0].options] == [False, True, False]
    task, number = second.questions
    assert (task.kind, task.changes, task.least.label) == ("task", {"k": "12"}, "labels")
    assert (number.answer.value({}), number.tolerance, number.percent) == (0.2, 0.01, True)
    assert [figure.numbers["eta"] for figure in check(lesson)] == [0.2, 0.2]


def test_a_file_of_version_2_opens_whole():
    lesson = read_lesson(SAMPLE.with_name("lesson-v2.md"))
    cups, noise, cycle = lesson.sections
    assert (lesson.language, lesson.byline, lesson.place("noise")) == ("en-GB", "The teaching team", 1)
    assert cups.text[1][2][1]["src"].startswith("data:image/svg+xml;base64,")
    assert (cups.questions[0].relative, cups.questions[0].percent) == (True, False)
    assert "hands" in str(cups.notes)
    assert "hands" not in str(cups.text)
    assert "Last year" not in str(noise)
    assert (noise.figure.carried, noise.questions[0].case["k"]) == (["k"], "2")
    assert (cycle.origin, cycle.language, cycle.figure.path) == ("lecture-1", "en", "tournament")
    assert cycle.notes[-1] == ["div", {}, "Leave five minutes for this."]
    assert (check(lesson)[0], lesson.warnings) == (None, [])


def test_the_manual_shows_that_file():
    assert SAMPLE.with_name("lesson-v2.md").read_text("utf-8") in (
        Path(__file__).parents[2] / "docs/lessons.md"
    ).read_text("utf-8")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "own.md").write_bytes(SOURCE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_lesson(tmp_path / "own.md").sections == read_lesson(SAMPLE).sections


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("format: 1", "format: 3", "reads formats 1 and 2, not '3'"),
        ("minutes: 5", "minuts: 5", "did you mean `minutes"),
        ("minutes: 5", "language: Deutsch!", "a code such as"),
        ("{1 - flipped:%}", "{1e999}", "too large"),
        ("{1 - flipped:%}", "{1 / (k - 6)}", "no finite value"),
        ("`eta == 0` With", '`noise == "Wedge"` With', 'noise is never "Wedge"'),
        ("`eta == 0` With", "`eta >= 20` With", "eta is never >= 20"),
        ("`eta == 0` With", "`k == 2.5` With", "k is never 2.5"),
        ("`eta == 0` With", "`eta = 0` With", "equality is written =="),
        ("`eta == 0` With", "`changed == 'no'` With", "compares text with a number"),
        ("`eta == 0` With", "`noise == 'wedge' or 'mallows'` With", "should be a comparison"),
        ("at `eta=0`", "at eta=0", "between backticks too"),
        ("k=6&eta", "k=6&k=7&eta", "two values"),
        ("Control: `noise`", "Control: `eta`", "already"),
        ("Control: `noise`", f"Control: `n = {', '.join(map(str, range(10, 90)))}`", "405 frames"),
        ("`20% ± 1%`", "`20% ± 1`", "tolerance is 100%"),
        ("`20% ± 1%`", "`20% ± 1%` One pair.", "nothing would show 'One pair.'"),
        ("`20% ± 1%`", "`k ± 5%`", "asks for a percentage"),
        ("Wrong: `80%`", "Wrong: `80`", "asks for a percentage"),
        ("Why: Two labels make one pair.", "Why:", "has no words"),
        ("Rankings changed", "Changed of {n}", "holds only words"),
        ("Two slides", "{1 + 1} slides", "belongs in a section"),
        ("(/noise?k=6", "(/nose?k=6", "no figure named 'nose'"),
        ("eta=0.2&n=200", "etta=0.2&n=200", "no setting 'etta'"),
        ("eta=0.2&n=200", "eta=0.7&n=200", "eta must be from 0% to 49%"),
        ("{changed} of the rankings", "{chaned} of the rankings", "no number 'chaned'"),
        ("{1 - flipped:%}", "{1 - fliped:%}", "no number 'fliped'"),
        ("{1 - flipped:%}", "{1, 2}", "cannot be read"),
        ("{1 - flipped:%}", "{noise + 1}", "arithmetic on text"),
        ("So far it changes {changed}", "So far it changes {chaned}", "no number 'chaned'"),
        (r"$\binom{k}{2}$", r"$\bynom{k}{2}$", "unknown command"),
        ("[η](#eta)", "[η](#etta)", "no term 'etta'"),
        ("pairs alone.", "[pairs](/propper) alone.", "no page 'propper'"),
        ("pairs alone.", "[pairs](/noise?q=1) alone.", "no setting 'q'"),
        ("pairs alone.", "[pairs](/course?lesson=own&at=9) alone.", "no section '9'"),
        ("Control: `noise`", "Control: `nose`", "no control 'nose'"),
        ("Control: `noise`", "Control: `noise = mallows, fog`", "noise=fog was ignored"),
        ("Control: `noise`", "Slider: `noise`", "begins with one of Control"),
        ("Control: `noise`", "Control: noise", "between backticks"),
        ("Number: `flipped`", "Number: `flips`", "shows no number 'flips'"),
        ("changed > 2 * flipped", "changed < flipped", "is false: changed = 0.735"),
        ("changed > 2 * flipped", "changed", "should be a comparison"),
        ("`changed == 0` at `eta=0`", "`changed == 0` at `eta=0.1`", "is false"),
        ("**When** `eta == 0`", "**When** `etta == 0`", "no number 'etta'"),
        ("**Question:** What", "**Qestion:** What", "did you mean Question"),
        ("Answer: `20% ± 1%`", "Answer: `20%`", "has a tolerance"),
        ("Wrong: `80%`", "Wrong: `20.5%`", "within the Answer's tolerance"),
        ("Goal: `changed > 90%`", "Goal: `changed > 100%`", "with the Solution, the goal"),
        ("Least: `k`", "Least: `n`", "one of the settings in the Solution"),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, right, wrong, said):
    line = SOURCE[: SOURCE.index(right)].count("\n") + 1
    (found,) = problems(tmp_path, SOURCE.replace(right, wrong, 1))
    assert found[0] == line
    assert said in found[1]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("", "begins with three lines"),
        ("---\nformat: 1\n---\n", "begin with a title"),
        ("---\nformat: 1\n---\n# T\n", "no section"),
        ("---\nformat: 1\n---\n# T\n## S\n{error}\n", "this section has no figure"),
        (SOURCE.replace("[x]", "[ ]"), "exactly one is ticked"),
        (SOURCE.replace(">   - One flipped pair is enough to change a ranking.\n", ""), "needs its reason"),
        (SOURCE.replace("> - Least: `k` labels\n", "").replace("> 90%", "> 9%"), "already done"),
    ],
)
def test_an_incomplete_lesson_says_what_it_lacks(tmp_path, source, said):
    (found,) = problems(tmp_path, source)
    assert said in found[1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 ^ 3 - a / 4", 7.5),
        ("-a + 50%", -1.5),
        ("max(abs(−3), sqrt(a)) * pi", 3 * math.pi),
        ("1 / (a - 2)", math.inf),
        ("9 ^ 9 ^ 9 ^ 9", math.inf),
    ],
)
def test_arithmetic(text, value):
    assert read_expression(text).value({"a": 2.0}) == value


@pytest.mark.parametrize(
    ("text", "holds"),
    [("1 < a ≤ 2", True), ("1 < a < 2", False), ('s == "x" and a > 3 or a == 2', True), ('s != "x"', False)],
)
def test_conditions(text, holds):
    assert read_expression(text, condition=True).value({"a": 2.0, "s": "x"}) == holds


@pytest.mark.parametrize(
    "text", ["print(1)", "a.real", "a[0]", "(lambda: 1)()", "a if a else a", "", "abs(1, 2)"]
)
def test_an_expression_is_not_python(text):
    with pytest.raises(ValueError, match="cannot be read"):
        read_expression(text)


def test_the_command_lists_every_mistake_and_fails(tmp_path, capsys):
    (tmp_path / "own.md").write_text(SOURCE.replace("{changed}", "{gone}"), "utf-8")
    with pytest.raises(SystemExit) as ended:
        main(["check", str(SAMPLE), str(tmp_path)])
    printed = capsys.readouterr()
    assert ended.value.code == 1
    assert "passed, with 2 sections, 3 questions, 2 claims" in printed.out
    assert len(re.findall(r"own\.md:\d+: the figure has no number 'gone'", printed.err)) == 2
