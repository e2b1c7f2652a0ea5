"""What people expect of any page: undo, links that keep their work, zoom, and saving."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import lsr

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def test_a_slider_acts_while_held_and_each_gesture_is_one_step_back(visit):
    visitor = visit("tournament", view="turn", n=40).at("turn")
    views = [(visitor.settings, visitor.numbers)]
    x, y = visitor.centre(visitor.control("eta").locator("input[type=range]"))
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.down()
    for step in (15, 30, 45):
        visitor.page.mouse.move(x + step, y, steps=3)
        eta = float(visitor.control("eta").locator("input[type=number]").input_value()) / 100
        wanted = lsr.figure("tournament", view="turn", n=40, eta=eta)
        assert visitor.wait_for(eta=eta).numbers == pytest.approx(wanted.numbers)
    visitor.page.mouse.up()
    views.append((visitor.settle().settings, visitor.numbers))
    views.append((visitor.drag("boundary", (-40, -60)).settings, visitor.numbers))
    visitor.at("steps").click("Try a tangle of 9 drinks")
    expect(visitor.page.get_by_role("alert")).to_contain_text("that you turned")
    visitor.at("turn")
    for view in reversed(views):
        assert (visitor.back().settings, visitor.numbers) == view
    visitor.page.go_forward()
    assert (visitor.settle().settings, visitor.numbers) == views[1]


def test_the_code_stays_open_and_follows_the_settings(visit):
    visitor = visit("tournament")
    visitor.figure.get_by_label("Figure menu").click()
    visitor.figure.get_by_text("Show the code").click()
    expect(code := visitor.figure.locator(".source")).to_contain_text("eta=0.2,")
    visitor.set("eta", 0.35)
    expect(code).to_be_visible()
    expect(code).to_contain_text("eta=0.35,")


def test_back_from_another_page_returns_to_the_same_place(visit):
    visitor = visit("tournament", k=4)
    main, link = visitor.page.get_by_test_id("stMain"), visitor.page.get_by_role("link", name="Next:")
    link.scroll_into_view_if_needed()
    visitor.settle()
    link.scroll_into_view_if_needed()
    left, top = visitor.settle().settings, main.evaluate("node => node.scrollTop")
    link.click()
    visitor.handle("row-0").wait_for()
    assert (top > 300, main.evaluate("node => node.scrollTop")) == (True, 0)
    assert visitor.settle().back().settings == left
    visitor.until("([node, top]) => Math.abs(node.scrollTop - top) < 2", [main.element_handle(), top])


def test_links_take_along_a_number_typed_without_enter_and_the_menu_remembers_each_page(visit):
    visitor = visit("halfspaces", view="all", learner="band")
    visitor.control("n").locator("input[type=number]").fill("77")
    visitor.page.get_by_role("link", name="Next:").click()
    visitor.handle("x").wait_for()
    assert visitor.settle().numbers == pytest.approx(lsr.figure("tournament", n=77, learner="band").numbers)
    link = visitor.page.get_by_role("link", name="Story and overview")
    link.hover()
    assert re.search("n=77.*learner=band", link.get_attribute("href"))
    assert visitor.go("Halfspaces").settings["view"] == "all"
    expect(visitor.page.get_by_role("menu")).to_have_count(0)


def test_a_notice_shows_a_links_text_as_text_and_outlasts_later_stages(visit):
    text = "**a** <b>b</b> :red[c] $d$ www.e.org"
    visitor = visit("proper", k=4, noise=text)
    alert = visitor.page.get_by_role("alert")
    assert text in alert.inner_text()
    assert alert.locator("a, b, strong, math").count() == 0
    assert not visitor.set("k", 3).page.locator(".lsr-notice").is_visible()


def test_a_term_is_explained_on_hover(visit):
    page = visit("tournament").page
    page.locator(".prose").get_by_role("link", name="cycle", exact=True).first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("go round in a circle")


def test_stopped_work_holds_its_place_and_stays_stopped_until_asked(visit):
    visitor = visit("cones", cones="random", dim=5, seed=905, paused=1)
    assert visitor.mount.bounding_box()["height"] > 250
    visitor.page.reload()
    expect(visitor.mount.locator(".progress")).to_contain_text("Stopped")
    assert visitor.go("Notes").go("Wrong favourites").settings["paused"] == "1"
    width = visitor.numbers["estimate_high"] - visitor.numbers["estimate_low"]
    assert visitor.click("Go on").numbers["estimate_high"] - visitor.numbers["estimate_low"] < width


def test_a_held_key_and_quick_clicks_lose_nothing_and_rebuild_nothing(visit):
    visitor = visit(d=2)
    visitor.figure.evaluate("node => (node.dataset.original = true)")
    visitor.control("k").locator("input[type=range]").focus()
    for _ in range(9):
        visitor.page.keyboard.press("ArrowRight")
    visitor.page.get_by_role("button", name="New customers").click(click_count=3, delay=30)
    assert len(visitor.wait_for(k=15, seed=79).data["rows"]) == 15
    assert visitor.page.locator("[data-original]").count() == 1


def test_zooming_to_the_error_parts_lines_that_coincided(visit):
    visitor = visit("halfspaces", view="all", n=20_000, k=3).at("all")
    panel = visitor.figure.locator(".panel").first
    shaded = """(canvas) => {
        const { width, height } = canvas;
        const pixels = canvas.getContext("2d").getImageData(width / 4, height / 4, width / 2, height / 2).data;
        return pixels.filter((value, at) => at % 4 === 3 && value).length / (pixels.length / 4);
    }"""
    before = panel.locator("canvas").evaluate(shaded)
    visitor.figure.get_by_label("Figure menu").click()
    visitor.figure.get_by_role("button", name="Zoom to the error").first.click()
    expect(panel.get_by_role("button", name="reset")).to_be_visible()
    assert before < 0.1 < panel.locator("canvas").evaluate(shaded)


def save(visitor, folder, label, which=0):
    visitor.figure.get_by_label("Figure menu").click()
    if which:
        visitor.figure.get_by_label("What to save").select_option(index=which)
    with visitor.page.expect_download() as download:
        visitor.figure.get_by_role("button", name=label, exact=True).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def words_in(path):
    return " ".join("".join(node.itertext()) for node in ElementTree.parse(path).findall(".//{*}text"))


def test_one_panel_or_all_save_as_vectors_a_picture_or_a_page(visit, open_file, tmp_path):
    visitor = visit("tournament", k=4)
    whole = save(visitor, tmp_path, "SVG")
    svg, text = ElementTree.parse(whole), words_in(whole)
    assert whole.name == "tournament-repair-d2-k4-eta0.2-mallows-n40-seed76.svg"
    assert all(words in text for words in ("a line for each pair", "winner", "k = 4")), text
    assert ("drag" in text, svg.findall(".//{*}image"), len(svg.findall(".//{*}path")) > 20) == (
        False,
        [],
        True,
    )

    one = save(visitor, tmp_path, "PNG", which=2)
    image = one.read_bytes()
    assert ("verdicts" in one.name, image[1:4], 1000 < int.from_bytes(image[16:20]) < 2000) == (
        True,
        b"PNG",
        True,
    )

    saved = open_file(save(visitor.at("cost"), tmp_path, "Web page"))
    assert (saved.numbers, saved.page.locator(".main-svg").count() > 0) == (visitor.numbers, True)


def test_a_picture_saved_halfway_through_a_player_says_so_and_has_no_final_number(visit, tmp_path):
    visitor = visit("halfspaces", k=4, frame=5)
    text = words_in(save(visitor, tmp_path, "SVG"))
    assert re.search(r"Step 5 of \d+", text)
    assert visitor.tiles["learner"] not in text


def test_saving_waits_for_the_figure_that_the_settings_name(visit, tmp_path):
    visitor, held = visit("tournament", k=4), []
    visitor.page.route("**/ask?*", lambda route: held.append(route))
    visitor.control("k").get_by_role("slider").press("ArrowRight")
    visitor.figure.get_by_label("Figure menu").click()
    with visitor.page.expect_download() as download:
        visitor.figure.get_by_role("button", name="SVG").click()
        expect(visitor.figure.get_by_role("status")).to_contain_text("as soon as")
        assert held
        while held:
            held.pop().continue_()
        visitor.page.unroute_all()
    download.value.save_as(path := tmp_path / "figure.svg")
    assert {"E", "5"} <= set(re.findall(r"\w+", words_in(path)))
    assert "k = 5" in words_in(path)
