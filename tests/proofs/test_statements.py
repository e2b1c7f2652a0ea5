"""What we say about the paper, each by a count that uses none of the steps' own code where it can."""

import re
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from scipy.special import ndtr

import lsr
from lsr.geometry.families import tight_slope
from lsr.proofs import top_r
from lsr.proofs.outline import DEPARTURES, STEPS
from lsr.topics.text.glossary import TERMS

SAYS = {each.name: each.says for each in DEPARTURES}


def face_areas(W, r, ties_win):
    """[j, i]: Γ of the points where j ties with i and is in the top r, by sorting scores on that hyperplane."""
    X, areas = np.random.default_rng(0).standard_normal((20_000, W.shape[1])), np.zeros((len(W), len(W)))
    for j, i in permutations(range(len(W)), 2):
        normal = (W[i] - W[j]) / np.linalg.norm(W[i] - W[j])
        scores = ((X - np.outer(X @ normal, normal)) @ W.T).round(9)
        in_t = (scores > scores[:, [j]]).sum(axis=1) < r
        in_top = (np.argsort(-scores, kind="stable")[:, :r] == j).any(axis=1)
        areas[j, i] = (in_t if ties_win else in_top).mean() / np.sqrt(2 * np.pi)
    return areas


def test_lemma_17_holds_as_defined_for_rows_on_a_line_and_fails_only_with_the_set_t():
    W = np.outer(np.arange(8.0), [1, 0])
    numbers = lsr.figure("proof", step="lemma-17", printed=1).numbers
    counted = [face_areas(W, 1, ties_win).sum() for ties_win in (False, True)]
    assert [numbers["printed_left"], numbers["shared"]] == pytest.approx(counted)
    assert numbers["printed_left"] < numbers["printed_right"] == 16 < numbers["shared"]
    assert all(f"{area:.3g}" in SAYS["Lemmas 16 and 17"] for area in counted)


def test_off_the_line_the_two_readings_differ_only_in_the_ties_for_place_r():
    along = np.linspace(-0.8, 0.8, 8)
    W = np.column_stack([along, 0.01 * (1 - (along / 0.8) ** 2)])
    numbers = lsr.figure("proof", step="lemma-17", printed=1, bend=0.01, r=3).numbers
    last_place = top_r.RAY_AREA * (top_r.ties(W).above == 2).sum()
    assert numbers["shared"] - numbers["printed_left"] == pytest.approx(last_place)
    assert numbers["shared"] < numbers["printed_right"]


@pytest.mark.parametrize("degrees", [1, 15])
def test_lemma_16_fails_as_defined_for_the_middle_of_three_rows_and_not_with_t(degrees):
    W = np.array([[-1.0, 0], [1, 0], [0, 0]])
    assert face_areas(W, 1, ties_win=False)[2].sum() == 0 < face_areas(W, 1, ties_win=True)[2].sum()
    numbers = lsr.figure("proof", step="lemma-16", printed=1, theta=degrees).numbers
    assert (numbers["printed_left"], numbers["printed_right"]) == pytest.approx((degrees / 180, 0))


@pytest.mark.parametrize("r", [1, 2])
def test_two_labels_share_their_face_and_one_labels_faces_add_up_to_at_most_2r(r):
    areas = face_areas(lsr.random_weights(7, 4, seed=r), r, ties_win=True)
    assert areas == pytest.approx(areas.T)
    assert 0 < areas.sum(axis=1).max() <= 2 * r
    argument = " ".join(text for _, text in STEPS["lemma-1"].why)
    assert "F_i^j = F_j^i" in argument
    assert r"\le 2r$ for each label" in argument


@pytest.mark.parametrize("name", ["lemma-1", "lemma-4"])
def test_a_proof_that_rests_on_ours_says_so(name):
    assert "our-turning" in STEPS[name].uses
    assert STEPS[name].credit == "The paper's, with our repair"


def test_short_fractions_stay_apart_after_rescaling():
    bits, entries = 3, 4 * 2
    short = sorted({Fraction(top, bottom) for top in range(-7, 8) for bottom in range(1, 8)})
    gap, norm = min(np.diff(short)), max(short) * entries**0.5
    assert gap >= Fraction(1, 4**bits)
    assert norm <= 2**bits * entries**0.5
    assert any("rescaling" in text and "at most $2^b$" in text for _, text in STEPS["lemma-8"].why)


def test_the_fan_of_rivals_costs_what_quadrature_gives():
    assert top_r.fanned_slope(1, 1).low < tight_slope(1, 0.1) < top_r.fanned_slope(1, 1).high
    # Label 0 is first where x₀ + tan θ·xᵢ < 0 for all 16 rivals, and was first where x₀ < 0.
    depth, tilt = np.linspace(0, 1, 20_001), np.tan(0.1)
    from_first = 1 - ndtr(depth / tilt) ** 16 + ndtr(-depth / tilt) ** 16
    exact = np.trapezoid(from_first * np.exp(-(depth**2) / 2), depth) / np.sqrt(2 * np.pi) / 0.1
    assert top_r.fanned_slope(16, 1).low < exact < top_r.fanned_slope(16, 1).high


@pytest.mark.parametrize(
    ("text", "has", "lacks"),
    [
        (SAYS["The cone program: φ"], "which is an input", "does not know"),
        (SAYS["The cone program: φ"], "that a given $N$ achieves is unknown", "nobody knows"),
        (SAYS["Claim 8"], "“the solution”", "any solution"),
        (SAYS["Claims 3 and 10"], r"up to $o(\theta)$", "The print bounds the sliver itself"),
        (SAYS["Proof of Lemma 13"], "integrated", "lacks the log"),
        (SAYS["The whole ranking"], "asserted without proof", "proves that"),
        (
            (Path(__file__).parents[2] / "docs/learners.md").read_text("utf-8"),
            "which is an input",
            "lacks the log",
        ),
        (TERMS["feasible"].says, "distinct rows", "Every feasible"),
        (TERMS["d-angle"].says, "between their normals", "boundaries"),
        (STEPS["claim-5"].title, "Distinct", "Every"),
        (STEPS["lemma-17"].title, "at most 2kr", "add up to 2kr"),
    ],
    ids=lambda text: text[:20],
)
def test_the_wording_that_was_once_wrong(text, has, lacks):
    assert has in text
    assert lacks not in text


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_no_formula_is_typed_as_plain_text_and_no_hint_names_a_colour(step):
    texts = [step.gist, step.purpose, step.claim, step.ours, *(text for _, text in step.why)]
    texts += (
        [step.printed.gist, step.printed.claim, step.printed.flaw, step.printed.repair]
        if step.printed
        else []
    )
    words = re.sub(r"\$\$.*?\$\$|\$.*?\$|\]\(.*?\)", "", " ".join(texts))
    assert not re.findall(r"[√≤≥Σ·²ᵢⱼ_=<>Ͱ-Ͽ]", words)
    assert not re.findall(r"\b(red|blue|green|grey)\b", f"{words} {step.hint}")
