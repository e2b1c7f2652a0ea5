"""What a caller can tell the reader, what the reader tells back, and its limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from lsr.checks import one_of

MAX_BYTES = 200 * 2**20
MAX_LINE_BYTES = 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 1_100
MAX_CELLS = 12_000_000
MAX_FEATURES = 1_000
MAX_LABELS = 50

READINGS = ("ranks", "order", "scores")
ZERO_MEANINGS = ("first", "unranked")
DECIMAL_MARKS = (".", ",")
RANKERS = {
    "constant": "Constant ranking",
    "logistic": "Pairwise logistic",
    "improper": "ImproperRanker",
    "proper": "ProperRanker",
    "joint": "JointRanker",
    "neighbours": "Nearest neighbours",
}
OUR_RANKERS = ("improper", "proper", "joint")

Columns = str | Sequence[str | int]


class ReadError(ValueError):
    """A file that cannot be read, or could be read in more than one way."""

    columns: tuple[str, ...] = ()  # the table's, if reading got that far, for a user to choose among


class NothingFound(ReadError):
    """The table lacks what was looked for, so another sheet may be worth trying."""


@dataclass(frozen=True)
class Options:
    """Corrections to what the reader detects. A column is a name, a number from 1, or a range "L1:L5"."""

    reading: str | None = None
    ranking: Columns = ()
    features: Columns = ()
    ignore: Columns = ()
    categorical: Columns = ()
    zero: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name, allowed in (("reading", READINGS), ("zero", ZERO_MEANINGS), ("decimal", DECIMAL_MARKS)):
            if getattr(self, name) is not None:
                one_of(name, getattr(self, name), allowed)
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise ValueError(f"the separator must be one character, and not a quote: {self.separator!r}")


@dataclass
class Remarks:
    """Notices say what was done to the file. Warnings say what may be wrong with it."""

    notices: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def too_many(what: str, limit: int) -> ReadError:
    return ReadError(f"The file has more than {limit:,} {what}, which is the limit.")


def quoted(text: str) -> str:
    """Someone's text, cut to fit a one-line message."""
    plain = "".join(char if char.isprintable() else " " for char in text[:61])
    return f'"{plain}"' if len(plain) <= 60 else f'"{plain[:59]}…"'


def listed(items: Iterable[object], most: int = 6) -> str:
    """The first few items, with text in quotes."""
    words = [quoted(item) if isinstance(item, str) else str(item) for item in items]
    return ", ".join(words[:most]) + (f" and {len(words) - most:,} more" if len(words) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def at_lines(lines: Iterable[int]) -> str:
    numbers = [int(line) for line in lines]
    return f"line{'' if len(numbers) == 1 else 's'} {listed(numbers)}"
