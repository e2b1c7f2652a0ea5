"""Write the browser's types from the Python that declares them, for tsc to check our scripts against.

The roots are every `Picture`, and each dataclass or TypedDict that a script names as `Py.Name`.
"""

import dataclasses
import importlib
import pkgutil
import re
import sys
import types
import typing
from collections import abc
from pathlib import Path
from typing import Annotated, Any, ForwardRef, Literal, get_args, get_origin

import lsr
from lsr.figures.contract import PACKAGE, Picture

FOLDER = PACKAGE.parent / "build"
_PLAIN = {str: "string", Path: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and (dataclasses.is_dataclass(kind) or typing.is_typeddict(kind))


class Declarations:
    def __init__(self) -> None:
        self.written: dict[type, str] = {}

    def of(self, kind: Any) -> str:
        """The TypeScript for a Python type. One that does not fix the shape of its JSON is refused."""
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return parts[-1] if isinstance(parts[-1], str) else self.of(parts[-1])
        if origin is Literal:
            return " | ".join(f'"{each}"' if isinstance(each, str) else str(each).lower() for each in parts)
        if origin in (typing.Union, types.UnionType):
            return " | ".join(dict.fromkeys(map(self.of, parts)))
        if origin is typing.NotRequired:
            return self.of(parts[0])
        if origin is tuple and parts[-1] is not ...:
            return f"[{', '.join(map(self.of, parts))}]"
        if origin in (list, tuple, abc.Sequence):
            return f"Array<{self.of(parts[0])}>"
        if origin in (dict, abc.Mapping):
            return f"Record<string, {self.of(parts[1])}>"
        if _is_record(kind):
            return self._record(kind)
        if isinstance(kind, ForwardRef) or kind not in _PLAIN:
            raise TypeError(f"{kind} does not say what the browser receives; see lsr/figures/contract.py")
        return _PLAIN[kind]

    def _record(self, kind: Any) -> str:
        if kind not in self.written:
            for other in self.written:
                if other.__name__ == kind.__name__:
                    raise TypeError(
                        f"{kind.__module__} and {other.__module__} both name a type {kind.__name__}"
                    )
            self.written[kind], lines = "", []
            for name, hint in typing.get_type_hints(kind, include_extras=True).items():
                if name.startswith("_") or hint is dataclasses.KW_ONLY or get_origin(hint) is typing.ClassVar:
                    continue
                try:
                    lines.append(
                        f"{name}{'?' * (name in getattr(kind, '__optional_keys__', ()))}: {self.of(hint)};"
                    )
                except TypeError as error:
                    raise TypeError(f"{kind.__name__}.{name}: {error}") from None
            self.written[kind] = f"  interface {kind.__name__} {{ {' '.join(lines)} }}"
        return kind.__name__


def _records() -> list[type]:
    packages = ("lsr.figures", "lsr.topics", "lsr.lessons", "lsr.ui", "lsr.room")
    for module in pkgutil.walk_packages(lsr.__path__, "lsr."):
        if module.name.startswith(packages) and module.name != "lsr.figures.widget":
            importlib.import_module(module.name)
    modules = [module for name, module in sys.modules.items() if name.startswith(packages)]
    found = (each for module in modules for each in vars(module).values() if _is_record(each))
    return [each for each in dict.fromkeys(found) if each.__module__.startswith(packages)]


def text() -> str:
    scripts = [*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.d.ts")]
    named = {name for path in scripts for name in re.findall(r"\bPy\.(\w+)", path.read_text("utf-8"))}
    declarations, records = Declarations(), _records()
    pictures = [
        each
        for each in records
        if not typing.is_typeddict(each) and issubclass(each, Picture) and each.script
    ]
    for each in [*pictures, *(each for each in records if each.__name__ in named)]:
        declarations.of(each)
    # Each picture's script must take that picture, whatever its own comment says.
    ties = [
        f'declare const script{at}: typeof import("../lsr/{each.script}").default;\n'
        f"script{at} satisfies Script<Py.{each.__name__}>;"
        for at, each in enumerate(pictures)
    ]
    return "\n".join(["declare namespace Py {", *declarations.written.values(), "}", *ties, ""])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "contract.ts").write_text(text(), "utf-8")
