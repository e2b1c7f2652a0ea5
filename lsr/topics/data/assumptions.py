"""How far a data set is from what the paper assumes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.stats import beta, binom, kstwo, norm, t

from lsr.checks import Array
from lsr.data.cells import spread_rows
from lsr.data.evaluation import NEIGHBOURS, Score
from lsr.data.options import OUR_RANKERS
from lsr.data.reader import Dataset
from lsr.figures.contract import Picture
from lsr.figures.drawing import Drawing
from lsr.figures.settings import Values
from lsr.rankings import pair_labels, pairs
from lsr.topics.data.names import label_names
from lsr.topics.data.study import Study

_ROWS = 5_000
_LEVEL = 0.01


@dataclass(frozen=True)
class AssumptionCheck:
    """`departs` is True on clear evidence against the assumption. False does not prove that it holds."""

    assumption: str
    measured: str
    departs: bool


@dataclass(frozen=True)
class AssumptionsPicture(Picture, script="assumptions.js"):
    checks: Sequence[AssumptionCheck]


def draw(study: Study, _settings: Values) -> Iterator[Drawing]:
    data = replace(study.data, labels=label_names(study))
    early = AssumptionsPicture(check_assumptions(data, {}))
    for scores, progress in study.comparison():
        yield Drawing(
            early if progress else AssumptionsPicture(check_assumptions(data, scores)), progress=progress
        )


def check_assumptions(data: Dataset, scores: dict[str, Score]) -> list[AssumptionCheck]:
    """Each test is at the 1% level, shared among the features or pairs that it looks at."""
    rows = spread_rows(len(data.X), _ROWS)
    varies = np.ptp(data.X[rows], axis=0) > 0
    X, names = data.X[rows][:, varies], np.array(data.features)[varies].tolist()
    Z = (X - X.mean(axis=0)) / np.ptp(X, axis=0)
    Z /= Z.std(axis=0)
    verdicts = pair_labels(data.ranks[rows])
    checks = [_complete(data.ranks), _through_origin(verdicts, data.labels)]
    checks += [_gaussian(Z, names)] if names else []
    checks += [_uncorrelated(Z, names)] if len(names) > 1 and len(Z) > 3 else []
    if {"neighbours", *OUR_RANKERS} <= set(scores):
        checks += [] if scores["improper"].widths else [_linear(scores)]  # curved rankers do not test it
        checks += [_bounded_noise(scores["improper"], data.labels)]
    return checks


def _pair_name(pair: int, labels: list[str]) -> tuple[str, str]:
    first, second = pairs(len(labels))
    return labels[first[pair]], labels[second[pair]]


def _complete(ranks: Array) -> AssumptionCheck:
    whole = (np.diff(np.sort(ranks, axis=1), axis=1) > 0).all(axis=1)
    measured = f"{whole.sum():,} of {len(ranks):,} rows order every pair."
    return AssumptionCheck("Rankings are complete, without ties", measured, not whole.all())


def _through_origin(verdicts: Array, labels: list[str]) -> AssumptionCheck:
    """A halfspace through the centre splits the rows evenly, and noise η moves a share by at most η/2."""
    wins, ordered = (verdicts > 0).sum(axis=0), (verdicts != 0).sum(axis=0)
    most = np.maximum(wins, ordered - wins)
    chance = 2 * binom.sf(most - 1, ordered, 0.75)
    pair = int(np.argmin(chance)) if chance.min() < 1 else int(np.argmax(most / np.maximum(ordered, 1)))
    winner, loser = _pair_name(pair, labels)[:: 1 if most[pair] == wins[pair] else -1]
    return AssumptionCheck(
        "Boundaries pass through the centre, so no pair goes one way over 75% of the time",
        f"{winner} beats {loser} in {most[pair]:,} of {ordered[pair]:,} rows.",
        bool(chance[pair] < _LEVEL / len(chance)),
    )


def _gaussian(Z: Array, names: list[str]) -> AssumptionCheck:
    """Kolmogorov's distance. Its usual threshold is cautious here, since mean and spread were fitted."""
    n = len(Z)
    expected, below = norm.cdf(np.sort(Z, axis=0)), np.arange(n)[:, None] / n
    gaps = np.maximum(expected - below, below + 1 / n - expected).max(axis=0)
    far = int((gaps > kstwo.isf(_LEVEL / len(names), n)).sum())
    return AssumptionCheck(
        "Features are Gaussian",
        f"{far or 'None'} of the {len(names)} clearly {'differ' if far > 1 else 'differs'} from one. "
        f"The distribution of {names[int(gaps.argmax())]} is "
        f"furthest, up to {100 * gaps.max():.0f} percentage points from a Gaussian's.",
        far > 0,
    )


def _uncorrelated(Z: Array, names: list[str]) -> AssumptionCheck:
    first, second = pairs(len(names))
    correlations = (Z.T @ Z / len(Z))[first, second]
    j = int(np.abs(correlations).argmax())
    return AssumptionCheck(
        "Features are uncorrelated",
        f"The strongest correlation is {correlations[j]:+.2f}, of {names[first[j]]} with {names[second[j]]}.",
        bool(beta.sf(correlations[j] ** 2, 0.5, len(Z) / 2 - 1) < _LEVEL / len(first)),
    )


def _linear(scores: dict[str, Score]) -> AssumptionCheck:
    linear = max((scores[name] for name in scores if name != "neighbours"), key=lambda score: score.mean)
    gain, count = np.subtract(scores["neighbours"].taus, linear.taus), len(linear.taus)
    clear = count > 1 and gain.mean() > t.isf(_LEVEL, count - 1) * gain.std(ddof=1) / count**0.5
    return AssumptionCheck(
        "The true ranker is linear",
        f"A vote of {NEIGHBOURS} nearest neighbours has tau {scores['neighbours'].mean:.3f}; "
        f"the best linear ranker has {linear.mean:.3f}.",
        bool(clear),
    )


def _bounded_noise(score: Score, labels: list[str]) -> AssumptionCheck:
    pair = int(np.nanargmax(score.pair_errors))
    chance = binom.sf(score.wrong - 1, score.ordered, 0.5)
    return AssumptionCheck(
        "Noise flips each pair less than half the time",
        "The hardest pair, {} and {}, ".format(*_pair_name(pair, labels))
        + f"is predicted wrongly in {score.wrong[pair]:,} of {score.ordered[pair]:,} held-out rows. "
        "That counts our mistakes as well as noise, and averages over x.",
        bool(chance.min() < _LEVEL / len(chance)),
    )
