"""The terms and symbols that pages and lessons explain where they first appear."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Term:
    """`name` and `says` are plain text. `link` is a view that shows the term, from the path on."""

    name: str
    says: str
    link: str | None = None


_TEXT = Path(__file__).with_suffix(".toml").read_text("utf-8")
TERMS = {key: Term(**term) for key, term in tomllib.loads(_TEXT).items()}


def explanation(key: str) -> str:
    if key not in TERMS:
        raise ValueError(f"the glossary has no term {key!r}; it has {', '.join(TERMS)}")
    return f"{TERMS[key].name}: {TERMS[key].says}"
