"""Sheets of an xlsx workbook as rows of cells, after a check that it unpacks to a safe size."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from lsr.data.options import MAX_BYTES, MAX_CELLS, MAX_ROWS, ReadError, listed, quoted, too_many
from lsr.data.text_files import MAX_LINES, Row, Sheet

MAX_UNPACKED_BYTES = 600 * 2**20
MAX_SHARED_TEXT_BYTES = 32 * 2**20
_BLOCK = 4 * 2**20
_NEVER_LOADED = re.compile(r"xl/(media/|pivotCache/|embeddings/|model/|calcChain)")


def workbook_sheets(data: bytes, wanted: str | None) -> dict[str, Sheet]:
    """The wanted sheet, or else all visible ones. Rows are parsed only when they are asked for."""
    import openpyxl

    with _damage_reported():
        _check_size(data)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        pages = book.worksheets
    if wanted is None:
        chosen = [page for page in pages if page.sheet_state == "visible"] or pages
    else:
        chosen = [page for page in pages if page.title.casefold() == wanted.casefold()]
        if not chosen:
            raise ReadError(f"There is no sheet {quoted(wanted)}, only {listed(p.title for p in pages)}.")
    if not chosen:
        raise ReadError("The workbook has no sheet with cells.")
    return {page.title: Sheet(_rows(page), separator=None) for page in chosen}


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            yield
    except ReadError:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl raise a dozen kinds
        raise ReadError(f"The workbook is damaged and cannot be read: {quoted(str(error))}.") from None


def _check_size(data: bytes) -> None:
    """openpyxl streams a sheet row by row, but holds any one row, and every other part, in memory."""
    if data.count(b"PK\x01\x02") > 10_000:
        raise too_many("parts", 10_000)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not {"xl/workbook.xml", "[Content_Types].xml"} <= set(archive.namelist()):
            raise ReadError("This is a zip archive but not an xlsx workbook. Save it as CSV or xlsx.")
        parts = [part for part in archive.infolist() if not _NEVER_LOADED.match(part.filename)]
        sheets = [part for part in parts if part.filename.startswith("xl/worksheets/")]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_many("bytes once unpacked", MAX_UNPACKED_BYTES)
        others = [part for part in parts if not part.filename.startswith("xl/worksheets/")]
        if sum(part.file_size for part in others) > MAX_SHARED_TEXT_BYTES or any(
            part.file_size > _BLOCK and "sharedstrings" not in part.filename.lower() for part in others
        ):
            raise ReadError("The workbook has too much text or formatting once unpacked. Save it as CSV.")
        for part in sheets:
            with archive.open(part) as stream:
                _check_sheet(iter(lambda: stream.read(_BLOCK), b""))


def _check_sheet(blocks: Iterator[bytes]) -> None:
    rows = cells = 0
    for block in blocks:
        ends = block.count(b"row>")
        if len(block) == _BLOCK and not ends and b"<row " not in block:
            raise ReadError(f"A row of the workbook unpacks to more than {_BLOCK:,} bytes, the limit.")
        rows += ends
        cells += block.count(b"<c")
        if rows > MAX_LINES or (rows > MAX_ROWS + 1000 and b"v>" in block):
            raise too_many("rows", MAX_ROWS)
        if cells > MAX_CELLS * 1.01:
            raise too_many("cells", MAX_CELLS)


def _rows(page: Any) -> Iterator[Row]:
    # The size that a sheet declares is often wrong, and would pad or cut every row.
    page.reset_dimensions()
    rows = enumerate(page.iter_rows(values_only=True), 1)
    cells = characters = 0
    while True:
        with _damage_reported():
            batch = list(islice(rows, 100))
        if not batch:
            return
        for line, values in batch:
            texts = ["" if value is None else str(value) for value in values]
            cells += len(texts)
            characters += sum(map(len, texts))
            if characters > MAX_BYTES:
                raise too_many("characters once unpacked", MAX_BYTES)
            if line > MAX_LINES:
                raise too_many("rows", MAX_ROWS)
            if cells > 2 * MAX_CELLS:
                raise too_many("cells", MAX_CELLS)
            yield line, texts
