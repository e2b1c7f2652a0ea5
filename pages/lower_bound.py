import streamlit as st

from lsr.ui import page

request = page.request()
page.lead(
    "So far the café's customers were [Gaussian](#gaussian); now an adversary picks them. For any subset "
    "of these few, some [matrix](#matrix) swaps the top two drinks for just that subset, so no customer "
    "tells us about another. **Click the numbered points to choose a subset.**"
)
figure = page.show(request)

page.prose("""
    ### The whole matrix, and the points
    A [label](#label)'s score at a point is its row times that point. These numbers have enough decimals to
    give every ranking above, by hand or in Python.
""")
st.code(figure.code, language="python", width=page.TEXT_WIDTH)
page.prose("""
    ### One free bit for each point
    Give each point two labels whose rows almost coincide and point its way. They lead the ranking there,
    and a tiny tilt decides which comes first. If no tilt changes anything else, the points are
    [shattered](#shattered). A point that is zero outside two coordinates sees only those two columns of W,
    so the trick repeats in every block of two. With [k](#k) labels and [d](#d) features that makes about
    dk/4 points ([Theorem 9](proof?step=theorem-9)).

    A learner that has not seen a point can only guess its bit. So, to get the first label right on all but
    a share [ε](#epsilon) of the inputs, it needs on the order of dk/ε samples, even without noise
    ([Theorems 7 and 8](proof?step=theorem-8)).

    ### What the bound does not say
    - **It makes no assumption on x.** It is [distribution-free](#distribution-free): an adversary may put
      all the probability on these few points. It is *not* a lower bound for [Gaussian](#gaussian) x, which
      the paper's algorithms assume.
    - **Its loss is all or nothing.** A wrong favourite counts as a whole mistake. In [Kendall
      distance](#error), a swap of the top two costs only one pair in k(k−1)/2.

    So there is no conflict with [Theorem 1](proof?step=theorem-1), which needs fewer: for Gaussian x and
    Kendall distance, the samples that it needs grow only like about d·log k.

    ### Why the points are staggered
    The paper's Definition 3 lets the top two swap and nothing else. With the points spread evenly round the
    circle, as its proof has them, our matrices break that rule from k = 4 on. Rows that are mirror images
    about a point score almost alike there, so a tilt reorders them; and a tilt that swaps the first two at
    x swaps the last two at −x. Half a circle, with each pair of rows a little to one side, avoids both. The
    theorem stands. [This placement and its proof](proof?step=our-shattering) are ours, and not peer
    reviewed.
""")
page.remember(
    "With no assumption on the customers, getting the favourite right takes on the order of dk of them. "
    "Assume Gaussian customers and count pairs, and fewer will do."
)
