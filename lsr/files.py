"""Writing a file so that a failure never costs the one that was there."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise the `OSError` that writing `path` would, so that it comes before long work and not after."""
    if (descriptor := _descriptor(path)) is not None:
        with _named_in_errors(path):
            os.write(descriptor, b"")
    elif not _is_stream(path):
        with _draft_beside(path):
            pass


def write_whole(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Write `data`, text as UTF-8, beside `path` and then rename it: the file is the old one or the new."""
    content = data.encode() if isinstance(data, str) else data
    descriptor = _descriptor(path)
    if descriptor is not None or _is_stream(path):
        sys.stdout.flush()  # what was printed comes first
        with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
            stream.write(content)
        return
    with _draft_beside(path) as (draft, target):
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def _descriptor(path: str | os.PathLike[str]) -> int | None:
    """The open file that /dev/stdout or /dev/fd/3 stands for. Opening it afresh would erase `>> log`."""
    link = Path(path)
    for _ in range(40):  # links may form a loop
        if link.name.isdecimal() and os.path.realpath(link.parent) == os.path.realpath("/dev/fd"):
            return int(link.name)
        if not os.path.islink(link):
            break
        link = link.parent / link.readlink()
    return None


def _is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether `path` is a pipe or a device such as /dev/null or NUL, which a rename would replace."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


@contextmanager
def _draft_beside(path: str | os.PathLike[str]) -> Iterator[tuple[Path, Path]]:
    """An empty file in the folder of `path`, removed afterwards, and the file that `path` leads to."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".lsr-{secrets.token_hex(6)}.part"
    with _named_in_errors(path):
        if target.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if target.exists():  # on Windows, only opening it shows that a spreadsheet has it locked
            os.close(os.open(target, os.O_WRONLY))
        draft.touch(exist_ok=False)
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _named_in_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """A message should name the user's file, not a draft or a descriptor."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
