"""Which figure a link to the first page means, and what the visitor takes from the story to other pages."""

from lsr.figures.contract import Query
from lsr.figures.request import Request
from lsr.figures.settings import Adjusted, Values, as_text
from lsr.topics.home.cafe import CAFE, STEP
from lsr.topics.home.cost import COST
from lsr.topics.home.fit import FIT
from lsr.topics.home.line import GUESS, LEARNER
from lsr.topics.home.overview import OVERVIEW
from lsr.topics.home.pairs import PAIRS
from lsr.topics.home.pulls import PULLS
from lsr.topics.home.taste import CUSTOMER, DRINKS
from lsr.topics.home.theorem import THEOREM

_STEPS = {
    "customer": CUSTOMER,
    "drinks": DRINKS,
    "guess": GUESS,
    "learner": LEARNER,
    "pairs": PAIRS,
    "theorem": THEOREM,
}
_PARTS = {"pulls": PULLS, "fit": FIT, "cost": COST}
VIEWS = {**_STEPS, **_PARTS, "overview": OVERVIEW}
_EXPERIMENT = {"d", "k", "eta", "noise", "n", "seed", "w"}


def upgraded(query: dict[str, str]) -> dict[str, str]:
    """A link with no experiment starts the story, unless it asks for the overview, which then shows the café."""
    wants_overview = query.pop("view", "") == "overview"
    if _EXPERIMENT & query.keys():
        return query
    start = {"w": "cafe", "n": str(CAFE.n), "seed": str(CAFE.seed)} if wants_overview else {"step": "1"}
    return start | query


def view_of(query: Query) -> str:
    if "step" not in query:
        return "overview"
    if query.get("part") in _PARTS:
        return query["part"]
    try:
        step = STEP.parse(query["step"], Values())
    except Adjusted as nearest:
        step = nearest.value
    return list(_STEPS)[step - 1]


def handed_on(request: Request) -> Query:
    """The drinks that the visitor has dragged, as the experiment's true arrows."""
    drinks = vars(request.values).get("drinks")
    return {"w": as_text(("cafe", *drinks))} if drinks else {}
