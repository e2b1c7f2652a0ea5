import streamlit as st

from lsr.geometry import bounds
from lsr.ui import page, settings
from lsr.ui.streaming import FIRST_SAMPLES
from lsr.ui.views import growth, top_r
from lsr.ui.views.matrix_choice import View, top_r_controls

LEADS = {
    "where": "Two matrices *disagree on the top r* at x if their first r labels, in order, differ. "
    "*d_angle* is the largest angle between their boundaries for a pair. **Slide r from 1 to k.**",
    "growth": "All k(k−1)/2 boundaries move, each by at most the angle d_angle, yet only about kr "
    "boundaries' worth lies among the first r places. **Change k and watch the gap; then raise r.**",
    "kendall": "*Kendall distance* is the share of pairs that two rankings order differently. On average "
    "it is exactly the mean angle between the pairs' boundaries, over π. **Press Play to check.**",
    "faces": "Label j can enter or leave the top r only on a *face*: where it ties with a rival and fewer "
    "than r labels are above them. **Slide r, and pick another label.**",
}


def where(view: View) -> None:
    top_r.draw_where(view)
    k, r, seed = view.matrices.k, view.r, view.matrices.seed
    page.prose(f"""
        ### Order, or only the set?
        The paper's loss is *ordered*: AB and BA differ. So it can only grow with r. The top-r *set* forgets
        the order, and at r = k it cannot differ at all. The printed proof of Lemma 15 follows the set; our
        bound is proved for the order (`docs/proofs.md`, not peer reviewed).

        ### Why not just add up the pairs?
        Each pair's boundary moves mass at most d_angle/π, and adding all of them gives the *union bound*,
        here {bounds.union_slope(k):.3g} × d_angle. But a swap far down the ranking changes nothing
        at the top. Ours counts only swaps within reach of the first r places, and gives
        {bounds.top_r_slope(k, r):.3g} × d_angle. With few labels they are close, and equal once 2r ≥ k.

        When the boundaries are very close, samples are drawn only between them, and weighted to match.
    """)
    page.link("See them part, at 128 labels →", "top-r", {**settings.shared(), "view": "growth"})
    shown = f"""
        from lsr.geometry.top_r import top_r_masses, top_r_stream

        print("first estimate", top_r_stream(W, V, {r}, seed={seed}).advance({FIRST_SAMPLES}).value)
        print("as sets", top_r_masses(W, V, [{r}], seed={seed}).as_set[0].value)
    """
    page.show_code(view.matrices.code(), shown)


def kr_against_k_squared(view: View) -> None:
    growth.draw_growth(view)
    page.prose("""
        ### kr, and no less
        **Lemma 1** bounds top-r disagreement by c·kr·√log(kr) × d_angle. Algorithm 2 makes d_angle about d/N,
        so the top r need about dkr/ε samples (**Theorem 2**), where the union bound would ask for dk²/ε.

        The paper leaves c open, so its formula is drawn only as a growth rate, in which c cancels. *Our*
        bound is (k/2)·B(k−1, 2r−1), capped by the union bound (`docs/proofs.md`, not peer reviewed).

        Rows on a circle show that kr is needed. Going round, each of the first r places changes hands k
        times, so turning the matrix by a tiny θ moves kr rays by θ each: mass krθ/2π. Raise θ and those
        slivers overlap. This is the worst case: random rows stay far lower at small r.
    """)
    shown = f"""
        from lsr.geometry.top_r import top_r_masses

        mass = top_r_masses(W, V, [{view.r}], seed={view.matrices.seed}).ordered[0]
        print("disagreement ÷ d_angle", mass.value / lsr.angle_distance(W, V))
    """
    page.show_code(view.matrices.code(), shown)


def kendall(view: View) -> None:
    top_r.draw_kendall(view)
    page.prose("""
        ### An equality, not only a bound
        Two halfspaces at angle α disagree on Gaussian mass exactly α/π, in any dimension. Kendall distance
        is a mean over pairs, so its expectation is the mean of those masses. The dashed *exact* line is
        computed from the angles alone, and the estimate from rankings alone.

        **Lemma 2** replaces the mean by the largest angle and drops the π, which is all that its proof of
        Theorem 1 needs. No k appears: that is why learning in Kendall distance costs only log k.
    """)
    page.show_code(view.matrices.code(), 'print("exact", lsr.expected_kendall_distance(W, V))')


def faces(view: View) -> None:
    try:
        top_r.draw_faces(view)
    except ValueError:
        st.info(
            "Three rows of W\\* lie on one line, so three labels tie at once and their faces coincide. "
            "Lemma 17 does not cover that. Choose another matrix, or move a row on the Overview page."
        )
        return
    page.prose("""
        ### From faces to kr
        **Lemma 16** is Claim 3 again: when the matrix turns a little, each face of label j moves mass of
        about its area Γ times √log(1 + 1/Γ), times the angle. So what matters is the faces' total area.

        **Lemma 18** bounds one face. Subtract row j from every row and scale each to length 1. The face of
        j and i has area at most twice the chance *Pr* that i is in the top r of that new matrix. Only r
        labels can be, so those chances add up to at most r. Over all k labels that gives **Lemma 17**: a
        total area of at most 2kr.

        *Our* constants are smaller: k(2r−1)/√(2π) for the total, until every tie counts
        (`docs/proofs.md`, not peer reviewed).
    """)
    shown = f"""
        from lsr.geometry.faces import face_sums

        print("area of all faces", face_sums(W, [{view.r}], seed={view.matrices.seed})[0].value)
    """
    page.show_code(view.matrices.code(), shown)


lead = st.container()
view = top_r_controls()
with lead:
    page.lead(LEADS[view.tab])
{"where": where, "growth": kr_against_k_squared, "kendall": kendall, "faces": faces}[view.tab](view)
