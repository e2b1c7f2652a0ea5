"""Linear sorting and ranking: learn label rankings x ↦ argsort(Wx) under bounded noise."""

from importlib import import_module
from typing import Any

# Names load on first use, so that `import lsr` does not wait for scikit-learn, pandas or cvxpy.
_HOMES = {
    "random_weights": "sampling",
    "sample": "sampling",
    "rank": "rankings",
    "kendall_distance": "rankings",
    "top_r_disagreement": "rankings",
    "angle_distance": "rankings",
    "expected_kendall_distance": "rankings",
    "learn_halfspaces": "learn.halfspaces",
    "feedback_arc_set": "tournament",
    "compress": "learn.cone_program",
    "Infeasible": "learn.cone_program",
    "ImproperRanker": "learn.estimators",
    "ProperRanker": "learn.estimators",
    "JointRanker": "learn.estimators",
    "cone_disagreement": "geometry",
    "surface_area": "geometry",
    "read_rankings": "data",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lsr' has no attribute {name!r}")
    return getattr(import_module(f"lsr.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
