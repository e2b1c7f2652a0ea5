"""A file, whatever its format, as named columns of text cells."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import IO, Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lsr.checks import Array
from lsr.data.cells import MISSING, ROWS, SPACES, Column, Row, Sheet, key, tidy
from lsr.data.header import Shape, column_names, filled, footer_start, used
from lsr.data.notation import Notation, detect_notation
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
    check_limit,
    listed,
    quoted,
)
from lsr.data.records import PARQUET, parquet_sheet
from lsr.data.text_files import text_sheet
from lsr.data.workbooks import OLD_EXCEL, ZIP, workbook_sheets

T = TypeVar("T")
Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]
_HEAD_ROWS, _FOOTER_ROWS = 80, 20
_BLANK_OR_RULED = r"^([-=:+|_ ]*[-=_]{3}[-=:+|_ ]*)?$"


@dataclass(frozen=True)
class Table:
    """`short_rows` maps each length of row that falls short of the header to the first such line."""

    columns: list[Column]
    lines: Array
    notation: Notation
    declared_labels: tuple[str, ...]
    declared_categorical: tuple[int, ...]
    short_rows: dict[int, int]
    implied: dict[str, Any]
    sheet: str = ""

    def find(self, wanted: Columns) -> list[Column]:
        """Columns by name, by number from 1, or by a range of either."""
        return list(dict.fromkeys(c for each in wanted for c in self.named(each) or self._several(str(each))))

    def named(self, reference: str | int) -> list[Column]:
        name = isinstance(reference, str) and key(reference)
        by_name = [c for c in self.columns if name in (key(c.name), key(c.heading))]
        return by_name or [c for c in self.columns if str(c.position + 1) == str(reference).strip()]

    def _several(self, text: str) -> list[Column]:
        for dash in re.finditer("[:-]", text):
            first, last = self.named(text[: dash.start()]), self.named(text[dash.end() :])
            if first and last and first[0].position <= last[0].position:
                return [c for c in self.columns if first[0].position <= c.position <= last[0].position]
        if "," in text:
            return self.find(tuple(text.split(",")))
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
    if data.startswith((ZIP, OLD_EXCEL)):
        sheets = workbook_sheets(data, options.sheet, opening)
    elif data.startswith(PARQUET + b"\x15"):  # a CSV file may start with the letters alone
        sheets = {"": parquet_sheet(data, opening)}
    else:
        sheets = {"": text_sheet(data, options, opening)}
    del data  # a large file is let go as soon as it has been split
    errors = []
    for name, sheet in sheets.items():
        remarks = Remarks([*opening.notices], [*opening.warnings])
        if others := listed(other for other in sheets if other != name):
            remarks.note(f"Read sheet {quoted(name)}. The sheet option selects another: {others}.")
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
        check_limit("bytes", os.path.getsize(source), limit)
        with open(source, "rb") as stream:
            return read_bytes(stream, limit)
    if not isinstance(source, bytes) and not hasattr(source, "read"):
        raise ValueError(f"expected a path, bytes or an open file, not {type(source).__name__}")
    content = source if isinstance(source, bytes) else source.read(limit + 1)
    check_limit("bytes", len(content), limit)
    return content.encode() if isinstance(content, str) else content


def _read_table(sheet: Sheet, options: Options, remarks: Remarks) -> Table:
    lines, rows = _content(sheet, options)

    def numbered(part: slice) -> list[Row]:
        return list(zip(lines[part].tolist(), rows[part].to_pylist(), strict=True))

    head = numbered(slice(_HEAD_ROWS))
    whole_lines = all(used(cells) == 1 for _, cells in head) and len(head) > 1 and not options.separator
    records = bool(sheet.names) and sheet.separator is None  # these have nothing round the table
    if whole_lines and not records and all(re.search("[,;\t]", cells[0]) for _, cells in head[:2]):
        pasted = text_sheet(_pasted_text(numbered(slice(None))), replace(options, encoding=None), remarks)
        return _read_table(pasted, replace(options, separator=pasted.separator), remarks)
    check_limit("columns", max(used(cells) for _, cells in head), MAX_COLUMNS)
    if sheet.names and not records and head[0][1][0].startswith("{"):
        raise ReadError(f"Line {lines[0]}: sparse ARFF rows are not supported. Save the file as dense ARFF.")
    shape = Shape(head)
    names, start = column_names(head, len(lines), shape, sheet, options.header, remarks)
    tail = numbered(slice(max(start, len(lines) - _FOOTER_ROWS), None))
    stop = len(lines) if records else len(lines) - len(tail) + footer_start(tail, shape, remarks)
    lines, rows = lines[start:stop], rows[start:stop]
    kept, short_rows = _data_rows(lines, rows, names, sheet.separator is None, remarks)
    check_limit("rows", kept.sum(), MAX_ROWS)
    check_limit("cells", kept.sum() * len(names), MAX_CELLS)
    batches = (rows if kept.all() else rows.filter(kept)).chunks
    rows = None  # so that each batch is let go once it is in columns
    columns = list(_columns(batches, lines[kept], names, sheet))
    if not columns or not kept.any():
        raise NothingFound("The file has a header but no rows of data.")
    notation = detect_notation(columns, sheet.separator, options.decimal)
    return Table(
        columns, lines[kept], notation, sheet.labels, tuple(sheet.categories), short_rows, sheet.implied
    )


def _content(sheet: Sheet, options: Options) -> tuple[Array, pa.ChunkedArray]:
    """The line numbers and trimmed cells of all rows but blank ones and ruled lines."""
    lines, batches, characters = [], [], 0
    for numbers, rows in sheet.batches:
        texts = pc.utf8_trim(rows.values, SPACES)
        if options.missing:
            words = pa.array([str(word).strip().lower() for word in options.missing])
            texts = pc.if_else(pc.is_in(pc.utf8_lower(texts), words), "?", texts)
        rows = pa.ListArray.from_arrays(rows.offsets, texts)
        keep = ~np.asarray(pc.match_substring_regex(_cells(rows, 0), "^[-=:+|_ ]*$"))
        if not keep.all():
            joined = pc.binary_join(rows, "")
            all_dashes = pc.equal(joined, pc.binary_repeat("-", pc.list_value_length(rows)))  # missing values
            keep = ~np.asarray(pc.match_substring_regex(joined, _BLANK_OR_RULED))
            keep |= np.asarray(all_dashes) & (np.diff(rows.offsets) > 0)
        lines.append(np.asarray(numbers)[keep])
        batches.append(rows if keep.all() else rows.filter(keep))
        check_limit("rows", sum(map(len, lines)), MAX_ROWS, slack=1_000)
        check_limit("cells", sum(len(batch.values) for batch in batches), MAX_CELLS, slack=MAX_CELLS)
        check_limit("bytes once unpacked", characters := characters + texts.nbytes, 3 * MAX_BYTES)
    if not any(map(len, lines)):
        raise NothingFound("The file is empty.")
    return np.concatenate(lines), pa.chunked_array(batches, ROWS)


def _pasted_text(rows: list[Row]) -> bytes:
    """A CSV file that a spreadsheet took in with each whole line in one cell."""
    parts, previous = [], 1
    for line, cells in rows:
        if used(cells) > 1:
            raise ReadError(f"Line {line} has several cells, but the lines above it have one each.")
        parts.append("\n" * (line - previous) + cells[0].replace("\n", " "))
        previous = line
    return "".join(parts).encode()


def _data_rows(
    lines: Array, rows: pa.ChunkedArray, names: list[str], aligned: bool, remarks: Remarks
) -> tuple[Array, dict[int, int]]:
    """Which rows are data, and `Table.short_rows`. In `aligned` rows no cell can have shifted."""
    width, kept = len(names), np.ones(len(lines), bool)
    odd = np.asarray(pc.list_value_length(rows)) != width
    for j in [j for j, name in enumerate(names) if name][:1]:
        cells = pa.chunked_array([_cells(batch, j) for batch in rows.chunks], pa.string())
        odd |= np.asarray(pc.match_substring(cells, names[j], ignore_case=True))
    short_rows: dict[int, int] = {}
    side_notes = []
    each_odd = (cells for batch in rows.filter(odd).chunks for cells in batch.to_pylist())
    for row, cells in zip(np.flatnonzero(odd), each_odd, strict=True):
        beyond = cells[width:]
        if _is_aside(cells, names, aligned):
            kept[row] = False
        elif filled(beyond) and (aligned or not beyond[0]):
            side_notes.append(lines[row])
        elif filled(beyond):
            raise ReadError(
                f"Line {lines[row]}, column {width + 1}: {quoted(beyond[0])} lies past the last column. The "
                f"row has {width + used(beyond)} cells, not {width}. A cell with the separator in it, "
                "such as a decimal comma, needs quotation marks."
            )
        elif len(cells) < width and not aligned:
            short_rows.setdefault(len(cells), int(lines[row]))
    if not kept.all():
        remarks.note(f"Skipped {at_lines(lines[~kept])} as comments or repeated headers.")
    if side_notes:
        remarks.note(f"Skipped cells to the right of the table on {at_lines(side_notes)}.")
    return kept, short_rows


def _is_aside(cells: list[str], names: list[str], aligned: bool) -> bool:
    """A comment, a heading between rows, or the header again where two files were joined."""
    if len(cells) < len(names) and cells[0].startswith("#") and not cells[0][1:].isdigit():
        return True
    if len(cells) == 1 and len(names) > 2 and not aligned:
        return not re.search(r"\d[,;\t|]|[,;\t|] ?-?\d|>|^[-\d.]+$", cells[0])
    return any(names[: len(cells)]) and all(key(a) == key(b) for a, b in zip(cells, names, strict=False))


def _cells(rows: pa.ListArray, j: int) -> pa.Array:
    """Each row's cell j, which is empty in a shorter row."""
    offsets = rows.offsets.to_numpy()
    at, absent = offsets[:-1] + j, offsets[:-1] + j >= offsets[1:]
    return rows.values.take(pa.array(at, mask=absent)).fill_null("") if absent.any() else rows.values.take(at)


def _columns(batches: list[pa.ListArray], lines: Array, names: list[str], sheet: Sheet) -> Iterator[Column]:
    pieces, taken = [[pa.array([], pa.string())] for _ in names], set()
    while batches:
        batch = batches.pop(0)
        for j, column in enumerate(pieces):
            column.append(_cells(batch, j))
    for j, given in enumerate(names):
        cells, pieces[j] = pa.concat_arrays(pieces[j]), []
        if given or pc.any(pc.not_equal(cells, "")).as_py():
            name = tidy(given) or f"column {j + 1}"
            while key(name) in taken:
                name += f" (column {j + 1})"
            taken.add(key(name))
            declared = {value.lower() for value in sheet.categories.get(j, ())} - {"", "?"}
            yield Column(name, name, j, cells, lines, bool(given), MISSING - declared)
