import numpy as np
import pytest

import lsr
from lsr import painted
from lsr.flips import flipped
from lsr.learn.logistic import logistic_halfspaces
from lsr.rankings import pair_normals

W = np.array([[0.3, 1.0], [1.2, -0.4]])
NORMAL = pair_normals(W)[0]
SHAPE = (painted.SECTORS, painted.RINGS)


def random_painting(seed):
    """Lopsided, so that its tilt is far from zero."""
    rng = np.random.default_rng(seed)
    return rng.random(SHAPE) < 0.5 + 0.5 * np.sin(np.linspace(0, 4 * np.pi, painted.SECTORS) + seed)[:, None]


def test_a_painting_survives_its_text():
    painting = random_painting(0)
    assert (painted.painting_from(painted.painting_text(painting).upper()) == painting).all()
    assert np.argwhere(painted.painting_from("02" + "0" * 34)).tolist() == [[1, 1]]


@pytest.mark.parametrize("text", ["", "f" * 35, "g" * 36, "٣" * 36])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="36 of the digits"):
        painted.painting_from(text)


@pytest.mark.parametrize("seed", range(3))
def test_closed_forms_agree_with_a_large_sample(seed):
    painting = random_painting(seed)
    data = lsr.sample(W, 150_000, painted.painted_noise(painting, NORMAL), 0.4, seed=seed)
    inside, flips = painted.is_painted(painting, NORMAL, data.X), flipped(data)[:, 0]
    assert inside.mean() == pytest.approx(painted.painted_mass(painting), abs=0.005)
    assert flips[inside].mean() == pytest.approx(0.4, abs=0.007)
    assert not flips[~inside].any()
    fitted = logistic_halfspaces(data.X, data.ranks)[0]
    turn = np.angle((fitted @ [1, 1j]) / (NORMAL @ [1, 1j]))
    assert turn == pytest.approx(painted.logistic_limit(painting, 0.4), abs=0.015)


def test_known_tilts():
    assert painted.logistic_limit(painted.painting_from(("f" * 9 + "0" * 9) * 2), 0.3) == pytest.approx(
        -np.arctan(0.3 / 0.7)
    )
    half = painted.painting_from("f" * 18 + "0" * 18)
    for even in [np.ones(SHAPE, bool), *(np.roll(half, turn, 0) for turn in range(painted.SECTORS))]:
        assert painted.logistic_limit(even, 0.45) == 0


@pytest.mark.parametrize("eta", [0.05, 0.2, 0.4, 0.49])
def test_no_painting_beats_the_worst_which_nearly_reaches_the_bound(eta):
    worst = painted.worst_painting(eta)
    most = painted.logistic_limit(worst, eta)
    assert 0.97 * painted.largest_tilt(eta) < most <= painted.largest_tilt(eta)
    for cell in np.eye(worst.size, dtype=bool):
        assert painted.logistic_limit(worst ^ cell.reshape(SHAPE), eta) <= most + 1e-12


def test_the_map_of_mallows_noise_averages_to_the_measured_rate():
    rows = lsr.random_weights(5, 2, seed=1)
    data = lsr.sample(rows, 50_000, "mallows", 0.3, seed=1)
    arcs, chances = painted.flip_map(rows, data.noise, 3, np.array([1.0]))
    assert chances.max() == pytest.approx(0.3)
    assert arcs.mean(chances[0]) == pytest.approx(flipped(data)[:, 3].mean(), abs=0.006)
