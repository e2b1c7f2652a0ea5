"""The real app, with an address that says how many uploads, and tables read from them, are in its memory."""

import gc
import runpy
from pathlib import Path

import streamlit as st
from starlette.responses import JSONResponse
from starlette.routing import Route

from lsr.data.reader import Dataset
from lsr.topics.data.study import File
from lsr.ui.routes import routes


async def uploads(_request):
    objects = gc.get_objects()
    files = sum(type(each) is File and not each.example for each in objects)
    return JSONResponse(files + sum(type(each) is Dataset and "income" in each.features for each in objects))


main = runpy.run_path(str(Path(__file__).parents[2] / "app.py"))["main"]
app = st.App(main, routes=[*routes(), Route("/uploads", uploads)])
