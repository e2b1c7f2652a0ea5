"""The list of lessons, or one slide of a lesson."""

import streamlit as st

from lsr.lessons.lesson import LessonError
from lsr.lessons.slides import slide_for
from lsr.ui import page

try:
    slide = slide_for(st.query_params.to_dict())
    page.show("lessons/web/slide.js", slide.frame | {"query": slide.query, "notices": slide.notices})
except LessonError as error:
    st.error("This lesson has mistakes.")
    st.text("\n".join(f"{error.path.name}, line {line}: {reason}" for line, reason in error.problems))
