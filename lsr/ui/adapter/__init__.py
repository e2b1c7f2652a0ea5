"""All that depends on Streamlit's internals. tests/ui/test_adapter.py says what to mend after an upgrade."""

from pathlib import Path

from streamlit.web import cli

_HERE = Path(__file__).parent
LOADER = (_HERE / "loader.js").read_text("utf-8")
STYLE = (_HERE / "frame.css").read_text("utf-8")


def launch(script: Path, flags: list[str]) -> None:
    """`streamlit run`. It reads the theme and the loopback address from .streamlit/ beside the script."""
    cli.main(["run", str(script), *flags], prog_name="streamlit")
