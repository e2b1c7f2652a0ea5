"""The checks. Each tries a function on small cases, and names the slip that would explain its answer."""

from itertools import combinations

import numpy as np

import lsr


class NotRightYet(Exception):
    def _render_traceback_(self):
        """Jupyter shows this in place of a traceback, which would only point into the check."""
        return [f"✗ {self}"]


def _require(holds, otherwise):
    if not holds:
        raise NotRightYet(otherwise)


def _call(function, *arguments):
    try:
        return function(*arguments)
    except NotImplementedError:
        raise NotRightYet(
            f"`{function.__name__}` is not written yet. Fill it in, and run its cell again."
        ) from None


def _array(result, shape, meaning):
    _require(result is not None, f"Your function returned None. It should return {meaning}.")
    try:
        array = np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        raise NotRightYet(
            f"You returned a {type(result).__name__} that is no array of numbers. Return {meaning}."
        ) from None
    _require(
        array.shape == shape, f"Your result has the shape {array.shape}, and not {shape}. Return {meaning}."
    )
    return array


def _unit(vector):
    return vector / np.linalg.norm(vector)


def check_verdicts(verdicts):
    ranks = np.array([[2, 3, 1, 4], [3, 1, 2, 4], [4, 1, 3, 2], [2, 4, 1, 3], [1, 3, 4, 2]])
    orders = ranks.argsort(axis=1)
    pairs = list(combinations(range(4), 2))
    meaning = "one verdict for each customer"
    got = np.array([_array(_call(verdicts, ranks.copy(), i, j), (5,), meaning) for i, j in pairs])
    _require(
        set(got.flat) != {0, 1}, "Your verdicts are 0 and 1, or False and True. They should be -1 and +1."
    )
    _require((abs(got) == 1).all(), "A verdict is +1 or -1. It says who wins, and not by how many places.")
    lists = orders.tolist()
    wanted = np.array([[1 if order.index(i) < order.index(j) else -1 for order in lists] for i, j in pairs])
    _require((got != -wanted).any(), "Every sign is reversed. Place 1 is best, so the smaller rank wins.")
    of_orders = np.array([np.sign(orders[:, j] - orders[:, i]) for i, j in pairs])
    _require(
        abs((got * of_orders).mean()) < 1,
        "You compared entries of an order. `ranks[:, i]` is already drink i's place, so it needs no sorting.",
    )
    for pair, row in np.argwhere(got != wanted):
        (i, j), verdict = pairs[pair], wanted[pair, row]
        raise NotRightYet(
            f"For the ranks {ranks[row].tolist()}, i = {i} and j = {j}, the verdict should be {verdict:+}."
        )
    print("✓ Your verdicts are right.")


def check_band_step(band_step):
    w, b, alpha, eta = np.array([0.6, 0.8]), 0.5, 0.4, 0.2
    X = np.array([[1, -0.5], [-1, 1.2], [2, -1.8], [-0.8, 0.3], [1.5, 1], [-1, -2], [0.5, -2]])
    y = np.array([-1, 1, 1, -1, 1, 1, -1])
    # Worked out beforehand: w·x for each customer, and the number by which the pseudocode multiplies their x.
    margins = np.array([0.2, 0.36, -0.24, -0.24, 1.7, -2.2, -1.3])
    weights = np.array([-0.8, 0.2, 0.8, -0.2, 0.2, 0.8, -0.2])
    strip, side, given = abs(margins) < b, np.sign(margins), w.copy()

    def step(rows=strip, weights=weights, size=alpha):
        return _unit(w + size * weights[rows] @ X[rows] / rows.sum())

    got = _array(_call(band_step, given, X.copy(), y.copy(), b, alpha, eta), (2,), "the new normal")
    _require((given == w).all(), "You changed `w` itself, perhaps with `+=`. Make a new array.")
    length = np.linalg.norm(got)
    _require(
        np.isclose(length, 1), f"Your normal has length {length:.3g}. Scale it to length 1 after the step."
    )
    slips = {
        "The line did not move. Return the new normal, and not `w`.": w,
        "You used every customer. Keep only those in the strip, where |w·x| < b.": step(strip | ~strip),
        "You used the customers outside the strip. Keep those with |w·x| < b.": step(~strip),
        "Your strip has only one edge. Take the absolute value: |w·x| < b.": step(margins < b),
        "You stepped against the pull. Add α·pull to w.": step(size=-alpha),
        "You added the pulls up. Take their mean over the strip.": step(size=alpha * strip.sum()),
        "You divided by all the customers. Take the mean over the strip only.": step(
            size=alpha * strip.mean()
        ),
        "You left out the step size α.": step(size=1),
        "You left out the term (1/2 − η)·sign(w·x), which makes mistakes count most.": step(weights=y / 2),
        "The term (1/2 − η)·sign(w·x) has the wrong sign. Subtract it.": step(weights=y - weights),
        "You left out η. The factor before sign(w·x) is 1/2 − η.": step(weights=weights - eta * side),
        "You used y where the pull has y/2.": step(weights=weights + y / 2),
        "You used w·x where the pull has only its sign.": step(weights=y / 2 - (0.5 - eta) * margins),
    }
    for message, result in slips.items():
        _require(not np.allclose(got, result), message)
    _require(
        np.allclose(got, step()),
        f"For w = {w.tolist()}, X = {X.tolist()}, y = {y.tolist()}, b = {b}, α = {alpha} and η = {eta}, the first "
        f"four customers are in the strip, and the answer is {step().round(4)}. Yours is {got.round(4)}.",
    )
    empty = "When nobody is in the strip, there is no mean to take. Return `w` as it is."
    try:
        got = band_step(w.copy(), X, y, 0.01, alpha, eta)
    except (ZeroDivisionError, ValueError):
        raise NotRightYet(empty) from None
    _require(got is not None and np.allclose(got, w), empty)
    print("✓ Your step is right.")


def check_repair(repair):
    rng = np.random.default_rng(0)

    def ranks_for(beats):
        return _array(_call(repair, beats.copy(), rng), (len(beats),), "one rank for each drink")

    for wanted in map(np.array, ([2, 4, 1, 3, 5], [3, 1, 2], [4, 6, 2, 1, 3, 5], [2, 1], [1])):
        got, order = ranks_for(wanted[:, None] < wanted), wanted.argsort()
        if (got == wanted).all():
            continue
        for as_order in (order, order + 1):
            _require(
                (got != as_order).any(),
                "You returned the order of the drinks. Return each drink's place in it.",
            )
        _require((got != wanted - 1).any(), "Your places count from 0. The best drink has rank 1.")
        _require(
            (got != len(got) + 1 - wanted).any(),
            "Your ranking is upside down. `beats[i, j]` means that i wins, so i goes first.",
        )
        raise NotRightYet(
            f"With no cycle, no winner is overruled. For the ranks {wanted}, you gave {got.astype(int)}."
        )

    # The last drink beats the first, and all else is in order. Either of them is a costly first pivot.
    k = 12
    beats = np.triu(np.ones((k, k), dtype=bool), 1)
    beats[0, -1], beats[-1, 0] = False, True
    results = np.array([ranks_for(beats) for _ in range(1000)])
    _require(
        (np.sort(results) == np.arange(1, k + 1)).all(),
        "On a cycle your ranks have a tie or a gap. Give each of the places 1 to k once.",
    )
    overruled = (beats & (results[:, :, None] > results[:, None, :])).sum() / len(results)
    _require(
        overruled <= 3,
        f"Where overruling 1 winner is enough, you overrule {overruled:.3g} on average. Choose the pivot at random.",
    )
    print("✓ Your repair is right.")


def check_cone_program(cone_program):
    # Lines that are a few degrees off. The narrowest funnels that hold any arrows are then known from `lsr`.
    rng, pairs = np.random.default_rng(0), list(combinations(range(4), 2))
    truth = np.array([[1, 0, 0], [1.2, 0.3, 0], [-1, 2, 0.5], [0, -2, 1]])
    V = np.array([_unit(_unit(truth[i] - truth[j]) + 0.1 * rng.standard_normal(3)) for i, j in pairs])
    normals, phi = dict(zip(pairs, V, strict=True)), 1.5 * lsr.compress(V).phi
    result = _call(cone_program, normals, 4, 3, phi)

    cycle = {(0, 1): np.array([1.0, 0]), (1, 2): np.array([1.0, 0]), (0, 2): np.array([-1.0, 0])}
    try:
        impossible = cone_program(cycle, 3, 2, 0.1)
    except TypeError:
        raise NotRightYet(
            "When no arrows fit, `W.value` is None and cannot be scaled. Return None then."
        ) from None
    _require(
        impossible is None,
        "These lines say that A beats B, B beats C and C beats A, yet you returned arrows, and not None. Only equal "
        "arrows fit, as in W = 0. That is the loophole: also require (W_i − W_j)·v ≥ 1.",
    )
    _require(
        result is not None,
        "You returned None, but some arrows do fit. The funnel's factor is 1 − φ. And ‖W‖ ≤ 1 must not be a "
        "requirement: scale W after solving.",
    )
    W = _array(result, (4, 3), "`W.value`, scaled, with a row for each drink")
    differences = np.array([W[i] - W[j] for i, j in pairs])
    cosines = (differences * V).sum(axis=1) / np.linalg.norm(differences, axis=1)
    _require(not (cosines < 0).all(), "Your arrows point backward. The normal of (i, j) goes with W_i − W_j.")
    worst, allowed = np.degrees(np.arccos(np.clip([cosines.min(), 1 - phi], -1, 1)))
    _require(
        worst <= allowed + 0.05,
        f"A difference is {worst:.1f}° from its normal, and its funnel allows {allowed:.1f}°. "
        "For every pair, require (W_i − W_j)·v ≥ (1 − φ)·‖W_i − W_j‖.",
    )
    size = np.square(W).sum()
    _require(
        np.isclose(size, 1),
        f"The squares of your entries add up to {size:.3g}. Scale W so that they add up to 1.",
    )
    print("✓ Your program is right.")
