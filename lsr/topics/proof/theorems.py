"""Where the slack goes: each theorem for the shared experiment, from the true error to the final bound."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Picture
from lsr.figures.drawing import Drawing, Number
from lsr.figures.formats import decimals, percent
from lsr.figures.settings import Values
from lsr.proofs import slack, top_r
from lsr.rankings import pair_labels
from lsr.topics.cafe.experiment import Experiment, compression, experiment_settings, learned_normals
from lsr.topics.proof import knobs
from lsr.topics.proof.evidence import Evidence, Extra, shows
from lsr.topics.proof.sketch import Sketch
from lsr.topics.proof.top_r import first_places, top_differ

EXPERIMENT = {setting.name: setting for setting in experiment_settings()}
SEARCHABLE: dict[str, Any] = {
    **EXPERIMENT,
    "seed": knobs.Draw(**vars(EXPERIMENT["seed"]), low=0, high=9999, decimals=0),
}
SEEDS_TRIED = 100
DEPTH = replace(knobs.depth(2, of="k"), name="r")
RELAXED = " The cone program had no solution here, so φ is read off the relaxed matrix."


@dataclass(frozen=True)
class SlackPicture(Picture, script="slack.js"):
    """A sentence for each chart."""

    readings: list[str]


def _chart(title: str, chain: slack.Chain) -> Chart:
    estimates, places = [link.estimate for link in chain.links], np.arange(len(chain.links))
    values, names = np.array([each.value for each in estimates]), [chain.links[0].name]
    for link, factor in zip(chain.links[1:], chain.factors, strict=True):
        names.append(f"{link.name}, ×{factor:.3g}" if np.isfinite(factor) else link.name)
    series = [
        Series("", [each.low, each.high], [place, place], colour="muted")
        for place, each in enumerate(estimates)
        if each.samples
    ]
    series += [
        Series("", values, places, "both", "bound"),
        Series("", values[:1], places[:1], "dots", "wrong"),
        Series("", x=[1], mark="rule", colour="muted", dash=(4, 4), guide=True),
    ]
    sampled = ", with 95% intervals" if any(each.samples for each in estimates) else ""
    alt = "; ".join(f"{name}: {value:.3g}" for name, value in zip(names, values, strict=True))
    return Chart(title, Axis(f"Error{sampled}", log=True, unit="%"), Axis("", names=names), series, alt)


def _loosest(chain: slack.Chain) -> tuple[str, float]:
    factors = np.nan_to_num(chain.factors, nan=1)
    return chain.links[int(factors.argmax()) + 1].name, float(factors.max())


def _chain(experiment: Experiment, r: int | None) -> slack.Chain | None:
    solved = compression(experiment)
    if solved is None:
        return None
    parts = experiment.weights, learned_normals(experiment), solved.weights, solved.phi
    return slack.proper_chain(*parts) if r is None else slack.top_r_chain(*parts, r)


def _theorem(experiment: Experiment, r: int | None) -> Evidence:
    chain, solved = _chain(experiment, r), compression(experiment)
    if chain is None or solved is None:
        return Evidence(None, [], note=experiment.unsolved_reason)
    truth = experiment.weights[:, :2]
    arcs, first, second = top_r.ranks_by_sector(truth, solved.weights[:, :2])
    if r is None:
        wrong = (pair_labels(first) != pair_labels(second)).sum(axis=1)
    else:
        wrong = top_r.changes(first, second, r).max(axis=1) * 1
    legend = {"wrong": "ranked wrongly" if r is None else top_differ(r)}
    sketch = Sketch(
        f"The true arrows, and where {experiment.whose_matrix} is wrong{experiment.slice_note}", legend
    )
    sketch.circle(1, "faint")
    for label in range(experiment.k):
        sketch.sectors(arcs, first[:, label] == 1, label, 0.7, (1.01, 1.07))
    for count in np.unique(wrong[wrong > 0]):
        sketch.sectors(arcs, wrong == count, "wrong", 0.6 * count / wrong.max())
    # The scale depends on the preset alone, so that it does not change under a dragged row.
    scale = 0.8 / np.linalg.norm(replace(experiment, w=experiment.preset).weights[:, :2], axis=1).max()
    sketch.rows(truth, "w", scale)
    for drink, tip in zip(experiment.look["names"], scale * truth, strict=False):
        sketch.text(drink, tip + np.array([0, 0.13 if tip[1] > 0 else -0.13]), "ink")
    name, factor = _loosest(chain)
    note = f"The loosest step is “{name}”, which costs a factor {decimals(factor)}."
    if chain.sides.right >= 1:
        note += " The bound is 100% or more, so it says nothing with so few customers."
    true = chain.links[0].estimate
    growth = experiment.d * (np.log(experiment.k) if r is None else experiment.k * r)
    extras = [Extra("constant", "the constant that this run needs", true.value * experiment.n / growth)]
    if true.samples:
        extras.insert(0, Extra("error", "the true error is an estimate", true))
    rows = knobs.HandleRange(truth.ravel().round(3), -9, 9, 3, experiment.preset)
    note += RELAXED if solved.relaxed else ""
    return Evidence(
        chain.sides,
        [sketch],
        [_chart("From the true error up to the bound", chain)],
        extras,
        note,
        {"w": rows},
    )


@shows("theorem-1", search=("seed",), tries=SEEDS_TRIED, **SEARCHABLE)
def kendall(**experiment: Any) -> Evidence:
    return _theorem(Experiment(**experiment), None)


@shows("theorem-2", search=("seed",), tries=SEEDS_TRIED, **SEARCHABLE, r=DEPTH)
def top_places(r: int, **experiment: Any) -> Evidence:
    return _theorem(Experiment(**experiment), r)


def all_three(settings: Values) -> Drawing:
    experiment, solved = Experiment.of(settings), compression(Experiment.of(settings))
    chains = {
        (3, "lines, then repair"): slack.improper_chain(experiment.weights, learned_normals(experiment)),
        (1, "one arrow for each drink"): _chain(experiment, None),
        (2, f"{first_places(settings.r)}, with our constant"): _chain(experiment, settings.r),
    }
    numbers, charts, readings, facts = [], [], [], dict[str, float]()
    for (theorem, about), chain in chains.items():
        if chain is None:
            continue
        charts.append(_chart(f"Theorem {theorem}: {about}", chain))
        sides, (name, factor) = chain.sides, _loosest(chain)
        facts |= {f"error{theorem}": sides.left, f"bound{theorem}": sides.right}
        label = f"Theorem {theorem}'s loosest step"
        numbers.append(Number(f"loosest{theorem}", label, factor, f"×{decimals(factor)}", name, "bound"))
        readings.append(
            f"The true error is {percent(sides.left)}, and the proof of Theorem {theorem} promises at most "
            f"{percent(sides.right)}. Its loosest step is “{name}”, which costs a factor {decimals(factor)}."
        )
    caption = experiment.unsolved_reason if solved is None else RELAXED.strip() if solved.relaxed else ""
    return Drawing(SlackPicture(readings), numbers, caption, charts=charts, facts=facts)
