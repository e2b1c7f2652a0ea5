"""Rankings that name their labels: a chain in one cell, or a column for each choice."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import combinations

import numpy as np
import pyarrow as pa

from lsr.checks import Array
from lsr.data.cells import Column, is_missing, key, spellings, tidy
from lsr.data.names import CHOICE_WORDS, mentions
from lsr.data.notation import is_date, written
from lsr.data.options import (
    MAX_LABELS,
    MAX_ROWS,
    Options,
    ReadError,
    Remarks,
    at_lines,
    counted,
    listed,
    quoted,
)

# In order of trust. Only the first three say by themselves which way the ranking runs.
_LINKS = {
    "numbered": re.compile(r"(?:^|[,;|>\s]{1,4})\d{1,2}[.)]\s+"),
    ">": re.compile(r"[-=]?>+|[≻→＞»]|&gt;"),
    "<": re.compile(r"<+-?|≺"),
    ";": re.compile(";"),
    "|": re.compile(r"\|"),
    ",": re.compile(r",(?![^{(\[]{0,500}[})\]])"),
    " ": re.compile(r"\s+"),
    "-": re.compile("-"),
    "letters": re.compile("(?<=[A-Za-z])(?=[A-Za-z])"),
}
# "<18" and "=1+1" are labels, but "a>=b" and "a>b<c" are not rankings.
_MIXED_SIGNS = {">": re.compile(r"≥(?!\d)|>=(?!\d)|<(?<=\w<)\w|<(?<=\w <) \w"), "<": re.compile(r"[≤>]|<=")}
_TIE = re.compile("[=~≈∼]")
_SPACED_TIE = re.compile(" [=~≈∼] ")
_LOOSE_TIE, _TIE_IN_A_CHOICE = re.compile("[,/&+|;]"), re.compile("[=~,/&+|;]")
# What election offices write for a place with no mark, or with several.
VOID = re.compile(r"(under|over)[ -]?voted?|skipped|\(blank\)|spoil(t|ed)")
_MAX_CHAIN_LENGTH = 20_000


def _unwrapped(text: str, pairs: Sequence[str]) -> str:
    inner = text[1:-1]
    paired = len(text) > 1 and text[0] + text[-1] in pairs
    encloses = paired and (inner.find(text[-1]) <= inner.find(text[0]) or inner[:1] == text[0])
    return inner.strip() if encloses else text


def _tags_hidden(text: str) -> str:
    """The brackets of "<b>bold</b>", or of a "<b>" that starts a label, belong to the label."""
    start = "" if "</" in text else r"(?<!\w)(?<!\w )"
    return re.sub(start + r"<(/?[a-zA-Z]+\d?)>", "\ue000\\1\ue001", text) if "<" in text else text


def _cleaned(part: str) -> str:
    return _unwrapped(tidy(part.replace("\ue000", "<").replace("\ue001", ">")), ("''", '""'))


def split_chain(text: str, link: str, cleaned: Callable[[str], str] = _cleaned) -> list[str]:
    """The places of a cell, best first, each still one piece of text."""
    wrappers = ("[]", "()", "''") if text.count("'") == 2 else ("[]", "()")
    text = _unwrapped(_tags_hidden(text[:_MAX_CHAIN_LENGTH]), wrappers)
    plain = (
        link == ">" and text.isascii() and not ("->" in text or "=>" in text or ">>" in text or "&" in text)
    )
    parts = text.split(">") if plain else _LINKS[link].split(text)  # the first is several times quicker
    if link in ";|," and len(parts) > 1 and not parts[-1].strip():
        parts.pop()  # Microsoft Forms ends each list with a semicolon
    if link == "numbered" and not parts[0]:
        parts.pop(0)
    parts = list(map(cleaned, parts))
    return parts[::-1] if link == "<" else parts


def _counts_up(text: str) -> bool:
    """True of "1. tea 2. juice"."""
    marks = _LINKS["numbered"].findall(text[:_MAX_CHAIN_LENGTH])
    numbers = [int(re.sub(r"\D", "", mark)) for mark in marks]
    return text.startswith(("1.", "1)")) and numbers == list(range(1, max(len(numbers), 1) + 1))


def _reorders_a_list(cells: list[str]) -> bool:
    """Whether every cell lists the same names, so that a sign, as in "tea;milk <1%", is part of one."""
    for link in ";|,":
        rows = {tuple(map(key, split_chain(cell, link)[: MAX_LABELS + 1])) for cell in cells[:120]}
        if len(rows) > 1 and len(set(map(frozenset, rows))) == 1:
            return True
    return False


def chain_link(column: Column, insist: bool = False) -> str | None:
    """What separates the places, if the column holds rankings.

    Category paths ("Home > Kitchen") and ticked boxes ("tea;juice") look like chains, but never put
    a pair both ways round. So a column needs such a pair, or a name that says what it is.
    """
    cells = column.sample
    named = insist or mentions(column.name, CHOICE_WORDS) or key(column.name) == "l"
    if not cells or (not insist and 2 * sum(map(is_date, cells[:20])) > len(cells[:20])):
        return None
    for link, pattern in _LINKS.items():
        if not any(pattern.search(cell.strip("[]()")) for cell in cells):
            continue
        if link == "numbered" and 4 * sum(map(_counts_up, cells)) < 3 * len(cells):
            continue
        if link in "><" and _reorders_a_list(cells):
            continue
        if link in (",", " ", "-", "letters") and 2 * sum(bool(written(cell)) for cell in cells) > len(cells):
            continue
        rows = [[key(part) for part in split_chain(cell, link)[: MAX_LABELS + 1]] for cell in cells[:120]]
        chains = [row for row in rows if len(row) > 1 and all(row)]
        if not chains or len(chains) < len(rows) * (0 if insist else 0.2 if link == ">" else 0.5):
            continue
        ordered = {pair for row in chains for pair in combinations(row[:12], 2)}
        contested = any((b, a) in ordered for a, b in ordered if a != b)
        same_labels = len({frozenset(row) for row in rows}) == 1
        if link in "><" and (named or contested or same_labels):
            return link
        if link in ("-", "letters") or (link == " " and not insist):
            # Any text splits at these, so every row must be a reordering of the same names.
            once_each = all(len(set(row)) == len(row) for row in rows)
            numbered = any(re.fullmatch(r"\d+[.):]", name) for name in cells[0].split()[:-1])
            if same_labels and contested and once_each and not numbered and (named or len(rows[0]) > 2):
                return link
            continue
        names = Counter(name for row in chains for name in row)
        closed = len(names) <= MAX_LABELS and 2 * len(names) <= names.total()
        signs = contested + named + same_labels + (contested and link == "numbered")
        if insist or (closed and signs >= 2):
            return link
    return None


def read_chains(
    column: Column, link: str, declared: Sequence[str], options: Options, remarks: Remarks
) -> tuple[Array, tuple[str, ...]]:
    texts, codes = column.distinct()

    def error(i: int, problem: str) -> ReadError:
        return column.error(int(np.argmax(codes == i)), problem)

    cleaned = cache(_cleaned)  # a few labels make up all the rows
    rows: list[list[str]] = []
    for i, text in enumerate(texts):
        parts = [] if is_missing(text) else split_chain(text, link, cleaned)
        if len(parts) > MAX_LABELS or len(text) > _MAX_CHAIN_LENGTH:
            raise error(i, f"the ranking has more than {MAX_LABELS} labels, which is the limit.")
        if not all(parts):
            raise error(i, f"{quoted(text)} has an empty place.")
        if link == "numbered" and parts and not _counts_up(text):
            raise error(i, f"{quoted(text)} does not number its places 1, 2, 3 and so on.")
        has_signs = link in _MIXED_SIGNS and ("<" in text or "=" in text or "≥" in text)
        if has_signs and _MIXED_SIGNS[link].search(_tags_hidden(text)):
            raise error(i, f"{quoted(text)} mixes signs. Write a>b for a before b, and a=b for a tie.")
        if cleaned.cache_info().currsize > MAX_ROWS:
            raise error(i, f"too many different labels have been named; the limit is {MAX_LABELS}.")
        rows.append(parts)
    width = max(1, *map(len, rows))
    cells = pa.array([piece for row in rows for piece in row + [""] * (width - len(row))]).dictionary_encode()
    pieces, order = cells.dictionary.to_pylist(), cells.indices.to_numpy().reshape(-1, width)[codes]
    known = set(map(key, declared))
    alone = set(map(key, pieces)) | known
    if letters := not known - set("".join(known)) and _one_letter_labels(rows):
        remarks.note('Labels are single letters, and letters side by side, as in "a>bc", are tied.')

    def untie(piece: str) -> list[str]:
        if key(piece) in known:
            return [piece]
        if letters or not piece:
            return re.findall(r"[^\W_]", piece)
        inner = _unwrapped(piece, ("{}", "()", "[]"))
        if inner != piece and re.search("[,=]", inner):
            parts = filter(None, map(str.strip, re.split("[,=]", inner)))
            return [_unwrapped(part, ("''", '""')) for part in parts]
        names = [name.strip() for name in (_SPACED_TIE if _SPACED_TIE.search(piece) else _TIE).split(piece)]
        if len(names) > 1 and all(names):
            return [piece] if _is_setting(names, alone) else names
        return _loosely_tied(piece, _LOOSE_TIE, alone, pieces, order)

    return _read_lists(list(map(untie, pieces)), order, declared, [column], options, remarks)


def _loosely_tied(
    piece: str, signs: re.Pattern[str], alone: set[str], pieces: list[str], order: Array
) -> list[str]:
    """A tie such as "tea/coffee", unlike "AC/DC", has parts that also stand alone, but never beside it."""
    names = [name.strip() for name in signs.split(piece)]
    if len(names) < 2 or not all(name and key(name) in alone for name in names):
        return [piece]
    rows = order[:2_000][(order[:2_000] == pieces.index(piece)).any(axis=1)]
    return [piece] if {key(pieces[i]) for i in np.unique(rows)} & set(map(key, names)) else names


def _is_setting(parts: list[str], alone: set[str]) -> bool:
    """Whether the parts round "=" are one label, as in "SVM C=1" or "forest (depth=full)", and no tie."""
    if any(part.count("(") + part.count("[") != part.count(")") + part.count("]") for part in parts):
        return True
    return not parts[0][0].isdigit() and bool(written(parts[-1])) and key(parts[-1]) not in alone


def _one_letter_labels(rows: list[list[str]]) -> bool:
    """Whether "e>f>abcdg" has seven labels, unlike "DE>FR>IT" or "A>AB>O"."""
    rows = [[piece.lower() for piece in row] for row in rows[:2000] if row]
    pieces = {piece for row in rows for piece in row}
    if not all(re.fullmatch("[a-z]+", piece) for piece in pieces) or all(len(p) == 1 for p in pieces):
        return False
    spelled = ["".join(row) for row in rows]
    once_each = sum(len(set(text)) == len(text) for text in spelled) >= 0.75 * len(rows)
    regrouped = len({frozenset(text) for text in spelled}) == 1 < len({frozenset(row) for row in rows})
    shared = any(len(piece) > 1 and set(piece) & pieces for piece in pieces)
    return once_each and (regrouped or shared)


def read_choices(columns: list[Column], options: Options, remarks: Remarks) -> tuple[Array, tuple[str, ...]]:
    """Columns of names, first choice first."""
    pieces, order = _row_by_row(columns)
    gaps = {text for text in pieces if is_missing(text) or key(text) in ("none", "no preference")}
    for word in [word for word in gaps if word.isalpha()]:
        at = order == pieces.index(word)
        if (at.sum(axis=1) == 1).mean() >= 0.9 and at[:, 0].any():  # every row ranks it, so "NA" is a label
            gaps.remove(word)
    alone = {key(text) for text in pieces if text not in gaps}
    tied = [
        [] if text in gaps else _loosely_tied(text, _TIE_IN_A_CHOICE, alone, pieces, order) for text in pieces
    ]
    ties = [text for text, names in zip(pieces, tied, strict=True) if len(names) > 1]
    for texts, meaning in ((sorted(gaps - {""}), "no choice"), (ties, "a tie")):
        if texts:
            remarks.note(f"Among the choices, {listed(texts)} was read as {meaning}.")
    return _read_lists(tied, order, (), columns, options, remarks)


def read_names(columns: list[Column], remarks: Remarks) -> tuple[Array, tuple[str, ...]]:
    """The number of the label that each cell names, or −1, in a column for each of `columns`."""
    pieces, order = _row_by_row(columns)
    uses = [
        use for use in zip(pieces, np.bincount(order.ravel()).tolist(), strict=True) if not is_missing(use[0])
    ]
    labels = _labels(uses, (), columns)
    _warn_of_slips(uses, remarks)
    index = {key(label): j for j, label in enumerate(labels)}
    return np.array([index.get(key(text), -1) for text in pieces])[order], labels


def _row_by_row(columns: list[Column]) -> tuple[list[str], Array]:
    """The distinct cells as a reader meets them, and each cell's index among them."""
    at = np.arange(len(columns) * len(columns[0].cells)).reshape(len(columns), -1).T
    cells = pa.concat_arrays([c.cells for c in columns]).take(at.ravel()).dictionary_encode()
    return cells.dictionary.to_pylist(), cells.indices.to_numpy().reshape(at.shape)


def _read_lists(
    tied: list[list[str]],
    order: Array,
    declared: Sequence[str],
    columns: list[Column],
    options: Options,
    remarks: Remarks,
) -> tuple[Array, tuple[str, ...]]:
    """`order` has a number for each row and place, and `tied` the names that each number stands for."""
    void = {name for names in tied for name in names if VOID.fullmatch(key(name)) and name not in declared}
    if void:
        remarks.note(f"In the ranking, {listed(sorted(void))} was read as no label.")
    counts = np.bincount(order.ravel(), minlength=len(tied)).tolist()
    named = [(i, name) for i, names in enumerate(tied) for name in names if name not in void]
    uses = [(name, counts[i]) for i, name in named]
    labels = _labels(uses, declared, columns)
    _warn_of_slips(uses, remarks)
    index = {key(label): j for j, label in enumerate(labels)}
    members = np.zeros((len(tied), len(labels)), np.int8)
    for i, name in named:
        if key(name) not in index:
            row = int(np.argmax((order == i).any(axis=1)))
            raise columns[0].error(row, f"{quoted(name)} is not one of the declared labels.")
        members[i, index[key(name)]] += 1
    return ranks_of_order(order, members, labels, columns, options.repeats, remarks), labels


def ranks_of_order(
    order: Array,
    members: Array,
    labels: Sequence[str],
    columns: list[Column],
    repeats: str | None,
    remarks: Remarks,
) -> Array:
    """Ranks from lists, best first. `members[i]` counts each label in a place where `order` has i."""
    ranks = np.zeros((len(order), len(labels)), np.int8)
    again = np.zeros_like(ranks)
    for place, here in enumerate((members[numbers] for numbers in order.T), 1):
        again[(again == 0) & (here + (ranks > 0) > 1)] = place
        ranks[(ranks == 0) & (here > 0)] = place
    if again.any() and repeats != "first":
        row, j = np.argwhere(again)[0]
        column = columns[(again[row, j] - 1) % len(columns)]
        name = column.text(row) if key(column.text(row)) == key(labels[j]) else labels[j]
        advice = 'To count a label where it first stands, set the repeats option to "first".'
        raise column.error(row, f"{quoted(name)} is ranked twice. {advice}")
    if again.any():
        lines = at_lines(columns[0].lines[again.any(axis=1)])
        remarks.note(f"A label is ranked twice on {lines}. It counts where it first stands.")
    return np.where(ranks > 0, ranks, np.nan)


def _labels(uses: list[tuple[str, int]], declared: Sequence[str], columns: list[Column]) -> tuple[str, ...]:
    """Declared labels, or else those in use: a, b, c and L1, L2 sorted, others as they first come."""
    labels = list(spellings((name, 1) for name in declared).values() or spellings(uses).values())
    where = f"{'Column' if len(columns) == 1 else 'Columns'} {listed(column.name for column in columns)}"
    if len(labels) > MAX_LABELS:
        raise ReadError(f"{where}: {len(labels):,} different labels are named; the limit is {MAX_LABELS}.")
    if len(labels) < 2:
        raise ReadError(f"{where}: only {counted(len(labels), 'label')} found, and a ranking needs two.")
    numbered = [re.fullmatch(r"(\D*)(\d{1,18})", key(label)) for label in labels]
    if not declared and all(numbered) and len({match[1] for match in numbered if match}) == 1:
        labels.sort(key=lambda label: int(re.sub(r"\D", "", label)))
    elif not declared and all(len(label) == 1 for label in labels):
        labels.sort(key=key)
    return tuple(map(tidy, labels))


def _warn_of_slips(uses: list[tuple[str, int]], remarks: Remarks) -> None:
    counts: Counter[str] = Counter()
    for name, count in uses:
        counts[key(name)] += count
    often = dict(counts.most_common(MAX_LABELS))
    for name, count in often.items():
        common = [other[:100] for other in often if often[other] >= 3 * count and other[:-1] != name[:-1]]
        similar = get_close_matches(name[:100], common, cutoff=0.75) if count <= 3 else []
        if similar or (count == 1 and 3 * len(common) > len(often)):
            slip = f"a slip for {quoted(similar[0])}" if similar else "a slip"
            remarks.warn(
                f"The label {quoted(name)} is in only {counted(count, 'row')}. "
                f"If it is {slip}, correct the file."
            )
