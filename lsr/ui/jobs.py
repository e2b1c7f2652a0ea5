"""Figures computed once for all the visitors who ask for them.

A light figure's first stage is computed by the page that needs it. Later stages, and all of a heavy
figure, go to worker processes of low priority, so they never hold up an answer that someone is waiting
for. One worker takes the heavy figures, one at a time, which also bounds their memory. Work that nobody
is watching is not continued.
"""

import hashlib
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from lsr.figures.drawing import Drawing, Progress
from lsr.figures.formats import plural
from lsr.figures.request import Request
from lsr.ui import turns
from lsr.ui.worker import Worker

KEPT_BYTES = 40_000_000  # of drawings as JSON; their arrays take about as much again
GRACE_SECONDS = 1.0  # between one request for news and the next
ABANDONED_SECONDS = 5.0  # then a step is not worth finishing, and its worker is ended
RETRY_SECONDS = 20.0
NEWS_SECONDS = 0.3  # for each watcher, since each piece of news costs each of them a run of the page
_LOG = logging.getLogger(__name__)


class Job:
    """`drawing` is the latest stage, if there is one yet, and `failure` says why the work gave up."""

    def __init__(self, name: str, request: Request) -> None:
        self.name, self.request = name, request
        self.lane = _HEAVY if request.heavy else _LIGHT
        self.drawing: Drawing | None = None
        self.failure = ""
        self.seconds = 0.0
        self.watchers, self.last_seen = 0, 0.0
        self.updated = time.monotonic()
        self._stage = 0
        self._starting = threading.Lock()

    @property
    def finished(self) -> bool:
        return self.drawing is not None and self.drawing.progress is None

    @property
    def unwatched_seconds(self) -> float:
        return 0 if self.watchers else time.monotonic() - self.last_seen

    def is_abandoned(self) -> bool:
        return self.unwatched_seconds > ABANDONED_SECONDS

    def latest(self) -> tuple[Drawing, str]:
        """The drawing, or one that says why there is none yet; and a name for this stage."""
        stage, drawing = self._stage, self.drawing
        if drawing is not None:
            return drawing, str(stage)
        ahead = self.lane.ahead_of(self)
        text = f"Waiting: {plural(ahead, 'large computation')} ahead of yours" if ahead else "Computing…"
        return Drawing(progress=Progress(0, text)), text

    def has_news(self, stage: str, waited: float) -> bool:
        return self.finished or (waited > NEWS_SECONDS * self.watchers and self.latest()[1] != stage)

    @contextmanager
    def watched(self) -> Iterator[None]:
        self.watchers += 1
        self.lane.take(self)
        try:
            yield
        finally:
            self.watchers, self.last_seen = self.watchers - 1, time.monotonic()

    def start(self) -> None:
        """Compute a light figure's first stage here. Others who want it meanwhile wait for that."""
        with self._starting:
            if self.drawing is None and self.lane is _LIGHT and not _SPARE.helps(self):
                try:
                    self.publish(next(self.request.drawings()))
                except Exception as error:  # the page keeps its controls, so the visitor can move on
                    _LOG.exception("%s failed", self.request.link)
                    self.fail(str(error))

    def publish(self, drawing: Drawing) -> None:
        """A worker that had to start again repeats stages, which are then not shown again."""
        shown = self.drawing and self.drawing.progress
        if not (shown and drawing.progress and drawing.progress.share < shown.share):
            self.drawing, self._stage, self.updated = drawing, self._stage + 1, time.monotonic()
            _keep(self)

    def record(self, step: Drawing | str | None) -> None:
        """Take what `Worker.advance` returned."""
        if isinstance(step, Drawing):
            self.publish(step)
        elif step is not None:
            self.fail(step)

    def fail(self, reason: str) -> None:
        self.failure = reason or "no reason was given"
        self.publish(Drawing())


class Lane:
    """A worker, and the jobs that wait for it. The one that has had the least of its time goes next."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._running: Job | None = None
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def start(self) -> None:
        with self._changed:
            if self._thread.ident is None:
                self._thread.start()

    def take(self, job: Job) -> None:
        self.start()
        with self._changed:
            self._jobs[job.name] = job
            self._changed.notify()

    def ahead_of(self, job: Job) -> int:
        with self._changed:
            queue = sorted(self._wanted(), key=lambda other: other is not self._running)
        return queue.index(job) if job in queue else len(queue)

    def _wanted(self) -> list[Job]:
        """Jobs that are finished or abandoned are let go. The others keep their order of arrival."""
        for job in list(self._jobs.values()):
            if job.finished or job.is_abandoned():
                del self._jobs[job.name]
        watched = [job for job in self._jobs.values() if job.unwatched_seconds < GRACE_SECONDS]
        return sorted(watched, key=lambda job: (job.drawing is not None and not job.watchers, job.seconds))

    def _serve(self) -> None:
        worker = Worker()
        while True:
            with self._changed:
                self._running = None
                job = self._running = self._changed.wait_for(self._wanted)[0]
            start = time.monotonic()
            step = worker.advance(job.request, abandon=job.is_abandoned)
            job.seconds += time.monotonic() - start
            job.record(step)


class Spare:
    """A worker on the second core for light first stages. It starts when pages first have to queue."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._busy = threading.Lock()

    def helps(self, job: Job) -> bool:
        """Compute the job's first stage, if other pages can use the time and this worker is free."""
        if not (turns.others_are_waiting() and self._busy.acquire(blocking=False)):
            return False
        if self._worker is None:
            threading.Thread(target=self._warm_up, args=[job.request], daemon=True).start()
            return False
        try:
            turns.give_way()
            job.record(self._worker.advance(job.request, abandon=lambda: False))
        finally:
            self._busy.release()
        return True

    def _warm_up(self, request: Request) -> None:
        self._worker = Worker(urgent=True)
        self._worker.advance(request, abandon=lambda: False)
        self._busy.release()


_LIGHT, _HEAVY, _SPARE = Lane(), Lane(), Spare()
_JOBS: LRUCache[str, Job] = LRUCache(
    KEPT_BYTES, lambda job: 5000 + (len(job.drawing.json) if job.drawing else 0)
)
_KEEPING = threading.RLock()


def job_for(request: Request) -> Job:
    name = hashlib.sha256(request.key.encode()).hexdigest()[:20]
    with _KEEPING:
        job = _JOBS.get(name)
        if job is None or (job.failure and time.monotonic() - job.updated > RETRY_SECONDS):
            job = _keep(Job(name, request))
    job.start()
    if job.drawing is None and "paused" not in request.query:
        with job.watched():  # a heavy figure joins the queue at once, so that its visitor hears their place
            pass
    return job


def named(name: str) -> Job | None:
    with _KEEPING:
        return _JOBS.get(name)


def start_worker() -> None:
    """So that its libraries are loaded before anyone waits for it."""
    _LIGHT.start()


def _keep(job: Job) -> Job:
    with _KEEPING:
        _JOBS[job.name] = job
    return job
