from lsr.ui import page

LEADS = {
    "where": "Cones were about the favourite drink, but a menu shows the first r. Two [matrices](#matrix) "
    "[disagree](#top-r) where those differ, because their boundaries are up to [d_angle](#d-angle) apart. "
    "**Slide r.**",
    "growth": "With [k](#k) drinks, all k(k−1)/2 boundaries move, each by at most [d_angle](#d-angle). Yet "
    "a menu of the first r feels at most about kr boundaries' worth. **Change k and watch the gap; then "
    "raise r.**",
    "kendall": "Now count every pair of drinks, wherever it stands. The share of pairs that two rankings "
    "order differently is their [Kendall distance](#error), and angles alone give its mean. **Press Play "
    "to check.**",
    "faces": "A drink can join or leave the first r only on a [face](#face): where it ties with a rival, and "
    "fewer than r others are above them. As for cones, what counts is the [area Γ](#area). **Slide r.**",
}
PROSE = {
    "where": """
        ### Order, or only the set?
        The paper's loss is *ordered*: AB and BA differ. So it can only grow with r. The top-r *set* forgets
        the order, and at r = k it cannot differ at all. The printed proof of Lemma 15 [follows the
        set](proof?step=by-label); [our explicit bound](proof?step=our-top-r) is for the order. It is under
        More, and is not peer reviewed.

        ### Why not just add up the pairs?
        Each pair's boundary moves [Gaussian mass](#mass) at most d_angle/π, and adding all k(k−1)/2 of them
        gives the [union bound](#union-bound). But a swap far down the ranking changes nothing at the top.
        Our bound counts only swaps within reach of the first r places. With few labels the two are close,
        and they are equal once 2r ≥ k. [See them part, at 128 labels](top-r?view=growth&bounds=1).

        When the boundaries are very close, samples are [drawn only between
        them](proof?step=our-estimators), and weighted to match.
    """,
    "growth": """
        ### Why kr
        [Lemma 1](proof?step=lemma-1) (in full, Lemma 15) bounds top-r disagreement by c·kr·√log(kr) ×
        d_angle. Leaving out logarithms and the noise, N samples bring d_angle down to about d/N. So about
        dkr/ε samples are enough for an error of [ε](#epsilon) in the top r ([Theorem
        2](proof?step=theorem-2)), where the [union bound](#union-bound) would ask for dk²/ε.

        The paper leaves c open, so its formula is drawn only as a rate of growth, in which c cancels. [Our
        explicit bound](proof?step=our-top-r) is under More, and is not peer reviewed.

        ### The factor kr cannot be dropped
        Put the k rows round a circle, and take r < k. Going round, the first r places change on kr rays, so
        turning the matrix by a tiny θ moves mass krθ/2π. Raise θ and those slivers overlap. The circle is
        an example, and not the worst case: [other rows can do
        worse](top-r?view=growth&pair=random&dim=2&labels=16&r=12).
    """,
    "kendall": """
        ### An equality, not only a bound
        Two [halfspaces](#halfspace) at angle α disagree on [Gaussian mass](#mass) exactly α/π, in any
        dimension. Kendall distance is a mean over pairs, so its expectation is the mean of those masses.
        The dashed *exact* line is computed from the angles alone, and the estimate from rankings alone.

        [Lemma 2](proof?step=lemma-2) replaces the mean by the largest angle, [d_angle](#d-angle), and drops
        the π. That is enough for [Theorem 1](proof?step=theorem-1). No k appears here: the theorem's log k
        comes only from asking all the pairs to be learned well at once.
    """,
    "faces": """
        ### From faces to kr
        [Lemma 16](proof?step=lemma-16) is Claim 3 again. As the turn of the matrix tends to zero, each face
        of label j moves mass of at most c·Γ·√log(1 + 1/Γ) times the angle. So what matters is the faces'
        total area.

        [Lemma 18](proof?step=lemma-18) bounds one face. Subtract row j from every row, and scale each of
        the others to length 1. The face between j and a rival i has area at most twice the chance *Pr* that
        i is in the top r of that new matrix. Only r labels can be, so those chances add up to at most r.
        Over all k labels that gives [Lemma 17](proof?step=lemma-17): a total area of at most 2kr, if no
        three rows are on a line.

        [Our constants](proof?step=our-faces) are smaller: k·min(2r − 1, k − 1)/√(2π) for the total. They
        are under More, and are not peer reviewed.
    """,
}
REMEMBER = {
    "where": "A swap matters only if it touches the first r places, and most swaps happen further down.",
    "growth": "The first r of k places cost at most about kr boundaries' worth of error, and not k².",
    "kendall": "For Gaussian x, the expected Kendall distance is exactly the mean angle between "
    "boundaries, over π.",
    "faces": "There are k(k−1)/2 boundaries, but the parts that touch the top r have a total area of order "
    "kr at most.",
}

request = page.request()
page.lead(LEADS[request.view])
figure = page.show(request)
page.prose(PROSE[request.view])
page.remember(REMEMBER[request.view])
page.show_code(figure)
