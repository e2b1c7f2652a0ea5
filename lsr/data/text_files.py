"""Text files into rows of cells: their encoding, their separator, and the ARFF preamble."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from lsr.data.cells import SPACES
from lsr.data.notation import is_figure
from lsr.data.options import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_LINE_BYTES,
    MAX_ROWS,
    Options,
    ReadError,
    Remarks,
    quoted,
    too_many,
)

MAX_LINES = 2**20
Row = tuple[int, list[str]]

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls) or a workbook with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed with gzip",
    b"PAR1": "a Parquet file",
    b"$FL2": "an SPSS file",
    b"{\\rtf": "rich text",
}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_MARKUP = re.compile(rb"\s*(<\?xml|<!doctype|<html|<table|\[\s*[{\[]|\{\s*\")", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"@attribute\s+('[^']*'|\"[^\"]*\"|[^\s{]+)\s*(.*)", re.IGNORECASE)
# Bytes that are not UTF-8 decode to lone surrogates, which this maps to their Windows-1252 letters.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


@dataclass(frozen=True)
class Sheet:
    """Numbered rows. Workbooks have no separator; ARFF declares its names, labels and categories."""

    rows: Iterator[Row]
    separator: str | None
    names: list[str] | None = None
    labels: tuple[str, ...] = ()
    categorical: tuple[int, ...] = ()


def text_sheet(data: bytes, options: Options, remarks: Remarks) -> Sheet:
    data = _as_utf8(data, options.encoding, remarks)
    if _MARKUP.match(data):
        raise ReadError("This is JSON, XML or HTML, not a table. Save it as CSV or xlsx.")
    if re.search(rb"(?m)^# ?(NUMBER ALTERNATIVES|ALTERNATIVE NAME)", data[:8192]):
        raise ReadError("This PrefLib file has rankings but no features, so there is nothing to learn from.")
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise too_many("rows", MAX_ROWS)
    lines = _lines(data)
    if re.search(rb"(?i)(?:^|[\r\n])[ \t]*@attribute\s", data[:65536]):
        return _arff(data, lines)
    head = list(islice((line for line in _lines(data[: 2 * MAX_LINE_BYTES]) if line.strip()), 60))
    declared = re.fullmatch(r'(?i)"?sep=(.)"?\W*', head[0]) if head else None
    separator = options.separator or (declared[1] if declared else _separator(head))
    if separator != " " and data.count(separator.encode()) > 2 * MAX_CELLS:
        raise too_many("cells", MAX_CELLS)
    rows = _rows(lines, separator)
    if declared:
        next(row for row in rows if "".join(row[1]).strip())
    return Sheet(rows, separator)


def _as_utf8(data: bytes, encoding: str | None, remarks: Remarks) -> bytes:
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise ReadError(f"This file is {kind}. Save it as plain CSV or xlsx.")
    encoding = encoding or _wide_encoding(data)
    if encoding:
        try:
            data = data.decode(encoding).encode()
        except LookupError:
            raise ReadError(f"There is no text encoding called {quoted(encoding)}.") from None
        except UnicodeError as error:
            raise ReadError(f"The file is not valid {encoding}: {error}.") from None
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(b"\x00")
    if b"\x00" in data:
        line = data.count(b"\n", 0, data.index(b"\x00")) + 1
        raise ReadError(f"Line {line} has binary data in it, so this is not a text file or an xlsx workbook.")
    if not data.isascii() and not _is_utf8(data):
        remarks.notices.append(
            "The file is not UTF-8, so it was read as Windows-1252. "
            "If letters look wrong, set the encoding option."
        )
        lines = (line.decode("utf-8", "surrogateescape") for line in io.BytesIO(data))
        data = b"".join((line if line.isascii() else line.translate(_WINDOWS)).encode() for line in lines)
    return data


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) / 6 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_utf8(data: bytes) -> bool:
    try:
        for _ in codecs.iterdecode((data[i : i + 2**20] for i in range(0, len(data), 2**20)), "utf-8"):
            pass
    except UnicodeError:
        return False
    return True


def _lines(data: bytes) -> Iterator[str]:
    # Python's csv module on Windows ends lines with \r\r\n, which must not count twice.
    plain = data.replace(b"\r\r\n", b"\n") if b"\r\r\n" in data[:MAX_LINE_BYTES] else data
    stream = io.TextIOWrapper(io.BytesIO(plain), "utf-8", "replace")
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), ""), 1):
        if len(line) > MAX_LINE_BYTES:
            raise ReadError(f"Line {number} is longer than {MAX_LINE_BYTES:,} characters, the limit.")
        yield line


def _rows(lines: Iterator[str], separator: str, quote: str = '"', skipped: int = 0) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    escape = "\\" if skipped else None
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, escapechar=escape, skipinitialspace=True)
    line = skipped + 1
    unclosed = "Line {}: a quotation mark opens a cell, which then runs on over the following rows."
    try:
        for cells in reader:
            following = skipped + reader.line_num + 1
            if following > line + 1 and _swallows_rows(cells, separator):
                raise ReadError(unclosed.format(line))
            yield line, cells
            line = following
    except csv.Error:
        raise ReadError(f"Line {line}: a cell is too long, or its quotation mark is never closed.") from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines has as many separators as a whole row."""
    return any("\n" in cell.strip() and cell.count(separator) >= max(len(cells) - 1, 1) for cell in cells)


def _separator(head: list[str]) -> str:
    """The one that gives rows of equal length, whose cells are numbers or have no other separator."""
    head = [line[:20_000] for line in head if not line.startswith("#")] or head

    def merit(separator: str) -> float:
        rows: list[list[str]] = []
        with suppress(ReadError):
            rows.extend(cells for _, cells in _rows(iter(head), separator))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths.total() <= len(rows) * (0.5 if separator == " " else 0):
            return 0
        cells = [cell.strip(SPACES) for row in rows[-12:] for cell in row[:40] if cell.strip(SPACES)] or [""]
        figures = sum(map(is_figure, cells))
        clean = sum(is_figure(cell) or not re.search(r"[,;\t|]", cell) for cell in cells)
        even = (widths.total() + max(widths.values())) / len(rows)
        return even + (clean + figures / 4) / len(cells) - (0.5 if separator == " " else 0)

    best = max("\t;|, ", key=merit)
    return best if merit(best) > 0 else ","


def _arff(data: bytes, lines: Iterator[str]) -> Sheet:
    names: list[str] = []
    labels: tuple[str, ...] = ()
    categorical: list[int] = []
    for number, line in enumerate(lines, 1):
        if line.strip().lower().startswith("@data"):
            body = ("\n" if line.lstrip().startswith("%") else line.replace(",\t", ",") for line in lines)
            quote = "'" if b"'" in data and not re.search(rb'[,\n]\s?"', data) else '"'
            separator = "," if re.search(rb",", data[data.lower().find(b"@data") :][:65536]) else " "
            if data.count(b",") > 2 * MAX_CELLS:
                raise too_many("cells", MAX_CELLS)
            rows = _dense(_rows(body, separator, quote, skipped=number))
            return Sheet(rows, ",", names, labels, tuple(categorical))
        if attribute := _ATTRIBUTE.match(line.strip()):
            kind, _, values = attribute[2].partition("{")
            if kind.strip().lower() == "ranking":
                labels = tuple(name.strip(" \t'\"") for name in values.partition("}")[0].split(","))
            elif values and not kind:
                categorical.append(len(names))
            names.append(attribute[1].strip("'\""))
            if len(names) > MAX_COLUMNS:
                raise too_many("columns", MAX_COLUMNS)
    raise ReadError("This ARFF file has no @data line.")


def _dense(rows: Iterator[Row]) -> Iterator[Row]:
    for line, cells in rows:
        if cells and cells[0].startswith("{"):
            raise ReadError(f"Line {line}: sparse ARFF rows are not supported. Save the file as dense ARFF.")
        yield line, cells
