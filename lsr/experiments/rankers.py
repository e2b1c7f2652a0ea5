"""The rankers that sweeps and the app's menus know by name. Adding one takes one line of `RANKERS`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from lsr.checks import Array, one_of
from lsr.learn.cone_program import compress
from lsr.learn.halfspaces import METHODS, learn_halfspaces
from lsr.learn.joint import refine
from lsr.learn.logistic import logistic_halfspaces
from lsr.rankings import ranks_from_scores
from lsr.tournament import repair_ranks


@dataclass(frozen=True)
class Route:
    """Which learner finds the halfspaces, and which solver compresses them."""

    title: str
    learner: str
    solver: str


ROUTES = {
    "tuned": Route("Ours, tuned", "sigmoid", "clarabel"),
    "paper": Route("The paper's", "band", "ellipsoid"),
}


def as_route(route: str, learner: str | None = None) -> Route:
    """A route of `ROUTES`, with another learner if one is given."""
    named = ROUTES[one_of("route", route, ROUTES)]
    return named if learner is None else replace(named, learner=one_of("learner", learner, METHODS))


@dataclass
class LinesAndRepair:
    """Algorithm 1 as the pages run it: through the origin, on the features as they come."""

    learner: str

    def fit(self, X: Array, ranks: Array) -> Self:
        logistic = self.learner == "logistic"
        self.normals_ = (
            logistic_halfspaces(X, ranks) if logistic else learn_halfspaces(X, ranks, self.learner)
        )
        return self

    def predict(self, X: Array) -> Array:
        return repair_ranks(X @ self.normals_.T >= 0)


@dataclass
class OneMatrix:
    """Algorithm 2 as the pages run it, followed by our joint fit if `joint`."""

    route: Route
    joint: bool = False

    def fit(self, X: Array, ranks: Array) -> Self:
        W = compress(learn_halfspaces(X, ranks, self.route.learner), solver=self.route.solver).weights
        self.coef_ = refine(X, ranks, W) if self.joint else W
        return self

    def predict(self, X: Array) -> Array:
        return ranks_from_scores(X @ self.coef_.T)


@dataclass(frozen=True)
class NamedRanker:
    """`make(route)` gives an estimator that is not yet fitted."""

    title: str
    description: str
    make: Callable[[Route], Any]


def _whitened(route: Route) -> Any:
    from lsr.learn.estimators import ProperRanker  # scikit-learn is slow to import

    return ProperRanker(fit_intercept=False)


def _bradley_terry(route: Route) -> Any:
    from lsr.learn.estimators import BradleyTerryRanker

    return BradleyTerryRanker(fit_intercept=False)


def _curved(route: Route) -> Any:
    from sklearn.pipeline import make_pipeline

    from lsr.learn.curved import CurvedFeatures
    from lsr.learn.estimators import ImproperRanker

    return make_pipeline(CurvedFeatures(), ImproperRanker())


RANKERS: dict[str, NamedRanker] = {
    "logistic": NamedRanker(
        "Logistic regression",
        "A baseline: logistic regression for each pair, and the same repair as the improper ranker.",
        lambda route: LinesAndRepair("logistic"),
    ),
    "improper": NamedRanker(
        "Lines and repair",
        "A halfspace for each pair, and at each x the repair of their tournament.",
        lambda route: LinesAndRepair(route.learner),
    ),
    "proper": NamedRanker("One matrix", "The halfspaces, compressed into one matrix.", OneMatrix),
    "joint": NamedRanker(
        "Joint ranker (ours)",
        "Ours, not the paper's: the proper ranker's matrix, refined on all pairs at once.",
        lambda route: OneMatrix(route, joint=True),
    ),
    "whitened": NamedRanker(
        "Rescaled arrows (ours)",
        "The library's ProperRanker: it makes the features nearly isotropic first, and afterwards checks "
        "the matrix against the halfspaces at the sample's own points.",
        _whitened,
    ),
    "curved": NamedRanker(
        "Curved features (ours)",
        "The library's ImproperRanker on features that say how near x is to each of up to 100 landmarks.",
        _curved,
    ),
    "bradley-terry": NamedRanker(
        "Bradley-Terry",
        "The standard peer: one matrix, by logistic loss on the differences of its scores.",
        _bradley_terry,
    ),
}


def as_estimator(name: str, estimator: Any) -> Any:
    if isinstance(estimator, type):
        raise ValueError(f"the ranker {name!r} is a class; pass an instance, {estimator.__name__}()")
    if not all(callable(getattr(estimator, method, None)) for method in ("fit", "predict")):
        raise ValueError(f"the ranker {name!r} needs the methods fit(X, ranks) and predict(X)")
    return estimator
