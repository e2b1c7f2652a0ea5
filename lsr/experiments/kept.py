"""Finished runs on disk, one small JSON file each, named after all that decided the result."""

import json
from dataclasses import fields, is_dataclass
from functools import partial
from hashlib import sha256
from numbers import Number
from os import PathLike
from pathlib import Path
from pickle import PicklingError
from types import CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

from lsr.files import check_writable, write_whole

FORMAT = 1
_CONSTANTS = (Number, str, tuple, np.ndarray)


class Kept:
    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser()
        self.folder.mkdir(parents=True, exist_ok=True)
        check_writable(self.folder / "run.json")

    def read(self, key: str) -> dict[str, Any] | None:
        """None if the run is missing or unreadable, and so has to be done again."""
        try:
            saved = json.loads((self.folder / f"{key}.json").read_bytes())
            return saved["result"] if saved["format"] == FORMAT else None
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def write(self, key: str, result: dict[str, Any]) -> None:
        write_whole(self.folder / f"{key}.json", json.dumps({"format": FORMAT, "result": result}))


def fingerprint(*values: Any) -> str:
    """The same in every session for the same parameters and code. Pickles are not, for a script's classes."""
    return sha256(repr(_described(values, set())).encode()).hexdigest()[:32]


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
    if isinstance(value, dict):
        return inside(list(value.items()))
    if is_dataclass(value) and not isinstance(value, type):
        return inside((type(value), [getattr(value, field.name) for field in fields(value)]))
    if isinstance(value, partial):
        return inside((value.func, value.args, value.keywords))
    if isinstance(value, MethodType):
        return inside((value.__func__, value.__self__))
    if isinstance(value, staticmethod):
        return inside(value.__func__)
    if isinstance(value, CodeType):
        return inside((value.co_code, value.co_consts, value.co_names))
    if isinstance(value, FunctionType):
        return inside((value.__code__, value.__defaults__, value.__kwdefaults__, _outer_constants(value)))
    if isinstance(value, type):
        members = [member for base in value.__mro__[:-1] for member in vars(base).values()]
        methods = [member.__code__ for member in members if isinstance(member, FunctionType)]
        return inside((value.__name__, methods, [each for each in members if isinstance(each, staticmethod)]))
    if hasattr(value, "get_params"):
        return inside((type(value), value.get_params(deep=False)))
    import joblib  # slow to import

    try:
        return inside(type(value)), joblib.hash(value)
    except (PicklingError, AttributeError):  # it holds a lambda, or its class is local to a function
        return inside((type(value), vars(value)))


def _outer_constants(function: FunctionType) -> list[Any]:
    """The numbers, arrays and neighbouring functions that a function reads from around it."""
    outer = [cell.cell_contents for cell in function.__closure__ or ()]
    outer += [function.__globals__.get(name) for name in function.__code__.co_names]
    return [
        value
        for value in outer
        if isinstance(value, _CONSTANTS)
        or (isinstance(value, FunctionType) and value.__globals__ is function.__globals__)
    ]
