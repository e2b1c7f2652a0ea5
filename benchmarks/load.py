"""A class on one server, beside the last release: visitors on real connections over loopback.

Each has a seed of their own, and every 3 s, twelve times, changes η, N, k or the page. An answer is timed until
the whole page has arrived with a figure, and must echo that visitor's own settings. In between they fetch the
figure's later stages, as a browser does. The visitors share the server's cores, and arrive once a lecturer
has opened each page and the server is at rest. Processor time and memory are those of the server and its workers together.
"""

import random
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from benchmarks.client import Client, ReleasedClient, Reply
from benchmarks.released import released, start
from benchmarks.report import Row, report
from tools.harness import ROOT, Server

PAUSE, SECONDS, CLASS = 3, 36, 30
PATHS = ["", "noise", "halfspaces", "tournament", "proper", "samples", "cones", "top-r"]
CHANGES = {"eta": [step / 100 for step in range(50)], "n": [20, 40, 100, 500, 2000], "k": range(4, 10)}
HEAVIEST = {"d": 50, "k": 20, "n": 100_000}


def family(server: Server) -> list[psutil.Process]:
    process = psutil.Process(server.process.pid)
    return [process, *process.children(recursive=True)]


def megabytes(server: Server) -> float:
    total = 0
    for process in family(server):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss  # what processes share is counted once
    return total / 2**20


def processor_seconds(server: Server) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in family(server))


def client_for(folder: Path) -> type[Client]:
    return Client if folder == ROOT else ReleasedClient


@contextmanager
def classroom(folder: Path) -> Iterator[Server]:
    with start(folder) as server:
        lecturer = client_for(folder)(server.port)
        for path in [*PATHS, "data"]:
            lecturer.ask(path, {"k": 6})
        used = 0.0
        while processor_seconds(server) > used + 0.5:
            used = processor_seconds(server)
            time.sleep(4)
        yield server


def first_figure(client: Client, path: str, settings: dict[str, Any]) -> tuple[Reply, list[str]]:
    """The answer that has the figure, and what the visitor was told meanwhile."""
    answer, told = client.ask(path, settings), []
    while not answer.drawn:
        told.append(answer.progress)
        answer = client.later(time.monotonic() + 60) or answer
    return answer, told


def student(client: Client, seed: int) -> list[tuple[float, bool]]:
    """Each answer's seconds, and whether it was free of errors and the visitor's own."""
    rng = random.Random(seed)
    path, settings, answers = rng.choice(PATHS), {"seed": seed, "k": 6, "n": 40, "eta": 0.2}, []
    begin = time.monotonic() + rng.uniform(0, PAUSE)
    for turn in range(SECONDS // PAUSE):
        time.sleep(max(0, begin + turn * PAUSE - time.monotonic()))
        if (name := rng.choice([*CHANGES, "page"])) == "page":
            path = rng.choice(PATHS)
        else:
            settings[name] = rng.choice(CHANGES[name])
        asked = time.perf_counter()
        answer = first_figure(client, path, settings)[0]
        own = all(answer.settings.get(name, value) == value for name, value in settings.items())
        answers.append((time.perf_counter() - asked, own and answer.drawn and not answer.failure))
        while answer and answer.progress:
            answer = client.later(begin + (turn + 1) * PAUSE)
    client.socket.close()
    return answers


def researcher(port: int, done: threading.Event) -> None:
    """Opens the heaviest overview again and again, each time with a new seed."""
    client, seed = Client(port), 0
    while not done.is_set():
        first_figure(client, "", {**HEAVIEST, "seed": (seed := seed + 1)})
    client.socket.close()


def lecture(name: str, folder: Path, visitors: int, beside_heavy_work: bool = False) -> Row:
    done = threading.Event()
    with classroom(folder) as server, ThreadPoolExecutor(visitors + 1) as pool:
        if beside_heavy_work:
            pool.submit(researcher, server.port, done)
        clients = [client_for(folder)(server.port) for _ in range(visitors)]
        students = [pool.submit(student, client, 1000 + seed) for seed, client in enumerate(clients)]
        try:
            seconds, sound = np.array([answer for each in students for answer in each.result()]).T
        finally:
            done.set()
    times = f"95% within {np.quantile(seconds, 0.95):.2f} s, median {np.median(seconds):.2f} s"
    return Row(name, f"{times}, {int((sound == 0).sum())} faults in {len(seconds):,}")


def crowd(server: Server, path: str, seeds: list[int]) -> tuple[float, float, int]:
    """All open their links at once. Gives the processor seconds, the most megabytes, and how many heard "Waiting"."""
    clients, before, most = [Client(server.port) for _ in seeds], processor_seconds(server), 0.0
    with ThreadPoolExecutor(len(seeds)) as pool:
        visits = [
            pool.submit(first_figure, client, path, {**HEAVIEST, "seed": seed})
            for client, seed in zip(clients, seeds, strict=True)
        ]
        while not all(visit.done() for visit in visits):
            most = max(most, megabytes(server))
            time.sleep(0.25)
    if not all(visit.result()[0].drawn and not visit.result()[0].failure for visit in visits):
        raise RuntimeError(f"someone got no figure on /{path}")
    told = sum(any(text.startswith("Waiting") for text in visit.result()[1]) for visit in visits)
    return processor_seconds(server) - before, most, told


def crowds() -> Iterator[Row]:
    with classroom(ROOT) as server:
        for path in ("", "noise"):
            one, many = crowd(server, path, [1])[0], crowd(server, path, [2] * CLASS)[0]
            measured = f"{many:.1f} s of processor time, {many / one:.2f}× one visitor's {one:.1f} s"
            yield Row(f"{CLASS} visitors on one heaviest link of /{path}", measured)
        begin = time.monotonic()
        _, most, told = crowd(server, "noise", list(range(100, 100 + CLASS)))
        measured = (
            f"at most {most:,.0f} MB; {told} were told to wait, the last for {time.monotonic() - begin:.0f} s"
        )
        yield Row(f"{CLASS} visitors on different heaviest links of /noise", measured)


def classes() -> Iterator[Row]:
    with released() as folder:
        yield lecture("60 visitors, last release", folder, 60)
    for visitors in (CLASS, 60, 100):
        yield lecture(f"{visitors} visitors", ROOT, visitors)
    cores = psutil.Process().cpu_affinity()
    psutil.Process().cpu_affinity(cores[:1])  # the server inherits it
    for visitors in (CLASS, 60):
        yield lecture(f"{visitors} visitors, all on one core", ROOT, visitors)
    psutil.Process().cpu_affinity(cores)
    yield lecture(f"{CLASS} visitors, beside one on the heaviest links", ROOT, CLASS, beside_heavy_work=True)


if __name__ == "__main__":
    report(
        row
        for part in (classes, crowds)
        if part.__name__ in (sys.argv[1:] or [part.__name__])
        for row in part()
    )
