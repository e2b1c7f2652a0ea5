"""How much Gaussian mass changes sides when a cone's faces turn (Lemmas 4 and 5, and Claim 3)."""

from dataclasses import replace

from lsr.figures.request import Topic, View
from lsr.topics.cones import area, settings, slopes, turning
from lsr.topics.cones.estimates import OUR_BOUNDS, PRECISION

_STOP = replace(PRECISION, shown=lambda values: values.turn != "steps")

TOPIC = Topic(
    {
        "disagreement": View("Turn the faces", turning.draw, [*settings.TURNED, _STOP, OUR_BOUNDS]),
        "shell": View("Thin shell", area.shell, [*settings.STILL, area.WIDTH]),
        "area": View("Surface area", area.area, [*settings.STILL, PRECISION, OUR_BOUNDS]),
        "slopes": View("Many faces", slopes.slopes, [*slopes.SETTINGS, OUR_BOUNDS]),
    },
    upgrade=settings.upgrade,
)
