"""Sheets of an xlsx, xls or ods workbook as rows of cells, after a check that it unpacks to a safe size."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from lsr.data.cells import Batch, Sheet
from lsr.data.options import MAX_CELLS, MAX_ROWS, ReadError, Remarks, check_limit, listed, quoted
from lsr.data.text_files import MAX_LINES

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED_BYTES = 600 * 2**20
MAX_SHARED_TEXT_BYTES = 32 * 2**20
_BLOCK, _CELLS_AT_ONCE = 4 * 2**20, 200_000
_NEVER_LOADED = re.compile(r"xl/(media/|pivotCache/|embeddings/|model/|calcChain)|Pictures/")
_FAR_CELL = re.compile(rb' r="[A-Z](?:[A-Z][A-Z]|[A-Z]?\d{5})')
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>/]*><(?!/)')


def workbook_sheets(data: bytes, wanted: str | None, remarks: Remarks) -> dict[str, Sheet]:
    """The wanted sheet, or else all visible ones. A sheet is parsed only when its rows are asked for."""
    with _damage_reported():
        if data.startswith(ZIP):
            _check_size(data, remarks)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    pages = [page for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
    chosen = [page for page in pages if page.visible == SheetVisibleEnum.Visible] or pages
    if wanted is not None and not (chosen := [p for p in pages if p.name.casefold() == wanted.casefold()]):
        raise ReadError(f"There is no sheet {quoted(wanted)}, only {listed(page.name for page in pages)}.")
    if not chosen:
        raise ReadError("The workbook has no sheet with cells.")
    return {page.name: Sheet(_batches(book, page.name), separator=None) for page in chosen}


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (ReadError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError:
        raise ReadError("The workbook has a password. Save a copy without it.") from None
    except BaseException as error:  # zipfile and zlib raise a dozen kinds, and a Rust panic is no Exception
        raise ReadError(f"The workbook is damaged and cannot be read: {quoted(str(error))}.") from None


def _check_size(data: bytes, remarks: Remarks) -> None:
    check_limit("parts", data.count(b"PK\x01\x02"), 10_000)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise ReadError("This is a zip archive but not an xlsx or ods workbook. Save it as CSV or xlsx.")
        sizes = {p.filename: p.file_size for p in archive.infolist() if not _NEVER_LOADED.match(p.filename)}
        sheets = [name for name in sizes if name.startswith(("xl/worksheets/", "content.xml"))]
        check_limit("bytes once unpacked", sum(sizes.values()), MAX_UNPACKED_BYTES)
        if sum(sizes[name] for name in sizes.keys() - sheets) > MAX_SHARED_TEXT_BYTES:
            raise ReadError("The workbook has too much text or formatting once unpacked. Save it as CSV.")
        for name in sheets:
            with archive.open(name) as stream:
                _check_sheet(stream, remarks)


def _check_sheet(stream: IO[bytes], remarks: Remarks) -> None:
    """Calamine holds the whole rectangle that the filled cells span, so that is measured first."""
    rows = cells = width = height = 0
    unfinished, unmeasured = b"", []
    while block := stream.read(_BLOCK):
        whole, _, unfinished = (unfinished + block).rpartition(b"row>")
        if len(unfinished) >= _BLOCK and b"<row " not in block:
            raise ReadError(f"A row of the workbook unpacks to more than {_BLOCK:,} bytes, the limit.")
        rows += sum(b"v>" in row or b"is>" in row for row in whole.split(b"row>"))
        cells += whole.count(b"<c")
        check_limit("rows under the first of a sheet", rows - 1, MAX_ROWS)
        check_limit("cells", cells, MAX_CELLS, slack=MAX_CELLS // 100)
        unmeasured.append(whole)  # measuring is slow, and a small sheet with no far cell is safe
        if len(unmeasured) > 16 or _FAR_CELL.search(whole):
            filled, unmeasured = [cell for part in unmeasured for cell in _FILLED_CELL.findall(part)], []
            columns = (reduce(lambda n, letter: 26 * n + letter - 64, name, 0) for name in dict(filled))
            width, height = max([width, *columns]), max([height, *map(int, {row for _, row in filled})])
        check_limit(f"cells up to row {height:,} and column {width:,}", width * height, 2 * MAX_CELLS)
        if b"rows-spanned" in whole and re.search(rb'rows-spanned="(?![01]")', whole):
            remarks.warnings[:] = ["In an ods file, merged cells fill only their first row. Save it as xlsx."]


def _batches(book: CalamineWorkbook, name: str) -> Iterator[Batch]:
    with _damage_reported():
        page = book.get_sheet_by_name(name)
        height, width = (last + 1 for last in page.end or (0, 0))
        check_limit("rows", height, MAX_ROWS, slack=MAX_LINES - MAX_ROWS)
        check_limit("cells", height * width, MAX_CELLS, slack=MAX_CELLS)
        grid = np.array(page.to_python(skip_empty_area=False) or [[""]], object)
    for (top, left), (bottom, right) in page.merged_cell_ranges or ():
        if top < height and left < width:
            # A title or a question merged across columns is one text. Among numbers, each cell has the value.
            among_numbers = right > left and any(type(value) in (int, float) for value in grid[top])
            across = right if among_numbers else left
            grid[top : bottom + 1, left : across + 1] = grid[top, left]
    step = 1 + _CELLS_AT_ONCE // width
    for start in range(0, len(grid), step):
        rows = grid[start : start + step]
        offsets = np.arange(0, rows.size + 1, width)
        yield range(start + 1, start + 1 + len(rows)), pa.ListArray.from_arrays(offsets, _texts(rows.ravel()))


def _texts(values: Any) -> pa.Array:
    """Arrow writes numbers several times faster than Python, but would give a long code an exponent."""
    floats = np.fromiter(map(type, values), object, len(values)) == float  # noqa: E721 (of every cell)
    numbers = np.where(floats, values, np.nan).astype(float)
    quick = np.abs(numbers) < 1e9
    slow = [str(value).removesuffix(".0" if type(value) is float else "") for value in values[~quick]]
    return pc.replace_with_mask(
        pa.array(numbers).cast(pa.string()), pa.array(~quick), pa.array(slow, pa.string())
    )
