from lsr.proofs import PAPER_URL
from lsr.ui import page

request = page.request()
if request.view == "map":
    page.lead(
        "The café's ranker works, and these are the reasons: each result of the paper, with a line to those "
        "that use it. **Point at a theorem to light up what it rests on, and click any result to handle it.**"
    )
elif request.view == "slack":
    page.lead(
        "A proof gives ground at each step. **Raise N, then k, and see which step gives away the most.**"
    )
figure = page.show(request)

page.prose(f"""
    ### Both proofs on one blackboard
    **Theorem 1.** [Each pair is a noisy halfspace](proof?step=definition-1), and
    [one sample serves all pairs](proof?step=union), at a price of log k. A [cone program](#program) then
    finds one matrix near all those halfspaces. It [has a solution](proof?step=claim-1), indeed
    [a ball of them](proof?step=claim-2), so [one is found quickly](proof?step=lemma-9), and
    [it is close to the truth in angle](proof?step=claim-5).
    [Angles bound Kendall distance](proof?step=lemma-2).

    **Theorem 2** uses the same matrix, and asks what an angle costs in the top r places. The disagreement
    [splits by label](proof?step=by-label) into slivers along faces.
    [A sliver costs at most its face's area, times a logarithm](proof?step=claim-3).
    [The areas add up to 2kr](proof?step=lemma-17), and
    [the logarithms cost only √log k](proof?step=entropy).

    Sections and numbers are those of [the paper and its supplement]({PAPER_URL}). The two sides of each
    step are computed separately, in two or three dimensions unless it says otherwise. A search that fails
    to break a step is evidence, and no proof.
""")
page.remember("Learning gives small angles. Geometry turns small angles into small errors.")
if figure.drawing.numbers:
    page.show_code(figure)
