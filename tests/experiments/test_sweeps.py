import sys
from functools import partial
from types import ModuleType

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.neighbors import KNeighborsRegressor

import lsr
from lsr.experiments import sweep as loud_sweep
from lsr.experiments.problems import problems

sweep = partial(loud_sweep, progress=False)


class Spy(BaseEstimator):
    """Notes what it is given and then spoils it. At the size `stop` it raises `error`."""

    seen, stop, error = [], None, RuntimeError

    def __init__(self, flavour=0):
        self.flavour = flavour

    def fit(self, X, ranks):
        if len(X) == Spy.stop:
            raise Spy.error("out of luck")
        Spy.seen.append((X.copy(), ranks.copy()))
        X[:], ranks[:], self.k_ = 0, 1, ranks.shape[1]
        return self

    def predict(self, X):
        return np.tile(np.arange(self.k_), (len(X), 1))


@pytest.fixture(autouse=True)
def fresh_spy():
    Spy.seen, Spy.stop, Spy.error = [], None, RuntimeError


def without_times(table):
    return table.drop(columns="seconds")


def test_the_table_has_a_row_for_each_run_with_the_error_of_that_run():
    table = sweep(
        {"mine": lsr.ProperRanker(fit_intercept=False), "app": "proper"},
        n=[50, 200],
        d=3,
        k=4,
        noise=("wedge", "mallows"),
        seeds=[7],
        r=2,
    )
    assert (
        " ".join(table)
        == "ranker n d k eta noise marginal seed kendall top1 top2 whole measured seconds failure"
    )
    assert len(table) == 8
    assert table.failure.isna().all()
    W = lsr.random_weights(4, 3, seed=7)
    data = lsr.sample(W, 200, "wedge", seed=7)
    runs = table.query("n == 200 and noise == 'wedge'").set_index("ranker")
    mine = lsr.ProperRanker(fit_intercept=False).fit(data.X, data.ranks).coef_
    app = lsr.compress(lsr.learn_halfspaces(data.X, data.ranks)).weights
    assert list(runs.kendall) == pytest.approx([lsr.expected_kendall_distance(W, V) for V in (mine, app)])


def test_the_papers_route_is_the_band_learner_and_the_ellipsoid():
    W = lsr.random_weights(4, 2, seed=0)
    data = lsr.sample(W, 300, seed=0)
    for learner, method in ((None, "band"), ("sigmoid", "sigmoid")):
        V = lsr.compress(lsr.learn_halfspaces(data.X, data.ranks, method), solver="ellipsoid").weights
        table = sweep(["proper"], n=300, k=4, seeds=1, route="paper", learner=learner)
        assert table.kendall[0] == pytest.approx(lsr.expected_kendall_distance(W, V))


def test_all_rankers_meet_the_same_data_even_from_a_noise_that_ignores_the_seed():
    def unruly(clean, X, rng):
        return np.random.default_rng().permuted(clean, axis=1)

    sweep({"a": Spy(), "b": Spy()}, n=30, noise=unruly, seeds=1)
    (X, ranks), (other_X, other_ranks) = Spy.seen
    assert X.all()
    assert (other_X == X).all()
    assert (ranks == other_ranks).all()


def test_fresh_points_share_the_clusters_of_the_sample():
    def sorted_clusters(n, d, rng):
        offsets = 0.001 * rng.standard_normal((n, d))
        return rng.standard_normal((3, d))[np.arange(n) * 3 // n] + offsets

    table = sweep({"knn": KNeighborsRegressor(1)}, n=60, eta=0, marginal=sorted_clusters, seeds=3)
    assert table.kendall.max() < 0.01
    assert set(table.marginal + " " + table.measured) == {"sorted_clusters sampled"}


def test_functions_that_share_a_name_keep_their_own_rows():
    noises = [lambda clean, X, rng: clean, lambda clean, X, rng: 4 - clean]
    table = sweep(["improper"], k=3, noise=noises, seeds=1)
    assert dict(zip(table.noise, table.kendall.round(1), strict=True)) == {"lambda": 0, "lambda 2": 1}


def test_a_ranker_that_raises_costs_only_its_own_rows():
    Spy.stop = 20
    misshapen = KNeighborsRegressor(1)
    misshapen.__sklearn_clone__ = lambda: type("Flat", (Spy,), {"predict": lambda self, X: X[:, 0]})()
    table = sweep({"spy": Spy(), "good": "improper", "flat": misshapen}, n=[20, 30], seeds=1)
    assert list(table.kendall.isna()) == [True, False, False, False, True, True]
    assert table.failure[0] == "RuntimeError: out of luck"
    assert "predict must return ranks of shape" in table.failure[5]


def test_partial_views_hide_what_they_say():
    top, shown = (
        problems(n=600, k=4, seeds=1, **view)[0].draw()[0].ranks for view in ({"top": 1}, {"shown": 2})
    )
    assert (np.sort(top) == [1, 2, 2, 2]).all()
    np.testing.assert_array_equal(np.sort(shown), np.tile([1, 2, np.nan, np.nan], (600, 1)))
    whole = problems(n=600, k=4, seeds=1)[0].draw()[0].ranks
    assert (whole[shown == 1] < whole[shown == 2]).all()
    assert list(sweep(["improper"], n=50, k=4, top=[None, 2], seeds=1).top) == [4, 2]


def test_no_linear_ranker_follows_a_bent_truth():
    table = sweep(["proper"], n=3000, bend=[0, 1], seeds=1)
    assert list(table.measured) == ["exact", "sampled"]
    assert table.kendall[1] > 0.05 > 0.005 > table.kendall[0]


def test_sizes_may_come_from_logspace():
    assert list(sweep(["improper"], n=np.logspace(2, 3, 2), k=2, seeds=1).n) == [100, 1000]
    assert [each.n for each in problems(np.logspace(1, 2, 3), seeds=1)] == [10, 32, 100]
    (problem,) = problems(n=1e2, d=np.float64(3), k=[4.0], seeds=1)
    assert problem.draw()[0].X.shape == (100, 3)


def test_a_ranker_that_exits_is_a_failed_run():
    Spy.stop, Spy.error = 20, SystemExit
    assert sweep({"spy": Spy()}, n=20, seeds=1).failure[0] == "it called sys.exit(out of luck)"


def test_a_dask_cluster_gives_the_same_table_as_a_serial_run(monkeypatch):
    from distributed import Client, LocalCluster, get_task_stream

    # Streamlit's tests leave a page as the main module, which each new worker would run.
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    rankers = {
        "proper": lsr.ProperRanker(),
        "trees": ExtraTreesRegressor(3),
        "broken": KNeighborsRegressor(99),
    }
    run = partial(sweep, rankers, n=[40, 80], d=3, k=3, seeds=2, noise=["wedge", lambda clean, X, rng: clean])
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **local) as cluster,
        Client(cluster),
        get_task_stream() as stream,
        joblib.parallel_config(backend="dask"),
    ):
        table = run()
    assert stream.data
    pd.testing.assert_frame_equal(without_times(table), without_times(run()), check_exact=True)


def test_progress_is_shown(capsys):
    loud_sweep(["improper"], n=20, seeds=3)
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rankers": {}}, "rankers is empty"),
        ({"rankers": [Spy()]}, "must map names to estimators"),
        ({"rankers": {"a": Spy}}, r"pass an instance, Spy\(\)"),
        ({"rankers": {"a": len}}, "fit"),
        ({"rankers": ["svm"]}, "unknown ranker 'svm'"),
        ({"n": []}, "n is an empty list"),
        ({"n": [10, 0]}, "n must be at least 1"),
        ({"n": 10.5}, "n must be a whole number"),
        ({"n": np.array([np.nan])}, "n must be a whole number"),
        ({"eta": [0.1, 0.5]}, "eta"),
        ({"seeds": 0}, "seeds must be at least 1"),
        ({"noise": ["mallows", "pink"]}, "unknown noise 'pink'"),
        ({"noise": "btm", "k": [4, 17]}, "k ≤ 16"),
        ({"marginal": lambda n, d, rng: np.ones(n)}, "shape"),
        ({"k": [2, 6], "top": 3}, "top must be between 1 and 2"),
        ({"W": np.eye(3), "k": 3}, "W fixes d and k"),
        ({"route": "scenic"}, "unknown route"),
    ],
)
def test_bad_settings_are_refused_before_any_run(options, cause):
    with pytest.raises(ValueError, match=cause):
        sweep(**{"rankers": {"spy": Spy()}, **options})
    assert not Spy.seen
