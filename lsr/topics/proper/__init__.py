"""The figures of /proper: from a line for each pair to an arrow for each drink."""

from itertools import islice

from lsr.figures.request import Topic, View
from lsr.topics.cafe.experiment import CAFE_OPENING, experiment_settings
from lsr.topics.proper.ellipsoid import ellipsoid
from lsr.topics.proper.funnels import SETTINGS, funnels
from lsr.topics.proper.literal import literal
from lsr.topics.proper.program import PHI, ROWS
from lsr.topics.proper.routes import routes

TOPIC = Topic(
    {
        "cones": View("Fit the funnels", funnels, SETTINGS),
        # The later stages only add to the chart and the caption.
        "puzzle": View("Fit all the funnels", lambda settings: islice(funnels(settings), 2), SETTINGS),
        "width": View("The error and the funnels' width", funnels, SETTINGS),
        "routes": View("First fit and best fit", routes, (*experiment_settings(), ROWS)),
        "ellipsoid": View("The ellipsoid method", ellipsoid, (*experiment_settings(), PHI, ROWS)),
        "literal": View("The program as printed", literal, (*experiment_settings(), PHI, ROWS)),
    },
    opening=CAFE_OPENING,
)
