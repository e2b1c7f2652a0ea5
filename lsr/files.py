"""Writing a file so that a failure never costs the one that was there, and reading one that a text names."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def read_beside(lesson: Path, name: str, most_bytes: int) -> bytes:
    """A file in the lesson's folder or below it. Any name that leads out of it, by a link too, is a ValueError."""
    folder = Path(os.path.realpath(lesson.parent))
    path = Path(os.path.realpath(folder / name.replace("\0", "")))
    if os.path.isabs(name) or not path.is_relative_to(folder):
        raise ValueError(f"{name!r} is outside the lesson's folder; copy it there, and give its name alone")
    if not os.path.isfile(path):
        raise ValueError(f"there is no file {name!r} beside the lesson")
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise ValueError(f"{name!r} cannot be read: {error.strerror}") from None
    if len(content) > most_bytes:
        raise ValueError(f"{name!r} is larger than {most_bytes / 1e6:g} MB")
    return content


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
