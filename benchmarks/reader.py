"""The reader on 40,000 rows, 150 features and 20 labels, beside pandas reading the same file.

Each reading runs in a new process, and its time is processor time after the imports, the median of 3.
Memory is how far the process's peak resident size rises, sampled every 5 ms. pandas is told the separator and
the decimal mark, and only parses; the reader also finds the ranking, checks every cell and tries the other
reading.
"""

import multiprocessing
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd
import psutil

from benchmarks.released import released
from benchmarks.report import Row, report
from lsr import random_weights, sample
from lsr.data.export import chain
from lsr.data.options import MAX_ROWS, Options, ReadError
from lsr.data.reader import read_dataset

N, D, K = 40_000, 150, 20
# Writing and twice reading a workbook of all the rows would take several minutes.
WORKBOOK_ROWS = 4_000
_IN_RELEASE = """import pathlib, sys, time, openpyxl
from lsr.data.options import Options
from lsr.data.reader import read_dataset
start = time.process_time()
read_dataset(pathlib.Path(sys.argv[1]), Options())
print(time.process_time() - start)"""
_FIT = """import resource, time, lsr.cli
lsr.cli.main()
print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"""


def _read(path: Path, pandas_options: dict[str, Any] | None) -> tuple[float, float, str]:
    """Seconds, megabytes, and what the reader found."""
    process, finished = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not finished.wait(0.005):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    start, outcome = time.process_time(), ""
    if pandas_options is not None:
        (pd.read_excel if path.suffix == ".xlsx" else pd.read_csv)(path, **pandas_options)
    else:
        try:
            data = read_dataset(path, Options())
            outcome = f"{data.X.shape[1]} features, {data.ranks.shape[1]} labels"
        except ReadError:
            outcome = "refused"
    finished.set()
    return time.process_time() - start, (max(sizes) - sizes[0]) / 2**20, outcome


def _in_new_process(path: Path, pandas_options: dict[str, Any] | None) -> tuple[float, float, str]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        return sorted(pool.submit(_read, path, pandas_options).result() for _ in range(3))[1]


def _seconds_in_release(path: Path) -> float:
    with released() as folder:
        command = [sys.executable, "-c", _IN_RELEASE, path]
        return median(float(subprocess.check_output(command, cwd=folder)) for _ in range(3))


def _row(title: str, path: Path, pandas_options: dict[str, Any] | None = None) -> Row:
    seconds, size, outcome = _in_new_process(path, None)
    measured = f"{outcome}: {seconds:.1f} s, {size:.0f} MB"
    if pandas_options is not None:
        peer_seconds, peer_size, _ = _in_new_process(path, pandas_options)
        measured += (
            f"; {seconds / peer_seconds:.2g} times pandas' time and {size / peer_size:.2g} times its memory"
        )
        if path.suffix == ".xlsx":
            measured += f"; {_seconds_in_release(path) / seconds:.1f} times as fast as the last release"
    return Row(f"{title}, {path.stat().st_size / 2**20:.0f} MB", measured)


def _comparisons(rows: int, k: int = 50, d: int = 10) -> pd.DataFrame:
    """One comparison a row, with Gumbel noise on linear scores."""
    rng = np.random.default_rng(0)
    X, W = rng.normal(size=(rows, d)).round(4), rng.normal(size=(k, d))
    a = rng.integers(k, size=rows)
    b = (a + rng.integers(1, k, size=rows)) % k
    wins = ((W[a] - W[b]) * X).sum(axis=1) + rng.logistic(size=rows) > 0
    labels = np.array([f"model {j + 1}" for j in range(k)])
    sides = {"model_a": labels[a], "model_b": labels[b], "winner": np.where(wins, "model_a", "model_b")}
    return pd.DataFrame(X).add_prefix("x").assign(**sides)


def _whole_command(title: str, path: Path) -> Row:
    """`lsr fit --save`, imports included."""
    command = [sys.executable, "-c", _FIT, "fit", path, "--save", path.with_suffix(".json")]
    seconds, peak = subprocess.check_output(command, text=True).split()[-2:]
    return Row(
        f"`lsr fit --save` on {title}", f"{float(seconds):.1f} s, {int(peak) / 2**10:.0f} MB at the peak"
    )


def measure_comparisons() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for rows in (MAX_ROWS // 10, MAX_ROWS):
            _comparisons(rows).to_csv(path := Path(folder, "comparisons.csv"), index=False)
            title = f"{rows:,} comparisons, 50 labels, 10 features"
            yield _row(title, path, {})
            yield _whole_command(title, path)


def measure() -> Iterator[Row]:
    yield from measure_comparisons()
    drawn = sample(random_weights(K, D, seed=0), N, seed=0)
    labels = [f"drink {chr(65 + j)}" for j in range(K)]
    features = pd.DataFrame(drawn.X.round(6)).add_prefix("x")
    ranks = features.join(pd.DataFrame(drawn.ranks, columns=labels))
    chains = features.join(pd.Series([chain(row, labels) for row in drawn.ranks], name="ranking"))
    gaps = ranks.mask((np.random.default_rng(0).random(ranks.shape) < 0.01) & (np.arange(D + K) < D))
    files = [
        ("Rank columns", "csv", ranks, {}),
        ("Chains", "csv", chains, {}),
        ("Decimal commas, 1% missing", "csv", gaps, {"sep": ";", "decimal": ","}),
        (f"Workbook of {WORKBOOK_ROWS:,} rows", "xlsx", ranks[:WORKBOOK_ROWS], {}),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for title, suffix, frame, options in files:
            path = Path(folder, f"data.{suffix}")
            (frame.to_excel if suffix == "xlsx" else frame.to_csv)(path, index=False, **options)
            yield _row(title, path, options)
        path = Path(folder, "long.csv")
        with path.open("w") as file:
            file.write("x,note,ranking\n")
            file.writelines(
                f"{i % 97}.5,{i}{' word' * 204},{'ab'[i % 2]}>{'ba'[i % 2]}\n" for i in range(MAX_ROWS)
            )
        yield _row(f"{MAX_ROWS:,} rows with an unused column of text", path, {})
        path.write_text("x,ranking\n" + "1.5,a>b\n" * (4 * MAX_ROWS))
        yield _row(f"{4 * MAX_ROWS:,} rows", path)
        path = Path(folder, "long.xlsx")
        pd.DataFrame({"x": np.arange(MAX_ROWS + 1) / 8, "ranking": "a>b"}).to_excel(path, index=False)
        yield _row(f"Workbook of {MAX_ROWS + 1:,} rows", path)


if __name__ == "__main__":
    report(measure())
