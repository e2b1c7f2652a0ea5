"""Evidence on the paper's two open questions. It is no proof, whichever way it falls.

Whole rankings: error × N/d is what a ranker pays for each feature, and grows like k if dk samples are
enough. N grows with k, so that no error comes near 1, where it could grow no further. The exponent is the
slope of its logarithm against log k from k = 6 on, with a 95% interval by jackknife over the seeds.

Lemma 1: the largest ratio that `worst_case` finds for each marginal, measured on fresh points. d grows with k,
since at any fixed d the lemma is known to hold.
"""

import argparse
from collections.abc import Iterator

import pandas as pd

from benchmarks.report import Row, report
from lsr.experiments import sweep
from lsr.experiments.log_concave import candidates, worst_case
from lsr.experiments.trends import trend

D, LABELS, SAMPLES_PER_LABEL, FITTED_FROM = 4, (3, 6, 12, 20, 32, 50), 2000, 6
NOISES = (("mallows", 0.2), ("wedge", 0.4), ("decoy", 0.3))
SHAPES = ((4, 4, 1), (16, 16, 1), (64, 64, 1), (16, 16, 4))  # k, d, r


def whole_rankings(seeds: int, keep: str | None, n_jobs: int) -> Iterator[Row]:
    for noise, eta in NOISES:
        rankers = ["improper", "proper", "joint"]
        table = pd.concat(
            sweep(
                rankers,
                SAMPLES_PER_LABEL * k,
                D,
                k,
                eta,
                noise,
                seeds=seeds,
                n_jobs=n_jobs,
                keep=keep,
                progress=False,
            )
            for k in LABELS
        )
        for ranker, runs in table.assign(cost=table.whole * table.n / D).groupby("ranker", sort=False):
            line = trend(runs, "k", "cost", FITTED_FROM)
            costs = ", ".join(f"{cost:,.0f}" for cost in line.mean)
            failed = f"; {runs.failure.count()} runs failed" if runs.failure.count() else ""
            yield Row(
                f"{noise.capitalize()} {eta}, {ranker}: error × N/d at k = {', '.join(map(str, line.x))}",
                f"{costs}; exponent {line.slope:.2f} ± {line.margin:.2f}{failed}",
            )


def lemma_1() -> Iterator[Row]:
    for marginal in candidates().values():
        ratios = [worst_case(marginal, k, d, r, steps=200, samples=400_000).ratio for k, d, r in SHAPES]
        margin = max((each.high - each.low) / 2 / each.value for each in ratios)
        yield Row(
            f"{marginal.title}: worst ratio at (k, d, r) = {', '.join(map(str, SHAPES))}",
            f"{', '.join(f'{each.value:.2f}' for each in ratios)}; each within {margin:.0%}",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--keep", help="a folder for finished runs, from which a stopped run goes on")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    report(whole_rankings(options.seeds, options.keep, options.jobs))
    report(lemma_1())
