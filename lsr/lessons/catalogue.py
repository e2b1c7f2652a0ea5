"""Which lessons there are: the built-in course, then the folder given to `lsr --lessons`."""

import os
from pathlib import Path

from cachetools.func import lru_cache

from lsr.lessons.lesson import Lesson, LessonError
from lsr.lessons.parser import lesson_name, read_lesson

COURSE = Path(__file__).parent / "course"
COURSE_TITLE = "Learning to rank from noisy rankings"
CONTENTS = "all"  # as a lesson's name in a link, it opens the list of lessons


def files_in(folder: Path) -> list[Path]:
    found = [path for path in folder.glob("*.md") if path.stem.casefold() != "readme"]
    return sorted(path for path in found if path.is_file() and not path.name.startswith("."))


def lesson_files() -> dict[str, Path]:
    """Each lesson's file by its name, in reading order. A name that is taken gets "own-" in front."""
    folder = os.environ.get("LSR_LESSONS")
    files: dict[str, Path] = {}
    for path in [*files_in(COURSE), *(files_in(Path(folder)) if folder else ())]:
        name = lesson_name(path)
        while name in (*files, CONTENTS):
            name = f"own-{name}"
        files[name] = path
    return files


def load(path: Path) -> Lesson:
    """The lesson as it is now, so that an author can edit it while the app runs."""
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _load(path: Path, _modified: int) -> Lesson:
    try:
        return read_lesson(path)
    except LessonError:
        raise
    except Exception as error:  # one file must never take down the list of lessons
        raise LessonError(path, [(1, f"it could not be read ({type(error).__name__}: {error})")]) from error
