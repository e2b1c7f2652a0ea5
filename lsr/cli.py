"""The `lsr` command: start the app, fit and predict from files, or check and export lessons."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from lsr import __version__

_PACKAGE = Path(__file__).resolve().parent
_COMMANDS = ("lsr.data.commands", "lsr.lessons.commands")


def main(argv: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="lsr",
        description="Without a command, start the app, passing on Streamlit's flags: lsr --server.port=8600",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"lsr {__version__}")
    parser.add_argument("--lessons", type=Path, metavar="FOLDER", help="serve these lessons beside ours")
    parser.add_argument(
        "--plugins", type=Path, metavar="FILE", help="load your rankers, noises and marginals"
    )
    parser.add_argument(
        "--room", type=Path, metavar="FILE", help="let a class answer by phone, kept in this file"
    )
    try:
        if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
            return _start_app(*parser.parse_known_args(arguments))
        commands = parser.add_subparsers(required=True)
        for module in _COMMANDS:
            import_module(module).add_commands(commands)
        parsed = parser.parse_args(arguments)
        return parsed.run(parsed)
    except (ValueError, OSError) as error:
        parser.exit(2, f"lsr: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "lsr: interrupted\n")


def _start_app(ours: argparse.Namespace, flags: list[str]) -> None:
    """Our flags go on in the environment, which the server's workers inherit and no visitor can set."""
    if ours.plugins:
        import_module("lsr.plugins").load(
            ours.plugins
        )  # a mistake in it is reported before the server starts
        os.environ["LSR_PLUGINS"] = str(ours.plugins.resolve())
    if ours.lessons:
        if not ours.lessons.is_dir():
            raise ValueError(f"--lessons needs a folder, and {ours.lessons} is not one")
        os.environ["LSR_LESSONS"] = str(ours.lessons.resolve())
    if ours.room:
        import_module("lsr.room.store").Room(
            ours.room
        ).close()  # a wrong file is reported before the server starts
        os.environ["LSR_ROOM"] = str(ours.room.resolve())
        # The room prints its own links. Streamlit's greeting would ask an outside host for this one's address.
        flags = ["--logger.hideWelcomeMessage=true", *flags]
    # A wheel carries the app inside the package; a checkout has it alongside.
    script = next(path for path in (_PACKAGE / "site/app.py", _PACKAGE.parent / "app.py") if path.exists())
    import_module("lsr.ui.adapter").launch(script, flags)
