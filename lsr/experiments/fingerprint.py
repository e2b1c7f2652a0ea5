"""A hash of parameters and code that is the same in every session. Pickles are not, for a script's classes.

A user's code is followed into all that it names. An installed library counts by its version, and this
package by its source. What code reads in other ways, such as from a file, goes unseen.
"""

import dis
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, partial
from hashlib import sha256
from itertools import pairwise
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any


def fingerprint(*values: Any) -> str:
    return sha256(repr((_own_source(), _described(values, set()))).encode()).hexdigest()[:32]


@cache
def _own_source() -> str:
    """Of the code that draws, fits and measures, so that a changed learner inherits no results."""
    package = Path(__file__).parents[1]
    files = [
        file for folder in (".", "learn", "experiments") for file in sorted((package / folder).glob("*.py"))
    ]
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _described(value: Any, open_ids: set[int]) -> Any:
    if id(value) in open_ids:
        return "itself"
    inside = partial(_described, open_ids=open_ids | {id(value)})
    if value is None or isinstance(value, Number | str | bytes):
        return value
    if isinstance(value, list | tuple):
        return [inside(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(repr(inside(item)) for item in value)
    if isinstance(value, Mapping):
        return inside(list(value.items()))
    if name := _library_name(value):
        return name
    if (parts := _parts(value)) is not None:
        return inside(parts)
    import joblib  # slow to import

    try:
        return inside(type(value)), joblib.hash(value)
    except Exception:  # it holds a lambda, a lock or an open file, and each fails in its own way
        return inside((type(value), getattr(value, "__dict__", None)))


def _parts(value: Any) -> Any:
    """What decides how this behaves, or None for plain data."""
    if isinstance(value, ModuleType):
        return value.__name__  # `_outer_values` adds what a function reads of it
    if isinstance(value, CodeType):
        return value.co_code, value.co_consts, value.co_names
    if isinstance(value, FunctionType):
        return value.__code__, value.__defaults__, value.__kwdefaults__, _outer_values(value)
    if isinstance(value, type):
        methods = [each.__code__ for each in vars(value).values() if isinstance(each, FunctionType)]
        records = _records(methods) | {"_abc_impl"}
        members = {
            name: member
            for name, member in vars(value).items()
            if name not in records and (isinstance(member, FunctionType) or not name.startswith("__"))
        }
        return value.__name__, value.__bases__, members
    if isinstance(value, partial):
        return value.func, value.args, value.keywords
    if isinstance(value, MethodType):
        return value.__func__, value.__self__
    if isinstance(value, property):
        return value.fget
    if hasattr(value, "__wrapped__"):  # a static or class method, or a cached function
        return value.__wrapped__
    if is_dataclass(value):
        return type(value), [getattr(value, field.name, None) for field in fields(value)]
    if hasattr(value, "get_params"):
        return type(value), value.get_params(deep=False)
    return None


def _outer_values(function: FunctionType) -> dict[str, Any]:
    """What a function reads from around it, in its comprehensions and inner functions too."""
    code = function.__code__
    names = [name for each in _nested(code) for name in each.co_names]
    outer = {name: function.__globals__[name] for name in names if name in function.__globals__}
    outer |= zip(code.co_freevars, (cell.cell_contents for cell in function.__closure__ or ()), strict=True)
    for module in [each for each in outer.values() if isinstance(each, ModuleType)]:
        if not _library_name(module):
            outer |= {f"{module.__name__}.{name}": vars(module).get(name) for name in names}
    records = _records([code])
    return {name: value for name, value in outer.items() if name not in records}


def _records(codes: Iterable[CodeType]) -> set[str]:
    """The logs and counters that this code keeps. They differ after every run, and are no settings."""
    steps = [step for code in codes for each in _nested(code) for step in dis.get_instructions(each)]
    logs = {str(step.argval) for step, after in pairwise(steps) if after.argval == "append"}
    return logs | {step.argval for step in steps if step.opname == "STORE_GLOBAL"}


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _library_name(value: Any) -> str:
    """The name and version of a module, class or function that is installed. For anything else, ""."""
    if isinstance(value, ModuleType):
        module, name = value, ""
    elif isinstance(value, type | FunctionType) and value.__module__ in sys.modules:
        module, name = sys.modules[value.__module__], value.__name__
        if vars(module).get(name) is not value:  # made at run time, perhaps around a user's function
            return ""
    else:
        return ""
    package = module.__name__.partition(".")[0]
    folders = Path(vars(module).get("__file__") or "").parts
    if (
        package == "lsr"
        or package in sys.stdlib_module_names
        or {"site-packages", "dist-packages"} & {*folders}
    ):
        return f"{module.__name__}.{name} {getattr(sys.modules.get(package), '__version__', '')}"
    return ""
