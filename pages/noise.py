from lsr.ui import page
from lsr.ui.experiment import NOISE_TITLES, experiment_controls, offer_sample
from lsr.ui.figure import Number, figure, percent
from lsr.ui.views.noise import noise_view

MODELS = {
    "mallows": "Each pair out of order multiplies a ranking's chance by η/(1−η). Neighbours flip with "
    "chance η, and labels further apart less often.",
    "btm": "Labels have strengths that fall geometrically with their true place, and a ranking's chance is "
    "the product of the winners' strengths over all pairs. The ratio is solved for, to give η.",
    "plackett-luce": "Labels are drawn one after another, each in proportion to a weight that shrinks by "
    "η/(1−η) with every true place.",
    "reversal": "With chance η the whole ranking is reversed. Every pair flips equally often everywhere.",
    "wedge": "Reversal, but only in two opposite quarters of the space. The noise is lopsided on purpose, "
    "to drag a careless learner sideways.",
    "decoy": "With chance η the ranking comes from another matrix. A pair can flip only where the two "
    "matrices disagree on it.",
}

page.lead(
    "*Bounded* means that at any x, any pair is flipped with a chance of at most η < ½. "
    "**Raise N until the dots settle on the exact rates, then change the model.**"
)
experiment = experiment_controls()
view = noise_view(experiment)
measured, low, high, exact = (float(values[0]) for values in vars(view.overall).values())
page.facts(changed=view.changed, flipped=measured, eta=experiment.eta)
figure(
    "noise",
    view.picture,
    numbers=[
        Number("Rankings changed in this sample", percent(view.changed), f"of {experiment.n:,}"),
        Number("Pairs flipped", percent(measured), f"95%: {percent(low)}–{percent(high)}", "improper"),
        Number("Expected at these points", percent(exact), "exact", "ink"),
        Number("The bound η", f"{experiment.eta * 100:g}%", "for every pair, at every x", "wrong"),
    ],
)

page.prose(f"""
    ### {NOISE_TITLES[experiment.noise]} noise
    {MODELS[experiment.noise]}

    Every model here is calibrated so that η is its largest flip chance (Definition 1). A pair's
    *average* rate can be well below η, because the pair is not at its most fragile everywhere. The
    *exact* rate is that average, over the points of this sample. About one interval in twenty misses it.

    The bound limits each pair, not the whole ranking: here {percent(view.changed)} of the rankings
    are changed. Yet at every x each pair is right more often than wrong, and that is all a learner needs.
""")
page.show_code(
    experiment.code(),
    """
    print("pairs flipped", lsr.kendall_distance(data.ranks, data.clean_ranks).mean())
    print("expected", data.flip_probabilities().mean())
    """,
)
offer_sample(experiment)
