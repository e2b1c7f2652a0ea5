"""Rankings made from two of the data sets that come with scikit-learn."""

from dataclasses import dataclass
from functools import cache

from lsr.checks import one_of
from lsr.data.export import rankings_csv
from lsr.rankings import ranks_from_scores

RECIPE = (
    "The original gives each row one class. We made the rankings: Gaussian naive Bayes, fitted to all rows, "
    "orders the classes from likeliest to least likely. So they are a model's, and free of noise."
)


@dataclass(frozen=True)
class Example:
    title: str
    labels: tuple[str, ...]
    credit: str


EXAMPLES = {
    "iris": Example(
        "Iris flowers",
        ("setosa", "versicolor", "virginica"),
        "Iris: R. A. Fisher (1936), from scikit-learn's copy.",
    ),
    "wine": Example(
        "Italian wines",
        ("cultivar 1", "cultivar 2", "cultivar 3"),
        "Wine: M. Forina et al., PARVUS, by way of the UCI repository, from scikit-learn's copy.",
    ),
}


@cache
def example_csv(name: str) -> bytes:
    """The example as a file, so that it goes through the same reader as an upload."""
    from sklearn import datasets
    from sklearn.naive_bayes import GaussianNB

    source = getattr(datasets, f"load_{one_of('example', name, EXAMPLES)}")()
    likelihoods = GaussianNB().fit(source.data, source.target).predict_joint_log_proba(source.data)
    return rankings_csv(
        source.data, ranks_from_scores(likelihoods), EXAMPLES[name].labels, source.feature_names
    )
