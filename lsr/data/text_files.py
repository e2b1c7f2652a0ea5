"""Text files into rows of cells: their separator, and the ARFF preamble."""

import csv
import io
import re
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, tee
from typing import TextIO

import pyarrow as pa
import pyarrow.compute as pc
from bs4.dammit import UnicodeDammit

from lsr.data.cells import ROWS, SPACES, Batch, Row, Sheet
from lsr.data.notation import is_figure
from lsr.data.options import MAX_COLUMNS, MAX_LINE_BYTES, MAX_ROWS, Options, ReadError, Remarks, check_limit
from lsr.data.records import JSON_LINES, PREFLIB, json_lines_sheet, preflib_sheet

MAX_LINES = 2**20

_BATCH_CHARACTERS = 3 * 2**20
_CSV_LIMIT = threading.Lock()
_OTHER_FORMATS = {
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
    rb"\x1f\x8b": "compressed with gzip",
    rb"\$FL2": "an SPSS file",
    rb"\{\\rtf": "rich text",
    rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml|<!doctype|<html|<table|\[\s*[{\[])": "one JSON array, XML or HTML",
}
_ATTRIBUTE = re.compile(r'(?i)\s*@attribute\s+("(?:[^"]|"")*"|[^\s{]+)\s*(\w*)\s*(?:\{(.*)\})?')
# A value in either kind of quotes, or a comment. The sign in 12% starts none.
_ARFF_TOKEN = re.compile(
    r"""(?<![^\s,{])\t*(['"])((?:\\.|(?!\1)[^\\])*+)\1(?![^\s,{}%])|(?<!\d)%.*|% *\w.*"""
)


def text_sheet(data: bytes, options: Options, remarks: Remarks) -> Sheet:
    for start, kind in _OTHER_FORMATS.items():
        if re.match(start, data):
            raise ReadError(f"This file is {kind}, not a table. Save it as CSV, xlsx or JSON Lines.")
    data = _as_utf8(data, options.encoding, remarks).rstrip(b"\x00")
    if b"\x00" in data:
        line = data.count(b"\n", 0, data.index(b"\x00")) + 1
        advice = 'If it is text, set the encoding option, such as to "utf-16-le".'
        raise ReadError(f"Line {line} has binary data in it, so this is no table or workbook. {advice}")
    # Python's csv module on Windows ends lines with \r\r\n, which must not count twice.
    plain = data.replace(b"\r\r\n", b"\n") if b"\r\r\n" in data[:MAX_LINE_BYTES] else data
    stream = io.TextIOWrapper(io.BytesIO(plain), "utf-8")
    opening = stream.read(2 * MAX_LINE_BYTES)
    stream.seek(0)
    if JSON_LINES.match(opening):
        return json_lines_sheet(plain if b"\n" in plain else plain.replace(b"\r", b"\n"), remarks)
    if PREFLIB.search(opening[:8192]):
        return preflib_sheet(stream)
    if re.search(r"(?im)^[ \t]*@attribute\s", opening[:65536]):
        return _arff(stream, "," if "," in opening.lower().partition("@data")[2] else " ")
    declared = re.match(r'(?i)\s*"?sep=(.)"?[^\w\n]*\n', opening)
    separator = options.separator or (declared[1] if declared else _separator(opening))
    skipped = stream.read(declared.end() if declared else 0).count("\n")
    return Sheet(_batches(stream, separator, skipped + 1), separator)


def _as_utf8(data: bytes, encoding: str | None, remarks: Remarks) -> bytes:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff").encode()
        except (LookupError, UnicodeError) as error:
            raise ReadError(f"The file cannot be read in that encoding: {error}.") from None
    if len(data) <= 4:  # no room for a table, and Beautiful Soup would log a complaint about no text
        return b""
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if not str(found.original_encoding).startswith("utf"):
        remarks.note(
            f"The file is not UTF-8, so it was read as {str(found.original_encoding).title()}. "
            "If letters look wrong, set the encoding option."
        )
    already = found.original_encoding == "utf-8" and not found.contains_replacement_characters
    return found.markup if already else str(found.unicode_markup).encode()


def _batches(stream: TextIO, separator: str, line: int, mend: Callable[[str], str] = str) -> Iterator[Batch]:
    """Arrow splits the lines. Its own CSV reader will not do, since it wants rows of one length."""
    while block := stream.readlines(_BATCH_CHARACTERS):
        if max(lengths := list(map(len, block))) > MAX_LINE_BYTES:
            longest = line + lengths.index(max(lengths))
            raise ReadError(f"Line {longest} is longer than {MAX_LINE_BYTES:,} characters, the limit.")
        check_limit("rows", line + len(block), MAX_ROWS, slack=MAX_LINES - MAX_ROWS)
        block = [_spaced(mend(text), separator) for text in block]
        if any('"' in text for text in block):
            rest = (_spaced(mend(text), separator) for text in stream)  # a quoted cell may run past the block
            *rows, (following, _) = _quoted_rows(chain(block, rest), separator, line, len(block))
            yield [number for number, _ in rows], pa.array([cells for _, cells in rows], ROWS)
        else:
            following = line + len(block)
            yield range(line, following), pc.split_pattern(pa.array(block), separator)
        line = following


def _spaced(line: str, separator: str) -> str:
    return re.sub(r"[ \t]{2,}|\t", " ", line.strip(" \t\n")) + "\n" if separator == " " else line


def _quoted_rows(lines: Iterable[str], separator: str, first: int, count: int) -> list[Row]:
    """The rows that start in the first `count` lines, and then an empty one on the following line."""
    lines, as_typed = tee(lines)
    reader, rows, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), [], first
    with _CSV_LIMIT:  # the limit on a cell is one setting for the whole process
        limit = csv.field_size_limit(MAX_LINE_BYTES)
        try:
            while reader.line_num < count:
                cells = next(reader)
                typed = list(islice(as_typed, first + reader.line_num - line))
                if len(typed) > 1 and _swallows_rows(cells, typed, separator):
                    raise csv.Error
                rows.append((line, cells))
                line = first + reader.line_num
        except csv.Error:
            problem = "a quotation mark opens a cell, which then runs on over the following rows."
            raise ReadError(f"Line {line}: {problem}") from None
        finally:
            csv.field_size_limit(limit)
    return [*rows, (line, [])]


def _swallows_rows(cells: list[str], lines: list[str], separator: str) -> bool:
    """Whether a row of several lines comes of a stray quotation mark, and not of a comment with commas.

    It does if the mark is not closed properly, or if a later line has numbers just where the row has.
    """
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return any("\n" in cell.strip() and cell.count(separator) >= max(len(cells) - 1, 1) for cell in cells)
    figures = [is_figure(cell.strip()) for cell in cells]
    later = (line.split(separator) for line in lines[1:] if line.count(separator) == len(cells) - 1)
    # The row's own cells after the closing mark are on its last line, so they say nothing.
    opened = next((j for j, cell in enumerate(cells) if "\n" in cell), 0)
    return any(figures[:opened]) and any([is_figure(c.strip()) for c in row] == figures for row in later)


def _separator(opening: str) -> str:
    """The one that gives rows of equal length, whose cells are numbers or have no other separator."""
    head = [match[0] + "\n" for match in islice(re.finditer(r"(?m)^[^\S\n]*\S.*", opening), 60)]
    head = [line for line in head if not line.startswith("#")] or head
    head = [re.sub(r'(?<![^"])[^"]{20000,}', lambda long: long[0][:20_000], line) for line in head]

    def merit(separator: str) -> float:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            lines = (_spaced(line, separator) for line in head)
            rows.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True))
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


def _arff(stream: TextIO, separator: str) -> Sheet:
    """Read here, since SciPy's and LIAC's readers know no RANKING attribute."""
    names: list[str] = []
    labels: tuple[str, ...] = ()
    categories: dict[int, list[str]] = {}
    for number, line in enumerate(map(_as_csv, iter(lambda: stream.readline(MAX_LINE_BYTES), "")), 1):
        if line.strip().lower().startswith("@data"):
            return Sheet(_batches(stream, separator, number + 1, _as_csv), ",", names, labels, categories)
        if attribute := _ATTRIBUTE.match(line):
            (_, values), _ = _quoted_rows([attribute[3] or ""], ",", number, 1)
            if attribute[2].lower() == "ranking":
                labels = tuple(map(str.strip, values))
            elif values and not attribute[2]:
                categories[len(names)] = [value.strip() for value in values]
            names.append(attribute[1].strip('"').replace('""', '"'))
            check_limit("columns", len(names), MAX_COLUMNS)
    raise ReadError("This ARFF file has no @data line.")


def _as_csv(line: str) -> str:
    """An ARFF line without its comment, and quoted as CSV is."""

    def requoted(token: re.Match[str]) -> str:
        value = re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], token[2] or "")
        return '"' + value.replace('"', '""') + '"' if token[1] else ""

    return _ARFF_TOKEN.sub(requoted, line).replace(",\t", ",") if re.search("['\"%]", line) else line
