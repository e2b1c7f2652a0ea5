"""The first page: the steps of the café story, and then the overview."""

from lsr.figures.contract import Query
from lsr.figures.request import Topic
from lsr.figures.settings import Adjusted, Values
from lsr.topics.home.cafe import STEP
from lsr.topics.home.overview import OVERVIEW
from lsr.topics.home.story import STEPS

_EXPERIMENT = {"d", "k", "eta", "noise", "n", "seed", "w"}


def _upgrade(query: dict[str, str]) -> dict[str, str]:
    """A visitor with no experiment yet starts the story, and takes the café along to the other pages."""
    return query if _EXPERIMENT & query.keys() else {"step": "1", "w": "cafe", **query}


def _choose(query: Query) -> str:
    if "step" not in query:
        return "overview"
    try:
        step = STEP.parse(query["step"], Values())
    except Adjusted as nearest:
        step = nearest.value
    return list(STEPS)[step - 1]


TOPIC = Topic({**STEPS, "overview": OVERVIEW}, choose=_choose, upgrade=_upgrade)
