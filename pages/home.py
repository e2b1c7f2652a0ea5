from lsr.ui import page
from lsr.ui.experiment import experiment_controls, offer_sample
from lsr.ui.figure import Number, figure, interval, percent
from lsr.ui.views.home import overview

page.lead(
    "At each point x, a hidden matrix W\\* ranks k labels by their scores W\\*x. We must learn it from N "
    "noisy rankings. **Drag a lettered row of W\\*, or slide η and N.**"
)
experiment = experiment_controls(offer_weights=True)
result = overview(experiment)

if result.proper is None:
    proper = Number(
        "Error of one matrix (proper)", "–", "a large solve: start it on the Proper page", "proper"
    )
else:
    note = "exact; the cones had to be relaxed" if result.relaxed else "exact"
    proper = Number("Error of one matrix (proper)", percent(result.proper), note, "proper")
    page.facts(proper=result.proper)
page.facts(halfspaces=result.halfspaces, repaired=result.repaired.value)
figure(
    "home",
    result.picture,
    numbers=[
        Number("Error of the halfspaces", percent(result.halfspaces), "of pairs wrong at a new x"),
        Number(
            "Error after repairing cycles",
            percent(result.repaired.value),
            interval(result.repaired),
            "improper",
        ),
        proper,
    ],
)

k, d = experiment.k, experiment.d
pair_count = len(experiment.pair_names)
page.prose(f"""
    ### From rankings to a matrix
    Each label has a row of W\\*, and at a point x the label whose row points furthest along x comes
    first. The points are Gaussian. Noise then shuffles each ranking, flipping no pair with a chance
    above η = {experiment.eta:g}.

    1. **One halfspace a pair.** "A before B" holds exactly where (row A − row B)·x > 0. So each pair is a
       noisy two-class problem, and its boundary is learned alone. There are {pair_count} of them.
    2. **Repair.** Boundaries learned apart can disagree: A before B, B before C, C before A. Reversing
       a few of those verdicts gives a ranking again. This is the paper's Algorithm 1. It is *improper*:
       its answer is not a matrix.
    3. **Compress.** A cone program finds one {k}×{d} matrix that nearly agrees with every halfspace.
       This is Algorithm 2, the *proper* learner.

    *Error* is the share of pairs that a ranker orders differently from W\\*, averaged over a new x: the
    expected Kendall distance to the **clean** ranking. It falls to zero as N grows. The distance to the
    noisy rankings never does.

    The paper is *Linear Label Ranking with Bounded Noise*, by Fotakis, Kalavasis, Kontonis and Tzamos
    (NeurIPS 2022).
""")
page.show_code(
    experiment.code(),
    """
    from lsr.cycles import repaired_error

    normals = lsr.learn_halfspaces(data.X, data.ranks)
    print("after repair", repaired_error(W, normals).value)
    """,
    """
    proper = lsr.compress(normals)
    print("one matrix", lsr.expected_kendall_distance(W, proper.weights))
    """
    * (result.proper is not None),
)
offer_sample(experiment)
