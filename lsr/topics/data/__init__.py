"""The rankers on a file: one of the examples, a visitor's upload, or a file beside a lesson."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from lsr.checks import one_of
from lsr.data.examples import EXAMPLES, MENU
from lsr.data.options import MAX_BYTES, MAX_FEATURES, MAX_ROWS, OUR_RANKERS, ReadError
from lsr.figures.contract import Control, Query
from lsr.figures.drawing import Drawing
from lsr.figures.request import Topic, View
from lsr.figures.settings import Choice, Flag, Numbered, Placed, Setting, Uploaded, Values, Whole
from lsr.figures.upload import HELD_MINUTES, NAME_PART, OF_LESSONS, Upload
from lsr.topics.data import assumptions, compare, disagreement, plane, reading, row, weights
from lsr.topics.data.corrections import OPTION_SETTINGS, options_of
from lsr.topics.data.names import TITLES
from lsr.topics.data.numbers import with_scores
from lsr.topics.data.study import UPLOAD, Study, file_of

OF_ONE_READING = ("row", "also", *(f"f{j}" for j in range(MAX_FEATURES)))
GONE = (
    f"Your file is not here. The server keeps it for {HELD_MINUTES} minutes after its last use, and only for the "
    "browser that sent it. Choose the file again: the link still has your corrections."
)


class _Source(Choice):
    """The menu is shorter than the list that a link may choose from."""

    def control(self, value: str, values: Values) -> Control:
        offered = {*MENU, value, *([UPLOAD] if values.file else [])}
        control = super().control(value, values)
        return {**control, "options": [each for each in control["options"] if each[0] in offered]}


def _if_same_file(text: str, before: Values, after: Values) -> str | None:
    """A correction is for one file, or a new version of it under the same name."""
    same = before.source == after.source and before.file[:NAME_PART] == after.file[:NAME_PART]
    return text if same else None


_SOURCES = {name: EXAMPLES[name].title for name in (*MENU, *EXAMPLES)} | {UPLOAD: "Your file"}
_SETTINGS = (
    _Source(
        "source",
        "Data",
        MENU[0],
        _SOURCES,
        pinned=True,
        place="rail",
        clears=OF_ONE_READING,
        help="An example, or your upload",
    ),
    Uploaded(
        "file",
        "Choose or drop your file",
        "",
        {"source": UPLOAD},
        MAX_BYTES,
        place="rail",
        help="Rankings or comparisons: CSV, a workbook, JSON Lines, Parquet or XARFF",
    ),
    Choice(
        "ranker",
        "Ranker",
        "improper",
        {name: TITLES[name] for name in OUR_RANKERS},
        place="more",
        help="Whose errors, weights and downloads are shown",
    ),
    Flag("curved", "Curved features", False, place="more", help="Let the rankers' lines bend"),
    *(replace(each, carry=_if_same_file, clears=OF_ONE_READING) for each in OPTION_SETTINGS),
)
_AXES = tuple(
    Placed(name, name.title(), None, lambda text, _: text, carry=_if_same_file, help=f"The feature {where}")
    for name, where in (("across", "from left to right"), ("up", "from bottom to top"))
)
_ROW = (
    Whole(
        "row",
        "Row",
        None,
        (1, MAX_ROWS),
        shown=False,
        clears=OF_ONE_READING[2:],
        help="By default the first with a cycle",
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
Draw = Callable[[Study, Values], Iterator[Drawing]]


def _draw(draw: Draw, settings: Values) -> Iterator[Drawing]:
    """A file that is refused or gone shows as that. No other file ever stands in for it."""
    leads = draw in (plane.draw, reading.draw)
    if (file := file_of(settings.source, settings.file, getattr(settings, "upload", None))) is None:
        yield Drawing(caption=GONE if leads else "This needs your file.", words={"state": "gone"})
        return
    try:
        study = Study(file, options_of(settings), settings.curved)
    except ReadError as error:
        waits = Drawing(caption="This needs a file that can be read.", words={"state": "refused"})
        yield reading.refusal(file, options_of(settings), error) if leads else waits
        return
    if not (study.data.features or leads):
        yield Drawing(caption="This needs features, and the file has none.", words={"state": "featureless"})
        return
    state = "read" if study.data.features else "featureless"
    for drawing in draw(study, settings):
        yield replace(drawing, words={"state": state, **drawing.words})


def _scored(draw: Draw, study: Study, settings: Values) -> Iterator[Drawing]:
    (drawing,) = draw(study, settings)
    for stage in study.comparison():
        yield with_scores(drawing, study, settings, *stage)


def _view(title: str, draw: Draw, *more: Setting) -> View:
    return View(title, partial(_draw, draw), (*_SETTINGS, *more))


def _upgrade(query: dict[str, str]) -> dict[str, str]:
    """A link that corrects an example without naming it dates from when that example came first."""
    if any(re.fullmatch(r"row|also|f\d+", name) for name in query):
        return {"source": "wine", **query}
    if any(each.name in query for each in _SETTINGS[2:]):
        return {"source": "cafe", **query}
    return query


def query_for(file: Upload, query: Query) -> dict[str, str]:
    """The query with a lesson's file as its data. Raises ValueError if it cannot be read as the query says."""
    file = OF_LESSONS.setdefault(name := file.link_id(), file)
    settings = TOPIC.request(query).values
    features = Study(file, options_of(settings), settings.curved).data.features
    for axis in {"across", "up"} & query.keys():
        one_of(axis, query[axis], features)
    return {**query, "source": UPLOAD, "file": name}


TOPIC = Topic(
    {
        "plane": _view("The plane of two features", plane.draw, *_AXES),
        "noise": _view("Who disagrees", disagreement.draw),
        "reading": _view("How the file was read", reading.draw),
        "predict": _view("Edit a row", row.draw, *_ROW),
        "compare": _view("Compare", compare.draw),
        "effects": _view("Weights", weights.draw),
        "assumptions": _view("The assumptions", assumptions.draw),
        # Links and lessons may rely on the scores here. The page does without, so that a slider waits for no test.
        "row": _view("Edit a row, with the scores", partial(_scored, row.draw), *_ROW),
        "weights": _view("Weights, with the scores", partial(_scored, weights.draw)),
    },
    tab="tab",
    upgrade=_upgrade,
)
