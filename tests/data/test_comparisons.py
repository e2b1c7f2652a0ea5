"""Two candidates and a winner, as people save them; and rankings that come without features."""

import numpy as np
import pandas as pd
import pytest

from lsr.data import read_rankings
from tests.data.test_files import workbook
from tests.data.test_known_files import CASES

pytestmark = pytest.mark.filterwarnings("error")
rng = np.random.default_rng(0)
N, TREES = 40, np.array(["alder", "birch", "elm", "oak"])
NUMBERS = np.array([rng.permutation(4)[:2] for _ in range(N)])
(A, B), LENGTH = TREES[NUMBERS].T, rng.normal(size=N).round(2)
STRICT, TIED = rng.choice([1, -1], N), rng.choice([1, -1, 0], N)


def coded(verdicts, first, second, tie=""):
    return np.where(verdicts > 0, first, np.where(verdicts < 0, second, tie))


def read(columns, **options):
    return read_rankings(pd.DataFrame({"length": LENGTH} | columns).to_csv(index=False).encode(), **options)


def check(data, verdicts, first=A, second=B):
    expected = np.full((N, 4), np.nan)
    for row, a, b, verdict in zip(expected, first, second, verdicts, strict=True):
        row[data.labels.index(str(a))], row[data.labels.index(str(b))] = 1 + (verdict < 0), 1 + (verdict > 0)
    np.testing.assert_array_equal(data.ranks, expected)
    assert (data.features, data.reading) == (["length"], "comparisons")


@pytest.mark.parametrize("name", ["first-second", "arena", "rejected-chosen"])
def test_the_same_twelve_comparisons(name):
    data = read_rankings(CASES / f"{name}.csv")
    winners = [data.labels[j] for j in np.nanargmin(data.ranks, axis=1)]
    assert winners[:6] == ["birch", "alder", "alder", "alder", "alder", "elm"]
    assert (data.X.shape, set((~np.isnan(data.ranks)).sum(axis=1))) == ((12, 2), {2})
    assert data.spelled() == "birch before elm"


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("model_a,model_b,winner", ("model_a", "model_b", "tie (bothbad)")),
        ("Model A,Model B,Verdict", ("A is better", "B is better", "Both are bad")),
        ("left,right,choice", ("left", "right", "equal")),
        ("left,right,choice", ("L", "R", "same")),
        ("A,B,preferred", ("a", "b", "tie")),
        ("item1,item2,winner", ("1", "2", "draw")),
        ("option 1,option 2,answer", ("Option 1", "Option 2", "No preference")),
        ("first,second,preferred", ("1.0", "2.0", "tie")),
        ("first,second,preferred", (A, B, "tie")),
        ("first,second,loser", (B, A, "tie")),
        ("HomeTeam,AwayTeam,FTR", ("H", "A", "D")),
        ("home,away,result", ("1", "2", "X")),
        ("white,black,result", ("1-0", "0-1", "1/2-1/2")),
        ("first,second,which is better?", ("first", "second", "same")),
        ("first,second,liked", ("1", "2", "tie")),
        ("model_a,model_b,label", ("A>B", "B>>A", "A=B")),
        ("this,that,winner", (A, B, "draw")),
        ("a,b,a_wins", ("1", "0", "0.5")),
        ("home,away,away win", ("FALSE", "TRUE", "draw")),
    ],
)
@pytest.mark.parametrize("backwards", [False, True])
def test_a_winner_by_name_or_by_side_in_any_column_order(header, cells, backwards):
    columns = list(zip(header.split(","), (A, B, coded(TIED, *cells)), strict=True))
    check(read(dict(columns[::-1] if backwards else columns)), TIED)


@pytest.mark.parametrize(
    "header", ["chosen,rejected", "winner,loser", "better,worse", "preferred,not preferred", "winner,other"]
)
@pytest.mark.parametrize("backwards", [False, True])
def test_headers_that_say_who_won(header, backwards):
    columns = list(zip(header.split(","), (A, B), strict=True))[:: -1 if backwards else 1]
    check(read(dict(columns)), np.ones(N))
    check(read(dict(columns) | {"draw": TIED == 0}), abs(TIED))


@pytest.mark.parametrize("kind", [int, bool])
def test_indicator_columns_among_texts_and_identifiers(kind):
    texts = {
        name: [f"{name}, number {i}" for i in range(N)] for name in ("prompt", "response_a", "response_b")
    }
    flags = {
        f"winner_{n}": (v == TIED).astype(kind) for n, v in {"model_b": -1, "tie": 0, "model_a": 1}.items()
    }
    data = read({"id": np.arange(N), "model_a": A, "model_b": B} | texts | flags)
    check(data, TIED)
    check(read({"model_a": A, "model_b": B} | flags, ranking=data.ranking_columns), TIED)


def test_what_gives_the_result_away_is_no_feature():
    goals = {"home_team": A, "away_team": B, "home_score": 2 + TIED, "away_score": 2}
    check(read(goals), TIED)
    check(read(goals | {"result": coded(TIED, "H", "A", "D"), "winner": coded(TIED, A, B, "draw")}), TIED)
    check(read({"a": A, "b": B, "winner": coded(STRICT, A, B), "loser": coded(STRICT, B, A)}), STRICT)
    texts = {name: [f"{name} answer {i}" for i in range(N)] for name in ("chosen", "rejected")}
    scores = {"score_chosen": LENGTH + 1, "score_rejected": LENGTH}
    check(read(texts | {"rejected_model": B, "chosen_model": A} | scores), np.ones(N))


def test_candidates_that_are_numbers():
    a, b = NUMBERS.T + 1
    check(read({"item_a": a, "item_b": b, "winner": np.where(STRICT > 0, a, b)}), STRICT, a, b)
    check(read({"item_a": a, "item_b": b, "winner": coded(STRICT, "1", "2")}), STRICT, a, b)
    check(read({"loser_id": b, "winner_id": a}), np.ones(N), a, b)


@pytest.mark.parametrize(
    "cells", [("1", "0", "0.5"), ("0", "1", "2"), ("1", "2", "0"), ("1", "-1", "0"), ("u", "v", "w")]
)
@pytest.mark.parametrize("header", ["first,second,preferred", "model_a,model_b,winner"])
def test_codes_that_could_mean_either_side_are_asked_about(header, cells):
    columns = dict(zip(header.split(","), (A, B, coded(TIED, *cells)), strict=True))
    with pytest.raises(ValueError, match="sides option"):
        read(columns)
    check(read(columns, sides=",".join(cells)), TIED)


def test_other_questions_name_the_option_that_answers_them():
    human, judge = coded(STRICT, "a", "b"), coded(TIED, "a", "b", "tie")
    for columns, ranking, verdicts in [
        ({"a": A, "b": B, "human vote": human, "judge vote": judge}, "judge vote", TIED),
        ({"first": A, "second": B, "kept": coded(STRICT, A, B)}, "kept", STRICT),
        ({"this": A, "that": B, "z": coded(STRICT, "1", "2")}, "this,that,z", STRICT),
    ]:
        with pytest.raises(ValueError, match="ranking option"):
            read(columns)
        check(read(columns, ranking=ranking), verdicts)


@pytest.mark.parametrize("names", ["model_a,model_b", "left,right", "u,v,w"])
def test_column_order_alone_is_not_taken_for_a_ranking(names):
    columns = dict(zip(names.split(","), (A, B, ["ash"] * (N - 1) + [A[0]]), strict=False))
    with pytest.raises(ValueError, match=r"nothing says which is best.*ranking option"):
        read(columns)
    assert read(columns, ranking=names.split(",")[1::-1]).spelled().startswith(f"{B[0]} before {A[0]}")


def test_a_winner_beside_only_one_of_the_candidates_is_refused():
    with pytest.raises(ValueError, match="ranking option"):
        read({"model_b": B, "winner": np.where(np.arange(N) % 4, A, B)})


def test_an_empty_column_of_winners_does_not_leave_the_display_order_as_the_ranking():
    with pytest.raises(ValueError, match="nothing to learn"):
        read({"first": A, "second": B, "preferred": ""})


def test_answers_that_share_words_beside_ratings_are_no_comparison():
    with pytest.warns(UserWarning, match="guess"):
        data = read_rankings(CASES.parents[2] / "lsr/data/tasters/tasters.csv")
    assert (data.reading, data.labels, len(data.X)) == ("scores", [*"ABCD"], 3744)


def test_slips_are_named_and_rows_that_rank_nothing_are_left_out():
    head = "x,a,b,winner\n" + "1,tea,gin,tea\n2,gin,pop,pop\n3,pop,tea,pop\n" * 2
    for row, message in [("4,tea,gin,pop", 'Line 8.*"pop" is neither'), ("4,tea,,tea", "Line 8.*needs two")]:
        with pytest.raises(ValueError, match=message):
            read_rankings((head + row).encode())
    data = read_rankings((head + "4,tea,gin,\n5,tea,Tea,tea\n").encode())
    assert (len(data.X), data.skipped_rows) == (6, 2)
    with pytest.raises(ValueError, match="name or its side"):
        read_rankings(b"x,left,right,winner\n1,A,B,A\n2,B,A,A\n3,B,A,B\n")


def test_json_lines_and_parquet():
    frame = pd.DataFrame({"length": LENGTH, "model_a": A, "model_b": B, "winner": coded(TIED, A, B, "tie")})
    for content in (frame.to_parquet(), frame.to_json(orient="records", lines=True).encode()):
        check(read_rankings(content), TIED)
    data = read_rankings(b'{"user":{"age":3},"ranking":["a","b"]}\n\n{"ranking":["b","a"],"user":{"age":4}}')
    assert (data.features, data.ranks.tolist(), data.lines.tolist()) == (
        ["user.age"],
        [[1, 2], [2, 1]],
        [1, 3],
    )


NAMES = "".join(f"# ALTERNATIVE NAME {j}: {name}\n" for j, name in enumerate(["Ann", "Bo > Al", "Cy"], 1))


@pytest.mark.parametrize(
    "text",
    [
        NAMES + "5: 3,1,2\n4: {2,3}, 1\n1: 2\n",
        "3\n1,Ann \n2,Bo > Al \n3,Cy \n10,10,3\n5,3,1,2\n4,{2,3},1\n1,2\n",
    ],
)
def test_preflib(text):
    data = read_rankings(text.encode())
    assert (data.labels, data.weights.tolist(), data.X.shape) == (["Ann", "Bo > Al", "Cy"], [5, 4, 1], (3, 0))
    np.testing.assert_array_equal(data.ranks, [[2, 3, 1], [2, 1, 1], [np.nan, 1, np.nan]])


@pytest.mark.parametrize("text", ["ranking\na>b\nb>a\n", "L1,L2\n1,2\n2,1\n", "winner,loser\na,b\nb,a\n"])
def test_rankings_without_features(text):
    data = read_rankings(text.encode())
    assert (data.X.shape, data.features, data.ranks.tolist()) == ((2, 0), [], [[1, 2], [2, 1]])


def test_a_sheet_with_features_is_preferred_to_one_without():
    book = workbook(bare=[["ranking"], ["a>b"], ["b>a"]], full=[["x", "ranking"], [5, "a>b"], [7, "b>a"]])
    assert (read_rankings(book).sheet, read_rankings(book, sheet="bare").features) == ("full", [])
