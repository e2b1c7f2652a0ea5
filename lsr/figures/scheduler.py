"""All work in the background: each task is computed once, for everyone who watches it, in a worker process.

Nobody declares what is heavy. A job starts in one of a few quick places. Once it has shown its first stage, or has
cost more than a moment, it is *long*: it frees that place and goes on at low priority, so the operating system
serves new requests first. Long jobs are limited in number and in memory, and no visitor may take all their places.
Work that nobody watches is not continued.
"""

import os
import queue
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

import psutil
from cachetools import LRUCache, TTLCache

from lsr.figures.worker import Failure, Worker, WorkerParent, is_last

QUICK_PLACES = min(os.cpu_count() or 2, 8)
QUICK_SECONDS = 0.35  # of the processor; a job that only sleeps or waits is long after SLEEP_SECONDS
SLEEP_SECONDS = 3.0
LONG_PLACES, LONG_PLACES_EACH = 12, 3
LARGE_BYTES = 120_000_000
LARGE_PLACES, LARGE_PLACES_EACH = 2, 1
IDLE_LOW_WORKERS = 4
WATCH_SECONDS = 4.0  # how long one request for news keeps a job going
RESUME_SECONDS = 60.0  # how long stopped work keeps its worker, if nobody waits for a place
STAGE_LIMIT_SECONDS = 300.0
RETRY_SECONDS = 20.0
KEPT_BYTES = 40_000_000
_TICK_SECONDS = 0.05


@dataclass(frozen=True)
class Task:
    """`stages` can be pickled, and is a generator of ever better results; only the last has no `progress`.

    Tasks with one `key` give the same stages. Those with one `affinity` share intermediate results.
    """

    key: str
    stages: Callable[[], Iterator[Any]]
    affinity: str = ""


class Job:
    """`stage` is the latest, a `Failure`, or None before the first. `news` is done when that changes."""

    def __init__(self, task: Task) -> None:
        self.task, self.stage = task, None
        self.news: Future[None] = Future()
        self.updated = time.monotonic()
        self.visitor = ""
        # When each watcher last asked, and whether it wants more than the first stage.
        self.watchers: dict[tuple[str, str], tuple[float, bool]] = {}
        self.is_long = self.is_large = False

    stage: Any

    @property
    def finished(self) -> bool:
        return self.stage is not None and is_last(self.stage)

    @property
    def watched(self) -> bool:
        return any(
            time.monotonic() < asked + WATCH_SECONDS and (go_on or self.stage is None)
            for asked, go_on in list(self.watchers.values())
        )

    def publish(self, stage: Any) -> None:
        """A job that had to start again repeats stages, which are not shown again."""
        if self.stage is None or is_last(stage) or stage.progress.share >= self.stage.progress.share:
            news, self.news = self.news, Future()
            self.stage, self.updated = stage, time.monotonic()
            news.set_result(None)


class _Interrupted(Exception):
    """The job gives up its worker, and starts again if it is still wanted."""


class Scheduler:
    def __init__(self, prepare: str) -> None:
        self._parent = WorkerParent(prepare)
        self._jobs: LRUCache[str, Job] = LRUCache(KEPT_BYTES, _size)
        self._last_watched: TTLCache[tuple[str, str], Job] = TTLCache(10_000, WATCH_SECONDS)
        self._waiting: list[Job] = []
        self._running: list[Job] = []
        self._idle: list[Worker] = []
        self._changed = threading.Condition()

    def watch(self, task: Task, visitor: str, slot: str = "", go_on: bool = True) -> Job:
        """The task's job, kept going for a while. Whatever the visitor watched in this `slot` before is let go.

        Without `go_on`, it is computed only as far as its first stage.
        """
        with self._changed:
            active = {job.task.key: job for job in self._waiting + self._running}
            job = active.get(task.key) or self._jobs.get(task.key)
            if job is None or (
                isinstance(job.stage, Failure) and time.monotonic() > job.updated + RETRY_SECONDS
            ):
                job = Job(task)
            if earlier := self._last_watched.pop((visitor, slot), None):
                earlier.watchers.pop((visitor, slot), None)
            if not job.finished and (go_on or job.stage is None):
                job.watchers[visitor, slot] = time.monotonic(), go_on
                self._last_watched[visitor, slot] = job
                if task.key not in active:
                    job.visitor = visitor
                    self._waiting.append(job)
            self._admit()
            return job

    def ahead_of(self, job: Job) -> int:
        """How many long jobs must end or start before this one can, if it is waiting for a place."""
        with self._changed:
            if not job.is_long or job not in self._waiting:
                return 0
            return 1 + sum(other.is_long for other in self._waiting[: self._waiting.index(job)])

    def load(self, *modules: str) -> None:
        """Have these slow libraries ready in every worker."""
        for module in modules:
            self._parent.load(module)
        fresh = [self._parent.new_worker() for _ in range(QUICK_PLACES)]
        with self._changed:
            stale, self._idle = self._idle, fresh
        for worker in stale:
            worker.end()

    def _has_place(self, job: Job) -> bool:
        others = [other for other in self._running if other is not job]
        if not job.is_long:
            return sum(not other.is_long for other in others) < QUICK_PLACES

        def room(rivals: list[Job], places: int, each: int) -> bool:
            return len(rivals) < places and sum(other.visitor == job.visitor for other in rivals) < each

        long, large = (
            [other for other in others if other.is_long],
            [other for other in others if other.is_large],
        )
        return room(long, LONG_PLACES, LONG_PLACES_EACH) and (
            not job.is_large or room(large, LARGE_PLACES, LARGE_PLACES_EACH)
        )

    def _admit(self) -> None:
        """Start the waiting jobs that have a place, oldest first, and set aside those that are over or unwanted."""
        for job in list(self._waiting):
            if job.finished or not job.watched:
                self._waiting.remove(job)
                job.watchers.clear()
                if job.stage is not None and _size(job) < KEPT_BYTES:
                    self._jobs[job.task.key] = job
            elif self._has_place(job):
                self._waiting.remove(job)
                self._running.append(job)
                threading.Thread(target=self._run, args=[job], daemon=True).start()
        self._changed.notify_all()

    def _run(self, job: Job) -> None:
        try:
            self._compute(job)
        except _Interrupted:
            pass
        except (EOFError, OSError, psutil.Error, queue.Empty):
            job.publish(Failure("its process ended unexpectedly: it crashed, or ran out of memory"))
        with self._changed:
            self._running.remove(job)
            self._waiting.append(job)
            self._admit()

    def _compute(self, job: Job) -> None:
        worker = self._worker_for(job)
        try:
            start = time.monotonic(), worker.processor_seconds()
            worker.connection.send(job.task.stages)
            while True:
                self._await_stage(job, worker, start)
                job.publish(worker.connection.recv())
                if job.finished or not self._goes_on(job, worker):
                    break
                worker.connection.send(None)
        except BaseException:
            worker.end()
            raise
        self._keep_idle(worker, job.task.affinity)

    def _await_stage(self, job: Job, worker: Worker, start: tuple[float, float]) -> None:
        asked = time.monotonic()
        while not worker.connection.poll(_TICK_SECONDS):
            if time.monotonic() > asked + STAGE_LIMIT_SECONDS:
                job.publish(Failure(f"one step took more than {STAGE_LIMIT_SECONDS:.0f} s"))
                raise _Interrupted
            if job.is_long and not job.watched and time.monotonic() > asked + 1:
                raise _Interrupted
            cost = worker.processor_seconds() - start[1]
            if job.is_long or cost > QUICK_SECONDS or time.monotonic() > start[0] + SLEEP_SECONDS:
                worker.lower_priority()
                if not self._keeps_place(job, worker):
                    raise _Interrupted

    def _keeps_place(self, job: Job, worker: Worker) -> bool:
        """Count the job as long, and as large if it has become so. False if it must now wait for such a place."""
        is_large = job.is_large or worker.grown_bytes() > LARGE_BYTES
        if (job.is_long, job.is_large) == (True, is_large):
            return True
        with self._changed:
            job.is_long, job.is_large = True, is_large
            has_place = self._has_place(job)
            self._admit()
            return has_place

    def _goes_on(self, job: Job, worker: Worker) -> bool:
        """Whether this worker should compute the next stage. Stopped work waits a while to be resumed.

        A quick worker is kept for first stages: repeating one elsewhere costs less than replacing a warm worker.
        """
        if not (self._keeps_place(job, worker) and worker.is_low):
            return False
        with self._changed:
            self._changed.wait_for(
                lambda: job.watched or any(other.is_long for other in self._waiting), RESUME_SECONDS
            )
        return job.watched

    def _worker_for(self, job: Job) -> Worker:
        """An idle worker that knows the task's experiment, or else one of the right priority, or a new one."""
        with self._changed:
            self._idle = [each for each in self._idle if not each.connection.poll()]  # readable means ended
            allowed = [each for each in self._idle if each.is_low or not job.is_long]
            known = [each for each in allowed if each.affinity and each.affinity == job.task.affinity]
            if usable := known or [each for each in allowed if each.is_low == job.is_long]:
                self._idle.remove(usable[-1])
                return usable[-1]
        worker = self._parent.new_worker()
        if job.is_long:
            worker.lower_priority()
        return worker

    def _keep_idle(self, worker: Worker, affinity: str) -> None:
        worker.affinity = affinity
        with self._changed:
            self._idle.append(worker)
            alike = [each for each in self._idle if each.is_low == worker.is_low]
            for surplus in alike[: -(IDLE_LOW_WORKERS if worker.is_low else QUICK_PLACES)]:
                self._idle.remove(surplus)
                surplus.end()


def _size(job: Job) -> int:
    """A drawing's arrays take about as much again as its JSON."""
    return 5000 + len(job.stage if isinstance(job.stage, bytes) else getattr(job.stage, "json", b""))
