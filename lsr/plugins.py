"""Add a person's own rankers, noises and marginals to the registries that the menus read.

A plugin is a Python file that defines any of the dictionaries `RANKERS`, `NOISES` and `MARGINALS`, from
names to what `lsr.sweep` and `lsr.sample` take. Loading runs the file, so only the command line and the
server's environment can name one. No setting of a page leads here.
"""

import os
import re
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from lsr.callables import summary
from lsr.experiments.rankers import RANKERS, NamedRanker, as_estimator
from lsr.marginals import MARGINALS, Marginal, as_marginal
from lsr.noise import NOISE_MODELS, Noise, noise_model
from lsr.sampling import random_weights, sample

VARIABLE = "LSR_PLUGINS"


def _ranker(title: str, estimator: Any) -> NamedRanker:
    as_estimator(title, estimator)
    return NamedRanker(title, summary(estimator), lambda route: estimator)


def _noise(title: str, noise: Any) -> type[Noise]:
    model = noise_model(noise)
    description = model.description or summary(noise)
    titled = type(model.__name__, (model,), {"title": title, "description": description})
    sample(random_weights(4, 2, seed=0), 20, noise=titled, seed=0)
    return titled


def _marginal(title: str, marginal: Any) -> Marginal:
    titled = replace(as_marginal(marginal), title=title)
    sample(random_weights(4, 2, seed=0), 20, marginal=titled, seed=0)
    return titled


_KINDS: dict[str, tuple[dict[str, Any], Callable[[str, Any], Any]]] = {
    "RANKERS": (RANKERS, _ranker),
    "NOISES": (NOISE_MODELS, _noise),
    "MARGINALS": (MARGINALS, _marginal),
}
_FILES: dict[str, Path] = {}  # where each name came from
_BUILT_IN = {kind: frozenset(registry) for kind, (registry, _) in _KINDS.items()}


def load(path: str | Path) -> list[str]:
    """Run a plugin file and register what it defines, all or nothing.

    A noise or marginal is tried on a small sample first. Loading a file again replaces its entries.

    Returns
    -------
    list of str
        The names that links and `lsr.sweep` now know: "My noise" becomes "my-noise".

    Raises
    ------
    ValueError
        If the file is missing, fails, defines nothing, or has an entry that cannot be used.
    """
    if not Path(path).is_file():
        raise ValueError(f"cannot load plugins from {path}: there is no such file")
    try:
        with _importing_from(Path(path).resolve().parent):
            entries = _entries(runpy.run_path(str(path), run_name="lsr_plugin"))
    except (Exception, SystemExit) as error:  # the file is the user's program, and may raise anything
        raise ValueError(f"cannot load plugins from {path}: {_cause(error, str(path))}") from error
    for (kind, name), entry in entries.items():
        _KINDS[kind][0][name] = entry
        _FILES[name] = Path(path).resolve()
    return [name for _, name in entries]


def load_from_environment() -> list[str]:
    """Load the files that `LSR_PLUGINS` lists, separated as in PATH."""
    return [name for path in os.environ.get(VARIABLE, "").split(os.pathsep) if path for name in load(path)]


def with_loading(code: str) -> str:
    """A script that first loads the plugins whose names it uses."""
    used = [file for name, file in _FILES.items() if re.search(rf'["_]{name.replace("-", "[-_]")}"', code)]
    loads = [f"lsr.plugins.load({str(file)!r})" for file in dict.fromkeys(used)]
    return "\n".join(["import lsr.plugins", *loads, "", code]) if loads else code


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """A plugin finds the files beside it first, as a script does.

    Python then forgets them, so that two plugins can each have a helpers.py, and so that their functions are
    sent whole to a sweep's workers. The folder stays last on the path, for imports inside functions.
    """
    known = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.path += [] if str(folder) in sys.path else [str(folder)]
        for name in set(sys.modules) - known:
            top = name.partition(".")[0]
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            if top not in known and (file == folder / f"{top}.py" or file.is_relative_to(folder / top)):
                del sys.modules[name]


def _entries(defined: dict[str, Any]) -> dict[tuple[str, str], Any]:
    entries = {}
    for kind, (registry, convert) in _KINDS.items():
        given = defined.get(kind, {})
        if given is registry:  # the file only imported it
            continue
        if not isinstance(given, Mapping):
            raise ValueError(f"{kind} must be a dictionary keyed by name, not a {type(given).__name__}")
        for title, value in given.items():
            name = "-".join(re.findall(r"\w+", str(title).lower()))
            if not name or name in _BUILT_IN[kind] or (kind, name) in entries:
                raise ValueError(f"the name {title!r} in {kind} is empty or already taken")
            entries[kind, name] = convert(str(title), value)
    if not entries:
        raise ValueError("it defines no entry in any of the dictionaries RANKERS, NOISES and MARGINALS")
    return entries


def _cause(error: BaseException, path: str) -> str:
    """The error, with the last line of the plugin that it passed through."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    return f"line {lines[-1]}: {type(error).__name__}: {error}" if lines else str(error)
