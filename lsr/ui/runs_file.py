"""The button that downloads the runs behind a figure."""

import streamlit as st

from lsr.figures.figure import Figure
from lsr.topics.samples.lines import RunsDrawing


def offer(figure: Figure) -> None:
    if isinstance(figure.drawing, RunsDrawing) and figure.drawing.rows:
        label = "Download the runs so far (CSV)"
        st.download_button(label, figure.drawing.csv, "runs.csv", "text/csv", on_click="ignore")
