import numpy as np
import pytest

import lsr
from lsr.figures.figure import finished
from lsr.figures.sections import request_of
from lsr.geometry import exact
from lsr.sampling import preset_weights
from lsr.topics.links import request_for, resolve
from tests.topics.checks import check_code, check_figure
from tests.topics.cones import checks

HALFSPACE = 1 / np.sqrt(2 * np.pi)
PLACED = "cones?cones=hand&v=1_0_0_1&u=1_0.2_0.1_1"


def first(request):
    return next(iter(request.drawings()))


def cones_of(request):
    return first(request).picture.shapes.cones


def test_the_page_opens_on_the_customers_who_put_cocoa_first():
    figure = lsr.figure("cones")
    V, _ = figure.drawing.picture.shapes.cones
    X = np.random.default_rng(0).standard_normal((5000, 2))
    assert ((X @ V.T >= 0).all(axis=1) == (lsr.rank(preset_weights("cafe", 6, 2), X)[:, 2] == 1)).all()
    assert figure.numbers["disagreement"] == pytest.approx(0.2 / np.pi)  # two half-lines, each turned by 0.2
    assert "Cocoa comes first" in figure.caption
    assert "only against Bubble tea and Darjeeling" in figure.caption


@pytest.mark.parametrize(
    ("query", "source"),
    [
        ("", "cafe"),
        ("d=3&k=5&eta=0.2&noise=mallows&n=40&seed=7", "cafe"),
        ("seed=77", "random"),
        *(
            (f"{name}={value}", "random")
            for name, value in [("theta", 0.1), ("view", "area"), ("precision", 5)]
        ),
    ],
)
def test_older_links_keep_their_random_cones_and_new_ones_name_theirs(query, source):
    request = request_for(f"cones?{query}").changed({"theta": 0.3})
    assert resolve("cones", request.query).values.cones == source


def test_a_drink_between_the_others_is_never_first():
    figure = lsr.figure("cones", cones="cafe", drinks="-2_1_2_-1_0.1_0.1_0_2_-2_-2_1_-2")
    assert "Cocoa never comes first" in figure.caption
    assert figure.numbers["disagreement"] == 0
    assert "Put the drinks back" in [button.label for button in figure.drawing.buttons]


@pytest.mark.parametrize(
    "link", ["cones", "cones?theta=0.1", "cones?view=area", "cones?cones=tight&faces=4", PLACED]
)
def test_the_sections_show_the_same_cone(link):
    request = request_for(link)
    start = cones_of(request)[0]
    for view in ("area", "slopes", "disagreement", "shell", "area"):
        request = request_of(request, view)
        if view in ("area", "disagreement"):
            assert cones_of(request)[0] == pytest.approx(start)


@pytest.mark.parametrize("faces", [1, 2, 4, 7])
@pytest.mark.parametrize("turn", ["all", "one", "steps"])
def test_repeated_normals_that_turn_apart_stay_under_every_drawn_bound(turn, faces):
    figure = lsr.figure("cones", cones="tight", turn=turn, faces=faces, theta=0.0001, bounds=1)
    assert any(series.bounds for chart in figure.drawing.charts for series in chart.series)
    check_figure(figure)
    if turn == "steps" and faces > 1:
        # The first copy to turn takes half of its wedge, though its face shares its area with the others.
        moved = figure.drawing.charts[0].series[0]
        assert moved.y[0] == pytest.approx(0.0001 / (2 * np.pi), rel=0.05)


def test_claim_3_is_not_offered_as_a_bound_at_a_finite_angle():
    figure = lsr.figure("cones?cones=hand&dim=2&v=1_1_1_0_0_1&u=1_-0.5_1_0_0_1&turn=one&face=1&bounds=1")
    numbers = figure.numbers
    assert numbers["claim_3"] == numbers["face_area"] == 0 < numbers["disagreement"] <= numbers["bound"]
    assert "too large" in figure.caption
    assert "too large" not in lsr.figure("cones?turn=one&dim=3&faces=5&theta=0.01&bounds=1").caption


def test_one_face_is_exact_in_any_dimension():
    assert lsr.figure("cones", dim=50, faces=1, theta=0.3).numbers["disagreement"] == pytest.approx(
        0.3 / np.pi
    )


def test_the_area_stays_bounded_however_many_faces():
    figure = lsr.figure("cones", view="area", faces=256)
    assert 0.2 < figure.numbers["area"] < figure.numbers["largest_area"] == pytest.approx(HALFSPACE)
    assert sum(figure.drawing.picture.areas) == pytest.approx(figure.numbers["area"])


def test_a_thin_shell_measures_the_area():
    numbers = lsr.figure(
        "cones", view="shell", cones="hand", dim=3, v="1_0_0_0_1_0_0_0_1", shell=0.02
    ).numbers
    assert numbers["area"] == pytest.approx(0.75 * HALFSPACE)
    assert numbers["shell"] == pytest.approx(numbers["area"], rel=0.1)


def test_placed_normals_set_the_angle_and_the_number_of_faces():
    figure = lsr.figure("cones", cones="hand", v="1_0", u="1_1", faces=9, theta=0.1)
    controls = {each["name"]: each["value"] for each in figure.envelope(live=True)["controls"]}
    assert figure.numbers["disagreement"] == pytest.approx(1 / 4)
    assert (controls["faces"], controls["theta"]) == (1, 0.7854)


@pytest.mark.parametrize(
    "change",
    [{"faces": 5}, {"faces": 1}, {"dim": 3}, {"seed": 1}, {"turn": "steps"}, {"turn": "one", "face": 2}],
    ids=str,
)
def test_placed_normals_survive_other_changes(change):
    before = request_for(PLACED)
    after = before.changed(change)
    assert after.notices == ()
    for old, new in zip(cones_of(before), cones_of(resolve("cones", after.query)), strict=True):
        assert new.shape == (change.get("faces", 2), change.get("dim", 2))
        assert new[:2, :2] == pytest.approx(old[: len(new)])


def test_a_new_angle_keeps_the_way_in_which_each_face_was_turned():
    V, U = cones_of(request_for(PLACED).changed({"theta": 0.5}))
    turns = np.angle((U @ [1, 1j]) / (V @ [1, 1j]))
    assert turns == pytest.approx([0.5, -0.5 * np.arctan(0.1) / np.arctan(0.2)])


@pytest.mark.parametrize(
    ("link", "change"),
    [(PLACED, {"cones": "random"}), (PLACED, {"theta": 0}), ("cones?cones=hand&dim=3&v=1_0_1", {"dim": 2})],
)
def test_placed_normals_that_cannot_be_kept_are_not_lost_in_silence(link, change):
    assert "that you placed" in request_for(link).changed(change).notices[0]


@pytest.mark.parametrize(
    ("normals", "said", "area"),
    [
        ("1_0_-1_1_-1_-1", "is empty", 0),
        ("1_0_1_2_2_0", "line 3 repeats line 1", HALFSPACE),
        ("1_0_-1_0", "opposite", 0),
    ],
)
def test_odd_cones_are_explained(normals, said, area):
    request = request_for("cones", {"view": "area", "cones": "hand", "dim": 2, "v": normals})
    assert first(request).values["area"] == pytest.approx(area)
    assert said in first(request).caption
    assert said in first(request.changed({"view": "disagreement"})).caption


def test_the_buttons_for_odd_cones_work_from_any_cone():
    request = request_for("cones?cones=random&dim=7&faces=9")
    captions = [first(request.changed(button.sets)).caption for button in first(request).buttons]
    assert all(
        word in caption for word, caption in zip(("empty", "repeats", "opposite"), captions, strict=True)
    )


@pytest.mark.parametrize(
    "senseless", ["v=1_0_0", "v=0_0", "v=1_0&u=1_0_0_1", "dim=9", "faces=0", "turn=one&face=7"]
)
def test_senseless_settings_fall_back_with_a_notice(senseless):
    request = request_for(f"cones?cones=hand&{senseless}")
    assert len(request.notices) == 1
    assert resolve("cones", request.query).notices == ()
    check_figure(finished(request))


def test_the_quick_formula_of_the_plane_agrees_with_the_spheres():
    rng = np.random.default_rng(0)
    for m in [1, 2, 2, 3, 3, 5, 9] * 5:
        V = rng.standard_normal((m, 2)) + np.array([1, 0])
        assert exact.mass(V) == pytest.approx(exact.mass(np.pad(V, ((0, 0), (0, 1)))), abs=1e-12)


@pytest.mark.parametrize("link", checks.released_links("cones"))
def test_released_links_give_their_numbers(link):
    checks.check_released(link)


@pytest.mark.parametrize(
    "query", ["", "cones=random&dim=5&theta=0&method=count&bounds=1", "view=area&precision=5"]
)
def test_the_code_prints_what_the_page_shows(query):
    check_code(lsr.figure(f"cones?{query}"))


@pytest.mark.parametrize("gestures", checks.GESTURES)
@pytest.mark.parametrize(
    "query",
    [
        "cones=cafe&drinks=0_0_1_1_2_2_3_3_-1_0_0.1_0.1",
        "cones=hand&v=1_0_0_1&u=-1_0.001_0_1",
        "cones=hand&dim=3&v=1_0_0_-1_0_0_0_1_0&u=-1_0_0_1_0_0_0_1_0",
        "cones=random&lean=0&dim=4",
        "cones=tight&faces=5&theta=0",
        "cones=learned&k=2&n=10&eta=0.49",
    ],
)
def test_gestures_from_odd_settings(query, gestures):
    checks.wander(f"cones?{query}", gestures)


@pytest.mark.parametrize(
    "query",
    ["view=disagreement&precision=10", "view=steps", "view=one&precision=10", "view=area", "view=slopes"],
)
def test_our_bounds_are_off_until_asked_for_and_every_drawn_bound_is_declared(query):
    checks.check_our_bounds_wait_to_be_asked_for(f"cones?{query}")


@pytest.mark.parametrize("query", ["cones=learned&precision=10"])
def test_figures_that_learn_obey_the_route_and_say_so(query):
    checks.check_route_is_obeyed_and_named(f"cones?{query}")


@pytest.mark.parametrize("query", ["cones=learned"])
def test_a_turned_copy_stands_in_where_the_papers_route_is_too_slow(query):
    checks.check_a_turned_copy_stands_in(f"cones?{query}")


def test_a_new_wall_never_adds_area():
    areas = [lsr.figure("cones", view="many", walls=m).numbers["area"] for m in (1, 2, 3, 8, 32)]
    assert areas[0] == pytest.approx(HALFSPACE)
    assert (np.diff(areas) < 1e-12).all()
    assert areas[-1] < areas[0]
