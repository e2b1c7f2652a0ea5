"""What every benchmark shares: a row of results, a timer and the printed table."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    measured: str


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The fastest of a few runs, which is the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def report(rows: Iterable[Row]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print("| Work | Measured |\n|---|---|")
    for row in rows:
        print(f"| {row.work} | {row.measured} |", flush=True)
    print()
