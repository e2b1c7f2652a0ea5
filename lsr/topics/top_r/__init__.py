"""Where two sets of arrows disagree on the first r places (Lemmas 1, 2 and 15 to 18)."""

from lsr.figures.request import Topic, View
from lsr.topics.cafe.experiment import CAFE_OPENING
from lsr.topics.cones.estimates import OUR_BOUNDS, PRECISION
from lsr.topics.top_r import faces, growth, places
from lsr.topics.top_r.matrices import CHARTED, DRAWN, PLACES

TOPIC = Topic(
    {
        "where": View(
            "Who gets a wrong list", places.where, [*DRAWN, PLACES, places.CUSTOMER, PRECISION, OUR_BOUNDS]
        ),
        "growth": View("The cost of many drinks", growth.growth, [*CHARTED, PLACES, OUR_BOUNDS]),
        "kendall": View("Every pair counts", places.kendall, [*DRAWN, PRECISION]),
        "faces": View("One drink's walls", faces.faces, [*DRAWN, PLACES, faces.LABEL, OUR_BOUNDS]),
    },
    separate=("pair", "labels", "dim", "theta", "r"),
    opening=CAFE_OPENING,
)
