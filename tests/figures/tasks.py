"""Work for the scheduler's tests. Worker processes import it, so it is a module of its own."""

import os
import sys
import time
from dataclasses import dataclass

from lsr.figures.contract import Progress


@dataclass
class Stage:
    value: object
    progress: Progress | None = None


def prepare():
    pass


def pid():
    yield Stage(os.getpid())


def counting(to):
    for count in range(to):
        yield Stage(count, Progress(count / to, ""))
    yield Stage(to)


def never_returning(megabytes=0):
    held = b"x" * (megabytes * 2**20)
    yield Stage(os.getpid(), Progress(0, str(len(held))))
    time.sleep(3600)


def spinning():
    yield Stage(os.getpid(), Progress(0, ""))
    while True:
        pass


def printing_from_c():
    os.write(1, b"a library's own chatter\n")
    yield Stage("done")


def exiting():
    sys.exit(3)
    yield


def crashing():
    os._exit(1)
    yield
