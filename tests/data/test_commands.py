import argparse
import errno
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lsr import read_rankings
from lsr.data.commands import add_commands
from lsr.data.options import RANKERS
from tests.data.test_known_files import CASES, STATED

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
    ]:
        with pytest.raises(ValueError, match=message):
            run("fit", drinks, *arguments)
    with pytest.raises(FileNotFoundError, match=r"absent.+model"):
        run("fit", drinks, "--save", tmp_path / "absent/model.json")
    with pytest.raises(FileNotFoundError):
        run("fit", tmp_path / "absent.csv")
    assert drinks.read_text() == before


def test_ballots_with_counts_and_curved_features(tmp_path, capsys):
    """The middle-aged want the pool. Each such ballot is cancelled by another, unless the counts are used."""
    rows = [
        f"{age},{first},{first},{count}"
        for age in range(20, 80)
        for first, count in (("Pool", 9 if 40 <= age < 60 else 1), ("Park", 1 if 40 <= age < 60 else 9))
    ]
    (path := tmp_path / "ballots.csv").write_text(
        "\n".join(["age,first,second,Count", "?,undervote,undervote,2", *rows])
    )
    flags = [
        "--repeats=first",
        "--unranked=last",
        "--weights=Count",
        "--curved",
        "--ranker=improper",
        "--folds=2",
    ]
    run("fit", path, *flags, "--save", model := tmp_path / "model.json")
    assert "ImproperRanker" in capsys.readouterr().out
    path.write_text("age\n25\n50\n75\n")
    run("predict", model, path)
    assert [row.split(",")[1][:4] for row in capsys.readouterr().out.splitlines()[1:]] == [
        "Park",
        "Pool",
        "Park",
    ]


@pytest.mark.parametrize(("name", "options"), [case[:2] for case in STATED])
def test_the_command_reads_every_case_as_the_library_does(name, options, capsys):
    path = next(CASES.glob(f"{name}.*"))
    run(
        "fit",
        path,
        "--ranker=improper",
        "--folds=2",
        *(f"--{flag}={value}" for flag, value in options.items()),
    )
    data = read_rankings(path, **options)
    assert (
        "\n".join([*data.account(), *(f"Note: {notice}" for notice in data.notices)])
        in capsys.readouterr().out
    )


def test_a_full_disk_costs_neither_the_model_nor_the_predictions(drinks, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    fit = ["fit", drinks, "--ranking=tea,gin", "--reading=scores", "--ranker=improper", "--folds=2", "--save"]
    run(*fit, model := tmp_path / "model.json")
    (out := tmp_path / "out.csv").write_text("earlier")
    saved = model.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    for arguments in ([*fit, model], ["predict", model, drinks, "-o", out]):
        with pytest.raises(OSError, match="No space"):
            run(*arguments)
    assert (model.read_bytes(), out.read_text()) == (saved, "earlier")


def test_importing_the_commands_loads_nothing_slow():
    code = (
        "import sys, lsr.data.commands; print({'pyarrow', 'pandas', 'sklearn', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.skipif(not IRIS.exists(), reason="the real files in ../shared/data are absent")
def test_the_constant_ranking_scores_its_known_tau_on_iris(capsys):
    run("fit", IRIS, "--ranker", "improper")
    assert re.search(r"Constant ranking +0\.089", capsys.readouterr().out)


def test_without_features_there_is_a_leaderboard(tmp_path, capsys):
    (path := tmp_path / "votes.soc").write_text(
        "# ALTERNATIVE NAME 1: tea\n# ALTERNATIVE NAME 2: gin\n25: 1,2\n75: 2,1\n"
    )
    run("fit", path, "--save", model := tmp_path / "model.json")
    # The score is half of log 3, and its standard error half of √(1/25 + 1/75).
    expected = r"gin +0\.55  \( 0\.32 to  0\.78\)  won 75, lost 25\n  tea +-0\.55"
    assert re.search(expected, capsys.readouterr().out)
    path.write_text("id,age\n1,30\n2,40\n")
    run("predict", model, path)
    assert "gin > tea" in capsys.readouterr().out
    path.write_text("winner,loser\ntea,gin\ngin,tea\npop,tea\npop,gin\n")
    run("fit", path)
    assert re.search(r"pop +\?.*inf\)", capsys.readouterr().out)


def test_comparisons_give_the_right_winners_and_a_large_file_takes_fewer_folds(tmp_path, capsys, monkeypatch):
    rows = [f"{age},gin,tea,{'model_a' if age > 45 else 'model_b'}" for age in [20, 70, 25, 65] * 25]
    (path := tmp_path / "arena.csv").write_text("\n".join(["age,model_a,model_b,winner", *rows]))
    monkeypatch.setattr("lsr.data.evaluation.LARGE", 99)
    monkeypatch.setattr("lsr.data.evaluation.QUICK_ROWS", 30)
    monkeypatch.setattr("lsr.data.evaluation.QUICK_LOGISTIC_LABELS", 1)
    run("fit", path)
    assert re.search(
        r"(?s)No ranker won: .*BradleyTerryRanker.* level.*logistic.*left out", capsys.readouterr().out
    )
    run("fit", path, "--ranker=bradley-terry", "--save", model := tmp_path / "model.json")
    said = capsys.readouterr().out
    assert all(text in said for text in ("over 2 folds", "at most 30 rows", "BradleyTerryRanker won"))
    run("predict", model, path)
    assert [row.split(",")[1] for row in capsys.readouterr().out.splitlines()[1:3]] == [
        "tea > gin",
        "gin > tea",
    ]
