"""A file that could be read, and what has been learned from it so far."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from lsr.data.evaluation import Score, cross_validate, scores, splits
from lsr.data.examples import example_csv
from lsr.data.model import Model, Predictions, fit_model, predict_file
from lsr.data.options import OUR_RANKERS, RANKERS, Options, ReadError
from lsr.data.reader import read_dataset
from lsr.figures.contract import Progress
from lsr.topics.data.assumptions import Check, check_assumptions


@dataclass(frozen=True)
class File:
    """`example` is its name among the examples, or "" for an upload."""

    name: str
    content: bytes
    example: str = ""


class Study:
    """`scores` has the folds that every ranker has finished. Any thread may take the next step."""

    def __init__(self, file: File, options: Options, curved: bool) -> None:
        self.file, self.options, self.curved = file, options, curved
        self.data = read_dataset(file.content, options)
        if not self.data.features:
            raise ReadError("The file has rankings but no features. `lsr fit` gives its leaderboard.")
        try:
            self.fold_count = len(splits(self.data.ranks, weights=self.data.weights))
        except ValueError as error:
            raise ReadError(str(error)) from None
        self.scores: dict[str, Score] = {}
        self.models: dict[str, Model] = {}
        self.checks: list[Check] = []
        self.failure = ""
        self._done, self._finished = 0, False
        self._steps, self._turn = self._work(), threading.Lock()

    @property
    def progress(self) -> Progress | None:
        total = self.fold_count * len(RANKERS) + len(OUR_RANKERS)
        return None if self._finished else Progress(self._done / (total + 1), f"{self._done} of {total} fits")

    def step(self) -> bool:
        """Make one fit. Returns whether there is more to do."""
        with self._turn:
            try:
                next(self._steps)
                self._done += 1
            except StopIteration:
                self._finished = True
            except Exception as error:  # in a thread it would be lost, and the page would wait for ever
                self.failure, self._finished = str(error) or type(error).__name__, True
                raise
        return not self._finished

    def finish(self) -> Self:
        while self.step():
            pass
        return self

    def model(self, ranker: str) -> Model:
        """For a download, which need not wait for the comparison."""
        return self.models.get(ranker) or fit_model(self.data, ranker, self.curved)

    def predictions(self, ranker: str) -> Predictions:
        """For every row of the file, ranked or not."""
        options = replace(self.data.options, sheet=self.data.sheet or None)
        return predict_file(self.model(ranker), self.file.content, options)

    @cached_property
    def unpredictable(self) -> ReadError | None:
        """What is wrong in a row without a ranking, whose features were not needed for fitting."""
        try:
            if self.data.skipped_rows:
                self.predictions("improper")
        except ReadError as error:
            return error.with_traceback(None)
        return None

    def _work(self) -> Iterator[None]:
        """One fold first, then the models, so that every tab has something to show early."""
        data, folds = self.data, []
        for fold in cross_validate(data.X, data.ranks, weights=data.weights, curved=self.curved):
            folds.append(fold)
            if len(folds) % len(RANKERS) == 0:
                self.scores = scores(folds)
            yield
            for ranker in OUR_RANKERS if len(folds) == len(RANKERS) else ():
                self.models = self.models | {ranker: fit_model(data, ranker, self.curved)}
                yield
        self.checks = check_assumptions(data, self.scores)


def example_file(name: str) -> File:
    return File(f"{name}.csv", example_csv(name), name)


@lru_cache(16)
def example(name: str, options: Options, curved: bool) -> Study:
    """Shared by all visitors."""
    return Study(example_file(name), options, curved)
