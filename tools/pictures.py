"""Film the real app's story for the README, and photograph three of its pages: `make pictures`."""

import io
import math
from pathlib import Path

from PIL import Image, ImageOps

from tools.harness import ROOT, Point, Visitor, chromium, serve

WIDTH, HEIGHT = 1200, 660
TOP, BOTTOM = 60, HEIGHT  # under the app's menu
SHOWN_WIDTH = 960
COLOURS = 255
STILLS = {"tournament": "repair", "proper": "puzzle", "cones": "disagreement"}  # a page, and its view


class Film:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def shoot(self, milliseconds: int) -> None:
        picture = Image.open(io.BytesIO(self.visitor.page.screenshot())).convert("RGB")
        picture = picture.crop((0, TOP, WIDTH, BOTTOM))
        size = SHOWN_WIDTH, picture.height * SHOWN_WIDTH // WIDTH
        self.frames.append(picture.resize(size, Image.Resampling.LANCZOS))
        self.milliseconds.append(milliseconds)

    def open(self, slide: str, milliseconds: int = 900) -> None:
        self.visitor.open("course", lesson="tour", at=slide)
        self.shoot(milliseconds)

    def drag(self, handle: str, by: Point, bend: float = 0, frames: int = 10) -> None:
        """Drag along an arc that leaves the straight line by `bend` times its length."""
        mouse, (x, y) = self.visitor.page.mouse, self.visitor.centre(self.visitor.handle(handle))
        mouse.move(x, y)
        mouse.down()
        for frame in range(1, frames + 1):
            along = (1 - math.cos(math.pi * frame / frames)) / 2
            aside = bend * math.sin(math.pi * along)
            mouse.move(x + by[0] * along - by[1] * aside, y + by[1] * along + by[0] * aside)
            self.shoot(110 if frame < frames else 900)
        mouse.up()
        self.visitor.settle()

    def click(self, label: str, milliseconds: int, times: int = 1) -> None:
        for _ in range(times):
            self.visitor.click(label)
            self.shoot(milliseconds)

    def save(self) -> None:
        """With one palette for all frames, only the pixels that change have to be stored."""
        width, height = self.frames[0].size
        strip = Image.new("RGB", (width, height * len(self.frames)))
        for place, frame in enumerate(self.frames):
            strip.paste(frame, (0, place * height))
        strip = strip.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        first, *rest = (strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height))
        first.save(
            ROOT / "docs/tour.gif", save_all=True, append_images=rest, duration=self.milliseconds, loop=0
        )


def photograph(visitor: Visitor, file: Path) -> None:
    """The figure's panels, without the empty margins."""
    shot = visitor.figure.locator(".panels").screenshot(style=".figure summary { visibility: hidden }")
    picture = Image.open(io.BytesIO(shot)).convert("RGB")
    drawn = ImageOps.invert(picture).getbbox()
    ImageOps.expand(picture.crop(drawn), 10, "white").quantize(COLOURS).save(file, optimize=True)


def main() -> None:
    with serve() as server, chromium() as browser:
        # With reduced motion nothing glides, so no frame depends on the machine's speed.
        size = {"width": WIDTH, "height": HEIGHT}
        film = Film(Visitor(browser, server.url, viewport=size, reduced_motion="reduce"))
        film.open("a-café-ranks-its-drinks", 1300)
        film.drag("customer", (-230, 10), bend=0.3, frames=14)
        film.open("the-matrix-is-hidden")
        film.drag("line-0", (140, 130), bend=-0.18, frames=8)
        film.click("Check my line", 1400)
        film.open("a-learner-places-the-line")
        film.click("Add customers", 450, times=6)
        film.open("verdicts-can-go-round-in-a-circle", 2000)
        film.open("repairing-a-cycle", 1500)
        film.open("from-lines-back-to-arrows")
        film.drag("arrow", (72, -22), frames=6)
        film.open("one-matrix-again")
        film.click("Add customers", 450, times=5)
        film.open("what-it-promises", 2200)
        visitor = Visitor(browser, server.url, reduced_motion="reduce")
        for path, view in STILLS.items():
            photograph(visitor.open(path).at(view), ROOT / f"docs/{path}.png")
    film.save()


if __name__ == "__main__":
    main()
