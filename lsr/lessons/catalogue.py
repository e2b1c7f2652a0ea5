"""Which lessons there are: the built-in course, then the folder given to `lsr --lessons`."""

import os
import threading
from functools import partial
from pathlib import Path

from cachetools import LRUCache

from lsr.lessons.lesson import Lesson, LessonError
from lsr.lessons.parser import lesson_name, parse_lesson

COURSE = Path(__file__).parent / "course"
COURSE_TITLE = "Learning to rank from noisy rankings"
CONTENTS = "all"  # as a lesson's name in a link, it opens the list of lessons
LARGEST_BYTES = 300_000

_LOCK = threading.Lock()
_READ: LRUCache[tuple[Path, bool], tuple[list[object], Lesson | LessonError]] = LRUCache(128)


def files_in(folder: Path) -> list[Path]:
    found = [path for path in folder.glob("*.md") if path.stem.casefold() != "readme"]
    return sorted(path for path in found if os.path.isfile(path) and not path.name.startswith("."))


def lesson_files(folder: Path | None = None) -> dict[str, Path]:
    """Each lesson's file by its name, in reading order. A name that is taken gets "own-" in front."""
    own = folder or os.environ.get("LSR_LESSONS")
    files: dict[str, Path] = {}
    for path in dict.fromkeys([*files_in(COURSE), *(files_in(Path(own).absolute()) if own else ())]):
        name = lesson_name(path)
        while name in (*files, CONTENTS):
            name = f"own-{name}"
        files[name] = path
    return files


def neighbour(name: str, path: Path, with_slides: bool = True) -> Lesson:
    """The lesson that the one at `path` means by this name: one of ours, or one in its folder."""
    if name not in (files := lesson_files(path.parent)):
        raise ValueError(f"there is no lesson {name!r}; there are {', '.join(files)}")
    return load(files[name], with_slides)


def read_lesson(path: Path, with_slides: bool = True) -> Lesson:
    """Raises LessonError with every mistake that shows without computing a figure.

    A lesson that lends a slide is read without the slides that it borrows, so two can lend to each other.
    """
    try:
        if path.stat().st_size > LARGEST_BYTES:
            raise LessonError(path, [(1, f"a lesson's file has at most {LARGEST_BYTES // 1000} kB")])
        lend = partial(neighbour, path=path, with_slides=False) if with_slides else None
        return parse_lesson(path.read_text("utf-8-sig"), path, lend)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise LessonError(path, [(line, "this is not UTF-8 text; save the file as UTF-8")]) from None
    except LessonError:
        raise
    except Exception as error:  # one file must never take down the list of lessons
        raise LessonError(path, [(1, f"it could not be read ({type(error).__name__}: {error})")]) from error


def load(path: Path, with_slides: bool = True) -> Lesson:
    """The lesson as it is now, so that an author can edit it, and the files beside it, while the app runs."""
    with _LOCK:
        stamps, result = _READ.get((path, with_slides), ([], None))
    if result is None or stamps != _stamps([path.parent, *result.sources]):
        before = _stamps([path.parent, path])  # a change during the reading must not go unnoticed
        try:
            result = read_lesson(path, with_slides)
        except LessonError as error:
            result = error
        with _LOCK:
            _READ[path, with_slides] = before + _stamps(result.sources[1:]), result
    if isinstance(result, LessonError):
        raise result.with_traceback(None)
    return result


def _stamps(paths: list[Path]) -> list[object]:
    return [os.path.exists(path) and path.stat().st_mtime_ns for path in paths]
