import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

import lsr
from lsr.experiments import fingerprint as fingerprints
from lsr.experiments.fingerprint import fingerprint
from lsr.experiments.run_folder import RunFolder

sweep = partial(lsr.sweep, progress=False)

# A user's script. Each capital name reverses the rankings at the larger size only, where no cheap run would see it.
SCRIPT = """
import os
import threading
import numpy as np
from lsr.experiments.rankers import LinesAndRepair

FITS, LOCK = [], threading.Lock()
SIZES, WITHIN = {"spoiled": 0}, 0

def hidden(part):
    return os.environ.get("LSR_TEST_SPOILED") == part

def noise(clean, X, rng):
    spoiled = len(X) == SIZES["spoiled"] or any([n == WITHIN for n in [len(X)]]) or hidden("noise")
    return 4 - clean if spoiled else clean

def marginal(n, d, rng):
    return rng.standard_normal((n, d)) + hidden("marginal")

class Mine(LinesAndRepair):
    ATTRIBUTE = 0

    def fit(self, X, ranks, DEFAULT=0):
        if hidden("interrupt") and len(X) == 60:
            raise KeyboardInterrupt
        with LOCK:
            FITS.append(len(X))
        spoiled = len(X) in (self.ATTRIBUTE, DEFAULT) or hidden("ranker")
        return super().fit(X, 4 - ranks if spoiled else ranks)
"""


def run(folder, script=SCRIPT, n=(20, 60), names=None):
    """The table, and the sizes that were fitted."""
    if not names:
        exec(script, names := {} if names is None else names)
    names["FITS"].clear()
    rankers = {"ours": "improper", "mine": names["Mine"]("sigmoid")}
    sources = {"noise": ["mallows", names["noise"]], "marginal": ["gaussian", names["marginal"]]}
    return sweep(rankers, n, k=3, seeds=1, keep=folder, **sources).drop(columns="seconds"), names["FITS"]


@pytest.fixture(scope="module")
def first_folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("runs")
    return path, run(path)[0]


@pytest.fixture
def folder(first_folder, tmp_path):
    return shutil.copytree(first_folder[0], tmp_path / "runs")


def test_kept_runs_are_used_but_for_one_cheap_check(folder, first_folder):
    names = {}
    for _ in range(2):  # the second time, the script's own log has grown
        table, fits = run(folder, "\n\n" + SCRIPT, names=names)
        assert fits == [20]
        pd.testing.assert_frame_equal(table, first_folder[1])


@pytest.mark.parametrize("setting", ['"spoiled": 0', "}, 0", "ATTRIBUTE = 0", "DEFAULT=0"])
def test_a_change_that_the_code_names_is_seen_even_where_no_check_runs(folder, setting):
    table, _ = run(folder, SCRIPT.replace(setting, setting.replace("0", "60")))
    assert table.query("ranker == 'mine' and noise == 'noise' and n == 60").kendall.min() > 0.9


@pytest.mark.parametrize("part", ["ranker", "noise", "marginal"])
def test_a_hidden_change_is_caught_by_a_check_and_the_folder_is_distrusted(
    folder, first_folder, monkeypatch, part
):
    (folder / "notes.json").write_text("mine")
    monkeypatch.setenv("LSR_TEST_SPOILED", part)
    with pytest.warns(UserWarning, match="now gives another result.*distrusted-"):
        run(folder, n=[20])
    table = run(folder)[0]
    assert not table.equals(first_folder[1])
    pd.testing.assert_frame_equal(table, run(None)[0])
    assert len(list(folder.glob("distrusted-*/*.json"))) == len(table)
    assert (folder / "notes.json").exists()


def test_newer_runs_do_not_vouch_for_older_ones(folder, monkeypatch):
    monkeypatch.setenv("LSR_TEST_SPOILED", "ranker")
    run(folder, n=[10])
    with pytest.warns(UserWarning, match="A kept run of 'mine'"):
        assert run(folder, n=[10, 20])[0].query("ranker == 'mine'").kendall.min() > 0.5


def test_an_interrupted_sweep_goes_on_where_it_stopped(tmp_path, first_folder, monkeypatch):
    monkeypatch.setenv("LSR_TEST_SPOILED", "interrupt")
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path)
    monkeypatch.delenv("LSR_TEST_SPOILED")
    table, fits = run(tmp_path)
    assert fits == [20, 60, 60, 60, 60]
    pd.testing.assert_frame_equal(table, first_folder[1])
    torn = next(tmp_path.iterdir())
    torn.write_text("{torn")
    pd.testing.assert_frame_equal(run(tmp_path)[0], table)
    assert RunFolder(tmp_path).read(torn.stem)


def test_runs_of_other_learners_or_parameters_do_not_pass_as_these(folder, monkeypatch):
    assert fingerprint(lsr.ProperRanker()) != fingerprint(lsr.ProperRanker(fit_intercept=False))
    monkeypatch.setattr(fingerprints, "_own_source", lambda: "another release")
    assert len(run(folder)[1]) == 8


def test_a_fingerprint_follows_a_users_module_but_not_the_session(tmp_path):
    script = f"""{SCRIPT}
import config
from lsr.experiments.fingerprint import fingerprint
from lsr.noise import noise_model
print(fingerprint(Mine("band"), noise_model(noise), marginal, lambda: config.RATE, {{"a", "b", "c"}}))"""

    def printed(rate, hash_seed):
        (tmp_path / "config.py").write_text(f"RATE = {rate}")
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-Bc", script], cwd=tmp_path, env=environment)

    assert printed(1, "1") == printed(1, "2") != printed(2, "1")


def test_runs_kept_in_format_1_are_read(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("run-v1.json"), tmp_path))
    assert RunFolder(tmp_path).read("run-v1").result["top"] == [0.02, 0.03, 0.03]
    assert sweep(["improper"], n=20, seeds=1, keep=tmp_path).failure.isna().all()
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 2}))
    assert RunFolder(tmp_path).read("run-v1") is None
