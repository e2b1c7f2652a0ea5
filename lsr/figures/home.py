"""The first page."""

from lsr.figures.overview import OVERVIEW
from lsr.figures.request import Topic

TOPIC = Topic({"overview": OVERVIEW})
