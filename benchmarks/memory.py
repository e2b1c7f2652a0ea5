"""The resident memory of the server and its workers over 5,000 different experiments, with a new visitor for every 20.

Pages, d, k, η and N are drawn at random; one experiment in 100 is the largest that the controls allow.
"""

import random
from collections.abc import Iterator

import numpy as np

from benchmarks.client import Client
from benchmarks.load import HEAVIEST, PATHS, first_figure, megabytes
from benchmarks.released import start
from benchmarks.report import Row, report
from tools.harness import ROOT

EXPERIMENTS = 5000


def measure() -> Iterator[Row]:
    rng, sizes = random.Random(0), []
    with start(ROOT) as server:
        for first in range(0, EXPERIMENTS, 20):
            client = Client(server.port)
            for seed in range(first, first + 20):
                size = {
                    "d": rng.choice([2, 2, 3, 10]),
                    "k": rng.randint(2, 12),
                    "n": rng.choice([40, 500, 5000]),
                }
                settings = {
                    **(size if seed % 100 else HEAVIEST),
                    "seed": seed,
                    "eta": rng.randrange(50) / 100,
                }
                if failure := first_figure(client, rng.choice(PATHS), settings)[0].failure:
                    raise RuntimeError(f"{settings}: {failure}")
            sizes += [megabytes(server)] * 20
            client.socket.close()
    quarters = np.median(np.reshape(sizes, (4, -1)), axis=1)
    medians = ", ".join(f"{size:.0f}" for size in quarters)
    measured = f"median in each quarter: {medians} MB; most: {max(sizes):.0f} MB"
    yield Row(f"Memory over {EXPERIMENTS:,} experiments", measured)


if __name__ == "__main__":
    report(measure())
