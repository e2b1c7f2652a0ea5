"""What rankers, labels and features are called on the page. Long names are cut, but can still be told apart."""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix

from lsr.data.reader import Dataset
from lsr.topics.data.study import Study

TITLES = {
    "constant": "One ranking for all",
    "logistic": "Logistic regression",
    "improper": "Learned lines",
    "proper": "Learned arrows",
    "joint": "Joint ranker (ours)",
    "bradley-terry": "Bradley-Terry",
    "neighbours": "Nearest neighbours",
}

# A narrow panel shows only about this much of a name.
_VISIBLE = 12


def colour_of(ranker: str) -> str:
    return {"constant": "muted", "neighbours": "muted", "bradley-terry": "logistic"}.get(ranker, ranker)


def short_names(names: Sequence[str], most: int = 24) -> list[str]:
    """Each name in at most about `most` characters, without a long start that it shares with another.

    >>> short_names(["How satisfied are you with the tea?", "How satisfied are you with the price?", "age"])
    ['…tea?', '…price?', 'age']
    """
    short = []
    for name in names:
        alike = [other for other in names if other != name and other[:_VISIBLE] == name[:_VISIBLE]]
        shared = max((commonprefix([name[:-1], other]) for other in alike), key=len, default="")  # noqa: RUF071
        shared = re.sub(r"(?<=[\W_])[^\W_]{1,8}$", "", shared)  # not in the middle of a word
        rest = f"…{name[len(shared) :]}" if shared and len(name) > _VISIBLE + 2 else name
        short.append(rest if len(rest) <= most else f"{rest[: most - 1]}…")
    uses = Counter(short)
    return [f"{j}. {name}" if uses[name] > 1 else name for j, name in enumerate(short, 1)]


def label_names(study: Study) -> list[str]:
    explained = study.example.label_names if study.example else {}
    return short_names([explained.get(label, label) for label in study.data.labels])


def letter_order(data: Dataset) -> list[int]:
    """The labels as they get the letters A, B, C: as the file's columns have them, or else by name."""
    in_cells = data.reading in ("chain", "choices", "comparisons")
    return sorted(range(len(data.labels)), key=lambda j: data.labels[j].casefold() if in_cells else "")


def feature_names(data: Dataset) -> list[str]:
    """A short name for each column of X."""
    columns = short_names([feature.column for feature in data.encoding])
    return [
        f"{column}={category}" if category else column
        for column, feature in zip(columns, data.encoding, strict=True)
        for category in short_names(feature.categories) or [""]
    ]
