"""One visitor's work, however it misbehaves, neither stalls nor breaks another's."""

import time
from functools import partial
from itertools import count

import psutil
import pytest

from lsr.figures import scheduler as rules
from lsr.figures.scheduler import Scheduler, Task
from lsr.figures.worker import Failure

KEYS = map(str, count())


@pytest.fixture(scope="module")
def tasks():
    from tests.figures import tasks

    return tasks


@pytest.fixture(scope="module")
def scheduler():
    return Scheduler("tests.figures.tasks:prepare")


@pytest.fixture
def watching(scheduler, monkeypatch):
    """`watching(visitor, work)` starts a job, and `watching.until` keeps all going until a condition holds."""
    monkeypatch.setattr(rules, "SLEEP_SECONDS", 0.2)
    monkeypatch.setattr(rules, "QUICK_SECONDS", 0.05)
    monkeypatch.setattr(rules, "RESUME_SECONDS", 0.2)
    watched = {}

    def start(visitor, stages, key=None):
        task = Task(key or next(KEYS), stages)
        watched[visitor, task.key] = task
        return scheduler.watch(task, visitor, task.key)

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            for (visitor, key), task in watched.items():
                scheduler.watch(task, visitor, key)
            time.sleep(0.02)

    def leave(visitor):
        for who, key in [each for each in watched if each[0] == visitor]:
            scheduler.watch(watched.pop((who, key)), who, key, go_on=False)

    def result(visitor, stages):
        job = start(visitor, stages)
        until(lambda: job.finished)
        return job.stage

    start.until, start.leave, start.result = until, leave, result
    yield start
    for visitor, _ in list(watched):
        leave(visitor)
    until(lambda: not scheduler._running)


def is_gone(pid):
    return not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_visitors_on_one_link_share_one_computation(watching, tasks):
    first, second = (watching(visitor, partial(tasks.counting, 5), "same") for visitor in "ab")
    watching.until(lambda: first.finished)
    assert (first is second, first.stage.value) == (True, 5)
    assert watching("c", tasks.crashing, "same") is first


def test_a_visitor_whose_work_never_returns_takes_few_places_and_stalls_nobody(watching, scheduler, tasks):
    stuck = [watching("greedy", tasks.never_returning) for _ in range(rules.LONG_PLACES_EACH + 2)]
    watching.until(lambda: sorted(map(scheduler.ahead_of, stuck))[-2:] == [1, 2])
    assert watching.result("other", partial(tasks.counting, 3)).value == 3
    long = watching("other", tasks.never_returning)
    watching.until(lambda: long.is_long)
    assert scheduler.ahead_of(long) == 0


def test_cost_lowers_the_priority_and_leaving_ends_the_work(watching, tasks):
    job = watching("a", tasks.spinning)
    watching.until(lambda: job.stage and psutil.Process(job.stage.value).nice() != psutil.Process().nice())
    quick = watching.result("b", tasks.pid).value
    assert psutil.Process(quick).nice() == psutil.Process().nice()
    watching.leave("a")
    watching.until(lambda: is_gone(job.stage.value))


def test_later_stages_leave_the_warm_workers_to_new_requests(watching, scheduler, tasks):
    quick = watching.result("a", tasks.pid).value
    assert watching.result("a", partial(tasks.counting, 3)).value == 3
    assert watching.result("a", tasks.pid).value == quick


def test_large_jobs_take_turns(watching, scheduler, tasks, monkeypatch):
    monkeypatch.setattr(rules, "LARGE_BYTES", 20 * 2**20)
    jobs = {visitor: watching(visitor, partial(tasks.never_returning, 40)) for visitor in "abc"}
    watching.until(lambda: sorted(map(scheduler.ahead_of, jobs.values())) == [0, 0, 1])
    first, _, last = sorted(jobs, key=lambda visitor: scheduler.ahead_of(jobs[visitor]))
    watching.leave(first)
    watching.until(lambda: scheduler.ahead_of(jobs[last]) == 0)


def test_a_step_that_takes_too_long_fails_with_the_reason(watching, tasks, monkeypatch):
    monkeypatch.setattr(rules, "STAGE_LIMIT_SECONDS", 0.3)
    assert "one step took more than" in watching.result("a", tasks.never_returning).reason


def test_each_way_of_ending_badly_is_named_and_the_next_job_is_sound(watching, tasks):
    assert watching.result("a", tasks.printing_from_c).value == "done"
    assert watching.result("a", tasks.exiting) == Failure("it called sys.exit(3)")
    assert "ended unexpectedly" in watching.result("a", tasks.crashing).reason
    idle = watching.result("a", tasks.pid).value
    psutil.Process(idle).kill()
    watching.until(lambda: is_gone(idle))
    assert watching.result("b", tasks.pid).value != idle
