"""`streamlit run`, for the `lsr` command."""

from pathlib import Path

from streamlit.web import cli


def launch(script: Path, flags: list[str]) -> None:
    """Streamlit reads the theme and the loopback address from .streamlit/ beside the script."""
    cli.main(["run", str(script), *flags], prog_name="streamlit")
