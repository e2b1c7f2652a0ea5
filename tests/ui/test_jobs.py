"""Work is shared, waits its turn, and stops when nobody watches."""

import time
from concurrent.futures import ThreadPoolExecutor

import lsr
from lsr.figures.request import Request, resolve
from lsr.ui import jobs
from lsr.ui.worker import Worker

HEAVY = {"k": "13", "noise": "btm", "n": "20"}


def until(condition):
    while not condition():
        time.sleep(0.02)


def test_visitors_on_one_link_share_one_computation(monkeypatch):
    calls, drawings = [], Request.drawings
    monkeypatch.setattr(Request, "drawings", lambda request: calls.append(request) or drawings(request))
    links = [{"seed": "4242", "frame": str(visitor)} for visitor in range(8)]
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda link: jobs.job_for(resolve("tournament", link)), links))
    assert (len(calls), len(set(found)), found[0].finished) == (1, 1, True)


def test_heavy_views_queue_say_so_and_come_out_right():
    lane = jobs.Lane()
    first, second, unwatched = (
        jobs.Job(str(seed), resolve("noise", HEAVY | {"seed": str(seed)})) for seed in range(3)
    )
    assert first.request.heavy
    first.lane = second.lane = unwatched.lane = lane
    with lane._changed:  # the lane cannot begin while the queue is being read
        lane.take(unwatched)
        watching = [job.watched() for job in (first, second)]
        for each in watching:
            each.__enter__()
        assert [job.latest()[0].progress.text for job in (first, second)] == [
            "Computing…",
            "Waiting: 1 large computation ahead of yours",
        ]
    until(lambda: second.finished)
    assert second.drawing.values == lsr.figure(second.request.link).numbers
    assert (unwatched.drawing, unwatched.seconds) == (None, 0)


def test_an_abandoned_step_ends_its_worker_and_a_new_one_takes_over():
    worker = Worker()
    process, largest = worker._process, resolve("", {"d": "50", "k": "20", "n": "100000", "route": "paper"})
    assert worker.advance(largest, abandon=lambda: True) is None
    assert process.poll() is not None
    worker._process.kill()
    assert "worker process ended" in worker.advance(largest, abandon=lambda: False)
    assert worker.advance(resolve("tournament", {}), abandon=lambda: False).values["reversed"] == 1
