import contextlib
import io
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import cloudpickle
import pytest

import lsr
from lsr import plugins
from lsr.experiments import sweep
from lsr.experiments.problems import problems
from lsr.experiments.rankers import RANKERS
from lsr.figures.worker import WorkerParent, is_last
from lsr.marginals import MARGINALS
from lsr.noise import NOISE_MODELS
from lsr.topics.links import stages

EXAMPLE = Path(__file__).parents[1] / "examples" / "plugins.py"
NAMES = ["nearest-neighbours", "careless-ending", "shell"]


@pytest.fixture(autouse=True)
def registries(monkeypatch):
    """Yields a function that forgets all plugins, as a new process would."""
    before = [(registry, dict(registry)) for registry in (RANKERS, NOISE_MODELS, MARGINALS)]
    monkeypatch.setattr(sys, "path", list(sys.path))

    def forget():
        for registry, entries in before:
            registry.clear()
            registry.update(entries)

    monkeypatch.setattr(plugins, "_FILES", {})
    yield forget
    forget()


def test_the_example_reaches_the_registries_and_a_sweep():
    assert plugins.load(EXAMPLE) == plugins.load(EXAMPLE) == NAMES
    noise = NOISE_MODELS["careless-ending"]
    assert (noise.title, noise.exact) == ("Careless ending", False)
    assert noise.description == "With chance η, the last two labels change places."
    table = sweep(NAMES[:1], k=3, noise=NAMES[1], marginal=NAMES[2], seeds=2, progress=False)
    assert 0 < table.kendall.max() < 0.05


def test_a_plugin_can_be_sent_to_a_worker_that_has_not_loaded_it():
    plugins.load(EXAMPLE)
    (problem,) = problems(n=50, noise=NAMES[1], marginal=NAMES[2], seeds=1)
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).draw()[0].ranks.tolist())"
    worker = subprocess.run(
        [sys.executable, "-c", script],
        input=cloudpickle.dumps(problem),
        capture_output=True,
        cwd=EXAMPLE.parents[1],
    )
    assert worker.stdout.decode().strip() == str(problem.draw()[0].ranks.tolist())


def test_the_environment_names_the_files(monkeypatch, tmp_path):
    monkeypatch.delenv(plugins.VARIABLE, raising=False)
    assert plugins.load_from_environment() == []
    (tmp_path / "more.py").write_text("from lsr.noise import Wedge\nNOISES = {'Wedge 2': Wedge}")
    monkeypatch.setenv(plugins.VARIABLE, f"{EXAMPLE}{os.pathsep}{tmp_path / 'more.py'}")
    assert plugins.load_from_environment() == [*NAMES, "wedge-2"]
    assert NOISE_MODELS["wedge"].title == "Wedge"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "no such file"),
        ("x = 1", "defines no entry"),
        ("x = (", "line 1"),
        ("raise SystemExit(3)", "line 1: SystemExit"),
        ("\nimport nonesuch", "line 2: ModuleNotFoundError"),
        ("NOISES = [len]", "NOISES must be a dictionary"),
        ("NOISES = {'Mallows': len}", "already taken"),
        ("RANKERS = {'good': __import__('lsr').ProperRanker(), 'bad': 3}", "'bad' needs the methods fit"),
        (
            "MARGINALS = {'Flat': lambda n, d, rng: rng.random(n)}",
            "marginal Flat returned must have the shape",
        ),
    ],
)
def test_a_faulty_file_names_its_fault_and_registers_nothing(tmp_path, source, cause):
    path = tmp_path / "mine.py"
    if source:
        path.write_text(source)
    with pytest.raises(ValueError, match=rf"mine\.py.*{cause}"):
        plugins.load(path)
    assert "good" not in RANKERS


def test_each_plugin_imports_the_files_beside_it(tmp_path):
    for width in (1, 2):
        (folder := tmp_path / f"folder {width}").mkdir()
        (folder / "helpers.py").write_text(f"def spread(n, d, rng): return rng.random((n, d)) + {width}")
        (folder / "mine.py").write_text(f"import helpers\nMARGINALS = {{'Wide {width}': helpers.spread}}")
        plugins.load(folder / "mine.py")
    for width in (1, 2):
        (problem,) = problems(n=20, marginal=f"wide-{width}", seeds=1)
        sent = cloudpickle.loads(cloudpickle.dumps(problem))
        assert set(sent.draw()[0].X.astype(int).ravel()) == {width}


def test_a_worker_runs_a_plugin_that_prints_from_c_and_reports_one_that_exits(monkeypatch, tmp_path):
    (tmp_path / "loud.py").write_text(
        "import os, sys\n"
        "class Loud:\n"
        "    def fit(self, X, ranks): os.write(1, b'optimization finished')\n"
        "    def predict(self, X): return X[:, [0, 1, 1]]\n"
        "class Gone(Loud):\n"
        "    def fit(self, X, ranks): sys.exit('no licence')\n"
        "RANKERS = {'Loud': Loud(), 'Gone': Gone()}"
    )
    monkeypatch.setenv(plugins.VARIABLE, str(tmp_path / "loud.py"))
    worker = (parent := WorkerParent("lsr.plugins:load_from_environment")).new_worker()

    def last_stage(ranker):
        message = partial(stages, "samples", {"k": "3", "seeds": "1", "grid": "20_40", "also": ranker})
        while True:
            worker.connection.send(message)
            assert worker.connection.poll(120)
            if is_last(stage := worker.connection.recv()):
                return stage
            message = None

    try:
        assert last_stage("loud").values["error_loud"] > 0
        assert "For Gone, every run failed: it called sys.exit(no licence)" in last_stage("gone").caption
    finally:
        worker.end()
        parent._process.stdin.close()


def test_the_code_of_a_figure_loads_the_plugins_that_it_draws(registries):
    plugins.load(EXAMPLE)
    small = {"k": 3, "seeds": 1, "grid": [20, 40]}
    figures = [
        lsr.figure("samples", also=NAMES[0], **small),
        lsr.figure("lab", features=NAMES[2], **small),
        lsr.figure("tournament", noise=NAMES[1], k=3),
    ]
    assert "plugins" not in lsr.figure("samples", **small).code
    for figure in figures:
        registries()
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(figure.code, {})
        name, value = output.getvalue().splitlines()[-1].split()
        assert float(value) == pytest.approx(figure.numbers[name])
