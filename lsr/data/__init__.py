"""People's own rankings: read a file, compare the rankers on it, take the result away."""

from typing import Any

__all__ = ["read_rankings"]


def __getattr__(name: str) -> Any:
    # On first use, so that the command line starts without waiting for Arrow.
    if name != "read_rankings":
        raise AttributeError(f"module 'lsr.data' has no attribute {name!r}")
    from lsr.data.reader import read_rankings

    return read_rankings
