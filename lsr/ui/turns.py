"""Pages run in turn, which is far quicker than letting their threads fight over the interpreter."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT = 0.6
_RUNNING = threading.Lock()
_WAITING: set[int] = set()
_THREAD = threading.local()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Nobody waits long: behind a slow page, the others go ahead side by side."""
    _WAITING.add(threading.get_ident())
    _THREAD.has_turn = _RUNNING.acquire(timeout=LONGEST_WAIT)
    _WAITING.discard(threading.get_ident())
    try:
        yield
    finally:
        give_way()


def others_are_waiting() -> bool:
    return bool(_WAITING)


def give_way() -> None:
    """End this thread's turn early, because it is about to wait for something else."""
    if getattr(_THREAD, "has_turn", False):
        _THREAD.has_turn = False
        _RUNNING.release()
