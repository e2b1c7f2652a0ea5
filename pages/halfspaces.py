from lsr.topics.halfspaces.bias import BIAS_N, DECOY_N
from lsr.ui import page

LEADS = {
    "learn": "Noisy as they are, the rankings say for each customer which of two drinks won: a verdict y = ±1. "
    "The winners fill a [halfspace](#halfspace), so we learn its [normal](#normal) w, one pair at a time. "
    "**Press Play, pick another pair, then raise [N](#n).**",
    "all": "Every pair of drinks has a boundary of its own among the customers, and each is learned alone. "
    "The shaded wedges are where it is wrong. **Raise [N](#n) into the thousands, and see whose wedges close.**",
    "bias": "Why not learn a pair of drinks by plain [logistic regression](#logistic)? It heads for the mean of "
    f"y·x, where y = ±1 says who won, and noise can tilt that mean. This view always uses {BIAS_N:,} customers. "
    "**Change the noise to Reversal, then to Wedge.**",
    "decoy": f"Suppose that a share of {DECOY_N:,} customers rank by another café's [matrix](#matrix), the decoy. "
    "That is [bounded noise](#eta) only while they are a minority. **Slide the share across 50%.**",
}

request = page.request()
page.lead(LEADS[request.view])
figure = page.show(request)

if request.view == "learn":
    page.prose("""
        ### Look only near the boundary
        Keep just one pair's verdict from each ranking. That is a two-class problem: its true normal is the
        difference of the pair's rows of [W\\*](#matrix), and its answers are flipped with a chance of at most
        [η](#eta). A normal at an angle θ from the true one gives the wrong verdict on a share θ/180° of new
        [Gaussian](#gaussian) points.

        Points far from the boundary say little about where it lies, and their noise can pull w sideways. So
        both learners narrow a band round the boundary, and listen only inside it.

        - *Online band updates* are [the paper's route](#route). They follow Zhang, Shen and Awasthi, whom the
          paper cites for Lemma 6.
        - The *shrinking sigmoid* is our tuned route. It follows Diakonikolas, Kontonis, Tzamos and Zarifis.

        Both have our own step sizes and estimate η for themselves, so the published proofs do not cover this
        code. The learner that you choose here goes with you to the other pages.
    """)
    page.remember(
        "Each pair is a noisy straight boundary, and the points near it are the ones that place it."
    )
elif request.view == "all":
    page.prose("""
        ### Every wedge is an error
        Between a learned line and its true one lie the points at which that pair comes out wrong. As N grows,
        the blue wedges close. Those of [logistic regression](#logistic) stop closing if the noise tilts the
        mean of y·x, as the [next tab](halfspaces?view=bias) shows. With a few dozen points, chance matters more
        than that tilt, and logistic regression can well be ahead.
    """)
    page.remember("The halfspaces' error is the average angle between learned and true lines, over 180°.")
elif request.view == "bias":
    page.prose("""
        ### When noise tilts the average
        For [Gaussian](#gaussian) x, logistic regression converges to the direction of the mean of y·x. Without
        noise that is the true [normal](#normal), because the pulls to its left and right cancel. A flipped
        point pulls the opposite way.

        The points x and −x pull alike, so what counts is the flip rate *averaged over x and −x*. If that is
        still lopsided about the normal, the mean can tilt, and more data only makes it surer of the tilt. Noise
        on just one side of a line through the origin looks lopsided, but averages out, and tilts nothing.

        No adversary is needed. Under [Mallows noise](#mallows) a pair flips more often where few labels lie
        between its two, and with three or more labels that depends on the angle of x.

        In a narrow band, what the noise can pull sideways shrinks with the band, and the tilt goes with it.
    """)
    page.remember(
        "Noise that stays lopsided misleads an average for good. Narrowing the band removes the tilt."
    )
else:
    page.prose("""
        ### Why η must stay below ½
        Below ½, the truth wins the vote at every x, and with enough data the learner finds it. The closer the
        vote, the more data that takes. Above ½, the very same data is the *decoy's* rankings under bounded
        noise, so the learner is right to head for the decoy. No method could tell the two stories apart.

        The share is a control of this view alone: everywhere else, [η](#eta) stays below ½.
    """)
    page.remember("The truth is whatever the majority says at each x. That is why η must be below ½.")
page.show_code(figure)
