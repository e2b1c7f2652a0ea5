"""The laboratory: one assumption broken at a time, and the paper's two open questions."""

from lsr.figures.request import Topic
from lsr.topics.lab.breaks import BEND, FEATURES, NOISE, PARTIAL
from lsr.topics.lab.log_concave import LEMMA
from lsr.topics.lab.whole import WHOLE

TOPIC = Topic(
    {"features": FEATURES, "noise": NOISE, "bend": BEND, "partial": PARTIAL, "whole": WHOLE, "lemma": LEMMA},
    separate=("grid",),
)
