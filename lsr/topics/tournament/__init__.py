"""The figures of /tournament: where the pairs' verdicts form a cycle, and what repairing it costs."""

from functools import partial

from lsr.figures.request import Topic, View
from lsr.topics.cafe.experiment import CAFE_OPENING
from lsr.topics.tournament.cost import cost
from lsr.topics.tournament.lines import SETTINGS
from lsr.topics.tournament.verdicts import verdicts

TOPIC = Topic(
    {
        "repair": View("A cycle and its repair", verdicts, SETTINGS),
        "steps": View("The repair, step by step", verdicts, SETTINGS),
        "cost": View("The error before and after repair", cost, SETTINGS),
        "turn": View("Turn a line", partial(verdicts, turnable=True), SETTINGS),
        "methods": View("Four ways to repair", partial(verdicts, with_code=True), SETTINGS),
    },
    opening={**CAFE_OPENING, "n": "20", "seed": "173"},
)
