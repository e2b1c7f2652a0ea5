"""The class's figures, against direct calculation and at the edges."""

from itertools import combinations

import numpy as np
import pytest

import lsr
from lsr.topics.classroom.guess import held_out, verdict
from tests.topics.checks import check_figure

STAGES = [{"show": show} for show in ("dots", "pair", "pairs", "cycle", "arrows")] + [{"view": "guess"}]
_random = np.random.default_rng(1)
POINTS = _random.uniform(-2, 2, (12, 2)).round(2)
ORDERS = ["".join(_random.permutation(list("ABCDEF"))) for _ in POINTS]


def spelled(points, orders):
    return "~".join(f"{x}_{y}_{order}" for (x, y), order in zip(points, orders, strict=True)) or "none"


@pytest.mark.parametrize(
    ("tastes", "arrows", "guess"),
    [
        ("none", "No answers yet", "at least two"),
        (spelled(POINTS[:1], ORDERS[:1]), "too few", "at least two"),
        (spelled(POINTS[:2], ORDERS[:2]), "so few answers", "class of 2 is too small"),
        (spelled(POINTS[[0] * 12], ORDERS[:1] * 12), "the same ranking", "equally well"),
        (spelled(POINTS, ORDERS[:1] * 12), "the same ranking", "equally well"),
        (spelled(POINTS[[0] * 12], ORDERS), "the same taste", "the same taste"),
        (
            spelled(POINTS, [order.replace("E", "") + "E" for order in ORDERS]),
            "put Espresso tonic last",
            "interval",
        ),
    ],
    ids=["none", "one", "two", "identical", "one ranking", "one taste", "one drink last"],
)
def test_odd_classes_get_a_sensible_screen(tastes, arrows, guess):
    figures = [lsr.figure("classroom", tastes=tastes, **stage) for stage in STAGES]
    for figure in figures:
        check_figure(figure)
        assert not figure.drawing.picture.simulated
    assert arrows in figures[-2].drawing.caption
    assert guess in figures[-1].drawing.caption


def test_the_cycle_is_one_in_the_lines_that_are_drawn():
    picture = lsr.figure("classroom", tastes=spelled(POINTS, ORDERS), show="cycle").drawing.picture
    leads = dict(zip(combinations(range(6), 2), picture.lines @ [*picture.cycle.at, 1], strict=True))
    leads |= {(j, i): -lead for (i, j), lead in leads.items()}
    a, b, c = picture.cycle.drinks
    assert min(leads[a, b], leads[b, c], leads[c, a]) > 0
    assert picture.cycle.at.tolist() in POINTS.tolist()


def test_a_guess_does_not_depend_on_its_owner_s_ranking_and_is_scored_against_it():
    one, other = (
        lsr.figure("classroom", view="guess", tastes=spelled(POINTS, [first, *ORDERS[1:]]))
        for first in (ORDERS[0], ORDERS[0][::-1])
    )
    guesses = one.drawing.picture.guesses
    assert (guesses[0], guesses != other.drawing.picture.guesses) == (other.drawing.picture.guesses[0], True)
    hits = [
        guess.index(a) < guess.index(b)
        for guess, said in zip(guesses, ORDERS, strict=True)
        for a, b in combinations(said, 2)
    ]
    assert one.numbers["arrows"] == pytest.approx(np.mean(hits))


def test_the_lines_are_the_story_s_and_are_hidden_until_the_reveal():
    hidden, shown = (lsr.figure("classroom", view="lines", lines="0~300", revealed=flag) for flag in (0, 1))
    story = lsr.figure("story", step=3, line=300, checked=1)
    assert (hidden.drawing.picture.lines, hidden.drawing.picture.truth) == ((), ())
    assert lsr.figure("classroom", view="lines", lines="300", revealed=1).drawing.caption.count(
        story.drawing.numbers[1].text
    )
    assert np.allclose(shown.drawing.picture.lines, [[1, 0], [0.5, -(0.75**0.5)]])


@pytest.mark.long
@pytest.mark.parametrize("people", [10, 30])
def test_taste_is_seldom_said_to_help_when_it_cannot(people):
    random, claims = np.random.default_rng(people), 0
    for _ in range(100):
        X, ranks = (
            random.uniform(-2, 2, (people, 2)),
            random.permuted(np.tile(np.arange(1, 7), (people, 1)), axis=1),
        )
        arrows, constant = (
            lsr.kendall_distance(held_out(name, X, ranks), ranks) for name in ("proper", "constant")
        )
        claims += verdict(constant - arrows).startswith("Taste helps")
    assert claims <= 7  # at the stated 2.5%, more has a chance of 0.4%
