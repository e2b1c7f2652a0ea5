"""What the web server does besides Streamlit: serve our JavaScript, warm up, and share the processor."""

import ctypes
import gc
import hashlib
import mimetypes
import sys
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib import import_module
from pathlib import Path

import streamlit as st
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

WEB = Path(__file__).parent / "web"
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(WEB.rglob("*.js")))).hexdigest()
# Named after its contents, so that no browser mixes modules from two releases.
ASSETS = f"lsr-{_DIGEST[:10]}"
LONGEST_WAIT = 0.6
TRIM_SECONDS = 10
_RUNNING = threading.Lock()


def asset_routes() -> list[BaseRoute]:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers refuse
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [Mount(f"{base}/{ASSETS}", StaticFiles(directory=WEB))]


@asynccontextmanager
async def warm_up(_app: object) -> AsyncIterator[None]:
    """Import the slow libraries while the first visitor's browser is still loading."""
    for task in (_load_libraries, _give_back_memory):
        threading.Thread(target=task, daemon=True).start()
    yield


def _load_libraries() -> None:
    import_module("cvxpy")
    _use_one_thread()
    time.sleep(3)  # the first figure does not need the rest, so let it go first
    import_module("lsr.ui.views.data_files").example("wine")
    _use_one_thread()
    gc.freeze()  # or every full collection would walk through all these libraries


def _give_back_memory() -> None:
    """glibc keeps what large samples have freed, in a pool for each thread, so the process would creep up."""
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
    while trim:
        time.sleep(TRIM_SECONDS)
        trim(0)


def _use_one_thread() -> None:
    """Visitors share the cores already; threads inside each matrix product would only fight them."""
    import_module("threadpoolctl").threadpool_limits(1)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Let pages run in turn, which is far quicker than fighting over the interpreter.

    Nobody waits long: behind a slow page, the others go ahead side by side.
    """
    mine = _RUNNING.acquire(timeout=LONGEST_WAIT)
    try:
        yield
    finally:
        if mine:
            _RUNNING.release()


def launch(script: Path, flags: list[str]) -> None:
    """`streamlit run`. It reads the theme and the loopback address from .streamlit/ beside the script."""
    from streamlit.web import cli

    cli.main(["run", str(script), *flags], prog_name="streamlit")
