"""The figures of /noise: what a report's flips look like, where they happen, and what they do to a learner."""

from lsr.figures.request import Topic, View
from lsr.topics.cafe.experiment import CAFE_OPENING
from lsr.topics.noise.adversary import ADVERSARY
from lsr.topics.noise.rates import SETTINGS, rates

TOPIC = Topic(
    {
        "rates": View("True rankings and reports", rates, SETTINGS),
        "map": View("Where flips happen", rates, SETTINGS),
        "gaps": View("Which pairs are flipped", rates, SETTINGS),
        "adversary": ADVERSARY,
    },
    opening=CAFE_OPENING,
)
