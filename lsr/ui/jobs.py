"""Long work, done step by step in the background for as long as its visitor is watching."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import nullcontext
from typing import Generic, TypeVar

import streamlit as st

from lsr.ui.server import one_at_a_time

T = TypeVar("T")

POLL_SECONDS = 0.4
UNWATCHED_SECONDS = 3.0
BURST_SECONDS = 0.06
# Long steps take turns, which leaves the other cores to visitors who only move a slider.
_TURNS = threading.Semaphore(2)


class Job(Generic[T]):
    """`results` holds what the work has yielded so far; `error` is why it gave up, if it did."""

    def __init__(self, identity: Hashable, work: Iterable[T]) -> None:
        self.identity = identity
        self.results: list[T] = []
        self.error: Exception | None = None
        self.finished = self.stopped = False
        self.started = time.monotonic()
        self._steps = iter(work)
        self._watched = self.started
        self._thread: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return not (self.finished or self.stopped)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def stop(self) -> None:
        self.stopped = True

    def resume(self) -> None:
        self.stopped = False

    def attend(self, wait: float = 0) -> None:
        """Keep the work going a little longer, and wait up to `wait` seconds for its end."""
        self._watched = time.monotonic()
        if self.running and not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()
        if self._thread and wait:
            self._thread.join(wait)

    def finish(self) -> None:
        """Do the rest here and now, for work that is known to be short."""
        self.results += self._steps
        self.finished = True

    def _work(self) -> None:
        rested = time.monotonic()
        while True:
            with _TURNS:
                if not self.running or time.monotonic() - self._watched > UNWATCHED_SECONDS:
                    return
                try:
                    self.results.append(next(self._steps))
                except StopIteration:
                    self.finished = True
                except Exception as error:  # a thread has nobody to raise to: `watch` reports it
                    self.error, self.finished = error, True
                if time.monotonic() - rested > BURST_SECONDS:
                    with one_at_a_time():  # queue behind the pages that visitors are waiting for
                        rested = time.monotonic()
            time.sleep(0.001)  # lets a waiting job take its turn


def job(name: str, identity: Hashable, work: Callable[[], Iterable[T]]) -> Job[T]:
    """This visitor's job of this name. A new `identity` ends the old job and begins `work()`.

    `work` runs outside Streamlit, so it must not call it. Each step should take a second or so.
    """
    current: Job[T] | None = st.session_state.get(f"job-{name}")
    if current is None or current.identity != identity:
        if current:
            current.stop()
        current = st.session_state[f"job-{name}"] = Job(identity, work())
    return current


def watch(
    job: Job[T], draw: Callable[[], None], progress: Callable[[], tuple[float, str]], above: bool = False
) -> None:
    """Call `draw` as results arrive, with a progress bar and a stop button until the end."""
    job.attend(wait=0.05)
    was_running = job.running

    @st.fragment(run_every=POLL_SECONDS if was_running else None)
    def show() -> None:
        job.attend()
        if job.running != was_running:
            st.rerun()  # only a full run can start or cancel the timer
        top = st.container() if above else None
        draw()
        with top or nullcontext():
            _show_state(job, was_running, progress)

    show()


def _show_state(job: Job[T], running: bool, progress: Callable[[], tuple[float, str]]) -> None:
    if isinstance(job.error, ValueError | TimeoutError):
        st.text(f"Stopped: {job.error}")
    elif job.error:
        raise job.error
    elif not job.finished:
        share, text = progress()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(min(max(share, 0.0), 1.0), text)
            st.button("Stop" if running else "Go on", on_click=job.stop if running else job.resume)
