from itertools import groupby

import streamlit as st

from lsr.ui import page, settings
from lsr.ui.contents import PAGES
from lsr.ui.controls import Controls
from lsr.ui.notes import NOTES

VIEWS = {"results": "The paper's results", "terms": "Glossary", "departures": "Departures from the print"}
TITLES = {entry.path: entry.title for entry in PAGES}

page.lead(
    "The paper is *Linear Label Ranking with Bounded Noise*, by Fotakis, Kalavasis, Kontonis and Tzamos "
    "(NeurIPS 2022). **Each link opens a page with settings that show the point.**"
)
with Controls("notes") as row:
    view = row.tabs("view", "View", "results", VIEWS)

if view == "departures":
    page.prose(
        "The main theorems stand. Turning a proof into a program meets details that a reader passes over; "
        "these are the ones that we met. Our own proofs are in `docs/proofs.md`, and are not peer reviewed."
    )
for part, notes in groupby(NOTES[view], key=lambda note: note.part):
    if part:
        st.subheader(part, anchor=False, divider="gray", width=1200)
    for note in notes:
        name, says, link = st.columns([2, 6, 2], width=1200)
        name.markdown(f"**{note.name}**")
        says.markdown(f"{note.says} *No picture:* {note.no_picture}" if note.no_picture else note.says)
        if note.link is not None:
            with link:
                presenting = settings.view().get("present")
                page.link(
                    f"See it in {TITLES[note.path]} →", note.path, {**note.settings, "present": presenting}
                )
