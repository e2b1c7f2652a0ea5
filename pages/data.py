from dataclasses import replace

import streamlit as st

from lsr.data.examples import EXAMPLES, example_csv
from lsr.data.options import MAX_BYTES, MAX_FEATURES, MAX_LABELS, MAX_ROWS, RANKERS
from lsr.topics.data import FIRST, NO_UPLOAD, OF_ONE_FILE, UPLOAD
from lsr.topics.data.corrections import roles_asked, roles_in
from lsr.topics.data.drawings import drawn
from lsr.topics.data.study import Study
from lsr.figures.formats import plural
from lsr.ui import address, data_desk, data_widgets, page
from lsr.ui.page import as_text


def show() -> None:
    """A function, so that nothing of an upload stays behind in the script's globals."""
    request, desk = page.request(), data_desk.current()
    st.html(f"<style>{data_widgets.STYLE}</style>")
    page.lead(
        "A café asks its customers to rank its drinks; your own table of features and rankings works the same way. "
        "[Tau](#error) scores the predictions: 1 is right, 0 is guessing. **Leave out a column, or upload your file.**"
    )
    with st.container(key="data-top"):  # always there, so that the figure below is not mounted afresh
        request, study = desk.open(request)
        reading(desk, study, lacks_file=request.values.source == UPLOAD and bool(study.file.example))
    if "paused" in request.query:
        desk.pause()
    else:
        desk.work_on(study)
    drawing = drawn(study, request.values)
    figure = page.draw(request, drawing)
    with st.container():
        if study.failure:
            page.failure(study.failure)
    findings(study)
    downloads(
        desk, study, request.values.ranker, busy=bool(drawing.progress) and "paused" not in request.query
    )
    method(study)
    if not study.file.example:  # the other numbers' code would ask for an upload by its link
        figure = replace(
            figure, drawing=replace(drawing, numbers=[each for each in drawing.numbers if each.code])
        )
    page.show_code(figure)


def reading(desk: data_desk.Desk, study: Study, lacks_file: bool) -> None:
    """How the file was read, or why it was not."""
    data, refusal, example = study.data, desk.refusal, study.file if study.file.example else None
    options, columns = (refusal.options, refusal.columns) if refusal else (study.options, data.columns)
    with st.container(key="data-bar", horizontal=True, vertical_alignment="center"):
        with st.container(key="data-upload", width=235):
            data_widgets.uploader(desk)
        st.download_button("Template", example_csv(FIRST), "template.csv", "text/csv", on_click="ignore")
        data_widgets.options_form(desk, example, options, columns)
        if not refusal:
            noted = f" See {plural(len(data.notices), 'note')} below." if data.notices else ""
            name = EXAMPLES[example.example].title if example else study.file.name[:40]
            spelled = " ".join(data.account()[1:])
            st.text(
                f"{name}. {spelled if len(spelled) < 220 else spelled[:220] + '…'}{noted}", width="stretch"
            )
    if refusal:
        with st.container(key="data-refusal", horizontal=True, vertical_alignment="center"):
            st.error(
                f"**{as_text(refusal.file.name)}:** {as_text(refusal.message)} The figure below is unchanged.",
                width="stretch",
            )
            data_widgets.missing_button(desk, example, options, refusal.cell)
            st.button("Dismiss", on_click=desk.dismiss)
        data_widgets.role_table(desk, example, options, roles_asked(columns, options), {}, {})
    elif lacks_file:
        st.info(
            f"**Choose your file again.** {NO_UPLOAD} Your corrections are kept in the link, for a file of the same name."
        )
    else:
        cells = dict(zip(columns, data.first_cells, strict=True))
        data_widgets.role_table(desk, example, options, roles_in(data), cells, data.left_out)
        if data.warnings:
            st.warning("\n\n".join(map(as_text, data.warnings[:4])))


def findings(study: Study) -> None:
    example = EXAMPLES.get(study.file.example)
    about = [example.credit, example.recipe] if example else []
    remarks = [*about, study.data.account()[0], *study.data.notices, *study.data.warnings[4:]]
    page.prose("\n".join(["### How the file was read", *(f"- {as_text(remark)}" for remark in remarks)]))
    rows = [
        f"| {each.assumption} | {'**No**' if each.departs else 'Plausible'} | {as_text(each.measured)} |"
        for each in study.checks
    ]
    table = ["| The paper assumes | Here | Evidence |", "|---|---|---|", *rows]
    waiting = ["This is measured when the comparison has finished."]
    page.prose(
        "\n".join(["### How far is this from the paper's assumptions?", "", *(table if rows else waiting)])
    )
    page.prose("""
        *Plausible* means only that the data does not clearly contradict it. Where an assumption fails, the
        paper's guarantees do not apply, and only the held-out tau says how well a ranker does. The rankers here
        whiten the features and learn an intercept, which undoes correlation and lets boundaries leave the centre.
        *Curved features*, which are ours and not the paper's, also let boundaries bend.
    """)


def downloads(desk: data_desk.Desk, study: Study, ranker: str, busy: bool) -> None:
    """They wait while the page is running again and again, since Streamlit would then drop a click."""
    relaxed = (
        ", with its cone program relaxed" if ranker in study.models and study.models[ranker].relaxed else ""
    )
    page.prose(f"""
        ### Take it away
        Both files come from {RANKERS[ranker]} fitted to all ranked rows{relaxed}. On those rows it tends to look
        better than its held-out tau. Rows without a ranking are predicted too.
        `lsr predict model.json FILE` ranks a new file, matching its columns by name.
    """)
    example = study if study.file.example else None

    def shown() -> Study:
        """Looked up at the click, since Streamlit keeps these functions after the visitor has left."""
        if found := example or desk.upload:
            return found
        raise LookupError("the upload has been forgotten")

    with st.container(key="data-downloads", horizontal=True, vertical_alignment="center"):
        if problem := None if busy else study.unpredictable:
            st.error(
                f"A row without a ranking cannot be predicted. {as_text(str(problem))}", width=page.TEXT_WIDTH
            )
            if not desk.refusal:
                data_widgets.missing_button(desk, None, study.options, problem.cell)
        st.download_button(
            "Predictions (CSV)",
            lambda: shown().predictions(ranker).to_csv(),
            "predictions.csv",
            "text/csv",
            on_click="ignore",
            disabled=busy or bool(problem),
        )
        st.download_button(
            "Model (JSON)",
            lambda: shown().model(ranker).to_json(),
            "model.json",
            "application/json",
            on_click="ignore",
            disabled=busy,
        )
        if example:
            st.download_button(
                "This example (CSV)", study.file.content, study.file.name, "text/csv", on_click="ignore"
            )
        else:
            st.button("Forget my file", on_click=forget, args=(desk,))


def forget(desk: data_desk.Desk) -> None:
    desk.forget()
    address.change(dict.fromkeys(["source", *OF_ONE_FILE]))


def method(study: Study) -> None:
    page.prose(f"""
        ### How the comparison works
        Each of {study.fold_count} folds of the rows is predicted by rankers fitted to the others. A row's tau is the
        share of pairs in the right order minus the share in the wrong one; pairs that it ties or leaves unranked do
        not count. Nearest neighbours is not linear: where it leads, it shows what a straight boundary gives up.

        ### Your own file
        Start from the template, or give each case a row with its features and its ranking: one column such as
        `tea>coffee=juice`, columns of first, second and third choices, or a rank or score column for each label.
        A row for each case and label works too. The limits are {MAX_BYTES // 2**20} MB, {MAX_ROWS:,} rows,
        {MAX_FEATURES:,} features and {MAX_LABELS} labels. An upload stays in the memory of the server that runs this page.
        Nobody else sees it, and it is dropped {st.get_option("server.disconnectedSessionTTL")} seconds after you leave.
        The link holds your corrections, with the column names and words that they mention, but no rows.
    """)
    page.remember(
        "On real data no theorem applies unchecked. Trust the held-out score, and compare it with the constant ranking's."
    )


show()
