"""The rankers on a file: one of the examples, or in the app a visitor's upload."""

import re
from dataclasses import replace

from lsr.data.examples import EXAMPLES
from lsr.data.options import MAX_FEATURES, MAX_ROWS, OUR_RANKERS, RANKERS, Options, ReadError
from lsr.figures.drawing import Drawing
from lsr.figures.request import Topic, View
from lsr.figures.settings import Choice, Flag, Numbered, Placed, Values, Whole
from lsr.topics.data.corrections import OPTION_SETTINGS, options_of
from lsr.topics.data.drawings import drawn
from lsr.topics.data.study import example

UPLOAD, FIRST = "upload", next(iter(EXAMPLES))
EDITS = tuple(f"f{j}" for j in range(MAX_FEATURES))
OF_ONE_READING = ("row", "also", *EDITS)
OF_ONE_FILE = ("file", *(setting.name for setting in OPTION_SETTINGS), *OF_ONE_READING)
NO_UPLOAD = "A link or a reload does not carry an upload, so this is the café example."

_SOURCES = {name: each.title for name, each in EXAMPLES.items()} | {UPLOAD: "Your file"}
_SETTINGS = (
    Choice(
        "source", "Data", FIRST, _SOURCES, pinned=True, clears=OF_ONE_FILE, help="An example, or your upload"
    ),
    Choice(
        "ranker",
        "Ranker",
        "improper",
        {name: RANKERS[name] for name in OUR_RANKERS},
        help="Whose details are shown",
    ),
    Flag(
        "curved",
        "Curved features",
        False,
        help="Let boundaries bend, by a width chosen inside each training fold",
    ),
    Placed(
        "file",
        "File",
        None,
        lambda text, _: text[:16],
        help="A hash of the name of the upload that was corrected",
    ),
    *OPTION_SETTINGS,
)
_ROW_SETTINGS = (
    Whole(
        "row", "Row", None, (1, MAX_ROWS), shown=False, clears=EDITS, help="By default the first with a cycle"
    ),
    Whole(
        "also",
        "Another feature",
        None,
        (0, MAX_FEATURES),
        shown=False,
        help="One more column to edit, from 0",
    ),
    Numbered("f", "Edits", None, help="f0, f1, …: the row's value, or its category's number, in each column"),
)


def draw(settings: Values) -> Drawing:
    """With no page round it, a link that cannot be followed gives the plain example, and says so."""
    name, trouble = (FIRST, NO_UPLOAD) if settings.source == UPLOAD else (settings.source, "")
    try:
        study = example(name, Options() if trouble else options_of(settings), settings.curved)
    except ReadError as error:
        study, trouble = (
            example(name, Options(), settings.curved),
            f"The link's reading was set aside. {error}",
        )
    drawing = drawn(study.finish(), settings)
    return replace(drawing, caption=f"{trouble} {drawing.caption}".strip())


def _upgrade(query: dict[str, str]) -> dict[str, str]:
    """A link to a row that names no source dates from when the wines were the first example."""
    return (
        {"source": "wine", **query} if any(re.fullmatch(r"row|also|f\d+", name) for name in query) else query
    )


TOPIC = Topic(
    {
        "compare": View("Compare", draw, _SETTINGS),
        "weights": View("Weights", draw, _SETTINGS),
        "row": View("Edit a row", draw, (*_SETTINGS, *_ROW_SETTINGS)),
    },
    tab="tab",
    upgrade=_upgrade,
)
