import csv


def test_a_typed_grid_is_swept_and_its_runs_can_be_downloaded(visit):
    visitor = visit("samples", k=3, largest=100, seeds=2).set("grid", "20, 200, 50")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Download the runs so far").click()
    with open(download.value.path(), newline="", encoding="utf-8") as file:
        assert sorted(int(run["n"]) for run in csv.DictReader(file)) == [20] * 6 + [50] * 6 + [200] * 6


def test_the_search_for_n_takes_epsilon_in_percent(visit):
    visitor = visit("samples", view="enough", k=3, delta=0.5, epsilon=0.05, learner="improper")
    loose = visitor.numbers["enough"]
    assert visitor.set("epsilon", 0.5).numbers["enough"] > 3 * loose
    assert (visitor.settings["epsilon"], visitor.settings["ranker"]) == ("0.005", "improper")
