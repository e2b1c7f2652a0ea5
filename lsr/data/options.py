"""What a caller can tell the reader, what the reader tells back, and its limits."""
# ruff: noqa: RUF009 (`_option` returns a dataclass field)

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

from lsr.checks import one_of

MAX_BYTES = 200 * 2**20
MAX_LINE_BYTES = 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 1_100
MAX_CELLS = 12_000_000
MAX_FEATURES = 1_000
MAX_LABELS = 50

READINGS = ("ranks", "order", "scores")
RANKERS = {
    "constant": "Constant ranking",
    "logistic": "Pairwise logistic",
    "improper": "ImproperRanker",
    "proper": "ProperRanker",
    "joint": "JointRanker",
    "bradley-terry": "BradleyTerryRanker",
    "neighbours": "Nearest neighbours",
}
OUR_RANKERS = ("improper", "proper", "joint", "bradley-terry")

Columns = tuple[str | int, ...]


class ReadError(ValueError):
    """A file that cannot be read, or could be read in more than one way."""

    columns: tuple[str, ...] = ()  # the table's, if reading got that far, for a user to choose among
    cell = ""  # the text that is not a number, if that is the trouble


class NothingFound(ReadError):
    """The table lacks what was looked for, so another sheet may be worth trying."""


def _option(meaning: str, *choices: str, default: Any = None) -> Any:
    return field(default=default, metadata={"meaning": meaning, "choices": choices})


@dataclass(frozen=True)
class Options:
    """Corrections to what the reader detects. A column is a name, a number from 1, or a range "L1:L5"."""

    reading: str | None = _option("what numeric ranking columns hold", *READINGS)
    ranking: Columns = _option("the columns that hold the ranking", default=())
    features: Columns = _option("use just these columns as features", default=())
    ignore: Columns = _option("leave these columns out", default=())
    categorical: Columns = _option("encode these columns as categories, even if numbers", default=())
    weights: Columns = _option("the column that says how much each row counts", default=())
    case: Columns = _option("with a row for each case and label, the columns of the case", default=())
    label: Columns = _option("with a row for each case and label, the column of the label", default=())
    sides: tuple[str, ...] = _option(
        "the cells that say the first candidate won, the second, or neither", default=()
    )
    zero: str | None = _option("what a rank of 0 means", "first", "unranked")
    unranked: str | None = _option("where the labels that a row leaves out belong", "unknown", "last")
    repeats: str | None = _option("for a label ranked twice: stop, or count its first place", "stop", "first")
    missing: tuple[str, ...] = _option("a further word for a missing value", default=())
    decimal: str | None = _option("the decimal mark", ".", ",")
    header: bool | None = _option("whether the columns have names")
    sheet: str | None = _option("the sheet of a workbook")
    separator: str | None = _option("the character between cells")
    encoding: str | None = _option("the text encoding, such as cp1251 or shift_jis")

    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if option.default == ():  # one name, or none, stands for a list
                many = [] if value is None else [value] if isinstance(value, str | int) else value
                object.__setattr__(self, option.name, tuple(many))
            elif value is not None and option.metadata["choices"]:
                one_of(option.name, value, option.metadata["choices"])
        sides = [part.strip() for each in self.sides for part in str(each).split(",")]
        if sides and len(set(sides)) < max(len(sides), 2):
            raise ValueError(f'sides must be two or more different cells, such as "1,0", not {listed(sides)}')
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise ValueError(f"the separator must be one character, and not a quote: {self.separator!r}")


@dataclass
class Remarks:
    """Notices say what was done to the file. Warnings say what may be wrong with it."""

    notices: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        self.notices.append(text)

    def warn(self, text: str) -> None:
        self.warnings.append(text)


def check_limit(what: str, count: int, limit: int, slack: int = 0) -> None:
    """`slack` allows for a count that still includes such things as titles."""
    if count > limit + slack:
        raise ReadError(f"The file has more than {limit:,} {what}, which is the limit.")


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
