"""Numbers as people write them: 2.5, 2,5, 1 234,5, $1,200, 12%, (3), 70 kg."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lsr.checks import Array
from lsr.data.cells import MISSING, PLAIN_NUMBER, Column
from lsr.data.options import quoted

# Among names these may be answers; among numbers they can only mean that there is none.
NO_NUMBER = MISSING | {"none", "nil", "missing", "unknown", "n.d.", "nd", "(blank)", "no answer", "refused"}
NO_NUMBER |= {"prefer not to say", "prefer not to answer", "declined", "don't know", "not applicable"}
_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺]|(?:USD|EUR|GBP|CHF)"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)\s?(?P<currency>{_CURRENCY})?\s?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,]|[\s'’](?=\d{3}))*)(?P<exponent>[eE][-+]?\d+)?(?P<last_sign>-?)"
    r"\s?(?P<unit>[%$€£¥₹₩₽₺]|°?[^\W\d_]{1,7}(?:/[^\W\d_]{1,3})?[²³]?)?"
)
_WITH_MARK = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}((,\d{2})*,\d{3}|([,\s'’]\d{3})+))(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.\s'’]\d{3})+)(,\d*)?"),
}
# The true minus sign, the dash, and the full-width forms that East Asian keyboards type.
_PLAIN_SIGNS = {ord("−"): "-", ord("–"): "-"} | {0xFEE0 + code: chr(code) for code in range(33, 65)}
_SHAPE = str.maketrans("23456789", "11111111")
_INFINITE = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?:[a-z]{{3,9}},? )?(?:\d{{4}}-\d\d$|\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}(?:[T ,].*)?|\d+:\d\d.*"
    rf"|\d{{1,2}}(?:\w\w|\.)?[- ]{_MONTH}(?:[-, ]+\d.*)?|{_MONTH}[- ]\d.*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Notation:
    """The file's decimal mark, if known. Unless `given`, a column's own cells overrule it."""

    mark: str | None = "."
    given: bool = False


@dataclass(frozen=True)
class Written:
    """A cell's value under each decimal mark that makes it a number."""

    values: dict[str, float]
    unit: str = ""


def written(text: str) -> Written | None:
    if _INFINITE.fullmatch(text):
        return Written(dict.fromkeys(".,", -np.inf if text[0] == "-" else np.inf))
    text = text.removeprefix("'").translate(_PLAIN_SIGNS)
    if text[:2] == '="' and text[-1] == '"':
        text = text[2:-1]
    if text[:1] == "(" and text[-1] == ")":
        text = "-" + text[1:-1]
    match = _NUMBER.fullmatch(text) if len(text) < 400 else None
    if not match:
        return None
    negative = "-" in match["sign"] + match["late_sign"] + match["last_sign"]
    values = {}
    for mark, pattern in _WITH_MARK.items():
        if pattern.fullmatch(match["digits"]):
            digits = re.sub(rf"[^\d{mark}]", "", match["digits"]).replace(",", ".")
            value = float(digits + (match["exponent"] or "")) / (100 if match["unit"] == "%" else 1)
            values[mark] = -value if negative else value
    return Written(values, (match["currency"] or "") + (match["unit"] or "").lower()) if values else None


def is_date(text: str) -> bool:
    return len(text) < 80 and bool(_DATE.fullmatch(text))


def is_figure(text: str) -> bool:
    """A number or a date, which no header usually is. "1st" and "3D" are words."""
    if PLAIN_NUMBER.fullmatch(text):
        return True
    return ((number := written(text)) is not None and not number.unit.isalpha()) or is_date(text)


def _marks_shown(numbers: Iterable[Written | None]) -> set[str]:
    return {mark for number in numbers if number and len(number.values) == 1 for mark in number.values}


def detect_notation(columns: Iterable[Column], separator: str | None, given: str | None) -> Notation:
    """The mark that cells such as 2,5 or 1,234.5 show, or else the usual one for the separator."""
    if given:
        return Notation(given, given=True)
    shown: set[str] = set()
    hesitant, read_shape = False, cache(written)
    for column in columns:
        numbers = [read_shape(text.translate(_SHAPE)) for text in column.sample[:30]]
        if 2 * sum(map(bool, numbers)) > len(numbers):
            shown |= _marks_shown(numbers)
            hesitant |= any("," in text for text in column.sample[:30])
    if len(shown) == 1 and separator is not None:
        return Notation(shown.pop())
    return Notation("." if separator in (",", None) or not (hesitant or separator == ";") else None)


def is_numeric(column: Column) -> bool:
    """Whether most filled cells are numbers, so that any others are mistakes and not categories."""
    if column.plain:
        return True
    cells = [text for text in column.sample if text.lower() not in NO_NUMBER]
    numbers = [number for number in map(written, cells) if number]
    # "2a" and "3b" are codes, but "2 kg" and "3 kg" are numbers.
    words = [number.unit for number in numbers if number.unit.isalpha()]
    codes = len(words) if len(set(words)) > 1 else 0
    return bool(numbers) and 2 * (len(numbers) - codes) >= len(cells)


def _plain_numbers(cells: pa.Array, mark: str | None) -> Array | None:
    """The quick way, for cells with nothing but digits, the file's decimal mark and gaps."""
    if mark != ".":
        _, offsets, characters = cells.buffers()
        if b"." in (text := characters.to_pybytes()):
            return None
        text = text.replace(b",", b".") if mark else text  # all at once, as Arrow is slow on short cells
        cells = pa.StringArray.from_buffers(len(cells), offsets, pa.py_buffer(text), offset=cells.offset)
    for gaps in (
        lambda: pc.equal(cells, ""),
        lambda: pc.is_in(pc.utf8_lower(cells), pa.array(sorted(NO_NUMBER))),
    ):
        with suppress(pa.ArrowInvalid):
            absent = gaps()
            return np.asarray(
                (pc.if_else(absent, None, cells) if absent.true_count else cells).cast(pa.float64())
            )
    return None


def read_numbers(column: Column, notation: Notation, advice: str = "") -> Array:
    """The column's values, with NaN where a cell is missing."""
    values = _plain_numbers(column.cells, notation.mark)
    if values is not None:
        return values
    texts, codes = column.distinct()
    numbers = {i: written(text) for i, text in enumerate(texts) if text.lower() not in NO_NUMBER}
    shown = _marks_shown(numbers.values())
    mark = notation.mark if notation.given or not shown else shown.pop() if len(shown) == 1 else None
    units = [number.unit for number in numbers.values() if number]
    usual_unit = max(sorted(set(units)), key=units.count) if 0 < len(set(units)) < 20 else ""
    values = np.full(len(texts), np.nan)
    for i, number in numbers.items():
        problem = _problem(number, mark, notation.given, usual_unit, advice)
        if problem or number is None:
            error = column.error(int(np.argmax(codes == i)), f"{quoted(texts[i])} {problem}")
            error.cell = "" if number else texts[i]
            raise error
        values[i] = number.values.get(mark or "", next(iter(number.values.values())))
    return np.asarray(values[codes])


def _problem(number: Written | None, mark: str | None, given: bool, usual_unit: str, advice: str) -> str:
    if number is None:
        return f"is not a number. {advice}".strip()
    # A currency sign may be left off; "1.2k" among plain numbers, or "50%" among fractions, may not.
    both = number.unit + usual_unit
    if number.unit != usual_unit and not re.fullmatch(_CURRENCY, both.upper()):
        return f"is not in the same unit as the other cells. {advice}".strip()
    if given and mark not in number.values:
        return f'is not a number when the decimal mark is "{mark}".'
    if mark is None and len(set(number.values.values())) > 1:
        low, high = sorted(number.values.values(), key=abs)
        return f'could be {low:g} or {high:g}. Set the decimal option to "." or ",".'
    return ""
