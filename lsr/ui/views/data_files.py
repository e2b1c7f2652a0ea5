"""The files that a visitor has opened. Uploads stay in the session, and end with it."""

import gc
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lsr.data.assumptions import Check, check_assumptions
from lsr.data.evaluation import Fold, Score, cross_validate, scores, splits
from lsr.data.examples import EXAMPLES, example_csv
from lsr.data.export import predictions_csv
from lsr.data.model import Model, fit_model, predict_file
from lsr.data.options import OUR_RANKERS, RANKERS, Options, ReadError
from lsr.data.reader import Dataset, read_dataset
from lsr.ui.jobs import Job

UPLOAD = "upload"
FORGET_SECONDS = 20


@dataclass(frozen=True)
class File:
    """`source` is UPLOAD or the name of an example."""

    source: str
    name: str
    content: bytes
    options: Options


class Study:
    """A file that could be read, and what has been learned from it so far."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.data: Dataset = read_dataset(file.content, file.options)
        try:
            self.fold_count = len(splits(self.data.ranks))
        except ValueError as error:
            raise ReadError(str(error)) from None
        self._steps = _work(self.data)
        self.job = Job(file.source, self._steps)

    @property
    def scores(self) -> dict[str, Score]:
        """Of the folds that every ranker has finished."""
        folds = [result for result in self.job.results if isinstance(result, Fold)]
        return scores(folds[: len(folds) - len(folds) % len(RANKERS)])

    @property
    def models(self) -> dict[str, Model]:
        return {result.ranker: result for result in self.job.results if isinstance(result, Model)}

    @property
    def checks(self) -> list[Check]:
        return next((result for result in self.job.results if isinstance(result, list)), [])

    def progress(self) -> tuple[float, str]:
        done, total = len(self.job.results), self.fold_count * len(RANKERS) + len(OUR_RANKERS)
        return done / (total + 1), f"{min(done, total)} of {total} fits"

    def model(self, ranker: str) -> Model:
        """For a download, which need not wait for the comparison."""
        return self.models.get(ranker) or fit_model(self.data, ranker)

    def predictions(self, ranker: str) -> bytes:
        model, data = self.model(ranker), self.data
        try:
            options = replace(self.file.options, sheet=data.sheet or None)
            return predict_file(model, self.file.content, options).to_csv()
        except ReadError:  # a row without a ranking, whose features were never read, has a bad cell
            return predictions_csv(model.predict(data.X), data.labels, {"line": list(map(str, data.lines))})

    def erase(self) -> None:
        """Let go of the contents, whatever still refers to the study."""
        self.job.stop()
        self.job.results.clear()
        with suppress(ValueError):  # in the middle of a long fit
            self._steps.close()
        del self.file, self.data


def _work(data: Dataset) -> Generator[Fold | Model | list[Check], None, None]:
    """One fold first, then the models, so that every tab has something to show early."""
    done: list[Fold] = []
    for fold in cross_validate(data.X, data.ranks):
        done.append(fold)
        yield fold
        if len(done) == len(RANKERS):
            yield from (fit_model(data, ranker) for ranker in OUR_RANKERS)
    yield check_assumptions(data, scores(done))


@cache
def example(name: str) -> Study:
    """Finished before anyone sees it, so all visitors can share it."""
    study = Study(File(name, EXAMPLES[name].title, example_csv(name), Options()))
    study.job.finish()
    return study


class Desk:
    """One visitor's studies, the file that is waiting to be read, and the last one that was refused."""

    def __init__(self) -> None:
        self.studies: dict[str, Study] = {}
        self.waiting: File | None = None
        self.refused: tuple[File, str, tuple[str, ...]] | None = None
        self.serial = 0  # in widget keys, so that widgets start afresh with each file
        self._watched = False

    def study(self, source: str) -> Study:
        return self.studies.get(source) or example(source)

    def receive(self, upload: Any) -> None:
        if upload is None:
            return
        self.waiting = File(UPLOAD, upload.name, upload.getvalue(), Options())
        if context := get_script_run_ctx():
            context.uploaded_file_mgr.remove_session_files(context.session_id)  # one copy is enough
            if not self._watched and Runtime.exists():
                self._watched = True
                _close_after_leaving(Runtime.instance(), context.session_id, self._erase)

    def open_waiting(self) -> str | None:
        """The source of the file, if it could be read. If not, the previous study stays."""
        file, self.waiting, self.refused = self.waiting, None, None
        self.serial += 1
        if file is None:
            return None
        try:
            study = Study(file)
        except ReadError as error:
            self.refused = file, str(error), error.columns
            return None
        self.forget(file.source)
        self.studies[file.source] = study
        return file.source

    def reread(self, source: str | None, **changes: Any) -> None:
        """Read a study's file again with other options, or the refused file if there is no `source`."""
        file = self.study(source).file if source else self.refused and self.refused[0]
        self.waiting = replace(file, options=replace(file.options, **changes)) if file else None

    def dismiss(self) -> None:
        self.refused = None
        self.serial += 1

    def forget(self, source: str) -> None:
        if study := self.studies.pop(source, None):
            study.job.stop()

    def _erase(self) -> None:
        self.waiting = self.refused = None
        while self.studies:
            self.studies.popitem()[1].erase()


def desk() -> Desk:
    return st.session_state.setdefault("data-desk", Desk())


def _close_after_leaving(runtime: Runtime, session_id: str, erase: Callable[[], None]) -> None:
    """Streamlit drops an expired session only when another visitor leaves, which may be never.

    It also keeps hold of the last session that it served, so closing is not enough without `erase`.
    """
    try:
        loop = runtime._get_async_objs().eventloop  # sessions may be closed only from this loop
    except Exception:  # no server is running, as in tests
        return
    grace = min(FORGET_SECONDS, st.get_option("server.disconnectedSessionTTL") / 2)

    def check(last_seen: float) -> None:
        now = time.monotonic()
        if runtime.is_active_session(session_id):
            loop.call_later(grace / 4, check, now)
        elif now - last_seen < grace:
            loop.call_later(grace / 4, check, last_seen)
        else:
            runtime.close_session(session_id)
            erase()
            gc.collect()

    loop.call_soon_threadsafe(check, time.monotonic())
