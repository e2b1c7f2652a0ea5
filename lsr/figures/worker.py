"""The processes that compute figures, and the server's handle on each.

One parent process loads the libraries and starts the workers. On Linux it forks them, so a new one costs a few
milliseconds and little memory. The server cannot be that parent: it has threads, and `multiprocessing` would
run Streamlit's main script again. All end with the server, because the parent's input then closes.
"""

import gc
import multiprocessing
import os
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Client, Connection, Listener
from pkgutil import resolve_name
from typing import Any

import psutil

STAGE_SECONDS = 0.25
START_SECONDS = 120
_LOW_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 15)
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_KEY_VARIABLE = "LSR_WORKER_KEY"


@dataclass(frozen=True)
class Failure:
    reason: str


def is_last(stage: object) -> bool:
    return getattr(stage, "progress", None) is None


def advance(stages: Iterator[Any], seconds: float = STAGE_SECONDS) -> Any:
    """The stage that is reached in about this time, or a `Failure`. Showing every stage would only flicker."""
    until = time.monotonic() + seconds
    try:
        while not is_last(stage := next(stages)) and time.monotonic() < until:
            pass
    except SystemExit as error:
        return Failure(f"it called sys.exit({error.code!r})")
    except Exception as error:  # a plug-in may raise anything, and the visitor must be able to move on
        traceback.print_exc()
        return Failure(str(error) or type(error).__name__)
    return stage


class Worker:
    """`affinity` is that of its last task, whose intermediate results it may still have."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.process = connection, psutil.Process(connection.recv())
        self.affinity, self.is_low = "", False
        self._first_bytes = self.process.memory_info().rss

    def processor_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def grown_bytes(self) -> int:
        return int(self.process.memory_info().rss - self._first_bytes)

    def lower_priority(self) -> None:
        """For good: only an administrator may raise it again."""
        if not self.is_low:
            with suppress(psutil.AccessDenied):  # the server itself was started lower still
                self.process.nice(_LOW_PRIORITY)
        self.is_low = True

    def end(self) -> None:
        with suppress(psutil.Error):
            self.process.kill()
        self.connection.close()


class WorkerParent:
    """`prepare` names a function, as "module:name", that loads what every worker needs."""

    def __init__(self, prepare: str) -> None:
        self._prepare, self._key = prepare, os.urandom(32)
        self._listener = Listener(authkey=self._key, backlog=16)
        self._started: queue.Queue[Worker] = queue.Queue()
        self._lock = threading.Lock()
        self._process = self._launch()
        threading.Thread(target=self._accept, daemon=True).start()

    def new_worker(self) -> Worker:
        self._tell("")
        return self._started.get(timeout=START_SECONDS)

    def load(self, module: str) -> None:
        """Import a module once, for all the workers that start from now on."""
        self._tell(module)

    def _launch(self) -> Any:
        paths = {"PYTHONPATH": os.pathsep.join(sys.path), _KEY_VARIABLE: self._key.hex()}
        start = f"import {__name__} as worker; worker.start_workers({self._listener.address!r}, {self._prepare!r})"
        command = [sys.executable, "-P", "-c", start]
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, env=os.environ | _ONE_THREAD | paths, bufsize=0
        )

    def _tell(self, line: str) -> None:
        with self._lock:
            if self._process.poll() is not None:
                self._process = self._launch()
            self._process.stdin.write(f"{line}\n".encode())

    def _accept(self) -> None:
        while True:
            with suppress(EOFError, ConnectionError, multiprocessing.AuthenticationError, psutil.Error):
                self._started.put(Worker(self._listener.accept()))


def start_workers(address: str, prepare: str) -> None:
    """The parent's loop. A line of input names a module to load, and an empty one asks for a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    forks = sys.platform == "linux"
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    if forks:
        resolve_name(prepare)()
    for line in sys.stdin:
        if not line.strip():
            gc.freeze()  # or a collection would touch, and so copy, all that is shared
            context.Process(target=_work, args=[address, "" if forks else prepare]).start()
        elif forks:
            import_module(line.strip())
    for child in multiprocessing.active_children():
        child.kill()


def _work(address: str, prepare: str) -> None:
    """A message is a function that gives a task's stages, or None for the next stage of the same task."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if prepare:
        resolve_name(prepare)()
    with (
        suppress(EOFError, ConnectionError),
        Client(address, authkey=bytes.fromhex(os.environ[_KEY_VARIABLE])) as server,
    ):
        server.send(os.getpid())
        stages: Iterator[Any] = iter(())
        while True:
            start: Callable[[], Iterator[Any]] | None = server.recv()
            stages = start() if start else stages
            server.send(advance(stages, 0 if start else STAGE_SECONDS))
