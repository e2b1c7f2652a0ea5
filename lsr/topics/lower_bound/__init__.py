"""Customers who tell a learner nothing about each other (Theorems 7 to 9)."""

from functools import partial

from lsr.figures.request import Topic, View
from lsr.topics.lower_bound.shatter import SETTINGS, shatter

TOPIC = Topic(
    {
        "staggered": View("Difficult customers", partial(shatter, "staggered"), SETTINGS),
        "even": View("Evenly spaced, as printed", partial(shatter, "even"), SETTINGS),
    },
    tab="placement",
)
