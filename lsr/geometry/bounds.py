"""Explicit forms of the paper's bounds. They are this project's and not peer reviewed; /proof derives them.

A *slope* is a bound on disagreement divided by θ, the largest angle between matching normals.
As in the paper, k is a cone's number of faces in Lemma 4, and the number of labels elsewhere.
"""

from math import exp, inf, lgamma, log, log1p, pi, sqrt
from statistics import NormalDist

from lsr.checks import as_count

NAZAROV_AREA = 1.0
HALFSPACE_AREA = 1 / sqrt(2 * pi)
# Lemma 18: a face's area over the chance that bounds it. The paper has 2.
FACE_PER_CHANCE = sqrt(2 / pi)


def crowd_slope(m: int, s: float) -> float:
    """B(m, s): the slope of m faces that between them fill s hyperplanes."""
    if not 0 < s <= as_count("m", m):
        raise ValueError(f"s must be in (0, m] = (0, {m}], not {s!r}")
    return m / pi * exp(-(NormalDist().inv_cdf(s / (2 * m)) ** 2) / 2)


def cone_slope(k: int) -> float:
    """Lemma 4, for k faces in any dimension."""
    return crowd_slope(k, 1)


def simple_cone_slope(k: int) -> float:
    """A little above `cone_slope`, and in the paper's √log k form."""
    return sqrt(log(2 * as_count("k", k)) / pi)


def dimension_slope(d: int) -> float:
    """Lemma 4, for any number of faces in d dimensions: 1/π in the plane, 1/2 in space."""
    d = max(as_count("d", d), 2)
    return exp(lgamma(d / 2) - lgamma((d - 1) / 2)) / sqrt(pi)


def one_face_slope(area: float) -> float:
    """Claim 3 with c = √2, for a face of this Γ. It holds only as θ → 0."""
    return sqrt(2) * paper_face_growth(area)


def tail_area(xi: float) -> float:
    """Claim 4: the integral of |q·x| over the part of a face where it exceeds ξ."""
    return exp(-(xi**2) / 2) / pi


def entropy_sum(k: int) -> float:
    """The most that Σ a·√ln(1 + 1/a) can be, over k numbers that add up to 1 or less."""
    return sqrt(log(as_count("k", k) + 1))


def _filled_hyperplanes(k: int, r: int) -> int:
    return min(2 * as_count("r", r, most=as_count("k", k, least=2)) - 1, k - 1)


def top_r_slope(k: int, r: int) -> float:
    """Lemmas 1, 3, 12 and 15, for the ordered top r."""
    filled = _filled_hyperplanes(k, r)
    return k / 2 * crowd_slope(k - 1, filled)


def union_slope(k: int) -> float:
    """The plain union bound over all pairs, whatever r is."""
    return as_count("k", k, least=2) * (k - 1) / (2 * pi)


def circle_slope(k: int, r: int) -> float:
    """What rows on a circle reach as θ → 0. The last place changes only with the one before it."""
    return k * min(as_count("r", r, most=as_count("k", k, least=2)), k - 1) / (2 * pi)


def face_sum(k: int, r: int) -> float:
    """Lemma 17, for rows of which no three are on a line. The paper has 2kr."""
    return k * _filled_hyperplanes(k, r) * HALFSPACE_AREA


def paper_cone_growth(k: int) -> float:
    """Lemma 4 without its unknown constant: a growth rate, not a bound."""
    return sqrt(log(k))


def paper_face_growth(area: float) -> float:
    """Claim 3 without its unknown constant."""
    if not 0 <= area < inf:
        raise ValueError(f"a face's area must be finite and not negative, not {area!r}")
    return area * sqrt(log1p(1 / area)) if area else 0.0


def paper_top_r_growth(k: int, r: int) -> float:
    """Lemma 15 without its unknown constant: a growth rate, not a bound."""
    return k * r * sqrt(log(k * r))


def paper_face_sum(k: int, r: int) -> float:
    return 2.0 * k * r
