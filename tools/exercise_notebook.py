"""Write examples/build-it-yourself.ipynb from its worked solution: `make docs`.

The checks and the figures go in as folded cells, so that the notebook needs no file beside it.
"""

import re
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

SOURCE = Path(__file__).resolve().parent.parent / "examples/build_it_yourself"
PATH = SOURCE.with_name("build-it-yourself.ipynb")
FOLDED = ("checks", "pictures")
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def notebook(solved: bool = False) -> nbformat.NotebookNode:
    text = (SOURCE / "solution.py").read_text("utf-8")
    text = re.sub(rf"(?m)^from ({'|'.join(FOLDED)}) import .*\n", "", text)
    cells = []
    for kind, source in re.findall(r"(?ms)^# %%( \[markdown\])?\n(.*?)(?=^# %%|\Z)", text):
        if kind:
            cells.append(new_markdown_cell(re.sub(r"(?m)^# ?", "", source.strip())))
        elif solved:
            cells.append(new_code_cell(source.strip()))
        else:
            empty = re.sub(
                r"(?s)\s*# Solution\n.*", "\n    raise NotImplementedError  # your code goes here", source
            )
            cells.append(new_code_cell(empty.strip()))
    folded = {"jupyter": {"source_hidden": True}}
    cells[1:1] = [
        new_code_cell((SOURCE / f"{name}.py").read_text("utf-8").strip(), metadata=folded) for name in FOLDED
    ]
    for place, cell in enumerate(cells):
        cell.id = f"cell-{place}"
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


if __name__ == "__main__":
    nbformat.write(notebook(), PATH)
