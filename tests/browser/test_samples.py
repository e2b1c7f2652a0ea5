import csv

from playwright.sync_api import expect


def downloaded(visitor):
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Download the runs so far").click()
    with open(download.value.path(), newline="") as file:
        return list(csv.DictReader(file))


def test_a_long_sweep_fills_in_stops_and_keeps_its_runs(visit):
    visitor = visit("samples", k=3, largest=1000, seeds=50, seed=777)
    visitor.page.wait_for_function(
        "node => node.figure.data.charts[0].series[0].x.length > 0",
        arg=visitor.figure("charts").element_handle(),
        timeout=60_000,
    )
    stop, go_on = (visitor.page.get_by_role("button", name=name, exact=True) for name in ("Stop", "Go on"))
    if not go_on.is_visible():  # on a slow machine it has paused by itself
        stop.click()
    expect(go_on).to_be_visible(timeout=30_000)
    rows = downloaded(visitor.settle())
    assert 0 < len(rows) < 4 * 4 * 50
    assert visitor.data("charts")["charts"][0]["series"][0]["x"]
    assert downloaded(visitor.settle()) == rows
    visitor.click("Go on")
    visitor.page.wait_for_timeout(500)
    assert len(downloaded(visitor)) > len(rows)


def test_the_search_for_n_follows_its_controls_and_its_link(visit):
    def answer(visitor):
        expect(visitor.figure("charts")).to_contain_text("to pass", timeout=60_000)
        expect(visitor.figure("charts")).not_to_contain_text("trying", timeout=60_000)
        return int(visitor.numbers("charts")["The N that sufficed"].replace(",", ""))

    visitor = visit("samples", k=3, largest=100, seeds=1, delta=0.5, epsilon=0.05, learner="improper")
    loose = answer(visitor.set("view", "enough"))
    tight = answer(visitor.set("epsilon", 0.005))
    assert tight > 3 * loose
    assert answer(visit("samples", **visitor.settings)) == tight
