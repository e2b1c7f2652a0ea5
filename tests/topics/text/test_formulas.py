"""A formula keeps its meaning, or is refused with the cause."""

import pytest

from lsr.topics.text.formulas import formula


def found(node, tag):
    if isinstance(node, str):
        return []
    return [node] * (node[0] == tag) + [each for child in node[2:] for each in found(child, tag)]


def letters(node):
    return node if isinstance(node, str) else "".join(map(letters, node[2:])).replace("\u2061", "")


@pytest.mark.parametrize("latex", [r"\begin{aligned} a &= b \\ c &= d \end{aligned}", r"a = b \\ c = d"])
def test_rows_stay_rows(latex):
    assert list(map(letters, found(formula(latex, block=True), "mtr"))) == ["a=b", "c=d"]


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\mathbb{R} \mathbf{Wx} \mathcal N \boldsymbol\theta", "ℝ𝐖𝐱𝒩𝜽"),
        (r"\arg\max_i", "argmaxi"),
        (r"\text{a <b> c}", "a <b> c"),
    ],
)
def test_letters_keep_their_alphabet(latex, shown):
    assert letters(formula(latex)).replace("\ufe00", "").replace("\xa0", " ") == shown


@pytest.mark.parametrize(
    ("latex", "same"),
    [
        (r"\mathds{1} \mbox{ if } \pmb{w}", r"\mathbb{1} \text{ if } \boldsymbol{w}"),
        (r"\begin{split} a &= b \\ &= c \end{split}", r"\begin{aligned} a &= b \\ &= c \end{aligned}"),
        (r"\begin{alignat*}{2} a &= b \end{alignat*}", r"\begin{aligned} a &= b \end{aligned}"),
        (r"\mathop{\mathrm{E}}\limits_x", r"\operatorname*{E}_x"),
    ],
)
def test_other_spellings_of_latex(latex, same):
    assert formula(latex, block=True) == formula(same, block=True)


@pytest.mark.parametrize(
    "latex", [r"\sum_{\substack{a \\ b}}", r"\begin{eqnarray*} &a& \\ &b& \end{eqnarray*}"]
)
def test_stacks(latex):
    assert list(map(letters, found(formula(latex, block=True), "mtr"))) == ["a", "b"]


def test_marks_and_colours():
    marked = found(formula(r"\cancel{2} \boxed{\color{wrong} x} \tag{3}", block=True), "menclose")
    assert [each[1]["notation"] for each in marked] == ["updiagonalstrike", "box"]
    assert "var(--wrong)" in str(marked)


@pytest.mark.parametrize(
    ("latex", "says"),
    [
        (r"\fraq12", r"unknown command.*fraq"),
        (r"\frac{a", "closing"),
        ("{" * 2000 + "}" * 2000, "nested"),
        (r"\sqrt" * 900 + " x", "nested|read"),
        ("x" * 6000, "longer"),
    ],
    ids=range(5),
)
def test_what_cannot_be_set_is_refused(latex, says):
    with pytest.raises(ValueError, match=says):
        formula(latex)
