"""The `lsr` command: start the app, or fit and predict from files."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lsr.data.commands import add_commands

_PACKAGE = Path(__file__).resolve().parent


def main(argv: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        return _start_app(arguments)
    parser = argparse.ArgumentParser(
        prog="lsr",
        description="Without a command, start the app, passing on Streamlit's flags: lsr --server.port=8600",
    )
    add_commands(parser.add_subparsers(required=True))
    parsed = parser.parse_args(arguments)
    try:
        return parsed.run(parsed)
    except (ValueError, OSError) as error:
        parser.exit(2, f"lsr: {error}\n")


def _start_app(flags: list[str]) -> None:
    from lsr.ui.server import launch  # Streamlit is slow to import, and the other commands do without it

    # A wheel carries the app inside the package; a checkout has it alongside.
    launch(
        next(path for path in (_PACKAGE / "site/app.py", _PACKAGE.parent / "app.py") if path.exists()), flags
    )
