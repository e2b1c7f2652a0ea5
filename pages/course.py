from dataclasses import replace

import streamlit as st

from lsr.figures.drawing import Drawing
from lsr.figures.request import LESSON
from lsr.lessons.check import opening_problems, plain_settings
from lsr.lessons.lesson import LessonError
from lsr.lessons.slides import Slide, slide_for
from lsr.ui import address, frame, page


def report(error: LessonError) -> None:
    lines = [
        f"- {page.as_text(f'{error.path.name}, line {line}: {reason}')}" for line, reason in error.problems
    ]
    st.error("\n".join(["This lesson has mistakes.", "", *lines]))


def show(slide: Slide) -> None:
    visit, exhibit, above = address.current(), slide.section.figure, st.container()
    visit.before = slide.query
    request = page.request(exhibit.path) if exhibit else slide.blank
    request = replace(request, notices=(*slide.notices, *request.notices))
    visit.written = request.query
    alone = exhibit and request.changed(dict.fromkeys(LESSON)).link
    more = {
        "module": "lessons/web/slide.js",
        "slide": slide.frame,
        "alone": alone,
        "settings": plain_settings(request),
    }
    figure = page.show(request, **more) if exhibit else page.draw(request, Drawing(), **more)
    frame.mark_lesson(request.query if slide.lesson else None)
    as_written = exhibit and request.key == exhibit.request.key
    done = as_written and figure.numbers and not figure.drawing.progress
    if slide.lesson and done and (problems := list(opening_problems(slide.section, figure))):
        with above:
            report(LessonError(slide.lesson.path, problems))


try:
    show(slide_for(address.current().before))
except LessonError as error:
    report(error)
    page.prose("[All lessons](course?lesson=all)")
