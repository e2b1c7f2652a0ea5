"""The server's resident memory over 2,000 different experiments, with a new visitor for every 20.

Pages, d, k, η and N are drawn at random; one experiment in 100 is the largest that the controls allow.
"""

import random
from collections.abc import Iterator

import numpy as np
import psutil

from benchmarks.client import Client
from benchmarks.load import PATHS
from benchmarks.report import Row, report
from tools.harness import serve

EXPERIMENTS = 2000
LARGEST = {"d": 50, "k": 20, "n": 100_000}


def measure() -> Iterator[Row]:
    rng, sizes = random.Random(0), []
    with serve() as server:
        process = psutil.Process(server.process.pid)
        for first in range(0, EXPERIMENTS, 20):
            client = Client(server.port)
            for seed in range(first, first + 20):
                size = {
                    "d": rng.choice([2, 2, 3, 10]),
                    "k": rng.randint(2, 12),
                    "n": rng.choice([40, 500, 5000]),
                }
                settings = {**(size if seed % 100 else LARGEST), "seed": seed, "eta": rng.randrange(50) / 100}
                if errors := client.ask(rng.choice(PATHS), settings).errors:
                    raise RuntimeError(f"{settings}: {errors}")
                sizes.append(process.memory_info().rss / 2**20)
            client.socket.close()
    quarters = np.median(np.reshape(sizes, (4, -1)), axis=1)
    medians = ", ".join(f"{size:.0f}" for size in quarters)
    measured = f"median in each quarter: {medians} MB; most: {max(sizes):.0f} MB"
    met = bool(quarters[-1] < 1.1 * quarters[-2] and max(sizes) < 1024)
    yield Row("Memory over 2,000 experiments", measured, "level, under 1 GB", met)


if __name__ == "__main__":
    report(measure())
