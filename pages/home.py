"""The story, which is the lesson "tour", or the overview for a link that names an experiment."""

import streamlit as st

from lsr.lessons.pages import article_at
from lsr.lessons.slides import slide_showing
from lsr.topics.links import resolve
from lsr.ui import page

query = st.query_params.to_dict()
request = resolve("", query)
if "at" in query:
    page.show_lesson("tour")
elif request.view == "overview":
    page.show_article(article_at(""))
else:
    settings = {each.name: query[each.name] for each in request.settings if each.name in query}
    page.show_lesson("tour", slide_showing("tour", request), settings)
