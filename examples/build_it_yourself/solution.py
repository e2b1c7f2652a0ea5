"""The worked solution, and the source of ../build-it-yourself.ipynb: `make docs` writes that from this.

`# %%` starts a cell. The notebook leaves out what follows `# Solution` in a function.
"""

# %% [markdown]
# # Build it yourself
#
# A café asks each customer to rank six drinks, and some reports are wrong. You will write the method of
# *Linear Label Ranking with Bounded Noise* (Fotakis, Kalavasis, Kontonis and Tzamos, NeurIPS 2022), which
# learns the true rankings all the same. It takes four short functions:
#
# | You write | It turns | Into |
# |---|---|---|
# | 1. `verdicts` | the reports | one yes-or-no problem for each pair of drinks |
# | 2. `band_step` | a pair's line | a slightly better line |
# | 3. `repair` | the lines' answers, which may go round in a cycle | a ranking |
# | 4. `cone_program` | all the lines | one arrow for each drink |
#
# Run the cells in order. After each function, a check says what is still wrong, and then a figure shows your
# own result. You need NumPy, and the package `lsr`. The two folded cells below hold the checks and the
# figures; you need not read them.

# %%
from itertools import combinations

import cvxpy as cp
import numpy as np
from checks import check_band_step, check_cone_program, check_repair, check_verdicts
from pictures import show_arrows, show_errors, show_learning, show_repair, show_verdicts

import lsr

# %% [markdown]
# ## The café
#
# A customer is a point $x$: across is bitter to sweet, and up is cold to hot. Each drink $i$ has an arrow
# $W_i$, and the customer's true ranking sorts the drinks by the dot products $W_i \cdot x$. In a report, any
# pair may be flipped, with a chance of at most $\eta$. Here an opponent flips only in two opposite quarters of
# the plane, to mislead you.
#
# **Ranks are not orders.** *Ranks* give each drink's place, and 1 is best. An *order* lists the drinks, best
# first. If drink 2 is best, then drink 0, then drink 1, the ranks are `[2, 3, 1]` and the order is `[2, 0, 1]`.

# %%
DRINKS = ["Americano", "Bubble tea", "Cocoa", "Darjeeling", "Espresso tonic", "Frappé"]
TRUTH = np.array([[-1.7, 1.2], [2.0, -0.7], [1.0, 1.3], [-0.5, 1.8], [-1.6, -1.6], [0.5, -1.9]])
ETA = 0.3

data = lsr.sample(TRUTH, 2000, noise="wedge", eta=ETA, seed=0)
print("The first customer is at", data.X[0].round(2), "and reports the ranks", data.ranks[0])

# %% [markdown]
# ## 1. One verdict for each pair
#
# Keep one bit of each report: does drink $i$ come before drink $j$? The true answer is the sign of
# $(W_i - W_j) \cdot x$, so a line through the centre divides the two answers.
#
# ```
# for each report:
#     y ← +1 if drink i has a better place than drink j, and −1 otherwise
# ```
#
# Take care if you follow the paper. Its printed $\operatorname{sgn}(\pi(i) - \pi(j))$ is −1 when $i$ wins,
# which is the opposite of what its next step needs.


# %%
def verdicts(ranks, i, j):
    """`ranks` has a row for each customer and a column for each drink. Return +1 or -1 for each customer."""
    # Solution
    return np.where(ranks[:, i] < ranks[:, j], 1, -1)


# %%
check_verdicts(verdicts)
y = verdicts(data.ranks, 0, 1)
show_verdicts(data.X, y, TRUTH[0] - TRUTH[1], DRINKS[:2])

# %% [markdown]
# ## 2. A step in the strip
#
# A line is given by its *normal* $w$, which has length 1 and points to the side where drink $i$ wins. The flips
# lie more on one side than the other, so the plain average of $y\,x$ gives a tilted line. The cure is to listen
# only to the customers in a strip (the paper's *band*) along the present line, and most to those whom it gets
# wrong.
#
# ```
# strip ← the customers with |w·x| < b
# if the strip is empty: return w
# pull ← the mean, over the strip, of (y/2 − (1/2 − η)·sign(w·x))·x
# return w + α·pull, scaled to length 1
# ```
#
# The paper cites a learner by Zhang, Shen and Awasthi (2020). This is our short version of it.


# %%
def band_step(w, X, y, b, alpha, eta):
    """`X` has a row for each customer, and `y` their verdicts. Return the new normal, and leave `w` as it is."""
    # Solution
    strip = np.abs(X @ w) < b
    if not strip.any():
        return w
    pulls = y[strip] / 2 - (0.5 - eta) * np.sign(X[strip] @ w)
    moved = w + alpha * (pulls @ X[strip]) / strip.sum()
    return moved / np.linalg.norm(moved)


# %% [markdown]
# The loop round your step is given. It starts from the plain average, and halves the strip after every 20
# steps, for as long as the strip holds enough customers.


# %%
def learn_line(X, y, eta):
    """Every normal on the way. The first is the plain average, and the last is the answer."""
    average = y @ X
    path, b = [average / np.linalg.norm(average)], 1.0
    while np.sum(np.abs(X @ path[-1]) < b) >= 10 * X.shape[1]:
        for _ in range(20):
            path.append(band_step(path[-1], X, y, b, 0.5 * b / (1 - 2 * eta), eta))
        b /= 2
    return path


check_band_step(band_step)
show_learning(data.X, y, TRUTH[0] - TRUTH[1], DRINKS[:2], learn_line(data.X, y, ETA))

# %% [markdown]
# ## 3. Repair the cycles
#
# For a new customer, each pair's line names a winner. The lines were learned apart, so A may beat B, B beat C,
# and C beat A. A ranking must then overrule some winners, and we want few. That is the *feedback arc set*
# problem. Sort as quicksort does:
#
# ```
# sort(drinks):
#     if there are none: return the empty list
#     pivot ← one of the drinks, chosen at random
#     return sort(those that beat the pivot), then the pivot, then sort(those that the pivot beats)
#
# order ← sort(all drinks)
# return each drink's place in that order, counted from 1
# ```
#
# On average this overrules at most 3 times as many winners as the best ranking does. The paper's Lemma 7 cites
# a version that needs no luck, which is `lsr.feedback_arc_set`.


# %%
def repair(beats, rng):
    """`beats[i, j]` is True if drink i beats drink j. Return ranks. `rng.choice` picks from a list."""

    # Solution
    def sort(drinks):
        if not drinks:
            return []
        pivot = rng.choice(drinks)
        better = [drink for drink in drinks if beats[drink, pivot]]
        worse = [drink for drink in drinks if beats[pivot, drink]]
        return [*sort(better), pivot, *sort(worse)]

    order = sort(list(range(len(beats))))
    return np.argsort(order) + 1


# %% [markdown]
# Steps 1 to 3 are the paper's Algorithm 1. Cycles are rare once the lines are good, so this figure learns from
# only 20 reports, with random swaps of drinks, and looks for a customer who gets a cycle.


# %%
def learn_lines(X, ranks, eta):
    """Each pair's normal, as {(i, j): v} for i < j."""
    pairs = combinations(range(ranks.shape[1]), 2)
    return {(i, j): learn_line(X, verdicts(ranks, i, j), eta)[-1] for i, j in pairs}


def tournament(normals, k, x):
    beats = np.zeros((k, k), dtype=bool)
    for (i, j), v in normals.items():
        beats[i, j], beats[j, i] = v @ x > 0, v @ x <= 0
    return beats


check_repair(repair)
few = lsr.sample(TRUTH, 20, noise="mallows", eta=ETA, seed=0)
rough = learn_lines(few.X, few.ranks, ETA)
# With no cycle, no two drinks have the same number of wins.
beats = min((tournament(rough, 6, x) for x in data.X), key=lambda beats: len(set(beats.sum(axis=1))))
show_repair(beats, repair(beats, np.random.default_rng(0)), DRINKS)

# %% [markdown]
# ## 4. One arrow for each drink
#
# Arrows never make a cycle. So Algorithm 2 looks for arrows whose differences agree with the learned lines:
# each $W_i - W_j$ must lie in a narrow funnel (a *cone*) round that pair's normal $v_{ij}$. The paper prints
#
# $$\text{find } W \text{ with } \|W\|_F \le 1 \text{ and }
# (W_i - W_j) \cdot v_{ij} \ge (1 - \varphi)\,\|W_i - W_j\| \text{ for all } i < j.$$
#
# **That has a loophole.** $W = 0$ meets every condition, ranks nothing, and is what some solvers return.
# Only the directions matter, so we close it by asking each difference to reach at least 1 along its normal,
# and scale $W$ down afterwards. This repair is ours.
#
# ```
# W ← a k × d variable
# for each pair (i, j), with its normal v:
#     require (W_i − W_j)·v ≥ (1 − φ)·‖W_i − W_j‖
#     require (W_i − W_j)·v ≥ 1
# find any W that meets all the requirements
# if there is none: return None
# return W, scaled so that the squares of its entries add up to 1
# ```
#
# In cvxpy you need `W = cp.Variable((k, d))`, `cp.norm(...)` and
# `cp.Problem(cp.Minimize(0), constraints).solve(solver=cp.CLARABEL)`. After that, `W.value` is an array, or
# `None` if there is no solution.


# %%
def cone_program(normals, k, d, phi):
    """`normals` is {(i, j): v} for i < j. Return a (k, d) array, or None if no arrows fit the funnels."""
    # Solution
    W = cp.Variable((k, d))
    constraints = []
    for (i, j), v in normals.items():
        difference = W[i] - W[j]
        constraints += [difference @ v >= (1 - phi) * cp.norm(difference), difference @ v >= 1]
    cp.Problem(cp.Minimize(0), constraints).solve(solver=cp.CLARABEL)
    return None if W.value is None else W.value / np.linalg.norm(W.value)


# %% [markdown]
# How wide should the funnels be? The paper sets $\varphi$ from the error that you ask for. We do not know which
# error our sample allows, so we widen them until some arrows fit. Their half-angle is $\arccos(1 - \varphi)$.


# %%
def learn_arrows(normals, k, d):
    for degrees in (1, 2, 4, 8, 16, 32, 64, 89):
        W = cone_program(normals, k, d, 1 - np.cos(np.radians(degrees)))
        if W is not None:
            return W
    raise ValueError("No arrows fit these lines, even in the widest funnels. Use more reports.")


check_cone_program(cone_program)
show_arrows(learn_arrows(learn_lines(data.X, data.ranks, ETA), 6, 2), TRUTH, DRINKS)

# %% [markdown]
# ## The whole of your pipeline
#
# Now all four functions run together, on more and more reports. The *error* is the share of pairs that you put
# in the wrong order, for 1,000 new customers and against their true rankings. For comparison, the plain average
# skips your strip.

# %%
customers = lsr.sample(TRUTH, 1000, eta=0, seed=1)
rng = np.random.default_rng(0)
errors = {}
for n in (100, 400, 1600, 6400):
    reports = lsr.sample(TRUTH, n, noise="wedge", eta=ETA, seed=0)
    lines = learn_lines(reports.X, reports.ranks, ETA)
    averages = {pair: verdicts(reports.ranks, *pair) @ reports.X for pair in lines}
    predictions = {
        "plain average": [repair(tournament(averages, 6, x), rng) for x in customers.X],
        "your lines, repaired": [repair(tournament(lines, 6, x), rng) for x in customers.X],
        "your arrows": lsr.rank(learn_arrows(lines, 6, 2), customers.X),
    }
    for name, ranks in predictions.items():
        errors.setdefault(name, {})[n] = lsr.kendall_distance(ranks, customers.ranks)
show_errors(errors)

# %% [markdown]
# Your error keeps falling, although just as large a share of the reports is wrong. That is the promise of the
# paper's Theorem 1. The plain average stops improving, because the opponent has tilted it.
#
# **Try next**
#
# - Set `ETA = 0.45` and run everything again. How many more reports do you need for the same error?
# - Take the second requirement out of `cone_program`, and print `W.value`.
# - Race the library: `lsr.ProperRanker(fit_intercept=False).fit(reports.X, reports.ranks).predict(customers.X)`.
