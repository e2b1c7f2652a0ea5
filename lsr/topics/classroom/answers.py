"""A class's answers as settings. The presenter's browser adds a room's to each request, and to no address."""

import re
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.settings import Placed, Values, Whole, parse_numbers
from lsr.rankings import ranks_from_order, ranks_from_scores
from lsr.sampling import CAFE_DRINKS
from lsr.topics.cafe.experiment import CAFE_AXES
from lsr.topics.home.cafe import CAFE

SEATS = 1_000
TASTE_REACH = 2.0  # a taste is a point of the square from −2 to 2
LETTERS = "ABCDEF"
LOOK: dict[str, Any] = {"names": CAFE_DRINKS, "axes": CAFE_AXES}
Taste = tuple[float, float, str]


def checked_taste(sweet: float, hot: float, order: str) -> Taste:
    if not (abs(sweet) <= TASTE_REACH and abs(hot) <= TASTE_REACH):
        raise ValueError(f"a taste is two numbers from −{TASTE_REACH:g} to {TASTE_REACH:g}")
    if sorted(order) != list(LETTERS):
        raise ValueError(f"a ranking has each of the letters {LETTERS} once")
    return round(sweet, 2), round(hot, 2), order


def _each(text: str) -> list[str]:
    if len(answers := [] if text == "none" else text.split("~")) > SEATS:
        raise ValueError(f"a class has at most {SEATS:,} answers")
    return answers


def _read_taste(text: str) -> Taste:
    if not (parts := re.fullmatch(r"([^_]+_[^_]+)_(\w+)", text)) or len(at := parse_numbers(parts[1])) != 2:
        raise ValueError("an answer is a taste and a ranking, such as 1.2_0.5_CBDFAE")
    return checked_taste(at[0], at[1], parts[2])


def _read_lines(text: str, _: Values) -> tuple[float, ...]:
    return tuple(angle for each in _each(text) for angle in parse_numbers(each)[:1])


TASTES_GIVEN = Placed(
    "tastes",
    "The class's answers",
    None,
    lambda text, _: tuple(map(_read_taste, _each(text))),
    help="Each as 1.2_0.5_CBDFAE, joined by ~, or none. Without it the class is simulated.",
)
LINES_GIVEN = Placed(
    "lines",
    "The class's lines",
    None,
    _read_lines,
    help="Each in degrees, joined by ~, or none. Without it the class is simulated.",
)
PEOPLE = Whole(
    "people",
    "Simulated people",
    40,
    (0, 2, 5, 10, 20, 40, 80, 200, 500),
    help="The size of the simulated class",
    shown=lambda values: getattr(values, "tastes", None) is None and getattr(values, "lines", None) is None,
)


def tastes_of(settings: Values) -> tuple[Array, Array]:
    """Points and ranks. Simulated people score the café's drinks as the story does, plus Gumbel noise."""
    if settings.tastes is not None:
        orders = [[LETTERS.index(each) for each in order] for *_, order in settings.tastes]
        ranks = ranks_from_order(orders) if orders else np.empty((0, CAFE.k), int)
        return np.reshape([taste[:2] for taste in settings.tastes], (-1, 2)), ranks
    places, whims = np.random.default_rng(0).spawn(2)
    X = places.uniform(-0.9 * TASTE_REACH, 0.9 * TASTE_REACH, (settings.people, 2)).round(2)
    return X, ranks_from_scores(X @ CAFE.weights.T + 1.5 * whims.gumbel(size=(len(X), CAFE.k)))
