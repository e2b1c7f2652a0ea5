"""The mathematics and formats that JavaScript repeats agree with Python's."""

import numpy as np
import pytest

import lsr
from lsr.cycles import cyclic_mass
from lsr.figures.bundle import bundle
from lsr.figures.formats import degrees, percent
from lsr.plane import sectors
from lsr.rankings import angles, pair_normals, unit
from lsr.tournament import is_cyclic, tournament_of

MODULES = {
    "pairs": "topics/cafe/pairs.js",
    "plane": "figures/web/plane.js",
    "format": "figures/web/format.js",
}


@pytest.fixture(scope="module")
def call(browser):
    page = browser.new_page()
    page.evaluate(f"void (window.modules = {bundle(MODULES.values())})")

    def call(module, function, *arguments):
        plain = [np.asarray(argument).tolist() for argument in arguments]
        return page.evaluate(f"(values) => modules['{MODULES[module]}'].{function}(...values)", plain)

    yield call
    page.close()


@pytest.mark.parametrize("k", [2, 3, 6, 20])
def test_rankings_sectors_and_cycles(call, k):
    rng = np.random.default_rng(k)
    W, x = lsr.random_weights(k, 2, k), rng.standard_normal(2)
    normals = unit(pair_normals(W) + 0.2 * rng.standard_normal((k * (k - 1) // 2, 2)))
    assert call("pairs", "orderAt", W, x) == lsr.rank(W, [x])[0].argsort().tolist()
    assert unit(np.array(call("pairs", "pairNormals", W))) == pytest.approx(pair_normals(W))
    assert [each["width"] for each in call("pairs", "sectorsOf", normals)] == pytest.approx(
        sectors(normals).width
    )
    arcs = call("pairs", "arcsAt", k, normals, x)
    assert sorted(arcs) == np.argwhere(tournament_of(normals @ x > 0)).tolist()
    assert any(call("pairs", "onTriangle", k, arcs)) == is_cyclic((normals @ x > 0)[None])[0]
    mass = sum(run["width"] for run in call("pairs", "cyclicRuns", k, normals)) / (2 * np.pi)
    assert mass == pytest.approx(cyclic_mass(normals))


@pytest.mark.parametrize("d", [2, 7])
def test_angles_and_errors(call, d):
    W, V = (lsr.random_weights(5, d, seed) for seed in range(2))
    assert call("pairs", "kendallError", W, V) == pytest.approx(lsr.expected_kendall_distance(W, V))
    for other in (V[0], W[0] + 1e-9 * V[0], -W[0]):
        assert call("plane", "angleBetween", W[0], other) == pytest.approx(angles(W[0], other), rel=1e-5)


def test_formats(call):
    for value in (0, 3.3e-8, 0.00123456, 0.0999, 0.4567, 0.49999, 0.5, 0.99996, 1):
        assert call("format", "percent", value) == percent(value)
        assert call("format", "degrees", value) == degrees(value)
