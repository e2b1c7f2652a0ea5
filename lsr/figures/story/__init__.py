"""The café story: six steps, each of which can be played in the browser alone."""

from lsr.figures.story.line import GUESS, LEARNER
from lsr.figures.story.pairs import PAIRS
from lsr.figures.story.taste import CUSTOMER, DRINKS
from lsr.figures.story.theorem import THEOREM

STEPS = {
    "customer": CUSTOMER,
    "drinks": DRINKS,
    "guess": GUESS,
    "learner": LEARNER,
    "pairs": PAIRS,
    "theorem": THEOREM,
}
