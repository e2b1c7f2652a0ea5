"""The list of lessons, or the slides of one."""

import streamlit as st

from lsr.lessons.slides import Slides, course_page
from lsr.ui import page

shown = course_page(st.query_params.to_dict())
page.show("lessons/web/slides.js" if isinstance(shown, Slides) else "lessons/web/course.js", shown)
