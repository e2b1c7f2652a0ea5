"""A class on one server: 30 visitors on real Streamlit connections over loopback, for a minute each time.

Each has a seed of their own, and every 3 s changes η, N, k or the page. An answer counts when the whole
page has arrived, and must echo that visitor's own settings. The visitors share the server's cores,
and arrive 5 s after a lecturer has opened each page once.
"""

import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from benchmarks.client import Client
from benchmarks.report import Row, report
from tools.harness import serve

VISITORS, PAUSE, SECONDS = 30, 3, 60
PATHS = ["", "noise", "halfspaces", "tournament", "proper", "samples", "cones", "top-r"]
CHANGES = {"eta": [step / 100 for step in range(50)], "n": [20, 40, 100, 500, 2000], "k": range(4, 10)}
HEAVY = {
    "the largest solve": ("proper", {"d": 50, "k": 20, "n": 100_000}),
    "the largest sweep": ("samples", {"d": 50, "k": 20, "largest": 100_000, "seeds": 50}),
}


def student(port: int, seed: int) -> list[tuple[float, bool]]:
    """Each answer's seconds, and whether it was free of errors and the visitor's own."""
    rng, client = random.Random(seed), Client(port)
    path, settings, answers = rng.choice(PATHS), {"seed": seed, "k": 6, "n": 40, "eta": 0.2}, []
    start = time.monotonic() + rng.uniform(0, PAUSE)
    for turn in range(SECONDS // PAUSE):
        time.sleep(max(0, start + turn * PAUSE - time.monotonic()))
        if (name := rng.choice([*CHANGES, "page"])) == "page":
            path = rng.choice(PATHS)
        else:
            settings[name] = rng.choice(CHANGES[name])
        answer = client.ask(path, settings)
        own = "seed" in answer.controls and all(
            answer.controls.get(name, value) == value for name, value in settings.items()
        )
        answers.append((answer.seconds, own and answer.figures > 0 and not answer.errors))
    client.socket.close()
    return answers


def researcher(port: int, path: str, settings: dict[str, Any], done: threading.Event) -> float:
    """Start the heavy work and watch it as a browser would, again and again. Returns the seconds it ran."""
    client, busy, seed = Client(port), 0.0, 0
    while not done.is_set():
        settings = {**settings, "seed": (seed := seed + 1)}
        answer = client.ask(path, settings)
        for label, button in answer.buttons.items():
            if label.startswith("Solve"):
                answer = client.ask(path, settings, click=button)
        start, fragment = time.monotonic(), answer.polling
        while {"Stop", "Go on"} & answer.buttons.keys() and not done.wait(0.4):
            answer = client.ask(path, settings, click=answer.buttons.get("Go on", ""), fragment=fragment)
            fragment = answer.polling or fragment
        busy += time.monotonic() - start
    client.socket.close()
    return busy


def lecture(name: str, limit: float, heavy: tuple[str, dict[str, Any]] | None = None) -> Row:
    done = threading.Event()
    with serve() as server, ThreadPoolExecutor(VISITORS + 1) as pool:
        lecturer = Client(server.port)
        for path in [*PATHS, "data"]:
            lecturer.ask(path, {})
        time.sleep(5)
        other = pool.submit(researcher, server.port, *heavy, done) if heavy else None
        students = [pool.submit(student, server.port, 1000 + seed) for seed in range(VISITORS)]
        try:
            seconds, sound = np.array([answer for each in students for answer in each.result()]).T
        finally:
            done.set()
        running = f"; the heavy work ran for {other.result():.0f} s" if other else ""
    slow, faults = np.quantile(seconds, 0.95), int((sound == 0).sum())
    times = f"95% within {slow:.2f} s, median {np.median(seconds):.2f} s"
    measured = f"{times}, {faults} faults in {len(seconds)}{running}"
    return Row(name, measured, f"{limit:g} s, no faults", bool(slow <= limit and faults == 0))


def measure() -> Iterator[Row]:
    yield lecture(f"{VISITORS} visitors", 1)
    for name, heavy in HEAVY.items():
        yield lecture(f"The same, beside {name}", 2, heavy)


if __name__ == "__main__":
    report(measure())
