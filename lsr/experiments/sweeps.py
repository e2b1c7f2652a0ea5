"""Run rankers on a grid of problems, and collect their errors in a table."""

from __future__ import annotations

import ctypes
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import asdict, replace
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from lsr.checks import as_count, one_of, warn
from lsr.experiments.errors import errors
from lsr.experiments.fingerprint import fingerprint
from lsr.experiments.problems import SETTINGS, Problem, problems
from lsr.experiments.rankers import RANKERS, Route, as_estimator, as_route
from lsr.experiments.run_folder import RunFolder, SavedRun

if TYPE_CHECKING:
    import pandas as pd

Result = dict[str, Any]  # the fields of `Errors` and "seconds", or else "failure"
Run = tuple[str, int]  # a ranker's name, and a place in the grid
TRIAL_ROWS = 100
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def sweep(
    rankers: Mapping[str, Any] | Iterable[str],
    n: Any = 1000,
    d: Any = None,
    k: Any = None,
    eta: Any = 0.2,
    noise: Any = "mallows",
    marginal: Any = "gaussian",
    seeds: int | Iterable[int] = 5,
    n_jobs: int | None = None,
    *,
    top: Any = None,
    shown: Any = None,
    bend: Any = 0.0,
    W: ArrayLike | None = None,
    r: int | None = None,
    route: str = "tuned",
    learner: str | None = None,
    keep: str | PathLike[str] | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Fit every ranker at every combination of the settings, and measure its error against the clean ranking.

    Each setting from `n` to `marginal`, and `top`, `shown` and `bend`, is a value or a list. Each seed has
    its own true matrix and sample, which all rankers share.

    Parameters
    ----------
    rankers : mapping or list
        Names mapped to estimators with `fit(X, ranks)` and `predict(X)`, which are cloned for each run; a
        `random_state` left at None is set to the seed. In place of an estimator, or in a list, "logistic",
        "improper", "proper", "joint", "whitened", "curved" and "bradley-terry" name the app's rankers.
    n, d, k, eta
        The numbers of samples, features (2) and labels (6), and the largest flip probability. An array
        of sizes `n`, as from `np.logspace`, is rounded.
    noise, marginal
        Names or functions, as in `lsr.sample`. A mapping gives functions their names in the table.
    seeds : int or list of int
        A count means the seeds from 0.
    n_jobs : int, optional
        Worker processes, as in joblib. Left out, it follows `joblib.parallel_config`.
    top, shown : int, optional
        Each ranking reveals only its first `top` places, or only the order of `shown` random labels.
    bend : float
        The size of a random quadratic term in the true scores.
    W : array of shape (k, d), optional
        One true matrix for all seeds, in place of `d` and `k`.
    r : int, optional
        Also measure the top-r disagreement, in a column such as `top3`.
    route, learner : str
        For rankers given by name: "tuned" or "paper", and "sigmoid" or "band" to replace its learner.
    keep : path, optional
        A folder for finished runs. Those that are already there are used, once a cheap one for each ranker,
        noise and marginal has been repeated. If one differs, all are set aside with a warning.
    progress : bool
        Whether to show a progress bar.

    Returns
    -------
    pandas.DataFrame
        A row for each run: `ranker`, the settings, `seed`, the errors `kendall`, `top1` and `whole`, how they
        were `measured` ("exact", "exact kendall" or "sampled"), the `seconds` of the fit, and the `failure`
        of a ranker that raised, whose errors are NaN.

    Examples
    --------
    >>> table = sweep(["improper", "proper"], n=[100, 1000], k=3, seeds=2, progress=False)
    >>> len(table), set(table.measured)
    (8, {'exact'})
    """
    estimators = named_estimators(rankers, as_route(route, learner))
    grid = problems(n, d, k, eta, noise, marginal, seeds, top, shown, bend, W)
    r = None if r is None else as_count("r", r, most=min(problem.k for problem in grid))
    # A noise or marginal that cannot work should say so now, and not an hour into the sweep.
    for problem in {(each.noise, each.marginal, each.d, each.k): each for each in reversed(grid)}.values():
        replace(problem, n=min(problem.n, TRIAL_ROWS)).draw()
    results = _results(estimators, grid, n_jobs, None if keep is None else RunFolder(keep), progress)
    rows = (
        row(name, problem, results[name, at], r) for name in estimators for at, problem in enumerate(grid)
    )
    return table(rows)


def named_estimators(rankers: Mapping[str, Any] | Iterable[str], route: Route) -> dict[str, Any]:
    if isinstance(rankers, str):
        rankers = [rankers]
    if not isinstance(rankers, Mapping):
        if not isinstance(rankers, Sequence) or not all(isinstance(name, str) for name in rankers):
            raise ValueError('rankers must map names to estimators, as in {"proper": lsr.ProperRanker()}')
        rankers = {name: name for name in rankers}
    if not rankers:
        raise ValueError("rankers is empty")
    return {
        name: RANKERS[one_of("ranker", given, RANKERS)].make(route)
        if isinstance(given, str)
        else as_estimator(name, given)
        for name, given in rankers.items()
    }


def _results(
    estimators: dict[str, Any],
    grid: list[Problem],
    n_jobs: int | None,
    folder: RunFolder | None,
    progress: bool,
) -> dict[Run, Result]:
    """Only this process uses the `folder`, so a cluster needs no shared disk."""
    from joblib import Parallel, delayed  # slow to import, and the app's pages do without them
    from tqdm import tqdm

    def computed(runs: Iterable[Run]) -> Iterator[tuple[Run, Result]]:
        wanted: dict[int, dict[str, Any]] = {}
        for name, at in runs:
            wanted.setdefault(at, {})[name] = estimators[name]
        tasks = [delayed(_placed_trial)(at, grid[at], each) for at, each in wanted.items()]
        for at, finished in Parallel(n_jobs, return_as="generator_unordered")(tasks):
            yield from (((name, at), result) for name, result in finished.items())

    runs = [(name, at) for at in range(len(grid)) for name in estimators]
    keys = _keys(estimators, grid) if folder else {}
    saved = {run: found for run, key in keys.items() if folder and (found := folder.read(key))}
    repeated = dict(computed(_spot_checks(saved, grid)))
    if folder and (stale := [run for run, result in repeated.items() if not saved[run].agrees_with(result)]):
        warn(
            f"A kept run of {stale[0][0]!r} now gives another result: something that it depends on has changed, "
            f"or is random without the seed. All runs are done again, and the old ones are in {folder.set_aside()}."
        )
        saved = {}
    results = {run: found.result for run, found in saved.items()}
    batches = dict.fromkeys(estimators, uuid4().hex) | {
        name: found.batch for (name, _), found in saved.items()
    }
    with tqdm(total=len(runs), initial=len(results), unit="run", disable=not progress) as bar:
        for run, result in computed(run for run in runs if run not in saved):
            results[run] = result
            if folder and "failure" not in result:
                folder.write(keys[run], SavedRun(result, batches[run[0]]))
            bar.update()
    return results


def _keys(estimators: dict[str, Any], grid: list[Problem]) -> dict[Run, str]:
    rankers = {name: fingerprint(name, estimator) for name, estimator in estimators.items()}
    # A noise or marginal may read large tables, so each is described once.
    sources = {(each.noise, each.marginal): (each.noise_source, each.points) for each in grid}
    described = {names: fingerprint(*source) for names, source in sources.items()}
    cells = [
        fingerprint(
            described[each.noise, each.marginal], [getattr(each, name) for name in (*SETTINGS, "seed", "W")]
        )
        for each in grid
    ]
    return {(name, at): fingerprint(rankers[name], cell) for name in rankers for at, cell in enumerate(cells)}


def _spot_checks(saved: Mapping[Run, SavedRun], grid: list[Problem]) -> list[Run]:
    """The cheapest run of each ranker, noise and marginal in each batch. No fingerprint sees every change."""

    def cost(run: Run) -> tuple[bool, bool, int]:
        problem = grid[run[1]]
        # With no noise, or no error, a changed noise or ranker could well give the same result.
        return not problem.eta, not saved[run].result["kendall"], problem.n * problem.d * problem.k**2

    cheapest: dict[tuple[str, str, str], Run] = {}
    for run in sorted(saved, key=cost):
        name, at = run
        for part in (("ranker", name), ("noise", grid[at].noise), ("marginal", grid[at].marginal)):
            cheapest.setdefault((saved[run].batch, *part), run)
    return list(dict.fromkeys(cheapest.values()))


def _placed_trial(at: int, problem: Problem, estimators: dict[str, Any]) -> tuple[int, dict[str, Result]]:
    with _reusing_memory():
        return at, trial(problem, estimators)


@contextmanager
def _reusing_memory() -> Iterator[None]:
    """Dask has glibc hand back every freed array at once, which makes a fit nearly three times as slow."""
    dask_default = sys.platform == "linux" and os.environ.get("MALLOC_TRIM_THRESHOLD_") == str(2**16)
    mallopt = getattr(ctypes.CDLL(None), "mallopt", None) if dask_default else None

    def keep_up_to(size: int) -> None:
        if mallopt:
            mallopt(M_TRIM_THRESHOLD, size)
            mallopt(M_MMAP_THRESHOLD, max(size // 2, 2**17))

    keep_up_to(2**26)  # as far as glibc goes by itself
    try:
        yield
    finally:
        keep_up_to(2**16)


def trial(problem: Problem, estimators: Mapping[str, Any]) -> dict[str, Result]:
    """Draw the problem's sample once, and fit and judge each estimator on it."""
    results: dict[str, Result] = {}
    # The number of threads changes how sums are rounded, and a worker has fewer than a serial run.
    with _threads().limit(limits=1, user_api="blas"):
        try:
            data, fresh = problem.draw()
        except (Exception, SystemExit) as error:  # a noise that fails now must not cost the finished runs
            return {name: {"failure": f"no sample: {_cause(error)}"} for name in estimators}
        for name, estimator in estimators.items():
            try:
                fitted, start = _seeded_clone(estimator, problem.seed), time.perf_counter()
                fitted.fit(data.X.copy(), data.ranks.copy())
                results[name] = {"seconds": time.perf_counter() - start}
                results[name] |= asdict(errors(fitted, problem.truth, problem.points, fresh, problem.seed))
            except (Exception, SystemExit) as error:  # anyone's code must cost its own rows only
                results[name] = {"failure": _cause(error)}
    return results


def _cause(error: BaseException) -> str:
    exited = isinstance(error, SystemExit)
    return f"it called sys.exit({error})" if exited else f"{type(error).__name__}: {error}"


@cache
def _threads() -> ThreadpoolController:
    """Finding the loaded libraries takes longer than a small run."""
    return ThreadpoolController()


def _seeded_clone(estimator: Any, seed: int) -> Any:
    if not hasattr(estimator, "get_params") and not hasattr(estimator, "__sklearn_clone__"):
        return deepcopy(estimator)
    from sklearn.base import clone  # slow to import

    copy = clone(estimator, safe=False)
    parameters = copy.get_params() if hasattr(copy, "get_params") else {}
    unseeded = [name for name, value in parameters.items() if name.endswith("random_state") and value is None]
    return copy.set_params(**dict.fromkeys(unseeded, seed % 2**32)) if unseeded else copy


def row(ranker: str, problem: Problem, result: Result, r: int | None = None) -> dict[str, Any]:
    top = result.get("top", [np.nan] * problem.k)
    return {
        "ranker": ranker,
        **{name: getattr(problem, name) for name in (*SETTINGS, "seed")},
        "kendall": result.get("kendall", np.nan),
        **{f"top{depth}": top[depth - 1] for depth in (1, r or 1)},
        "whole": top[-1],
        "measured": result.get("measured"),
        "seconds": result.get("seconds", np.nan),
        "failure": result.get("failure"),
    }


def table(rows: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """The rows as a table, without the settings `top`, `shown` and `bend` where they are unused."""
    import pandas as pd  # slow to import

    runs = pd.DataFrame(rows)
    for partial_view in ("top", "shown"):  # None means that all k labels are revealed
        if runs[partial_view].notna().any():
            runs[partial_view] = pd.to_numeric(runs[partial_view]).fillna(runs["k"]).astype(int)
    return runs.drop(columns=[name for name in ("top", "shown", "bend") if not runs[name].any()])
