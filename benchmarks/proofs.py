"""How long the steps of /proof take to compute and to search, beside the figures of other pages."""

import time
from statistics import median

import lsr
from benchmarks.report import Row, report
from lsr.topics.proof.evidence import DEMONSTRATIONS


def processor_ms(name: str, **settings: object) -> float:
    start = time.process_time()
    lsr.figure(name, **settings).envelope()
    return 1000 * (time.process_time() - start)


def fresh_ms(name: str, **settings: object) -> float:
    """The median over seeds that no cache has seen, after one call that loads the libraries."""
    return median([processor_ms(name, seed=seed, **settings) for seed in range(4)][1:])


def summary(times: dict[str, float]) -> str:
    slowest = max(times, key=times.__getitem__)
    return f"median {median(times.values()):,.0f} ms; most {times[slowest]:,.0f} ms ({slowest})"


def main() -> None:
    steps = [each for each in DEMONSTRATIONS if not each.printed]
    drawn = {each.step.id: fresh_ms("proof", step=each.step.id) for each in steps}
    peers = {name: fresh_ms(name) for name in ("noise", "halfspaces", "tournament", "proper")}
    searched = {
        each.step.id: processor_ms("proof", step=each.step.id, search=1) for each in steps if each.searched
    }
    report(
        [
            Row(f"Each of the {len(drawn)} steps, at its defaults", summary(drawn)),
            Row("The main figures of four other pages", summary(peers)),
            Row(f"Each of the {len(searched)} searches, to its end", summary(searched)),
        ]
    )


if __name__ == "__main__":
    main()
