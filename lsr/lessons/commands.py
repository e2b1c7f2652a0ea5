"""`lsr check` and `lsr export`. The figures load only when a command runs."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lsr.lessons.lesson import Lesson

_LESSONS = "lesson files, folders of them, or names of built-in lessons (default: the built-in course)"


def add_commands(subparsers: Any) -> None:
    summary = "test lessons: their figures, numbers, claims, tasks and links"
    check = subparsers.add_parser("check", help=summary, description=summary)
    check.add_argument("lessons", nargs="*", metavar="LESSON", help=_LESSONS)
    check.set_defaults(run=run_check)

    summary = "write lessons as one interactive web page that needs no server"
    export = subparsers.add_parser("export", help=summary, description=summary)
    export.add_argument("lessons", nargs="*", metavar="LESSON", help=_LESSONS)
    export.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the page to write")
    export.add_argument(
        "--app",
        default="http://localhost:8501",
        metavar="URL",
        help="where readers find the app, for what needs Python (default: %(default)s)",
    )
    export.add_argument(
        "--without-notes", action="store_true", help="leave the speaker notes out of the page"
    )
    export.set_defaults(run=run_export)


def run_check(arguments: argparse.Namespace) -> None:
    from lsr.figures.formats import plural
    from lsr.lessons.catalogue import read_lesson
    from lsr.lessons.check import check
    from lsr.lessons.export import progress
    from lsr.lessons.lesson import LessonError

    failed = False
    for path in _files(arguments.lessons):
        try:
            lesson = read_lesson(path)
            with progress("Checking", len(lesson.sections), "section") as bar:
                check(lesson, bar.update)
        except LessonError as error:
            print(_printable(str(error)), file=sys.stderr)
            failed = True
            continue
        _warn(lesson)
        sections = lesson.sections
        counts = {
            "section": len(sections),
            "question": sum(len(each.questions) for each in sections),
            "claim": sum(len(each.figure.claims) for each in sections if each.figure),
        }
        print(f"{path}: passed, with {', '.join(plural(count, noun) for noun, count in counts.items())}")
    if failed:
        sys.exit(1)


def run_export(arguments: argparse.Namespace) -> None:
    from lsr.lessons.export import export
    from lsr.lessons.lesson import LessonError

    try:
        lessons = export(
            _files(arguments.lessons), arguments.output, arguments.app, not arguments.without_notes
        )
    except LessonError as error:
        sys.exit(_printable(str(error)))
    for lesson in lessons:
        _warn(lesson)
    print(f"Wrote {arguments.output} ({arguments.output.stat().st_size / 1e6:.1f} MB)")


def _warn(lesson: "Lesson") -> None:
    for line, doubt in lesson.warnings:
        print(_printable(f"{lesson.path}:{line}: warning: {doubt}"), file=sys.stderr)


def _files(named: list[str]) -> list[Path]:
    from lsr.lessons.catalogue import COURSE, files_in, lesson_files

    files, built_in = [], lesson_files()
    for path in map(Path, named) if named else [COURSE]:
        if path.is_file() or (str(path) in built_in and not path.exists()):
            files.append(path if path.exists() else built_in[str(path)])
        elif path.is_dir() and files_in(path):
            files += files_in(path)
        elif path.is_dir():
            raise ValueError(f"the folder {path} holds no lesson (a file ending in .md)")
        else:
            raise ValueError(f"there is no file {path}; the built-in lessons are {', '.join(built_in)}")
    return list(dict.fromkeys(files))


def _printable(text: str) -> str:
    """Messages quote the lesson, whose control characters must not reach a terminal."""
    return "".join(each if each.isprintable() or each == "\n" else repr(each)[1:-1] for each in text)
