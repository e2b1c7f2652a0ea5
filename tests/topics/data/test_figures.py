import numpy as np
import pytest

import lsr
from lsr.data.options import RANKERS, Options
from lsr.figures.drawing import Drawing
from lsr.rankings import ranks_from_scores
from lsr.topics.data.corrections import link_of, options_of, roles_in, with_role
from lsr.topics.data.names import short_names
from lsr.topics.links import request_for, resolve
from tests.topics.checks import check_code, check_figure

WINE = lsr.read_rankings(lsr.example_csv("wine"))


@pytest.mark.parametrize(
    "link",
    [
        "/data?source=iris&tab=compare",
        pytest.param("/data?tab=compare", marks=pytest.mark.long),
        pytest.param(
            "/data?tab=compare&source=iris&ranker=joint&curved=1&weights=sepal+width+(cm)",
            marks=pytest.mark.long,
        ),
        pytest.param("/data?tab=compare&source=wine&ranker=proper", marks=pytest.mark.long),
    ],
)
def test_the_code_gives_the_numbers(link):
    figure = lsr.figure(link)
    check_figure(figure)
    check_code(figure)
    means = [trace.x[0] for trace in figure.charts[0].data if trace.marker.symbol == "diamond"]
    assert means[::-1] == [figure.numbers[f"tau_{name}"] for name in RANKERS]


def first_picture(link):
    return next(request_for(link).drawings()).picture


@pytest.mark.parametrize("tab", ["plane", "compare", "weights", "row"])
def test_released_views_keep_their_numbers(tab):
    released = {"rows", "tau", "logistic", "cycles", "cycles_low", "cycles_high", "tau_joint", "tau_constant"}
    assert lsr.figure("data", source="iris", tab=tab).numbers.keys() >= released


def test_the_page_opens_on_the_tasters_with_their_credit_and_all_of_them_in_the_picture():
    assert [name for name, _ in resolve("data", {}).controls(Drawing())[1]["options"]] == ["tasters", "cafe"]
    picture = first_picture("/data?d=2&k=6&seed=0")
    assert "James Hoffmann and Cometeer" in picture.credit
    assert sum(dot.people for dot in picture.crowd.dots) == pytest.approx(3744)
    assert resolve("data", {"ignore": "age"}).values.source == "cafe"


def test_the_picture_is_fitted_on_its_two_features_alone():
    crowd = first_picture("/data?source=wine&across=proline&up=ash").crowd
    points = WINE.X[:, [WINE.features.index("proline"), WINE.features.index("ash")]]
    ranks = ranks_from_scores(points @ crowd.arrows.T + crowd.offsets)
    assert (ranks == lsr.JointRanker().fit(points, WINE.ranks).predict(points)).all()


def test_a_bar_reaches_the_best_just_if_its_ranker_is_level():
    figure = lsr.figure("data", source="iris")
    standings = figure.drawing.picture.standings
    assert [each.level for each in standings] == [each.high >= figure.numbers["best"] for each in standings]
    assert (standings[-1].name, standings[-1].level) == ("One ranking for all", False)
    assert (figure.numbers["level"], figure.numbers["features_help"]) == (sum(e.level for e in standings), 1)


def test_the_assumptions_are_tested_on_the_file():
    checks = lsr.figure("data", source="iris", tab="assumptions").drawing.picture.checks
    departs = {each.assumption: each.departs for each in checks}
    assert (len(checks), departs["Features are uncorrelated"]) == (6, True)
    assert not departs["Rankings are complete, without ties"]


def test_weights_are_the_fitted_rankers():
    normals = lsr.ImproperRanker().fit(WINE.X, WINE.ranks).normals_
    drawn, effects = first_picture("/data?source=wine&tab=weights"), normals * WINE.X.std(axis=0)
    assert drawn.raw == pytest.approx(normals)
    assert drawn.weights == pytest.approx(effects / np.abs(effects).max(axis=1, keepdims=True))


def test_an_old_link_edits_a_wine_and_its_ranking_changes_as_the_ranker_says():
    ranker = lsr.ImproperRanker().fit(WINE.X, WINE.ranks)
    before, after = (first_picture(f"/data?tab=row&row=1{edit}").rankings for edit in ("", "&f6=300"))
    assert before[0].ranks.tolist() == after[0].ranks.tolist() == WINE.ranks[0].tolist()
    assert before[1].ranks.tolist() != after[1].ranks.tolist()
    assert after[1].ranks.tolist() == ranker.predict([[*WINE.X[0, :6], 300]])[0].tolist()


def test_a_link_that_cannot_be_followed_says_why():
    assert "Choose the file again" in lsr.figure("/data?source=upload&ranking=mine").caption
    assert 'no column "absent"' in first_picture("/data?ranking=absent").trouble
    assert first_picture("/data?source=cafe&tab=row&row=9999&also=77&f0=1e300&f1=nan&f3=99&f99=1").row == 300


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
