"""What to call a user's function in menus, tables and messages."""

from functools import partial


def callable_name(function: object) -> str:
    """Its own name, with the plain arguments of a `partial`, or else the name of its class."""
    if isinstance(function, partial):
        plain = {
            key: value for key, value in function.keywords.items() if isinstance(value, int | float | str)
        }
        return f"{callable_name(function.func)}({', '.join(f'{key}={plain[key]}' for key in plain)})"
    return getattr(function, "__name__", type(function).__name__).strip("<>")


def summary(function: object) -> str:
    """The first paragraph of its docstring, on one line."""
    text = (function.func if isinstance(function, partial) else function).__doc__ or ""
    return " ".join(text.strip().split("\n\n")[0].split())
