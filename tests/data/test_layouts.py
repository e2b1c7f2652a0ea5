"""Every way of writing the same rankings is read as those rankings."""

import numpy as np
import pandas as pd
import pytest

from lsr.data import read_rankings
from lsr.data.options import Options
from lsr.data.reader import read_dataset

nan = np.nan
N, LABELS = 40, ["green tea", "black tea", "juice", "water"]
rng = np.random.default_rng(0)
ORDER = np.array([[0, 1, 2, 3], *(rng.permutation(4) for _ in range(N - 1))])
RANKS = ORDER.argsort(axis=1) + 1
NAMED = np.array(LABELS)[ORDER]
PLAIN = {"age": rng.integers(18, 80, N), "income": rng.normal(size=N).round(2)}
NEIGHBOURS = {
    "flag": {"flag": rng.integers(0, 2, N)},
    "rare flag": {"flag": (np.arange(N) == 7).astype(int)},
    "coded sex": {"sex": rng.integers(1, 3, N)},
    "likert": {f"q{j}": rng.integers(1, 6, N) for j in range(6)},
    "short likert": {f"q{j}": rng.integers(1, 4, N) for j in range(8)},
    "one-hot": dict(zip("uvw", np.eye(3, dtype=int)[rng.integers(0, 3, N)].T, strict=True)),
    "constant": {"wave": np.ones(N, int), "zero": np.zeros(N, int)},
}


def read(*parts, header=True, **options):
    frame = pd.DataFrame({name: values for part in parts for name, values in part.items()})
    return read_dataset(frame.to_csv(index=False, header=header).encode(), Options(**options))


def read_text(text, **options):
    return read_dataset(text.encode(), Options(**options))


def columns(pattern, values, names=LABELS):
    return {pattern.format(name): values[:, j] for j, name in enumerate(names)}


def joined(link, rows=NAMED, around="{}"):
    return {"answer": [around.format(link.join(map(str, row))) for row in rows]}


WORDS = ["first", "second", "third", "fourth"]
WRITTEN = {
    **{
        pattern: columns(pattern, RANKS)
        for pattern in (
            "{}",
            "Rank: {}",
            "rank_{}",
            "{} rank",
            "{} (rank)",
            "Rank of {}",
            "Rank these [{}]",
            "Q3 - {}",
        )
    },
    "from zero": columns("{}", RANKS - 1),
    "floats": columns("{}", RANKS * 1.0),
    "ordinals": columns("Drinks [{}]", np.array(["1st", "2nd", "3rd", "4th"])[RANKS - 1]),
    "worded": columns("Rank: {}", np.array(["1 (best)", "2", "3", "4 - worst"])[RANKS - 1]),
    "scores": columns("score_{}", 10 - 2.5 * RANKS),
    "points": columns("{} points", 5 - RANKS),
    "choices": columns("{}", NAMED, WORDS),
    "numbered choices": columns("Choice {}", NAMED, "1234"),
    "rank1 of names": columns("rank{}", NAMED, "1234"),
    "choices, last first": columns("{} choice", NAMED[:, ::-1], ["4th", "3rd", "2nd", "1st"]),
    "best to worst": columns("{}", NAMED, ["best", "second best", "third best", "worst"]),
    "choices of something": columns("{} drink", NAMED, WORDS),
    **{link: joined(link) for link in (">", " > ", "->", " ≻ ", ", ", "|")},
    "worst first": joined(" < ", NAMED[:, ::-1]),
    "microsoft forms": joined(";", around="{};"),
    "python list": joined("', '", around="['{}']"),
}


@pytest.mark.parametrize("name", WRITTEN)
@pytest.mark.parametrize("first", [False, True])
def test_ways_to_write_a_ranking(name, first):
    data = read(*[PLAIN, WRITTEN[name]][:: -1 if first else 1])
    assert (data.labels, data.features) == (LABELS, list(PLAIN))
    assert data.ranks.tolist() == RANKS.tolist()
    assert data.spelled() == "green tea before black tea before juice before water"


@pytest.mark.parametrize("name", NEIGHBOURS)
@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("header", [True, False])
def test_small_whole_features_beside_the_ranks_stay_features(name, base, header):
    beside, ranks = NEIGHBOURS[name], columns("{}", RANKS - 1 + base)
    for parts in ((PLAIN, beside, ranks), (ranks, beside, PLAIN)):
        data = read(*parts, header=header)
        assert data.ranks.tolist() == RANKS.tolist()
        assert data.X.shape[1] == 2 + len(beside)


@pytest.mark.parametrize("name", NEIGHBOURS)
@pytest.mark.parametrize("gap", [nan, 0, -1, 99])
def test_top_two_beside_small_features(name, gap):
    data = read(PLAIN, NEIGHBOURS[name], columns("{}", np.where(RANKS <= 2, RANKS, gap)))
    np.testing.assert_array_equal(data.ranks, np.where(RANKS <= 2, RANKS, nan))


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_small_features_alone_are_no_ranking(name):
    with pytest.raises(ValueError, match="No ranking was found"):
        read(PLAIN, NEIGHBOURS[name])


def test_ranks_with_some_deleted():
    gappy = np.where(np.random.default_rng(1).random(RANKS.shape) < 0.25, nan, RANKS)
    np.testing.assert_array_equal(read(PLAIN, NEIGHBOURS["flag"], columns("{}", gappy)).ranks, gappy)


@pytest.mark.parametrize(
    ("method", "pattern"), [("dense", "{}"), ("min", "{}"), ("average", "{}"), ("max", "Rank: {}")]
)
def test_ties_in_any_convention(method, pattern):
    tied = (
        pd.DataFrame(np.random.default_rng(2).integers(0, 9, (N, 4))).rank(axis=1, method=method).to_numpy()
    )
    assert read(PLAIN, NEIGHBOURS["flag"], columns(pattern, tied)).ranks.tolist() == tied.tolist()


def test_a_column_that_could_be_a_label_or_a_feature_is_asked_about():
    parts = PLAIN, NEIGHBOURS["coded sex"], columns("{}", np.minimum(RANKS, 3))
    with pytest.raises(ValueError, match='"sex" could be a feature or another label'):
        read(*parts)
    assert read(*parts, ranking="green tea:water").labels == LABELS
    assert read(*parts, ranking=["4-7"]).features == ["age", "income", "sex"]


@pytest.mark.parametrize("other", [rng.integers(1, 300, N), rng.integers(1, 4, N)])
def test_a_feature_worded_like_the_ranks(other):
    data = read(PLAIN, {"class_rank": other}, columns("{}_rank", RANKS))
    assert (data.labels, data.features) == (LABELS, [*PLAIN, "class_rank"])


def test_features_that_look_like_rankings_stay_features():
    others = {
        "category": rng.choice(["Home > Kitchen", "Home > Garden", "Toys > Cars"], N),
        "ticked": rng.choice(["tv;radio", "tv;web", "tv;radio;web"], N),
        "band": rng.choice([">50K", "<=50K"], N),
        "first language": rng.choice(["en", "de"], N),
        "second language": rng.choice(["fr", "es"], N),
        **{name: rng.integers(40, 100, N) for name in ("math score", "reading score", "L1", "L2")},
    }
    data = read(others, columns("{}", RANKS))
    assert data.labels == LABELS
    assert [feature.column for feature in data.encoding] == list(others)


def test_orders_of_numbers():
    numbered = columns("L{}", ORDER + 1, "1234")
    assert read(PLAIN, numbered).ranks.tolist() == (ORDER + 1).tolist()
    for parts, options, labels in [
        (numbered, {"reading": "order"}, ["L1", "L2", "L3", "L4"]),
        (columns("{}", ORDER), {"reading": "order"}, LABELS),
        (columns("{}", ORDER + 1, WORDS), {}, list("1234")),
        (columns("rank{}", 100 + 5 * ORDER, "1234"), {}, ["100", "105", "110", "115"]),
        (joined(">", ORDER + 8), {}, ["8", "9", "10", "11"]),
        (joined(" ", ORDER + 1), {"reading": "order"}, ["L1", "L2", "L3", "L4"]),
        (joined(", ", RANKS, "[{}]"), {}, ["L1", "L2", "L3", "L4"]),
    ]:
        data = read(PLAIN, parts, **options)
        assert (data.labels, data.ranks.tolist()) == (labels, RANKS.tolist())


def test_top_choices_by_number_and_zero_padding():
    expected = np.where(RANKS <= 2, RANKS, nan)
    np.testing.assert_array_equal(read(PLAIN, columns("{}", ORDER + 1, WORDS[:2])).ranks, expected)
    padded = columns("L{}", (ORDER + 1) * [1, 1, 0, 0], "1234")
    np.testing.assert_array_equal(read(PLAIN, padded, reading="order").ranks, expected)


def test_numbers_to_sort_need_a_direction():
    times = columns("L{}", 9.3 + RANKS, "1234")
    with pytest.raises(ValueError, match=r'Line 2, column "L1": 10\.3 is not a rank'):
        read(PLAIN, times)
    assert read(PLAIN, times, reading="ranks").ranks.tolist() == RANKS.tolist()
    assert read(PLAIN, times, reading="scores").ranks.tolist() == (5 - RANKS).tolist()
    with pytest.raises(ValueError, match="look like ratings"):
        read(PLAIN, NEIGHBOURS["likert"], ranking="q0:q5")


COPIES = ["{}", "from zero", "Rank: {}", "scores", "choices", " > "]


@pytest.mark.parametrize("name", COPIES)
def test_second_copies_are_left_out(name):
    chain = {"ranking": joined(">")["answer"]}
    data = read(PLAIN, chain, WRITTEN[name], {"winner": NAMED[:, 0]})
    assert data.features == list(PLAIN)
    assert set(data.left_out) == {*WRITTEN[name], "winner"}
    assert "second copy" in data.notices[-1]


def test_an_order_beside_its_ranks_is_a_copy():
    assert read(PLAIN, columns("L{}", RANKS, "1234"), columns("order{}", ORDER, "1234")).features == list(
        PLAIN
    )


def test_two_different_rankings_are_asked_about():
    parts = PLAIN, columns("Rank now [{}]", RANKS), columns("Rank as a child [{}]", RANKS[::-1])
    with pytest.raises(ValueError, match="two different rankings"):
        read(*parts)
    assert read(*parts, ranking="7-10").ranks.tolist() == RANKS[::-1].tolist()


@pytest.mark.parametrize(
    ("chains", "labels", "last"),
    [
        (["c>a>b", "a>bc"], "a b c", [1, 2, 2]),
        (["DE>FR>IT", "IT>DE"], "DE FR IT", [2, nan, 1]),
        (["A>AB>B>O", "AB>O>A>B"], "A AB B O", [3, 1, 4, 2]),
        (["x1>x2>x10", "x10 ~ x2 > x1"], "x1 x2 x10", [2, 1, 1]),
        (["tea>pop>gin", "gin>tea,pop"], "tea pop gin", [2, 2, 1]),
        (["tea>pop>gin", "{gin, tea}>pop"], "tea pop gin", [1, 2, 1]),
        (["AC/DC>C++>R&B", "r&b>ac/dc"], "AC/DC C++ R&B", [2, nan, 1]),
        (["<b>bold</b> > =1+1", "=1+1 > <b>bold</b>"], "<b>bold</b> =1+1", [2, 1]),
        (["café>NA>none", "none>cafe\u0301.>ＮＡ"], "café NA none", [2, 3, 1]),
    ],
)
def test_what_is_a_label_in_a_chain(chains, labels, last):
    data = read({"x": [1.5, 2.5], "ranking": chains})
    assert data.labels == labels.split()
    np.testing.assert_array_equal(data.ranks[-1], last)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,ranking\n5,a>b>c\n6,b>=c>a\n", 'Line 3, column "ranking".*mixes signs'),
        ("x,ranking\n5,a>b>c\n6,b>c<a\n", "Line 3.*mixes signs"),
        ("x,ranking\n5,a>b>c\n6,b>a>\n", "Line 3.*empty place"),
        ("x,first,second\n5,tea,gin\n6,gin,Gin\n", 'Line 3, column "second": "Gin" is ranked twice'),
        ("x,L1,L2,L3\n5,1,2,3\n6,2,7,1\n", 'Line 3, column "L2": 7 is not a rank'),
        ("x,L1,L2,L3\n5,1,2,3\n6,2,two,1\n", 'Line 3, column "L2": "two"'),
        ("x,L1,L2,L3\n5,0,1,2\n6,0,0,1\n", "Line 3.*zero option"),
        ("x,L1,L2,L3\n" + "5,0,1,2\n" * 9 + "6,3,2,1\n", "Line 11.*start at 1"),
        ("x,L1,L2\n5,1,1\n6,1,1\n", "nothing to learn"),
        ("@relation r\n@attribute x real\n@attribute L RANKING {a,b}\n@data\n5,a>b\n6,b>z\n", 'Line 6.*"z"'),
    ],
)
def test_faulty_rankings(text, message):
    with pytest.raises(ValueError, match=message):
        read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ely,a>b>c\nYork,b>c>a\nEly,c>a>b",
        "x,1.5,ranking (best>worst)\n1,2,a>b>c\n3,4,b>c>a\n5,7,c>a>b",
        "x,ranking\n5,'a>b>c'\n9,'b>c>a'\n7,'c>a>b'",
        "x,ranking\n5,ABC\n9,BCA\n7,CAB",
        "x,ranking\n5,a-b-c\n9,b-c-a\n7,c-a-b",
        "x,first,second,third\n5,NA,EU,None\n9,EU,None,NA\n7,None,NA,EU",
        *(
            f"x,{header}\n5,1,2,3\n9,3,1,2\n7,2,3,1"
            for header in (
                "rank,rank,rank",
                "rank,rank.1,rank.2",
                "pref_1,pref_2,pref_3",
                "First class,Second class,Third class",
                "1,2,3",
            )
        ),
        "level,L1,L2,L3\nlow,1,2,3\nlow,3,1,2\naverage,2,3,1",
    ],
)
def test_misleading_words(text):
    assert read_text(text).ranks.tolist() == [[1, 2, 3], [3, 1, 2], [2, 3, 1]]


def test_a_tie_among_choices():
    data = read_text("x,first,second,third\n5,tea,gin,pop\n9,gin/pop,tea,NA\n")
    assert data.spelled(1) == "gin tied with pop before tea"


def test_one_slip_does_not_change_which_columns_are_the_ranking():
    slipped = RANKS.copy()
    slipped[5, 3] = 44
    with pytest.raises(ValueError, match='Line 7, column "water": 44 is not a rank'):
        read(PLAIN, NEIGHBOURS["coded sex"], columns("{}", slipped))


def test_remarks():
    data = read_text("x,ranking\n" + "5,tea>coffee\n6,coffee>tea\n" * 3 + "7,\n8,cofee>tea\n")
    assert "1 row with no ranking: line 8" in " ".join(data.notices)
    assert 'slip for "coffee"' in data.warnings[0]
    assert read_text("x,L1,L2,L3\n5,0,1,2\n6,0,0,1\n", zero="first").ranks.tolist() == [[1, 2, 3], [1, 1, 2]]
    assert (
        read_text("x,first,second,third\n5,a,b,c\n6,b,a\n7,c,b,a\n").spelled(1) == "b before a (unranked: c)"
    )


@pytest.mark.parametrize("stored", ["ranks", "order"])
def test_the_wrong_reading_draws_a_warning_and_the_right_one_does_not(stored):
    rng = np.random.default_rng(3)
    X = rng.normal(size=(200, 3))
    order = np.argsort(X @ rng.normal(size=(3, 5)) + 0.5 * rng.normal(size=(200, 5)), axis=1)
    numbers = 1 + (order if stored == "order" else order.argsort(axis=1))
    text = pd.DataFrame(columns("x{}", X, "123") | columns("L{}", numbers, "12345")).to_csv(index=False)
    assert read_text(text, reading=stored).warnings == ()
    with pytest.warns(UserWarning, match=f'better when read as "{stored}"'):
        read_rankings(text.encode(), reading="order" if stored == "ranks" else "ranks")
