"""A file that could be read, and what is learned from it. Each result is computed when a view first asks."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from lsr.data.evaluation import Score, score_fold, scores, splits
from lsr.data.examples import EXAMPLES, example_csv
from lsr.data.model import Model, Predictions, fit_model, predict_file
from lsr.data.options import RANKERS, Options, ReadError
from lsr.data.reader import read_dataset
from lsr.figures.contract import Progress
from lsr.figures.memory import recalled
from lsr.figures.upload import OF_LESSONS, Upload

UPLOAD = "upload"
T = TypeVar("T")


def file_of(source: str, file: str, upload: Upload | None) -> Upload | None:
    """An example's token is its name."""
    if source == UPLOAD:
        return upload or OF_LESSONS.get(file)
    return Upload(f"{source}.csv", example_csv(source), source)


class Study:
    """Raises ReadError if the file cannot be read, or has too few rows to hold any out."""

    def __init__(self, file: Upload, options: Options, curved: bool) -> None:
        self.file, self.options, self.curved = file, options, curved
        self.example = EXAMPLES.get(file.token)
        self.data = self.once("data", lambda: read_dataset(file.content, options))
        try:
            self.folds = splits(self.data.ranks, weights=self.data.weights) if self.data.features else []
        except ValueError as error:
            raise ReadError(str(error)) from None

    def once(self, name: str, compute: Callable[[], T]) -> T:
        return recalled((self.file.token, self.options, self.curved, name), compute)

    def model(self, ranker: str) -> Model:
        """Fitted to all rows. With no features there is only the leaderboard."""
        name, curved = (ranker, self.curved) if self.data.features else ("bradley-terry", False)
        return self.once(name, lambda: fit_model(self.data, name, curved))

    def predictions(self, ranker: str) -> Predictions:
        """For every row of the file, ranked or not."""
        options = replace(self.data.options, sheet=self.data.sheet or None)
        return predict_file(self.model(ranker), self.file.content, options)

    def comparison(self) -> Iterator[tuple[dict[str, Score], Progress | None]]:
        """The rankers' scores after no fold, one fold, and so on to all of them."""
        done: list[Score] = []
        for count in range(total := len(self.folds)):
            yield scores(done), Progress(count / total, f"Tested on {count} of {total} parts")
            done += self.once(f"fold {count}", partial(self._scored, count))
        yield scores(done), None

    def _scored(self, fold: int) -> list[Score]:
        data = self.data
        return list(
            score_fold(data.X, data.ranks, self.folds[fold], list(RANKERS), data.weights, self.curved)
        )
