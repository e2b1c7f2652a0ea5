import itertools
from collections import Counter

import igraph
import networkx as nx
import numpy as np
import pytest

import lsr
from lsr.rankings import ranks_from_order
from lsr.tournament import (
    REPAIR_METHODS,
    _components_by_wins,
    components,
    is_cyclic,
    repair_ranks,
    repair_steps,
    tournament_of,
)

# How many tournaments need 0, 1, 2, … reversals.
BY_OPTIMUM = {2: [2], 3: [6, 2], 4: [24, 40], 5: [120, 480, 400, 24]}


def cost(beats, method, seed=None):
    """The arcs that a method reverses, after checking that they are exactly the backward ones."""
    repair = lsr.feedback_arc_set(beats, method, seed)
    assert sorted(repair.order) == list(range(len(beats)))
    backward = {
        (later, earlier)
        for earlier, later in itertools.combinations(repair.order, 2)
        if beats[later, earlier]
    }
    assert set(repair.reversed_arcs) == backward
    return len(backward)


def random_outcomes(seed, k, n, bias=0.5):
    return np.random.default_rng(seed).random((n, k * (k - 1) // 2)) < bias


@pytest.mark.parametrize("k", BY_OPTIMUM)
def test_every_small_tournament_against_brute_force(k):
    orders, (earlier, later) = np.array(list(itertools.permutations(range(k)))), np.triu_indices(k, 1)
    optima = Counter()
    for outcomes in itertools.product([False, True], repeat=len(earlier)):
        beats = tournament_of(np.array(outcomes))
        fewest = beats[orders[:, later], orders[:, earlier]].sum(axis=1).min()
        optima[fewest] += 1
        assert cost(beats, "exact") == fewest
        assert cost(beats, "pivot") <= 3 * fewest
        assert (cost(beats, "wins") == 0) == (cost(beats, "kwiksort", 0) == 0) == (fewest == 0)
    assert [optima[count] for count in range(len(optima))] == BY_OPTIMUM[k]


@pytest.mark.parametrize(("k", "bias"), [(7, 0.5), (10, 0.5), (13, 0.85), (16, 0.9)])
def test_larger_tournaments_against_an_integer_program(k, bias):
    for outcomes in random_outcomes(k, k, 5, bias):
        beats = tournament_of(outcomes)
        fewest = len(igraph.Graph.Adjacency(beats.tolist()).feedback_arc_set(method="ip"))
        bound = sum(step.bound or 0 for step in repair_steps(beats))
        assert cost(beats, "exact") == fewest
        assert bound - 1e-6 <= fewest <= cost(beats, "pivot") <= 3 * bound + 1e-6


@pytest.mark.parametrize(("k", "fewest"), [(3, 1), (7, 7), (11, 20)])
def test_paley_tournaments(k, fewest):
    beats = np.isin(np.subtract.outer(range(k), range(k)) % k, np.arange(1, k) ** 2 % k)
    assert cost(beats, "exact") == fewest


def test_the_default_pivot_avoids_the_one_that_a_random_pivot_can_pick():
    beats = np.triu(np.ones((10, 10), dtype=bool), 1)
    beats[0, 9], beats[9, 0] = False, True
    assert cost(beats, "pivot") == 1
    assert max(cost(beats, "kwiksort", seed) for seed in range(40)) == 8


def test_components_and_cycles_agree_with_networkx():
    rows = random_outcomes(0, 7, 60, 0.88)
    for outcomes, cyclic in zip(rows, is_cyclic(rows), strict=True):
        graph = nx.DiGraph(tournament_of(outcomes))
        assert _components_by_wins(tournament_of(outcomes)) == components(tournament_of(outcomes))
        assert cyclic != nx.is_directed_acyclic_graph(graph)


@pytest.mark.parametrize("method", REPAIR_METHODS)
def test_a_batch_gives_what_single_repairs_give(method):
    rows = random_outcomes(1, 8, 60, 0.9)
    singly = [lsr.feedback_arc_set(tournament_of(row), method, seed=0).order for row in rows]
    assert (repair_ranks(rows, method, seed=0) == ranks_from_order(singly)).all()


@pytest.mark.parametrize(
    ("beats", "method", "cause"),
    [
        (np.zeros((3, 3)), "pivot", "exactly one of labels 0 and 1"),
        (np.ones((2, 2)), "pivot", "beats itself"),
        (np.zeros((2, 3)), "pivot", "square"),
        ([[0, 0.3], [0.7, 0]], "pivot", "boolean"),
        ([[0, 1], [0, 0]], "best", "unknown repair method"),
        (tournament_of(random_outcomes(0, 20, 1)[0]), "exact", "at most 16"),
    ],
)
def test_bad_input_names_its_cause(beats, method, cause):
    with pytest.raises(ValueError, match=cause):
        lsr.feedback_arc_set(beats, method)


def test_a_digraph_is_ordered_by_its_own_nodes():
    arcs = np.triu(np.random.default_rng(0).random((7, 7)) < 0.5, 1)
    beats = arcs | np.triu(~arcs, 1).T
    graph = nx.relabel_nodes(nx.DiGraph(beats), dict(enumerate("gfedcba")))
    repair, by_matrix = lsr.feedback_arc_set(graph, "exact"), lsr.feedback_arc_set(beats, "exact")
    assert repair.order == ["gfedcba"[label] for label in by_matrix.order]
    assert repair.reversed_arcs
    graph.remove_edges_from(repair.reversed_arcs)
    assert nx.is_directed_acyclic_graph(graph)
    for bad, cause in [(graph, "exactly one of labels '"), (graph.to_undirected(), "undirected")]:
        with pytest.raises(ValueError, match=cause):
            lsr.feedback_arc_set(bad)
