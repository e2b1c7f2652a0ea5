"""Files that name their own columns, as rows of cells: Parquet, JSON Lines and PrefLib."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lsr.checks import Array
from lsr.data.cells import ROWS, Batch, Sheet
from lsr.data.options import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_LABELS,
    MAX_LINE_BYTES,
    MAX_ROWS,
    ReadError,
    Remarks,
    check_limit,
    listed,
    quoted,
)

PARQUET = b"PAR1"
JSON_LINES = re.compile(r'\s*\{\s*"')
# PrefLib's present preamble, and its old one: the number of labels, their names, then three totals.
PREFLIB = re.compile(
    r"(?m)^# ?(NUMBER ALTERNATIVES|ALTERNATIVE NAME)"
    r"|\A(\d+)\s+1,.*\n(\d+,.*\n)*?\2,.*\n\d+,\d+,\d+\s+\d+,[\d{]"
)
_JSON_KEY = re.compile(rb'[{,]\s*("(?:[^"\\\n]++|\\.)*+")\s*:')
_ROWS_AT_ONCE = 1_000  # a text that Parquet stores once may be in every row, so its size is checked often


def parquet_sheet(data: bytes, remarks: Remarks) -> Sheet:
    from pyarrow.parquet import ParquetFile

    with _damage_reported("Parquet"):
        file = ParquetFile(pa.BufferReader(data))
        groups = [file.metadata.row_group(i) for i in range(file.num_row_groups)]
        values = sum(group.column(j).num_values for group in groups for j in range(group.num_columns))
        _check_size(file.metadata.num_rows, file.metadata.num_columns, values)
        check_limit("bytes once unpacked", sum(group.total_byte_size for group in groups), 3 * MAX_BYTES)
        lines = np.arange(file.metadata.num_rows) + 1
        return _sheet(file.schema_arrow, file.iter_batches(_ROWS_AT_ONCE), lines, "Parquet", remarks)


def json_lines_sheet(data: bytes, remarks: Remarks) -> Sheet:
    from pyarrow.json import ReadOptions, read_json

    lines: list[int] = []
    keys: set[bytes] = set()
    for number, line in enumerate(io.BytesIO(data), 1):  # Arrow would make a whole column of every key
        if len(line) > MAX_LINE_BYTES:
            raise ReadError(f"Line {number} is longer than {MAX_LINE_BYTES:,} characters, the limit.")
        if line.strip():
            lines.append(number)
            keys.update(_JSON_KEY.findall(line))
            if len(keys) > MAX_COLUMNS or len(lines) > MAX_ROWS:
                break
    _check_size(len(lines), len(keys), len(lines) * len(keys))
    with _damage_reported("JSON Lines"):
        table = read_json(
            pa.BufferReader(data), ReadOptions(use_threads=False, block_size=4 * MAX_LINE_BYTES)
        )
    if len(table) != len(lines):
        raise ReadError("This JSON does not have one record on each line. Save it as JSON Lines or CSV.")
    return _sheet(table.schema, table.to_batches(), np.array(lines), "JSON Lines", remarks)


def _check_size(rows: int, columns: int, cells: int) -> None:
    check_limit("rows", rows, MAX_ROWS)
    check_limit("columns", columns, MAX_COLUMNS)
    check_limit("cells", cells, MAX_CELLS)


@contextmanager
def _damage_reported(kind: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError) as error:
        cause = "".join(char if char.isprintable() else " " for char in str(error)[:200])
        raise ReadError(f"The file cannot be read as {kind}: {cause}") from None


def _sheet(
    schema: pa.Schema, batches: Iterable[pa.RecordBatch], lines: Array, kind: str, remarks: Remarks
) -> Sheet:
    """Fields of a record become columns such as "user.age", and a list of names becomes one cell."""
    fields = list(schema.empty_table().flatten().schema)
    kept = [j for j, field in enumerate(fields) if _is_plain(getattr(field.type, "value_type", field.type))]
    if nested := [field.name for j, field in enumerate(fields) if j not in kept]:
        remarks.note(f"Left out {listed(nested)}: nested or binary data.")

    def rows() -> Iterator[Batch]:
        start = 0
        with _damage_reported(kind):
            for batch in batches if kept else ():
                table, n = pa.table(batch).flatten(), len(batch)
                cells = pa.concat_arrays([_texts(table.column(j).combine_chunks()) for j in kept])
                row_by_row = np.arange(len(cells)).reshape(len(kept), n).T.ravel()
                offsets = np.arange(n + 1) * len(kept)
                yield (
                    lines[start : start + n].tolist(),
                    pa.ListArray.from_arrays(offsets, cells.take(row_by_row)),
                )
                start += n

    return Sheet(rows(), None, [re.sub("^__index_level_0__$", "index", fields[j].name) for j in kept])


def _is_plain(kind: pa.DataType) -> bool:
    return not pa.types.is_nested(kind) and "binary" not in str(kind)


def _texts(values: pa.Array) -> pa.Array:
    listed = pa.types.is_nested(values.type)
    return (pc.binary_join(values.cast(ROWS), ";") if listed else values.cast(pa.string())).fill_null("")


def preflib_sheet(stream: Iterable[str]) -> Sheet:
    """A column of ranks for each label, and one of counts. A line is such as "12: 3,{1,4},2"."""
    lines = [(n, line.strip()) for n, line in islice(enumerate(stream, 1), 2 * MAX_ROWS) if line.strip()]
    preamble = "\n".join(line for _, line in lines[:2_000] if line[0] == "#")
    names = dict(re.findall(r"ALTERNATIVE NAME (\d+):[ \t]*(.*)", preamble))
    if lines[0][1].isdecimal():
        count = int(lines[0][1][:9])
        names, lines = dict(line.partition(",")[::2] for _, line in lines[1 : count + 1]), lines[count + 2 :]
    elif not names and (stated := re.search(r"NUMBER ALTERNATIVES: *(\d{1,4})", preamble)):
        names = {str(j + 1): "" for j in range(int(stated[1]))}
    check_limit("labels", len(names), MAX_LABELS)
    orders, rows = [(n, line) for n, line in lines if line[0] != "#"], []
    check_limit("rows", len(orders), MAX_ROWS)
    for number, line in orders:
        match = re.fullmatch(r"(\d+) *[:,]([\d\s,{}]*)", line)
        places = re.findall(r"\{[^}]*\}|\d+", match[2]) if match else []
        ranked = [(label, str(i)) for i, tied in enumerate(places, 1) for label in re.findall(r"\d+", tied)]
        if not match or len(ranks := dict(ranked)) < len(ranked) or ranks.keys() - names.keys():
            raise ReadError(
                f"Line {number}: {quoted(line)} is not a count and then an order of the PrefLib labels."
            )
        rows.append([*(ranks.get(label, "") for label in names), match[1]])
    header = [*(f"Rank: {name.strip() or label}" for label, name in names.items()), "voters"]
    implied = {"ranking": f"1:{len(names)}", "reading": "ranks", "weights": "voters"}
    return Sheet(iter([([n for n, _ in orders], pa.array(rows, ROWS))]), None, header, implied=implied)
