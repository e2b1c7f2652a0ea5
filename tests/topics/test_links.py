"""`lsr.figure`, and how links become settings."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import plotly.graph_objects as go
import pytest

import lsr
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.figure import Figure
from lsr.figures.formats import degrees, percent
from lsr.topics.links import resolve
from lsr.topics.text.rich import rich
from tests.topics.checks import check_code, check_figure
from tools import settings_table
from tools.harness import ROOT

# What the pages of commit 1c1969a reported at these links. The band learner's figures are those since its repair.
RELEASED = json.loads(Path(__file__).with_name("released-links.json").read_text("utf-8"))


@pytest.mark.parametrize("link", RELEASED)
def test_a_released_link_shows_what_it_showed(link):
    numbers = lsr.figure(link).numbers
    assert {name: numbers[name] for name in RELEASED[link]} == pytest.approx(RELEASED[link], rel=2e-4)


@pytest.mark.parametrize(
    "link",
    [
        "/tournament?k=8&seed=3",
        "tournament?k=8&seed=3#top",
        "http://localhost:8501/tournament?k=8&seed=3&present=1&lesson=cycle&guess=2",
        "https://example.org/ranking/tournament/?k=8&seed=3",
        " localhost:8501/tournament?k=8&seed=3\n",
    ],
)
def test_a_link_in_any_form_is_its_keywords(link):
    assert lsr.figure(link).numbers == lsr.figure("tournament", k=8, seed=3).numbers


@pytest.mark.parametrize(
    "link", ["/?k=4", "?k=4", "http://localhost:8501?k=4", "https://example.org/ranking/?k=4"]
)
def test_the_root_with_an_experiment_is_the_overview(link):
    assert lsr.figure(link).numbers == lsr.figure("overview", k=4).numbers


@pytest.mark.parametrize(
    ("name", "settings", "says"),
    [
        ("turnament", {}, "no figure named 'turnament'.*tournament"),
        ("tournament", {"labels": 3}, "no setting 'labels'.*k, d, n, eta.*method"),
        ("/tournament?metod=wins", {}, "no setting 'metod'"),
        ("tournament", {"k": 500}, "k must be a whole number from 2 to 20"),
        ("tournament", {"noise": "pink"}, "choose from mallows"),
        ("tournament", {"k": 17, "noise": "btm"}, "only up to k = 16"),
        ("halfspaces", {"view": "pie"}, "choose from learn, pulls"),
        (3, {}, "named by text"),
    ],
)
def test_a_mistake_names_the_right_choices(name, settings, says):
    with pytest.raises(ValueError, match=says):
        lsr.figure(name, **settings)


@pytest.mark.parametrize(
    ("link", "name", "becomes"),
    [
        ({"k": "500"}, "k", "20"),
        ({"eta": "0.7"}, "eta", "0.49"),
        ({"n": "many"}, "n", "40"),
        ({"d": "2.6"}, "d", "3"),
        ({"noise": "btm", "k": "17"}, "noise", "mallows"),
        ({"k": "2", "w": "1_1_1_1"}, "w", None),
        ({"k": "3", "pair": "EF"}, "pair", "AB"),
    ],
)
def test_a_links_senseless_value_falls_back_with_a_notice(link, name, becomes):
    request = resolve("halfspaces", link)
    assert (request.query.get(name), len(request.notices)) == (becomes, 1)
    assert resolve("halfspaces", request.query).notices == ()


def test_lowering_k_blames_nobody_for_the_pair():
    request = resolve("halfspaces", {"pair": "EF"}).changed({"k": 3})
    assert (request.values.pair, request.notices) == ("AB", ())


def test_work_placed_by_hand_is_refitted_or_its_loss_is_announced():
    placed = resolve("proper", {"k": "3", "w": "cafe_1_0_0_1_-1_-1", "rows": "1_0_0_1_-1_-2"})
    for change in ({"phi": 0.5}, {"k": 4}, {"d": 5}, {"seed": 1}, {"solver": "ellipsoid"}):
        after = placed.changed(change)
        assert (after.values.w[:7], after.values.rows[:6], after.notices) == (
            placed.values.w,
            placed.values.rows,
            (),
        )
    assert placed.changed({"k": 2}).values.rows == (1, 0, 0, 1)
    assert placed.changed({"view": "literal"}).changed({"k": 4}).changed({"view": "cones"}).values.rows[
        :2
    ] == (1, 0)

    turned = resolve("tournament", {"turn": "5_40_14_10"})  # BC and EF
    assert turned.changed({"k": 4}).values.turn == ((3, 40),)
    assert "Back" in turned.changed({"k": 2}).notices[0]
    (tangle,) = [each for each in next(turned.drawings()).buttons if "tangle" in each.label]
    assert "lines that you turned" in turned.changed(tangle.sets).notices[0]
    assert turned.changed({"turn": None}).notices == ()


@pytest.mark.parametrize(
    "link",
    [
        "/?k=4&d=3&route=paper&w=collinear",
        "/noise?n=200&noise=btm",
        "/halfspaces?learner=band&pair=CE",
        "/halfspaces?view=all&k=4",
        "/halfspaces?view=decoy&k=3",
        "/tournament?turn=0_40_3_-25&x=100&method=kwiksort",
        "/proper?k=4&phi=1e-9",
        "/proper?k=3&rows=0.5_0_0_0.5_-0.5_-0.5&solver=ellipsoid&phi=0.2",
        "/proper?view=ellipsoid",
        "/proper?view=literal&k=4",
    ],
)
def test_the_code_prints_every_headline_number(link):
    figure = lsr.figure(link)
    check_code(figure)
    for chart in figure.charts:
        assert isinstance(chart, go.Figure)


def test_the_checks_can_fail():
    figure = lsr.figure("overview")
    first, second, third = figure.drawing.numbers

    def altered(*numbers):
        return Figure(figure.request, replace(figure.drawing, numbers=numbers))

    with pytest.raises(AssertionError):
        check_code(altered(first, second, replace(third, value=first.value)))
    with pytest.raises(AssertionError):
        check_figure(altered(first, second, replace(third, bounds="repaired")))
    with pytest.raises(AssertionError):
        check_figure(altered(first, second, replace(third, text=first.text)))


def test_rounding_never_crosses_a_threshold():
    assert [percent(share) for share in (0.4999, 0.5, 0.50004, 0.99999, 1, 1e-10)] == (
        ["49.99%", "50.0%", "50.004%", "99.999%", "100%", "0.0000000100%"]
    )
    assert (degrees(1e-5), degrees(0)) == ("0.00057°", "0°")


def test_a_users_text_stays_text():
    text = "<b>$x$</b> %{y}"
    layout = Chart(text, Axis(text, names=[text]), Axis(""), [Series(text, [0], [1])]).plotly()
    shown = [
        layout["data"][0]["name"],
        *layout["data"][0]["hovertext"],
        *layout["layout"]["xaxis"]["ticktext"],
    ]
    assert set(shown) == {"&lt;b&gt;&#36;x&#36;&lt;/b&gt; %&#123;y}"}
    assert rich("<script>a</script> [b](javascript:c)") == [["p", {}, "<script>a</script> [b](javascript:c)"]]


@pytest.mark.parametrize(
    ("vary", "says"),
    [
        ({"m": [1]}, "no setting 'm'"),
        ({"n": []}, "list of values"),
        ({"n": [10, 5]}, "from 10 to"),
        ({"n": 10}, "list"),
    ],
)
def test_a_save_that_fails_leaves_the_old_file(tmp_path, vary, says):
    (path := tmp_path / "old.html").write_text("old")
    with pytest.raises(ValueError, match=says):
        lsr.figure("tournament").save(path, vary)
    assert path.read_text() == "old"


def test_every_page_is_made_shown_and_saved_without_streamlit(tmp_path):
    script = f"""
import sys, pathlib, lsr
from lsr.topics.links import WITH_FIGURES
quick = dict(
    samples=dict(seeds=1, largest=100), lab=dict(seeds=1, grid=[50, 100]), data=dict(source="iris"), proper=dict(k=3)
)
for path in ["overview", *WITH_FIGURES]:
    figure, page = lsr.figure(path or "/", **quick.get(path, {{}})), pathlib.Path({str(tmp_path)!r}, "page.html")
    figure.save(page)
    assert "mountSaved" in figure._repr_mimebundle_()["text/html"]
    data = len(figure.drawing.json) if path == "proof" else 0  # the map holds the gist of every step
    assert figure.charts or page.stat().st_size - data < 300_000, path
assert not [name for name in sys.modules if "streamlit" in name]
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_the_table_of_settings_is_current():
    assert settings_table.PATH.read_text("utf-8") == settings_table.text(), "run `make docs`"


def test_a_bare_page_opens_on_the_cafe_and_any_other_link_keeps_its_random_matrix():
    assert (
        resolve("tournament", {}).values.w
        == resolve("proper", {"view": "literal", "present": "1"}).values.w
        == "cafe"
    )
    for query in ({"seed": "76"}, {"k": "6"}, {"method": "wins"}):
        assert resolve("tournament", query).values.w == "random"
    assert resolve("tournament", resolve("tournament", {}).query).values.w == "cafe"


def test_a_row_placed_by_hand_outlasts_a_smaller_k():
    placed = resolve("tournament", {"k": "3", "w": "cafe_1_0_0_1_-1_-2"})
    fewer = placed.changed({"k": 2})
    assert resolve("tournament", fewer.query).changed({"k": 3}).values.w == placed.values.w
