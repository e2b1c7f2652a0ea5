import csv
import io
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline

from lsr.data import read_rankings
from lsr.data.evaluation import make_ranker
from lsr.data.examples import example_csv
from lsr.data.export import as_text_cell
from lsr.data.model import fit_model, load_model, predict_file
from lsr.data.options import OUR_RANKERS, Options
from lsr.learn.curved import CurvedFeatures

HERE = Path(__file__).parent
VERSION_1, VERSION_2 = HERE / "model-v1.json", HERE / "model-v2.json"


def rows_of(predictions):
    return list(csv.reader(io.StringIO(predictions.to_csv().decode("utf-8-sig"))))


def test_a_version_3_file_with_no_features_ranks_every_row_alike():
    model = load_model(path := HERE / "model-v3.json")
    rows = rows_of(predict_file(model, b"id,age\np,60\nq,10\n", Options()))
    assert [row[2] for row in rows[1:]] == ["coffee > tea > juice"] * 2
    assert model.to_json() == path.read_text()


def test_a_version_1_file_still_loads_and_matches_columns_by_name():
    """By hand, the scores are (age/10 − 3, 0.25 + 6·York, 3 − age/10)."""
    text = b"TOWN;shoe;id;Age\nely;9;p;60,0\nYork;8;q;10\nEly;7;r;\nBath;7;s;40\n"
    predictions = predict_file(load_model(VERSION_1), text, Options())
    assert rows_of(predictions) == [
        ["line", "id", "predicted ranking", "Rank: tea", "Rank: coffee", "Rank: juice"],
        ["2", "p", "tea > coffee > juice", "1", "2", "3"],
        ["3", "q", "coffee > juice > tea", "3", "1", "2"],
        ["4", "r", "tea > coffee > juice", "1", "2", "3"],
        ["5", "s", "coffee > tea > juice", "2", "1", "3"],
    ]
    assert '"Bath"' in predictions.remarks.warnings[0]
    assert load_model(VERSION_1).to_json() == VERSION_1.read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"age,city\n3,Ely\n", 'lacks: "town"'),
        (b"age,town\n3,Ely\nold,Ely\n4,York\n", 'Line 3, column "age"'),
        (b"age,town\nold,Ely\n", 'Line 2, column "age"'),
        (b"age,town\n3,Ely\n5\n", "Line 3.*the row ends"),
    ],
)
def test_files_that_do_not_suit_the_model(text, message):
    with pytest.raises(ValueError, match=message):
        predict_file(load_model(VERSION_1), text, Options())


@pytest.mark.parametrize("curved", [False, True])
@pytest.mark.parametrize("name", OUR_RANKERS)
def test_a_saved_model_predicts_as_its_ranker_does(name, curved):
    data = read_rankings(example_csv("iris"))
    saved = fit_model(data, name, curved).to_json()
    assert json.loads(saved)["version"] == (3 if name == "bradley-terry" else 1 + curved)
    model = load_model(saved.encode())
    ranker = make_pipeline(CurvedFeatures() if curved else None, make_ranker(name)).fit(data.X, data.ranks)
    assert np.array_equal(predict_file(model, example_csv("iris"), Options()).ranks, ranker.predict(data.X))
    elsewhere = np.random.default_rng(0).normal(data.X.mean(axis=0), 2, (500, 4))
    assert np.array_equal(model.predict(elsewhere), ranker.predict(elsewhere))


@pytest.mark.parametrize("name", OUR_RANKERS)
def test_a_unanimous_pair_and_a_constant_column(name):
    data = read_rankings(HERE / "cases/unanimous-pair.csv")
    assert fit_model(data, name).predict(data.X)[:, 0].tolist() == [1] * 4


def test_a_version_2_file_still_loads():
    """By hand, tea scores exp(−|age − 40|/10) against 0.5, so it wins within 10·ln 2 = 6.93 years of 40."""
    model = load_model(VERSION_2)
    predictions = predict_file(model, b"age\n33\n33.1\n46.9\n47\nwon't say\n", Options())
    assert predictions.ranks[:, 0].tolist() == [2, 1, 1, 2, 1]
    assert model.to_json() == VERSION_2.read_text()


def test_a_long_form_model_predicts_long_and_wide_files():
    def rows(prices, ranked):
        ranks = {True: (1, 2), False: (2, 1)}
        return [
            f"c{i},{mode},{price},{rank if ranked else ''}"
            for i, pair in enumerate(prices)
            for mode, price, rank in zip(("bus", "car"), pair, ranks[pair[0] < pair[1]], strict=True)
        ]

    header = "case,mode,price,rank"
    data = read_rankings(
        "\n".join([header, *rows(np.random.default_rng(0).uniform(1, 9, (60, 2)), True)]).encode()
    )
    assert data.features == ["price: bus", "price: car"]
    model = load_model(fit_model(data, "improper").to_json().encode())
    long = predict_file(model, "\n".join([header, *rows([(1, 8), (8, 1)], False)]).encode(), Options())
    assert [row[:3] for row in rows_of(long)[1:]] == [["2", "c0", "bus > car"], ["4", "c1", "car > bus"]]
    assert (
        predict_file(model, b"price: car,price: bus\n8,1\n1,8\n", Options()).ranks.tolist()
        == long.ranks.tolist()
    )


def test_an_identifier_goes_with_the_predictions_whatever_its_name_and_without_terminal_codes():
    model = load_model(VERSION_1.read_bytes().replace(b'"tea"', rb'"t\u001b]0;x\u0007ea"'))
    predictions = predict_file(model, b"who,age,town\nAnn\x1b[2J,60,Ely\nBo,10,York\n", Options())
    assert [row[1] for row in rows_of(predictions)] == ["who", "Ann[2J", "Bo"]
    assert not set(predictions.to_csv()) & {0x1B, 0x07}


def test_a_file_with_a_single_column():
    model = fit_model(read_rankings(b"my age,ranking\n20,a>b\n25,a>b\n60,b>a\n65,b>a\n"), "improper")
    assert predict_file(model, b"my age\n18\n70\n", Options()).ranks.tolist() == [[1, 2], [2, 1]]


def test_no_exported_cell_is_a_formula():
    path = HERE / "cases/labels-stay-text.csv"
    data = read_rankings(path)
    assert data.labels == ["=1+1", "<b>bold</b>", "$x$ [link](y)"]
    rows = rows_of(predict_file(fit_model(data, "joint"), b"id,age\n@SUM(A1),31\n-2+3,58\n", Options()))
    assert [row[1] for row in rows[1:]] == ["'@SUM(A1)", "'-2+3"]
    assert not [cell for row in rows for cell in row if cell[0] in "=+-@"]
    assert [as_text_cell(text) for text in ("=1+1", " +1", "a;=b", "a=b")] == [
        "'=1+1",
        "' +1",
        "a;'=b",
        "a=b",
    ]


@pytest.mark.parametrize("field", list(json.loads(VERSION_2.read_text())))
@pytest.mark.parametrize(
    "value", [None, "x", 4, [], [[]], [{}], {}, [1, 2, float("nan")], ["a", "A", "b"], [10**400] * 3]
)
def test_every_field_is_checked(field, value):
    value = {"missing": 1} if (field, value) == ("options", {}) else value
    with pytest.raises(ValueError, match="model"):
        load_model(json.dumps(json.loads(VERSION_2.read_text()) | {field: value}).encode())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps({}), "not JSON"),
        pytest.param(b"[" * 100_000, "not JSON", id="deep"),  # Windows limits the length of a test's name
        (
            VERSION_1.read_bytes().replace(b'"version": 1', b'"version": 4'),
            "version 4, but this lsr reads 1 to 3",
        ),
        (
            VERSION_1.read_bytes().replace(b"6.0]", b"Infinity]"),
            '"weights" must be 3 lists of 3 finite numbers',
        ),
        (VERSION_1.read_bytes().replace(b"0.75, ", b""), '"fill" must be 2 finite numbers for "town"'),
    ],
    ids=["pickle", "nested", "newer", "infinite", "short"],
)
def test_damaged_models(content, message):
    with pytest.raises(ValueError, match=message):
        load_model(content)


@pytest.mark.parametrize(
    ("row", "changed"), [("5%,60 kg", []), ("5%,60", []), (",60", []), ("5,130 lb", ["rate", "weight"])]
)
def test_a_change_of_unit_draws_a_warning(row, changed):
    data = read_rankings(b"rate,weight,ranking\n5%,60 kg,a>b\n9%,70 kg,b>a\n7%,65 kg,a>b")
    model = load_model(fit_model(data, "improper").to_json().encode())
    warnings = predict_file(model, f"rate,weight\n{row}\n{row}".encode(), Options()).remarks.warnings
    assert [warning.split('"')[1] for warning in warnings] == changed
