"""Film the real app for the README: `make pictures`."""

import io
import math

from PIL import Image

from tools.harness import ROOT, Visitor, chromium, serve

WIDTH, HEIGHT = 1280, 720
SHOWN_WIDTH = 960


class Film:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def shoot(self, milliseconds: int) -> None:
        picture = Image.open(io.BytesIO(self.visitor.page.screenshot())).convert("RGB")
        self.frames.append(
            picture.resize((SHOWN_WIDTH, SHOWN_WIDTH * HEIGHT // WIDTH), Image.Resampling.LANCZOS)
        )
        self.milliseconds.append(milliseconds)

    def drag(self, handle: str, by: tuple[float, float], frames: int = 12) -> None:
        mouse, (x, y) = self.visitor.page.mouse, self.visitor.centre(self.visitor.handle(handle))
        mouse.move(x, y)
        mouse.down()
        for frame in range(1, frames + 1):
            eased = (1 - math.cos(math.pi * frame / frames)) / 2
            mouse.move(x + by[0] * eased, y + by[1] * eased)
            self.shoot(70)
        mouse.up()
        self.visitor.settle()
        self.shoot(900)

    def play(self, steps: int, milliseconds: int) -> None:
        for _ in range(steps):
            self.visitor.page.get_by_role("button", name="Step", exact=True).click()
            self.shoot(milliseconds)


def main() -> None:
    with serve() as server, chromium() as browser:
        visitor = Visitor(browser, server.url, viewport={"width": WIDTH, "height": HEIGHT}).open()
        film = Film(visitor)
        film.shoot(1400)
        film.drag("row-0", (-110, 50))
        for n in (100, 300, 1000):
            visitor.set("n", n)
            film.shoot(700)
        visitor.open("halfspaces", n=1000)
        film.play(30, 130)
        visitor.open("tournament")
        film.shoot(900)
        film.play(len(visitor.data("tournament")["steps"]), 650)
    palettes = [frame.quantize(256, Image.Quantize.FASTOCTREE) for frame in film.frames]
    palettes[0].save(
        ROOT / "docs/tour.gif", save_all=True, append_images=palettes[1:], duration=film.milliseconds, loop=0
    )


if __name__ == "__main__":
    main()
