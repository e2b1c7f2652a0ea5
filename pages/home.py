import streamlit as st

from lsr.proofs import PAPER_URL
from lsr.ui import page, sample_file, story

WORDS = {
    "customer": """
        ### A café ranks its drinks
        Every customer has a taste, from bitter to sweet and from cold to hot. So a customer is a point
        in this plane, and each drink is an arrow.

        The further an arrow reaches along the customer's line, the higher that drink scores. Best
        score first: that is the customer's ranking.

        **Drag the customer.** Who would put Frappé first?
    """,
    "drinks": """
        ### Six arrows fix every ranking
        Two drinks tie along a line through the centre. Those lines cut the plane into sectors, and
        everyone in a sector has the same ranking. Its colour is their first choice.

        Written as six rows of numbers, the arrows are a [matrix](#matrix).

        **Drag a drink.** Can you make Cocoa nobody's first choice?
    """,
    "guess": """
        ### Now the arrows are hidden
        The café does not know them. It only sees customers: each one's taste, and the ranking that they
        report. People slip, so any two drinks may be flipped, here with a chance of up to one in five.

        Start with two drinks. Each dot shows which of them a customer put higher.

        **Turn the line to separate the two colours, then check it.**
    """,
    "learner": """
        ### A learner does the same
        A [learner](#learner) is a program that sees the same dots, and never the true line. It starts
        with a rough line, then corrects it again and again, listening ever more to the customers closest
        to it.

        New customers slip as often as the first did. But wherever you look, a report on this pair is more
        likely right than wrong.

        **Add customers**, and watch the red wedge close.
    """,
    "pairs": """
        ### A line for every pair
        Six drinks make 15 pairs. The learner places a line for each, one pair at a time.

        A new customer stands on one side of every line. So each line gives a *verdict*: this drink
        before that one.

        **Drag the new customer.** At each line that you cross, one verdict turns round.
    """,
    "cycle": """
        ### Verdicts can form a cycle
        Each line was learned alone, and each is a little off. So in a thin sector, three verdicts can
        go round in a circle, like rock, paper and scissors.

        That is a [cycle](#cycle). No ranking agrees with all three verdicts, so one of them must be wrong.

        **Drag the customer out of a purple sector, and back in.**
    """,
    "repair": """
        ### Reverse a few verdicts
        To get a ranking, reverse verdicts until no cycle is left, and try to reverse few.

        A line for each pair, and then this *repair*: that is the paper's Algorithm 1. It gives everyone a
        ranking, though not always the true one. And the café must keep all 15 lines, and repair again
        for each customer.

        **Drag the customer** to see where a repair is needed.
    """,
    "matrix": """
        ### One matrix again
        Better: find six arrows whose ties lie close to the 15 learned lines. That is the idea of the
        paper's Algorithm 2.

        Arrows give scores, and scores can always be sorted, so no cycle can occur. The café has learned
        a [matrix](#matrix), from noisy rankings alone.

        **Add customers**, and watch the arrows find the true ones.
    """,
    "theorem": """
        ### What the paper proves
        > **Theorem 1.** If tastes follow a [bell curve](#gaussian), and each pair's chance of a flip stays
        > under a limit below ½, then a fast learner very probably finds a matrix with as small an
        > [error](#error) as you ask, given enough customers.

        And "enough" is modest: half the error takes only about twice the customers.

        **Drag the red line** to ask for a smaller error.
    """,
}

request = page.request()
story.steps(request)

if request.view != "overview":
    with st.container(key="words"):
        page.prose(WORDS[story.stop_name(request)])
    figure = page.show(request)
    story.onward(request)
else:
    page.lead(
        "The whole story at once: a hidden [matrix W\\*](#matrix) ranks [k](#k) [labels](#label) at each "
        "[point x](#x), and is learned from [N](#n) noisy rankings. "
        "**Drag a letter, or slide [η](#eta) and N.**"
    )
    figure = page.show(request)

if request.view == "theorem":
    page.prose(rf"""
        ### The same, in the paper's words
        The paper's example is not a café but advertising: a user is described by some numbers, and
        kinds of advert are ranked for them. It calls the ranked things [labels](#label), and allows any
        number [k](#k) of them, and any number [d](#d) of tastes. If no pair is flipped with a chance above
        [η](#eta) < ½, then, up to a constant and further logarithms,

        $$
        N = \frac{{d \, \log(k/\delta)}}{{\varepsilon \, (1-2\eta)^6}}
        $$

        customers are enough for an error of at most [ε](#epsilon), except with a chance of [δ](#delta). So
        more labels cost very little, and flips that come close to a coin toss may cost a lot.

        ### Where to go next
        - [The course](course) goes through all of it, with questions.
        - [Noise](noise?view=adversary): choose the mistakes yourself, and try to fool the learner.
        - [Samples](samples) measures how the need for customers grows with d, k and η.
        - [Proofs](proof) shows why the theorem is true, and [the paper]({PAPER_URL}) has the original.
        - [Your data](data) runs the learners on rankings of your own.
    """)
    page.remember("From noisy rankings, learn a line for each pair. Then fit one matrix to all the lines.")
elif request.view == "overview":
    page.prose(f"""
        ### From rankings to a matrix
        In the café, the labels are drinks and a point x is a customer, with [d](#d) = 2 features. Each
        label has a row of W\\*, its arrow, and the label whose row reaches furthest along x comes first.
        The points are [Gaussian](#gaussian). Noise then shuffles each ranking, flipping no pair with a
        chance above η.

        1. **One [halfspace](#halfspace) a pair.** "A before B" holds exactly where (row A − row B)·x > 0.
           So each pair is a noisy question with two answers, and its boundary is learned alone.
        2. **Repair.** Boundaries learned apart can form a [cycle](#cycle). Reversing a few verdicts gives a
           ranking again. This is the paper's Algorithm 1. It is [improper](#proper): its answer is no matrix.
        3. **One matrix.** The paper's Algorithm 2 asks for any k × d matrix that nearly agrees with every
           halfspace. It is *proper*.

        **Route** says whose algorithms run. *The paper's* learns each pair by band updates, and takes the
        first matrix that fits: that is all its guarantee needs. *Ours, tuned* learns each pair with a
        shrinking sigmoid, and picks the fitting matrix that agrees best. That choice is ours and not the
        paper's, and it usually lowers the error. [Compare the two](proper?view=routes).

        The [error](#error) is measured against the **true** ranking, and falls to zero as N grows. The
        distance to noisy rankings does not.

        The paper is [*Linear Label Ranking with Bounded Noise*]({PAPER_URL}), by Fotakis, Kalavasis,
        Kontonis and Tzamos (NeurIPS 2022).
    """)
    page.remember("Rankings become pairs, pairs become halfspaces, and halfspaces become one matrix again.")
    page.show_code(figure)
    sample_file.offer(request)
