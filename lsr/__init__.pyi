from .data import read_rankings
from .data.examples import example_csv
from .experiments import check_noise, plot_sweep, sweep
from .figures.figure import Figure
from .geometry import cone_disagreement, surface_area
from .learn.cone_program import Infeasible, compress
from .learn.curved import CurvedFeatures
from .learn.estimators import BradleyTerryRanker, ImproperRanker, JointRanker, ProperRanker
from .learn.halfspaces import learn_halfspaces
from .rankings import angle_distance, expected_kendall_distance, kendall_distance, rank, top_r_disagreement
from .sampling import random_weights, sample
from .topics.links import figure
from .tournament import feedback_arc_set

__version__: str

__all__ = [
    "BradleyTerryRanker",
    "CurvedFeatures",
    "Figure",
    "ImproperRanker",
    "Infeasible",
    "JointRanker",
    "ProperRanker",
    "angle_distance",
    "check_noise",
    "compress",
    "cone_disagreement",
    "example_csv",
    "expected_kendall_distance",
    "feedback_arc_set",
    "figure",
    "kendall_distance",
    "learn_halfspaces",
    "plot_sweep",
    "random_weights",
    "rank",
    "read_rankings",
    "sample",
    "surface_area",
    "sweep",
    "top_r_disagreement",
]
