"""A class as the data: the projector's figures for a room. With no room's answers they show a simulated class."""

from lsr.figures.request import Topic
from lsr.topics.classroom.guess import GUESS
from lsr.topics.classroom.lines import LINES
from lsr.topics.classroom.tastes import TASTES

TOPIC = Topic({"tastes": TASTES, "guess": GUESS, "lines": LINES})
