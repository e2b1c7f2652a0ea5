"""Everything in a file reaches the page as it was meant, or the line and the cause are named."""

import os
import re
from io import BytesIO

import pytest
from PIL import Image

from lsr.figures.contract import to_json
from lsr.lessons.catalogue import load, read_lesson
from lsr.lessons.check import check
from lsr.lessons.lesson import LessonError
from lsr.lessons.slides import course_page
from lsr.topics.text.formulas import in_plain_text

HEAD = "---\nformat: 2\n---\n# Notes\n## One\n\n"
FIRST = 7
NOISE = "> **Figure:** [Noise](/noise?k=6&eta=0.2&n=200&seed=1&w=cafe)\n"
ASK = "> **Question:** Two plus one?\n> - Answer: `3 ± 0`\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


@pytest.fixture
def read(tmp_path):
    def read_body(body, head=HEAD, name="own.md"):
        (tmp_path / name).write_text(head + body, "utf-8")
        check(lesson := read_lesson(tmp_path / name))
        return lesson

    return read_body


def refused(read, body):
    """The first problem, with its line counted from the body's start."""
    with pytest.raises(LessonError) as error:
        read(body)
    return error.value.problems[0][0] - FIRST + 1, error.value.problems[0][1]


def written(node):
    """The text, with each formula in ⟨ ⟩ and each live number as @."""
    if isinstance(node, str):
        return node
    if node[0] == "math":
        return f"⟨{in_plain_text(node)}⟩"
    return "@" if node[0] == "output" else "".join(map(written, node[2:]))


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("So\n\n$$\nx = 1\n$$.\n\nand\n\n$$\ny\n$$", "So⟨x=1.⟩and⟨y⟩"),
        ("So\n$$\na\n+ b\n- c\n$$\nholds.", "So ⟨a+b−c⟩ holds."),
        ("So\n$$\na\n=\nb\n$$", "So ⟨a=b⟩"),
        ("$$\na\n\n> b\n$$", "⟨a>b⟩"),
        ("> So\n> $$\n> a\n> > b\n> $$", "So ⟨a>b⟩"),
        ("1. So\n   $$\n   a\n   - b\n   $$\n2. Then", "So ⟨a−b⟩Then"),
        (r"Of \(2^{k}\) sets, \[x_1 + x_2\], and \[1\].", "Of ⟨2^k⟩ sets, ⟨x_1+x_2,⟩ and [1]."),
        ("\\[\nx\n\\]", "⟨x⟩"),
        ("\\begin{equation*}\na = b\n\\end{equation*}", "⟨a=b⟩"),
        ("Both $ a^2 $ and $a\n- b$, $a*b*c$.", "Both ⟨a^2⟩ and ⟨a−b⟩, ⟨a∗b∗c⟩."),
        ("$50% + x$", "⟨50%+x⟩"),
        ("| A | B |\n|---|---|\n| $P(A | B)$ | `a | b` |", "AB⟨P(A|B)⟩a | b"),
        (r"It costs $5, or \$6; see \{k\} and C:\Users.", r"It costs $5, or $6; see {k} and C:\Users."),
        ("{2*3} and {4*5}", "@ and @"),
        ("A <!-- not\nthis --> b\n<!--\n## Two\n" + ASK + "-->\nc", "A  b c"),
        (
            "```\n> **Question:** $ { <!--\n## Two\n```\n\n---\n\n    {code}",
            "> **Question:** $ { <!--\n## Two\n{code}\n",
        ),
        ("Write `> - Answer: $`, or ``a ` b``.", "Write > - Answer: $, or a ` b."),
        ("> **Theorem 1.** It holds\nfor all.", "Theorem 1. It holds for all."),
        ("**Question:** why so?\n\n- One cause\n- Another", "Question: why so?One causeAnother"),
        ("> **Slide $k$** up.\n\n- [ ] Read it\n\nHint: none.", "Slide ⟨k⟩ up.[ ] Read itHint: none."),
        ("See [it][a].\n\n[a]: https://example.org", "See it."),
        ("".join(f"{'  ' * depth}- a\n" for depth in range(12)), "a" * 12),
        ("⸨0⸩ $x$", "⸨0⸩ ⟨x⟩"),
        (r"A 2$\times$3 grid, 10$^{-3}$ and 5$x$.", "A 2⟨×⟩3 grid, 10⟨^(−3)⟩ and 5⟨x⟩."),
        (r"So $1 \text{ if $x>0$}$.", "So ⟨1\xa0if\xa0x>0⟩."),
        ("```math\nx^2\n```\n\nand $`y`$", "⟨x^2⟩and ⟨y⟩"),
    ],
)
def test_text_is_read_as_it_is_typed(read, body, shown):
    one, last = read(f"{body}\n\n## Last\n\nEnd.").sections
    assert ("".join(map(written, one.text)), one.questions, last.text) == (shown, [], [["p", {}, "End."]])


def test_formulas_stand_in_headings_options_and_labels(read):
    option = "> - [{}] This:\n>\n>   $$w {} x$$\n>\n>   - Wrong: or not.\n>\n"
    question = "> **Question:** Which?\n>\n" + option.format("x", "-") + option.format(" ", "+")
    section = read(
        f"## Why $\\eta < \\frac{{1}}{{2}}$\n\n{NOISE}> - Control: `k` All $k^2$\n\n{question}"
    ).sections[1]
    assert (section.title, written(["h2", {}, *section.heading])) == ("Why η<1/2", "Why ⟨η<1/2⟩")
    assert [written(["p", {}, *each.text]) for each in section.questions[0].options] == [
        "This:⟨w−x⟩",
        "This:⟨w+x⟩",
    ]
    assert section.figure.controls[0].label == "All k^2"


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        (ASK.replace("**", ""), 1, "not read as a block"),
        (ASK.replace("> ", ""), 1, "not read as a block"),
        (ASK.replace("Question", "Quiz"), 2, "not read as a field"),
        (ASK + ASK, 3, "inside the block above"),
        (ASK + ">\n" + NOISE, 4, "inside the block above"),
        (ASK + "Then we go on.", 3, "runs on"),
        (ASK + "\n> - Hint: Count.", 4, "not read as a field"),
        (ASK + "> - Answer: `4 ± 0`", 3, "already"),
        (ASK + "> ## Two", 3, "heading inside"),
        ("> [!question] Which?\n> - [x] This\n>   - Yes.", 1, "not read as a block"),
        ("Which?\n\n1. [ ] This\n2. [x] That", 4, "not read as a field"),
        (NOISE + "- Claim: `changed < 0`", 2, "not read as a field"),
        (NOISE + "> - Number: `changed`\n>   - Claim: `changed < 0`", 3, "not read as a field"),
        (NOISE + ">\n> A caption.", 3, "nothing would show 'A caption.'"),
        (NOISE + "\n> **If** `k == 2` Two.", 3, "not read as a block"),
        (NOISE + "\nOf 2^{k} sets.", 3, "looks like LaTeX"),
        (NOISE + "> - Control: `eta`\n\n**Slide eta** up.", 1, "only if it lists values"),
        (NOISE + "\nPress **Paint it all**.", 1, "lists no such Control"),
        ("> **Figure:** [Chart](/tournament?view=cost)\n> - Panels: 7", 1, "Panels go up to"),
        (NOISE + "> - Panels: 7", 1, "Panels go up to"),
        ("Text\n\n$$\nx\n\n## Two\n\n$$\ny\n$$", 3, "has no partner"),
        (r"So \(x is.", 1, "has no partner"),
        (r"With \eta small.", 1, "outside any formula"),
        ("It is 2*k*r.", 1, "would make italics"),
        ("Some **bold ** text.", 1, "space just inside"),
        ("Text\n\n    $$x$$", 3, "four spaces"),
        ("$a % b$", 1, "would hide"),
        ("| A |\n|---|\n| b | lost |", 3, "past the table's last column"),
        ("| A | B |\n|---|\n| a | b |", 1, "not read as a table"),
        ("A note.[^1]\n\n[^1]: Fotakis", 1, "no footnotes"),
        (ASK + ">\n> Then we go on.", 4, "ends with its fields"),
        (ASK.replace("Question", "Frage").replace("Answer", "Antwort"), 2, "not read as a field"),
        (ASK.replace("3 ±", "1,200 ±"), 2, "write numbers as 1200"),
        (NOISE + "> - Control: `eta` = 0, 0.1", 2, "one pair of backticks"),
        (NOISE + "> - Number: `changed`, `flipped`", 2, "a line of its own"),
        (NOISE + "> - Claim: `changed < 90`", 2, "write 90%"),
        (NOISE + "> - Claim: `changed > 0` and `k == 5`", 2, "write settings as in a link"),
        ("> [!NOTE]\n> Remember.", 1, "no callouts"),
        ("::: question\nWhich?\n:::", 1, "no callouts"),
        ("<!— Last year's —>", 1, "two plain hyphens"),
        (r"So \\(x\\) is.", 1, "one backslash"),
        (r"By $\eqref{a}$.", 1, "refers to a label"),
        ("| A | B |\n|---|---|\n| a | b |\nAnd so.", 4, "would become a row"),
        ("[1]: Fotakis", 1, "nothing would show"),
        ("Text\n\n```\n## Two", 3, "has no end"),
        ("Text\n\n<!--\n" + ASK, 3, "has no end"),
        ("The end of a slide.\n---", 1, "makes it a heading"),
        ("[a](javascript:alert(1))", 1, "a link is"),
        ("".join(f"{'  ' * depth}- a\n" for depth in range(60)), 17, "more than 16 deep"),
        (">" * 5000, 1, "more than 16 deep"),
        ("*" * 4000 + "a" + "*" * 4000, 1, "more than 16 deep"),
        ("$" + "{" * 2000 + "}" * 2000 + "$", 1, "nested"),
        ("$" + r"\sqrt" * 990 + " x$", 1, "more than 400 commands"),
        (r"$\def\a{\hat\a}\a$", 1, "defines a command"),
        ("{" + "-" * 190 + "1} " + "x" * 10_000, 1, "at most 10,000"),
        ("x\n" * 160_000, -5, "at most 300 kB"),
        ("## A\n" * 200, 200, "at most 200 sections"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_would_spoil_the_page_is_named(read, body, line, said):
    found = refused(read, body)
    assert (found[0], said in found[1]) == (line, True), found


def test_a_doubt_is_a_warning(read):
    head = HEAD.replace("format: 2", 'title: "Noise"\ntags: [a]\nformat: 1')
    lesson = read(NOISE + "> - Control: `eta`\n\nSlide eta.<br>", head)
    assert [(line, why.split()[0]) for line, why in lesson.warnings] == [
        (3, "this"),
        (9, "the"),
        (12, "HTML"),
    ]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("> **Notes:** Ask for hands.", "everyone sees this"),
        ("> **Exercise:** Two plus one?\n> - Answer: 3", "is no block"),
        ("It holds for all k\n> 5 too.", "middle of a sentence"),
    ],
)
def test_what_may_have_been_meant_otherwise_is_a_warning(read, body, said):
    ((_, why),) = read(body).warnings
    assert said in why


def test_a_setting_may_be_a_percentage_and_a_number_may_have_its_name(read):
    assert read(NOISE + "> - Control: `eta = 5%, 20 %`").sections[0].figure.vary == {"eta": ("0.05", "0.2")}
    lesson = read("> **Figure:** [Lines](/halfspaces?view=all&k=3&n=100)\n> - Claim: `learner < 50%`")
    assert lesson.sections[0].figure.request.values.learner == "sigmoid"


def png(size=(4, 4)):
    Image.new("1", size).save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("picture", "content", "said"),
    [
        ("![](a.png)", png(), "say what the picture shows"),
        ("![A](b.png)", png(), "no file 'b.png'"),
        ("![A](a.png)", png((99, 99))[:-30], "not a whole PNG"),
        ("![A](a.png)", b"%PDF", "not a whole PNG"),
        ("![A](a.png)", png((7000, 7000)), "million pixels"),
        ("![A](a.png)", bytes(5_000_001), "larger than 5 MB"),
        ("![A](a.svg)", b"<svg/>", "xmlns"),
        ("![A](a.svg)", b"<svg", "cannot be read as SVG"),
        ("![A](a.svg)", SVG.format('<image href="b.png"/>').encode(), "never loaded"),
        ("![A](https://example.org/a.png)", b"", "never fetched"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_that_would_not_show_is_named(read, tmp_path, picture, content, said):
    for name in ("a.png", "a.svg"):
        (tmp_path / name).write_bytes(content)
    assert said in refused(read, picture)[1]


@pytest.mark.parametrize("name", ["../out.png", "%2e%2e/out.png", "link.png", "up/out.png", "ABSOLUTE"])
def test_nothing_outside_the_lesson_s_folder_is_read(read, tmp_path, name):
    (tmp_path / "out.png").write_bytes(png())
    (folder := tmp_path / "in" / "my pictures").mkdir(parents=True)
    (folder / "é.png").write_bytes(png())
    (tmp_path / "in/link.png").symlink_to(tmp_path / "out.png")
    (tmp_path / "in/up").symlink_to(tmp_path)
    assert "data:image/png" in str(read("![A](<my pictures/é.png>)", name="in/own.md").sections)
    with pytest.raises(LessonError, match="outside the lesson's folder"):
        read(f"![A]({name.replace('ABSOLUTE', str(tmp_path / 'out.png'))})", name="in/own.md")


def test_lessons_lend_each_other_slides_and_follow_their_changes(read, tmp_path):
    borrow = "> **Slide:** [One](/course?lesson={}&at={})\n"
    (tmp_path / "b.md").write_text(HEAD + "Of b.\n\n" + borrow.format("a", "one"))
    assert [each.slug for each in read(borrow.format("b", 1), name="a.md").sections] == ["one", "one-2"]
    assert "Of b." in str(load(tmp_path / "a.md").sections)
    assert "take it from there" in refused(read, borrow.format("b", 2))[1]
    assert "no section 'nine'; it has one" in refused(read, borrow.format("b", "nine"))[1]
    assert refused(read, borrow.format("b", 1) + "\nMore words.")[0] == 3
    (tmp_path / "b.md").write_text(HEAD + NOISE + "> - Claim: `k == 5`")
    os.utime(tmp_path / "b.md", (1, 1))
    assert load(tmp_path / "a.md").sections[1].figure
    line, why = refused(read, "\n" + borrow.format("b", 1))
    assert (line, bool(re.match("in line 8 of b: the claim", why))) == (2, True)


def test_no_file_takes_down_the_list_of_lessons(tmp_path, monkeypatch):
    monkeypatch.setenv("LSR_LESSONS", str(tmp_path))
    deepest = "> " * 15 + "$" + r"\frac{1}{" * 28 + "x" + "}" * 28 + "$"
    files = {
        "binary.md": bytes(range(256)),
        "deep.md": (HEAD + "$" + r"\left(" * 830 + "$").encode(),
        "deepest.md": HEAD.replace("## One", f"{deepest}\n\n## One").encode(),
        "text.md": (HEAD + r'{"\ud800"}').encode(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "loop.md").symlink_to(tmp_path / "loop.md")
    (tmp_path / "folder.md").mkdir()
    course = course_page({"lesson": "deep"})
    assert [bool(entry.mistakes) for entry in course.entries[-4:]] == [True, True, False, True]
    assert b"has mistakes" in to_json(course)
