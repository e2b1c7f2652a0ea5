"""The proofs, one step to a view, with their map and the charts of their slack."""

from dataclasses import replace
from functools import partial

from lsr.figures.contract import Query
from lsr.figures.request import Topic, View
from lsr.figures.settings import Choice, Flag, Setting, Values, Whole
from lsr.proofs.outline import STEP_OF, STEPS
from lsr.topics.cafe.experiment import CAFE_OPENING
from lsr.topics.links import SHARED
from lsr.topics.proof import cones, halfspaces, lower_bounds, program, repair, step, theorems, top_r  # noqa: F401
from lsr.topics.proof.evidence import DEMONSTRATIONS, Demonstration, in_reading_order
from lsr.topics.proof.map import draw as draw_map

_OWN = tuple({each.name for shown in DEMONSTRATIONS for each in shown.settings} - set(SHARED))
_SEARCH = ("search", "tried")


class StepChoice(Choice):
    def parse(self, text: str, earlier: Values) -> str:
        return super().parse(_step_named(text), earlier)


def _step_named(text: str) -> str:
    """A step can be named by any of its results, with a space in place of the hyphen too."""
    name = "-".join(text.casefold().split())
    return STEP_OF[name].id if name in STEP_OF else name


STEP = StepChoice(
    "step",
    "Step",
    "map",
    {"map": "The map", **{each.id: each.title for each in STEPS.values()}, "slack": "Where the slack goes"},
    help="A step, or any numbered result of the paper, such as lemma-7",
    shown=False,
    clears=(*_OWN, *_SEARCH, "printed"),
)
PRINTED = Flag(
    "printed", "As printed", False, help="Show the gap in the print", shown=False, clears=_OWN + _SEARCH
)
SEARCH = (
    Flag("search", "Search", False, help="Search for the worst case from these settings", shown=False),
    Whole("tried", "Tried", 0, (0, 10**6), help="How many tries led to these settings", shown=False),
)


def _view(shown: Demonstration) -> View:
    settings: list[Setting] = [STEP, *([PRINTED] if shown.step.printed else [])]
    settings += [replace(each, clears=each.clears + _SEARCH) for each in shown.settings]
    settings += SEARCH if shown.searched else ()
    title = f"{shown.step.title}, as printed" if shown.printed else shown.step.title
    return View(title, partial(step.draw, shown), settings)


def _choose(query: Query) -> str:
    name = _step_named(query.get("step", ""))
    printed = query.get("printed", "").casefold() in ("1", "true")
    return f"{name}-printed" if printed and name in STEPS and STEPS[name].printed else name


def _spelled_out(query: dict[str, str]) -> dict[str, str]:
    """A gap's view is named "entropy-printed", and a link may use that name too."""
    name, suffix, _ = query.get("step", "").partition("-printed")
    return query | {"step": name, "printed": "1"} if suffix else query


_SLACK = (STEP, *theorems.EXPERIMENT.values(), theorems.DEPTH)
TOPIC = Topic(
    {
        "map": View("The map", draw_map, [STEP]),
        **{each.view: _view(each) for each in in_reading_order()},
        "slack": View("Where the slack goes", theorems.all_three, _SLACK),
    },
    choose=_choose,
    opening=CAFE_OPENING,
    upgrade=_spelled_out,
)
