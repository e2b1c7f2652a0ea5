"""The real app, with an address that says how many uploads are in its memory."""

import gc
import runpy
from pathlib import Path

import streamlit as st
from starlette.responses import JSONResponse
from starlette.routing import Route

from lsr.ui import server
from lsr.ui.views.data_files import UPLOAD, File


async def uploads(_request):
    return JSONResponse(sum(type(each) is File and each.source == UPLOAD for each in gc.get_objects()))


main = runpy.run_path(str(Path(__file__).parents[2] / "app.py"))["main"]
app = st.App(main, routes=[*server.asset_routes(), Route("/uploads", uploads)])
