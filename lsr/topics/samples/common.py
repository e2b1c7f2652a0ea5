"""The settings and names that all views of the samples page have."""

from typing import Any

from lsr.figures.settings import Choice, Setting, Values, Whole
from lsr.marginals import MARGINALS
from lsr.noise import NOISE_MODELS
from lsr.topics.cafe.experiment import experiment_settings

MOST_PLACES_BY_K = 6


def problem_settings(swept: str = "") -> tuple[Setting, ...]:
    """The shared experiment less what is swept, the distribution of x, and which error is measured."""
    first_seed: dict[str, Any] = {
        "label": "First seed",
        "help": "Each seed has its own true arrows and its own customers",
    }
    return (
        *experiment_settings(without=("n", "w", swept), seed=first_seed),
        Choice(
            "features",
            "Spread of tastes",
            "gaussian",
            lambda _: {name: marginal.title for name, marginal in MARGINALS.items()},
            help="The distribution of the customers x",
            place="more",
        ),
        Choice(
            "error",
            "Count as wrong",
            "kendall",
            {"kendall": "Each wrong pair", "top": "Any slip in the first r places"},
            help="The share of pairs in the wrong order, or the chance of a wrong top r",
        ),
        Whole(
            "r",
            "Places r",
            1,
            lambda settings: range(1, getattr(settings, "k", MOST_PLACES_BY_K) + 1),
            help="How many of the first places must be right",
            shown=lambda settings: settings.error == "top",
        ),
    )


def places(settings: Values) -> int | None:
    """None for the Kendall error."""
    return int(settings.r) if settings.error == "top" else None


def column(settings: Values) -> str:
    return f"top{settings.r}" if settings.error == "top" else "kendall"


def measure(settings: Values) -> str:
    if settings.error == "kendall":
        return "pairs in the wrong order"
    slip = "the wrong favourite" if settings.r == 1 else f"a slip in the first {settings.r} places"
    return f"customers with {slip}"


def theorem(settings: Values) -> str:
    return "Theorem 2" if settings.error == "top" else "Theorem 1"


def beyond_theorem(settings: Values) -> list[str]:
    """A sentence if the theorem is not known to cover these features or this noise."""
    marginal = MARGINALS[settings.features]
    covered = marginal.covered if settings.error == "kendall" else settings.features == "gaussian"
    if not NOISE_MODELS[settings.noise].exact:
        return [f"{theorem(settings)} applies only if this noise is bounded."]
    return (
        []
        if covered
        else [f"{theorem(settings)} is not proved for this spread of tastes ({marginal.title})."]
    )
