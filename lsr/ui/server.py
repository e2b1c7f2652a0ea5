"""What the web server does besides Streamlit: serve our JavaScript, and load the solver early."""

import hashlib
import mimetypes
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

import streamlit as st
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

WEB = Path(__file__).parent / "web"
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(WEB.rglob("*.js")))).hexdigest()
# Named after its contents, so that no browser mixes modules from two releases.
ASSETS = f"lsr-{_DIGEST[:10]}"


def asset_routes() -> list[BaseRoute]:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers refuse
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [Mount(f"{base}/{ASSETS}", StaticFiles(directory=WEB))]


@asynccontextmanager
async def warm_up(_app: object) -> AsyncIterator[None]:
    """Import the slow libraries while the first visitor's browser is still loading."""
    threading.Thread(target=_load_libraries, daemon=True).start()
    yield


def _load_libraries() -> None:
    import_module("cvxpy")
    # Visitors share the cores already; threads inside each matrix product would only fight them.
    import_module("threadpoolctl").threadpool_limits(1)


def launch(script: Path, flags: list[str]) -> None:
    """`streamlit run`. It reads the theme and the loopback address from .streamlit/ beside the script."""
    from streamlit.web import cli

    cli.main(["run", str(script), *flags], prog_name="streamlit")
