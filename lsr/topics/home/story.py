"""The café story: six steps, each of which can be played in the browser alone."""

from lsr.topics.home.line import GUESS, LEARNER
from lsr.topics.home.pairs import PAIRS
from lsr.topics.home.taste import CUSTOMER, DRINKS
from lsr.topics.home.theorem import THEOREM

STEPS = {
    "customer": CUSTOMER,
    "drinks": DRINKS,
    "guess": GUESS,
    "learner": LEARNER,
    "pairs": PAIRS,
    "theorem": THEOREM,
}
