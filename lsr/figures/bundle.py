"""Join our JavaScript modules into one script, for the app, notebooks and saved pages alike.

Users have no Node, so this handles just the module syntax that we write: `import { … } from`, a default
import, `export` before a declaration, and JSON files. A module's style sheet is the .css file of its name.
"""

import gzip
import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
WEB = PACKAGE / "figures" / "web"
_IMPORT = re.compile(r'^import\s+(\{[^}]*\}|\w+)\s+from\s+"([^"]+)"[^;]*;', re.MULTILINE)
_EXPORT = re.compile(r"^export (default )?((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def kind_module(kind: str) -> Path:
    return WEB / "figures" / f"{kind}.js"


def bundle(entries: Iterable[Path]) -> str:
    """An expression whose value maps each module's path, such as "figures/web/mount.js", to its exports."""
    modules: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in modules:
            needed, source = _compiled(path)
            for other in needed:
                add(other)
            modules[path] = source

    for entry in [WEB / "style.js", *entries]:
        add(entry.resolve())
    sheets = [sheet for path in modules if (sheet := path.with_suffix(".css")).exists()]
    style = json.dumps("".join(_squeezed(sheet.read_text("utf-8")) for sheet in sheets))
    install = f'modules["{_name(WEB / "style.js")}"].addStyle({style});'
    return "\n".join(
        ['(() => {\n"use strict";\nconst modules = {};', *modules.values(), install, "return modules;\n})()"]
    )


@cache
def plotly_gzipped() -> bytes:
    """The plotly.js that ships in the Python package, found without importing the package."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ImportError("charts need plotly")
    return gzip.compress((Path(spec.origin).parent / "package_data/plotly.min.js").read_bytes(), 6, mtime=0)


def _name(path: Path) -> str:
    return path.relative_to(PACKAGE).as_posix()


def _squeezed(source: str) -> str:
    return re.sub(r"^[ ]+", "", source, flags=re.MULTILINE)


@cache
def _compiled(path: Path) -> tuple[tuple[Path, ...], str]:
    """The modules that this one imports, and its source as a statement that registers its exports."""
    source, needed = path.read_text("utf-8"), []
    if path.suffix == ".json":
        return (), f'modules["{_name(path)}"] = {{ default: {_squeezed(source)} }};'

    def imported(match: re.Match[str]) -> str:
        needed.append((path.parent / match[2]).resolve())
        names = match[1].replace(" as ", ": ") if match[1].startswith("{") else f"{{ default: {match[1]} }}"
        return f'const {names} = modules["{_name(needed[-1])}"];'

    exports = [f"default: {name}" if default else name for default, _, name in _EXPORT.findall(source)]
    body = _EXPORT.sub(r"\2", _IMPORT.sub(imported, source))
    if stray := re.search(r"^(import|export)\b.*", body, re.MULTILINE):
        raise SyntaxError(f"{_name(path)}: the bundler cannot read {stray[0]!r}")
    returned = f"return {{ {', '.join(exports)} }};"
    return tuple(needed), f'modules["{_name(path)}"] = (() => {{\n{_squeezed(body)}{returned}\n}})();'
