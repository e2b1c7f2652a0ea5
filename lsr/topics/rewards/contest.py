"""Bradley-Terry against the strip learner, from bounded noise to Bradley-Terry's own."""

import numpy as np
from scipy.special import expit

import lsr
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.drawing import Drawing, Number
from lsr.figures.formats import percent
from lsr.figures.memory import remembered
from lsr.figures.request import View
from lsr.figures.settings import Flag, Real, Values
from lsr.gumbel import gumbel_noise, one_pair_a_row
from lsr.rankings import pairs
from lsr.sampling import Sample, sample
from lsr.scoring import mean_with_ends
from lsr.topics.home.cafe import CAFE

CUSTOMERS, RUNS, ETA = 20_000, 8, 0.3
GAPS = np.linspace(0, 5, 21)
# The class in `lsr`, the title and the colour.
RANKERS = {
    "bradley_terry": ("BradleyTerryRanker", "Bradley-Terry", "logistic"),
    "strip": ("ProperRanker", "Strip learner", "proper"),
    "joint": ("JointRanker", "Joint ranker", "joint"),
}


def _reports(share: float, run: int) -> Sample:
    return sample(CAFE.weights, CUSTOMERS, gumbel_noise(share), ETA, seed=run)


@remembered
def _runs(ranker: str, share: float) -> tuple[np.ndarray, list[str]]:
    """The exact error in each run, and the noise that the ranker found, if it looks."""
    errors, found = [], []
    for run in range(RUNS):
        data, model = _reports(share, run), getattr(lsr, RANKERS[ranker][0])(fit_intercept=False)
        model.fit(data.X, one_pair_a_row(data.ranks, run))
        errors.append(lsr.expected_kendall_distance(CAFE.weights, model.coef_))
        found.append(getattr(model, "noise_", ""))
    return np.array(errors), found


def _flips(share: float) -> tuple[np.ndarray, np.ndarray]:
    """In each band of `GAPS`: the mean gap, and the mean chance of a flip."""
    data, (first, second) = _reports(share, 0), pairs(CAFE.k)
    gaps = np.abs(data.X @ (CAFE.weights[first] - CAFE.weights[second]).T)
    count, total, flips = (
        np.histogram(gaps, GAPS, weights=w)[0] for w in (None, gaps, data.flip_probabilities())
    )
    return total / count, flips / count


def contest(settings: Values) -> Drawing:
    shown = [name for name in RANKERS if settings.test or name != "joint"]
    errors = {name: _runs(name, settings.share)[0] for name in shown}
    numbers, bars = [], []
    for place, name in enumerate(shown):
        (mean, low, high), (_, title, colour) = mean_with_ends(errors[name]), RANKERS[name]
        note = f"95%: {percent(low)}–{percent(high)}"
        numbers.append(Number(name, title, mean, percent(mean), note, colour, range=(low, high)))
        bars.append(Series("", [place], [mean], "bars", colour, [low], [high]))
    gaps, flips = _flips(settings.share)
    charts = [
        Chart(
            "How often a pair is flipped",
            Axis("Gap between the two true scores", low=0),
            Axis("Chance of a flip", low=0, high=0.55, unit="%"),
            [
                Series("a coin toss", y=[0.5], mark="rule", colour="bound", dash=(6, 4)),
                Series("Bradley-Terry expects", GAPS, expit(-GAPS), colour="logistic", dash=(2, 3)),
                Series("these customers", gaps, flips, "dots", "noise"),
            ],
            f"Near a tie, {percent(flips[0])} of pairs are flipped, and the share falls as the gap grows.",
        ),
        Chart(
            "Error, with 95% intervals: lower is better",
            Axis("", names=[RANKERS[name][1] for name in shown]),
            Axis("Pairs in the wrong order", low=0, high=0.018, unit="%"),
            bars,
            ", ".join(f"{each.label} {each.text}" for each in numbers) + ".",
        ),
    ]
    # Both learn from the same reports, so they are compared run by run.
    _, low, high = mean_with_ends(errors["bradley_terry"] - errors["strip"])
    facts = {"customers": CUSTOMERS, "runs": RUNS, "limit": ETA, "near": flips[0]}
    if settings.test:
        facts["found_bounded"] = _runs("joint", settings.share)[1].count("bounded")
    winner = "strip" if low > 0 else "bradley-terry" if high < 0 else "neither"
    caption = (
        f"Each error is the mean of {RUNS} runs, in which {CUSTOMERS:,} customers compare one pair each."
    )
    return Drawing(numbers=numbers, caption=caption, charts=charts, facts=facts, words={"winner": winner})


_SETTINGS = [
    Real(
        "share",
        "Customers with near-tie noise",
        0,
        [at / 20 for at in range(21)],
        percent=True,
        help="Their flips are as Bradley-Terry assumes. The others have Mallows noise.",
    ),
    Flag("test", "Add our joint ranker", False, help="It tests which noise it has"),
]
CONTEST = View("Two kinds of noise", contest, _SETTINGS)
