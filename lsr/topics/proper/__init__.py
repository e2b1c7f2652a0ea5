"""The figures of /proper: from one normal for each pair to one matrix."""

from lsr.figures.request import Topic
from lsr.topics.cafe.experiment import CAFE_OPENING
from lsr.topics.proper.ellipsoid import ELLIPSOID
from lsr.topics.proper.funnels import FUNNELS
from lsr.topics.proper.literal import LITERAL
from lsr.topics.proper.routes import ROUTES

# Each view opens at the φ that shows its point.
TOPIC = Topic(
    {"cones": FUNNELS, "routes": ROUTES, "ellipsoid": ELLIPSOID, "literal": LITERAL},
    separate=("phi",),
    opening=CAFE_OPENING,
)
