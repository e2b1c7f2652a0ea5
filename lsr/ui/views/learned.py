"""The learned matrix, for pages that only use it: a solve of seconds waits to be asked for."""

import streamlit as st

from lsr.checks import Array
from lsr.ui.experiment import Experiment, compression


def may_solve(experiment: Experiment) -> bool:
    """If not, the page shows a turned copy of W* in its place, and this has said so."""
    if experiment.solves_quickly or st.session_state.get("solve asked") == experiment:
        return True
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Learning W takes seconds at this size, so a turned copy of W\\* stands in for it.")
        st.button("Learn W", on_click=st.session_state.update, args=({"solve asked": experiment},))
    return False


def learned_weights(experiment: Experiment) -> Array:
    return compression(experiment).weights


def learned_code(experiment: Experiment, name: str) -> str:
    return f"{experiment.code()}\n{name} = lsr.compress(lsr.learn_halfspaces(data.X, data.ranks)).weights"
