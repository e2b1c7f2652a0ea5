"""Each ranker's tau in each fold, and one ranker's error on each pair of labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lsr.data.evaluation import Score, method_notes
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Floats, Picture
from lsr.figures.drawing import Drawing
from lsr.figures.formats import plural
from lsr.figures.settings import Values
from lsr.topics.data.names import TITLES, colour_of, label_names
from lsr.topics.data.numbers import tau_text, with_scores
from lsr.topics.data.study import Study


@dataclass(frozen=True)
class PairErrorsPicture(Picture, script="compare.js"):
    """For each pair, how many held-out rows order it, and how many of those the ranker got wrong."""

    labels: Sequence[str]
    ranker: str
    ordered: Floats
    wrong: Floats


def draw(study: Study, settings: Values) -> Iterator[Drawing]:
    for scores, progress in study.comparison():
        drawing = _comparison(study, scores, settings.ranker) if scores else Drawing()
        yield with_scores(drawing, study, settings, scores, progress)


def _comparison(study: Study, scores: dict[str, Score], ranker: str) -> Drawing:
    chosen, series = scores[ranker], [Series("", x=[0], mark="rule", colour="muted")]
    for height, (name, score) in enumerate(reversed(scores.items())):
        colour = colour_of(name)
        keys = ("one fold", "mean ± standard deviation") if name == "constant" else ("", "")
        ends = np.clip([score.mean - score.spread, score.mean + score.spread], -1, 1)
        series += [
            Series(
                keys[0], score.taus, height - 0.2 - 0.04 * (np.arange(len(score.taus)) % 3), "dots", colour
            ),
            Series("", ends, [height, height]),
            Series(keys[1], [score.mean], [height], "dots", symbol="diamond"),
        ]
    names = [f"{TITLES[name]}  {tau_text(score.mean)}" for name, score in reversed(scores.items())]
    across = Axis("Kendall's tau; further right is better", high=1.04)
    chart = Chart("Tau in each fold", across, Axis("", names=names), series, ", ".join(reversed(names)))
    ahead = int(np.greater(chosen.taus, scores["constant"].taus).sum())
    verdict = f"{TITLES[ranker]} beat one ranking for all in {ahead} of {plural(len(chosen.taus), 'fold')}."
    picture = PairErrorsPicture(label_names(study), TITLES[ranker], chosen.ordered, chosen.wrong)
    caption = " ".join([verdict, *method_notes(scores, len(study.folds), TITLES)])
    return Drawing(picture, caption=caption, charts=[chart])
