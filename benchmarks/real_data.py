"""Kendall's tau on nine KEBI label-ranking sets, with default settings, beside pairwise logistic regression.

Each figure is the mean over `KFold(10, shuffle=True, random_state=0)`. The sets have no licence and are not
shipped: put their CSV files (features in columns A1…, ranks in L1…, as in scikit-lr) in
../shared/data/benchmarks, or pass their folder. `cold` holds orders under the same headers.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.model_selection import KFold, cross_val_score
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, report
from lsr import ImproperRanker, JointRanker, ProperRanker, read_rankings
from lsr.learn.estimators import ConstantRanker, LogisticRanker

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data" / "benchmarks"
SETS = ("iris", "wine", "glass", "vehicle", "vowel", "authorship", "stock", "bodyfat", "cold")
TARGETS = {
    ConstantRanker: None,
    LogisticRanker: None,
    ImproperRanker: 0.715,
    ProperRanker: 0.68,
    JointRanker: 0.70,
}


def measure(folder: Path = FOLDER) -> Iterator[Row]:
    if not all((folder / f"{name}.csv").exists() for name in SETS):
        yield Row("Tau on the nine KEBI sets", "skipped: their files are not there")
        return
    folds, table = KFold(10, shuffle=True, random_state=0), []
    for name in SETS:
        data = read_rankings(folder / f"{name}.csv", reading="order" if name == "cold" else "ranks")
        with threadpool_limits(1):
            table.append(
                [cross_val_score(ranker(), data.X, data.ranks, cv=folds).mean() for ranker in TARGETS]
            )
        names = (ranker.__name__.removesuffix("Ranker").lower() for ranker in TARGETS)
        yield Row(
            f"Tau on {name}", ", ".join(f"{who} {tau:.3f}" for who, tau in zip(names, table[-1], strict=True))
        )
    for (ranker, target), tau in zip(TARGETS.items(), np.mean(table, axis=0), strict=True):
        verdict = () if target is None else (str(target), tau >= target)
        yield Row(f"Mean tau over the nine sets, `{ranker.__name__}`", f"{tau:.3f}", *verdict)


if __name__ == "__main__":
    report(measure(*map(Path, sys.argv[1:2])))
