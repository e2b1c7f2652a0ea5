import re

import numpy as np
import pytest

import lsr
from lsr.figures.settings import Choice, Seed, Values, given
from lsr.proofs.outline import STEP_OF, STEPS
from lsr.topics.links import request_for
from lsr.topics.proof import knobs
from lsr.topics.proof.evidence import DEMONSTRATIONS, shows
from tests.topics.checks import check_code, check_figure

HOLDING = {shown.step.id: shown for shown in DEMONSTRATIONS if not shown.printed}
# Lemma 17 holds as printed; tests/proofs/test_statements.py has its example.
MISPRINTED = [each.id for each in STEPS.values() if each.printed and each.id != "lemma-17"]
# The experiment is kept small here. tests/proofs/test_sides.py takes the chains to other sizes.
SMALL = {"d": (2, 3, 5), "k": (2, 3, 5), "n": (10, 40, 300), "points": (3, 20, 30)}


def random_settings(shown, rng, degenerate):
    """Degenerate settings are at the ends of their ranges, or on a grid so coarse that much coincides."""
    values = Values()
    for each in shown.settings:
        if isinstance(each, knobs.Members):
            members = np.flatnonzero(rng.random(int(each.high) + 1) < rng.choice([0, 0.1, 0.5, 1]))
            value = members.tolist() or "none"
        elif isinstance(each, knobs.Numbers):
            grid = np.linspace(each.low, each.high, rng.choice([1, 2, 3, 5]) if degenerate else 301)
            value = rng.choice(grid, len(each.start(values))).round(each.decimals).tolist()
        elif isinstance(each, Choice):
            value = str(rng.choice(list(given(each.options, values))))
        elif isinstance(each, Seed):
            value = int(rng.integers(1000))
        else:
            stops = list(given(each.stops, values))
            stops = [stop for stop in stops if stop <= max(*SMALL.get(each.name, [np.inf]), stops[0])]
            value = rng.choice([stops[0], stops[-1]] if degenerate else stops).item()
        setattr(values, each.name, value)
    return vars(values)


def try_step(name, trials):
    rng = np.random.default_rng(list(STEPS).index(name))
    for trial in range(trials):
        figure = lsr.figure("proof", step=name, **random_settings(HOLDING[name], rng, trial % 2))
        check_figure(figure)
        assert np.isfinite(list(figure.numbers.values())).all(), figure
        assert b"null," not in re.sub(rb'"(only|previous|next)":null|"charts".*', b"", figure.drawing.json), (
            figure
        )
        assert figure.numbers.get("left", 0) <= figure.numbers.get("right", 0) + 2e-10, figure


@pytest.mark.parametrize("name", STEPS)
def test_every_step_holds_at_random_and_degenerate_settings(name):
    try_step(name, 6)


@pytest.mark.long
@pytest.mark.parametrize("name", STEPS)
def test_every_step_holds_at_many_more(name):
    try_step(name, 150)


@pytest.mark.parametrize("name", STEPS)
def test_every_step_has_its_sides_and_something_to_move(name):
    figure, stated = lsr.figure("proof", step=name), STEPS[name]
    check_code(figure)
    wanted = {"measured", "growth", "ratio"} if stated.hides_constant else {"left", "right"}
    assert figure.numbers.keys() & {"measured", "growth", "ratio", "left", "right"} == (
        wanted if stated.left else set()
    )
    picture = figure.drawing.picture
    handles = [handle for sketch in picture.sketches for handle in sketch.handles]
    assert handles
    assert len({handle.label for handle in handles}) == len(handles)
    assert {handle.setting for handle in handles} <= picture.ranges.keys()
    drawn = {shape.get("part", shape["colour"]) for sketch in picture.sketches for shape in sketch.shapes}
    assert {part for lights, _ in stated.why for part in lights.split()} <= drawn
    assert len(picture.sketches) + len(figure.drawing.charts) - picture.further <= 2
    controls = [each for each in figure.request.controls(figure.drawing) if each["place"] != "more"]
    # The figure's menu is one more, and so is the rail's "More settings".
    assert len(controls) + 1 + any(each["place"] == "rail" for each in controls) <= 10


def test_a_step_opens_by_any_of_its_names():
    for name, wanted in {**STEP_OF, "Lemma 7": STEPS["lemma-7"], "CLAIM-10": STEPS["claim-3"]}.items():
        request = request_for("proof", {"step": name})
        assert (request.view, request.notices) == (wanted.id, ())
    with pytest.raises(ValueError, match="step=lemma-20 was ignored: choose from map, definition-1"):
        lsr.figure("proof", step="lemma-20")


def test_another_step_starts_afresh_and_keeps_the_experiment():
    request = request_for("proof?step=claim-3&xi=2&printed=0&k=9").changed({"step": "claim-4"})
    assert (request.query, request.notices) == ({"k": "9", "step": "claim-4"}, ())


def test_rows_placed_by_hand_stay_when_labels_are_added():
    request = request_for("proof?step=lemma-17&labels=2&rows=0.1_0.2_0.3_0.4").changed({"labels": 3})
    assert request.values.rows == (0.1, 0.2, 0.3, 0.4, *knobs.ROWS[2])


@pytest.mark.parametrize("name", MISPRINTED)
def test_each_counterexample_breaks_the_print_and_leads_to_the_repair(name):
    broken = lsr.figure("proof", step=name, printed=1)
    assert broken.numbers["printed_left"] > broken.numbers["printed_right"] + 1e-3
    assert "left" not in broken.numbers
    (repair,) = broken.drawing.buttons
    repaired = lsr.figure(broken.request.changed(repair.sets).link).numbers
    assert repaired["left"] <= repaired["right"] if "left" in repaired else repaired["growth"] > 0


@pytest.mark.parametrize(
    ("link", "left", "right"),
    [
        ("entropy&faces=4&dividers=0.25_0.5_0.75_1", np.log(5) ** 0.5, np.log(5) ** 0.5),
        ("claim-4&xi=0&width=180&bearing=0", 1 / (2 * np.pi), 1 / np.pi),
        ("claim-1&errors=30_0_0", 1 - 3**0.5 / 2, 2 * (np.pi / 6) ** 2),
        ("lemma-7&wrong=1", 1, 3),
        ("theorem-3&wrong=0", 1, 4),
        ("lemma-17&labels=3&r=1", 6 / (2 * (2 * np.pi) ** 0.5), 6),
        ("lemma-3&labels=2&theta=18", 0.1, 0.2),
        ("by-label&labels=2&r=2&theta=18", 0.1, 0.1),
        ("fact-2&phi=0.5", 1 / 3, 3 / 8),
    ],
)
def test_sides_that_can_be_worked_out_by_hand(link, left, right):
    numbers = lsr.figure(f"proof?step={link}").numbers
    assert (numbers["left"], numbers["right"]) == pytest.approx((left, right))


def test_lemma_16_counts_the_changes_of_place_that_the_top_r_needs():
    assert lsr.figure("proof", step="lemma-16", labels=2, r=2, theta=18).numbers["measured"] == pytest.approx(
        0.1
    )


def test_one_flipped_pair_can_make_the_linear_program_infeasible():
    assert lsr.figure("proof", step="lemma-10").numbers["feasible"] == 1
    flipped = [lsr.figure("proof", step="lemma-10", flipped=[point]) for point in range(14)]
    assert sum(figure.numbers["feasible"] for figure in flipped) < 7
    assert all(("infeasible" in figure.caption) != figure.numbers["feasible"] for figure in flipped)


@pytest.mark.parametrize(("name", "least"), [("entropy", 0.999), ("theorem-1", 0.05), ("fact-1", 0.78)])
def test_a_search_shows_its_progress_and_ends_at_a_link_to_its_worst_case(name, least):
    request = request_for("proof", {"step": name, "search": 1})
    *stages, last = request.drawings()
    shares = [stage.progress.share for stage in stages]
    assert len(shares) > 5
    assert shares == sorted(shares)
    assert least < last.values["left"] / last.values["right"] <= 1
    found = lsr.figure(request.changed(last.then).link)
    assert found.numbers == last.values
    assert f"In the worst case of {HOLDING[name].tries} tries" in found.caption


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name, shown in HOLDING.items() if shown.searched])
def test_no_search_breaks_a_step(name):
    figure = lsr.figure("proof", step=name, search=1)
    check_figure(figure)
    assert "fails" not in figure.caption


def test_every_explicit_inequality_can_be_searched():
    assert {name for name, shown in HOLDING.items() if not shown.searched} == {"our-estimators"}


@pytest.mark.parametrize("settings", [{}, {"d": 4, "k": 4, "route": "paper"}, {"k": 2, "eta": 0}])
def test_the_slack_has_a_rising_chart_for_each_theorem(settings):
    figure = lsr.figure("proof", step="slack", **settings)
    for theorem, chart in zip((3, 1, 2), figure.charts, strict=True):
        chain = max((trace.x for trace in chart.data if trace.mode == "lines+markers"), key=len)
        assert (np.diff(chain) > -1e-12).all()
        ends = [figure.numbers[f"{end}{theorem}"] for end in ("error", "bound")]
        assert [chain[0], chain[-1]] == pytest.approx(ends, abs=1e-9)
    assert figure.numbers["error1"] == lsr.figure("proof", step="theorem-1", **settings).numbers["left"]


def test_a_figure_with_no_text_is_an_error():
    with pytest.raises(ValueError, match="'lemma-20' has a figure, but no text"):
        shows("lemma-20")


def test_a_check_that_cannot_fail_is_called_an_illustration_and_offers_no_search():
    illustrations = {name for name, step in STEPS.items() if step.illustrates}
    assert illustrations == {"union", "lemma-3", "lemma-4", "lemma-8", "theorem-8"}
    for name in illustrations:
        figure = lsr.figure("proof", step=name)
        assert figure.caption.startswith("An illustration")
        assert not figure.drawing.buttons


@pytest.mark.parametrize("name", ["lemma-3", "by-label", "lemma-16", "lemma-1", "our-top-r"])
def test_the_rows_can_move_apart_and_not_only_turn(name):
    rigid, apart = (
        lsr.figure("proof", step=name, labels=2, theta=18, r=1, **more)
        for more in ({}, {"scatter": 0.2, "ways": [90, -90]})
    )
    first, second = knobs.ROWS[:2] @ [1, 1j]
    turn = np.angle(np.exp(0.1j * np.pi) + 0.4j / (first - second))
    measured = "measured" if STEPS[name].hides_constant else "left"
    assert (rigid.numbers[measured], apart.numbers[measured]) == pytest.approx((0.1, abs(turn) / np.pi))
    assert {"scatter", "ways"} <= set(HOLDING[name].searched)


@pytest.mark.parametrize("name", ["lemma-4", "lemma-3", "lemma-16", "lemma-1", "our-cones", "our-top-r"])
def test_the_logarithm_appears_beyond_the_plane_and_stays_under_our_bound(name):
    figure = lsr.figure("proof", step=name, r=1)
    limit, measured, plane = figure.drawing.charts[-1].series
    check_figure(figure)
    assert measured.low[0] < plane.y[0] < measured.high[0]
    assert measured.low[-1] > 2.5 * plane.y[-1]
    assert measured.y[-1] > 0.8 * limit.y[-1]


def test_lemma_6_shows_the_measured_cost_of_noise_between_the_two_rates():
    figure = lsr.figure("proof", step="lemma-6")
    lemma, least, measured = figure.drawing.charts[0].series
    assert [lemma.y[-1] / lemma.y[0], least.y[-1] / least.y[0]] == pytest.approx([5**6, 5**2])
    assert least.y[-1] < measured.high[-1] < lemma.y[-1]
    assert measured.low[-1] > 5 * measured.high[0]
    assert "our version of the one that the paper cites" in STEPS["lemma-6"].hint


def test_a_large_turn_that_gives_a_drink_its_first_wall_is_explained():
    rows = "0.36_-0.32_-0.54_-0.72_0.4_-0.34_-0.36_0.72_-0.5_0.12_0.31_0.31_0.53_-0.05"
    ways = "-65_-68_20_-43_-78_-116_-96"
    figure = lsr.figure(f"/proof?step=lemma-16&labels=7&r=1&rows={rows}&theta=11.8&scatter=0.16&ways={ways}")
    assert figure.numbers["measured"] > figure.numbers["growth"] == 0
    assert "only about tiny turns" in figure.caption
