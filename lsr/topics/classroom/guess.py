"""A guess at each person from the others' answers, beside one ranking for all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.data.evaluation import make_ranker, splits
from lsr.figures.contract import Picture
from lsr.figures.drawing import Drawing, Number
from lsr.figures.formats import percent
from lsr.figures.request import View
from lsr.figures.settings import Values
from lsr.rankings import pair_labels
from lsr.topics.cafe.letters import spelled
from lsr.topics.classroom.answers import LOOK, PEOPLE, TASTES_GIVEN, tastes_of
from lsr.topics.classroom.tastes import FEW

FOLDS = 20
_GUESSERS = {
    "proper": ("arrows", "From their taste, by the arrows"),
    "constant": ("constant", "One ranking for all"),
}


@dataclass(frozen=True)
class ClassGuess(Picture, script="guess.js"):
    """`guesses` are in the order of the answers. `example` is the report and the guess of one with the median score."""

    simulated: bool
    guesses: Sequence[str] = ()
    example: tuple[str, str] | None = None


def held_out(ranker: str, X: Array, ranks: Array) -> Array:
    """Each person's ranks, as predicted by a fit that never saw their answer."""
    predicted = np.empty_like(ranks)
    for train, test in splits(ranks, FOLDS):
        predicted[test] = make_ranker(ranker).fit(X[train], ranks[train]).predict(X[test])
    return predicted


def verdict(gaps: Array) -> str:
    """What each person's lead of the arrows shows. The interval treats the fits as given."""
    from scipy.special import stdtrit

    n, lead = len(gaps), gaps.mean()
    if n < FEW:
        return f"A class of {n} is too small to tell which guesses better. We compare them from {FEW} answers on."
    if not gaps.any():
        return "The two did equally well for everybody: here, knowing a person's taste adds nothing."
    # One more person each way, so that a few who happen to agree do not look certain.
    margin = stdtrit(n - 1, 0.975) * np.sqrt(((gaps - lead) ** 2).sum() + 2 * abs(gaps).max() ** 2) / n
    low, high = (f"{100 * (abs(lead) + side * margin):.1f}".replace("-", "−") for side in (-1, 1))
    ahead = "The arrows lead" if lead > 0 else "One ranking for all leads"
    size = f"{ahead} by {100 * abs(lead):.1f} points (95% interval: {low} to {high})."
    if abs(lead) <= margin:
        return f"This class is too small to tell which guesses better. {size}"
    return f"{'Taste helps' if lead > 0 else 'Taste did not help'}. {size}"


def guess(settings: Values) -> Drawing:
    from lsr.data.two_features import clustered_share  # it loads the reader, which is slow

    (X, ranks), simulated = tastes_of(settings), settings.tastes is None
    if len(X) < 2:
        caption = "A guess at one person is learned from the others, so it takes at least two answers."
        facts = {"answers": len(X), "arrows": np.nan, "constant": np.nan}
        return Drawing(ClassGuess(simulated), caption=caption, facts=facts, **LOOK)
    predicted = {ranker: held_out(ranker, X, ranks) for ranker in _GUESSERS}
    hits = {ranker: pair_labels(each) == pair_labels(ranks) for ranker, each in predicted.items()}
    numbers = []
    for ranker, (name, label) in _GUESSERS.items():
        people = np.indices(hits[ranker].shape)[0].ravel()
        share, low, high = clustered_share(hits[ranker].ravel(), people, np.ones(len(people)))
        note = f"95%: {percent(low)}–{percent(high)}"
        numbers.append(Number(name, label, share, percent(share), note, range=(low, high)))
    scores, guesses = hits["proper"].mean(axis=1), spelled(predicted["proper"])
    typical = np.argsort(scores, kind="stable")[(len(X) - 1) // 2]
    picture = ClassGuess(simulated, guesses, (spelled(ranks)[typical], guesses[typical]))
    caption = verdict(scores - hits["constant"].mean(axis=1))
    if (X[0] == X).all() and (ranks[0] != ranks).any():
        caption = "Everybody gave the same taste, so this class cannot tell whether taste helps."
    return Drawing(picture, numbers, caption, facts={"answers": len(X)}, **LOOK)


GUESS = View("A guess at each person", guess, [TASTES_GIVEN, PEOPLE])
