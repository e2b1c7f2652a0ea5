"""The figures of /proper: from one normal for each pair to one matrix."""

from lsr.figures.proper.ellipsoid import ELLIPSOID
from lsr.figures.proper.funnels import FUNNELS
from lsr.figures.proper.literal import LITERAL
from lsr.figures.proper.routes import ROUTES
from lsr.figures.request import Topic

# Each view opens at the φ that shows its point.
TOPIC = Topic(
    {"cones": FUNNELS, "routes": ROUTES, "ellipsoid": ELLIPSOID, "literal": LITERAL}, clears=("phi",)
)
