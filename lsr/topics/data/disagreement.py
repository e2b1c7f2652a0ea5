"""How often held-out rows go against the fit, by their distance from its line."""

from collections.abc import Iterator

from lsr.data.two_features import disagreement_by_distance
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.drawing import Drawing, Number
from lsr.figures.formats import percent
from lsr.figures.settings import Values
from lsr.topics.data.study import Study


def draw(study: Study, _settings: Values) -> Iterator[Drawing]:
    found = disagreement_by_distance(study.data, study.data.features)
    ends = []
    for name, label, band in (("near", "Nearest the line", 0), ("far", "Furthest from it", -1)):
        share, low, high = found.share[band], found.low[band], found.high[band]
        note = f"95%: {percent(low)}–{percent(high)}"
        ends.append(Number(name, label, share, percent(share), note, "noise", range=(low, high)))
    series = [
        Series("a coin toss", y=[0.5], mark="rule", colour="bound", dash=(6, 4)),
        Series("against the fit", found.distance, found.share, "both", "noise", found.low, found.high),
    ]
    chart = Chart(
        "Verdicts that go against the fit, with 95% intervals",
        Axis("Distance from the pair's line (1 is typical)", low=0),
        Axis("Share of verdicts", low=0, high=min(1.02, max(0.55, found.high.max() + 0.02)), unit="%"),
        series,
        f"Nearest the line {ends[0].text} go against the fit, and furthest from it {ends[1].text}.",
    )
    yield Drawing(numbers=ends, charts=[chart], facts={"highest": found.high.max()})
