from lsr.figures.settings import Values
from lsr.sampling import CAFE_DRINKS
from lsr.ui import page


def lead(view: str, values: Values) -> str:
    if view == "shell":
        return (
            "A turning boundary sweeps more customers where more of them live. To measure that, weigh a "
            "thin shell along it and divide by its width δ: the limit is the [surface area Γ](#area). "
            "**Make δ small.**"
        )
    if view == "area":
        return (
            "The more [surface Γ](#area) a [cone](#cone) has, the more customers a small turn moves. One "
            "flat boundary has 0.399. **Take a cone in 3-D or more, add [faces](#face), and try to beat "
            "that.**"
        )
    if view == "slopes":
        return (
            "With more drinks, the [cone](#cone) of one favourite has more [faces](#face), m of them. If "
            "each turns by a tiny angle [θ](#theta), do m times as many customers change? **Hover over the "
            "points.**"
        )
    if values.cones == "cafe":
        drink = CAFE_DRINKS[ord(values.label) - ord("A")]
        return (
            f"The customers who put {drink} first form a [cone](#cone). If a "
            "learned ranking has each of its boundaries off by an angle [θ](#theta), it is wrong about "
            "those in the red slivers. **Slide θ, or drag a drink.**"
        )
    if values.cones == "learned":
        return (
            "The customers who rank one [label](#label) first form a [cone](#cone): v by the true "
            "[matrix](#matrix), and u by the learned one. [θ](#theta) is the largest angle between their "
            "[faces](#face). **Raise N.**"
        )
    return (
        "Like the customers who rank Cocoa first, a [cone](#cone) is where v·x ≥ 0 for each of m "
        "[normals](#normal) v. Turn them by [θ](#theta), and some [Gaussian mass](#mass) changes sides. "
        "**Slide θ, and add faces.**"
    )


DISAGREEMENT = """
    ### From a favourite drink to a cone
    Cocoa is ranked first when it beats each of the other drinks. Each of those contests is a
    [halfspace](#halfspace), so with k labels a favourite's cone has m = k − 1 of them. (The paper's Lemma 4
    writes k for our m.) The share of customers who are in just one of two cones is their
    [disagreement](#disagreement).

    ### Why more faces hardly matter
    One halfspace turned by θ changes its mind on [Gaussian mass](#mass) θ/π, so m of them might seem to
    move mθ/π. But a boundary matters only along its [face](#face), where it really bounds the cone. [Claim
    3](proof?step=claim-3) says that turning one face of [area Γ](#area) moves at most c·θ·Γ·√log(1 + 1/Γ),
    if θ is small enough. Turn the faces one after another, use that their areas add up to at most 1, and
    you have [Lemma 4](proof?step=lemma-4): at most c·θ·√log m, for m ≥ 2.

    The paper leaves the constant c open. *Show our bounds*, under More, draws [an explicit bound of
    ours](proof?step=our-cones) that holds at every angle; it is not peer reviewed. Claim 3 is never drawn,
    since a boundary that touches nothing can still cut in after a finite turn.

    ### Two ways to estimate it
    *Counting* draws Gaussian points and sees how many are in just one cone; at a small angle nearly all are
    wasted. Our [*sweep*](proof?step=our-estimators) stops the turn at a random moment, finds the boundary
    along a random circle round the origin, and measures how fast it moves there, so it loses no precision
    as θ shrinks. At wide angles it hands over to counting. Both come with a [95% interval](#interval).
"""
SHELL = """
    ### What Gaussian surface area is
    The shell holds the points of the cone that are within δ of its boundary. Its [Gaussian mass](#mass),
    divided by δ, tends to Γ as the shell gets thin. So Γ is ordinary surface area with each piece weighted
    by the bell curve, and a face that reaches to infinity still has a finite area. A thinner shell catches
    fewer points, which is why the [intervals](#interval) widen to the left.
"""
AREA = """
    ### Why the total stays bounded
    A new face brings its own area, but cuts away at least as much from the others. To see why, draw a
    random *great circle*: a circle round the origin. It crosses the boundary of a cone twice or not at all,
    and [that makes](proof?step=our-estimators) Γ = Pr[the circle meets the cone] ÷ √(2π). The estimate
    above counts just those circles, and a smaller cone meets fewer.

    So Γ ≤ 1/√(2π) ≈ 0.399, which a halfspace attains. The paper needs only a constant, and cites Nazarov's
    Γ ≤ 1 ([Lemma 5](proof?step=lemma-5)). [The sharp form](proof?step=our-faces) is ours, and not peer
    reviewed. In the plane the circle is the whole horizon, so it meets every cone that has an inside.
"""
SLOPES = """
    ### Where √log m comes from
    The *slope* is the [disagreement](#disagreement) divided by θ, and [Lemma 4](proof?step=lemma-4) says
    that it grows at most like √log m. (The paper writes k for our m.) Our [*tight
    family*](proof?step=our-cones) shows that this rate is reached. It starts from one halfspace written m
    times, and tilts each copy its own way. A point then changes sides if the worst of m tilts reaches it,
    and the largest of m Gaussians grows like √log m.

    That needs room. In a fixed dimension, new faces run out of new ways to tilt.
"""
REMEMBER = {
    "disagreement": "Errors in m boundaries do not add up: their cost grows at most like θ·√log m, and not "
    "like θ·m.",
    "shell": "Surface area says how much Gaussian mass lies close to a boundary, ready to change sides.",
    "area": "However many faces a cone has, their areas add up to no more than that of one flat boundary.",
    "slopes": "The number of faces enters at most as √log m, and in a fixed dimension even that growth stops.",
}

request = page.request()
page.lead(lead(request.view, request.values))
figure = page.show(request)
page.prose({"disagreement": DISAGREEMENT, "shell": SHELL, "area": AREA, "slopes": SLOPES}[request.view])
page.remember(REMEMBER[request.view])
page.show_code(figure)
