"""The one cache of what figures compute on the way, such as a learner's result. Each process has its own."""

import pickle
import threading
from collections.abc import Callable, Hashable
from functools import partial
from typing import ParamSpec, TypeVar

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

MOST_BYTES = 40_000_000
_ENTRY_BYTES = 2000  # the key, and Python's own overhead
P = ParamSpec("P")
T = TypeVar("T")


def _size(value: object) -> int:
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(value, protocol=5, buffer_callback=arrays.append)
    return _ENTRY_BYTES + len(rest) + sum(memoryview(array).nbytes for array in arrays)


_RESULTS: LRUCache[object, object] = LRUCache(MOST_BYTES, _size)
_LOCK = threading.Lock()


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Keep results by their arguments, which must be hashable. Samples are quicker to draw again than to keep."""
    return cached(_RESULTS, partial(hashkey, function), _LOCK)(function)


def recalled(key: Hashable, compute: Callable[[], T]) -> T:
    """The same under a key, for work whose arguments are too large to keep."""
    return cached(_RESULTS, lambda: key, _LOCK)(compute)()


def forget_all() -> None:
    with _LOCK:
        _RESULTS.clear()
