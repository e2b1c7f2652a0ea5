"""Figures with no server: saved pages, notebooks and the live widget."""

import json
from base64 import b64encode

import nbformat
import pytest
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ExecutePreprocessor
from playwright.sync_api import expect

import lsr
from tools.harness import ROOT, Visitor


def test_a_saved_page_slides_plays_and_offers_only_the_drags_that_work(open_file, tmp_path):
    lsr.figure("tournament", k=8, seed=3).save(
        path := tmp_path / "x.html", vary={"n": [10, 40], "route": ["tuned", "paper"]}
    )
    page = open_file(path)
    assert page.numbers == pytest.approx(lsr.figure("tournament", k=8, seed=3).numbers)
    page.page.get_by_label("Customers N").fill("0")
    page.page.get_by_label("Route").fill("1")
    wanted = lsr.figure("tournament", k=8, seed=3, n=10, route="paper")
    assert page.settle().numbers == pytest.approx(wanted.numbers)
    assert (page.handle("boundary").count(), page.page.get_by_role("button", name="Flip").count()) == (0, 0)
    page.page.get_by_label("Step shown").fill("1")
    expect(page.page.locator(".transport output")).to_contain_text("2/")
    for by in ((80, -60), (-30, -120)):
        page.drag("x", by)
        label = page.figure.locator("canvas").first.get_attribute("aria-label")
        x = float(label.split("customer is at ")[1].split("°")[0])
        nearby = {lsr.figure(wanted.link, x=x + off).numbers["reversed"] for off in (-0.5, 0, 0.5)}
        assert page.numbers["reversed"] in nearby


def test_the_example_notebook_runs_and_its_export_needs_no_network(open_file, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "examples/figures.ipynb", 4)
    ExecutePreprocessor(timeout=120, startup_timeout=120).preprocess(
        notebook, {"metadata": {"path": tmp_path}}
    )
    # The "basic" template is the notebook's own content, without the scripts that others fetch.
    html = HTMLExporter(template_name="basic").from_notebook_node(notebook)[0]
    (path := tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{html}', "utf-8")
    page = open_file(path)
    assert page.page.locator(".figure").count() == 2
    second = page.page.locator(".figure").last
    before = second.evaluate("node => node.querySelector('canvas').toDataURL()")
    page.drag("x", (50, -80)).figure.get_by_label("Figure menu").click()
    page.figure.get_by_role("button", name="Zoom in").first.click()
    assert (
        page.settle()
        .page.locator(".figure")
        .last.evaluate("node => node.querySelector('canvas').toDataURL()")
        == before
    )
    expect(second.locator(".main-svg").first).to_be_visible()


def test_the_widget_recomputes_in_python(browser):
    """The page plays the part of Jupyter, passing messages between the two halves of the real widget."""
    widget, visitor = lsr.figure("proper", k=4).widget(), Visitor(browser, "")
    replies = []
    widget.send = lambda message, buffers: replies.append([message, b64encode(buffers[0]).decode()])

    def kernel(message):
        widget._handle_custom_msg(message, [])
        return replies.pop()

    visitor.page.expose_function("kernel", kernel)
    visitor.page.evaluate(
        """async ([source, state]) => {
            const listeners = new Set();
            const send = async (message) => {
                const [reply, bytes] = await kernel(message);
                for (const listener of [...listeners]) listener(reply, [Uint8Array.fromBase64(bytes)]);
            };
            const [on, off] = ["add", "delete"].map((verb) => (_, listener) => listeners[verb](listener));
            const module = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
            module.default.render({ model: { send, get: (name) => state[name], on, off }, el: document.body });
            // As JupyterLab does inside a cell.
            addEventListener("beforeinput", (event) => event.inputType === "insertLineBreak" && event.preventDefault());
        }""",
        [widget._esm, {"path": widget.path, "query": widget.query}],
    )
    visitor.figure.wait_for()
    assert len(visitor.settle().set("k", 5).data["rows"]) == 5
    visitor.drag("row-0", (-40, 30))
    assert "rows=" in widget.figure.link
    assert visitor.numbers == json.loads(lsr.figure(widget.figure.link).drawing.json)["numbers"]
    assert (len(visitor.data["rows"]), visitor.page.locator(".main-svg").count() > 0, visitor.faults) == (
        5,
        True,
        [],
    )
    visitor.page.close()
