"""How much data it takes: sweeps over N, d, k and η, and the search for a sufficient N."""

from lsr.figures.request import Topic
from lsr.topics.cafe.experiment import CAFE_OPENING
from lsr.topics.samples.closing_in import CLOSING_IN
from lsr.topics.samples.enough import ENOUGH
from lsr.topics.samples.sweeps import view

_TITLES = {"n": "More customers", "d": "More taste features", "k": "More drinks", "eta": "More noise"}


def _upgrade(query: dict[str, str]) -> dict[str, str]:
    """In older links `learner` named the ranker. It now names the halfspace learner, as on other pages."""
    if query.get("learner", "").casefold() in ("logistic", "improper", "proper", "joint"):
        query.setdefault("ranker", query.pop("learner"))
    return query


TOPIC = Topic(
    {**{over: view(over, title) for over, title in _TITLES.items()}, "enough": ENOUGH, "cafe": CLOSING_IN},
    upgrade=_upgrade,
    separate=("grid",),
    opening=CAFE_OPENING,
)
