"""The browser's types come from Python, so a field that only one side renames fails the lint."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from typing import Any

import pytest

from lsr.figures.contract import PACKAGE, Rows
from tools import browser_types
from tools.harness import ROOT


def test_a_field_whose_shape_is_not_declared_is_refused():
    @dataclass
    class Declared:
        rows: Rows
        pair: tuple[int, int] | None

    @dataclass
    class Vague:
        more: dict[str, Any]

    declarations = browser_types.Declarations()
    declarations.of(Declared)
    assert "rows: number[][]; pair: [number, number] | null;" in declarations.written[Declared]
    with pytest.raises(TypeError, match=r"Vague\.more"):
        declarations.of(Vague)


@pytest.mark.long
def test_a_renamed_field_fails_tsc_in_the_script_that_reads_it(tmp_path):
    (tmp_path / "build").mkdir()
    (tmp_path / "lsr").symlink_to(PACKAGE)
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "package.json").write_text(json.dumps({"type": "module"}))
    declared = "interface TournamentPicture { rows:"
    types = browser_types.text()
    assert declared in types
    (tmp_path / "build/contract.ts").write_text(types.replace(declared, declared.replace("rows", "arrows")))
    tsc = subprocess.run(
        [ROOT / "node_modules/.bin/tsc"], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    faults = [line for line in tsc.stdout.splitlines() if "error" in line]
    assert faults
    assert all("tournament" in line and "rows" in line for line in faults), faults
