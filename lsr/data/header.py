"""Tell the header from titles above it, and the data from notes and totals below it."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_high

from lsr.data.cells import Row, Sheet, key
from lsr.data.notation import NO_NUMBER, is_figure, written
from lsr.data.options import ReadError, Remarks, at_lines

_TYPES = {"double", "numeric", "integer", "int", "real", "float", "nominal", "string", "ranking"}
_TOTAL = re.compile(
    r"((grand|sub) ?)?(totals?|sum|summe|gesamt|mean|average|avg|median|mittelwert|moyenne|count|std|sd)\W*"
)
_CHAIN = re.compile(r"\w\s*>\s*\w")


def filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def used(cells: list[str]) -> int:
    """The length without trailing blanks."""
    return next((j + 1 for j in reversed(range(len(cells))) if cells[j]), 0)


def _words(cell: str) -> set[str]:
    return set(re.findall(r"\w+", cell[:2000].casefold()))


def _chains(cells: list[str]) -> list[tuple[int, set[str]]]:
    """The position and the words of each cell that is written like a>b."""
    return [(j, _words(cell)) for j, cell in enumerate(cells) if _CHAIN.search(cell)]


class Shape:
    """What the data rows look like, judged from the first rows of the file."""

    def __init__(self, head: list[Row]) -> None:
        counts = [filled(cells) for _, cells in head]
        self.filled = median_high([count for count in counts if count > 1] or [1])
        full = [cells for _, cells in head if filled(cells) >= self.filled / 2 + (self.filled > 1) * 0.75]
        body = full[max(1, min(3, len(full) // 3)) :] or full
        self.used = median_high(map(used, body))
        self.uses = Counter((j, key(cell)) for _, cells in head for j, cell in enumerate(cells) if cell)
        self.chained = Counter(
            (j, word) for _, cells in head for j, words in _chains(cells) for word in words
        )
        votes: Counter[int] = Counter()
        for cells in body[-25:]:
            for j, cell in enumerate(cells):
                if cell.lower() not in NO_NUMBER:
                    votes[j] += 1 if is_figure(cell) else -1
        self.numeric = {j for j, vote in votes.items() if vote > 0}

    def words_for_numbers(self, cells: list[str]) -> int:
        """How many cells have words where other rows have numbers."""
        among = [cell for j, cell in enumerate(cells) if j in self.numeric]
        return sum(cell.lower() not in NO_NUMBER and not is_figure(cell) for cell in among)

    def repeats(self, cells: list[str]) -> int:
        return sum(self.uses[j, key(cell)] > 1 for j, cell in enumerate(cells) if cell)

    def has_values(self, cells: list[str]) -> bool:
        return any(written(cell) or is_figure(cell) for cell in cells) or self.has_chain(cells)

    def has_chain(self, cells: list[str]) -> bool:
        """A chain of labels that others in its column use too, unlike "best>worst" or "Price > 10"."""
        return any(
            2 * sum(self.chained[j, w] > 1 for w in words) >= len(words) for j, words in _chains(cells)
        )

    def is_data(self, cells: list[str]) -> bool:
        if self.has_chain(cells):
            return True
        if self.words_for_numbers(cells):
            # One typing mistake does not make a header of a row of fractions.
            words = sum(bool(cell) and not is_figure(cell) for cell in cells)
            return words == 1 and any(re.fullmatch(r"-?\d+[.,]\d+", cell) for cell in cells)
        if self.numeric:
            return any(is_figure(cell) for cell in cells)
        return 2 * self.repeats(cells) >= filled(cells)

    def is_footer(self, cells: list[str], after_gap: bool) -> bool:
        j, first = next((j, cell) for j, cell in enumerate(cells) if cell)
        if any(_CHAIN.search(cell) for cell in cells[j + 1 :]):
            return False
        if _TOTAL.fullmatch(key(first)) and (j in self.numeric or self.uses[j, key(first)] <= 1):
            # "Average" may also be an answer, but a row of averages has fractions or gaps.
            whole = filled(cells) >= self.filled and not re.search(r"\d[.,]\d", " ".join(cells))
            return j in self.numeric or not (whole and key(first) == "average")
        if filled(cells) == 1 < self.filled:
            return not is_figure(first) and first.lower() not in NO_NUMBER and self.uses[j, key(first)] <= 1
        sparse = filled(cells) < self.filled and filled(cells) <= max(2, self.filled / 2)
        return sparse and not is_figure(first) and (after_gap or bool(self.words_for_numbers(cells)))


def footer_start(tail: list[Row], shape: Shape, remarks: Remarks) -> int:
    """How many of the last rows come before any notes and totals."""
    gap = max((i for i, (a, b) in enumerate(pairwise(tail), 1) if b[0] > a[0] + 1), default=len(tail))
    end = len(tail)
    while end > 1 and shape.is_footer(tail[end - 1][1], after_gap=gap < end):
        end -= 1
    if below := [line for line, _ in tail[end:]]:
        remarks.note(f"Skipped {at_lines(below)}, below the data, as notes or totals.")
    return end


def column_names(
    head: list[Row], count: int, shape: Shape, sheet: Sheet, given: bool | None, remarks: Remarks
) -> tuple[list[str], int]:
    """A name or a blank for every column, and the index of the first data row among all `count` rows."""
    if sheet.names:
        return sheet.names, 0
    for i, (line, cells) in enumerate(head[:3]):
        sizes = [int(cell) for cell in cells if re.fullmatch(r"\d{1,9}", cell)]
        if len(sizes) == used(cells) == 3 < shape.used == sizes[1] + sizes[2] and head[i + 1 :] and not given:
            remarks.note(f"Line {line} gives the numbers of rows, features and labels.")
            names, start, _ = _find_header(head[i + 1 :], Shape(head[i + 1 :]), given)
            if sizes[0] != (rows := count - i - 1 - start):
                remarks.warn(f"Line {line} announces {sizes[0]:,} rows, but {rows:,} follow.")
            features = [f"column {j + 1}" for j in range(sizes[1])]
            return names or [*features, *(f"L{j + 1}" for j in range(sizes[2]))], i + 1 + start
        if filled(cells) > 1:  # only a title may stand above the sizes
            break
    names, start, taken = _find_header(head, shape, given)
    if skipped := [
        line for i, (line, cells) in enumerate(head[:start]) if not (i in taken or is_type_row(cells))
    ]:
        remarks.note(f"Skipped {at_lines(skipped)}, above the data, as titles or notes.")
    body = [cells for _, cells in head[start:]]
    if not names:
        remarks.note("There is no header row, so the columns are numbered.")
        even = sheet.separator is None or len(set(map(len, body))) == 1
        ends_in_text = not {shape.used - 1, shape.used - 2} & shape.numeric
        return [""] * (max(map(used, body)) if even or ends_in_text else shape.used), start
    names = _fitted_names(names, body, shape, sheet.separator)
    if sheet.separator and body and (longest := max(map(len, body))) < used(names):
        problem = (
            f"The header has {used(names)} names, but the rows from line {head[start][0]} on have at most "
            f"{longest} cells. A name with the separator in it needs quotation marks, or later names shift."
        )
        if sheet.separator == " ":
            raise ReadError(problem)
        remarks.warn(problem)
    return names, start


def _fitted_names(header: list[str], body: list[list[str]], shape: Shape, separator: str | None) -> list[str]:
    names = [header[0].removeprefix("# "), *header[1:]]
    if separator == " " and names[0] == "#" and len(names) > shape.used:
        names = names[1:]  # NumPy's savetxt writes the header as a comment
    if separator is None or len(names) >= shape.used:
        return (names + [""] * shape.used)[: max(used(names), shape.used)]
    # R's write.table gives the column of row names no cell in the header.
    first = [cells[0] for cells in body]
    row_names = first == [str(i + 1) for i in range(len(first))] or not any(map(is_figure, first))
    return (
        ["", *names]
        if len(names) == shape.used - 1 and row_names and len(set(first)) == len(first)
        else names
    )


def is_type_row(cells: list[str]) -> bool:
    """The row under the header of a KEBI file."""
    return filled(cells) > 1 and all(cell.lower() in _TYPES for cell in cells if cell)


def _find_header(head: list[Row], shape: Shape, given: bool | None) -> tuple[list[str], int, set[int]]:
    """The names, if any, the index of the first data row, and the rows that the names came from."""
    rows = [cells for _, cells in head]
    wide = [i for i, cells in enumerate(rows) if filled(cells) > shape.filled / 2]
    data = [i for i in wide if shape.is_data(rows[i]) and not _counts_columns(rows, i, wide[0])]
    first_data = next((i for i in data if filled(rows[i]) >= shape.filled), len(rows))
    above = [i for i in wide if i < first_data and i not in data and not is_type_row(rows[i])]
    if not shape.numeric:
        above = [i for i in above if i <= wide[0] + 1 and filled(rows[i]) >= filled(rows[wide[0]])]
    if not above and wide[0] and _spans_columns(head[wide[0] - 1], head[wide[0]], shape):
        above = [wide[0] - 1]
    if given and not above:
        above = wide[:1]
    if given is False or not above:
        start = min(data[0] if data else wide[0], wide[0] if given is False else len(rows))
        while start and any(map(is_figure, rows[start - 1])) and not shape.words_for_numbers(rows[start - 1]):
            start -= 1
        return [], start, set()
    # A title as full as the header is told from it by the blank line that follows.
    fullest = [i for i in above if filled(rows[i]) == max(filled(rows[i]) for i in above)]
    top = next((i for i in fullest[:-1] if head[i + 1][0] == head[i][0] + 1), fullest[-1])
    if shape.has_values(rows[top]) and fullest[0] < top:
        top = fullest[0]
    names, taken = _joined_names(head, top, shape)
    start = max(taken) + 1
    while start < min(first_data, top + 4, len(rows) - 1) and _is_subheader(rows[start], shape):
        start += 1
    return names, start, taken


def _spans_columns(row: Row, below: Row, shape: Shape) -> bool:
    """Whether a mostly empty row is a header of merged cells: words just above the data, and as wide."""
    line, cells = row
    return (
        line + 1 == below[0]
        and len(cells) >= shape.used
        and filled(cells) > 1
        and not shape.has_values(cells)
    )


def _counts_columns(rows: list[list[str]], i: int, first: int) -> bool:
    """Whether the row is 0, 1, 2, …, as pandas heads unnamed columns."""
    cells = [cell for cell in rows[i] if cell]
    return i == first and len(cells) > 2 and cells == [str(j) for j in range(len(cells))]


def _is_subheader(cells: list[str], shape: Shape) -> bool:
    """Units, question texts or a section title: words where numbers belong, and nothing like data."""
    if _is_qualtrics(cells) or is_type_row(cells):
        return True
    plain = any(map(is_figure, cells)) or shape.has_chain(cells)
    return not plain and shape.words_for_numbers(cells) > 0 and 2 * shape.repeats(cells) < filled(cells)


def _is_qualtrics(cells: list[str]) -> bool:
    return any(cell.startswith('{"ImportId"') for cell in cells)


def _joined_names(head: list[Row], top: int, shape: Shape) -> tuple[list[str], set[int]]:
    """The names, and the rows they came from: two, if a merged question stands over its answers."""
    rows = [cells for _, cells in head]
    if top + 2 < len(rows) and _is_qualtrics(rows[top + 2]):
        return rows[top + 1], {top + 1}
    for i in (top - 1, top):
        if not 0 <= i < len(rows) - 2 or head[i + 1][0] != head[i][0] + 1:
            continue
        upper, lower = ((cells + [""] * shape.used)[: shape.used] for cells in rows[i : i + 2])
        if i == top and (shape.is_data(lower) or not _is_subheader(lower, shape)):
            continue
        merged = any(below and not above for above, below in zip(upper[1:], lower[1:], strict=True))
        stacked = any(
            above and below in ("", "Response", above) for above, below in zip(upper, lower, strict=True)
        )
        if merged and stacked and filled(upper) > 1 and not any(map(is_figure, upper)):
            return _stack(upper, lower), {i, i + 1}
    return rows[top], {top}


def _stack(upper: list[str], lower: list[str]) -> list[str]:
    names, question = [], ""
    for j, (above, below) in enumerate(zip(upper, lower, strict=True)):
        question = above or question
        spans = not above or (upper[j + 1 : j + 2] == [""] and bool(lower[j + 1]))
        names.append(
            f"{question}: {below}" if spans and question and below not in ("", above) else above or below
        )
    return names
