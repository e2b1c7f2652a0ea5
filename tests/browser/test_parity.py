"""The mathematics and formats that JavaScript repeats agree with Python's."""

import numpy as np
import pytest

import lsr
from lsr.cycles import cyclic_mass
from lsr.plane import sectors
from lsr.rankings import pair_normals, unit
from lsr.tournament import is_cyclic, tournament_of
from lsr.ui.figure import degrees, percent
from lsr.ui.server import ASSETS


def call(page, module, function, *arguments):
    plain = [np.asarray(argument).tolist() for argument in arguments]
    return page.evaluate(
        f"async (values) => (await import('/{ASSETS}/{module}.js')).{function}(...values)", plain
    )


def test_rankings_sectors_and_cycles(visit):
    page, rng = visit("notes").page, np.random.default_rng(0)
    for k in (2, 3, 6, 20):
        W, x = lsr.random_weights(k, 2, k), rng.standard_normal(2)
        normals = unit(pair_normals(W) + 0.2 * rng.standard_normal((k * (k - 1) // 2, 2)))
        assert call(page, "pairs", "orderAt", W, x) == lsr.rank(W, [x])[0].argsort().tolist()
        assert unit(np.array(call(page, "pairs", "pairNormals", W))) == pytest.approx(pair_normals(W))
        assert [each["width"] for each in call(page, "pairs", "sectorsOf", normals)] == pytest.approx(
            sectors(normals).width
        )
        arcs = call(page, "pairs", "arcsAt", k, normals, x)
        assert sorted(arcs) == np.argwhere(tournament_of(normals @ x > 0)).tolist()
        assert any(call(page, "pairs", "onTriangle", k, arcs)) == is_cyclic((normals @ x > 0)[None])[0]
        mass = sum(run["width"] for run in call(page, "pairs", "cyclicRuns", k, normals)) / (2 * np.pi)
        assert mass == pytest.approx(cyclic_mass(normals))


def test_formats(visit):
    page = visit("notes").page
    for value in (0, 3.3e-8, 0.00123456, 0.0999, 0.4567, 1):
        assert call(page, "format", "percent", value) == percent(value)
        assert call(page, "format", "degrees", value) == degrees(value)
