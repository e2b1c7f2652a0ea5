"""The rankers: the paper's two algorithms, our joint fit, Bradley-Terry, and two baselines."""

from typing import Any

import numpy as np
from sklearn.base import clone

from lsr.checks import Array, Seed, as_count, generator, one_of, warn
from lsr.learn.agreement import agree, fit_smoothly, looks_gaussian
from lsr.learn.bradley_terry import fit_scores, ridge
from lsr.learn.classifiers import linear_pairs
from lsr.learn.cone_program import compress
from lsr.learn.cones import check_label_count, incidence, phi_of
from lsr.learn.features import standardised, whitened
from lsr.learn.halfspaces import LEARNERS, learn_halfspaces
from lsr.learn.joint import refine
from lsr.learn.least_squares import guess
from lsr.learn.logistic import logistic_pairs
from lsr.learn.pair_points import Verdicts
from lsr.learn.ranker import Ranker
from lsr.learn.sphere import directions
from lsr.learn.training_set import ordered_shares
from lsr.learn.which_noise import chosen_fit
from lsr.rankings import BLOCK, angles, label_count, pair_normals, ranks_from_scores, row_blocks
from lsr.tournament import EXACT_MAX_LABELS, REPAIR_METHODS, repair_ranks

USEFUL_ANGLE = np.pi / 3  # cones wide enough for a pair further out than this would say nothing of the rest
SIDE_ROWS = 2000  # enough to see how the points lie around each boundary
TESTED_PAIRS = 16  # whose normals are tested for Gaussian margins
PRECISE_ROWS = 5000
ONE_WAY_TRUST = 0.02


class ImproperRanker(Ranker):
    """Algorithm 1: a halfspace for each pair of labels, and at each x the repair of their tournament.

    `learner="band"` is the paper's route. The default learner, and the whitening of X, are our choices.

    Parameters
    ----------
    learner : {"sigmoid", "band"} or a scikit-learn linear classifier
        What learns each halfspace, from the whitened features. A classifier is cloned for each pair.
    repair : {"auto", "pivot", "kwiksort", "wins", "exact"}
        How cycles are removed: see `feedback_arc_set`. "auto" is "pivot" up to 20 labels, and then "wins".
    eta : float, optional
        The noise bound η. Only "band" uses it, and estimates it if it is None.
    fit_intercept : bool
        False is the paper's setting: every boundary passes through the origin.
    seed : int, numpy.random.Generator or None
        Used in `fit` only: a fitted model always predicts the same.

    Attributes
    ----------
    normals_ : ndarray of shape (k(k − 1)/2, d)
    offsets_ : ndarray of shape (k(k − 1)/2,)
        A pair's first label wins where `normals_`·x + `offsets_` ≥ 0.
    labels_ : ndarray of shape (k,)
        The columns of the ranks, if they were a data frame, and otherwise 0 to k − 1.

    Examples
    --------
    >>> import lsr
    >>> data = lsr.sample([[1, 0], [0, 1], [0, 0]], 1000, eta=0.2, seed=0)
    >>> ImproperRanker().fit(data.X, data.ranks).predict([[-1, 2]]).tolist()
    [[3, 1, 2]]
    """

    def __init__(
        self,
        learner: Any = "sigmoid",
        repair: str = "auto",
        eta: float | None = None,
        fit_intercept: bool = True,
        seed: Seed = 0,
    ) -> None:
        self.learner, self.repair, self.eta = learner, repair, eta
        self.fit_intercept, self.seed = fit_intercept, seed

    def _fit(self, X: Array, ranks: Array, counts: Array | None) -> None:
        if (
            one_of("repair", self.repair, ("auto", *REPAIR_METHODS)) == "exact"
            and ranks.shape[1] > EXACT_MAX_LABELS
        ):
            warn(
                f'repair="exact" handles cycles among at most {EXACT_MAX_LABELS} labels, and there are '
                f'{ranks.shape[1]}: predict will fail on a row whose cycles join more. "pivot" has no limit.'
            )
        Z, frame = whitened(X, self.fit_intercept, counts)
        v, shares = _halfspaces(self, Z, ranks, counts), ordered_shares(ranks, counts)
        if not shares.all():  # a pair that was never compared follows from those that were
            v[shares == 0] = incidence(ranks.shape[1])[shares == 0] @ guess(v, shares).weights
        self.normals_, self.offsets_ = _rescaled(*frame.restore(v), axis=1)
        self._repair_seed = _fixed_seed(self.seed)

    def _predict(self, X: Array) -> Array:
        blocks = row_blocks(len(X), len(self.normals_))
        wins = np.vstack([X[rows] @ self.normals_.T >= -self.offsets_ for rows in blocks])
        return repair_ranks(wins, self.repair, self._repair_seed)


class ProperRanker(Ranker):
    """Algorithm 2: a halfspace for each pair of labels, compressed into one matrix of scores.

    `learner="band", solver="ellipsoid"` is the paper's route: program (1) as a feasibility problem. The
    defaults are our tuned route: the sigmoid learner, and the feasible matrix with the least squared
    angles. On features that are not Gaussian, angles can mislead, so with an automatic φ the tuned route
    then adjusts the matrix to agree with the halfspaces on the sample.

    Parameters
    ----------
    phi : float, optional
        The cones' width φ, for the whitened features. One that is too small raises `Infeasible`. By
        default it is chosen, and the cones are given up if a pair is over 60° from what the others imply.
    solver : {"clarabel", "ellipsoid"}
        See `compress`.
    learner, eta, fit_intercept, seed
        As for `ImproperRanker`.

    Attributes
    ----------
    coef_ : ndarray of shape (k, d)
    intercept_ : ndarray of shape (k,)
        Labels are ranked by their scores `coef_`·x + `intercept_`. k is at most 300.
    labels_ : ndarray of shape (k,)
        The columns of the ranks, if they were a data frame, and otherwise 0 to k − 1.
    phi_ : float
        A φ that the matrix meets.
    relaxed_ : bool
        Whether the cones were given up.
    adjusted_ : bool
        Whether the matrix was adjusted to the sample.
    status_ : str
        The outcome as a sentence, for people to read.

    Examples
    --------
    >>> import lsr
    >>> W = lsr.random_weights(k=5, d=3, seed=0)
    >>> data = lsr.sample(W, 2000, eta=0.2, seed=0)
    >>> model = ProperRanker(fit_intercept=False).fit(data.X, data.ranks)
    >>> lsr.expected_kendall_distance(W, model.coef_) < 0.005
    True
    """

    def __init__(
        self,
        phi: float | None = None,
        solver: str = "clarabel",
        learner: Any = "sigmoid",
        eta: float | None = None,
        fit_intercept: bool = True,
        seed: Seed = 0,
    ) -> None:
        self.phi, self.solver, self.learner, self.eta = phi, solver, learner, eta
        self.fit_intercept, self.seed = fit_intercept, seed

    def _check_label_count(self, k: int) -> None:
        check_label_count(k)

    def _fit(self, X: Array, ranks: Array, counts: Array | None) -> None:
        Z, frame = whitened(X, self.fit_intercept, counts)
        v, shares = _halfspaces(self, Z, ranks, counts), ordered_shares(ranks, counts)
        rows = slice(None, None, 1 + len(Z) // SIDE_ROWS)
        weights = None if counts is None else counts[rows]
        # A boundary with nearly all the points on one side could tilt a long way unnoticed.
        blocks = row_blocks(len(v), SIDE_ROWS)
        ahead = np.hstack([np.average(Z[rows] @ v[block].T > 0, axis=0, weights=weights) for block in blocks])
        trust = shares * (4 * ahead * (1 - ahead) + ONE_WAY_TRUST)
        result = compress(v, self.phi, self.solver, relax_beyond=USEFUL_ANGLE, trust=trust)
        self.phi_, self.relaxed_, self.status_ = result.phi, result.relaxed, result.status

        d, adjusted = X.shape[1], None
        if self.phi is None and self.solver == "clarabel":
            margins = Z[rows, :d] @ v[:: 1 + len(v) // TESTED_PAIRS, :d].T
            if not looks_gaussian(np.hstack([X[rows] - frame.centre, margins]), weights):
                sample = Verdicts(Z.astype(np.float32), ranks, counts)
                adjusted = agree(sample, v, result.weights, generator(self.seed, "agreement"))
        self.adjusted_ = adjusted is not None
        if adjusted is not None:
            worst = float(angles(pair_normals(adjusted), v)[trust > 0].max())
            self.phi_, self.relaxed_ = phi_of(worst), worst > USEFUL_ANGLE
            outcome = "relaxed" if self.relaxed_ else "solved"
            self.status_ = (
                f"{outcome}: the features are not Gaussian, so the matrix was adjusted to the sample, "
                f"and every pair is within {np.degrees(worst):.3g}° of its halfspace"
            )
        W = self._refined(Z, ranks, counts, result.weights if adjusted is None else adjusted)
        self.coef_, self.intercept_ = _rescaled(*frame.restore(W), axis=None)

    def _refined(self, Z: Array, ranks: Array, counts: Array | None, W: Array) -> Array:
        return W

    def _predict(self, X: Array) -> Array:
        return ranks_from_scores(X @ self.coef_.T + self.intercept_)


class JointRanker(ProperRanker):
    """Ours, not the paper's: `ProperRanker`'s matrix, then refined on the data of all pairs at once.

    That suits bounded noise. If flips instead tend to ½ near ties, it takes the Bradley-Terry fit.

    Parameters
    ----------
    phi, solver, learner, eta, fit_intercept, seed
        As for `ProperRanker`, which gives the starting matrix.

    Attributes
    ----------
    coef_, intercept_, labels_
        As for `ProperRanker`.
    phi_, relaxed_, adjusted_, status_
        These describe the starting matrix.
    noise_ : {"bounded", "bradley-terry", "unclear"}
        What it found. "bounded": even near ties, the verdicts are clearly better than coin tosses.
        "bradley-terry": they are not, and the rows are enough to rule out a bound η ≤ 0.4.

    Examples
    --------
    >>> import lsr
    >>> data = lsr.sample(lsr.random_weights(k=5, d=3, seed=0), 2000, eta=0.2, seed=0)
    >>> model = JointRanker().fit(data.X, data.ranks)
    >>> model.score(data.X, data.clean_ranks) > 0.99, model.noise_
    (True, 'bounded')
    """

    def _refined(self, Z: Array, ranks: Array, counts: Array | None, W: Array) -> Array:
        # An adjusted start was fitted to the count of mistakes, so a modest lead in that count is no merit.
        lead = np.sqrt(W.size) if self.adjusted_ else 1
        joint = refine(Z, ranks, W, self.seed, counts, lead)
        sample = Verdicts(Z.astype(np.float32), ranks, counts)
        if self.adjusted_:
            # `refine` is best when one matrix explains the data. It fits more closely, so it must win clearly.
            smooth = fit_smoothly(sample, W, generator(self.seed, "smooth"))
            if sample.mistakes(pair_normals(smooth)) - sample.mistakes(pair_normals(joint)) <= W.size / 4:
                joint = smooth
        penalties = ridge(W.shape[1] - self.fit_intercept, bool(self.fit_intercept))
        W, self.noise_ = chosen_fit(sample, joint, penalties, generator(self.seed, "which noise"))
        return W


class BradleyTerryRanker(Ranker):
    """The standard peer, not in the paper: one matrix, by logistic loss on differences of scores.

    It is the right fit if the chance that label i beats label j is the sigmoid of their scores' difference,
    as under Gumbel noise on the scores. Bounded noise can bias it. The slopes have a weak ridge
    penalty, that of scikit-learn's `LogisticRegression(C=10)` on standardised features.

    Parameters
    ----------
    fit_intercept : bool
        With an intercept, X may have no columns, and the fit is then a leaderboard.

    Attributes
    ----------
    coef_ : ndarray of shape (k, d)
    intercept_ : ndarray of shape (k,)
        The scores `coef_`·x + `intercept_` are in log-odds, and sum to 0 over the labels.
    labels_ : ndarray of shape (k,)
        The columns of the ranks, if they were a data frame, and otherwise 0 to k − 1.

    Examples
    --------
    >>> model = BradleyTerryRanker().fit(np.empty((4, 0)), [[1, 2], [1, 2], [1, 2], [2, 1]])
    >>> round(float(np.exp(model.intercept_[0] - model.intercept_[1])), 2)  # odds of 3 to 1
    3.0
    """

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def _is_featureless(self, X: Any) -> bool:
        return self.fit_intercept is not False and _has_no_columns(X)

    def _fit(self, X: Array, ranks: Array, counts: Array | None) -> None:
        (n, d), (Z, centre, factors) = X.shape, standardised(X, self.fit_intercept, counts)
        # Past a few thousand rows, chance dwarfs what single precision loses.
        precision = np.float32 if d and n > PRECISE_ROWS else float
        sample = Verdicts(
            np.hstack([Z, np.ones((n, int(self.fit_intercept)))], dtype=precision), ranks, counts
        )
        W = fit_scores(list(sample.blocks(most=BLOCK)), ranks.shape[1], ridge(d, bool(self.fit_intercept)))
        self.coef_ = W[:, :d] * factors
        self.intercept_ = W[:, d:].sum(axis=1) - self.coef_ @ centre

    def _predict(self, X: Array) -> Array:
        return ranks_from_scores(X @ self.coef_.T + self.intercept_)


class LogisticRanker(Ranker):
    """A baseline: logistic regression on each pair, on standardised features, and a vote of probabilities.

    The log-odds that a pair's first label wins are `normals_`·x + `offsets_`.
    """

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def _fit(self, X: Array, ranks: Array, counts: Array | None) -> None:
        Z, centre, factors = standardised(X, self.fit_intercept, counts)
        slopes, offsets = logistic_pairs(Z, ranks, self.fit_intercept, counts)
        self.normals_ = slopes * factors
        self.offsets_ = offsets - self.normals_ @ centre

    def _predict(self, X: Array) -> Array:
        D = incidence(label_count(len(self.normals_)))
        # tanh of half the log-odds is Pr[wins] − Pr[loses].
        blocks = (X[rows] @ self.normals_.T + self.offsets_ for rows in row_blocks(len(X), len(D)))
        return ranks_from_scores(np.vstack([np.tanh(log_odds / 2) @ D for log_odds in blocks]))


class ConstantRanker(Ranker):
    """A baseline: ignores the features, and ranks by Borda count. Its `coef_` is zero."""

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept  # unused, so that every ranker can be made in the same way

    def _is_featureless(self, X: Any) -> bool:
        return _has_no_columns(X)

    def _fit(self, X: Array, ranks: Array, counts: Array | None) -> None:
        leads = Verdicts(np.ones((len(X), 1)), ranks, counts).sums()[:, 0]
        self.coef_ = np.zeros((ranks.shape[1], X.shape[1]))
        self.intercept_ = leads @ incidence(ranks.shape[1]) / (len(X) if counts is None else counts.sum())

    def _predict(self, X: Array) -> Array:
        return np.tile(ranks_from_scores(self.intercept_), (len(X), 1))


def _has_no_columns(X: Any) -> bool:
    return getattr(X, "shape", ())[1:] == (0,) and len(X) > 0


def _halfspaces(ranker: ImproperRanker | ProperRanker, Z: Array, ranks: Array, counts: Array | None) -> Array:
    """Unit normals for the whitened points, by the ranker's learner."""
    learner = ranker.learner
    if isinstance(learner, type) or not (hasattr(learner, "fit") and hasattr(learner, "get_params")):
        if not isinstance(learner, str) or learner not in LEARNERS:
            raise ValueError(
                f"unknown learner {learner!r}; choose from {', '.join(LEARNERS)}, or pass a scikit-learn "
                "linear classifier such as LinearSVC()"
            )
        return learn_halfspaces(Z, ranks, learner, ranker.eta, ranker.seed, sample_weight=counts)
    unseeded = [
        name
        for name, value in learner.get_params().items()
        if name.endswith("random_state") and value is None
    ]
    learner = clone(learner).set_params(**dict.fromkeys(unseeded, _fixed_seed(ranker.seed) % 2**32))
    slopes, offsets = linear_pairs(
        learner, Z[:, :-1] if ranker.fit_intercept else Z, ranks, ranker.fit_intercept, counts
    )
    return directions(np.column_stack([slopes, offsets]) if ranker.fit_intercept else slopes)


def _fixed_seed(seed: Seed) -> int:
    """A whole number as it is; otherwise one that is drawn now."""
    if seed is None or isinstance(seed, np.random.Generator):
        return int(np.random.default_rng(seed).integers(2**32))
    return as_count("seed", seed, least=0)


def _rescaled(slopes: Array, offsets: Array, axis: int | None) -> tuple[Array, Array]:
    """The same decisions with slopes of unit norm, in each row (axis 1) or as a whole (None)."""
    norms = np.hypot.reduce(slopes.ravel() if axis is None else slopes, axis=-1, initial=0)
    norms = np.where(norms > 0, np.clip(norms, 1e-100, 1e100), 1)  # further, and the smallest would underflow
    return slopes / norms[..., None], offsets / norms
