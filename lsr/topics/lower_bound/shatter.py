"""Theorem 9: for any subset of some points, a matrix that swaps the top two labels on exactly those."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.figures.contract import Picture, Progress, Rows
from lsr.figures.drawing import Button, Drawing, Number
from lsr.figures.formats import plural
from lsr.figures.memory import remembered
from lsr.figures.settings import Flag, Placed, Values, Whole
from lsr.geometry.shatter import MAX_CHECKED_POINTS, Shattering, Verdict
from lsr.topics.cafe.letters import letter

QUICK_POINTS = 10
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class ShatteredCustomers(Picture, script="shatter.js"):
    """Each of the `blocks` of two features has the same `points`. `choices[bit][point]` are the two rows that
    lead there. `swapped` has a bit for each point of each block, and `focus` is the one shown in detail."""

    placement: str
    k: int
    points: Rows
    blocks: int
    choices: list[list[Rows]]
    digits: int
    swapped: list[int]
    focus: int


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
    Whole(
        "labels",
        "Drinks k",
        8,
        range(2, 21),
        help="How many things are ranked",
        place="rail",
        clears=("check",),
    ),
    Whole(
        "dim",
        "Taste features d",
        2,
        range(2, 13),
        help="How many numbers describe a customer",
        place="rail",
        clears=("check",),
    ),
    Placed(
        "swapped",
        "The subset",
        lambda values: ("010" * _count(values))[: _count(values)],
        _read_subset,
        help="A 1 for each customer for whom the top two are swapped, and a 0 for each other",
        by_hand="The customers that you chose",
        carry=_carry_subset,
    ),
    Whole(
        "point",
        "Customer",
        2,
        lambda values: range(1, _count(values) + 1),
        help="The one shown in detail",
        shown=False,
    ),
    Flag("check", "Check every subset", False, help=f"For up to {MAX_CHECKED_POINTS} customers"),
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
        ShatteredCustomers(
            placement=placement,
            k=k,
            points=shattering.plane,
            blocks=shattering.blocks,
            choices=shattering.rows.tolist(),
            digits=digits,
            swapped=swapped,
            focus=values.point - 1,
        ),
        [
            Number("points", "Customers", n, str(n), f"⌊k/2⌋·⌊d/2⌋; dk/4 is {d * k / 4:g}", code="len(X)"),
            Number("spoiled", "This subset", spoiled, *verdict),
        ],
        words={
            "customers": plural(n, "customer"),
            "patterns": f"{2**n:,}" if n < 20 else f"2{str(n).translate(_RAISED)}",
        },
        code=_code(W.round(digits).tolist(), shattering.points.round(digits).tolist()),
    )
    if n > MAX_CHECKED_POINTS:
        yield replace(
            drawing, caption=f"The app checks every subset for up to {MAX_CHECKED_POINTS} customers, not {n}."
        )
    elif not values.check:
        yield replace(drawing, buttons=[Button(f"Check all {2**n:,} subsets", {"check": 1})])
    else:
        if n > QUICK_POINTS:
            yield replace(drawing, progress=Progress(0, f"Checking {2**n:,} subsets"))
        yield _checked(drawing, _verdict(k, d, placement), n)


def _checked(drawing: Drawing, verdict: Verdict, n: int) -> Drawing:
    works = f"{verdict.subsets - verdict.failures:,} of {verdict.subsets:,} work"
    caption = f"Every subset works: that shatters {plural(n, 'customer')}, in the sense of Definition 3."
    if verdict.failures:
        first = ", ".join(str(point + 1) for point in verdict.first_failure or ())
        caption = f"These arrows do not meet Definition 3. The first subset to fail is {{{first}}}."
    every = Number(
        "failures", "Every subset", verdict.failures, works, "", "wrong" if verdict.failures else "ink"
    )
    return replace(drawing, numbers=[*drawing.numbers, every], caption=caption)


def _code(W: list[list[float]], X: list[list[float]]) -> str:
    rows = [f"    {(np.array(row) + 0.0).tolist()},  # {letter(label)}" for label, row in enumerate(W)]
    points = [f"    {(np.array(row) + 0.0).tolist()},  # customer {place + 1}" for place, row in enumerate(X)]
    ranks = "ranks = lsr.rank(W, X)  # each drink's place for each customer; 1 is first"
    return "\n".join(["import lsr\n", "W = [", *rows, "]", "X = [", *points, "]", ranks])
