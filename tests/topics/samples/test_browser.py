import csv


def test_typed_values_of_n_are_swept_and_their_runs_can_be_downloaded(visit):
    visitor = visit("samples", k=3, d=2, size=100, largest=100, seeds=1, view="k", grid="2_3")
    visitor.at("n").set("grid", "20, 200, 5, 50")
    assert (visitor.settings["grid"], visitor.settings["k.grid"]) == ("20_50_200", "2_3")
    assert visitor.page.get_by_text("“5” was dropped").first.is_visible()
    assert visitor.control("largest").locator("input[type=number]").input_value() == "200"
    visitor.figure.locator("summary").first.click()
    with visitor.page.expect_download() as download:
        visitor.figure.get_by_role("link", name="The runs so far").click()
    with open(download.value.path(), newline="", encoding="utf-8") as file:
        assert sorted(int(run["n"]) for run in csv.DictReader(file)) == [20] * 3 + [50] * 3 + [200] * 3


def test_the_search_for_n_takes_epsilon_in_percent(visit):
    small = {"k": 3, "seeds": 1, "largest": 100, "size": 100}
    visitor = visit("samples", view="enough", delta=0.5, epsilon=0.05, learner="improper", **small).at(
        "enough"
    )
    loose = visitor.numbers["enough"]
    assert visitor.set("epsilon", 0.005).numbers["enough"] > 3 * loose
    assert (visitor.settings["epsilon"], visitor.settings["ranker"]) == ("0.005", "improper")
