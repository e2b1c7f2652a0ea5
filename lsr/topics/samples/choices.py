"""Settings that the samples page and the lab share: which rankers run, how often, and at which values."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from lsr.experiments.rankers import RANKERS
from lsr.figures.contract import Place
from lsr.figures.settings import Adjusted, Choice, Typed, Values, Whole, parse_number
from lsr.topics.samples.findings import listed
from lsr.topics.samples.lines import route_of, title_of

MOST_VALUES = 12
SEEDS = Whole("seeds", "Runs for each dot", 5, range(1, 51), help="Each has its own seed", place="more")


def ranker_titles(settings: Values) -> dict[str, str]:
    return {name: title_of(name, route_of(settings)) for name in RANKERS}


def also_setting(drawn: Sequence[str], **more: Any) -> Choice:
    """A menu of the rankers that are not `drawn` already, plugins among them."""

    def options(settings: Values) -> dict[str, str]:
        others = {name: title for name, title in ranker_titles(settings).items() if name not in drawn}
        return {"none": "No other ranker", **others, "all": "All rankers"}

    return Choice("also", "Also draw", "none", options, help="Another ranker", place="more", **more)


def with_also(drawn: Sequence[str], also: str) -> list[str]:
    return list(dict.fromkeys([*drawn, *{"none": [], "all": RANKERS}.get(also, [also])]))


def grid_setting(label: str, default: Any, ends: Any, whole: bool = True, place: Place = "own") -> Typed:
    """The values to sweep over, typed as a list. `default` and `ends` are functions of earlier settings."""

    def read(text: str, earlier: Values) -> tuple[float, ...]:
        low, high = ends(earlier)
        parts = {part: _number(part) for part in _split(text)}
        good = {part: n for part, n in parts.items() if low <= n <= high and not (whole and n % 1)}
        values = tuple(sorted({int(n) if whole else n for n in good.values()}))
        needs = f"{'whole numbers' if whole else 'numbers'} from {low:,} to {high:,}"
        if len(values) < 2:
            raise ValueError(f"it needs at least two different {needs}")
        reasons = []
        if bad := [f"“{part[:20]}”" for part in parts if part not in good]:
            dropped = listed(bad if len(bad) < 6 else [*bad[:4], f"{len(bad) - 4} more"])
            reasons.append(f"{label} must be {needs}, so {dropped} {'were' if bad[1:] else 'was'} dropped")
        if values[MOST_VALUES:]:
            reasons.append(f"Only the {MOST_VALUES} smallest values are kept")
        if reasons:
            raise Adjusted(". ".join(reasons), values[:MOST_VALUES])
        return values

    return Typed("grid", label, default, read, help="The values to try, separated by commas", place=place)


def _split(text: str) -> list[str]:
    """Where spaces part the values, the comma of "1,000" does not."""
    if " " in text.strip():
        text = re.sub(
            r"(?<!\S)\d{1,3}(,\d{3})+(?=[,;]?(\s|$))", lambda found: found[0].replace(",", ""), text
        )
    return re.findall(r"[^_,;\s]+", text)


def _number(text: str) -> float:
    with suppress(ValueError):
        return parse_number(text)
    return math.nan
