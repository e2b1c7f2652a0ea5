"""Finished runs on disk, one small JSON file each, named by a fingerprint of all that decided the result."""

import json
from os import PathLike
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

import numpy as np

from lsr.files import check_writable, write_whole

FORMAT = 1


class SavedRun(NamedTuple):
    """Runs of one `batch` were made together, or by a sweep that had first repeated one of that batch."""

    result: dict[str, Any]
    batch: str

    def agrees_with(self, result: dict[str, Any]) -> bool:
        """Up to rounding, which differs between machines."""
        return all(
            name in result and np.allclose(self.result[name], result[name], rtol=1e-6, atol=1e-12)
            for name in ("kendall", "top")
        )


class RunFolder:
    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path).expanduser()
        self.path.mkdir(parents=True, exist_ok=True)
        check_writable(self.path / "run.json")

    def read(self, key: str) -> SavedRun | None:
        """None if the run is missing or unreadable, and so has to be done again."""
        try:
            saved = json.loads((self.path / f"{key}.json").read_bytes())
            whole = saved["format"] == FORMAT and {"kendall", "top"} <= set(saved["result"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        return SavedRun(saved["result"], saved.get("batch", "")) if whole else None

    def write(self, key: str, run: SavedRun) -> None:
        write_whole(self.path / f"{key}.json", json.dumps({"format": FORMAT, **run._asdict()}))

    def set_aside(self) -> Path:
        """Move every run to a new folder inside this one, where no later sweep will find it."""
        aside = Path(mkdtemp(prefix="distrusted-", dir=self.path))
        for file in list(self.path.glob("[0-9a-f]" * 32 + ".json")):
            file.rename(aside / file.name)
        return aside
