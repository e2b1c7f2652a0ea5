"""What is on the screen is what is linked, undone and saved, over seeded random sequences of gestures."""

import random

import pytest

from lsr.lessons.pages import article_at

# Of one figure: its pixels but for "drag me", its player, its zoom, its numbers and its sentence.
FIGURE = """(root) => ({
    pictures: root.board.panels.filter((panel) => panel.paintOn && panel.width).map((panel) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: panel.width, height: panel.height });
        panel.paintOn(canvas.getContext("2d"), { saving: true });
        return canvas.toDataURL();
    }),
    viewing: root.board.viewing,
    step: root.board.playing?.index,
    numbers: JSON.stringify(root.board.numbers),
    caption: root.board.caption.textContent,
})"""
CONTROLS = """(mount) => [...mount.querySelectorAll(".control :is(input, select)"), ...document.querySelectorAll(
    ".lsr-rail :is(input, select)")].map((input) => (input.type === "checkbox" ? input.checked : input.value))"""
REST_MS = 450  # a player, a zoom and the arrow keys write the link once they have rested


def screen(visitor, view):
    visitor.at(view)
    shown = visitor.figure.evaluate(FIGURE)
    words = visitor.mount.evaluate("node => node.closest('.prose').innerText")
    return shown | {
        "pictures": list(map(hash, shown["pictures"])),
        "controls": visitor.mount.evaluate(CONTROLS),
        "words": words,
    }


def menu(visitor, label):
    visitor.figure.get_by_label("Figure menu").click()
    return visitor.figure.get_by_role("button", name=label, exact=True).first


def gesture(visitor, rng):
    """One of the things that this section offers."""
    mount = visitor.mount
    handles = [each.get_attribute("data-handle") for each in mount.locator(".handle.drags:visible").all()]
    sliders, menus = mount.locator("input[type=range]:visible").all(), mount.locator(".control select").all()

    def slide():
        slider = rng.choice(sliders)
        slider.fill(str(rng.randrange(min(int(slider.get_attribute("max")), 6) + 1)))

    def choose():
        chosen = rng.choice(menus)
        chosen.select_option(index=rng.randrange(chosen.locator("option").count()))

    def zoom():
        menu(visitor, "Zoom in").click()
        visitor.page.keyboard.press("Escape")

    ways = [lambda: visitor.set("k", rng.randint(3, 7)), lambda: visitor.click("New customers")]
    ways += (
        [lambda: visitor.drag(rng.choice(handles), (rng.randint(-60, 60), rng.randint(-60, 60)))]
        * 2
        * bool(handles)
    )
    ways += [slide] * 2 * bool(sliders) + [choose] * bool(menus)
    ways += [zoom] * visitor.figure.evaluate(
        "root => root.board.panels.some((each) => each.width && each.zoom?.plane)"
    )
    rng.choice(ways)()
    visitor.page.wait_for_timeout(REST_MS)
    visitor.settle()


@pytest.mark.parametrize(
    ("path", "seed", "length"),
    [
        ("tournament", 0, 5),
        *(
            pytest.param(path, seed, 8, marks=pytest.mark.long)
            for path in ("tournament", "noise", "halfspaces", "proper", "top-r")
            for seed in (1, 2)
        ),
    ],
)
def test_the_screen_is_its_link(visit, open_file, tmp_path, path, seed, length):
    rng, views = random.Random(f"{path} {seed}"), article_at(path).views[:3]
    visitor, earlier = visit(path, {"reduced_motion": "reduce"}), []
    for _ in range(4 * length):  # a gesture may leave a setting as it was
        view = rng.choice(views)
        before = visitor.settings, view, screen(visitor, view)
        gesture(visitor, rng)
        earlier += [before] * (visitor.settings != before[0])
        if len(earlier) == length:
            break
    assert len(earlier) == length

    fresh = visit(path, {"reduced_motion": "reduce"}, **visitor.settings)
    for view in views:
        assert screen(fresh, view) == screen(visitor, view)

    shown = screen(visitor, view := earlier[-1][1])
    with visitor.page.expect_download() as download:
        menu(visitor, "Web page").click()
    download.value.save_as(file := tmp_path / "saved.html")
    saved = open_file(file).figure.evaluate(FIGURE)
    for part in ("viewing", "step", "numbers", "caption"):
        assert saved[part] == shown[part]

    for settings, view, shown in reversed(earlier):
        assert (visitor.back().settings, screen(visitor, view)) == (settings, shown)
