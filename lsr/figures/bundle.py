"""Join our JavaScript modules into one script, for the app, notebooks and saved pages alike.

Users have no Node, so this reads only the module syntax that we write, and refuses the rest: `import { … } from`,
a default import, `export` before one declaration, and JSON files. A module is named by its path in the package,
and its style sheet is the .css file of its name.
"""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from lsr.figures.contract import PACKAGE

WEB = PACKAGE / "figures" / "web"
_STYLE = "figures/web/style.js"
_IMPORT = re.compile(r'^import\s+(\{[^}]*\}|\w+)\s+from\s+"([^"]+)"[^;]*;', re.MULTILINE)
_EXPORT = re.compile(r"^export (default )?((?:async )?(function\*?|class|const) (\w+))", re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(//.*|/\*\*((?!\*/)[\s\S])*\*/)\n", re.MULTILINE)
_TEXT_OR_COMMENT = re.compile(
    r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|//.*|/\*[\s\S]*?\*/"""
)


@dataclass(frozen=True)
class _Module:
    """`imports` maps each module that it needs to the names that it takes from it."""

    imports: dict[str, list[str]]
    exports: list[str]
    statement: str


def bundle(entries: Iterable[str], root: Path = PACKAGE) -> str:
    """An expression whose value maps each module's name, such as "figures/web/mount.js", to its exports."""
    modules: dict[str, _Module] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise SyntaxError(f"the imports go round in a circle: {' → '.join([*importers, name])}")
        if name in modules:
            return
        if not (root / name).is_file():
            raise SyntaxError(f"{' → '.join([*importers, name])}: there is no such file")
        module = _compiled(root, name)
        for other, wanted in module.imports.items():
            add(other, (*importers, name))
            if missing := set(wanted) - set(modules[other].exports):
                raise SyntaxError(f"{name}: {other} does not export {', '.join(sorted(missing))}")
        modules[name] = module

    for entry in [_STYLE, *entries]:
        add(entry, ())
    sheets = [sheet for name in modules if (sheet := (root / name).with_suffix(".css")).exists()]
    style = json.dumps(_colour_sheet() + "".join(map(_sheet, sheets)))
    statements = [*(each.statement for each in modules.values()), f'modules["{_STYLE}"].addStyle({style});']
    return "\n".join(['(() => {\n"use strict";\nconst modules = {};', *statements, "return modules;\n})()"])


def scripts_in(folder: str) -> list[str]:
    return sorted(path.relative_to(PACKAGE).as_posix() for path in (PACKAGE / folder).rglob("*.js"))


@cache
def plotly_gzipped() -> bytes:
    """The plotly.js that ships in the Python package, found without importing the package."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ImportError("charts need plotly")
    return gzip.compress((Path(spec.origin).parent / "package_data/plotly.min.js").read_bytes(), 6, mtime=0)


def _colour_sheet() -> str:
    """Each role of colours.json as a CSS variable. The host's `color-scheme` picks the light or the dark one."""
    roles = json.loads((WEB / "colours.json").read_text("utf-8"))["roles"]
    variables = "".join(f"--{role}: light-dark({light}, {dark});" for role, (light, dark) in roles.items())
    return f":is(.lsr, .lsr-rail, .lsr-notice, .lesson) {{{variables}}}"


@cache
def _sheet(path: Path) -> str:
    """A style sheet with its fonts inside it."""

    def inside(match: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{b64encode(path.with_name(match[1]).read_bytes()).decode()})"

    return re.sub(r'url\("(\w+\.woff2)"\)', inside, re.sub(r"(?m)^ +", "", path.read_text("utf-8")))


def _declares_several(statement: str) -> bool:
    """Whether a comma stands outside all brackets before the statement's end."""
    depth = 0
    for mark in re.findall(r"[][(){},;]", _TEXT_OR_COMMENT.sub("", statement)):
        depth += (mark in "([{") - (mark in ")]}")
        if depth == 0 and mark in ",;":
            return mark == ","
    return False


@cache
def _compiled(root: Path, name: str) -> _Module:
    source, imports = (root / name).read_text("utf-8"), dict[str, list[str]]()
    if name.endswith(".json"):
        return _Module(
            {}, ["default"], f'modules["{name}"] = {{ default: {json.dumps(json.loads(source))} }};'
        )

    def imported(match: re.Match[str]) -> str:
        other = ((root / name).parent / match[2]).resolve().relative_to(root).as_posix()
        names = match[1].replace(" as ", ": ") if match[1].startswith("{") else f"{{ default: {match[1]} }}"
        imports.setdefault(other, []).extend(re.findall(r"[{,]\s*(\w+)", names))
        return f'const {names} = modules["{other}"];'

    exports = {}
    for match in _EXPORT.finditer(source):
        if match[3] == "const" and _declares_several(source[match.end() :]):
            raise SyntaxError(f"{name}: export one constant at a time, not several after {match[4]}")
        exports["default" if match[1] else match[4]] = match[4]
    body = _EXPORT.sub(r"\2", _IMPORT.sub(imported, source))
    if stray := re.search(r"^\s*(import|export)\b.*", _TEXT_OR_COMMENT.sub("", body), re.MULTILINE):
        raise SyntaxError(f"{name}: the bundler cannot read {stray[0].strip()!r}")
    if re.search(r"(?m)^(?:[^`\n]*`[^`\n]*`)*[^`\n]*`[^`\n]*$", code := _COMMENT_LINES.sub("", body)):
        lean = body  # a template literal spans lines, and all that is in it counts
    else:
        lean = re.sub(r"(?m)^ +", "", code)
    returned = ", ".join(f"{public}: {own}" for public, own in exports.items())
    return _Module(
        imports, list(exports), f'modules["{name}"] = (() => {{\n{lean}return {{ {returned} }};\n}})();'
    )
