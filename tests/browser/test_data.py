import csv
import io
import json
import time
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import expect

from lsr.data.model import load_model
from tools import harness

CASES = Path(__file__).parents[1] / "data" / "cases"


def upload(visitor, name, shows):
    visitor.page.locator("input[type=file]").set_input_files(CASES / name)
    expect(visitor.page.get_by_text(shows).first).to_be_visible(timeout=30_000)
    return visitor.settle()


def download(visitor, label):
    # The page runs again when the fits end, and Streamlit refuses a download clicked at that instant.
    expect(visitor.page.get_by_role("button", name="Stop", exact=True)).to_have_count(0, timeout=60_000)
    visitor.settle()
    with visitor.page.expect_download() as started:
        visitor.page.get_by_role("button", name=label).click()
    return Path(started.value.path()).read_bytes()


def test_upload_edit_leave_return_and_download(visit):
    labels = ["=1+1", "<b>bold</b>", "$x$ [link](y)"]
    visitor = upload(visit("data"), "labels-stay-text.csv", "before <b>bold</b> before $x$ [link](y)")
    expect(visitor.page.get_by_text("Features are Gaussian")).to_be_visible(timeout=30_000)
    assert visitor.page.locator(".st-key-page :is(a[href='y'], .katex)").count() == 0
    upload(visitor, "repeated-label.csv", 'Line 3, column "ranking"').click("Dismiss")
    assert visitor.data("data-compare")["labels"] == labels

    visitor.page.get_by_role("link", name="Noise", exact=True).click()
    visitor.figure("noise").wait_for()
    visitor.page.get_by_role("link", name="Your data", exact=True).click()
    assert visitor.numbers("data-compare")["Rows"] == "4"

    visitor.set("tab", "row").set("f0", 60)
    assert visitor.data("data-row")["edited"]
    assert all(
        label in visitor.figure("data-row").locator("canvas").last.get_attribute("aria-label")
        for label in labels
    )

    rows = list(csv.reader(io.StringIO(download(visitor, "Predictions (CSV)").decode())))
    assert [row[0] for row in rows] == ["line", "2", "3", "4", "5"]
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert list(load_model(download(visitor, "Model (JSON)")).labels) == labels


def test_an_upload_is_dropped_when_its_visitor_has_left(browser):
    with harness.serve("--server.disconnectedSessionTTL=2", script="tests/browser/counting_app.py") as server:

        def held():
            return json.load(urlopen(f"{server.url}/uploads"))

        visitor = upload(harness.Visitor(browser, server.url).open("data"), "zero-based.csv", "L1 before L2")
        download(visitor, "Predictions (CSV)")
        assert held() == 2
        visitor.page.context.close()
        deadline = time.monotonic() + 30
        while held() and time.monotonic() < deadline:
            time.sleep(0.3)
        assert held() == 0
