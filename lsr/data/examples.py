"""Files to try: real tasters, a simulated survey, and rankings made from two of scikit-learn's data sets."""

import csv
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from lsr.checks import one_of
from lsr.data.export import chain, rankings_csv
from lsr.rankings import ranks_from_scores
from lsr.sampling import CAFE_DRINKS, preset_weights, sample

MENU = ("tasters", "cafe")  # the other examples are opened only by name
ROASTS = {"Nordic": 0, "Blonde": 1, "Light": 1, "Medium": 2, "Dark": 3, "French": 4, "Italian": 4}
WINE_LABELS = {
    "alcohol": "alcohol",
    "malic_acid": "malic acid",
    "magnesium": "magnesium",
    "flavanoids": "flavanoids",
    "color_intensity": "colour",
    "hue": "hue",
}


@dataclass(frozen=True)
class Example:
    """`short_credit` goes on its picture. `rows` says what a row is, and the names explain bare codes."""

    title: str
    credit: str
    recipe: str
    short_credit: str
    rows: str
    label_names: Mapping[str, str] = field(default_factory=dict)
    value_names: Mapping[str, Sequence[str]] = field(default_factory=dict)


EXAMPLES = {
    "cafe": Example(
        "Café survey (simulated)",
        "These 300 customers are simulated: nobody was asked.",
        "Each drink's appeal is linear in a taste for sweet and a wish for warmth, under Mallows noise with η = 0.2. "
        "Sweetness "
        "follows the sugars taken and falls with age; warmth follows the cold outside and the time of day.",
        "Simulated: nobody was asked",
        "customers",
    ),
    "tasters": Example(
        "Coffee tasters",
        "From the Great American Coffee Taste Test, by James Hoffmann and Cometeer (2023), by way of TidyTuesday; "
        "not under our licence. The tasters are volunteers from his audience, not a sample of the public.",
        "Each rated four coffees blind: A is a light roast, B a medium, C a dark, and D a light roast of fermented "
        "fruit. Equal ratings are ties. We numbered the roast that each says they like, from 0 (Nordic) to 4 (French "
        "or Italian). Expertise is their own estimate, from 1 to 10.",
        "Data: the Great American Coffee Taste Test, by James Hoffmann and Cometeer",
        "coffee tasters",
        {"A": "Light roast", "B": "Medium roast", "C": "Dark roast", "D": "Fermented"},
        {"roast liked": ("Nordic", "light", "medium", "dark", "French")},
    ),
    "wine": Example(
        "Italian wines",
        "The wine data is by M. Forina and others (PARVUS), from scikit-learn's copy of the UCI set.",
        "We made the rankings: six of a wine's thirteen measurements are ordered by how many standard "
        "deviations each lies above its mean. The other seven are the features.",
        "Data: M. Forina and others; the rankings are ours",
        "wines",
    ),
    "iris": Example(
        "Iris flowers",
        "The iris data is from R. A. Fisher's paper of 1936, by way of scikit-learn.",
        "We made the rankings: Gaussian naive Bayes, fitted to all rows, orders the three species from "
        "likeliest to least likely. So they are a model's, and free of noise.",
        "Data: R. A. Fisher; the rankings are ours",
        "flowers",
    ),
}


@cache
def example_csv(name: str) -> bytes:
    """An example of the data page, as a file for `read_rankings`.

    Parameters
    ----------
    name : {"tasters", "cafe", "wine", "iris"}

    Examples
    --------
    >>> example_csv("cafe").decode("utf-8-sig").splitlines()[0]
    'customer id,age,sugars,degrees outside,time of day,ranking'
    """
    makers: dict[str, Callable[[], bytes]] = {
        "tasters": _tasters,
        "cafe": _cafe,
        "wine": _wine,
        "iris": _iris,
    }
    return makers[one_of("example", name, EXAMPLES)]()


def _tasters() -> bytes:
    lines = ["roast liked,expertise,ranking"]
    for row in csv.DictReader(
        (Path(__file__).parent / "tasters/tasters.csv").read_text("utf-8").splitlines()
    ):
        ranking = chain(-np.array([int(row[f"rating {coffee}"]) for coffee in "ABCD"]), "ABCD")
        lines.append(f"{ROASTS.get(row['roast liked'], '')},{row['expertise']},{ranking}")
    return "\r\n".join([*lines, ""]).encode()


def _cafe(n: int = 300) -> bytes:
    rng = np.random.default_rng(0)
    age, sugars, degrees, time = rng.integers([18, 0, -2, 0], [76, 4, 33, 3], (n, 4)).T
    sweet = 0.8 * (sugars - 1.5) - (age - 46) / 35
    tastes = np.column_stack([sweet, (15 - degrees) / 10 + np.array([0.5, -0.6, 0.1])[time]])
    ranks = sample(preset_weights("cafe", 6, 2, 0), n, marginal=lambda *_: tastes, seed=0).ranks
    times = np.array(["morning", "afternoon", "evening"])[time]
    lines = ["customer id,age,sugars,degrees outside,time of day,ranking"]
    for i, row in enumerate(ranks):
        lines.append(f"{i + 1},{age[i]},{sugars[i]},{degrees[i]},{times[i]},{chain(row, CAFE_DRINKS)}")
    return "\r\n".join([*lines, ""]).encode("utf-8-sig")


def _wine() -> bytes:
    from sklearn.datasets import load_wine

    table = load_wine(as_frame=True).data
    ranked, features = table[list(WINE_LABELS)], table.drop(columns=list(WINE_LABELS))
    ranks = ranks_from_scores(((ranked - ranked.mean()) / ranked.std()).to_numpy())
    names = [name.replace("_of_diluted_wines", "").replace("_", " ") for name in features]
    return rankings_csv(features, ranks, list(WINE_LABELS.values()), names)


def _iris() -> bytes:
    from sklearn.datasets import load_iris
    from sklearn.naive_bayes import GaussianNB

    iris = load_iris()
    likelihoods = GaussianNB().fit(iris.data, iris.target).predict_joint_log_proba(iris.data)
    return rankings_csv(iris.data, ranks_from_scores(likelihoods), iris.target_names, iris.feature_names)
