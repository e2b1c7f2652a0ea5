from dataclasses import fields
from textwrap import shorten

import streamlit as st

from lsr.data.examples import EXAMPLES
from lsr.data.options import OUR_RANKERS, RANKERS
from lsr.ui import jobs, page, settings
from lsr.ui.controls import Controls
from lsr.ui.figure import figure, plural
from lsr.ui.page import as_text
from lsr.ui.views import data as view
from lsr.ui.views import data_files, data_reading
from lsr.ui.views.data_files import UPLOAD

TABS = {"compare": "Compare", "weights": "Weights", "row": "Edit a row"}

page.lead(
    "Kendall's tau scores a predicted ranking: 1 is right, 0 is guessing, −1 is backwards. "
    "**Upload a table of features and rankings: CSV, xlsx, KEBI or XARFF.**"
)
desk = data_files.desk()
row_settings = ["row", "also", *view.edits()]
with st.container():  # a slot that is always there, so that the figure below is not mounted afresh
    if desk.waiting:
        with st.spinner("Reading the file…", show_time=True):
            if opened := desk.open_waiting():
                settings.pin({"source": opened, **dict.fromkeys(row_settings)})

sources = {name: example.title for name, example in EXAMPLES.items()}
if UPLOAD in desk.studies:
    sources[UPLOAD] = desk.studies[UPLOAD].file.name[:40]
elif settings.view().get("source") == UPLOAD:
    settings.pin(dict.fromkeys(row_settings))
    settings.correct("source", None, "A link does not carry its upload, so this is an example.")

with st.container(key="data-bar", horizontal=True, vertical_alignment="center"):
    with st.container(key="data-menus"), Controls("data") as row:
        source = row.menu(
            "source", "Data", UPLOAD if UPLOAD in sources else "wine", sources, clears=row_settings
        )
        tab = row.tabs("tab", "Figure", "compare", TABS)
        ranker = row.menu("ranker", "Ranker", "improper", {name: RANKERS[name] for name in OUR_RANKERS})
    with st.container(key="data-upload", width=250):
        data_reading.uploader(desk)
study = desk.study(source)

with st.container():
    data_reading.refusal(desk)
with st.container(key="data-reading", horizontal=True, vertical_alignment="center"):
    noted = f" See {plural(len(study.data.notices), 'note')} below the figure." * bool(study.data.notices)
    st.text(shorten(" ".join(study.data.account()[1:]), 300, placeholder=" …") + noted, width="stretch")
    data_reading.reading_switch(desk, study)
    data_reading.corrections(desk, source, study.file.options, study.data.columns)
with st.container():
    if study.data.warnings:
        st.warning("\n\n".join(map(as_text, study.data.warnings[:4])))


def draw() -> None:
    numbers, models = view.numbers(study, ranker), study.models
    if tab == "weights":
        figure("data-weights", view.weights(study.data, models.get(ranker)), numbers=numbers)
    elif tab == "row" and len(models) == len(OUR_RANKERS):
        with Controls("data-row") as controls:
            index, x = view.edited_row(controls, study.data, models["improper"])
        figure("data-row", view.one_row(study.data, models, index, x), numbers=numbers)
    else:
        figure("data-compare", view.comparison(study, ranker), numbers=numbers)


def forget() -> None:
    desk.forget(UPLOAD)
    settings.change(dict.fromkeys(["source", *row_settings]))


with st.container(key="data-figure"):
    jobs.watch(study.job, draw, study.progress)
scores = study.scores
page.facts(**{f"tau_{name}": score.mean for name, score in scores.items()})

about = [EXAMPLES[source].credit, EXAMPLES[source].recipe] if source in EXAMPLES else []
remarks = [*about, study.data.account()[0], *study.data.notices, *study.data.warnings[4:]]
page.prose("\n".join(["### How the file was read", *(f"- {as_text(remark)}" for remark in remarks)]))

heading = "### How far is this from the paper's assumptions?"
if study.checks:
    table = [
        f"| {check.assumption} | {'**No**' if check.departs else 'Plausible'} | {as_text(check.measured)} |"
        for check in study.checks
    ]
    page.prose("\n".join([heading, "", "| The paper assumes | Here | Evidence |", "|---|---|---|", *table]))
    page.prose("""
        *Plausible* means only that the data does not clearly contradict it.
        Where an assumption fails, the paper's guarantees do not apply, and only the held-out tau says
        how well a ranker does. The rankers here whiten the features and learn an intercept, which
        undoes correlation and lets boundaries leave the centre. Nothing makes them non-linear.
    """)
else:
    page.prose(f"{heading}\nThis is measured when the comparison has finished.")

relaxed = ranker in study.models and study.models[ranker].relaxed
caveat = ", with its cone program relaxed" * relaxed
page.prose(f"""
    ### Take it away
    Both files come from {RANKERS[ranker]} fitted to all ranked rows{caveat}.
    On those rows it tends to look better than its held-out tau.
    Rows without a ranking are predicted too.
    `lsr predict model.json FILE` ranks a new file, matching its columns by name.
""")
with st.container(horizontal=True):
    st.download_button(
        "Predictions (CSV)",
        lambda: study.predictions(ranker),
        "predictions.csv",
        "text/csv",
        on_click="ignore",
    )
    st.download_button(
        "Model (JSON)",
        lambda: study.model(ranker).to_json(),
        "model.json",
        "application/json",
        on_click="ignore",
    )
    if source == UPLOAD:
        st.button("Forget my file", on_click=forget)
    else:
        st.download_button(
            "This example (CSV)", study.file.content, f"{source}.csv", "text/csv", on_click="ignore"
        )
page.prose(f"""
    ### How the comparison works
    The rows are split into {study.fold_count} folds, and each is predicted by rankers fitted to the others.
    A row's tau is the share of pairs in the right order minus the share in the wrong one; pairs that it ties
    or leaves unranked do not count. The constant ranking ignores the features, so it is the score to beat.
    Nearest neighbours is not linear: where it leads, it shows what a linear ranker gives up.

    ### Your own file
    Give each case a row, with its features and its ranking: one column such as `tea>coffee=juice`, columns
    of first, second and third choices, or a rank or score column for each label. The limits are
    {data_reading.LIMITS}. An upload stays in the memory of the server that runs this
    page. Nobody else sees it, and it is dropped within half a minute of your leaving.
""")
given = {
    field.name: value
    for field in fields(study.file.options)
    if (value := getattr(study.file.options, field.name)) != field.default
}
arguments = [f"example_csv({source!r})" if source in EXAMPLES else repr(study.file.name)]
arguments += [f"{name}={value!r}" for name, value in given.items()]
page.show_code(
    "import lsr",
    *["from lsr.data.examples import example_csv"] * (source in EXAMPLES),
    f"""
    from sklearn.model_selection import KFold, cross_val_score

    data = lsr.read_rankings({", ".join(arguments)})
    folds = KFold({min(10, len(study.data.X))}, shuffle=True, random_state=0)
    taus = cross_val_score(lsr.{RANKERS[ranker]}(), data.X, data.ranks, cv=folds)
    print("tau", taus.mean())
    """,
)
