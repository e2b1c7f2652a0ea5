from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from lsr.experiments import plot_sweep, sweep
from lsr.experiments.enough import LADDER, runs_needed, search, sufficient_n, theorem_shape
from lsr.experiments.trends import trend, trends


def made_up(error, seeds, **grid):
    cells = [dict(zip(["seed", *grid], cell, strict=True)) for cell in product(range(seeds), *grid.values())]
    return pd.DataFrame([{"ranker": "<b>", **cell, "kendall": error(**cell)} for cell in cells])


def test_slopes_of_known_laws():
    table = made_up(lambda seed, n: (1 + seed) / n / 10, 11, n=[10, 100, 1000])
    line = trend(table, "n")
    assert line.mean * line.x == pytest.approx(0.6)
    assert (line.slope, line.margin) == pytest.approx((-1, 0), abs=1e-9)
    assert trend(table[:-1], "n").slope == pytest.approx(-1)  # the unfinished seed is left out
    assert np.isnan(trend(table[:0], "n").slope)
    assert trend(
        made_up(lambda seed, eta: (1 - 2 * eta) ** -3, 2, eta=[0, 0.2, 0.4]), "eta"
    ).slope == pytest.approx(3)
    bent = made_up(lambda seed, n: min(0.1, 10 / n), 1, n=[10, 100, 1000])
    assert trend(bent, "n", start=100).slope == pytest.approx(-1)


def test_the_intervals_cover_the_truth():
    rng = np.random.default_rng(0)
    lines = [trend(made_up(lambda seed, n: rng.gamma(6) / n, 5, n=[100, 300, 1000]), "n") for _ in range(200)]
    assert 0.9 < np.mean([abs(line.slope + 1) <= line.margin for line in lines]) < 0.99
    assert 0.9 < np.mean([(line.low < 6 / line.x) & (6 / line.x < line.high) for line in lines]) < 0.99


def test_the_plot_has_a_line_and_a_slope_for_each_value_of_the_other_settings():
    table = made_up(lambda seed, n, d: (1 + seed) * 0.1 * n ** (-1 / d), 3, n=[10, 100], d=[1, 2])
    figure = plot_sweep(table)
    assert [trace.name for trace in figure.data] == [
        "&lt;b&gt;, d = 1: slope −1.00 ± 0.00",
        "&lt;b&gt;, d = 2: slope −0.50 ± 0.00",
    ]
    assert figure.data[0].y == pytest.approx([0.02, 0.002])
    assert min(figure.data[0].error_y.array) > 0
    assert plot_sweep(table.assign(kendall=np.nan)).data[0].name.endswith("every run failed")
    with pytest.raises(ValueError, match="unknown error 'tau'; choose from kendall"):
        plot_sweep(table, y="tau")


def test_error_bars_stand_apart_and_ticks_are_written_in_full():
    table = made_up(lambda seed, n, d: (1 + seed / 9) * 0.1 / n, 3, n=[10, 100], d=[1, 2, 3])
    figure = plot_sweep(table)
    bars = np.log10([trace.x for trace in figure.data])
    assert np.diff(bars, axis=0).min() > 0.01
    assert np.abs(bars - [1, 2]).max() < 0.02
    assert {trace.customdata for trace in figure.data} == {(10, 100)}
    assert figure.layout.xaxis.ticktext == ("10", "100")
    assert {"0.002", "0.005", "0.01"} < set(figure.layout.yaxis.ticktext)
    assert tuple(map(float, figure.layout.yaxis.ticktext)) == figure.layout.yaxis.tickvals


def test_under_mallows_noise_only_logistic_regression_stalls():
    table = sweep(
        ["logistic", "improper", "proper", "joint"], n=[1000, 16_000], d=3, k=4, seeds=4, progress=False
    )
    slopes = [line.slope for line in trends(table, "n").values()]
    assert slopes[0] > -0.3
    assert max(slopes[1:]) < -0.8


@pytest.mark.parametrize("delta", [0.01, 0.1, 0.5])
def test_just_enough_runs_are_asked_for(delta):
    m = runs_needed(delta)
    assert binom.cdf(1, m, delta) <= 0.05 < binom.cdf(1, m - 1, delta)


def test_the_search_ends_at_the_first_size_that_lasts():
    attempts = list(search(lambda n, seed: 1.0 if seed == 3 else 2.5 / n, 0.01, 0.1))
    assert sufficient_n(attempts, 0.1) == 300
    assert sufficient_n(attempts[:-1], 0.1) is None
    for error in (0.5, np.nan):
        hopeless = list(search(lambda n, seed, error=error: error, 0.01, 0.1))
        assert (sufficient_n(hopeless, 0.1), len(hopeless)) == (None, 2 * len(LADDER))


def test_the_shapes_are_the_theorems():
    assert theorem_shape(3, 5, 0.25, 0.1) == pytest.approx(3 * 64 * np.log(50))
    assert theorem_shape(3, 5, 0.25, 0.1, r=2) == pytest.approx(3 * 5 * 2 * 64 * np.log(10))
