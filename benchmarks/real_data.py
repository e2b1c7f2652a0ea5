"""Kendall's tau on nine KEBI label-ranking sets, with default settings, beside pairwise logistic regression.

Each figure is the mean over `KFold(10, shuffle=True, random_state=0)`. With curved features every ranker,
logistic regression too, gets the same ones, fitted inside the training fold. The sets have no licence and are not
shipped: put their CSV files (features in columns A1…, ranks in L1…, as in scikit-lr) in
../shared/data/benchmarks, or pass their folder. `cold` holds orders under the same headers.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, report
from lsr import read_rankings
from lsr.data.evaluation import cross_validate, scores

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data" / "benchmarks"
SETS = ("iris", "wine", "glass", "vehicle", "vowel", "authorship", "stock", "bodyfat", "cold")
RANKERS = ("constant", "logistic", "improper", "proper", "joint")


def measure(folder: Path = FOLDER) -> Iterator[Row]:
    if not all((folder / f"{name}.csv").exists() for name in SETS):
        yield Row("Tau on the nine KEBI sets", "skipped: their files are not there")
        return
    sets = {
        name: read_rankings(folder / f"{name}.csv", reading="order" if name == "cold" else "ranks")
        for name in SETS
    }
    for curved, features in ((False, "straight"), (True, "curved")):
        table = []
        for name, data in sets.items():
            with threadpool_limits(1):
                results = scores(cross_validate(data.X, data.ranks, RANKERS, curved=curved))
            table.append([score.mean for score in results.values()])
            yield Row(f"Tau on {name}, {features}", _listed(table[-1]))
        yield Row(f"Mean tau over the nine sets, {features}", _listed(np.mean(table, axis=0)))


def _listed(taus: Iterable[float]) -> str:
    return ", ".join(f"{name} {tau:.3f}" for name, tau in zip(RANKERS, taus, strict=True))


if __name__ == "__main__":
    report(measure(*map(Path, sys.argv[1:2])))
