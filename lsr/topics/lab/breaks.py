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
    "stretched": "these tastes are not spread equally in all directions.",
    "shifted": "these tastes are not centred.",
    "heavy": "a few of these customers lie too far out.",
    "clustered": "these customers come in separate groups.",
    "painted": "painted tastes are not Gaussian.",
}


def _under_known_noise(settings: Values, broken: Break) -> Iterator[Drawing]:
    """A plugin's noise may break the theorem where this view does not."""
    if broken.verdict != "No" and not NOISE_MODELS[settings.noise].exact:
        broken = replace(broken, verdict="Unknown", why="it is not known whether this noise is bounded.")
    return bench(settings, broken)


def features(settings: Values) -> Iterator[Drawing]:
    name = settings.features
    if name == "gaussian":
        verdict, why = "Yes", "these tastes are Gaussian."
    elif name in _NOT_COVERED:
        verdict, why = "No", _NOT_COVERED[name]
    elif MARGINALS[name].covered:
        verdict, why = "By Remark 2", "these tastes form one centred, even hump with light tails."
    else:
        verdict, why = "Unknown", "it is not known whether these tastes are isotropic and log-concave."
    broken = Break(
        {"marginal": name}, "with Gaussian tastes", verdict, why, {"about": "tastes"}, ["whitened"]
    )
    if name == "painted":
        painting = {name: Painted(settings.dabs or FIRST_PAINTING)}
        shows = {"about": "tastes", "dabs": settings.dabs or (), "most_dabs": MOST_DABS}
        broken = replace(broken, changes={"marginal": painting}, shows=shows)
    buttons = [Button("Paint your own", {"features": "painted", "dabs": None}, "Starts a new painting")]
    if name == "painted" and settings.dabs:
        buttons.append(Button("Start again", {"dabs": None}))
    return _under_known_noise(settings, replace(broken, buttons=buttons))


def noise(settings: Values) -> Iterator[Drawing]:
    model: NearTies | Region
    shows: dict[str, object] = {"about": "flips"}
    if settings.flips == "ties":
        model, columns, verdict = NearTies(settings.blur), {"blur": settings.blur}, "No"
        why = "as two scores near a tie, the chance of a flip nears 50%."
    else:
        model, columns, worst = (
            Region(settings.rate),
            {"rate": settings.rate},
            max(settings.rate, settings.eta),
        )
        shows |= {"region": tuple(REGION), "rate": settings.rate}
        verdict = "Yes" if worst < 0.5 else "No"
        if worst < 0.5:
            why = f"no pair is flipped more than {100 * worst:.10g}% of the time."
        elif worst == 0.5:
            why = (
                "in the outlined sectors each pair's verdict is a coin toss. "
                "A whole report there is the true ranking or its reverse, so it still reveals the lines."
            )
        else:
            why = "in the outlined sectors most reports are the wrong way round."
    changes = {"noise": {settings.flips: model}}
    rivals = ["logistic"] if settings.flips == "ties" else []
    broken = Break(changes, "with Mallows noise", verdict, why, shows, rivals, columns)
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
    verdict, why = "Yes", "with no bend, the true scores are linear."
    if settings.bend:
        verdict, why = "No", "the true scores are not linear, so no arrows rank every customer rightly."
    changes, rivals = {"bend": settings.bend}, ["curved"] if settings.curved else []
    return _under_known_noise(
        settings, Break(changes, "with no bend", verdict, why, {"about": "bend"}, rivals)
    )


def partial(settings: Values) -> Iterator[Drawing]:
    if settings.seen == "top":
        changes, whole = {"top": settings.top}, settings.top >= settings.k - 1
        why = "reports are not whole" + (", and noise decides which pairs are seen." if settings.eta else ".")
    else:
        changes, whole = {"shown": settings.shown}, settings.shown == settings.k
        seen = percent(settings.shown * (settings.shown - 1) / (settings.k * (settings.k - 1)))
        why = (
            f"reports are not whole. But each pair is in a random {seen} of them, which only costs customers."
        )
    verdict, why = ("Yes", "these reports still give away the whole ranking.") if whole else ("No", why)
    return _under_known_noise(
        settings, Break(changes, "with whole reports", verdict, why, {"about": settings.seen})
    )


def _read_dabs(text: str, _: Values) -> tuple[float, ...]:
    numbers = parse_numbers(text)
    if len(numbers) % 2 or len(numbers) > 2 * MOST_DABS or max(map(abs, numbers)) > REACH:
        raise ValueError(f"it needs x and y, from −{REACH} to {REACH}, for at most {MOST_DABS} dabs")
    return tuple(numbers)


def _marginals(_: Values) -> dict[str, str]:
    return {**{name: marginal.title for name, marginal in MARGINALS.items()}, "painted": "Painted by you"}


FEATURES = View(
    "Other tastes",
    features,
    bench_settings(
        Choice("features", "Spread of tastes", "stretched", _marginals, help="The distribution of x"),
        Placed(
            "dabs",
            "Painting",
            None,
            _read_dabs,
            help="x and y of each dab of the brush",
            by_hand="Your painting",
        ),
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
            {"region": "Heavy in two sectors", "ties": "Near 50% at ties"},
            help="How the bound on the noise is broken",
        ),
        Real(
            "rate",
            "Reversed in the sectors",
            0.7,
            [step / 20 for step in range(21)],
            percent=True,
            help="The chance of a reversed ranking inside the sectors; outside it is η",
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
    "Bent scores",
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
    ),
)
PARTIAL = View(
    "Partial reports",
    partial,
    bench_settings(
        Choice(
            "seen",
            "Customers report",
            "top",
            {"top": "Their first r places", "pairs": "A few random drinks"},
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
            "Drinks compared",
            2,
            lambda settings: range(2, settings.k + 1),
            help="How many random drinks each report orders; 2 is a single pair",
            shown=lambda settings: settings.seen == "pairs",
        ),
    ),
)
