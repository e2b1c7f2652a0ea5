import numpy as np
import pytest

from lsr.data.options import Options
from lsr.data.reader import read_dataset


def read(cells, name="v", separator="\t", **options):
    """A column between an ordinary feature and a ranking."""
    rows = [
        f'{7 * i % 5 + 20}{separator}"{cell}"{separator}{"a>b" if i % 2 else "b>a"}'
        for i, cell in enumerate(cells)
    ]
    text = "\n".join([separator.join(["age", name, "ranking"]), *rows])
    return read_dataset(text.encode(), Options(**options))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "1,200", "7"], [1234.5, 1200, 7]),
        (["1.234,5", "1.200", "7"], [1234.5, 1200, 7]),
        (["1,200", "2,5", "7"], [1.2, 2.5, 7]),
        (["1.200.000", "1.200", "7"], [1_200_000, 1200, 7]),
        (["1 234,5", "1\u202f200", "1'000"], [1234.5, 1200, 1000]),
        (["12,34,567", "5", "7"], [1_234_567, 5, 7]),
        (["2.5", "3,5", "7"], [2.5, 3.5, 7]),
        (["$1,200.50", "-$3", "(4.25)"], [1200.5, -3, -4.25]),
        (["2,50 €", "3 €", "4"], [2.5, 3, 4]),
        (["50%", "12.5 %", "0%"], [0.5, 0.125, 0]),
        (["70 kg", "82.5kg", "64 KG"], [70, 82.5, 64]),
        (["−3", "+4", "5-"], [-3, 4, -5]),
        (["1e3", "2,5E-1", ".5"], [1000, 0.25, 0.5]),
        (["２．５", "'7", "007"], [2.5, 7, 7]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    assert read(cells).X[:, 1].tolist() == values


@pytest.mark.parametrize(
    ("cells", "separator"), [(["1,200", "3,400"], "\t"), (["1.200", "3.400"], ";"), (["1,200", "3,400"], ";")]
)
def test_a_mark_that_could_mean_either_is_asked_about(cells, separator):
    with pytest.raises(ValueError, match=r'Line 2, column "v".*could be 1\.2 or 1200'):
        read(cells, separator=separator)
    both = {read(cells, separator=separator, decimal=mark).X[0, 1] for mark in ".,"}
    assert both == {1.2, 1200}


@pytest.mark.parametrize("slip", ["1.2k", "50%", "about 5", "inf", "1e999", "1.2.3", "2024-03-01", "0x1F"])
def test_a_cell_unlike_the_other_numbers_is_refused(slip):
    with pytest.raises(ValueError, match='Line 4, column "v"'):
        read(["5", "7.5", slip, "6", "9"])


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "?", "-", ".", "null", "None", "#DIV/0!", " "])
def test_missing_numbers_take_the_mean(gap):
    data = read(["5", gap, "8"])
    assert data.X[:, 1].tolist() == [5, 6.5, 8]
    assert "1 missing value (line 3)" in data.notices[0]


def test_text_is_encoded_whatever_its_case():
    data = read(["Red", "blue ", "red", "", "Red"])
    assert data.features == ["age", "v=blue", "v=Red"]
    assert data.X[:, 1:].tolist() == [[0, 1], [1, 0], [0, 1], [0.25, 0.75], [0, 1]]


@pytest.mark.parametrize(
    "cells", [["1", "2", "3+", "1"], ["2a", "3b", "2a", "4c"], ["18-25", "26-40", "18-25", "41+"]]
)
def test_bands_and_codes_are_categories(cells):
    assert len(read(cells).features) == 4


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        *(
            (name, [17, 5, 90, 5], "identifier")
            for name in ("id", "User ID", "respondentId", "E-mail", "No.")
        ),
        ("who", ["Ann", "Bo", "Cy", "Di"], "identifier"),
        ("n", np.random.default_rng(0).permutation(30), "row number"),
        ("when", ["2024-03-01", "1/2/24 10:00", "5 Mar 2024", "5 Mar 2024"], "dates"),
        ("notes", ["", "", "NA", ""], "empty"),
        ("country", ["UK", "uk", "UK", "UK"], "same text"),
    ],
)
def test_columns_left_out_with_a_notice(name, cells, reason):
    data = read(cells, name)
    assert data.features == ["age"]
    assert reason in data.left_out[name]
    assert name in data.notices[-1]


@pytest.mark.parametrize("name", ["acid", "paid", "number of pets", "body mass index", "year"])
def test_names_that_only_resemble_identifiers(name):
    assert read([2001, 2002, 2003, 2004], name).features == ["age", name]


def test_the_user_decides_the_roles():
    assert read([17, 5, 90], "id", features=["id"]).features == ["id"]
    assert read([17, 5, 17], categorical="v").features == ["age", "v=17", "v=5"]
    assert read(["5", "x", "6"], ignore=[2]).features == ["age"]
    with pytest.raises(ValueError, match=r'no column "w".*"age", "v"'):
        read([1, 2], ignore="w")
    with pytest.raises(ValueError, match="cannot be both"):
        read([1, 2], ignore="ranking", ranking="ranking")
    with pytest.raises(ValueError, match="unknown reading 'votes'"):
        read([1, 2], reading="votes")


def test_a_word_can_be_called_missing():
    assert read([20, "Prefer not to say", 40]).X[:, 1].tolist() == [20, 30, 40]
    with pytest.raises(ValueError, match="missing option"):
        read([20, "keine Angabe", 40, 30])
    assert read([20, "keine Angabe", 40, -9], missing=["Keine angabe", "-9"]).X[:, 1].tolist() == [
        20,
        30,
        40,
        30,
    ]


def test_dates_saved_as_day_numbers():
    days = [45352, 45353.5, 45401]
    assert "dates" in read(days, "StartDate").left_out["StartDate"]
    assert "could be dates" in read(days, "salary").notices[0]
    assert read([3, 45353, 9], "days to date").notices == ()


def test_a_weight_may_be_a_bodys():
    data = read([70, 82, 64], "weight")
    assert (data.features, data.weights) == (["age", "weight"], None)
    assert "weights option" in data.notices[0]


@pytest.mark.parametrize("slip", ["-1", "", "inf", "many"])
def test_bad_weights_are_refused(slip):
    with pytest.raises(ValueError, match='Line 3, column "v"'):
        read([2, slip, 1], weights="v")


def test_a_code_for_missing_draws_a_warning():
    assert "-999 on line 3" in read([30, -999, 41]).warnings[0]


def test_rare_categories_count_as_missing():
    data = read([f"town {i % 60}" for i in range(170)])
    assert len(data.features) == 51
    assert np.allclose(data.X[:, 1:].sum(axis=1), 1)
