"""Text cells, in rows as a file gives them and in columns that know where in the file each came from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lsr.checks import Array
from lsr.data.options import ReadError, quoted

SPACES = " \t\r\n\x0b\x0c\x1a\xa0\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"
MISSING = frozenset(
    {"", "?", "-", "--", "---", "–", "—", ".", "..", "na", "n/a", "n.a.", "nan", "<na>", "null", "\\n"}
    | {"#n/a", "#nv", "#null!", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "k.a."}
)
# Terminal colour codes and control characters, which could disturb the terminal that prints a label.
CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")
PLAIN_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_PLAIN_NUMBERS = re.compile(rf"(?:{PLAIN_NUMBER.pattern}\0)++")
_ESCAPED_FORMULA = re.compile(r"(^|;)'(?=[\s\"]*[=+\-@])")

Row = tuple[int, list[str]]
Batch = tuple[Sequence[int], pa.ListArray]  # line numbers, and the cells of each row
ROWS = pa.list_(pa.string())


@dataclass(frozen=True)
class Sheet:
    """Only text has a separator. A format may declare names, labels, categories by position, and options."""

    batches: Iterator[Batch]
    separator: str | None
    names: list[str] | None = None
    labels: tuple[str, ...] = ()
    categories: dict[int, list[str]] = field(default_factory=dict)
    implied: dict[str, Any] = field(default_factory=dict)


def tidy(text: str) -> str:
    """Text as it is shown: on one line, and without the apostrophe that guards against formulas."""
    plain = " ".join((text if text.isprintable() else CONTROL.sub("", text)).strip(SPACES).split())
    return _ESCAPED_FORMULA.sub(r"\1", plain) if "'" in plain else plain


def key(text: str) -> str:
    """Text as it is compared: whatever its case, spacing, width of letters or final full stop."""
    if text.isascii() and PLAIN_NUMBER.fullmatch(text):
        return text
    name = unicodedata.normalize("NFKC", tidy(text)).casefold().replace("’", "'")
    return name.removesuffix(".") or name


def is_missing(text: str, words: frozenset[str] = MISSING) -> bool:
    return text.lower() in words or not (text.isprintable() or tidy(text))


def spellings(uses: Iterable[tuple[str, int]]) -> dict[str, str]:
    """The commonest spelling of each key, in order of first use."""
    counts: dict[str, Counter[str]] = {}
    for text, count in uses:
        counts.setdefault(key(text), Counter())[tidy(text)] += count
    return {name: count.most_common(1)[0][0] for name, count in counts.items()}


@dataclass(frozen=True, eq=False)
class Column:
    """Cells are Arrow strings: millions of Python strings would take five times the memory.

    `heading` is the name in the file, which differs from `name` where a long-form column has been spread.
    """

    name: str
    heading: str
    position: int
    cells: pa.Array
    lines: Array
    named: bool = True
    missing: frozenset[str] = MISSING

    @cached_property
    def sample(self) -> list[str]:
        """Up to 300 filled cells, from all over the column."""
        spread = self.cells.take(spread_rows(len(self.cells), 300)).to_pylist()
        filled = [text for text in spread if text[-1:].isdigit() or not is_missing(text, self.missing)]
        if len(filled) < 30 and len(spread) < len(self.cells):
            absent = pc.is_in(pc.utf8_lower(self.cells), pa.array(sorted(self.missing)))
            return list(self.cells.filter(pc.invert(absent))[:300].to_pylist())
        return filled

    @cached_property
    def plain(self) -> bool:
        """Whether the sample is all bare numbers, which spares the slower questions about it."""
        return bool(_PLAIN_NUMBERS.fullmatch("\0".join([*self.sample, ""])))

    def distinct(self) -> tuple[list[str], Array]:
        """The distinct cells in order of first use, and each row's index among them."""
        encoded = self.cells.dictionary_encode()
        return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()

    def rows(self, rows: Array) -> "Column":
        return replace(self, cells=self.cells.take(rows), lines=self.lines[rows])

    def text(self, row: int) -> str:
        return str(self.cells[int(row)].as_py())

    def error(self, row: int, problem: str) -> ReadError:
        return ReadError(f"Line {self.lines[row]}, column {quoted(self.heading)}: {problem}")

    def refuse(self, bad: Array, problem: str) -> None:
        """Raise an error that quotes the first `bad` cell, if there is one."""
        for row in np.flatnonzero(bad).tolist():
            raise self.error(row, f"{quoted(self.text(row))} {problem}")


def spread_rows(n: int, most: int) -> Array:
    return np.linspace(0, n - 1, min(n, most)).round().astype(int)
