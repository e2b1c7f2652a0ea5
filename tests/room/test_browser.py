"""The built-in lesson, with a presenter and three phones, across a restart of the server."""

import re

import pytest
from playwright.sync_api import expect

import lsr
from tools.harness import Visitor
from tools.room import Client, key_of, serve_room

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
ORDERS = ["CBDFAE", "ADCEFB", "FEBACD"]
ARRIVED = "Your answer has arrived"


def join(browser, server):
    phone = Visitor(browser, server.url, **PHONE)
    phone.page.goto(f"{server.url}/room")
    return phone


def fill_in(page, order, x, y):
    page.locator("canvas.square").tap(position={"x": x, "y": y})
    for letter in order:
        page.locator(".drink").nth("ABCDEF".index(letter)).dispatch_event("click")


def turn(presenter, shows):
    presenter.page.keyboard.press("PageDown")
    expect(presenter.page.locator(".lesson-section")).to_contain_text(shows)


def test_the_lesson_runs_across_a_restart(browser, window, tmp_path):
    file = tmp_path / "room.sqlite"
    with serve_room(file) as server:
        presenter = Visitor(window, server.url).open("room", key=(key := key_of(file)))
        screen, visitors = presenter.page, [join(browser, server) for _ in ORDERS]
        first, second, third = phones = [each.page for each in visitors]
        expect(screen.locator(".room-screen")).to_contain_text(
            re.compile(f"{server.port}/room.*3 phones joined")
        )
        turn(presenter, "No answers yet")
        fill_in(first, ORDERS[0], 300, 60)
        first.get_by_role("button", name="Send").tap()
        second.locator("canvas").focus()  # this one has only a keyboard
        for name in ["ArrowLeft"] * 5 + ["ArrowUp"] * 3:
            second.keyboard.press(name)
        for letter in ORDERS[1]:
            second.locator(".drink").nth("ABCDEF".index(letter)).press("Enter")
        second.get_by_role("button", name="Send").press("Enter")
        expect(presenter.figure).to_contain_text("2 answers")
        expect(first.get_by_role("status")).to_contain_text(ARRIVED)
        fill_in(third, ORDERS[2], 170, 320)
        server.process.kill()
    third.get_by_role("button", name="Send").tap()
    expect(third.get_by_role("status")).to_contain_text("has not arrived yet")
    expect(screen.locator(".lesson")).to_contain_text("Answers that have arrived are safe")

    with serve_room(file, port=server.port):
        expect(third.get_by_role("status")).to_contain_text(ARRIVED)
        first.reload()
        expect(first.get_by_role("status")).to_contain_text(ARRIVED)
        expect(presenter.figure).to_contain_text("3 answers")
        expect(screen.locator(".room-button")).to_have_text("Room: 3 phones")
        turn(presenter, "Of 3 answers, 1 put Bubble tea higher and 2 Cocoa")

        turn(presenter, "0 votes so far")
        screen.keyboard.press("v")  # with no votes yet, this opens no second round
        for phone, option in zip(phones, (0, 0, 1), strict=True):
            phone.locator(".option").nth(option).tap()
        expect(screen.locator(".ballot")).to_contain_text("3 votes so far")
        screen.keyboard.press("v")
        for phone, option in zip(phones, (1, 2, 1), strict=True):
            expect(phone.get_by_role("heading")).to_contain_text("Vote again")
            phone.locator(".option").nth(option).tap()
        expect(screen.locator(".ballot")).to_contain_text("Second vote: 3 votes")
        assert (screen.locator(".votes").count(), first.get_by_text("The right answer").count()) == (0, 0)
        turn(presenter, "after discussion")
        assert screen.locator(".votes b").all_inner_texts() == ["2", "0", "1", "2", "0", "1"]
        expect(first.locator(".option").nth(1)).to_contain_text("The right answer · Your vote")

        turn(presenter, "With so few answers")
        turn(presenter, "The arrows fit")
        turn(presenter, "A class of 3 is too small to tell")
        with screen.expect_download() as download:
            screen.keyboard.press("q")
            screen.get_by_role("link", name="Download the tastes").click()
        screen.keyboard.press("Escape")
        data = lsr.read_rankings(download.value.path())
        assert [-1, 0.6] in data.X.tolist()
        # The first phone's guess is that of a fit to the other two.
        own = data.X[:, 0].argmax()
        others = [row for row in range(3) if row != own]
        names = sorted(data.labels)
        ranks = data.ranks[:, [list(data.labels).index(name) for name in names]]
        guess = lsr.ProperRanker().fit(data.X[others], ranks[others]).predict(data.X[[own]])[0]
        expect(first.locator("ol").last.locator("li")).to_contain_text([names[at] for at in guess.argsort()])

        turn(presenter, "No lines yet")
        for phone in phones:
            expect(phone.get_by_role("heading")).to_contain_text("turn the line")
        first.route("**/answer", lambda route: (route.fetch(), route.abort()), times=1)  # its receipt is lost
        third.context.set_offline(True)  # it sleeps through the reveal, with an answer unsent
        third.get_by_role("button", name="Send").tap()
        for phone, presses in zip(phones[:2], (5, 30), strict=True):
            phone.locator("canvas").focus()
            for _ in range(presses):
                phone.keyboard.press("ArrowRight")
            phone.get_by_role("button", name="Send").tap()
            expect(phone.get_by_role("status")).to_contain_text(ARRIVED)
        expect(presenter.figure).to_contain_text("2 lines placed")
        assert presenter.data["lines"] == []
        turn(presenter, re.compile("than the learner's: . of 2"))
        assert sorted(x for x, _ in presenter.data["lines"]) == pytest.approx([0.5, 0.9848], abs=1e-4)
        expect(second.locator("main")).to_contain_text("Yours is wrong for")
        third.context.set_offline(False)
        expect(third.get_by_role("status")).to_contain_text("it was not counted")
        expect(third.get_by_role("heading")).to_have_text("The true line")

        assert not presenter.data["simulated"]
        assert key not in screen.url + screen.content() + screen.evaluate("document.cookie")
        for kind in ("SVG", "Web page"):
            with screen.expect_download() as download:
                screen.get_by_label("Figure menu").click()
                screen.get_by_role("button", name=kind).click()
            saved = download.value.path().read_text("utf-8")
            assert (key in saved, bool(re.search("learner.{1,6}s: . of 2", saved))) == (False, True)
        assert not {"tastes", "lines"} & presenter.settings.keys()
        screen.on("dialog", lambda dialog: dialog.accept())
        screen.keyboard.press("q")
        screen.get_by_role("button", name="Delete everything").click()
        expect(presenter.figure).to_contain_text("Nobody placed a line")
        assert len(Client(server.port, key).call("/votes.csv").splitlines()) == 1
    for visitor in [presenter, *visitors]:
        visitor.page.close()
        assert visitor.faults == []


def test_with_no_room_the_class_is_simulated_and_says_so(visit):
    visitor = visit("course", lesson="room", at="fifteen-pairs", present=1)
    expect(visitor.figure.locator("canvas")).to_have_accessible_name(re.compile("SIMULATED CLASS"))
    turn(visitor, "Simulated class: 40 votes")
