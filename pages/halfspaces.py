from dataclasses import replace

from lsr.rankings import halfspace_error, pair_normals
from lsr.ui import page, settings
from lsr.ui.controls import Controls
from lsr.ui.experiment import Experiment, experiment_controls
from lsr.ui.figure import Number, figure, percent
from lsr.ui.views import bias, halfspaces

VIEWS = {"learn": "Watch it learn", "all": "All pairs", "bias": "Why logistic fails", "decoy": "Noise past ½"}
LEADS = {
    "learn": "Each pair is a two-class problem with a straight boundary, whose normal w we learn from noisy "
    "verdicts y = ±1. **Press Play, pick another pair, then raise N.**",
    "all": "Each pair's boundary is learned alone; the shaded wedges are where it is wrong. "
    "**Raise N into the thousands, and see whose wedges close.**",
    "bias": "Logistic regression heads for the mean of y·x, where y = ±1 says who won. "
    f"This view always uses {bias.BIAS_N:,} samples. **Change the noise model.**",
    "decoy": f"A share of {bias.DECOY_N:,} rankings comes from a second matrix, the decoy. "
    "**Slide that share across ½.**",
}
UNUSED = {"bias": ("n",), "decoy": ("n", "eta", "noise")}
IMPORTS = """
    from lsr.learn.logistic import logistic_halfspaces
    from lsr.rankings import angles, pair_normals
"""


def choose_pair(row: Controls, experiment: Experiment, default: int) -> int:
    names = experiment.pair_names
    return names.index(row.menu("pair", "Pair", names[default], dict(zip(names, names, strict=True))))


def watch(experiment: Experiment, learner: str, pair: int) -> None:
    errors, one = (
        halfspaces.learning(experiment, learner).errors,
        halfspaces.pair_view(experiment, learner, pair),
    )
    name, title = experiment.pair_names[pair], halfspaces.LEARNERS[learner].lower()
    page.facts(learner=errors[pair], logistic=one.logistic)
    figure(
        "halfspace",
        {
            **one.picture,
            "k": experiment.k,
            "pair": pair,
            "errors": errors,
            "logisticError": one.logistic,
            "learner": title,
        },
        numbers=[
            Number(f"Error on {name}: {title}", percent(errors[pair]), "exact", "improper"),
            Number(f"Error on {name}: logistic regression", percent(one.logistic), "exact", "logistic"),
            Number(f"Mean error over all pairs, ε′: {title}", percent(errors.mean()), "exact"),
        ],
    )
    page.prose(f"""
        ### Look only near the boundary
        Keep just the verdict on {name} from each ranking, y = ±1. That is a two-class problem whose true
        boundary has the normal row {name[0]} minus row {name[1]} of W\\*, and whose labels are flipped with
        a chance of at most η. A normal w at an angle θ from the true one gives the wrong verdict on a share
        θ/180° of new points.

        Points far from the boundary say little about where it lies, and their noise pulls w sideways. So both
        learners here narrow a band round the boundary, and listen only inside it. *Online band updates*
        follow Zhang, Shen and Awasthi, the paper's choice (Lemma 6). The *shrinking sigmoid* follows
        Diakonikolas, Kontonis, Tzamos and Zarifis, and is what the other pages use.

        With a few dozen points, chance matters more than bias, and logistic regression often wins. Raise N
        into the thousands to see it stall.
    """)
    page.show_code(
        experiment.code(),
        IMPORTS,
        f"""
        truth = pair_normals(W)[{pair}]
        learned = lsr.learn_halfspaces(data.X, data.ranks, method="{learner}")[{pair}]
        logistic = logistic_halfspaces(data.X, data.ranks[:, {halfspaces.pair_columns(experiment, pair)}])[0]
        print("learned", angles(learned, truth) / np.pi)
        print("logistic", angles(logistic, truth) / np.pi)
        """,
    )


def all_pairs(experiment: Experiment, learner: str) -> None:
    result, logistic = halfspaces.learning(experiment, learner), halfspaces.all_logistic(experiment)
    title = halfspaces.LEARNERS[learner]
    numbers = [Number(f"Mean error, ε′: {title.lower()}", percent(result.errors.mean()), "exact", "improper")]
    page.facts(learner=result.errors.mean())
    if logistic is not None:
        error = halfspace_error(experiment.weights, logistic)
        numbers.append(Number("Mean error: logistic regression", percent(error), "exact", "logistic"))
        page.facts(logistic=error)
    picture = {
        "k": experiment.k,
        "errors": result.errors,
        "truth": pair_normals(experiment.weights)[:, :2],
        "learned": result.steps[-1].normals[:, :2],
        "logistic": None if logistic is None else logistic[:, :2],
        "slice": experiment.slice_note,
        "learner": title,
    }
    figure("all-pairs", picture, numbers=numbers)
    page.prose("""
        ### Every wedge is an error
        Between a learned line and its true one lies the set of points on which that pair comes out wrong.
        As N grows, the blue wedges close. Logistic regression's stop closing, under any noise
        that is lopsided about the true normal.
    """)
    page.show_code(
        experiment.code(),
        f"""
        from lsr.rankings import halfspace_error

        normals = lsr.learn_halfspaces(data.X, data.ranks, method="{learner}")
        print("learned", halfspace_error(W, normals))
        """,
    )


def why_biased(experiment: Experiment, pair: int) -> None:
    large = replace(experiment, n=bias.BIAS_N)
    lesson = bias.bias(large, pair)
    page.facts(**lesson.degrees)
    figure(
        "bias",
        {**lesson.picture, "name": experiment.pair_names[pair]},
        numbers=[
            Number(
                "Tilt of the mean of y·x",
                f"{lesson.degrees['mean']:.2f}°",
                f"chance alone: about {lesson.degrees['chance']:.1f}°",
                "logistic",
            ),
            Number("Tilt of logistic regression", f"{lesson.degrees['logistic']:.2f}°", "", "logistic"),
            Number("Tilt left after narrowing the band", f"{lesson.degrees['band']:.2f}°", "", "improper"),
        ],
    )
    page.prose("""
        ### Lopsided noise tilts the average
        Write y = ±1 for the pair's verdict. For Gaussian x, logistic regression converges to the direction
        of the mean of y·x. Without noise, that is the true normal, because the pulls to its left and right
        cancel. A flipped point pulls the opposite way. If flips are commoner on one side, the mean tilts,
        and more data only makes it surer of the tilt.

        No adversary is needed. Under Mallows noise a pair flips more often where few labels lie between
        its two, and that depends on the angle of x. Plain reversal is even-handed, and leaves only chance.

        In a narrow band, what the noise can pull sideways shrinks with the band, and the tilt goes with
        it. The sample here is large, so that chance does not hide the bias.
    """)
    page.show_code(
        large.code(),
        IMPORTS,
        f"""
        ranks, truth = data.ranks[:, {halfspaces.pair_columns(experiment, pair)}], pair_normals(W)[{pair}]
        print("logistic, degrees", np.degrees(angles(logistic_halfspaces(data.X, ranks)[0], truth)))
        print("narrowed, degrees", np.degrees(angles(lsr.learn_halfspaces(data.X, ranks)[0], truth)))
        """,
    )


def past_one_half(experiment: Experiment, pair: int, share: float) -> None:
    lesson = bias.decoy(experiment, pair, share)
    page.facts(**lesson.degrees, share=share)
    inside = share < 0.5
    figure(
        "decoy",
        {**lesson.picture, "labels": halfspaces.pair_columns(experiment, pair)},
        numbers=[
            Number("Angle from the truth", f"{lesson.degrees['truth']:.2f}°", "", "improper"),
            Number("Angle from the decoy", f"{lesson.degrees['from_decoy']:.2f}°", "", "wrong"),
            Number(
                f"A decoy share of {share:.0%} is",
                "inside the model" if inside else "outside the model",
                "" if inside else "η must be below ½",
                "" if inside else "wrong",
            ),
        ],
    )
    page.prose("""
        ### Why η must stay below ½
        Here a share of the rankings comes from a second matrix, the decoy. Below ½, the truth wins the vote
        at every x, and the learner finds it, though the closer the vote, the more data that takes. Above ½,
        the very same data is the *decoy's* rankings under bounded noise, so the learner is right to find
        the decoy. No method could tell the two stories apart.

        The share is a control of this view alone: everywhere else, η stays below ½.
    """)
    page.show_code(
        experiment.code(sampled=False),
        f"""
        from lsr.rankings import angles, pair_normals
        from lsr.sampling import sample_with_decoy

        data = sample_with_decoy(W, {bias.DECOY_N}, share={share}, seed={experiment.seed})
        learned = lsr.learn_halfspaces(data.X, data.ranks[:, {halfspaces.pair_columns(experiment, pair)}])[0]
        print("degrees from the truth", np.degrees(angles(learned, pair_normals(W)[{pair}])))
        """,
    )


view = settings.choice("view", "learn", VIEWS)
page.lead(LEADS[view])
experiment = experiment_controls(unused=UNUSED.get(view, ()))
with Controls("halfspaces") as row:
    row.tabs("view", "View", "learn", VIEWS)
    if view in ("learn", "all"):
        learner = row.menu("learner", "Learner", "sigmoid", halfspaces.LEARNERS)
    if view == "learn":
        pair = choose_pair(row, experiment, 0)
    elif view == "bias":
        pair = choose_pair(row, experiment, bias.most_tilted_pair(replace(experiment, n=bias.BIAS_N)))
        row.button("Make it stark", {"noise": "wedge", "eta": 0.4, "pair": None})
    elif view == "decoy":
        experiment = Experiment(d=experiment.d, k=experiment.k, seed=experiment.seed, w=experiment.w)
        pair = choose_pair(row, experiment, bias.clearest_decoy_pair(experiment))
        share = row.real("share", "Decoy share", 0.7, [step / 50 for step in range(51)])

if view == "learn":
    watch(experiment, learner, pair)
elif view == "all":
    all_pairs(experiment, learner)
elif view == "bias":
    why_biased(experiment, pair)
else:
    past_one_half(experiment, pair, share)
