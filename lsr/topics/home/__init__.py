"""The first page: the figures of the café story, and the overview."""

from lsr.figures.request import Topic
from lsr.topics.home.story import VIEWS, handed_on, upgraded, view_of

TOPIC = Topic(VIEWS, choose=view_of, upgrade=upgraded, hand_on=handed_on)
