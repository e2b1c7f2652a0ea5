import re
import subprocess
import sys
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import lsr
from lsr import cli

ROOT = Path(__file__).parent.parent


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, lsr; print({'numpy', 'sklearn', 'pandas', 'cvxpy', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"


def test_the_package_the_command_the_wheel_and_the_citation_name_one_version(capsys):
    with pytest.raises(SystemExit) as stop:
        cli.main(["--version"])
    assert (stop.value.code, capsys.readouterr().out) == (0, f"lsr {lsr.__version__}\n")
    assert WheelBuilder(str(ROOT)).metadata.version == lsr.__version__
    assert f"\nversion: {lsr.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")


def test_every_public_name_loads_and_is_documented():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    for name in lsr.__all__:
        assert ">>>" in getattr(lsr, name).__doc__, name  # pytest runs the examples
        assert f"`{name}" in manual


def test_the_readme_example_prints_what_it_says(capsys):
    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print.*# (.*)$", example, re.M)


def test_links_between_documents_lead_somewhere():
    for document in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"```.*?```|`[^`]*`", "", document.read_text("utf-8"), flags=re.S)
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", prose):
            assert (document.parent / target).exists(), (document.name, target)


def test_the_command_reports_bad_input_in_one_line(tmp_path, capsys):
    with pytest.raises(SystemExit) as stop:
        cli.main(["fit", str(tmp_path / "absent.csv")])
    assert stop.value.code == 2
    assert re.fullmatch(r"lsr: .*absent\.csv.*\n", capsys.readouterr().err)
