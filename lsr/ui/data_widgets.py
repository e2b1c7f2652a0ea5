"""The native widgets that take a file in, show how it was read, and correct that."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import streamlit as st

from lsr.data.options import Options
from lsr.topics.data.corrections import ROLES, with_role
from lsr.topics.data.names import short_names
from lsr.topics.data.study import File
from lsr.ui.data_desk import Desk
from lsr.ui.page import as_text

STYLE = (Path(__file__).parent / "web" / "data.css").read_text("utf-8")
SHOWN_COLUMNS = 24
_MENUS: dict[str, dict[Any, str]] = {
    "decimal": {".": "point (.)", ",": "comma (,)"},
    "header": {True: "yes", False: "no"},
    "separator": {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"},
}


def uploader(desk: Desk) -> None:
    key = f"data-upload-{desk.serial}"

    def receive() -> None:
        # A message sent before the browser heard the answer names the file again, when it has been removed.
        if hasattr(upload := st.session_state[key], "getvalue"):
            desk.receive(upload.name, upload.getvalue())

    label = "Your file: CSV, a workbook, KEBI text or XARFF"
    st.file_uploader(label, key=key, on_change=receive, label_visibility="collapsed")


def read_again(desk: Desk, file: File | None, options: Options) -> None:
    desk.waiting = (file, options) if file else None


def _file(desk: Desk, example: File | None) -> File | None:
    """Looked up only when a widget is used, since Streamlit keeps callbacks after the visitor has left."""
    return desk.refusal.file if desk.refusal else example or (desk.upload.file if desk.upload else None)


def role_table(
    desk: Desk,
    example: File | None,
    options: Options,
    roles: dict[str, str],
    cells: dict[str, str],
    why: dict[str, str],
) -> None:
    """A menu for each column, under its name and first value. Among many, those with notable roles are shown."""
    notable = sorted(
        roles, key=lambda name: (roles[name] != "ranking", roles[name] in ("number", "categories", ""))
    )
    chosen = set(notable[:SHOWN_COLUMNS])
    shown = [name for name in roles if name in chosen]

    def change(name: str, key: str) -> None:
        read_again(desk, _file(desk, example), with_role(options, roles, name, st.session_state[key]))

    with st.container(key="data-roles", horizontal=True, vertical_alignment="bottom"):
        for name, short in zip(shown, short_names(shown, 20), strict=True):
            key, role = f"data-role-{desk.serial}-{roles[name]}-{name}", roles[name]
            label = f"**{as_text(short)}**  \n{as_text(cells.get(name, '')[:30])}"
            index = list(ROLES).index(role) if role else None
            more = ": ".join(filter(None, [name if short != name or name in why else "", why.get(name)]))
            st.selectbox(
                label,
                ROLES,
                index,
                key=key,
                on_change=change,
                args=(name, key),
                placeholder="detect",
                help=as_text(more) or None,
                width=142,
            )
        if len(shown) < len(roles):
            st.caption(f"{len(roles) - len(shown):,} more columns are under Options.", width=142)


def options_form(desk: Desk, example: File | None, options: Options, columns: tuple[str, ...]) -> None:
    """Every option of the reader, named as its messages name them."""
    prefix = f"data-options-{desk.serial}-{hash((options, columns))}"

    def apply() -> None:
        entered = {name: st.session_state[f"{prefix}-{name}"] for name in vars(options)}
        given: dict[str, Any] = {name: None if value == "" else value for name, value in entered.items()}
        read_again(desk, _file(desk, example), Options(**given))

    with st.popover("Options", key=prefix), st.form(f"{prefix}-form", border=False, width=660):
        with st.container(horizontal=True, gap="xsmall"):
            for option in sorted(fields(Options), key=lambda option: option.default != ()):
                name, value = option.name, getattr(options, option.name)
                look: dict[str, Any] = {
                    "key": f"{prefix}-{name}",
                    "help": f"{option.metadata['meaning'].capitalize()}.",
                }
                if option.default == ():
                    words = name == "missing"
                    listed = list(dict.fromkeys([*(() if words else columns), *value]))
                    hint = "type a word" if words else "none" if name in ("ignore", "weights") else "detect"
                    st.multiselect(
                        name,
                        listed,
                        list(value),
                        placeholder=hint,
                        accept_new_options=words,
                        width=213,
                        **look,
                    )
                elif choices := _MENUS.get(name) or {each: each for each in option.metadata["choices"]}:
                    menu = {"": "detect", **choices} | ({} if value in (None, *choices) else {value: value})
                    index = list(menu).index("" if value is None else value)
                    st.selectbox(name, menu, index, menu.__getitem__, width=124, **look)
                else:
                    st.text_input(name, value or "", 60, placeholder="detect", width=124, **look)
        st.form_submit_button("Read again", on_click=apply, type="primary")


def missing_button(desk: Desk, example: File | None, options: Options, cell: str) -> None:
    if cell:
        corrected = replace(options, missing=(*options.missing, cell))
        label = f"Treat “{as_text(cell[:30])}” as missing"
        st.button(label, on_click=lambda: read_again(desk, _file(desk, example), corrected))
