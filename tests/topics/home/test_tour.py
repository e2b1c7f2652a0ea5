"""What the tour's slides say of their figures, and the links that lead to them."""

from pathlib import Path

import numpy as np
import pytest

import lsr
from lsr.learn.logistic import logistic_halfspaces
from lsr.lessons.catalogue import lesson_files, load
from lsr.lessons.check import check, scope_of
from lsr.lessons.slides import slide_showing
from lsr.painted import painted_noise, painting_from
from lsr.rankings import angles
from lsr.topics.home.cafe import CROWDS
from lsr.topics.links import request_for

TOUR = load(lesson_files()["tour"])
RELEASED = load(Path(__file__).with_name("tour-v1.md"))


def slide(slug):
    return TOUR.sections[TOUR.place(slug)]


def figure_of(slug, **changes):
    return lsr.figure(slide(slug).figure.request.link, **changes)


def is_solved(slug, **changes):
    scope = scope_of(figure_of(slug, **changes))
    return all(goal.expression.value(scope) for goal in slide(slug).questions[0].goals)


def test_the_released_tour_still_passes():
    assert all(check(RELEASED))


def test_a_released_slides_number_and_title_open_the_slide_with_its_figure():
    for number, old in enumerate(RELEASED.sections, start=1):
        assert TOUR.place(str(number)) == TOUR.place(old.slug), old.title
        new = slide(old.slug).figure.request
        assert (new.path, new.view) == (old.figure.request.path, old.figure.request.view)
        assert new.query.get("part") == old.figure.query.get("part")


@pytest.mark.parametrize(
    ("link", "slug"),
    [
        ("/", "a-café-ranks-its-drinks"),
        ("/?step=2&x=1_1", "six-arrows-decide-every-ranking"),
        ("/?step=3", "the-matrix-is-hidden"),
        ("/?step=4&customers=640", "a-learner-places-the-line"),
        ("/?step=5", "a-line-for-every-pair"),
        ("/?step=5&part=nonsense", "a-line-for-every-pair"),
        ("/?step=5&part=cycle", "verdicts-can-go-round-in-a-circle"),
        ("/?step=5&part=repair", "repairing-a-cycle"),
        ("/?step=5&part=matrix", "one-matrix-again"),
        ("/?step=99", "what-it-promises"),
    ],
)
def test_a_step_opens_its_slide(link, slug):
    assert slide_showing("tour", request_for(link)) == slug


@pytest.mark.parametrize(
    ("slug", "name", "values"),
    [
        ("a-learner-places-the-line", "customers", CROWDS),
        ("one-matrix-again", "customers", CROWDS),
        ("a-strip-that-narrows", "round", range(13)),  # round 0 is the finished learner, and does not count
    ],
)
def test_a_solution_is_the_first_value_that_does_the_task(slug, name, values):
    first = next(value for value in values if is_solved(slug, **{name: value}))
    assert slide(slug).questions[0].changes == {name: str(first)}


@pytest.mark.parametrize("paint", ["worst", "all"])
def test_the_draw_that_tilts_logistic_regression_is_a_typical_one(paint):
    figure = figure_of("the-usual-learner-is-fooled", paint=paint)
    truth, settings = figure.drawing.picture.truth, figure.request.values
    noise = painted_noise(painting_from(figure.drawing.picture.paint), truth)
    draws = [
        lsr.sample([truth, -truth], settings.customers, noise, settings.eta, seed=seed) for seed in range(60)
    ]
    tilts = [np.degrees(angles(logistic_halfspaces(each.X, each.ranks)[0], truth)) for each in draws]
    low, high = np.quantile(tilts, [0.25, 0.75])
    assert low < figure.numbers["logistic_tilt"] < high


def test_the_measured_tilt_and_its_limit_are_told_apart():
    section = slide("more-customers-help-only-one-of-them")
    assert {"logistic_tilt", "limit_tilt"} <= {name for each in section.live for name in each.names}
    assert "the difference is luck" in str(section.text)


def test_the_customer_who_is_moved_across_the_line_changes_one_verdict():
    before = figure_of("a-line-for-every-pair").drawing.picture
    after = figure_of(
        "a-line-for-every-pair", **slide("a-line-for-every-pair").questions[0].changes
    ).drawing.picture
    changed = np.flatnonzero((before.normals @ before.x > 0) != (after.normals @ after.x > 0))
    assert list(changed) == [np.abs(before.normals @ before.x).argmin()]
