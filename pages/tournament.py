from lsr.tournament import EXACT_MAX_LABELS
from lsr.ui import page

request = page.request()
page.lead(
    "Each pair of drinks now has a [halfspace](#halfspace) of its own, which names a winner for any customer "
    "[x](#x). Learned apart, those verdicts can go round in a [cycle](#cycle). "
    "**Drag x, play the repair, or click an arc to flip it.**"
)
figure = page.show(request)

page.prose(f"""
    ### From verdicts to a ranking
    Draw an arc from each pair's winner to its loser: that is a [tournament](#tournament). To get a ranking we
    reverse some arcs, a [feedback arc set](#feedback-arc-set). Finding the fewest is NP-hard, so the exact
    method stops at {EXACT_MAX_LABELS} labels. The weighted pivot never reverses more than 3 times the fewest
    (Lemma 7, which the paper cites). The random pivot promises that only on average. Halfspaces followed by
    this repair are the paper's Algorithm 1.
""")
if methods := figure.drawing.data.get("methods"):
    rows = "\n".join(f"| {' | '.join(map(str, row))} |" for row in methods)
    page.prose(
        f"| Method, at this x | Ranking | Arcs reversed | Pairs unlike the truth |\n|---|---|---|---|\n{rows}"
    )
page.prose("""
    ### Why repair cannot cost much
    On average the halfspaces get a share ε′ of the arcs wrong. Reversing just the wrong ones would give the true
    ranking, so the best repair reverses no more, and the weighted pivot at most three times as many. Wrong arcs
    and reversed arcs together make at most ε′ + 3ε′ ([Theorem 3](proof?step=theorem-3)).

    ### Where cycles come from
    In the plane, a cycle needs two learned boundaries to have swapped places. Two neighbours can each move
    toward the other, so they are safe only once every error is under *half* the smallest gap between true
    boundaries. Then cycles vanish altogether: raise [N](#n) to see it. More labels crowd the boundaries, and
    where two true boundaries coincide no N is safe.

    With more than two features, three learned normals almost never lie in one plane as the true ones do, so
    thin cycles remain at any N. This page then constructs a [slice](#slice) through one.
""")
page.remember(
    "Pairs learned apart can contradict each other. Repairing that multiplies the error by four at most."
)
page.show_code(figure)
