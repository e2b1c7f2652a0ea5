"""The index of results, the glossary and the departures from the print, read from notes.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Note:
    name: str
    says: str
    part: str = ""
    link: str | None = None
    no_picture: str = ""

    @property
    def path(self) -> str:
        return urlsplit(self.link or "").path

    @property
    def settings(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.link or "").query))


NOTES = {
    section: [Note(**entry) for entry in entries]
    for section, entries in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}
