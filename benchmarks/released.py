"""The last release, unpacked from git, as the peer of the app's benchmarks. Both start as users start them."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tools.harness import ROOT, free_port, running

RELEASE = "0e44f05"


@contextmanager
def released() -> Iterator[Path]:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield Path(folder)


def start(folder: Path) -> Any:
    """The `lsr` command of the checkout in this folder, with no limit on threads set from outside."""
    port = free_port()
    command = [sys.executable, "-c", "from lsr.cli import main; main()", f"--server.port={port}"]
    unlimited = [
        "env",
        "-u",
        "OMP_NUM_THREADS",
        "-u",
        "OPENBLAS_NUM_THREADS",
        "-u",
        "LSR_COLD",
        f"PYTHONPATH={folder}",
    ]
    return running(
        [*unlimited, *command, "--server.address=127.0.0.1", "--server.headless=true"], port, folder
    )
