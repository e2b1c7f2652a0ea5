"""Where two matrices disagree on their first r labels (Lemmas 1, 2 and 15 to 18)."""

from lsr.figures.request import Topic, View
from lsr.topics.cafe.experiment import CAFE_OPENING
from lsr.topics.cones.estimates import OUR_BOUNDS, PRECISION
from lsr.topics.top_r import faces, growth, places
from lsr.topics.top_r.matrices import PLACES, matrix_settings

_DRAWN = matrix_settings(large=False)

TOPIC = Topic(
    {
        "where": View("Where they differ", places.where, [*_DRAWN, PLACES, PRECISION, OUR_BOUNDS]),
        "growth": View(
            "kr against k²",
            growth.growth,
            [*matrix_settings(large=True), PLACES, OUR_BOUNDS],
        ),
        "kendall": View("Kendall (Lemma 2)", places.kendall, [*_DRAWN, PRECISION]),
        "faces": View("Faces", faces.faces, [*_DRAWN, PLACES, faces.LABEL, OUR_BOUNDS]),
    },
    opening=CAFE_OPENING,
)
