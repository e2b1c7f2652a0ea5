from collections.abc import Callable

import streamlit as st

from lsr.learn.sweep import LADDER, LEARNERS, Run, Setting, runs_csv, runs_needed, search, sufficient_n, sweep
from lsr.sampling import MARGINALS
from lsr.ui import page, settings
from lsr.ui.charts import charts
from lsr.ui.controls import Controls
from lsr.ui.experiment import SIZES, Experiment, noise_control, problem_controls
from lsr.ui.jobs import Job, watch
from lsr.ui.views import samples

VIEWS = {"n": "By N", "d": "By d", "k": "By k", "eta": "By η", "enough": "Enough N?"}
LEADS = {
    "n": "The theorems say that error falls as 1/N. Under most noise, logistic regression stops falling. "
    "**Try wedge noise, then reversal.**",
    "d": "The theorems say that error grows at most as d. **Raise N: see which curves come down.**",
    "k": "Kendall error may grow only as log k, and top-r error as k. **Switch the error to top-r.**",
    "eta": "The theorems let error grow as (1−2η)⁻⁶, a worst case. **Compare the noise models.**",
    "enough": "Which N keeps the error within ε, in all but a share δ of runs? **Halve ε: N about doubles.**",
}
SLOPES = {
    "n": "A slope is of log error against log N, from N = {start:,} on: −1 means that twice the data halves "
    "the error, and 0 that more data does not help.",
    "d": "A slope is of log error against log d: 1 means that twice the features double the error.",
    "k": "A slope is of log error against log k. It can be negative, as more labels give more pairs to pin "
    "each row of W down.",
    "eta": "A power is the slope of log error against log 1/(1−2η). The theorems allow 6.",
}
MEASURES = {"kendall": "Kendall", "top": "Top-r"}
FEATURES = {name: name.capitalize() for name in MARGINALS}
EPSILONS = [0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2]
DELTAS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5]
HEIGHT = 0.86


def shared_controls(view: str) -> tuple[Experiment, int, int]:
    """The shared experiment, less what is being swept; this page's own N; and the number of seeds."""
    base, size, seeds = Experiment(), 0, 0
    with Controls("experiment") as row:
        d, k, eta = problem_controls(row, unused=[view])
        stops = [n for n in SIZES if n >= 100]
        if view == "n":
            size = row.integer("largest", "Largest N", 10_000, stops, help="Where the sweep ends")
        elif view != "enough":
            size = row.integer("size", "Samples N", 2000, stops, help="How many noisy rankings each run sees")
        noise = noise_control(row, 0 if view == "k" else k)
        if view != "enough":
            seeds = row.integer(
                "seeds", "Seeds", 5, range(1, 51), help="Each has its own W* and its own sample"
            )
        seed = row.seed("seed", "First seed", base.seed)
    settings.pin({"d": d, "k": k, "eta": eta, "noise": noise, "seed": seed})
    return Experiment(d, k, eta, noise, seed=seed), size, seeds


def follow(
    work: Job[Run | None], draw: Callable[[], None], progress: Callable[[], tuple[float, str]]
) -> None:
    def explained() -> tuple[float, str]:
        share, text = progress()
        return share, text if work.running else f"{text}. Paused: what is done is kept."

    with st.container():
        watch(work, draw, explained)
    name = "Download the runs so far (CSV)"
    st.download_button(name, lambda: runs_csv(samples.done(work)), "runs.csv", "text/csv", on_click="ignore")


def show_sweep(base: Setting, over: str, seeds: range) -> None:
    values = samples.swept_values(base, over)
    work = samples.start((base, over, values, seeds), sweep(base, over, values, seeds, samples.shared_trial))
    total, start = len(LEARNERS) * len(values) * len(seeds), samples.fitted_from(over, values)

    def draw() -> None:
        runs = samples.done(work)
        numbers, facts = samples.sweep_numbers(runs, over, values)
        if len(runs) == total:
            page.facts(**facts)
        charts("sweep", *samples.sweep_charts(runs, base, over, values), numbers=numbers, height=HEIGHT)

    follow(work, draw, lambda: ((count := len(samples.done(work))) / total, f"{count:,} of {total:,} runs"))
    page.prose(f"""
        ### Reading the curves
        Each run draws a true matrix W\\* and a noisy sample. A line is the mean over the seeds, and its band
        holds their middle 80%. {SLOPES[over].format(start=start)} The ± is a 95% interval over the seeds.

        *Improper* (Algorithm 1) learns a halfspace for each pair and repairs their tournament. *Logistic*
        does the same with logistic regression, which stalls under any noise that is lopsided, Mallows
        included; under plain reversal it falls as 1/√N. *Proper* (Algorithm 2) compresses the halfspaces to
        one matrix. *Joint* is ours, not the paper's: it then refines that matrix on all pairs at once.
    """)
    explain_theorems(
        f"The dashed guide is that shape, with δ = {samples.SHAPE_DELTA}, slid to start at the first "
        "improper point: it is no bound. The second chart divides by the shape, so a level line follows it "
        "and a falling one does better."
    )
    page.show_code(f"""
        from lsr.learn.sweep import LEARNERS, Setting, slope, sweep

        setting = {base}
        runs = list(sweep(setting, "{over}", {list(values)}, seeds={seeds}))
        for learner in LEARNERS:
            print(learner, slope(runs, learner, "{over}", start={start})[0])
    """)


def show_search(base: Setting, learner: str, epsilon: float, delta: float, seed: int) -> None:
    question = (base, learner, epsilon, delta, seed)
    work = samples.start(question, search(*question, samples.shared_trial))

    def draw() -> None:
        ended, runs = work.finished and not work.error, samples.done(work)
        if found := sufficient_n(runs, epsilon, delta):
            page.facts(enough=found)
        chart = samples.search_chart(runs, base, learner, epsilon, delta)
        charts(
            "search", chart, numbers=samples.search_numbers(runs, base, epsilon, delta, ended), height=HEIGHT
        )

    def progress() -> tuple[float, str]:
        sizes = [run.setting.n for run in samples.done(work)] or [LADDER[0]]
        count, needed = sizes.count(sizes[-1]), runs_needed(delta)
        return count / needed, f"N = {sizes[-1]:,}: run {count} of {needed}"

    follow(work, draw, progress)
    page.prose(f"""
        ### Finding N by experiment
        The goal is an error of at most ε = {100 * epsilon:g}%, missed with a chance of at most δ = {delta:g}.
        Each N gets up to {runs_needed(delta)} runs, each with its own true matrix and sample, and is given up
        at its second miss. An N that misses more often than δ passes that test at most 1 time in 20. So the
        answer leans to the safe side, and a somewhat smaller N may do too. With logistic regression, lopsided
        noise and a small ε, no N is enough.
    """)
    explain_theorems("The number above is that shape with the constant and the hidden logarithms left out.")
    page.show_code(f"""
        from lsr.learn.sweep import Setting, search, sufficient_n

        setting = {base}
        runs = search(setting, "{learner}", epsilon={epsilon}, delta={delta}, first_seed={seed})
        print("the N that sufficed", sufficient_n(runs, epsilon={epsilon}, delta={delta}))
    """)


def explain_theorems(drawn: str) -> None:
    page.prose(rf"""
        ### What the theorems promise
        For Gaussian x, an error of at most ε with probability 1 − δ needs no more samples than

        $\tilde O\left(\dfrac{{d\,\log(k/\delta)}}{{\varepsilon\,(1-2\eta)^6}}\right)$ in Kendall distance
        (Theorem 1), and $\tilde O\left(\dfrac{{d\,k\,r\,\log(1/\delta)}}{{\varepsilon\,(1-2\eta)^6}}\right)$
        in top-r disagreement (Theorem 2).

        **Their constants are unknown**, and Õ hides logarithms too, so only the shape can be compared.
        {drawn} **(1−2η)⁻⁶ is a worst case** over all bounded noise, as far as the proof can tell; *By η*
        measures the power for this noise. Uniform, Laplace and ball features are log-concave, the case of
        Remark 2.

        ### What is measured
        Error is against the *clean* ranking at a new x. Kendall error is the share of pairs in the wrong
        order; top-r error is the chance that the first r places are not exactly right. The Kendall error of a
        matrix is exact for Gaussian and ball features. The rest is estimated from points drawn where some
        pair is wrong, and that estimate's own noise is part of the spread between the seeds.
    """)


view = settings.choice("view", "n", VIEWS)
page.lead(LEADS[view])
experiment, size, seed_count = shared_controls(view)
with Controls("samples") as row:
    row.tabs("view", "View", "n", VIEWS)
    marginal = row.menu("features", "Features", "gaussian", FEATURES, help="The distribution of x")
    r = None
    if (
        row.menu("error", "Error", "kendall", MEASURES, help="Pairs in the wrong order, or a wrong top r")
        == "top"
    ):
        r = row.integer("r", "Places r", 1, range(1, (6 if view == "k" else experiment.k) + 1))
    if view == "enough":
        learner = row.menu("learner", "Learner", "proper", samples.TITLES)
        epsilon = row.real("epsilon", "Error ε", 0.01, EPSILONS, help="The error that is good enough")
        delta = row.real("delta", "Risk δ", 0.1, DELTAS, help="The share of runs that may miss it")

setting = Setting(
    experiment.d, experiment.k, experiment.eta, experiment.noise, marginal, r, size or LADDER[0]
)
if view == "enough":
    show_search(setting, learner, epsilon, delta, experiment.seed)
else:
    show_sweep(setting, view, range(experiment.seed, experiment.seed + seed_count))
