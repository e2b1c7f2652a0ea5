"""Rankings made from two of the data sets that come with scikit-learn."""

from dataclasses import dataclass
from functools import cache

from lsr.checks import one_of
from lsr.data.export import rankings_csv
from lsr.rankings import ranks_from_scores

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
    title: str
    credit: str
    recipe: str


EXAMPLES = {
    "wine": Example(
        "Italian wines",
        "The wine data is by M. Forina and others (PARVUS), from scikit-learn's copy of the UCI set.",
        "We made the rankings: six of a wine's thirteen measurements are ordered by how many standard "
        "deviations each lies above its mean. The other seven are the features.",
    ),
    "iris": Example(
        "Iris flowers",
        "The iris data is from R. A. Fisher's paper of 1936, by way of scikit-learn.",
        "We made the rankings: Gaussian naive Bayes, fitted to all rows, orders the three species from "
        "likeliest to least likely. So they are a model's, and free of noise.",
    ),
}


@cache
def example_csv(name: str) -> bytes:
    """The example as a file, so that it goes through the same reader as an upload."""
    return _wine() if one_of("example", name, EXAMPLES) == "wine" else _iris()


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
