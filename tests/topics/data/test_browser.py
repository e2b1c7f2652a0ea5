import csv
import io
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lsr.data.model import load_model
from lsr.lessons.export import export
from tests.topics.data.test_reading import CASES, SCORES, SLIDE
from tools import harness


def upload(visitor, name, content=None):
    before = visitor.page.url
    file = {"name": name, "mimeType": "text/csv", "buffer": content or (CASES / name).read_bytes()}
    visitor.page.locator(".lsr-rail input[type=file]").set_input_files(file)
    visitor.until("before => location.href !== before", before)
    return visitor.settle()


def download(visitor, label):
    with visitor.page.expect_download() as started:
        visitor.at("reading").figure.locator(".files a", has_text=label).click()
    return Path(started.value.path()).read_bytes()


@pytest.fixture
def gone(visit):
    """The page with nothing to compute, in a browser of its own."""
    return visit("data", {"viewport": harness.SCREEN}, source="upload")


def test_a_refusals_advice_applies_to_the_refused_file_and_back_undoes_one_thing_at_a_time(gone):
    good = b"age,Rank: tea,Rank: gin\n20,1,2\n70,2,1\n"
    visitor = upload(gone, "good.csv", good)
    expect(visitor.figure).to_contain_text("good.csv. The first row (line 2) says tea before gin")
    links = [visitor.settings, upload(visitor, "scores.csv", SCORES).settings]
    links.append(visitor.set("reading", "scores").settings)
    expect(visitor.figure).to_contain_text('"scores.csv" was not read')
    assert visitor.numbers == {}
    links.append(visitor.set("role2", "ranking").settings)
    assert visitor.set("role3", "ranking").numbers["rows"] == 4
    expect(visitor.figure).to_contain_text("scores.csv. The first row (line 2) says tea before gin")
    assert [visitor.back().settings for _ in links] == links[::-1]
    expect(visitor.figure).to_contain_text("good.csv. The first row (line 2) says tea before gin")


def test_an_upload_stays_text_outlasts_a_reload_and_is_asked_for_again_once_forgotten(gone):
    labels = ["=1+1", "<b>bold</b>", "$x$ [link](y)"]
    visitor = upload(gone, "labels-stay-text.csv").at("predict").set("f0", 60)
    assert visitor.data["edited"]
    assert all(label in visitor.figure.locator("canvas").last.get_attribute("aria-label") for label in labels)
    visitor.at("reading").set("role0", "categories").page.reload()
    expect(visitor.settle().figure).to_contain_text("before <b>bold</b> before $x$ [link](y)")
    assert visitor.page.locator("a[href='y'], b:text-is('bold')").count() == 0

    rows = list(csv.reader(io.StringIO(download(visitor, "Predictions").decode())))
    assert [row[0] for row in rows] == ["line", "2", "3", "4", "5"]
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert list(load_model(model := download(visitor, "Model")).labels) == labels

    visitor.page.get_by_role("button", name="Forget my files").first.click()
    visitor.wait_for(file=None, source="tasters").back()
    expect(visitor.figure).to_contain_text("Your file is not here")
    visitor.page.locator(".lsr-rail input[type=file]").set_input_files(CASES / "labels-stay-text.csv")
    expect(visitor.figure).to_contain_text("before <b>bold</b>")
    assert download(visitor, "Model") == model


def test_a_slide_shows_the_file_beside_it_in_the_export(tmp_path, open_file):
    (tmp_path / "survey.csv").write_bytes(SCORES)
    (tmp_path / "class.md").write_text(SLIDE, "utf-8")
    export([tmp_path / "class.md"], tmp_path / "class.html")
    picture = open_file(tmp_path / "class.html").figure.locator("canvas")
    assert "4 dots, placed by age and town=York" in picture.get_attribute("aria-label")


@pytest.mark.long
def test_a_lessons_file_shows_in_the_app_and_a_restart_keeps_an_uploads_corrections(
    browser, tmp_path, monkeypatch
):
    (tmp_path / "survey.csv").write_bytes(SCORES)
    (tmp_path / "class.md").write_text(SLIDE, "utf-8")
    monkeypatch.setenv("LSR_LESSONS", str(tmp_path))
    with harness.serve() as server:
        visitor = harness.Visitor(browser, server.url)
        assert visitor.open("course", lesson="class").numbers["rows"] == 4
        upload(visitor.open("data", source="upload"), "top-two.csv").at("reading")
        visitor.figure.get_by_text("All options").click()
        before = download(visitor.set("unranked", "last"), "Predictions")
    with harness.serve(port=server.port):
        visitor.page.reload()
        expect(visitor.figure).to_contain_text("Your file is not here")
        visitor.page.locator(".lsr-rail input[type=file]").set_input_files(CASES / "top-two.csv")
        expect(visitor.figure).to_contain_text("are tied last")
        assert download(visitor, "Predictions") == before
    visitor.page.context.close()
