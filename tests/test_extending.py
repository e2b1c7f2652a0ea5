"""The examples of docs/architecture.md work, each with one file and one line of a registry."""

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
from tests.ui.driver import Shown

assert "examples" in lsr.__file__
for view in ("learn", "bias"):
    check_figure(figure := lsr.figure("halfspaces", view=view, noise="ends", learner="mean", k=3))
assert figure.numbers["band"] < 20
assert "change places" in Shown("noise", noise="ends").text
assert lsr.figure("samples", also="borda", seeds=1, largest=100, k=3).numbers["error_borda"] > 0.3
assert Shown("pairs", labels=20).numbers == {"pairs": 190}
from lsr.figures.bundle import bundle, kind_module
assert "default: ray" in bundle([kind_module("ray")])
"""


def test_a_noise_a_learner_a_ranker_a_figure_and_a_page(tmp_path):
    copy = tmp_path / "examples"
    for folder in ("lsr", "pages", "tests/ui", "tests/figures"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "app.py", copy)
    files = re.findall(r"```python\n# (\S+\.py)\n(.*?)```", GUIDE, re.S)
    files.append(("lsr/figures/web/figures/ray.js", re.search(r"```js\n(.*?)```", GUIDE, re.S)[1]))
    assert len(files) == 6
    for name, source in files:
        (copy / name).write_text(source, "utf-8")
    for name, line in REGISTRIES.items():
        (copy / name).write_text(f"{(copy / name).read_text('utf-8')}\n{line}\n", "utf-8")
    contents, entry = copy / "lsr/topics/contents.py", re.search(r"`(Entry\(.*?\))`", GUIDE)[1]
    contents.write_text(contents.read_text("utf-8").replace("PAGES = (", f"PAGES = ({entry},"), "utf-8")
    subprocess.run([sys.executable, "-c", USE], cwd=copy, check=True)


def test_the_example_of_a_figure_prints_what_it_says(tmp_path, monkeypatch, capsys):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/figures.md").read_text("utf-8"), re.S)[1]
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print.*# (.*)$", example, re.M)
