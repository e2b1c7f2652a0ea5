"""A lecture of our slides and two new ones, given from one file: with a clicker, in a frame, and with no scripts."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lsr.lessons.catalogue import lesson_files, load
from lsr.lessons.export import export
from tools.harness import SCREEN

HERE = Path(__file__).parent
OWN = (HERE / "lesson-v2.md").read_text("utf-8").partition("> **Slide:**")[0]
CODA = """---
format: 2
language: de
---
# Zugabe

## Noch eine Frage

> **Question:** Ein Paar von hundert ist vertauscht. Welcher Anteil bleibt?
> - Answer: `99% ± 1%`
> - Wrong: `1%` Das ist der vertauschte Anteil.

## Zu viele Felder

$\\mathbb{R}^d, \\mathbb{E}[X], \\mathbf{w} \\ne w, \\mathcal{N}(0,I), \\theta \\le \\pi,
a + b + c, d + e + f, g + h + i, j + k + l$.

Siehe [die Arbeit](https://example.org/paper). ![Ein Bild](busy.svg)

> **Figure:** [Sektoren](/?step=2)
> - Panels: 3
"""
BUSY = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 9"><script>top.ran = 1</script></svg>'
# Ours fit with their answers showing, in letters that a hall can read.
FITS = """() => {
    const [words, stage] = [".slide .words", ".slide .stage"].map((name) => document.querySelector(name));
    return words.scrollHeight <= words.clientHeight && parseFloat(getComputedStyle(words).fontSize) >= 18
        && (!stage || stage.getBoundingClientRect().bottom <= innerHeight);
}"""
OURS = load(lesson_files()["lecture-1"])


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecture")
    shutil.copy(HERE / "cups.svg", folder)
    slides = [f"> **Slide:** [Ours](/course?lesson=lecture-1&at={each.slug})\n" for each in OURS.sections]
    for name, text in {"own.md": OWN + "\n".join(slides), "coda.md": CODA, "busy.svg": BUSY}.items():
        (folder / name).write_text(text, "utf-8")
    export([folder / "own.md", folder / "coda.md"], folder / "lecture.html")
    (folder / "cups.svg").unlink()
    return folder / "lecture.html"


def test_a_lecture_of_fifty_minutes_is_given_with_a_clicker(lecture, open_file):
    visitor = open_file(lecture)
    page, slide = visitor.page, visitor.page.locator(".slide")
    page.keyboard.press("s")
    assert slide.get_by_alt_text("Three cups in a row").evaluate("node => node.decode().then(() => true)")
    expect(slide.get_by_text("Ask for a show of hands")).to_have_count(1)
    expect(slide.get_by_text("Ask for a show of hands")).to_be_hidden()
    numbers, played = {}, []
    for title in ["Three cups", "More noise", *(each.title for each in OURS.sections)]:
        expect(slide.locator(".words h2")).to_have_text(title)
        expect(slide.locator(".stage > .described, .closed")).to_have_count(0)
        if slide.locator(".play:visible").count():
            page.keyboard.press("PageDown")
            expect(slide.locator(".play")).to_have_text("Pause")
            played.append(title)
        for question in slide.locator(".question").all():
            page.keyboard.press("PageDown")
            expect(question).to_contain_class("closed")
        page.wait_for_function(FITS)
        numbers[title] = slide.evaluate("node => node.querySelector('.figure')?.board.numbers")
        page.keyboard.press("PageDown")
    assert (OURS.minutes, played) == (50, ["Listen near the line", "Repairing a cycle"])
    assert numbers["Reports have mistakes"]["changed"] > 0.9
    assert (
        numbers["Why the limit is one half"]["from_decoy"]
        < numbers["Why the limit is one half"]["truth"] / 30
    )
    assert numbers["Make a cycle"]["cyclic_mass"] > 0
    expect(slide.locator("section[lang=de] h2")).to_have_text("Noch eine Frage")
    page.keyboard.press("PageUp")
    page.keyboard.press("Escape")
    expect(page.locator('[id="own/where-we-stand"] h2')).to_be_in_viewport()


def answer(part, typed):
    part.get_by_label("Your answer").fill(typed)
    part.get_by_label("Your answer").press("Enter")
    return part.locator(".verdict").inner_text()


def test_numbers_are_marked_as_they_are_meant(lecture, open_file):
    page = open_file(lecture).page
    cups, share = page.locator('[id="own/three-cups"]'), page.locator('[id="coda/noch-eine-frage"]')
    said = [answer(cups, typed) for typed in ("113", "114", "118", "126", "127")]
    assert said == ["Too low.", "Right.", "Right.", "Right.", "Too high."]
    assert [answer(share, typed) for typed in ("1", "99")] == [
        "Not quite. Das ist der vertauschte Anteil.",
        "Right.",
    ]


def test_slides_open_at_the_section_in_sight_and_a_long_formula_wraps(lecture, open_file):
    page = open_file(lecture).page
    page.evaluate("location.hash = '#coda/zu-viele-felder'")
    assert page.locator('[id="coda/zu-viele-felder"] .words').evaluate(
        "node => node.scrollWidth <= node.clientWidth"
    )
    page.evaluate("location.hash = '#own/counting-wins'")
    expect(page.locator('[id="own/counting-wins"] .figure')).to_be_in_viewport()
    page.get_by_role("button", name="Slides").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".slide h2")).to_have_text("Counting wins")


def test_a_handout_shows_where_a_player_ends(lecture, open_file):
    page = open_file(lecture).page
    page.evaluate('dispatchEvent(new Event("beforeprint"))')
    player = page.locator('[id="own/listen-near-the-line"] .player')
    expect(player).to_contain_text("The learner stops here")
    page.evaluate('dispatchEvent(new Event("afterprint"))')
    expect(player.locator("output")).to_contain_text("1/")


def test_in_a_platform_s_frame_nothing_strands_the_reader(lecture, browser):
    platform = lecture.with_name("platform.html")
    platform.write_text(
        '<iframe sandbox="allow-scripts" src="lecture.html" width="1200" height="700"></iframe>'
    )
    page = browser.new_page(viewport=SCREEN)
    page.goto(platform.as_uri())
    frame = page.frames[1]
    notice, cups = frame.locator("main > .lsr-notice"), frame.locator('[id="own/three-cups"]')
    assert answer(cups, "120") == "Right."
    frame.evaluate("location.reload()")
    frame.get_by_text("Print", exact=True).click()
    frame.get_by_role("button", name="Handout", exact=True).click()
    expect(notice).to_contain_text("Printing is not allowed here")
    expect(cups.locator(".verdict")).to_have_text("Right.", use_inner_text=True)
    last = frame.locator('[id="coda/zu-viele-felder"]')
    last.get_by_role("link", name="die Arbeit").click()
    expect(notice).to_contain_text("The address is https://example.org/paper")
    expect(last.locator(".stage")).to_contain_text("mistake in line 20: the figure's Panels go up to 2")
    assert (page.url, frame.url.partition("#")[0]) == (platform.as_uri(), lecture.as_uri())
    assert page.evaluate("window.ran") is frame.evaluate("window.ran") is None
    page.context.close()


def test_with_no_scripts_it_can_be_read_with_its_licences(lecture, browser):
    page = browser.new_page(java_script_enabled=False)
    page.goto(lecture.as_uri())
    expect(page.get_by_alt_text("Three cups in a row")).to_be_visible()
    shown = page.locator("body").inner_text()
    for words in ("noise changes 73.5% of the rankings", "About one in five", "Figure: Clean and noisy"):
        assert words in shown
    for words in ("One pair is one chance", "show of hands", "Last year"):
        assert words not in shown
    notices = page.locator("footer").text_content()
    for words in ((HERE.parents[1] / "LICENSE").read_text("utf-8").strip(), "Open Font License", "plotly.js"):
        assert words in notices
    page.context.close()
