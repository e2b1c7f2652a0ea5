"""Steps 1 and 2: a customer's ranking, and the sectors into which the drinks cut the plane."""

import math
from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.figures.contract import Floats, Picture, Rows
from lsr.figures.drawing import Drawing, Number, share
from lsr.figures.request import View
from lsr.figures.settings import Placed, Values
from lsr.plane import sectors
from lsr.rankings import order_from_ranks, pair_normals, rank
from lsr.sampling import CAFE_DRINKS
from lsr.scoring import first_shares
from lsr.topics.cafe.experiment import parse_rows
from lsr.topics.cafe.letters import letter
from lsr.topics.home.cafe import CAFE, STEP, drawn, listed, taste_setting

COCOA = CAFE_DRINKS.index("Cocoa")
TASTE = taste_setting((1.9, 1.2))


@dataclass(frozen=True)
class CustomerPicture(Picture, script="customer.js"):
    rows: Rows
    x: Floats


@dataclass(frozen=True)
class DrinksPicture(CustomerPicture, script="drinks.js"):
    pass


def customer(settings: Values) -> Drawing:
    W, x = CAFE.weights, np.array(settings.x)
    ranks = rank(W, [x])[0]
    order = order_from_ranks(ranks).tolist()
    told = Drawing(
        numbers=[Number("favourite", "This customer's favourite", order[0], CAFE_DRINKS[order[0]])],
        caption=f"This customer's ranking: {listed(order)}.",
        facts={"sweet": x[0], "hot": x[1], **_by_drink("score", W @ x), **_by_drink("place", ranks)},
    )
    return drawn(CustomerPicture(W, x), told)


def drinks(settings: Values) -> Drawing:
    W = CAFE.weights if settings.drinks is None else np.reshape(settings.drinks, (CAFE.k, 2))
    count, shares = len(sectors(pair_normals(W)).width), first_shares(W)
    order = order_from_ranks(rank(W, [settings.x])[0]).tolist()
    orders = f"of {math.factorial(CAFE.k)} possible orders"
    told = Drawing(
        numbers=[
            Number("rankings", "Rankings that occur", count, str(count), orders),
            share("cocoa_first", "Cocoa comes first for", shares[COCOA], "of customers"),
        ],
        caption=f"Everyone in the customer's sector ranks: {listed(order)}.",
        facts=_by_drink("first", shares),
    )
    return drawn(DrinksPicture(W, settings.x), told)


def _by_drink(name: str, values: Array) -> dict[str, float]:
    return {f"{name}_{letter(label).lower()}": value for label, value in enumerate(values)}


_ARROWS = Placed(
    "drinks",
    "Drinks",
    None,
    lambda text, _: parse_rows(text, CAFE.k),
    help="Each drink's sweetness and heat, twelve numbers in all",
)
CUSTOMER = View("A customer", customer, [STEP, TASTE])
DRINKS = View("The drinks", drinks, [STEP, TASTE, _ARROWS])
