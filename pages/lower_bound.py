import streamlit as st

from lsr.geometry.shatter import MAX_CHECKED_POINTS, Shattering
from lsr.rankings import ranks_from_order
from lsr.ui import page, settings
from lsr.ui.controls import Controls
from lsr.ui.figure import Number, figure, letter, spelled
from lsr.ui.views.shatter import check_every_subset, parse_subset

PLACEMENTS = {"staggered": "Staggered points", "even": "Evenly spaced, as printed"}

page.lead(
    "Points are *shattered* if, for any subset of them, some matrix swaps the top two labels on exactly that "
    "subset. Then no point tells a learner anything about another. **Click points to choose a subset.**"
)
with Controls("lower-bound") as row:
    placement = row.tabs("placement", "Placement", "staggered", PLACEMENTS)
    reshapes = ["swapped", "point", "check"]
    k = row.integer("labels", "Labels k", 8, range(2, 21), clears=reshapes)
    d = row.integer("dim", "Dimension d", 2, range(2, 13), clears=reshapes)
    shattering = Shattering(k, d, placement)
    n = len(shattering.points)
    if n <= MAX_CHECKED_POINTS:
        row.button(f"Check all {2**n:,} subsets", {"check": 1})

swapped = settings.read(
    "swapped", [int(point % 3 == 1) for point in range(n)], lambda text: parse_subset(text, n)
)
focus = settings.integer("point", 2, 1, n) - 1
W, strays = shattering.weights(swapped), shattering.strays(swapped)
clicked = [bit ^ (point == focus) for point, bit in enumerate(swapped)]
block = slice(2 * (focus // shattering.pairs), 2 * (focus // shattering.pairs) + 2)
spoiled = int(strays.any(axis=1).sum())

if n > MAX_CHECKED_POINTS:
    every = Number("Every subset", "too many", f"2^{n}; checked for up to {MAX_CHECKED_POINTS} points")
elif settings.flag("check"):
    verdict = check_every_subset(k, d, placement)
    note = f"first failure: {{{', '.join(str(point + 1) for point in verdict.first_failure or ())}}}"
    works = f"{verdict.subsets - verdict.failures:,} of {verdict.subsets:,} work"
    every = Number("Every subset", works, *((note, "wrong") if verdict.failures else ("shattered", "proper")))
    page.facts(failures=verdict.failures)
else:
    every = Number("Every subset", "not checked yet")
page.facts(points=n, spoiled=spoiled)
figure(
    "shatter",
    {
        "placement": placement,
        "plane": shattering.plane,
        "blocks": shattering.blocks,
        "rows": W[:, block],
        "otherRows": shattering.weights(clicked)[:, block],
        "swapped": swapped,
        "focus": focus,
        "orders": spelled(ranks_from_order(shattering.orders(swapped))),
        "strays": strays,
    },
    numbers=[
        Number("Points", str(n), f"⌊k/2⌋·⌊d/2⌋, against dk/4 = {d * k / 4:g}", "improper"),
        Number(
            "This subset",
            *(
                ("fails", f"lower places moved at {spoiled} of {n} points", "wrong")
                if spoiled
                else ("works", "nothing else moved", "proper")
            ),
        ),
        every,
    ],
)

page.prose(f"""
    ### One free bit for each point
    Give each point two labels whose rows almost coincide and point its way. They lead the ranking there,
    and a tiny tilt decides which comes first. The tilt is too small to matter at any other point. A point
    that is zero outside two coordinates sees only those two columns of W, so the trick repeats in every
    block of two: {shattering.pairs} × {shattering.blocks} = {n} points here, and about dk/4 in general
    (**Theorem 9**). Every subset can be checked here for up to {MAX_CHECKED_POINTS} points.

    A learner that has not seen a point can only guess its bit. So, to get the first label right on all but
    a share ε of the inputs, it needs on the order of dk/ε samples, even without noise (**Theorems 7 and 8**).

    **This bound is distribution-free.** It lets an adversary put all the probability on these few points.
    It is *not* a lower bound for Gaussian x, where the paper's algorithms live.

    ### Why the points are staggered
    **Definition 3** lets the top two swap and nothing else. With the points spread evenly round the circle,
    as the paper's proof has them, that fails from k = 4 on. Rows that are mirror images about a point score
    almost alike there, so a tilt reorders them; and a tilt that swaps the first two at x swaps the last two
    at −x. Half a circle, with each pair of rows a little to one side, avoids both. The theorem stands. This
    placement and its proof are ours (`docs/proofs.md`, not peer reviewed).
""")
with st.expander("The matrix", width=820):
    lines = (f"{letter(label)} " + " ".join(f"{entry:+.7f}" for entry in W[label]) for label in range(k))
    st.code("\n".join(lines), language=None)
page.show_code(f"""
    import lsr
    from lsr.geometry.shatter import Shattering

    shattering = Shattering(k={k}, d={d}, placement="{placement}")
    W = shattering.weights({swapped})
    ranks = lsr.rank(W, shattering.points)
    print("points", len(ranks))
""")
