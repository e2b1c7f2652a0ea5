"""The native widgets that take a file in, and correct how it is read."""

from typing import Any

import streamlit as st

from lsr.data.options import MAX_BYTES, MAX_FEATURES, MAX_LABELS, MAX_ROWS, READINGS, Options
from lsr.ui.page import as_text
from lsr.ui.server import WEB
from lsr.ui.views.data_files import Desk, Study

LIMITS = f"{MAX_BYTES // 2**20} MB, {MAX_ROWS:,} rows, {MAX_FEATURES:,} features and {MAX_LABELS} labels"
_COLUMN_OPTIONS = {
    "ranking": ("Ranking", "Detect"),
    "features": ("Features", "All that are usable"),
    "ignore": ("Ignore", "Nothing more"),
    "categorical": ("Categorical, even if numbers", "Nothing more"),
}
_CHOICE_OPTIONS: dict[str, tuple[str, dict[Any, str]]] = {
    "reading": ("Reading of numbers", {"ranks": "ranks, 1 = best", "order": "order", "scores": "scores"}),
    "zero": ("Zero means", {"first": "first", "unranked": "unranked"}),
    "decimal": ("Decimal mark", {".": "point (.)", ",": "comma (,)"}),
    "header": ("Header row", {True: "yes", False: "no"}),
    "separator": ("Separator", {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"}),
}
_TEXT_OPTIONS = {"sheet": "Sheet", "encoding": "Encoding"}


def uploader(desk: Desk) -> None:
    key = f"data-upload-{desk.serial}"
    st.html(WEB / "figures" / "data.css")
    st.file_uploader(
        "Your file: CSV, TSV, xlsx, KEBI text or XARFF",
        key=key,
        on_change=lambda: desk.receive(st.session_state[key]),
        label_visibility="collapsed",
    )


def reading_switch(desk: Desk, study: Study) -> None:
    """Offered wherever the ranking is numbers, since ranks, orders and scores look alike."""
    if study.data.reading not in READINGS:
        return
    key = f"data-reading-{study.file.source}-{desk.serial}"

    # The columns are pinned, or "scores" would send the reader looking for others.
    source, columns = study.file.source, study.data.ranking_columns
    st.segmented_control(
        "Read as",
        READINGS,
        default=study.data.reading,
        required=True,
        key=key,
        on_change=lambda: desk.reread(source, reading=st.session_state[key], ranking=columns),
    )


def corrections(desk: Desk, source: str | None, options: Options, columns: tuple[str, ...]) -> None:
    """A form with every option of the reader, named as its messages name them."""
    prefix, label = f"data-options-{source}-{desk.serial}", "Options" if source else "Set options"

    def apply() -> None:
        entered = {name: st.session_state[f"{prefix}-{name}"] for name in vars(options)}
        entered |= {name: tuple(entered[name]) for name in _COLUMN_OPTIONS}
        entered |= {name: entered[name].strip() or None for name in _TEXT_OPTIONS}
        desk.reread(source, **entered)

    with st.popover(label, key=prefix), st.form(f"{prefix}-form", border=False, width=620):
        with st.container(horizontal=True):
            for name, (title, usual) in _COLUMN_OPTIONS.items():
                chosen = [column for column in getattr(options, name) if column in columns]
                st.multiselect(title, columns, chosen, key=f"{prefix}-{name}", placeholder=usual, width=295)
        with st.container(horizontal=True):
            for name, (title, choices) in _CHOICE_OPTIONS.items():
                shown = {None: "detect", **choices}
                index = list(shown).index(getattr(options, name))
                st.selectbox(title, shown, index, shown.__getitem__, key=f"{prefix}-{name}", width=139)
            for name, title in _TEXT_OPTIONS.items():
                given = getattr(options, name) or ""
                st.text_input(title, given, 60, key=f"{prefix}-{name}", placeholder="detect", width=139)
        st.form_submit_button("Read again", on_click=apply, type="primary")


def refusal(desk: Desk) -> None:
    if desk.refused:
        file, problem, columns = desk.refused
        with st.container(horizontal=True, vertical_alignment="center"):
            st.error(
                f"**{as_text(file.name)}:** {as_text(problem)} The result below is unchanged.",
                width="stretch",
            )
            corrections(desk, None, file.options, columns)
            st.button("Dismiss", on_click=desk.dismiss)
