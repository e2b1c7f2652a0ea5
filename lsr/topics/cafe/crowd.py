"""The café picture for real people: where they stand in the plane of two features, and one fit with an intercept."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.figures.contract import Floats, Rows

MOST_DOTS = 1_500
_MOST_TICKS = 11


@dataclass(frozen=True)
class CrowdAxis:
    """An axis with no `ticks` has no scale. The drawing's `axes` then name its ends."""

    name: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]] = ()


@dataclass(frozen=True)
class CrowdDot:
    """All who stand at one point. `firsts` says how many put each label first; a tie is shared out."""

    at: Floats
    people: float
    firsts: Sequence[tuple[int, float]]


@dataclass(frozen=True)
class CrowdRegion:
    label: int
    corners: Rows


@dataclass(frozen=True)
class Crowd:
    """What crowd.js draws. Label i scores `arrows[i]`·x + `offsets[i]`; with no fit, both are empty.

    The arrows start at `centre`, the mean person. `places` counts the distinct points, of which `dots` may be a sample.
    """

    across: CrowdAxis
    up: CrowdAxis
    dots: Sequence[CrowdDot]
    places: int
    centre: Floats
    arrows: Rows
    offsets: Floats
    regions: Sequence[CrowdRegion]


def crowd(
    points: Array,
    ranks: Array,
    axes: Sequence[CrowdAxis],
    fit: tuple[Array, Array] | None = None,
    counts: Array | None = None,
) -> Crowd:
    """People at `points` (n, 2), and a `fit` of weights (k, 2) and offsets. A row stands for `counts` people."""
    counts = np.ones(len(points)) if counts is None else counts
    points, ranks, counts = points[counts > 0], ranks[counts > 0], counts[counts > 0]
    places, place = np.unique(points, axis=0, return_inverse=True)
    first = ranks == np.fmin.reduce(ranks, axis=1, keepdims=True)
    firsts = np.zeros((len(places), ranks.shape[1]))
    np.add.at(firsts, place, first * (counts / first.sum(axis=1))[:, None])
    dots = [
        CrowdDot(
            places[at], firsts[at].sum(), [(j, firsts[at, j]) for j in map(int, np.flatnonzero(firsts[at]))]
        )
        for at in np.sort(np.random.default_rng(0).permutation(len(places))[:MOST_DOTS])
    ]
    across, up = axes
    middle = np.array([across.low + across.high, up.low + up.high]) / 2
    centre = np.average(points, axis=0, weights=counts) if len(points) else middle
    if fit is None:
        return Crowd(across, up, dots, len(places), centre, [], [], [])
    arrows, offsets = fit[0] - fit[0].mean(axis=0), fit[1]  # a shift that all share changes no ranking
    return Crowd(
        across, up, dots, len(places), centre, arrows, offsets, _regions(arrows, offsets, across, up)
    )


def axis_for(name: str, values: Array) -> CrowdAxis:
    """An axis that holds all the values, with round ticks. A few whole numbers get a tick each."""
    low, high = float(values.min()), float(values.max())
    if ((values == values.round()).all() and high - low < _MOST_TICKS and abs(high) < 1e9) or low == high:
        step, margin = 1.0, 0.6
    else:
        power = 10 ** np.floor(np.log10((high - low) / 6))
        step = next(power * times for times in (1, 2, 5, 10) if (high - low) / (power * times) <= 6.5)
        margin = 0.06 * (high - low)
    margin = max(margin, 1e-12 * abs(high))
    ticks = np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step + 0.0
    named = [(tick, f"{tick:,.10g}".replace("-", "−")) for tick in ticks.tolist()]
    return CrowdAxis(name, low - margin, high + margin, named)


def _regions(arrows: Array, offsets: Array, across: CrowdAxis, up: CrowdAxis) -> list[CrowdRegion]:
    """The part of the picture in which each label scores highest. Of equal rows, the first has it."""
    rows, regions = np.column_stack([arrows, offsets]), []
    for label, own in enumerate(rows):
        if (rows[:label] == own).all(axis=1).any():
            continue
        corners = np.array(
            [[across.low, across.high, across.high, across.low], [up.low, up.low, up.high, up.high]]
        ).T
        for lead in own - rows:
            corners = _cut(corners, corners @ lead[:2] + lead[2])
        if len(corners) > 2:
            regions.append(CrowdRegion(label, corners))
    return regions


def _cut(corners: Array, heights: Array) -> Array:
    """The part of a convex polygon in which a linear function, with these values at its corners, is not negative."""
    kept = []
    for here in range(len(corners)):
        last, now = heights[here - 1], heights[here]
        if min(last, now) < 0 < max(last, now):
            kept.append(corners[here - 1] + last / (last - now) * (corners[here] - corners[here - 1]))
        if now >= 0:
            kept.append(corners[here])
    return np.reshape(kept, (-1, 2))
