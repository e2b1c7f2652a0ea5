"""A hall of phones in one room, on loopback, while a real browser presents the slide with their dots.

The phones arrive evenly. Each loads the page, joins, answers at once, and then keeps asking what to show, as
phone.js does. Phones, browser and server share the machine. Processor time is the server's with its workers.
"""

import asyncio
import json
import random
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

import numpy as np

from benchmarks.load import processor_seconds
from benchmarks.report import Row, report
from tools.harness import Server, Visitor, chromium
from tools.room import Client, key_of, serve_room

PHONES, ARRIVAL_SECONDS = 500, 9
PAINTED = """() => { window.painted = []; addEventListener("painted",
    ({ target }) => painted.push([Date.now() / 1000, target.board.numbers.answers])) }"""


async def fetch(port: int, route: str, cookie: bytes = b"", sent: object = None) -> tuple[bytes, bytes]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    body = json.dumps(sent).encode() if sent else b""
    head = (
        f"{'POST' if sent else 'GET'} /room{route} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
    )
    head += (
        f"Cookie: {cookie.decode()}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    writer.write(head.encode() + body)
    head, _, content = (await asyncio.wait_for(reader.read(), 60)).partition(b"\r\n\r\n")
    writer.close()
    if not head.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(content.decode())
    return head, content


async def hall(port: int) -> np.ndarray:
    """When each answer was sent, and when it was acknowledged."""
    times: list[tuple[float, float]] = []

    async def phone(seat: int) -> None:
        chance = random.Random(seat)
        await asyncio.sleep(ARRIVAL_SECONDS * seat / PHONES)
        cookie = re.findall(rb"lsr_seat=\w+", (await fetch(port, ""))[0])[0]
        activity = json.loads((await fetch(port, "/now", cookie))[1])["prompt"]["id"]
        answer = [chance.uniform(-2, 2), chance.uniform(-2, 2), "".join(chance.sample("ABCDEF", 6))]
        sent = time.time()
        _, reply = await fetch(port, "/answer", cookie, {"id": activity, "turn": 1, "answer": answer})
        times.append((sent, time.time()))
        while len(times) < PHONES:
            await asyncio.sleep(json.loads(reply)["wait"] * chance.uniform(0.75, 1.25))
            _, reply = await fetch(port, "/now", cookie)

    await asyncio.gather(*map(phone, range(PHONES)))
    return np.array(times)


def milliseconds_each(server: Server, request: Callable[[int], object]) -> str:
    before = processor_seconds(server)
    for seat in range(PHONES):
        request(seat)
    return f"{1000 * (processor_seconds(server) - before) / PHONES:.1f} ms"


def rows(file: Path) -> Iterator[Row]:
    with serve_room(file) as server, chromium() as browser, ThreadPoolExecutor(1) as apart:
        projector = Visitor(browser, server.url).open("room", key=key_of(file))
        projector.page.get_by_role("button", name="To the slide").click()
        used = -1.0
        while processor_seconds(server) - used > 0.2:  # until it has loaded its libraries
            used = processor_seconds(server)
            projector.page.wait_for_timeout(3000)
        projector.page.evaluate(PAINTED)
        start, used = time.time(), processor_seconds(server)
        sent, acknowledged = (
            apart.submit(asyncio.run, hall(server.port)).result().T
        )  # Playwright has this thread's loop
        projector.until(f"() => painted.at(-1)?.[1] === {PHONES}")
        used = processor_seconds(server) - used
        when, counts = np.array(projector.page.evaluate("painted")).T
        waits, lags = (
            acknowledged - sent,
            when[np.searchsorted(counts, np.arange(PHONES) + 1)] - np.sort(sent),
        )
        yield Row(f"{PHONES} phones join and answer", f"all within {acknowledged.max() - start:.1f} s")
        for work, seconds in (("acknowledged", waits), ("on the projector", lags)):
            yield Row(
                f"An answer is {work}",
                f"95% within {np.quantile(seconds, 0.95):.3f} s, all within {seconds.max():.2f} s",
            )
        yield Row(
            "Processor time for each answer, with its page, its phone's asking and the projector",
            f"{1000 * used / PHONES:.1f} ms",
        )
        projector.page.close()

        phones = [Client(server.port) for _ in range(PHONES)]
        change = {"id": phones[0].call("/now")["prompt"]["id"], "turn": 1, "answer": [0, 0, "ABCDEF"]}
        for phone in phones:
            phone.call("/now")
        yield Row(
            "… for the answer alone",
            milliseconds_each(server, lambda seat: phones[seat].call("/answer", change)),
        )
        yield Row(
            "… for asking what to show", milliseconds_each(server, lambda seat: phones[seat].call("/now"))
        )
        health = f"{server.url}/_stcore/health"
        yield Row(
            "… for Streamlit's health check, which does nothing",
            milliseconds_each(server, lambda _: urlopen(health).read()),
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        report(rows(Path(folder) / "room.sqlite"))
