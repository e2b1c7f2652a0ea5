"""Theorem 9: for any subset of some points, a matrix that swaps the top two labels on exactly those."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from lsr.figures.contract import Progress
from lsr.figures.drawing import Button, Drawing, Number, Untyped
from lsr.figures.formats import plural
from lsr.figures.memory import remembered
from lsr.figures.request import Topic, View
from lsr.figures.settings import Flag, Placed, Values, Whole
from lsr.geometry.shatter import MAX_CHECKED_POINTS, Shattering, Verdict
from lsr.topics.cafe.letters import letter

QUICK_POINTS = 10


def _count(values: Values) -> int:
    return (values.labels // 2) * (values.dim // 2)


def _read_subset(text: str, earlier: Values) -> str:
    if len(text) != _count(earlier) or set(text) - {"0", "1"}:
        raise ValueError(f"it needs one 0 or 1 for each point, {_count(earlier)} in all")
    return text


def _carry_subset(_text: str, before: Values, now: Values) -> str:
    """Each point that remains keeps its bit, and new points are not swapped."""
    pairs, wanted = before.labels // 2, now.labels // 2
    blocks = (before.swapped[block * pairs : (block + 1) * pairs] for block in range(now.dim // 2))
    return "".join(bits[:wanted].ljust(wanted, "0") for bits in blocks)


SETTINGS = [
    Whole("labels", "Labels k", 8, range(2, 21), help="How many things are ranked", clears=("check",)),
    Whole("dim", "Dimension d", 2, range(2, 13), help="How many numbers describe a point", clears=("check",)),
    Placed(
        "swapped",
        "The subset",
        lambda values: ("010" * _count(values))[: _count(values)],
        _read_subset,
        help="A 1 for each point at which the top two are swapped, and a 0 for each other",
        by_hand="The points that you chose",
        carry=_carry_subset,
    ),
    Whole(
        "point",
        "Point",
        2,
        lambda values: range(1, _count(values) + 1),
        help="The one shown in detail",
        shown=False,
    ),
    Flag("check", "Check every subset", False, help=f"For up to {MAX_CHECKED_POINTS} points", shown=False),
]


@remembered
def _verdict(k: int, d: int, placement: str) -> Verdict:
    return Shattering(k, d, placement).check_every_subset()


def shatter(placement: str, values: Values) -> Iterator[Drawing]:
    k, d, swapped = values.labels, values.dim, [int(bit) for bit in values.swapped]
    shattering, n = Shattering(k, d, placement), _count(values)
    spoiled, digits = int(shattering.strays(swapped).any(axis=1).sum()), shattering.decimals_needed()
    W = shattering.weights(swapped)
    verdict = (
        ("fails", f"lower places moved at {spoiled} of {n}") if spoiled else ("works", "nothing else moved")
    )
    drawing = Drawing(
        Untyped(
            "lower_bound/shatter",
            {
                "placement": placement,
                "k": k,
                "plane": shattering.plane,
                "blocks": shattering.blocks,
                "choices": shattering.rows,
                "digits": digits,
                "swapped": swapped,
                "focus": values.point - 1,
            },
        ),
        [
            Number(
                "points",
                "Points",
                n,
                str(n),
                f"⌊k/2⌋·⌊d/2⌋; dk/4 is {d * k / 4:g}",
                "improper",
                code="len(X)",
            ),
            Number("spoiled", "This subset", spoiled, *verdict),
        ],
        code=_code(W.round(digits).tolist(), shattering.points.round(digits).tolist()),
    )
    if n > MAX_CHECKED_POINTS:
        yield replace(
            drawing, caption=f"The app checks every subset for up to {MAX_CHECKED_POINTS} points, not {n}."
        )
    elif not values.check:
        yield replace(drawing, buttons=[Button(f"Check all {2**n:,} subsets", {"check": 1})])
    else:
        if n > QUICK_POINTS:
            yield replace(drawing, progress=Progress(0, f"Checking {2**n:,} subsets"))
        yield _checked(drawing, _verdict(k, d, placement), n)


def _checked(drawing: Drawing, verdict: Verdict, n: int) -> Drawing:
    works = f"{verdict.subsets - verdict.failures:,} of {verdict.subsets:,} work"
    caption = f"Every subset works: that shatters {plural(n, 'point')}, in the sense of Definition 3."
    if verdict.failures:
        first = ", ".join(str(point + 1) for point in verdict.first_failure or ())
        caption = f"These matrices do not meet Definition 3. The first subset to fail is {{{first}}}."
    every = Number(
        "failures", "Every subset", verdict.failures, works, "", "wrong" if verdict.failures else "proper"
    )
    return replace(drawing, numbers=[*drawing.numbers, every], caption=caption)


def _code(W: list[list[float]], X: list[list[float]]) -> str:
    rows = [f"    {(np.array(row) + 0.0).tolist()},  # {letter(label)}" for label, row in enumerate(W)]
    points = [f"    {(np.array(row) + 0.0).tolist()},  # point {place + 1}" for place, row in enumerate(X)]
    ranks = "ranks = lsr.rank(W, X)  # each label's place at each point; 1 is first"
    return "\n".join(["import lsr\n", "W = [", *rows, "]", "X = [", *points, "]", ranks])


TOPIC = Topic(
    {
        "staggered": View("Staggered points", partial(shatter, "staggered"), SETTINGS),
        "even": View("Evenly spaced, as printed", partial(shatter, "even"), SETTINGS),
    },
    tab="placement",
)
