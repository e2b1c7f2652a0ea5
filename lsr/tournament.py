"""Turn a tournament into a ranking by reversing few arcs: the feedback arc set of Lemma 7.

`beats[i, j]` is the arc i → j. Arcs between strongly connected components never need reversing,
so every method works inside one component at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, generator, one_of
from lsr.names import aligned, column_names, row_names
from lsr.rankings import label_count, order_from_ranks, pairs, ranks_from_order

if TYPE_CHECKING:
    import networkx as nx

REPAIR_METHODS = ("pivot", "kwiksort", "wins", "exact")
EXACT_MAX_LABELS = 16
AUTO_PIVOT_LABELS = 20  # with more, the linear program of "pivot" takes milliseconds for every row

Groups = list[list[int]]


@dataclass(frozen=True)
class Repair:
    """The labels, best first, and the arcs that point backward in that order."""

    order: list[Any]
    reversed_arcs: list[tuple[Any, Any]]


@dataclass(frozen=True)
class RepairStep:
    """`groups` are already in their final order; the labels within a group are not yet."""

    action: str  # "components", "weigh", "pivot", "split" or "sort"
    groups: Groups
    working: list[int]
    pivot: int | None = None
    bound: float | None = None  # from "weigh": no ranking of `working` reverses fewer arcs


def feedback_arc_set(beats: "ArrayLike | nx.DiGraph", method: str = "pivot", seed: Seed = None) -> Repair:
    """Order the labels of a tournament so that few of its arcs point backward.

    Parameters
    ----------
    beats : array-like of shape (k, k), or networkx.DiGraph
        True where the row's label beats the column's; or a graph with an arc from winner to loser.
        Each two labels must be joined by exactly one arc. Arcs have no weights.
    method : {"pivot", "kwiksort", "wins", "exact"}
        "pivot" is deterministic and reverses at most 3 times the fewest possible. "kwiksort" does so on
        average over its random pivots. "wins" sorts by arcs won. "exact" finds the fewest, in time 2^m
        for a strongly connected component of m ≤ 16 labels.
    seed : int, numpy.random.Generator or None
        For the pivots of "kwiksort".

    Returns
    -------
    Repair
        `order` lists the labels, best first, and `reversed_arcs` the arcs that point backward in it.
        Labels are the graph's nodes, or else row numbers.

    Examples
    --------
    >>> feedback_arc_set([[0, 1, 0], [0, 0, 1], [1, 0, 0]], method="wins")
    Repair(order=[0, 1, 2], reversed_arcs=[(2, 0)])
    >>> import networkx as nx
    >>> game = nx.DiGraph([("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")])
    >>> feedback_arc_set(game)
    Repair(order=['scissors', 'paper', 'rock'], reversed_arcs=[('rock', 'scissors')])
    """
    arcs, labels = _as_tournament(beats)
    *_, last = repair_steps(arcs, method, seed)
    backward = [(labels[i], labels[j]) for i, j in backward_arcs(arcs, last.groups)]
    return Repair([labels[label] for (label,) in last.groups], backward)


def repair_steps(beats: Array, method: str = "pivot", seed: Seed = None) -> Iterator[RepairStep]:
    """The steps of `feedback_arc_set`. In the last, every group is a single label."""
    one_of("repair method", method, REPAIR_METHODS)
    groups = components(beats)
    yield RepairStep("components", groups, [])
    yield from _sorting_steps(beats, groups, method, seed)


def _sorting_steps(beats: Array, groups: Groups, method: str, seed: Seed) -> Iterator[RepairStep]:
    for component in [group for group in groups if len(group) > 1]:
        inside = beats[np.ix_(component, component)]
        if method in ("wins", "exact"):
            order = order_from_ranks(-inside.sum(axis=1)) if method == "wins" else _best_order(inside)
            groups = _replace(groups, component, [[component[place]] for place in order])
            yield RepairStep("sort", groups, component)
            continue
        weights, rng = np.zeros(beats.shape), None
        if method == "pivot":
            weights[np.ix_(component, component)] = _triangle_cover(inside)
            yield RepairStep("weigh", groups, component, bound=float(weights.sum()))
        else:
            rng = generator(seed, "pivots")
        unsorted = [component]
        while unsorted:
            group = unsorted.pop()
            pivot = int(rng.choice(group)) if rng else _cheapest_pivot(beats, weights, group)
            yield RepairStep("pivot", groups, group, pivot)
            before, after = [u for u in group if beats[u, pivot]], [u for u in group if beats[pivot, u]]
            groups = _replace(groups, group, [side for side in (before, [pivot], after) if side])
            yield RepairStep("split", groups, group, pivot)
            unsorted += [side for side in (after, before) if len(side) > 1]


def components(beats: Array) -> Groups:
    """The strongly connected components, best first."""
    import networkx as nx  # slow to import, and most pages never get here

    condensed = nx.condensation(nx.DiGraph({i: np.flatnonzero(row).tolist() for i, row in enumerate(beats)}))
    return [sorted(condensed.nodes[node]["members"]) for node in nx.topological_sort(condensed)]


def _components_by_wins(beats: Array) -> Groups:
    """`components` with no graph built, for the loop over the rows of a prediction.

    The m labels with most wins beat all the rest exactly when their wins add up to the most that m can have.
    """
    wins = beats.sum(axis=1).tolist()
    groups, group, surplus = [], [], 0
    for place, label in enumerate(sorted(range(len(wins)), key=lambda label: -wins[label])):
        group.append(label)
        surplus += wins[label] - (len(wins) - 1 - place)
        if surplus == 0:
            groups.append(sorted(group))
            group = []
    return groups


def backward_arcs(beats: Array, groups: Groups) -> list[tuple[int, int]]:
    """The arcs from a later group to an earlier one."""
    place = np.empty(len(beats), dtype=int)
    for index, group in enumerate(groups):
        place[group] = index
    return [(i, j) for i, j in np.argwhere(beats & (place[:, None] > place)).tolist()]


def tournament_of(wins: Array) -> Array:
    """The (k, k) `beats` of one row of pair outcomes, True where the pair's first label wins."""
    k = label_count(len(wins))
    first, second = pairs(k)
    beats = np.zeros((k, k), dtype=bool)
    beats[first, second], beats[second, first] = wins, ~wins
    return beats


def win_counts(wins: Array) -> Array:
    """(n, k) arcs won by each label, from (n, pairs) outcomes."""
    k = label_count(wins.shape[1])
    first, second = pairs(k)
    identity = np.eye(k, dtype=np.float32)
    return (wins.astype(np.float32) @ (identity[first] - identity[second])).astype(int) + np.arange(k)


def is_cyclic(wins: Array) -> Array:
    """For each row of pair outcomes, whether its tournament has a cycle."""
    return _has_cycle(win_counts(wins))


def repair_ranks(wins: Array, method: str = "pivot", seed: Seed = 0) -> Array:
    """(n, k) ranks from (n, pairs) outcomes. Each distinct cyclic component is repaired once."""
    counts = win_counts(wins)
    if one_of("repair method", method, ("auto", *REPAIR_METHODS)) == "auto":
        method = "pivot" if counts.shape[1] <= AUTO_PIVOT_LABELS else "wins"
    if method == "wins":
        return ranks_from_order(order_from_ranks(-counts))
    ranks = counts.shape[1] - counts
    rankings: dict[bytes, Array] = {}
    orders: dict[bytes, list[int]] = {}
    for row in np.flatnonzero(_has_cycle(counts)):
        outcomes = wins[row].tobytes()
        if outcomes not in rankings:
            beats, order = tournament_of(wins[row]), []
            for component in _components_by_wins(beats):
                if len(component) == 1:
                    order += component
                    continue
                inside = beats[component][:, component]
                if (shape := inside.tobytes()) not in orders:
                    *_, last = _sorting_steps(inside, [list(range(len(inside)))], method, seed)
                    orders[shape] = [label for (label,) in last.groups]
                order += [component[place] for place in orders[shape]]
            rankings[outcomes] = ranks_from_order(order)
        ranks[row] = rankings[outcomes]
    return ranks


def _has_cycle(counts: Array) -> Array:
    """Only the win counts 0..k−1 of an acyclic tournament reach the largest sum of squares."""
    return np.einsum("ij,ij->i", counts, counts) < (np.arange(counts.shape[1]) ** 2).sum()


def _as_tournament(beats: Any) -> tuple[Array, list[Any]]:
    """The boolean matrix, and the label of each of its rows."""
    import networkx as nx

    is_graph = isinstance(beats, nx.Graph)
    if is_graph and not beats.is_directed():
        raise ValueError("beats is an undirected graph: pass a DiGraph, with arcs from winner to loser")
    arcs = nx.to_numpy_array(beats, weight=None) if is_graph else np.asarray(beats)
    if arcs.ndim != 2 or arcs.shape[0] != arcs.shape[1] or len(arcs) < 2:
        raise ValueError(f"beats must be a square (k, k) array with k ≥ 2, but its shape is {arcs.shape}")
    labels = list(beats) if is_graph else list(range(len(arcs)))
    if not np.isin(arcs, (0, 1)).all():
        boolean = "beats must be boolean: True where the row's label beats the column's"
        raise ValueError("beats is not a tournament: it has parallel arcs" if is_graph else boolean)
    arcs = aligned(arcs, column_names(beats), row_names(beats), axis=1).astype(bool)
    for i in np.flatnonzero(arcs.diagonal()):
        raise ValueError(f"beats is not a tournament: label {labels[i]!r} beats itself")
    for i, j in np.argwhere(np.triu(arcs == arcs.T, 1)):
        pair = f"labels {labels[i]!r} and {labels[j]!r}"
        raise ValueError(f"beats is not a tournament: exactly one of {pair} must beat the other")
    return arcs, labels


def _replace(groups: Groups, group: list[int], parts: Groups) -> Groups:
    at = groups.index(group)
    return groups[:at] + parts + groups[at + 1 :]


def _triangle_cover(beats: Array) -> Array:
    """The least arc weights c ≥ 0 under which every directed triangle weighs at least 1."""
    # x and −x give opposite tournaments, which have the same program, so they share one cache entry.
    return _solve_cover(beats.tobytes()) if beats[0, 1] else _solve_cover(beats.T.tobytes()).T


@lru_cache(maxsize=4096)
def _solve_cover(arcs: bytes) -> Array:
    from highspy import Highs, HighsModelStatus  # a quarter of the cost of scipy's wrapper on small programs

    k = isqrt(len(arcs))
    beats = np.frombuffer(arcs, dtype=bool).reshape(k, k)
    a, b, c = np.nonzero(beats[:, :, None] & beats[None, :, :] & beats.T[:, None, :])
    triangles = np.column_stack([a * k + b, b * k + c, c * k + a])[(a < b) & (a < c)]
    used, columns = np.unique(triangles.ravel(), return_inverse=True)
    width, height = len(used), len(triangles)
    program = Highs()
    program.silent()
    program.setOptionValue("presolve", "off")
    program.addVars(width, np.zeros(width), np.ones(width))
    program.changeColsCost(width, np.arange(width), np.ones(width))
    starts, ones = 3 * np.arange(height), np.ones(3 * height)
    program.addRows(height, np.ones(height), np.full(height, np.inf), 3 * height, starts, columns, ones)
    program.run()
    if program.getModelStatus() != HighsModelStatus.kOptimal:
        raise RuntimeError(f"the triangle-cover program ended as {program.getModelStatus()}")
    weights = np.zeros(k * k)
    weights[used] = program.getSolution().col_value
    return np.maximum(weights, 0).reshape(k, k)


def _cheapest_pivot(beats: Array, weights: Array, group: list[int]) -> int:
    """The label with the least (arcs it sends backward) / (their weight). Some label has at most 3."""
    inside = beats[group][:, group].astype(float)
    backward = (inside @ inside * inside.T).sum(axis=1)
    weight = (inside @ weights[group][:, group] * inside.T).sum(axis=1)
    return group[int(np.round(backward / np.maximum(weight, 1e-12), 9).argmin())]


def _best_order(beats: Array) -> list[int]:
    """Fewest backward arcs, by finding the best last label of every subset."""
    k = len(beats)
    if k > EXACT_MAX_LABELS:
        raise ValueError(
            f"exact repair handles cycles among at most {EXACT_MAX_LABELS} labels, but these join {k}"
        )
    subsets, bits = np.arange(2**k, dtype=np.int32), 1 << np.arange(k, dtype=np.int32)
    sizes, beaten = np.bitwise_count(subsets), beats @ bits
    # A label outside the subset leads to a larger subset, whose cost is still this placeholder.
    cost, last = np.full(2**k, k * k, dtype=np.int16), np.zeros(2**k, dtype=np.int8)
    cost[0] = 0
    for size in range(1, k + 1):
        group = subsets[sizes == size]
        options = cost[group[:, None] ^ bits] + np.bitwise_count(group[:, None] & beaten)
        last[group], cost[group] = options.argmin(axis=1), options.min(axis=1)
    order: list[int] = []
    left = 2**k - 1
    while left:
        order.insert(0, int(last[left]))
        left ^= 1 << order[0]
    return order
