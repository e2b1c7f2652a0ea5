"""The four assumptions, each broken in a view of its own."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lsr.experiments.boundedness import check_noise
from lsr.experiments.breaks import REGION, NearTies, Painted, Region
from lsr.figures.drawing import Button, Drawing, Number
from lsr.figures.formats import percent
from lsr.figures.request import View
from lsr.figures.settings import Choice, Flag, Placed, Real, Values, Whole, parse_numbers
from lsr.marginals import MARGINALS
from lsr.noise import NOISE_MODELS
from lsr.topics.cafe.experiment import Experiment
from lsr.topics.lab.bench import REACH, Break, bench, bench_settings

MOST_DABS = 200
_ARC = np.linspace(-2.7, 0.9, 24)
FIRST_PAINTING = tuple(
    (np.column_stack([np.cos(_ARC), np.sin(_ARC)]) * 1.7 + [0, 0.4]).round(2).ravel().tolist()
)
_NOT_COVERED = {
    "stretched": "These features are not equally spread in all directions, though rescaling can make them so.",
    "shifted": "The theorem needs features that are centred on the origin.",
    "heavy": "Tails this heavy are not log-concave, so neither the theorem nor Remark 2 covers them.",
    "clustered": "Separate clusters are not log-concave, and leave a boundary free to lie anywhere between them.",
}


def _under_known_noise(settings: Values, broken: Break) -> Iterator[Drawing]:
    """A plugin's noise may break the theorem where this view does not."""
    if broken.applies and not NOISE_MODELS[settings.noise].exact:
        broken = replace(broken, applies=None, why="The theorem applies only if this noise is bounded.")
    return bench(settings, broken)


def features(settings: Values) -> Iterator[Drawing]:
    name, rankers = settings.features, ("logistic", "proper", "whitened")
    if name == "painted":
        why = "The theorem promises nothing for points of just any shape."
        shows = {"dabs": settings.dabs or (), "most": MOST_DABS, "reach": REACH}
        again = [Button("Start again", {"dabs": None})] if settings.dabs else []
        painting = Painted(settings.dabs or FIRST_PAINTING)
        return bench(
            settings, Break({"marginal": {name: painting}}, False, why, rankers, shows, buttons=again)
        )
    paint = Button("Paint your own", {"features": "painted"})
    applies: bool | None
    if name == "gaussian":
        applies, why = True, "Gaussian features are the theorem's own case."
    elif MARGINALS[name].covered:
        applies, why = (
            True,
            "These features are isotropic and log-concave, which the paper's Remark 2 covers.",
        )
    elif name in _NOT_COVERED:
        applies, why = False, _NOT_COVERED[name]
    else:
        applies, why = None, "The theorem applies if these features are isotropic and log-concave."
    return _under_known_noise(settings, Break({"marginal": name}, applies, why, rankers, buttons=[paint]))


def noise(settings: Values) -> Iterator[Drawing]:
    model: NearTies | Region
    if settings.flips == "ties":
        model = NearTies(settings.blur)
        why = "As two scores near a tie their flip chance nears ½, so no η below ½ bounds it."
        broken = Break({"noise": {"ties": model}}, False, why)
    else:
        model, worst = Region(settings.rate), max(settings.rate, settings.eta)
        if worst < 0.5:
            why = f"No flip chance is above {percent(worst)}, so this is still bounded noise."
        elif worst == 0.5:
            why = "In the outlined region a report is a coin toss, and says nothing."
        else:
            why = "In the outlined region the reversed ranking is the likelier one, so the data itself misleads."
        broken = Break({"noise": {"region": model}}, worst < 0.5, why, shows={"region": REGION})
    check = check_noise(model, Experiment.of(settings).weights, settings.eta, points=30, repeats=600)
    note = f"95%: {percent(check.low)}–{percent(check.high)}"
    rate = Number(
        "flip_rate",
        "Largest flip rate found",
        check.rate,
        percent(check.rate),
        note,
        range=(check.low, check.high),
    )
    return bench(settings, replace(broken, numbers=[rate]))


def bend(settings: Values) -> Iterator[Drawing]:
    rankers = ("logistic", "proper", "curved") if settings.curved else ("logistic", "proper")
    why = "The true scores are not linear in x, so no matrix ranks every point rightly."
    why = why if settings.bend else "With no bend the true scores are linear, as the theorem assumes."
    return _under_known_noise(settings, Break({"bend": settings.bend}, not settings.bend, why, rankers))


def partial(settings: Values) -> Iterator[Drawing]:
    if settings.seen == "top":
        changes, whole = {"top": settings.top}, settings.top >= settings.k - 1
        why = "The theorem assumes whole rankings."
        if settings.eta:
            why += " Here noise also decides which pairs are seen, so those can mislead."
    else:
        changes, whole = {"shown": settings.shown}, settings.shown == settings.k
        seen = percent(settings.shown * (settings.shown - 1) / (settings.k * (settings.k - 1)))
        why = (
            f"The theorem assumes whole rankings. But each pair is seen in a random {seen} of them, "
            "which only makes its sample that much smaller."
        )
    why = "That still gives away the whole ranking, as the theorem assumes." if whole else why
    return _under_known_noise(settings, Break(changes, whole, why, shows={"listed": settings.seen}))


def _read_dabs(text: str, _: Values) -> tuple[float, ...]:
    numbers = parse_numbers(text)
    if len(numbers) % 2 or len(numbers) > 2 * MOST_DABS or max(map(abs, numbers)) > REACH:
        raise ValueError(f"it needs x and y, from −{REACH} to {REACH}, for at most {MOST_DABS} dabs")
    return tuple(numbers)


def _marginals(_: Values) -> dict[str, str]:
    return {**{name: marginal.title for name, marginal in MARGINALS.items()}, "painted": "Painted by you"}


FEATURES = View(
    "Other features",
    features,
    bench_settings(
        Choice("features", "Features", "stretched", _marginals, help="The distribution of x"),
        Placed(
            "dabs",
            "Painting",
            None,
            _read_dabs,
            help="x and y of each dab of the brush",
            by_hand="Your painting",
        ),
        drawn=("whitened",),
    ),
)
NOISE = View(
    "Unbounded noise",
    noise,
    bench_settings(
        Choice(
            "flips",
            "Flips",
            "region",
            {"region": "Past ½ in a region", "ties": "Near ½ at ties"},
            help="How the bound on the noise is broken",
        ),
        Real(
            "rate",
            "Reversed in the region",
            0.7,
            [step / 20 for step in range(21)],
            percent=True,
            help="The chance of a reversed ranking inside the region; outside it is η",
            shown=lambda settings: settings.flips == "region",
        ),
        Real(
            "blur",
            "Blur",
            0.5,
            [0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2],
            help="The gap between two scores at which they are flipped 27% of the time",
            shown=lambda settings: settings.flips == "ties",
        ),
        without=("noise",),
    ),
)
BEND = View(
    "Bent truth",
    bend,
    bench_settings(
        Real(
            "bend",
            "Bend",
            0.5,
            [step / 10 for step in range(16)],
            help="The size of a quadratic term in each score",
        ),
        Flag("curved", "Try curved features", False, help="Features on which a linear ranker can bend"),
        drawn=("curved",),
    ),
)
PARTIAL = View(
    "Partial rankings",
    partial,
    bench_settings(
        Choice(
            "seen",
            "Seen",
            "top",
            {"top": "Only the top r", "pairs": "Only some pairs"},
            help="What is reported",
        ),
        Whole(
            "top",
            "Places r",
            1,
            lambda settings: range(1, settings.k + 1),
            help="How many of the first places are reported",
            shown=lambda settings: settings.seen == "top",
        ),
        Whole(
            "shown",
            "Labels compared",
            2,
            lambda settings: range(2, settings.k + 1),
            help="How many random labels each ranking orders; 2 is a single pair",
            shown=lambda settings: settings.seen == "pairs",
        ),
    ),
)
