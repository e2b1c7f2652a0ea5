"""Ours: the search that carries a boundary home when the noise is much heavier on one side of it.

Such noise holds a learner several band widths off the true boundary, on the noisy side, where the pull
home is only of order 1 − 2η. As the band narrows, the learner can be left behind for good. The count of
mistakes has no such bias, and along one great circle it can be read off in a single pass.
"""

import numpy as np

from lsr.checks import Array
from lsr.learn.pair_points import PairPoints, Verdicts
from lsr.learn.sphere import row_dots, turned
from lsr.rankings import unit

FAINT = 0.4  # 1 − 2η in a band, below which its boundary may be stranded among noisy points
WIDE = 0.3  # a search that reaches further than this is worth making with no evidence in the band
ROWS = 200  # for each dimension; with fewer, the circle is too uncertain to move on a sharp change alone
FURTHEST = 2  # the tangent of the largest turn
BINS = 256
CHANCE = 3  # the most standard deviations by which a place's mistakes may exceed the fewest
CLEAR = 4  # standard deviations that make a difference real


def searched(sample: Verdicts, w: Array, chosen: Array, reach: float) -> Array:
    """w, with each chosen pair moved by up to `reach` on the great circle through its mean of y·x.

    That mean is tilted further than w and the same way, so the truth lies roughly on this circle.
    """
    w = w.copy()
    for block in sample.blocks(chosen):
        normals, mean = w[at := chosen[block.places]], block.total(block.y)
        heading = min(reach, FURTHEST) * unit(row_dots(mean, normals) * normals - mean)
        turn = best_turn(block, normals, heading)
        w[at] = np.where(turn, turned(normals, turn * heading), normals)
    return w


def best_turn(block: PairPoints, w: Array, heading: Array) -> Array:
    """For each pair, a t in [−1, 1] for w + t·heading, or 0 if the points give no clear reason to move.

    Of the places whose mistakes are within chance of the fewest, it is the one where the verdicts change
    most sharply. If one side is nearly a coin toss, that marks the boundary far better than the count does.
    """
    margin, speed = block.dot(w), block.dot(heading)
    crossed = np.flatnonzero(np.abs(margin) < np.abs(speed))
    margin, speed, y = margin.take(crossed), speed.take(crossed), block.y.take(crossed)
    bins = np.minimum((1 - margin / speed) * (BINS / 2), BINS - 1).astype(int)
    bins += 1 + (BINS + 1) * (crossed // block.y.shape[1])
    # From t = −1 to each place: the verdicts that are put right less those put wrong, and all that change.
    gain, passed = (
        np.bincount(bins, each, len(w) * (BINS + 1)).reshape(len(w), -1).cumsum(axis=1)
        for each in (y * np.sign(speed), np.abs(y))
    )
    rows, ahead = np.arange(len(w))[:, None], passed[:, -1:] - passed
    best = rows, gain.argmax(axis=1, keepdims=True)
    # The circle misses the truth in d − 2 directions, and that adds mistakes where it passes closest.
    chance = np.sqrt(np.clip(w.shape[1] - 2, 0, CHANCE**2) * np.abs(passed - passed[best]))
    # On either side of each place: the estimate of 1 − 2η, were the boundary there, and their joint error.
    near, far = gain / (passed + 1), (gain - gain[:, -1:]) / (ahead + 1)
    error = np.sqrt(1 / (passed + 1) + 1 / (ahead + 1))
    sharpness = np.where(gain >= gain[best] - chance, (near + far) / error, -np.inf)
    tied = sharpness == sharpness.max(axis=1, keepdims=True)
    # Places tie where no point lies between them, and the middle one of them has the widest margin.
    at = rows, (2 * tied.cumsum(axis=1) > tied.sum(axis=1, keepdims=True)).argmax(axis=1, keepdims=True)
    here = rows, np.full_like(rows, BINS // 2)
    lopsided = np.abs(near - far)[at] > np.maximum(CLEAR * error, (near + far) / 3)[at]
    lopsided &= block.y.shape[1] >= ROWS * w.shape[1]
    better = gain[at] - gain[here] > CLEAR * np.sqrt(np.abs(passed[at] - passed[here]))
    return (2 * at[1] / BINS - 1) * (lopsided | better)
