"""The notebook's worked solution passes its checks, and each common slip is told what is wrong."""

import ast
import re

import nbformat
import pytest
from nbconvert.preprocessors import CellExecutionError, ExecutePreprocessor

import lsr
from tools.exercise_notebook import PATH, SOURCE, notebook

FUNCTIONS = ["verdicts", "band_step", "repair", "cone_program"]
MARGIN, FUNNEL = ", difference @ v >= 1", "difference @ v >= (1 - phi) * cp.norm(difference), "
SCALED = "W.value / np.linalg.norm(W.value)"
COMPARED = "np.where(ranks[:, i] < ranks[:, j], 1, -1)"
# Each is the solution with one text replaced by another, and words of the message that it must get.
SLIPS = [
    ("verdicts", COMPARED, "np.sign(ranks[:, i] - ranks[:, j])", "sign is reversed"),
    ("verdicts", COMPARED, "ranks[:, i] < ranks[:, j]", "False and True"),
    ("verdicts", COMPARED, "ranks[:, j] - ranks[:, i]", "not by how many"),
    ("verdicts", "return", "ranks = ranks.argsort(axis=1); return", "entries of an order"),
    ("verdicts", "ranks[:, i] < ranks[:, j]", "ranks[i] < ranks[j]", "has the shape"),
    ("verdicts", "ranks[:, i] < ranks[:, j]", "ranks[:, 0] < ranks[:, 1]", "the verdict should be"),
    ("verdicts", "return ", "", "returned None"),
    ("band_step", "< b", "< np.inf", "every customer"),
    ("band_step", "< b", "> b", "outside the strip"),
    ("band_step", "np.abs(X @ w)", "X @ w", "only one edge"),
    ("band_step", " / np.linalg.norm(moved)", "", "Scale it to length 1"),
    ("band_step", "w + alpha", "w - alpha", "against the pull"),
    ("band_step", "moved = w + alpha", "moved = w; w += alpha", "changed `w` itself"),
    ("band_step", "alpha * ", "", "step size"),
    ("band_step", " / strip.sum()", "", "added the pulls up"),
    ("band_step", "strip.sum()", "len(X)", "all the customers"),
    ("band_step", "(0.5 - eta)", "0", "left out the term"),
    ("band_step", "(0.5 - eta)", "(eta - 0.5)", "wrong sign"),
    ("band_step", "(0.5 - eta)", "0.5", "left out η"),
    ("band_step", "(0.5 - eta)", "(1 - eta)", "the answer is"),
    ("band_step", "y[strip] / 2", "y[strip]", "y/2"),
    ("band_step", "np.sign", "", "only its sign"),
    ("band_step", "moved / np.linalg.norm(moved)", "w", "did not move"),
    ("band_step", "not strip.any()", "False", "nobody is in the strip"),
    ("repair", "np.argsort(order) + 1", "order", "returned the order"),
    ("repair", "np.argsort(order) + 1", "np.array(order) + 1", "returned the order"),
    ("repair", " + 1", "", "count from 0"),
    ("repair", "np.argsort(order)", "np.argsort(order[::-1])", "upside down"),
    ("repair", "rng.choice(drinks)", "drinks[0]", "pivot at random"),
    ("repair", "rng.choice(drinks)", "drinks[-1]", "pivot at random"),
    ("repair", "*sort(better), pivot, *sort(worse)", "*better, pivot, *worse", "With no cycle"),
    ("repair", "np.argsort(order) + 1", "beats.sum(axis=0) + 1", "a tie or a gap"),
    ("cone_program", MARGIN, "", "loophole"),
    ("cone_program", MARGIN, ", cp.norm(W, 'fro') <= 1", "loophole"),
    ("cone_program", "W = cp.Variable((k, d))", "return np.zeros((k, d))", "loophole"),
    ("cone_program", MARGIN, f"{MARGIN}, cp.norm(W, 'fro') <= 1", "scale W after solving"),
    ("cone_program", FUNNEL, "", "its funnel allows"),
    ("cone_program", "(1 - phi)", "phi", "its funnel allows"),
    ("cone_program", "(1 - phi)", "np.cos(phi)", "factor is 1 − φ"),
    ("cone_program", "W[i] - W[j]", "W[j] - W[i]", "point backward"),
    ("cone_program", SCALED, "W.value", "add up to 1"),
    ("cone_program", SCALED, "W", "W.value"),
    ("cone_program", "None if W.value is None else ", "", "Return None then"),
]
# Other ways to be right.
VARIANTS = [
    ("verdicts", COMPARED, "[1 if row[i] < row[j] else -1 for row in ranks]"),
    ("band_step", "(pulls @ X[strip]) / strip.sum()", "np.mean(pulls[:, None] * X[strip], axis=0)"),
    ("repair", "rng.choice(drinks)", "drinks[rng.integers(len(drinks))]"),
    ("repair", "np.argsort(order) + 1", "[order.index(drink) + 1 for drink in range(len(beats))]"),
    ("cone_program", "cp.Minimize(0)", "cp.Minimize(cp.sum_squares(W))"),
    ("cone_program", "solver=cp.CLARABEL", "solver=cp.SCS"),
]


def code_of(book):
    return [cell.source for cell in book.cells if cell.cell_type == "code"]


def definition(book, function):
    return next(source for source in code_of(book) if source.startswith(f"def {function}("))


@pytest.fixture(scope="module")
def solved():
    """The names that the solved notebook ends with."""
    names = {}
    for source in code_of(notebook(solved=True)):
        exec(source, names)
    return names


def check(solved, function, source):
    names = dict(solved)
    exec(source, names)
    solved[f"check_{function}"](names[function])


def altered(function, old, new):
    source = definition(notebook(solved=True), function)
    assert source.count(old) == 1
    return source.replace(old, new)


def test_the_notebook_is_up_to_date_and_gives_no_solution_away():
    book = nbformat.read(PATH, 4)
    nbformat.validate(book)
    assert book == notebook(), "run `make docs`"
    for function in FUNCTIONS:
        _docstring, statement = ast.parse(definition(book, function)).body[0].body
        assert isinstance(statement, ast.Raise)


def test_it_needs_only_the_packages_public_names():
    code = "\n".join(code_of(notebook(solved=True)))
    assert set(re.findall(r"\blsr\.(\w+)", code)) <= set(lsr.__all__)
    imported = set(re.findall(r"(?m)^(?:from|import) (\w+)", code))
    assert imported == {"itertools", "numpy", "cvxpy", "plotly", "lsr"}
    assert not imported & {path.stem for path in SOURCE.iterdir()}


def test_the_solved_pipeline_does_what_the_last_cell_says(solved):
    errors = {name: [each.mean() for each in by_n.values()] for name, by_n in solved["errors"].items()}
    average = errors.pop("plain average")
    assert average[-1] > 0.7 * average[-2]
    for curve in errors.values():
        assert curve == sorted(curve, reverse=True)
        assert curve[-1] < min(average[-1], curve[0]) / 10
    assert lsr.feedback_arc_set(solved["beats"], "exact").reversed_arcs, "the repair's figure needs a cycle"


@pytest.mark.parametrize("function", FUNCTIONS)
def test_an_empty_function_is_told_so(solved, function):
    with pytest.raises(solved["NotRightYet"], match=f"`{function}` is not written yet"):
        check(solved, function, definition(notebook(), function))


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize(("function", "old", "new", "message"), SLIPS)
def test_a_slip_is_named(solved, function, old, new, message):
    with pytest.raises(solved["NotRightYet"], match=re.escape(message)):
        check(solved, function, altered(function, old, new))


@pytest.mark.parametrize(("function", "old", "new"), VARIANTS)
def test_another_right_answer_passes(solved, capsys, function, old, new):
    check(solved, function, altered(function, old, new))
    assert capsys.readouterr().out.startswith("✓")


@pytest.mark.long
def test_in_a_kernel_the_solution_draws_five_figures_and_the_exercise_stops_at_its_first_check(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(SOURCE.parent.parent))
    kernel, where = ExecutePreprocessor(timeout=300, startup_timeout=300), {"metadata": {"path": tmp_path}}
    book, _ = kernel.preprocess(notebook(solved=True), where)
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    assert sum("application/vnd.plotly.v1+json" in output.get("data", {}) for output in outputs) == 5
    assert not [output for output in outputs if output.get("name") == "stderr"]
    with pytest.raises(CellExecutionError, match="✗ `verdicts` is not written yet"):
        kernel.preprocess(notebook(), where)
