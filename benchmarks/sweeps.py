"""How much a second worker speeds a sweep up, by joblib's own processes and on a local Dask cluster.

The sweep is sized to take about a minute with one worker. Times are wall-clock and include starting the
workers, so the machine must be otherwise idle. Each parallel table is compared with the serial one.
"""

import time
from collections.abc import Iterator

import joblib
import pandas as pd
from distributed import Client, LocalCluster

import lsr
from benchmarks.report import Row, report
from lsr.experiments import sweep

SECONDS = 60
RANKERS = {"improper": lsr.ImproperRanker(), "proper": lsr.ProperRanker(), "joint": lsr.JointRanker()}


def _timed(seeds: int, n_jobs: int | None) -> tuple[float, pd.DataFrame]:
    start = time.perf_counter()
    table = sweep(
        RANKERS, n=[1000, 5000, 20_000], d=10, k=[5, 10], seeds=seeds, n_jobs=n_jobs, progress=False
    )
    return time.perf_counter() - start, table.drop(columns="seconds")


def _on_dask(seeds: int) -> tuple[float, pd.DataFrame]:
    start = time.perf_counter()
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        table = _timed(seeds, None)[1]
        return time.perf_counter() - start, table


def rows() -> Iterator[Row]:
    _timed(1, 1)  # loads the libraries
    seeds = max(2, round(SECONDS / _timed(1, 1)[0]))
    alone, serial = _timed(seeds, 1)
    yield Row(f"A sweep of {len(serial):,} runs, one worker", f"{alone:.0f} s")
    for name, (seconds, table) in {"`n_jobs=2`": _timed(seeds, 2), "Dask": _on_dask(seeds)}.items():
        same = "the same table" if table.equals(serial) else "**a different table**"
        yield Row(f"Two workers, {name}", f"{seconds:.0f} s, {alone / seconds:.2f} times as fast; {same}")


if __name__ == "__main__":
    report(rows())
