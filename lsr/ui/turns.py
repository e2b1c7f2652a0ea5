"""Pages run in turn, which is far quicker than letting their threads fight over the interpreter."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT = 0.6
_RUNNING = threading.Lock()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Nobody waits long: behind a slow page, the others go ahead side by side."""
    mine = _RUNNING.acquire(timeout=LONGEST_WAIT)
    try:
        yield
    finally:
        if mine:
            _RUNNING.release()
