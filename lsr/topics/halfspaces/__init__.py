"""The figures of /halfspaces: how one pair's line is learned, and why logistic regression will not do."""

from dataclasses import replace
from functools import partial

from lsr.figures.request import Topic, View
from lsr.figures.settings import Values
from lsr.topics.cafe.experiment import CAFE_OPENING, Experiment, experiment_settings, pair_setting
from lsr.topics.halfspaces.all_pairs import all_pairs
from lsr.topics.halfspaces.bias import BIAS, DECOY
from lsr.topics.halfspaces.learning import watch
from lsr.topics.halfspaces.pulls import PULLS


def _first_pair(settings: Values) -> str:
    """The café as it opens goes on with the story's pair."""
    return "BC" if Experiment.of(settings) == Experiment(w="cafe") else "AB"


_SETTINGS = (*experiment_settings(), replace(pair_setting(None), default=_first_pair, pinned=True))
TOPIC = Topic(
    {
        "learn": View("Watch a line being learned", watch, _SETTINGS),
        "pulls": PULLS,
        "bias": BIAS,
        "all": View("All pairs", all_pairs, experiment_settings()),
        "decoy": DECOY,
        "strips": View("The sharp and the soft strip", partial(watch, with_code=True), _SETTINGS),
    },
    separate=("pair",),
    opening=CAFE_OPENING,
)
