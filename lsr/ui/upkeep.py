"""What the server does for itself while it runs: get ready, and hand memory back."""

import ctypes
import gc
import inspect
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from threadpoolctl import threadpool_limits

from lsr.figures.bundle import plotly_gzipped
from lsr.figures.request import resolve
from lsr.plugins import load_from_environment
from lsr.ui import jobs
from lsr.ui.routes import assets
from lsr.ui.worker import SLOW_TO_IMPORT

# The first visitor's figure goes ahead of everything that the other pages will need.
HEAD_START_SECONDS = 2.5
TRIM_SECONDS = 10


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    load_from_environment()
    for task in (_get_ready, _give_back_memory):
        threading.Thread(target=task, daemon=True).start()
    yield


def _get_ready() -> None:
    # Visitors share the cores already; threads inside each matrix product would only fight them.
    threadpool_limits(1)
    # The first visitor's browser is still loading Streamlit's scripts, so there is time to get ahead of it.
    assets()
    for story_or_overview in ({}, {"d": "2"}):
        jobs.job_for(resolve("", story_or_overview))
    inspect.stack()  # Streamlit's first element calls it, and its first call looks up every module's file
    time.sleep(HEAD_START_SECONDS)
    jobs.start_worker()
    plotly_gzipped()
    for module in SLOW_TO_IMPORT:
        import_module(module)
    threadpool_limits(1)
    gc.freeze()  # or every full collection would walk through all these libraries


def _give_back_memory() -> None:
    """glibc keeps what large samples have freed, in a pool for each thread, so the process would creep up."""
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
    while trim:
        time.sleep(TRIM_SECONDS)
        trim(0)
