"""The examples of docs/architecture.md work, each with its files and one line of a registry."""

import re
import shutil
import subprocess
import sys

from tools.harness import ROOT

GUIDE = (ROOT / "docs/architecture.md").read_text("utf-8")
REGISTRIES = {
    "lsr/noise.py": 'from lsr.swapped_ends import SwappedEnds; NOISE_MODELS["ends"] = SwappedEnds',
    "lsr/learn/halfspaces.py": 'from lsr.learn.mean import MEAN; LEARNERS["mean"] = MEAN',
    "lsr/experiments/rankers.py": 'from lsr.experiments.borda import BORDA; RANKERS["borda"] = BORDA',
}
USE = """
import lsr, pathlib
from tests.topics.checks import check_figure
from lsr.figures.bundle import bundle
from lsr.lessons.pages import article_at

assert "examples" in lsr.__file__
for view in ("learn", "bias"):
    check_figure(figure := lsr.figure("halfspaces", view=view, noise="ends", learner="mean", k=3))
assert figure.numbers["band"] < 20
check_figure(lsr.figure("noise", noise="ends", k=3))
assert lsr.figure("samples", also="borda", seeds=1, largest=100, k=3).numbers["error_borda"] > 0.3
assert lsr.figure("rays", angle=90).numbers == {"part": 0.25}
assert (article_at("rays").views, len(article_at("rays").folded)) == (["ray", "growth"], 1)
assert "default: ray" in bundle([lsr.figure("rays").drawing.script])
"""


def test_a_noise_a_learner_a_ranker_a_figure_and_a_page(tmp_path):
    copy = tmp_path / "examples"
    for folder in ("lsr", "tests/topics"):
        shutil.copytree(ROOT / folder, copy / folder)
    files = re.findall(
        r"```\w+\n(?:#|//|<!--) (lsr/\S+).*?\n(.*?)```", GUIDE.partition("### A proof step")[0], re.S
    )
    assert len(files) == 6
    for name, source in files:
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(source, "utf-8")
    for name, line in REGISTRIES.items():
        (copy / name).write_text(f"{(copy / name).read_text('utf-8')}\n{line}\n", "utf-8")
    contents, entry = copy / "lsr/topics/contents.py", re.search(r"`(Entry\(.*?\))`", GUIDE)[1]
    contents.write_text(contents.read_text("utf-8").replace("PAGES = (", f"PAGES = ({entry},"), "utf-8")
    subprocess.run([sys.executable, "-c", USE], cwd=copy, check=True)


def test_a_proof_step_needs_its_text_and_its_figure(tmp_path):
    shutil.copytree(ROOT / "lsr", tmp_path / "lsr")
    use = "import lsr; print(lsr.figure('proof', step='our-chord').numbers['left'])"
    runs = []
    for name, source in re.findall(r"```\w+\n# (lsr/\S+), at its end\n(.*?)```", GUIDE, re.S):
        (tmp_path / name).write_text(f"{(tmp_path / name).read_text('utf-8')}\n{source}", "utf-8")
        runs.append(
            subprocess.run(
                [sys.executable, "-c", use], cwd=tmp_path, capture_output=True, text=True, timeout=120
            )
        )
    text_alone, both = runs
    assert "the proof step 'our-chord' has text but no figure" in text_alone.stderr
    assert both.stdout == "1.0\n", both.stderr


def test_the_example_of_a_figure_prints_what_it_says(tmp_path, monkeypatch, capsys):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/figures.md").read_text("utf-8"), re.S)[1]
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print.*# (.*)$", example, re.M)
