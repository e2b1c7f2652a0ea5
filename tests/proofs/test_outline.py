import re
from pathlib import Path

import networkx as nx
import pytest

from lsr.proofs.document import document
from lsr.proofs.outline import DEPARTURES, STEP_OF, STEPS, graph

ROOT = Path(__file__).parents[2]
NUMBERED = dict(Definition=5, Algorithm=2, Theorem=9, Lemma=19, Claim=12, Fact=2, Remark=2, Corollary=1)  # noqa: C408
RESULTS = sorted(f"{kind} {number + 1}" for kind, count in NUMBERED.items() for number in range(count))


def test_every_numbered_result_belongs_to_exactly_one_step_and_names_it():
    assert sorted(result for step in STEPS.values() for result in step.results) == RESULTS
    assert all(result in STEP_OF[result.lower().replace(" ", "-")].results for result in RESULTS)


def test_those_are_the_results_that_the_paper_has():
    files = sorted((ROOT.parent / "shared" / "paper").glob("*.txt"))
    if not files:
        pytest.skip("the paper's text is not beside the project")
    text = "\n".join(file.read_text() for file in files)
    assert sorted(set(re.findall(rf"^((?:{'|'.join(NUMBERED)}) \d+)", text, re.MULTILINE))) == RESULTS


def test_the_map_has_no_cycle_and_is_laid_out_from_left_to_right():
    assert set(graph()) == set(STEPS)
    assert nx.is_directed_acyclic_graph(graph())
    assert len({tuple(step.at) for step in STEPS.values()}) == len(STEPS)
    assert all(STEPS[used].at[0] <= STEPS[user].at[0] for used, user in graph().edges)


def test_no_line_of_the_map_runs_behind_another_step():
    taken = {tuple(step.at) for step in STEPS.values()}
    for used, user in graph().edges:
        (column, row), (to_column, to_row) = STEPS[used].at, STEPS[user].at
        passed = {(between, row) for between in range(column + 1, to_column)}
        if column == to_column:
            passed = {(column, between) for between in range(min(row, to_row) + 1, max(row, to_row))}
        assert not passed & taken, (used, user)


def test_the_two_roads_rest_on_what_the_paper_says():
    first, second = (nx.ancestors(graph(), theorem) for theorem in ("theorem-1", "theorem-2"))
    assert {"lemma-6", "claim-1", "claim-2", "lemma-2", "lemma-10", "fact-1"} <= first
    assert {"lemma-6", "claim-1", "claim-3", "claim-4", "lemma-5", "lemma-17", "lemma-18"} <= second
    assert not {"lemma-7", "theorem-3", "theorem-9"} & (first | second)
    assert [step for step in first if STEPS[step].whose == "ours"] == []
    assert [step for step in second if STEPS[step].whose == "ours"] == ["our-turning"]


def test_outside_results_are_marked_with_their_source():
    cited = {step.id for step in STEPS.values() if step.whose == "cited" and step.source}
    assert cited == {"lemma-5", "lemma-6", "lemma-7", "lemma-9", "fact-1", "two-labels"}


def test_the_page_of_proofs_is_made_from_the_steps():
    assert (ROOT / "docs" / "proofs.md").read_text("utf-8") == document() + "\n"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Claims 1 and 5(2)", ["any solution", "equal rows"]),
        ("Claim 2: slack", ["wider"]),
        ("Lemma 13: continuity", ["counted $k$ times"]),
        ("Our objective", ["least squares", "not the paper's"]),
        ("Two routes", ["route=paper", "band learner", "ellipsoid", "route=tuned", "sigmoid"]),
    ],
)
def test_the_departures_include(name, words):
    (says,) = [departure.says for departure in DEPARTURES if departure.name == name]
    assert all(word in says for word in words)
