"""How soon the geometric estimates reach a precision, how often they cover, and what memory they hold.

Speed: the processor time that `cone_disagreement` takes to reach ±5% at θ = 0.01, by its default
method and by counting Gaussian points, each the median of five seeds. Both run in the same batches
and stop by the same rule. Coverage: the share of 1,000 seeds whose interval holds the exact value.
Memory: the peak that tracemalloc sees, NumPy's arrays included, over a short run and a long one.
Figures: the processor time to a view's first drawing and to its last, as the median of five unseen seeds.
"""

import time
import tracemalloc
from collections.abc import Iterator
from statistics import median

from benchmarks.report import Row, best_seconds, report
from lsr.checks import Array
from lsr.geometry import cone_disagreement, exact, families, surface_area
from lsr.geometry.disagreement import disagreement_stream
from lsr.geometry.top_r import top_r_masses
from lsr.topics.links import request_for

THETA = 0.01
SEEDS = 1000


def _turned_cone(k: int, d: int, theta: float) -> tuple[Array, Array]:
    V = families.random_cone(k, d, seed=0)
    return V, families.turned(V, theta, seed=0)


def _seconds_to_precision(V: Array, U: Array, method: str) -> float:
    times = []
    for seed in range(5):
        start = time.process_time()
        cone_disagreement(V, U, seed, method=method, precision=0.05, max_samples=10**9)
        times.append(time.process_time() - start)
    return median(times)


def _speed() -> Iterator[Row]:
    sizes = [(4, 2), (4, 3), (16, 3), (16, 10), (64, 50), (256, 3), (256, 10)]
    cones = {f"k = {k}, d = {d}": _turned_cone(k, d, THETA) for k, d in sizes}
    cones["the tight family, k = 64"] = families.tight_cones(64, THETA)
    for name, (V, U) in cones.items():
        sweep, count = (_seconds_to_precision(V, U, method) for method in ("sweep", "count"))
        measured = f"{count / sweep:.0f}× sooner ({1000 * sweep:.1f} ms against {1000 * count:.0f} ms)"
        yield Row(f"±5% at θ = {THETA} against counting: {name}", measured)


def _coverage_row(name: str, covered: int) -> Row:
    return Row(f"Coverage: {name}", f"{covered / SEEDS:.1%}")


def _coverage() -> Iterator[Row]:
    for theta in (0.3, 0.01, 1e-5):
        V, U = _turned_cone(6, 3, theta)
        truth = exact.disagreement(V, U)
        estimates = (cone_disagreement(V, U, seed, precision=0.03) for seed in range(SEEDS))
        yield _coverage_row(f"disagreement, θ = {theta}", sum(e.low <= truth <= e.high for e in estimates))
    area = exact.face_areas(V).sum()
    yield _coverage_row(
        "surface area", sum(e.low <= area <= e.high for e in (surface_area(V, seed) for seed in range(SEEDS)))
    )


def _peak_bytes(samples: int) -> int:
    stream = disagreement_stream(*_turned_cone(16, 10, THETA), seed=0)
    tracemalloc.start()
    stream.run(precision=0, max_samples=samples)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _stage_seconds(link: str, seed: int) -> tuple[float, float]:
    start = time.process_time()
    stages = request_for(link, {"seed": seed}).drawings()
    sent = [next(stages).json]
    first = time.process_time() - start
    sent += [drawing.json for drawing in stages if not drawing.progress]
    return first, time.process_time() - start


def _figures() -> Iterator[Row]:
    links = ["cones?cones=cafe", "cones?view=area", "cones?view=shell", "top-r"]
    for link in [*links, *(f"top-r?view={view}" for view in ("growth", "kendall", "faces"))]:
        first, last = map(median, zip(*(_stage_seconds(link, seed) for seed in range(5)), strict=True))
        yield Row(f"First and last drawing of /{link}", f"{1000 * first:.0f} ms, {1000 * last:.0f} ms")


def measure() -> Iterator[Row]:
    yield from _figures()
    yield from _speed()
    yield from _coverage()
    short, long = _peak_bytes(100_000), _peak_bytes(5_000_000)
    measured = f"{short / 1e6:.1f} MB, {long / 1e6:.1f} MB"
    yield Row("Peak memory over 100,000 and 5,000,000 samples", measured)
    W = families.circle_weights(256, seed=0)
    seconds = best_seconds(lambda: top_r_masses(W, families.turned_weights(W, 1e-6, seed=0)))
    yield Row("Exact top-r disagreement in the plane, k = 256, every r", f"{seconds:.2f} s")


if __name__ == "__main__":
    report(measure())
