"""The figures of /rewards: Bradley-Terry in the café, as a chance, as a leaderboard and as a learner."""

from lsr.figures.request import Topic
from lsr.topics.rewards.comparison import COMPARISON
from lsr.topics.rewards.contest import CONTEST
from lsr.topics.rewards.leaderboard import LEADERBOARD

TOPIC = Topic({"contest": CONTEST, "comparison": COMPARISON, "leaderboard": LEADERBOARD})
