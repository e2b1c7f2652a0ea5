"""Ours: choose between the joint fit, which suits bounded noise, and the Bradley-Terry fit."""

import numpy as np

from lsr.checks import Array
from lsr.learn.agreement import looks_gaussian
from lsr.learn.bradley_terry import fit_scores, jump_at_ties
from lsr.learn.cones import normalised
from lsr.learn.pair_points import Verdicts
from lsr.rankings import BLOCK, pair_normals

FIRST_VERDICTS, MOST_VERDICTS = 2**17, 2**19  # in the first look for a jump, and in the second
CLEAR = 2.5  # standard deviations
LARGE_JUMP = 0.4  # in log-odds: that of η = 0.4
TESTED_ROWS = 2000  # at the least
ROWS = 200  # for each dimension, below which a sample is small


def chosen_fit(
    sample: Verdicts, joint: Array, penalties: Array, rng: np.random.Generator
) -> tuple[Array, str]:
    """The matrix to use, and the noise that was found: "bounded", "bradley-terry" or "unclear"."""
    (k, d), order = joint.shape, rng.permutation(len(sample.X))

    def part(verdicts: int) -> Verdicts:
        """Random rows with about this many verdicts, unless that would be over a quarter of them."""
        rows = max(int(verdicts / sample.density / sample.pair_count), TESTED_ROWS)
        return sample.of_rows(order[:rows]) if 4 * rows < len(order) else sample

    def fit(rows: Verdicts) -> Array:
        return fit_scores(list(rows.blocks(most=BLOCK)), k, penalties)

    # A large jump shows in a few rows, which spares a large sample the slower fit.
    if (first := part(FIRST_VERDICTS)) is not sample:
        jump, error = jump_at_ties(first, fit(first))
        if jump - CLEAR * error > LARGE_JUMP:
            return joint, "bounded"
    logistic = fit(sample)
    jump, error = jump_at_ties(part(MOST_VERDICTS), logistic)
    # The joint fit minimises mistakes on these very rows, which alone is worth a lead of about `flattery`.
    lead, flattery = sample.vote(pair_normals(joint), pair_normals(logistic)), 0.6 * np.sqrt((k - 1) * d - 1)
    if jump > CLEAR * error:
        level = jump < LARGE_JUMP and lead < flattery + 0.5  # then each fit's errors partly undo the other's
        return normalised(joint + normalised(logistic)) if level else joint, "bounded"
    # On a small sample of real features neither model is true, and the joint fit is the safer.
    few = len(order) < ROWS * d and not looks_gaussian(
        sample.X[:, np.ptp(sample.X, axis=0) > 0], sample.counts
    )
    if few or lead > flattery + CLEAR:
        return joint, "unclear"
    return logistic, "bradley-terry" if jump + CLEAR * error < LARGE_JUMP else "unclear"
