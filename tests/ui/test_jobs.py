import itertools
import threading

from lsr.ui import jobs


def test_a_job_keeps_its_results_and_its_error():
    def work():
        yield 1
        raise ValueError("too big")

    job = jobs.Job("only", work())
    job.attend(wait=30)
    assert (job.results, str(job.error), job.running) == ([1], "too big", False)


def test_unwatched_work_pauses_and_goes_on_when_watched_again(monkeypatch):
    monkeypatch.setattr(jobs, "UNWATCHED_SECONDS", 0.3)
    before, job = set(threading.enumerate()), jobs.Job("endless", itertools.count())
    job.attend(wait=30)
    done = len(job.results)
    assert done
    assert job._thread not in set(threading.enumerate()) - before
    job.attend(wait=30)
    assert len(job.results) > done
    assert job.results == list(range(len(job.results)))
