"""Writing a file so that a failure never costs the one that was there."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise the `OSError` that writing `path` would, so that it comes before long work and not after."""
    if not _is_stream(path):
        with _draft_beside(path):
            pass


def write_whole(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Write `data`, text as UTF-8, beside `path` and then rename it: the file is the old one or the new."""
    content = data.encode() if isinstance(data, str) else data
    if _is_stream(path):
        Path(path).write_bytes(content)
        return
    with _draft_beside(path) as (draft, target):
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def _is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether `path` is a pipe or a device such as /dev/stdout, which a rename would replace."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


@contextmanager
def _draft_beside(path: str | os.PathLike[str]) -> Iterator[tuple[Path, Path]]:
    """An empty file in the folder of `path`, removed afterwards, and the file that `path` leads to."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".lsr-{secrets.token_hex(6)}.part")
    try:
        if target.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        draft.touch(exist_ok=False)
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        # The message should name the user's file, not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
