from lsr.ui import page

LEADS = {
    "cones": "Repair gives a ranking, but not one arrow for each drink. For that, the difference of each two rows "
    "must point along their learned [normal](#normal), within a funnel whose width [φ](#phi) sets. "
    "**Drag the rows until none misses its funnel.**",
    "routes": "Many matrices fit the same funnels, and any of them comes with a guarantee. The paper takes the first "
    "that it finds, and we take the one that fits best. **Raise [k](#k) and [N](#n), and compare the two.**",
    "ellipsoid": "How does the paper find rows that fit every funnel? The [ellipsoid method](#ellipsoid) traps all "
    "such matrices in an ellipsoid, and shrinks it until its centre is one. "
    "**Press Play, then narrow the funnels with [φ](#phi).**",
    "literal": "As printed, the [program](#program) has a loophole: if all the drinks get the same row, every "
    "constraint holds, however narrow [φ](#phi) makes the funnels. **Slide φ up until a real matrix fits.**",
}

request = page.request()
page.lead(LEADS[request.view])
figure = page.show(request)

page.prose(r"""
    ### One funnel for each pair
    The halfspaces give a unit normal v for each pair: k(k−1)/2 vectors in all. The paper's program (1) looks for
    one matrix W, of only k rows, whose row differences all point nearly along them:

    $(W_i - W_j)\cdot v_{ij} \ge (1-\varphi)\,\lVert W_i - W_j\rVert$ for every pair, and $\lVert W\rVert_F \le 1$.

    Each constraint allows a round funnel of directions, of half-angle arccos(1 − φ). A funnel is a second-order
    cone, so this is a convex [cone program](#program). If φ is too small, no matrix with distinct rows fits.
    The paper sets φ from the accuracy that it aims for. A user does not know that, so on both routes we choose
    φ from the halfspaces. A learner that returns a matrix is called [proper](#proper).
""")
if request.view == "literal":
    page.prose("""
        ### Why not as printed?
        Give two labels the same row, and their constraint reads 0 ≥ 0. So any matrix with equal rows, zero among
        them, is [feasible](#feasible) for every φ, and ranks nothing. When φ is too small for a real matrix, a
        solver still says "optimal": it merges some rows or all, or breaks a constraint by less than its own
        tolerance.

        So "any solution" in Claims 1 and 5 should read "any solution with distinct rows". The theorem stands, once
        the scale is fixed: we keep every row difference away from zero, rescale afterwards, and check each angle
        again.
    """)
    page.remember("A solver's verdict is about the program that you wrote, not the one that you meant.")
else:
    page.prose("""
        ### The guarantee, and the gain
        A row difference inside its funnel is near the learned normal, which is near the true one. So *any* matrix
        with distinct rows that fits errs by at most the halfspaces' error plus the half-angle over 180°. That is
        all that the paper's Algorithm 2 needs ([Claim 1](proof?step=claim-1)). It takes the *first fit* that the
        ellipsoid method meets, which may well be worse than the halfspaces that it was given.

        Our [tuned route](#route) takes the *best fit*, by least squares. Each row takes part in k − 1 pairs, whose
        errors can partly cancel, so with many labels this tends to beat the halfspaces. That gain is our
        objective's, and no theorem of the paper promises it. At the automatic φ the funnels seldom even touch our
        answer: they only certify it. [Compare the two over many seeds](proper?view=routes).
    """)
    page.remember(
        "Fitting the funnels gives the guarantee. The choice among the matrices that fit gives the gain."
    )
page.show_code(figure)
