"""The server's side of a figure: from what the browser asks to the scheduler's job, and back."""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from lsr.figures import sections
from lsr.figures.contract import Answer, Ask, Progress
from lsr.figures.drawing import Drawing
from lsr.figures.envelope import envelope
from lsr.figures.formats import plural
from lsr.figures.request import Request
from lsr.figures.scheduler import Job, Scheduler, Task
from lsr.figures.upload import OF_LESSONS, Upload
from lsr.figures.worker import Failure
from lsr.topics.links import stages, topic_of
from lsr.ui.uploads import UPLOADS

# How long an answer waits for a first stage before it says "Computing", and for news before it repeats itself.
FIRST_STAGE_SECONDS = 0.4
NEWS_SECONDS = 2.0


@cache
def scheduler() -> Scheduler:
    return Scheduler("lsr.topics.links:prepare_worker")


def _upload_for(request: Request, owner: str) -> Upload | None:
    file = request.query.get("file", "") if request.query.get("source") == "upload" else ""
    return OF_LESSONS.get(file) or UPLOADS.get(owner, file)


def task_for(request: Request, upload: Upload | None = None) -> Task:
    if upload:  # all views of one file share its reading and its fits
        work = partial(stages, request.path, dict(request.query), upload)
        return Task(f"{request.key} {upload.token}", work, upload.token)
    experiment = {name: value for name, value in vars(request.values).items() if name in request.topic.shared}
    affinity = f"{request.path} {request.view} {experiment}"
    return Task(request.key, partial(stages, request.path, dict(request.query)), affinity)


async def answer(ask: Ask, visitor: str, owner: str = "") -> Answer:
    page = sections.page_for(topic_of(ask["path"]), ask)
    request = sections.request_of(page, ask["draw"])
    task = task_for(request, _upload_for(request, owner))
    job = scheduler().watch(task, visitor, ask["draw"], go_on="paused" not in request.query)
    news = job.news
    if job.stage is None or (ask["news"] and not job.finished and job.stage.id == ask["has"]):
        await asyncio.wait(
            [asyncio.wrap_future(news)], timeout=NEWS_SECONDS if ask["news"] else FIRST_STAGE_SECONDS
        )
    return sections.answer(page, ask, envelope(request, job.stage or _waiting(job), live=True))


def _waiting(job: Job) -> Progress:
    ahead = scheduler().ahead_of(job)
    return Progress(
        0, f"Waiting: {plural(ahead, 'large computation')} ahead of yours" if ahead else "Computing"
    )


async def download(request: Request, name: str, visitor: str, owner: str = "") -> bytes:
    """The file of this name that the figure offers at its present stage. Raises LookupError if it cannot."""
    upload = _upload_for(request, owner)
    drawing = await _first_result(figure := task_for(request, upload), visitor)
    for offered in drawing.downloads if isinstance(drawing, Drawing) else ():
        if offered.name == name:
            make = partial(offered.make, upload) if upload else offered.make
            task = Task(f"{name} {time.monotonic()}", partial(_made, make), figure.affinity)
            if isinstance(content := await _first_result(task, visitor), Failure):
                raise LookupError(f"{name} could not be made: {content.reason}")
            return bytes(content)
    raise LookupError(f"this figure offers no file named {name}")


async def _first_result(task: Task, visitor: str) -> Any:
    """The task's first stage, or a `Failure`."""
    job = scheduler().watch(task, visitor, task.key, go_on=False)
    while job.stage is None:
        await asyncio.wait([asyncio.wrap_future(job.news)], timeout=0.5)
        if job.stage is None:
            job = scheduler().watch(task, visitor, task.key, go_on=False)
    return job.stage


def _made(make: Callable[[], bytes]) -> Iterator[bytes]:
    yield make()
