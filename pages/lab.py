from lsr.marginals import MARGINALS
from lsr.ui import page, runs_file

LEADS = {
    "features": "So far the café's customers were a round, [Gaussian](#gaussian) cloud. Real ones are not. "
    "**Try other features, or paint your own.**",
    "noise": "So far every pair was reported rightly more often than not. Here that fails in places. "
    "**Slide the region's chance across 50%.**",
    "bend": "So far a drink's score grew in a straight line with each taste. Here the scores bend. "
    "**Raise the bend, then try curved features.**",
    "partial": "So far each customer ranked all the drinks. Most would name only a few. "
    "**Try reversal noise on the top r, then on random pairs.**",
    "whole": "To get *every* place right, Theorem 2 asks for about [d](#d)·[k](#k)² samples. The paper asks "
    "if a quick algorithm can do with d·k. **Add 32 to the values of k, or try wedge noise.**",
    "lemma": "Lemma 1 says that a small turn of the matrix seldom changes the [top r](#top-r), for Gaussian x. "
    "The paper asks if that holds for any isotropic log-concave x. **Raise d, or search for longer.**",
}
READING = """
    ### Reading the experiment
    One assumption is broken, and the others hold. The true [matrix](#matrix) is fixed, with d = 2, and each
    [seed](#seed) draws new data. Error is against the true ranking at new points of the same distribution.
    Tiles give it at the largest N. Bands are 95% [intervals](#interval) over the seeds, and the dashed line
    is the same ranker with nothing broken. Where a theorem does not apply, a ranker may still do well: it
    only has no promise.
"""
NOTES = {
    "features": """
        ### What the theorem needs of x
        The paper proves Theorem 1 for Gaussian x, and its Remark 2 extends both algorithms to x that is
        *isotropic* (centred, and equally spread in all directions) and *log-concave* (one hump, with tails that
        fall at least exponentially). For such x, a small angle between two boundaries means that few points
        lie between them, and the other way round.

        Between clusters a boundary can turn far without passing any point. Its halfspace is then right on the
        data but wrong in angle, and compression, which goes by angles, can spread that to the other pairs.
        *Whitened proper* is the library's `ProperRanker`: it rescales the features first, and afterwards
        checks its matrix at the sample's own points. That is ours, not the paper's.
    """,
    "noise": """
        ### Two ways past the bound
        *Past ½ in a region* reverses the whole ranking with the chance that you set inside two sectors, and
        with chance η outside. Above ½ a learner that believes the majority learns the wrong thing there.

        *Near ½ at ties* is Plackett-Luce on the scores themselves: the closer two scores, the nearer their
        order is to a coin toss. η then only sets the noise of the dashed line. Each pair follows exactly the
        model of [logistic regression](#logistic), so here that is the method to beat.

        The largest flip rate is measured by `lsr.check_noise`, which asks about the same points many times.
    """,
    "bend": """
        ### Bent scores
        Each score gains a random quadratic term, drawn for each seed, and the borders between favourites
        curve. A matrix has only straight borders, so its error stops at a floor that no data removes.

        *Curved features* describe a point by how near it is to each of up to 100 landmarks. A ranker that is
        linear in those can bend, but has more to learn. They are ours, and the theorem does not cover them.
    """,
    "partial": """
        ### Missing at random, or not
        With *only some pairs*, each ranking orders a few labels that are picked at random. That costs samples
        and nothing else.

        With *only the top r*, the other labels tie last, and a pair is seen only if noise leaves or puts one of
        its labels on top. Take two labels that are both truly low, under reversal: they are seen only when the
        ranking is reversed, and so always in the wrong order. The noise on what is seen is no longer bounded.
    """,
    "whole": """
        ### The question
        About dk samples are enough to learn the whole ranking if time does not matter. The paper's efficient
        algorithm is proved to need at most about dk², and its Section 1.2 leaves the gap open.

        If a ranker needs d·kᵃ/ε samples for an error of ε, then error × N/d grows as kᵃ. So an exponent of 1
        speaks for dk, and 2 for dk². N grows with k here, to keep the errors far from 100%. Each seed draws
        its own random matrix, with Gaussian x.

        *Joint* is ours: it refines the proper ranker's matrix on all pairs at once, and has no proof. A theorem
        would have to cover every matrix and every bounded noise, and this tries a few.
        `benchmarks/open_questions.py` takes the experiment to k = 50.
    """,
    "lemma": """
        ### The question
        Take two matrices in which no pair's boundary differs by more than a small angle. For Gaussian x, Lemma 1
        bounds the chance that their top r differ by k·r times that angle, up to logarithms. The *ratio* is the
        chance over that product. Section 1.3 of the paper asks whether it stays as small for every x that is
        *isotropic* (centred, and equally spread in all directions) and *log-concave* (one hump, light tails).

        For each point of the chart, a search starts from rows on circles and arcs, facing the distribution's
        axes and corners, and climbs by random changes. Its best pair of matrices is then measured on fresh
        points. The *spokes* are a control: they are isotropic but not log-concave, and show what a bad case
        looks like. A ratio that is larger by a constant factor does not contradict the lemma.
    """,
}

request = page.request()
page.lead(LEADS[request.view])
figure = page.show(request)
runs_file.offer(figure)

if request.view == "features" and (marginal := MARGINALS.get(request.values.features)):
    page.prose(f"**{page.as_text(marginal.title)}.** {page.as_text(marginal.description)}")
page.prose(NOTES[request.view])
if request.view not in ("whole", "lemma"):
    page.prose(READING)
page.prose("""
    ### Your own ranker, noise or features
    In Python, `lsr.sweep` runs any scikit-learn estimator on any noise and features that you write as
    functions. Whoever starts the app can add them to these menus with `lsr --plugins FILE.py`. The
    project's `docs/lab.md` shows how.
""")
page.remember("An assumption that fails takes the promise away. Only an experiment says what else it takes.")
page.show_code(figure)
