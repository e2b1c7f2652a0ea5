import numpy as np
import pytest

from lsr.geometry import families
from lsr.geometry.disagreement import disagreement_stream
from lsr.ui import streaming
from tests.ui.driver import Shown

HALFSPACE = 1 / np.sqrt(2 * np.pi)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"dim": 3, "faces": 256, "turn": "one"},
        {"dim": 50, "faces": 1, "theta": 3.1415},
        {"dim": 7, "faces": 40, "turn": "steps"},
        {"theta": 0, "turn": "steps"},
        {"cones": "tight", "faces": 256, "theta": 0.01},
        {"cones": "hand", "v": "1_0_0_1", "u": "1_1_-1_0", "turn": "one", "face": 2},
        {"cones": "learned", "d": 4, "k": 5},
        {"cones": "learned", "d": 50, "k": 20, "n": 10},
        {"view": "area"},
        {"view": "area", "dim": 50, "faces": 256, "lean": 1.5},
        {"view": "area", "cones": "learned", "of": "learned", "d": 3, "k": 2},
    ],
    ids=str,
)
def test_every_kind_of_view_shows_what_its_code_computes(settings):
    shown = Shown("cones", **settings)
    assert shown.notices == []
    shown.check_code()


def test_the_area_opens_in_3d_and_stays_bounded_however_many_faces():
    shown = Shown("cones", view="area", faces=256)
    assert shown.controls["dim"]["value"] == 3
    assert 0.2 < shown.facts["area"] < shown.facts["largest_area"] == pytest.approx(HALFSPACE)
    assert sum(shown.data("surface")["areas"]) == pytest.approx(shown.facts["area"])


def test_hand_placed_normals_set_the_angle_and_the_face_count():
    shown = Shown("cones", cones="hand", v="1_0", u="1_1", faces=9, theta=0.1)
    assert shown.facts["disagreement"] == pytest.approx(1 / 4)
    assert (shown.controls["faces"]["value"], shown.controls["theta"]["value"]) == (1, 0.7854)


@pytest.mark.parametrize(
    ("normals", "said", "area"),
    [
        ("1_0_-1_1_-1_-1", "is empty", 0),
        ("1_0_1_2_2_0", "v3 repeats v1", HALFSPACE),
        ("1_0_-1_0", "opposite", 0),
    ],
)
def test_odd_cones_are_explained(normals, said, area):
    shown = Shown("cones", view="area", cones="hand", dim=2, v=normals)
    assert said in shown.text
    assert shown.facts["area"] == pytest.approx(area)
    assert said in shown.run(view="disagreement").text


@pytest.mark.parametrize(
    "senseless",
    [
        {"v": "1_0_0"},
        {"v": "0_0"},
        {"v": "1_0", "u": "1_0_0_1"},
        {"dim": 9},
        {"faces": 0},
        {"turn": "one", "face": 7},
    ],
    ids=str,
)
def test_senseless_settings_fall_back_with_a_notice(senseless):
    shown = Shown("cones", cones="hand", **senseless)
    assert len(shown.notices) == 1
    assert shown.run().notices == []


def run_of(theta, method):
    V = families.random_cone(4, 3, seed=0)
    stream = disagreement_stream(V, families.turned(V, theta, seed=0), seed=0, method=method)
    return streaming.Run(streaming.Quantity("", None, lambda: stream, np.asarray))


def test_playing_stops_at_the_precision_and_keeps_little():
    run = run_of(0.05, "count")
    while not run.ending(0.01):
        run.play()
    assert run.stream.estimate.within(0.01)
    assert run.stream.samples > 1_000_000
    assert len(run.points) == streaming.POINTS_KEPT
    assert len(run.history) < 200


def test_playing_with_nothing_to_count_ends_with_an_upper_limit():
    run = run_of(0, "count")
    while not run.ending(0.02):
        run.play()
    assert "upper limit" in run.ending(0.02)
    assert 0 < run.stream.estimate.high < 1e-4
