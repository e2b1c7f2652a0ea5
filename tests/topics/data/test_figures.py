import numpy as np
import pytest

import lsr
from lsr.data.options import RANKERS, Options
from lsr.topics.data.corrections import link_of, options_of, roles_in, with_role
from lsr.topics.data.names import short_names
from lsr.topics.links import resolve
from tests.topics.checks import check_code, check_figure

WINE = lsr.read_rankings(lsr.example_csv("wine"))


@pytest.mark.parametrize(
    "link",
    [
        "/data",
        "/data?source=iris&ranker=joint&curved=1&weights=sepal+width+(cm)",
        "/data?source=wine&ranker=proper",
    ],
)
def test_the_code_gives_the_numbers(link):
    figure = lsr.figure(link)
    check_figure(figure)
    check_code(figure)
    means = [trace.x[0] for trace in figure.charts[0].data if trace.marker.symbol == "diamond"]
    assert means[::-1] == [figure.numbers[f"tau_{name}"] for name in RANKERS]


def test_weights_are_the_fitted_rankers():
    normals = lsr.ImproperRanker().fit(WINE.X, WINE.ranks).normals_
    drawn, effects = (
        lsr.figure("data", source="wine", tab="weights").drawing.data,
        normals * WINE.X.std(axis=0),
    )
    assert drawn["raw"] == pytest.approx(normals)
    assert drawn["weights"] == pytest.approx(effects / np.abs(effects).max(axis=1, keepdims=True))


def test_an_old_link_edits_a_wine_and_its_ranking_changes_as_the_ranker_says():
    ranker = lsr.ImproperRanker().fit(WINE.X, WINE.ranks)
    before, after = (
        lsr.figure(f"/data?tab=row&row=1{edit}").drawing.data["rankings"] for edit in ("", "&f6=300")
    )
    assert before[0]["ranks"].tolist() == after[0]["ranks"].tolist() == WINE.ranks[0].tolist()
    assert (
        before[1]["ranks"].tolist()
        != after[1]["ranks"].tolist()
        == ranker.predict([[*WINE.X[0, :6], 300]])[0].tolist()
    )


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("source=upload&ranking=mine", "does not carry an upload"),
        ("ranking=absent", 'no column "absent"'),
        ("source=cafe&tab=row&row=9999&also=77&f0=1e300&f1=nan&f3=99&f99=1", ""),
    ],
)
def test_a_link_that_cannot_be_followed_gives_the_example_and_says_why(query, said):
    figure = lsr.figure(f"/data?{query}")
    assert figure.numbers["rows"] == 300
    assert said in figure.caption
    check_figure(figure)


def test_every_option_survives_a_link():
    options = Options(
        "order", ['a, "b"', "c"], missing="n/a; none", header=False, separator="\t", unranked="last"
    )
    query = {name: text for name, text in link_of(options).items() if text is not None}
    assert options_of(resolve("data", query).values) == options


def test_changing_one_role_leaves_the_others():
    text = b"id,age,kids,L1,L2,L3\n7,31,2,1,2,3\n3,45,1,3,1,2\n9,22,2,2,3,1\n"
    data = lsr.read_rankings(text)
    roles = {
        "id": "left out",
        "age": "number",
        "kids": "number",
        "L1": "ranking",
        "L2": "ranking",
        "L3": "ranking",
    }
    assert roles_in(data) == roles
    for column, role in [
        ("id", "number"),
        ("kids", "categories"),
        ("age", "weight"),
        ("id", "left out"),
        ("age", "number"),
        ("kids", "number"),
    ]:
        data = lsr.read_rankings(text, **vars(with_role(data.options, roles, column, role)))
        roles[column] = role
        assert roles_in(data) == roles
    assert with_role(data.options, roles, "L3", "left out").ranking == ("L1", "L2")


def test_long_names_keep_the_part_that_differs():
    questions = [
        f"How satisfied are you with the {thing}?"
        for thing in ("tea", "teapot", "price", "service at the counter")
    ]
    assert short_names([*questions, "age"], 16) == ["…tea?", "…teapot?", "…price?", "…service at the…", "age"]
    twice = [
        f"{when} did you think of the {thing}"
        for when in ("Then, what", "Today, what")
        for thing in ("tea", "gin")
    ]
    assert len(set(short_names(twice))) == 4
