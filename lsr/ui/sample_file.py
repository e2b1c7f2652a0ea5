"""The button that downloads the experiment's sample."""

import streamlit as st

from lsr.topics.cafe.experiment import Experiment
from lsr.figures.formats import letter
from lsr.figures.request import Request


def offer(request: Request) -> None:
    experiment = Experiment.of(request.values)

    def as_csv() -> bytes:
        from lsr.data.export import rankings_csv  # the reader's package is slow to import

        data = experiment.sample()
        return rankings_csv(
            data.X, data.ranks, experiment.look["names"] or list(map(letter, range(experiment.k)))
        )

    st.download_button("Download this sample (CSV)", as_csv, "sample.csv", "text/csv", on_click="ignore")
