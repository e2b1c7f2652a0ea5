"""Find rank columns by their numbers alone, among features that may be small whole numbers too.

Leaving a label out of a ranking opens gaps in its ranks, whereas taking a feature in only adds ties.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lsr.checks import Array
from lsr.data.options import MAX_LABELS
from lsr.data.places import well_formed

_PROBE_ROWS = 12


@dataclass(frozen=True)
class Block:
    """Columns start..stop−1, with the shares of rows that are a ranking, have a tie, or only skip a place.

    For each column, `clashes` counts the rows where it ties with another, and `ranked` those with a rank.
    """

    start: int
    stop: int
    valid: float
    tied: float
    gappy: float
    clashes: Array
    ranked: Array

    @property
    def width(self) -> int:
        return self.stop - self.start

    @property
    def clash_rates(self) -> Array:
        return np.asarray(self.clashes / np.maximum(self.ranked, 1))

    @property
    def is_strict(self) -> bool:
        """Few ties, and no column with many more than the others."""
        allowed = 0.1 + 2 * np.median(self.clash_rates)
        even = (self.clash_rates <= allowed) | ((self.clashes == 1) & (self.ranked > 4))
        return bool(self.tied <= 0.2 and even.all() and self.ranked.all())

    def contains(self, other: "Block") -> bool:
        return self.start <= other.start and other.stop <= self.stop


def _both_readings(values: Array) -> tuple[Array, Array]:
    """With 0 as unranked, and with 0 as first place."""
    return np.where(values == 0, np.nan, values), values + 1


def _judge(ranks: Array) -> tuple[Array, Array]:
    """Whether each row is a ranking, perhaps with some ranks deleted, and whether it has a tie."""
    gapless, tied = well_formed(ranks)
    deleted = np.isnan(ranks).any(axis=-1) & ~tied & ~(ranks > ranks.shape[-1]).any(axis=-1)
    return gapless | deleted, tied


def measure(window: Array, start: int = 0) -> Block:
    """The columns from `start` on, under the reading of 0 that suits them better."""
    blocks, stop = [], start + window.shape[1]
    for ranks in _both_readings(window):
        valid, tied = _judge(ranks)
        clashes = ((ranks[:, :, None] == ranks[:, None, :]).sum(axis=2) > 1).sum(axis=0)
        gappy, ranked = (~valid & ~tied).mean(), (~np.isnan(ranks)).sum(axis=0)
        blocks.append(Block(start, stop, valid.mean(), tied.mean(), gappy, clashes, ranked))
    return max(blocks[::-1], key=lambda block: (block.valid, -block.tied))


def _is_chance(window: Array, valid: float) -> bool:
    """Many ratings on a short scale nearly always form a ranking with ties, even when rows are mixed."""
    mixed = np.random.default_rng(0).permuted(np.tile(window, (1 + 200 // len(window), 1)), axis=0)
    by_chance = max(float(_judge(ranks)[0].mean()) for ranks in _both_readings(mixed))
    likely = len(window) >= 20 and by_chance ** len(window) > 1e-3
    return likely or 1 - valid >= (1 - by_chance) / 4


def _candidates(values: Array) -> list[Block]:
    n, columns = values.shape
    enough = min(0.85, max((n - 1) / n, 0.75))
    probe, highest = values[:: max(1, n // _PROBE_ROWS)], np.nan_to_num(values).max(axis=0)
    found = []
    for width in range(2, min(columns, MAX_LABELS + 1) + 1):
        promising = np.zeros(columns - width + 1, bool)
        levels = sliding_window_view(highest, width).max(axis=1)
        for ranks in _both_readings(sliding_window_view(probe, width, axis=1)):
            valid, tied = (each.mean(axis=0) for each in _judge(ranks))
            promising |= (valid >= 0.6) & ((tied < 0.5) | (3 * levels >= width))
        # Yes/no answers and one-hot codes order nothing, and nor does a column of zeros at the edge.
        promising &= ((levels > 1) | (width == 2)) & (highest[: 1 - width] > 0) & (highest[width - 1 :] > 0)
        for start in np.flatnonzero(promising).tolist():
            block = measure(window := values[:, start : start + width], start)
            beyond_flags = (window > 1).any(axis=1).mean() >= 0.3
            orders = block.ranked.sum() >= 1.5 * n and (beyond_flags or not block.tied)
            if block.valid >= enough and orders and (block.is_strict or not _is_chance(window, block.valid)):
                found.append(block)
    return found


def rank_blocks(values: Array, preferred: set[tuple[int, int]]) -> list[list[Block]]:
    """The rankings in adjacent columns. Each is a list of its possible extents: one, unless the numbers allow several.

    A ranking is the widest block that is nearly free of ties, or else the narrowest without gaps.
    """
    values = values.astype(np.float32)
    candidates = _candidates(values)
    found = []
    while candidates:
        strict = [block for block in candidates if block.is_strict]
        core = max(strict, key=lambda block: (block.width, block.valid), default=None)
        best = min(candidates, key=lambda block: (-block.valid, block.width, block.tied))
        if core is None or (best.contains(core) and best.width > 2 * core.width and best.gappy < core.gappy):
            core = best
        wider = [b for b in candidates if b.contains(core) and b is not core and b.valid >= core.valid]
        extents = [core, *(block for block in wider if _may_be_labels(values, block, core))]
        found.append([b for b in extents if (b.start, b.stop) in preferred][:1] or extents)
        candidates = [b for b in candidates if b.stop <= core.start or b.start >= core.stop]
    return found


def _may_be_labels(values: Array, block: Block, core: Block) -> bool:
    """Whether the columns that `block` adds to `core` could be labels that are often tied."""
    added = ~np.isin(range(block.start, block.stop), range(core.start, core.stop))
    if core.gappy * len(values) > 1.5 and not block.gappy:
        return True
    if core.is_strict:
        often = 0.25 if core.valid == 1 and not core.tied else 0.5
        return bool((block.clash_rates[added] < often).all() and block.ranked[added].all())
    flags = np.nan_to_num(values[:, block.start : block.stop][:, added]).max(axis=0) <= 1
    return not flags.any()
