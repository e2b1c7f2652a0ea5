"""How many customers change sides when the walls of a drink's region turn (Lemmas 4 and 5, and Claim 3)."""

from lsr.figures.request import Topic, View
from lsr.topics.cones import area, settings, slopes, turning
from lsr.topics.cones.estimates import OUR_BOUNDS, PRECISION

TOPIC = Topic(
    {
        "disagreement": View("Turn the walls", turning.draw, settings.turned("all")),
        "steps": View("One wall after another", turning.draw, settings.turned("steps")),
        "shell": View("A thin shell", area.shell, [*settings.STILL, area.WIDTH]),
        "many": View("More and more walls", area.many_walls, [area.WALLS, slopes.SEED]),
        "slopes": View("The cost of many walls", slopes.slopes, [*slopes.SETTINGS, OUR_BOUNDS]),
        "one": View("Turn one wall", turning.draw, settings.turned("one")),
        "area": View("Surface area", area.area, [*settings.STILL, PRECISION, OUR_BOUNDS]),
    },
    upgrade=settings.upgrade,
    separate=("turn",),
)
