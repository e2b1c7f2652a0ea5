from lsr.ui import page, runs_file

LEADS = {
    "n": "The theorems say that the [error](#error) falls as 1/[N](#n). **Try wedge noise, then reversal.**",
    "d": "The error may grow at most as [d](#d), the number of tastes. **Raise N: which curves come down?**",
    "k": "With [k](#k) drinks, Kendall error may grow as log k, and [top-r](#top-r) error as k. "
    "**Switch the error to top-r.**",
    "eta": "The proof lets the error grow as (1−2[η](#eta))⁻⁶. **Compare the noise models: is any close?**",
    "enough": "Which N keeps the error within [ε](#epsilon) in all but a share [δ](#delta) of runs? "
    "**Halve ε, and watch N.**",
}

request = page.request()
page.lead(f"The café can now learn its matrix. How many customers must it ask? {LEADS[request.view]}")
figure = page.show(request)
runs_file.offer(figure)

if request.view == "enough":
    page.prose("""
        ### Finding N by experiment
        Every run has its own true matrix and sample. Each N gets so many runs that, if it missed ε more
        often than δ, it would pass at most 1 time in 20. So the answer leans to the safe side, and a
        somewhat smaller N may do too.
    """)
else:
    page.prose("""
        ### Reading the curves
        Each run draws a true matrix and a noisy sample. A line is the mean over the [seeds](#seed), and its
        band is a 95% [interval](#interval), as is each ±. A slope is that of log error against log N, log d
        or log k; a power is the slope against log 1/(1−2η). The grey guides are shapes, slid to start on a
        curve. They are not bounds. Under *More* you can type your own values to sweep over.
    """)
page.prose(r"""
    ### The rankers
    An *improper* ranker learns a [halfspace](#halfspace) for each pair and repairs their cycles. A
    [proper](#proper) one compresses the halfspaces into one matrix. On the paper's [route](#route) these are
    Algorithms 1 and 2: the band learner, and the first matrix that the ellipsoid method finds to fit. Our
    tuned route has another learner, and picks the matrix that fits best.
    *Compare: Both routes* draws all four.

    [Logistic regression](#logistic) is the obvious way to learn a pair. For Gaussian x it settles on a wrong
    line if the noise is still lopsided after x is averaged with −x, as wedge noise is, and Mallows noise
    with three or more labels. More data then stops helping. Under reversal it does get there, at the slower
    pace of 1/√N.

    ### What the theorems promise
    For Gaussian x, an error of at most ε with probability 1 − δ needs no more samples than

    $\tilde O\left(\dfrac{d \log(k/\delta)}{\varepsilon\,(1-2\eta)^6}\right)$ in Kendall distance
    (Theorem 1), and $\tilde O\left(\dfrac{d\,k\,r \log(1/\delta)}{\varepsilon\,(1-2\eta)^6}\right)$
    in top-r disagreement (Theorem 2).

    Their constants are unknown, and Õ hides logarithms too, so only the shape can be compared. The power 6
    is an upper bound from the proof: the paper does not claim that any noise needs it.
    [By η](samples?view=eta) measures the power. The [laboratory](lab) tries what the theorems do not cover.

    ### What is measured
    Error is against the *clean* ranking at a new x. For Gaussian x the errors of these rankers are exact
    when d = 2, and a matrix's Kendall error is exact for any d. The rest is estimated from fresh points, and
    that estimate's own noise is part of the spread between the seeds. The file of runs says which is which.
""")
page.remember("In theory, twice the data halves the Kendall error, and more labels hardly raise it.")
page.show_code(figure)
