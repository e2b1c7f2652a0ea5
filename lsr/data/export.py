"""CSV files to take away. No cell in them is one that a spreadsheet would run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from numpy.typing import ArrayLike

from lsr.checks import Array, as_matrix, as_ranks
from lsr.data.cells import CONTROL

# Where the list separator is a semicolon or a tab, spreadsheets start a new cell in mid-text.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def as_text_cell(text: str) -> str:
    """The text with an apostrophe before anything that would start a formula, and no terminal codes."""
    return _FORMULA_START.sub(
        r"\1'", text if text.isprintable() else " ".join(CONTROL.sub("", text).splitlines())
    )


def chain(ranks: Array, labels: Sequence[str], before: str = " > ", tied: str = " = ") -> str:
    """One row of ranks, spelled out without its unranked labels.

    >>> import numpy as np
    >>> chain(np.array([2, 2, 1]), ["tea", "coffee", "juice"])
    'juice > tea = coffee'
    """
    places: dict[float, list[str]] = {}
    for place, label in zip(ranks.tolist(), labels, strict=True):
        if place == place:
            places.setdefault(place, []).append(label)
    return before.join(tied.join(places[place]) for place in sorted(places))


def rankings_csv(
    X: ArrayLike, ranks: ArrayLike, labels: Sequence[str], features: Sequence[str] = ()
) -> bytes:
    """Features (x1, x2, … unless named) and a rank column for each label, to be read back exactly."""
    X, ranks = as_matrix("X", X), as_ranks("ranks", ranks)
    if ranks.shape != (len(X), len(labels)):
        raise ValueError(f"ranks must have shape {(len(X), len(labels))}, not {ranks.shape}")
    header = text_rows([[*(features or [f"x{j + 1}" for j in range(X.shape[1])]), *rank_headers(labels)]])
    places = ([f"{place:g}" if place == place else "" for place in row.tolist()] for row in ranks)
    rows = (",".join([*map(repr, x.tolist()), *row]).encode() for x, row in zip(X, places, strict=True))
    return header + b"\r\n".join([*rows, b""])


def rank_headers(labels: Sequence[str]) -> list[str]:
    return [f"Rank: {label}" for label in labels]


def text_rows(rows: Iterable[Sequence[str]]) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows([as_text_cell(cell) for cell in row] for row in rows)
    text = buffer.getvalue()
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
