"""A file, whatever its format, as named columns of text cells."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import IO, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lsr.checks import Array
from lsr.data.cells import SPACES, Column, key, tidy
from lsr.data.header import Header, Shape, filled, find_header, is_type_row, used
from lsr.data.notation import Notation, detect_notation, is_figure
from lsr.data.options import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    Columns,
    NothingFound,
    Options,
    ReadError,
    Remarks,
    at_lines,
    listed,
    quoted,
    too_many,
)
from lsr.data.text_files import Row, Sheet, text_sheet
from lsr.data.workbooks import workbook_sheets

T = TypeVar("T")
Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]
_HEAD_ROWS, _FOOTER_ROWS, _CELLS_AT_ONCE = 80, 20, 200_000
_RULE = re.compile(r"[-=:+|_ ]*[-=_]{3}[-=:+|_ ]*")


@dataclass(frozen=True)
class Table:
    """`short_rows` maps each length of row that falls short of the header to the first such line."""

    columns: list[Column]
    notation: Notation
    declared_labels: tuple[str, ...] = ()
    declared_categorical: tuple[int, ...] = ()
    short_rows: dict[int, int] = field(default_factory=dict)
    sheet: str = ""

    @property
    def lines(self) -> Array:
        return self.columns[0].lines

    def rows(self, rows: Array) -> "Table":
        return replace(self, columns=[column.rows(rows) for column in self.columns])

    def find(self, wanted: Columns) -> list[Column]:
        """Columns by name, by number from 1, or by a range of either."""
        references = [wanted] if isinstance(wanted, str | int) else wanted
        return list(dict.fromkeys(column for reference in references for column in self._find(reference)))

    def _one(self, reference: str | int) -> Column | None:
        by_name = [c for c in self.columns if isinstance(reference, str) and key(c.name) == key(reference)]
        by_number = [c for c in self.columns if str(c.position + 1) == str(reference).strip()]
        return next(iter(by_name + by_number), None)

    def _find(self, reference: str | int) -> list[Column]:
        if column := self._one(reference):
            return [column]
        text = str(reference)
        for dash in re.finditer("[:-]", text):
            first, last = self._one(text[: dash.start()]), self._one(text[dash.end() :])
            if first and last and first.position <= last.position:
                return [c for c in self.columns if first.position <= c.position <= last.position]
        if "," in text:
            return self.find(text.split(","))
        names = listed((column.name for column in self.columns), most=20)
        raise NothingFound(f"There is no column {quoted(text)}. The columns are {names}.")

    def check_short_rows(self, may_be_absent: Iterable[Column]) -> None:
        """A lost cell shifts the rest, so rows may stop early only where a shift would have shown."""
        spare = set(may_be_absent)
        for length, line in self.short_rows.items():
            if absent := [c for c in self.columns if c.position >= length and c not in spare]:
                raise absent[0].error(
                    int(np.searchsorted(self.lines, line)),
                    f"the row ends before this column, after {length} of {self.columns[-1].position + 1} "
                    "cells. Write an empty cell for each missing value.",
                )


def from_first_sheet(source: Source, options: Options, use: Callable[[Table, Remarks], T]) -> T:
    """Apply `use` to the file's table; in a workbook, to the first sheet that has what it looks for."""
    data, opening = read_bytes(source, MAX_BYTES), Remarks()
    if not data.startswith(b"PK\x03\x04"):
        return use(_read_table(text_sheet(data, options, opening), options, opening), opening)
    sheets = workbook_sheets(data, options.sheet)
    errors = []
    for name, sheet in sheets.items():
        remarks = Remarks()
        if others := listed(other for other in sheets if other != name):
            remarks.notices.append(f"Read sheet {quoted(name)}. The sheet option selects another: {others}.")
        try:
            return use(replace(_read_table(sheet, options, remarks), sheet=name), remarks)
        except ReadError as error:
            error.args = (f"Sheet {quoted(name)}: {error}",) if others else error.args
            errors.append(error)
            # A mistake in a sheet of rankings is reported, not passed over for the next sheet.
            if not isinstance(error, NothingFound):
                raise
    raise max(errors, key=lambda error: len(error.columns))


def read_bytes(source: Source, limit: int) -> bytes:
    if isinstance(source, str | os.PathLike):
        if os.path.getsize(source) > limit:
            raise too_many("bytes", limit)
        with open(source, "rb") as stream:
            return read_bytes(stream, limit)
    if not isinstance(source, bytes) and not hasattr(source, "read"):
        raise ValueError(f"expected a path, bytes or an open file, not {type(source).__name__}")
    content = source if isinstance(source, bytes) else source.read(limit + 1)
    if len(content) > limit:
        raise too_many("bytes", limit)
    return content.encode() if isinstance(content, str) else content


def _read_table(sheet: Sheet, options: Options, remarks: Remarks) -> Table:
    rows = _content(sheet.rows)
    head = [(line, _stripped(cells)) for line, cells in islice(rows, _HEAD_ROWS)]
    if not head:
        raise NothingFound("The file is empty.")
    if pasted := _pasted_text(head, rows, options, remarks):
        return _read_table(pasted, replace(options, separator=pasted.separator), remarks)
    if max(used(cells) for _, cells in head) > MAX_COLUMNS:
        raise too_many("columns", MAX_COLUMNS)
    shape = Shape(head)
    header = Header(sheet.names, 0, []) if sheet.names else find_header(head, shape, options.header)
    skipped = [line for line, cells in head if line in header.skipped and not is_type_row(cells)]
    if skipped:
        remarks.notices.append(f"Skipped {at_lines(skipped)}, above the data, as titles or notes.")
    if header.names is None:
        remarks.notices.append("There is no header row, so the columns are numbered.")
    names = _all_names(header, head[header.start :], shape, sheet)
    _check_spare_names(names, head[header.start :], sheet, remarks)
    body = _without_footer(chain(head[header.start :], rows), shape, remarks)
    grid = _Grid(names, aligned=sheet.separator is None)
    grid.extend(body)
    columns = grid.columns(remarks)
    notation = detect_notation(columns, sheet.separator, options.decimal)
    return Table(columns, notation, sheet.labels, sheet.categorical, grid.short_rows)


def _stripped(cells: list[str]) -> list[str]:
    return [cell.strip(SPACES) for cell in cells]


def _content(rows: Iterator[Row]) -> Iterator[Row]:
    """Without blank rows and ruled lines."""
    for line, cells in rows:
        text = "".join(cells).strip(SPACES)
        if text and not (text[0] in "-=:+|_" and text != "-" * len(cells) and _RULE.fullmatch(text[:200])):
            yield line, cells


def _pasted_text(head: list[Row], rest: Iterator[Row], options: Options, remarks: Remarks) -> Sheet | None:
    """A CSV file that a spreadsheet took in with each whole line in one cell."""
    whole = all(used(cells) == 1 for _, cells in head) and len(head) > 1
    if options.separator or not whole or not all(re.search("[,;\t]", cells[0]) for _, cells in head[:2]):
        return None
    parts, previous = [], 1
    for line, cells in chain(head, rest):
        if any(_stripped(cells[1:])):
            raise ReadError(f"Line {line} has several cells, but the lines above it have one each.")
        parts.append("\n" * (line - previous) + cells[0].replace("\n", " "))
        previous = line
    return text_sheet("".join(parts).encode(), replace(options, encoding=None), remarks)


def _all_names(header: Header, body: list[Row], shape: Shape, sheet: Sheet) -> list[str]:
    """A name, or a blank, for every column."""
    if header.names is None:
        lengths = [used(cells) for _, cells in body]
        even = sheet.separator is None or len({len(cells) for _, cells in body}) == 1
        ends_in_text = shape.used - 1 not in shape.numeric and shape.used - 2 not in shape.numeric
        return [""] * (max(lengths) if even or ends_in_text else shape.used)
    names = [header.names[0].removeprefix("# "), *header.names[1:]]
    if sheet.separator == " " and names[0] == "#" and len(names) > shape.used:
        names = names[1:]  # NumPy's savetxt writes the header as a comment
    if sheet.separator is None or len(names) >= shape.used:
        return (names + [""] * shape.used)[: max(used(names), shape.used)]
    # R's write.table gives the column of row names no cell in the header.
    first = [cells[0] for _, cells in body]
    row_names = first == [str(i + 1) for i in range(len(first))] or not any(map(is_figure, first))
    if not sheet.names and len(names) == shape.used - 1 and row_names and len(set(first)) == len(first):
        return ["", *names]
    return names


def _check_spare_names(names: list[str], body: list[Row], sheet: Sheet, remarks: Remarks) -> None:
    """A name with the separator in it splits in two, and moves each later name to the wrong column."""
    longest = max((len(cells) for _, cells in body), default=len(names))
    if sheet.separator is None or sheet.names or longest >= used(names):
        return
    problem = (
        f"The header has {used(names)} names, but the rows from line {body[0][0]} on have at most {longest} "
        "cells. A name with the separator in it needs quotation marks, or the names after it are shifted."
    )
    if sheet.separator == " ":
        raise ReadError(problem)
    remarks.warnings.append(problem)


def _without_footer(rows: Iterator[Row], shape: Shape, remarks: Remarks) -> Iterator[Row]:
    tail: deque[Row] = deque()
    for row in rows:
        tail.append(row)
        if len(tail) > _FOOTER_ROWS:
            yield tail.popleft()
    last = list(tail)
    gaps = [i for i in range(1, len(last)) if last[i][0] > last[i - 1][0] + 1]
    end = len(last)
    while end > 1 and shape.is_footer(_stripped(last[end - 1][1]), after_gap=bool(gaps) and gaps[-1] < end):
        end -= 1
    if end < len(last):
        lines = at_lines(line for line, _ in last[end:])
        remarks.notices.append(f"Skipped {lines}, below the data, as notes or totals.")
    yield from last[:end]


class _Grid:
    """Gathers rows into Arrow columns, a batch at a time. In `aligned` rows no cell can have shifted."""

    def __init__(self, names: list[str], aligned: bool) -> None:
        self.names, self.aligned = names, aligned
        self.keys = [key(name) for name in names]
        self.first_named = next((j for j, name in enumerate(names) if name), None)
        self.batches: list[list[pa.Array]] = [[] for _ in names]
        self.lines: list[int] = []
        self.short_rows: dict[int, int] = {}
        self.skipped: list[int] = []
        self.side_notes: list[int] = []

    def extend(self, rows: Iterator[Row]) -> None:
        flat: list[str] = []
        for line, cells in rows:
            if self._is_aside(cells):
                self.skipped.append(line)
                continue
            flat += cells if len(cells) == len(self.names) else self._fitted(line, cells)
            self.lines.append(line)
            if len(flat) >= _CELLS_AT_ONCE or len(self.lines) > MAX_ROWS:
                self._store(flat)
                flat = []
        self._store(flat)

    def _is_aside(self, cells: list[str]) -> bool:
        """A comment, a heading between rows, or the header again where two files were joined."""
        if len(cells) < len(self.names) and cells[0].startswith("#") and not cells[0][1:].isdigit():
            return True
        if len(cells) == 1 and len(self.names) > 2 and not self.aligned:
            return not re.search(r"\d[,;\t|]|[,;\t|] ?-?\d|>|^[-\d.]+$", cells[0])
        j = self.first_named
        if j is None or j >= len(cells) or key(cells[j]) != self.keys[j]:
            return False
        return all(key(cell) == name for cell, name in zip(cells, self.keys, strict=False))

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        width = len(self.names)
        beyond = _stripped(cells[width:])
        if filled(beyond) and (self.aligned or not beyond[0]):
            self.side_notes.append(line)
        elif filled(beyond):
            raise ReadError(
                f"Line {line}, column {width + 1}: {quoted(beyond[0])} lies past the last column. The row "
                f"has {width + used(beyond)} cells, not {width}. A cell with the separator in it, "
                "such as a decimal comma, needs quotation marks."
            )
        if len(cells) < width and not self.aligned:
            self.short_rows.setdefault(len(cells), line)
        return (cells + [""] * width)[:width]

    def _store(self, flat: list[str]) -> None:
        width = len(self.names)
        if len(self.lines) > MAX_ROWS:
            raise too_many("rows", MAX_ROWS)
        if len(self.lines) * width > MAX_CELLS:
            raise too_many("cells", MAX_CELLS)
        cells = pc.utf8_trim(pa.array(flat, pa.string()), SPACES)
        for j, batch in enumerate(self.batches):
            batch.append(cells.take(np.arange(j, len(flat), width)))

    def columns(self, remarks: Remarks) -> list[Column]:
        if not self.lines:
            raise NothingFound("The file has a header but no rows of data.")
        if self.skipped:
            remarks.notices.append(f"Skipped {at_lines(self.skipped)} as comments or repeated headers.")
        if self.side_notes:
            remarks.notices.append(f"Skipped cells to the right of the table on {at_lines(self.side_notes)}.")
        lines, taken = np.array(self.lines), set()
        columns = []
        for j, given in enumerate(self.names):
            cells, self.batches[j] = pa.concat_arrays(self.batches[j]), []
            if not given and not pc.any(pc.not_equal(cells, "")).as_py():
                continue
            name = tidy(given) or f"column {j + 1}"
            while key(name) in taken:
                name += f" (column {j + 1})"
            taken.add(key(name))
            columns.append(Column(name, j, cells, lines, named=bool(given)))
        if not columns:
            raise NothingFound("The file is empty.")
        return columns
