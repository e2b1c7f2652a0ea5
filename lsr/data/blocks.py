"""Find rank columns by their numbers alone, among features that may be small whole numbers too."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lsr.checks import Array
from lsr.data.options import MAX_LABELS
from lsr.data.places import well_formed

_PROBE_ROWS = 12


@dataclass(frozen=True)
class Block:
    """Columns start..stop−1, the share of rows in which they are a ranking, and the share with ties."""

    start: int
    stop: int
    valid: float
    tied: float

    @property
    def width(self) -> int:
        return self.stop - self.start

    def contains(self, other: "Block") -> bool:
        return self.start <= other.start and other.stop <= self.stop


def _judge(windows: Array) -> tuple[Array, Array]:
    """For (rows, windows, width) numbers, each window's share of valid rows and of tied ones."""
    from_one, tied = well_formed(np.where(windows == 0, np.nan, windows))
    from_zero, tied_from_zero = well_formed(windows + 1)
    zero_based = from_zero.mean(axis=0) > from_one.mean(axis=0)
    valid = np.where(zero_based, from_zero, from_one)
    # Yes/no answers and one-hot codes order nothing.
    orders = (np.nan_to_num(windows).max(axis=2) > 1).mean(axis=0) >= 0.3
    return valid.mean(axis=0) * orders, np.where(zero_based, tied_from_zero, tied).mean(axis=0)


def _is_chance(window: Array, valid: float) -> bool:
    """Many ratings on a short scale nearly always form a ranking with ties, even when rows are mixed."""
    rng = np.random.default_rng(0)
    mixed = rng.permuted(np.tile(window, (1 + 200 // len(window), 1)), axis=0)
    by_chance = float(_judge(mixed[:, None])[0][0])
    return (
        valid <= by_chance
        or (len(window) >= 20 and by_chance ** (len(window) * valid) > 1e-3)
        or (valid < 1 and 1 - valid > (1 - by_chance) / 4)
    )


def _candidates(values: Array) -> list[Block]:
    n, columns = values.shape
    enough = min(0.9, max((n - 1) / n, 0.75))
    probe = values[:: max(1, n // _PROBE_ROWS)]
    found = []
    for width in range(2, min(columns, MAX_LABELS + 1) + 1):
        valid, tied = _judge(sliding_window_view(probe, width, axis=1))
        levels = sliding_window_view(np.nan_to_num(probe).max(axis=0), width).max(axis=1)
        for start in np.flatnonzero((valid >= 0.6) & ((tied < 0.5) | (3 * levels >= width))).tolist():
            window = values[:, start : start + width]
            share, ties = (float(figure[0]) for figure in _judge(window[:, None]))
            if share >= enough and (ties < 0.1 or not _is_chance(window, share)):
                found.append(Block(start, start + width, share, ties))
    return found


def _with_gaps(values: Array) -> list[Block]:
    """Ranks from which some were deleted, such as 1, –, 3: never the same number twice in a row."""
    found: list[Block] = []
    for width in range(min(values.shape[1], MAX_LABELS), 2, -1):
        windows = sliding_window_view(values[:100], width, axis=1)
        fits = (np.nan_to_num(windows).max(axis=2) <= width).all(axis=0) & np.isnan(windows).any(axis=(0, 2))
        for start in np.flatnonzero(fits).tolist():
            window = values[:, start : start + width]
            block = Block(start, start + width, 1, 0)
            crowded = (~np.isnan(window)).sum(axis=1).mean() >= 2
            if crowded and not well_formed(window)[1].any() and not any(b.contains(block) for b in found):
                found.append(block)
    return found


def rank_blocks(values: Array, preferred: set[tuple[int, int]]) -> list[list[Block]]:
    """The rankings in adjacent columns. Each is a list of its possible extents: one, unless in doubt.

    Leaving out a label opens gaps in the ranks, whereas taking in a feature only adds ties. So the
    narrowest gapless block is the core, and it grows over columns that add no ties.
    """
    values = values.astype(np.float32)
    candidates = _candidates(values) or _with_gaps(values)[:1]
    found = []
    while candidates:
        best = max(block.valid for block in candidates)
        # One slip can spoil a ranking in a row where a neighbouring feature happens to fill the gap.
        slack = max(0.03, 1.01 / len(values))
        strict = [b for b in candidates if b.valid >= best - slack and b.tied <= slack]
        rescued = [b for b in strict if all(o.tied > 0.5 for o in candidates if o.valid > b.valid)]
        core = min(rescued or [b for b in candidates if b.valid == best], key=lambda b: (b.width, b.tied))
        extents = _extents(
            values, core, [b for b in candidates if b.contains(core) and b.valid >= core.valid]
        )
        found.append([b for b in extents if (b.start, b.stop) in preferred][:1] or extents)
        candidates = [b for b in candidates if b.stop <= extents[0].start or b.start >= extents[0].stop]
    return found


def _extents(values: Array, core: Block, around: list[Block]) -> list[Block]:
    def added(block: Block, inner: Block) -> Array:
        return np.column_stack([values[:, block.start : inner.start], values[:, inner.stop : block.stop]])

    def only_flags(block: Block, inner: Block, most: int) -> bool:
        return bool((np.nan_to_num(added(block, inner)).max(axis=0) <= most).any())

    untied = [b for b in around if b.tied <= core.tied < 1 and not only_flags(b, core, most=0)]
    grown = max([core, *untied], key=lambda block: block.width)
    has_zeros = (values[:, grown.start : grown.stop] == 0).any()
    doubtful = [
        block
        for block in around
        if block.contains(grown)
        and block.width > grown.width
        and not only_flags(block, grown, most=0 if has_zeros and grown.tied else 1)
        and not (grown.tied < 0.1 and block.tied > 0.5)
    ]
    return [grown, *doubtful]
