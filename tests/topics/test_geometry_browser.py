"""The pages on cones, the top r and the lower bound, used as a student would."""

import numpy as np
import pytest
from playwright.sync_api import expect

import lsr
from lsr.figures.bundle import bundle, kind_module
from lsr.figures.formats import decimals, percent
from lsr.geometry import exact, families
from lsr.geometry.shatter import Shattering
from lsr.geometry.top_r import top_r_masses
from lsr.topics.cafe.letters import spelled
from tools.harness import Visitor

_HEADINGS = """(node, options) => node.figure.panels.filter((panel) => panel.paintOn && panel.width)
    .map((panel) => panel.paintOn(document.createElement("canvas").getContext("2d"), options).title).join()"""


@pytest.fixture
def saved(browser, tmp_path):
    """`saved(link)` opens that figure's saved page from disk."""
    visitor = Visitor(browser, "")

    def open_page(link):
        lsr.figure(link).save(tmp_path / "figure.html")
        visitor.page.goto((tmp_path / "figure.html").as_uri())
        visitor.page.wait_for_selector("canvas[aria-label]")
        return visitor

    yield open_page
    visitor.page.context.close()
    assert visitor.faults == []


@pytest.fixture(scope="module")
def call(browser):
    page = browser.new_page()
    page.evaluate(f"void (window.modules = {bundle(map(kind_module, ['cones', 'top-r', 'shatter']))})")

    def call(module, function, cases):
        script = f"(cases) => cases.map((values) => modules['figures/web/{module}.js'].{function}(...values))"
        return page.evaluate(script, cases)

    yield call
    page.close()


def test_an_estimate_ends_on_the_librarys_number_and_a_link_keeps_its_step(visit):
    figure = lsr.figure("cones")
    visitor = visit("cones")
    assert visitor.numbers == pytest.approx(figure.numbers)
    assert "drag a drink" in visitor.figure.evaluate(_HEADINGS, {})
    assert "drag" not in visitor.figure.evaluate(_HEADINGS, {"saving": True})

    samples, value, *_ = figure.drawing.data["stream"]["history"][99]
    visitor.page.get_by_label("Step shown").fill("99")
    visitor.page.wait_for_url("**frame=100*")
    for shown in (visitor.settle(), visit("cones", **visitor.settings | {"seed": 76, "bounds": 1})):
        assert (shown.numbers["samples"], shown.tiles["estimate"]) == (samples, percent(value))


def test_a_saved_estimate_replays_from_its_first_sample(saved):
    link = "cones?view=area&cones=hand"
    numbers, visitor = lsr.figure(link).numbers, saved(link)
    assert visitor.page.locator("[data-handle]").count() == 0
    assert "drag to turn it" in visitor.figure.evaluate(_HEADINGS, {})
    assert "drag" not in visitor.figure.evaluate(_HEADINGS, {"saving": True})
    for samples in (1, 2):
        visitor.page.get_by_role("button", name="Step", exact=True).click()
        expect(visitor.figure.locator(".caption")).to_contain_text(f"{samples} great circle")
        assert visitor.numbers["samples"] == samples
    visitor.page.get_by_label("Speed").select_option("4")
    visitor.page.get_by_role("button", name="Play").click()
    expect(visitor.figure.locator(".caption")).to_contain_text("within ±2%", timeout=120_000)
    assert visitor.numbers == pytest.approx(numbers)
    assert visitor.tiles["estimate"] == decimals(numbers["estimate"])


def test_a_dragged_drink_changes_the_cone(visit):
    visitor = visit("cones", cones="cafe", theta=1, precision=10)
    before = visitor.numbers["disagreement"]
    during = visitor.drag("row-2", (25, -25), release=False).numbers["disagreement"]
    visitor.page.mouse.up()
    assert visitor.settle().numbers["disagreement"] == pytest.approx(during, abs=0.005)
    assert during > before + 0.01
    assert visitor.click("Zoom to the error").page.get_by_label("Show the whole plane").is_visible()


@pytest.mark.long
def test_a_dragged_normal_survives_another_face_and_a_reload(visit):
    visitor = visit("cones", cones="random", precision=10)
    before = visitor.numbers["disagreement"]
    placed = visitor.drag("u1", (-60, -30)).data["scene"]["cones"]
    assert visitor.numbers["disagreement"] != pytest.approx(before)
    grown = visit("cones", **visitor.set("faces", 4).settings).data["scene"]["cones"]
    assert np.array(grown)[:, :3] == pytest.approx(np.array(placed))
    assert np.shape(grown) == (2, 4, 2)


@pytest.mark.long
def test_the_sphere_turns_its_normals_move_and_its_faces_step(visit):
    visitor = visit("cones", view="area", cones="hand", precision=10)
    before, at = visitor.numbers["area"], visitor.centre(visitor.handle("v1"))
    visitor.figure.locator("canvas").first.press("ArrowLeft")
    assert visitor.settle().centre(visitor.handle("v1"))[0] < at[0]
    assert "v" not in visitor.settings
    assert visitor.drag("v1", (-40, 10)).numbers["area"] != before
    assert visitor.set("view", "shell").numbers["area"] != before

    visitor.set("view", "disagreement").set("turn", "steps").click("Step")
    expect(visitor.figure.locator(".caption")).to_contain_text("Turning face 2 moves")


@pytest.mark.long
def test_the_tabs_of_top_r_draw_keep_r_and_zoom_to_the_error(visit):
    visitor = visit("top-r", precision=10).set("r", 6)
    assert visitor.tiles["as_set"] == "0%"
    assert visitor.set("pair", "circle").data["r"] == 6
    for view in ("where", "kendall", "faces"):
        visitor.set("view", view).click("Zoom to the error")
        assert visitor.page.get_by_label("Show the whole plane").is_visible()


def test_clicking_points_chooses_the_subset(visit):
    visitor = visit("lower-bound", labels=4, dim=4, swapped="0000")
    visitor.handle("point-1").click()
    visitor.handle("cell-4").press("Enter")
    assert visitor.settle().settings["swapped"] == "1001"
    assert visitor.page.get_by_role("img", name="point 3: AB").is_visible()
    assert visitor.page.get_by_role("img", name="point 4: DC").is_visible()
    assert visitor.click("Check all 16 subsets").tiles["failures"] == "16 of 16 work"


def test_points_can_be_clicked_in_a_saved_page(saved):
    visitor = saved("lower-bound?placement=even&swapped=0000")
    assert visitor.tiles["spoiled"] == "works"
    visitor.handle("point-1").click()
    assert visitor.tiles["spoiled"] == "fails"
    assert visitor.numbers == lsr.figure("lower-bound?placement=even&swapped=1000").numbers


def test_the_browser_draws_the_cones_that_the_library_measures(call):
    cones = [
        families.turned(families.random_cone(m, d, seed=m), 0.4, seed=m)
        for m in (1, 2, 3, 7, 64)
        for d in (2, 3)
    ]
    cones += [np.eye(3)[:2], np.array([[1, 0, 0], [-1, 0, 0]]), np.array([[1, 0], [1, 0]])]
    pairs = [(V, families.turned(V, theta, seed=0)) for V in cones for theta in (1e-4, 0.3, 2)]
    masses = call("draw/sphere", "mass", [[V.tolist()] for V in cones])
    assert masses == pytest.approx([exact.mass(V) for V in cones], abs=1e-9)
    disputed = call("draw/sphere", "disagreement", [[V.tolist(), U.tolist()] for V, U in pairs])
    assert disputed == pytest.approx([exact.disagreement(V, U) for V, U in pairs], abs=1e-9)

    flat = [(V, U) for V, U in pairs if V.shape[1] == 2]
    sectors = call("draw/scene", "disputedRuns", [[[V.tolist(), U.tolist()]] for V, U in flat])
    widths = [sum(run["width"] for run in runs) / (2 * np.pi) for runs in sectors]
    assert widths == pytest.approx([exact.disagreement(V, U) for V, U in flat], abs=1e-9)


def test_the_browser_shades_the_top_r_that_the_library_measures(call):
    rng = np.random.default_rng(0)
    first, second = (lsr.rank(np.eye(4), rng.standard_normal((200, 4))) for _ in range(2))
    for r in (1, 2, 4):
        cases = [[*orders, r] for orders in zip(spelled(first), spelled(second), strict=True)]
        wanted = lsr.top_r_disagreement(first, second, r) + ((first <= r) != (second <= r)).any(axis=1)
        assert call("figures/top-r", "difference", cases) == wanted.tolist()

    data = lsr.figure("top-r", pair="random", dim=2, labels=7, r=3, precision=10).drawing.data
    kinds = np.array(
        call("figures/top-r", "difference", [[*each, 3] for each in zip(*data["orders"], strict=True)])
    )
    W = lsr.random_weights(7, 2, seed=76)
    masses = top_r_masses(W, families.turned_weights(W, 0.1, seed=76), [3])
    shaded = [data["sectors"]["width"] @ (kinds > least) / (2 * np.pi) for least in (0, 1)]
    assert shaded == pytest.approx([masses.ordered[0].value, masses.as_set[0].value])


@pytest.mark.parametrize("placement", ["staggered", "even"])
def test_the_browser_ranks_the_shattered_points_as_the_library_does(call, placement):
    rng = np.random.default_rng(0)
    for k in range(2, 21):
        shattering, subsets = Shattering(k, 2, placement), rng.integers(2, size=(4, k // 2))
        data = {"k": k, "plane": shattering.plane.tolist(), "choices": shattering.rows.tolist()}
        ranked = call("figures/shatter", "rankBlock", [[data, bits] for bits in subsets.tolist()])
        for part, wanted in [("order", shattering.orders(subsets)), ("strays", shattering.strays(subsets))]:
            assert [[point[part] for point in points] for points in ranked] == wanted.tolist()

    values = [0, 0.000123456, 0.2, 0.39894, 1, 3.1415]
    assert call("draw/stream", "decimals", [[value] for value in values]) == list(map(decimals, values))
