"""The learned matrix, for pages that only use it."""

import streamlit as st

from lsr.checks import Array
from lsr.ui.experiment import Experiment, compression


def can_learn(experiment: Experiment) -> bool:
    """If not, the page shows a turned copy of W* in its place, and this has said so."""
    if compression(experiment) is None:
        st.markdown("Learning W takes too long at these settings, so a turned copy of W\\* stands in for it.")
    return compression(experiment) is not None


def learned_weights(experiment: Experiment) -> Array:
    if (solution := compression(experiment)) is None:
        raise TimeoutError("learning W takes too long at these settings")
    return solution.weights


def learned_code(experiment: Experiment, name: str) -> str:
    return f"{experiment.code()}\n{name} = lsr.compress(lsr.learn_halfspaces(data.X, data.ranks)).weights"
