"""The figures of /halfspaces: how one pair's line is learned, and why logistic regression will not do."""

from functools import partial

from lsr.figures.request import Topic, View
from lsr.topics.cafe.experiment import CAFE_OPENING, experiment_settings, pair_setting
from lsr.topics.halfspaces.all_pairs import all_pairs
from lsr.topics.halfspaces.bias import BIAS, DECOY
from lsr.topics.halfspaces.learning import watch
from lsr.topics.halfspaces.pulls import PULLS

_SETTINGS = (*experiment_settings(), pair_setting("AB"))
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
    opening={**CAFE_OPENING, "pair": "BC"},
)
