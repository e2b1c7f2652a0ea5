"""Experiments: sweeps of rankers over settings, broken assumptions, and the paper's open questions."""

from lsr.experiments.boundedness import check_noise
from lsr.experiments.plots import plot_sweep
from lsr.experiments.sweeps import sweep

__all__ = ["check_noise", "plot_sweep", "sweep"]
