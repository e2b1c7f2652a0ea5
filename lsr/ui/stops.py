"""The stops of the guided tour, read from stops.toml."""

import operator
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

_TERM = r"(?:([\d.e-]+) \* )?([\w.-]+)"
_CLAIM = re.compile(f"{_TERM} (<|<=|==|>=|>) {_TERM}")
_COMPARE = {"<": operator.lt, "<=": operator.le, "==": operator.eq, ">=": operator.ge, ">": operator.gt}


@dataclass(frozen=True)
class Stop:
    """The top of stops.toml explains each field."""

    name: str
    title: str
    page: str
    settings: Mapping[str, object]
    question: str
    options: list[str]
    answer: int
    claims: list[str]
    result: str
    why: str

    @property
    def link(self) -> dict[str, object]:
        return {**self.settings, "lesson": self.name}

    def holds(self, facts: Mapping[str, float]) -> bool:
        """Whether the page's results bear out the answer. KeyError if it has not reported them."""
        return all([_holds(claim, facts) for claim in self.claims])  # noqa: C419 (check every name)


def _holds(claim: str, facts: Mapping[str, float]) -> bool:
    match = _CLAIM.fullmatch(claim)
    if match is None:
        raise ValueError(f'the claim {claim!r} should look like "logistic > 10 * learner"')

    def value(factor: str | None, name: str) -> float:
        return float(factor or 1) * (facts[name] if name.isidentifier() else float(name))

    return bool(_COMPARE[match[3]](value(match[1], match[2]), value(match[4], match[5])))


_TEXT = Path(__file__).with_name("stops.toml").read_text(encoding="utf-8")
STOPS = {stop["name"]: Stop(**stop) for stop in tomllib.loads(_TEXT)["stop"]}
