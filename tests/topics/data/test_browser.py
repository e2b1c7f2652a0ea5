import csv
import io
import json
import time
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from lsr.data.model import load_model
from tools import harness

CASES = Path(__file__).parents[1] / "data" / "cases"


def sees(visitor, text):
    expect(visitor.page.get_by_text(text).first).to_be_visible(timeout=harness.PATIENCE_MS)
    return visitor.settle()


def upload(visitor, name, shows):
    visitor.page.locator("input[type=file]").set_input_files(CASES / name)
    return sees(visitor, shows)


def download(visitor, label):
    button = visitor.page.get_by_role("button", name=label)
    expect(button).to_be_enabled(timeout=harness.PATIENCE_MS)
    visitor.settle()
    with visitor.page.expect_download(timeout=harness.PATIENCE_MS) as started:
        button.click()
    return Path(started.value.path()).read_bytes()


def test_upload_edit_leave_return_and_download(visit):
    labels = ["=1+1", "<b>bold</b>", "$x$ [link](y)"]
    visitor = upload(visit("data"), "labels-stay-text.csv", "before <b>bold</b> before $x$ [link](y)")
    assert visitor.page.locator(".st-key-page :is(a[href='y'], .katex)").count() == 0
    upload(visitor, "repeated-label.csv", 'Line 3, column "ranking"').click("Dismiss")
    assert visitor.data["labels"] == labels
    assert visitor.go("Noise").go("Your data").numbers["rows"] == 4

    visitor.set("tab", "row").set("f0", 60)
    assert visitor.data["edited"]
    assert all(label in visitor.figure.locator("canvas").last.get_attribute("aria-label") for label in labels)

    rows = list(csv.reader(io.StringIO(download(visitor, "Predictions (CSV)").decode())))
    assert [row[0] for row in rows] == ["line", "2", "3", "4", "5"]
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert list(load_model(download(visitor, "Model (JSON)")).labels) == labels


def test_a_long_cut_drops_the_upload_and_the_page_then_asks_for_it_again(browser):
    with harness.serve("--server.disconnectedSessionTTL=2", script="tests/browser/counting_app.py") as server:

        def held():
            return json.load(urlopen(f"{server.url}/uploads"))

        def relay(socket):
            if cut:
                socket.close()
            else:
                lines.extend([socket, socket.connect_to_server()])

        cut, lines, visitor = False, [], harness.Visitor(browser, server.url)
        visitor.page.route_web_socket("**/stream", relay)
        upload(visitor.open("data"), "partial-and-ties.csv", "tea before coffee").set("unranked", "last")
        before = download(visitor, "Predictions (CSV)")
        assert held() == 2

        cut, deadline = True, time.monotonic() + 60
        for line in lines:
            line.close()
        while held() and time.monotonic() < deadline:
            visitor.page.wait_for_timeout(500)
        assert held() == 0

        cut = False
        upload(sees(visitor, "Choose your file again"), "partial-and-ties.csv", "are tied last")
        assert download(visitor, "Predictions (CSV)") == before
        assert visitor.faults == []
        visitor.page.context.close()


@pytest.mark.long
def test_after_a_restart_the_page_asks_for_the_file_again_and_keeps_its_corrections(browser):
    with harness.serve() as server:
        visitor = harness.Visitor(browser, server.url)
        upload(visitor.open("data"), "partial-and-ties.csv", "tea before coffee").set("unranked", "last")
        before = download(visitor, "Predictions (CSV)")
    with harness.serve(port=server.port):
        upload(sees(visitor, "Choose your file again"), "partial-and-ties.csv", "are tied last")
        assert download(visitor, "Predictions (CSV)") == before
    visitor.page.context.close()
