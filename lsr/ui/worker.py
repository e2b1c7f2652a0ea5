"""A process that computes figures stage by stage, and the server's handle on it.

It is a plain subprocess, because `multiprocessing` would run Streamlit's main script again in the child.
It ends when the server does, since its input then closes.
"""

import os
import pickle
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from importlib import import_module
from typing import Any

from cachetools import LRUCache

from lsr.figures.drawing import Drawing
from lsr.figures.request import Request, resolve

SLICE_SECONDS = 0.25
SUSPENDED = 64
NICENESS = 10
SLOW_TO_IMPORT = ("sklearn.linear_model", "networkx", "highspy", "cvxpy")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Worker:
    """An `urgent` worker has the server's priority, and computes only first stages."""

    def __init__(self, urgent: bool = False) -> None:
        self._urgent = urgent
        self._start()

    def advance(self, request: Request, abandon: Callable[[], bool]) -> Drawing | str | None:
        """The figure's next stage, or why it failed. If `abandon()` comes true first, None."""
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(self._exchange, (request.path, dict(request.query)))
            while not (done := wait([answer], timeout=0.5).done) and not abandon():
                pass
            if done and not answer.exception():
                return answer.result()
            self._process.kill()
        self._process.wait()
        self._start()
        return "its worker process ended, perhaps for lack of memory" if done else None

    def _start(self) -> None:
        environment = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-m", "lsr.ui.worker", *(["urgent"] if self._urgent else [])]
        # In a group of its own, Ctrl-C reaches only the server. A session of its own would undo its low priority.
        self._process: Any = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, process_group=0
        )

    def _exchange(self, question: object) -> Drawing | str:
        pickle.dump(question, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)


def _advance(suspended: LRUCache[str, Iterator[Drawing]], request: Request) -> Drawing:
    stages = suspended.pop(request.key, None)
    # A heavy figure's first stage is what its visitor is waiting for.
    until = time.monotonic() + (0 if stages is None and request.heavy else SLICE_SECONDS)
    stages = stages or request.drawings()
    while (drawing := next(stages)).progress and time.monotonic() < until:
        pass
    if drawing.progress:
        suspended[request.key] = stages
    return drawing


def _serve(urgent: bool) -> None:
    if hasattr(os, "nice") and not urgent:
        os.nice(NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a plugin's prints must not get into the answers
    import_module("lsr.plugins").load_from_environment()
    for module in SLOW_TO_IMPORT:
        import_module(module)
    suspended: LRUCache[str, Iterator[Drawing]] = LRUCache(SUSPENDED)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        request = resolve(*pickle.load(sys.stdin.buffer))
        try:
            drawing = next(request.drawings()) if urgent else _advance(suspended, request)
            drawing.json  # noqa: B018 (made here and sent along, to spare the server)
            answer = pickle.dumps(drawing)
        except Exception as error:
            traceback.print_exc()
            answer = pickle.dumps(str(error))
        try:
            answers.write(answer)
            answers.flush()
        except BrokenPipeError:  # the server has gone
            os._exit(0)


if __name__ == "__main__":
    _serve(urgent="urgent" in sys.argv)
