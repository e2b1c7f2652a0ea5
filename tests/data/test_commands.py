import argparse
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lsr.data.commands import add_commands
from lsr.data.options import RANKERS

IRIS = Path(__file__).parents[3] / "shared/data/benchmarks/iris.csv"


def run(*arguments):
    parser = argparse.ArgumentParser()
    add_commands(parser.add_subparsers())
    args = parser.parse_args(map(str, arguments))
    args.run(args)


@pytest.fixture
def drinks(tmp_path):
    """The young prefer tea and the old gin."""
    rows = [f"{i},{age},{i % 3},{9 - age / 10},{age / 10}" for i, age in enumerate([20, 70, 25, 65] * 3)]
    (path := tmp_path / "drinks.csv").write_text("\n".join(["id,age,region,tea,gin", *rows]))
    return path


def test_fit_save_and_predict(drinks, tmp_path, capsys):
    model, new, out = (tmp_path / name for name in ("model.json", "new.csv", "out.csv"))
    flags = ["--ranking=tea,gin", "--reading=scores", "--categorical=3", "--folds=3"]
    run("fit", drinks, *flags, "--save", model)
    printed = capsys.readouterr().out
    assert "12 rows, 4 features, 2 labels" in printed
    assert "says tea before gin" in printed
    assert 'Note: Left out "id"' in printed
    assert all(re.search(rf"{title} +-?\d\.\d{{3}} ± ", printed) for title in RANKERS.values())

    new.write_text("Region\tAge\n1\t80\n2\t15\n")
    run("predict", model, new)
    run("predict", model, new, "-o", out)
    assert capsys.readouterr().out.splitlines() == out.read_text().splitlines()
    assert out.read_text().splitlines()[1:] == ["2,gin > tea,2,1", "3,tea > gin,1,2"]


def test_bad_requests_are_refused_before_any_work(drinks, tmp_path):
    before = drinks.read_text()
    for arguments, message in [
        ([], "No ranking was found"),
        (["--folds", 1], "--folds must be at least 2"),
        (["--save", drinks], "overwrite the input"),
        (["--save", tmp_path / "absent/model.json"], "folder that exists"),
    ]:
        with pytest.raises(ValueError, match=message):
            run("fit", drinks, *arguments)
    with pytest.raises(FileNotFoundError):
        run("fit", tmp_path / "absent.csv")
    assert drinks.read_text() == before


def test_importing_the_commands_loads_nothing_slow():
    code = (
        "import sys, lsr.data.commands; print({'pyarrow', 'pandas', 'sklearn', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.skipif(not IRIS.exists(), reason="the real files in ../shared/data are absent")
def test_the_constant_ranking_scores_its_known_tau_on_iris(capsys):
    run("fit", IRIS, "--ranker", "improper")
    assert re.search(r"Constant ranking +0\.089", capsys.readouterr().out)
