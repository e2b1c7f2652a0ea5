"""What the server gets ready by itself, so that no visitor waits for it."""

import gc
import inspect
import os
import threading
import time
from collections.abc import AsyncIterator
from concurrent.futures import wait
from contextlib import asynccontextmanager

from lsr.figures.bundle import plotly_gzipped
from lsr.figures.request import Request
from lsr.lessons.catalogue import lesson_files, load
from lsr.lessons.pages import article_at
from lsr.plugins import load_from_environment
from lsr.topics.links import WITH_FIGURES, resolve
from lsr.ui.routes import assets, listening, room
from lsr.ui.work import scheduler, task_for

# The first visitor's figure goes ahead of everything that the other pages will need.
HEAD_START_SECONDS = 2.5
SLOW_TO_IMPORT = ("scipy.special", "sklearn.linear_model", "networkx", "highspy", "cvxpy", "lsr.topics.data")
# Set it to compute nothing in advance, as the tests do.
COLD_VARIABLE = "LSR_COLD"


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    load_from_environment()
    scheduler()
    threading.Thread(target=_get_ready, daemon=True).start()
    if opened := room():
        print(listening().greeting(opened.key), flush=True)
    yield
    if opened:
        opened.close()


def _get_ready() -> None:
    # The first visitor's browser is still loading Streamlit's scripts, so there is time to get ahead of it.
    assets()
    _compute(resolve("", {}))
    inspect.stack()  # Streamlit's first element calls it, and its first call looks up every module's file
    time.sleep(HEAD_START_SECONDS)
    scheduler().load(*SLOW_TO_IMPORT)
    if os.environ.get(COLD_VARIABLE):
        return
    plotly_gzipped()
    articles = [article_at(path) for path in WITH_FIGURES if path]
    gc.freeze()  # or every full collection would walk through all that has been loaded
    _compute(resolve("", {"view": "overview"}))
    for section in load(lesson_files()["tour"]).sections:
        if section.figure:
            _compute(section.figure.request)
    for place in range(max(len(article.views) for article in articles)):
        for article in articles:
            for view in article.views[place : place + 1]:
                _compute(article.request(view))


def _compute(request: Request) -> None:
    while not (job := scheduler().watch(task_for(request), visitor="")).finished:
        wait([job.news], timeout=0.5)
