import pytest

import lsr
from lsr.topics.cones import estimates
from lsr.topics.links import request_for


def stages(link):
    return list(request_for(link).drawings())


def test_an_estimate_starts_with_a_few_samples_and_ends_where_the_library_does():
    drawings = stages("cones?dim=3&faces=4&theta=0.05&method=count")
    start, end = drawings[0].values, drawings[-1].values
    V, U = drawings[0].picture.shapes.cones
    wanted = lsr.cone_disagreement(V, U, 76, method="count", precision=0.02, max_samples=10**7)
    assert start["samples"] == 200
    assert (end["estimate"], end["samples"]) == (pytest.approx(wanted.value), wanted.samples)
    assert end["estimate"] == pytest.approx(end["disagreement"], rel=0.04)
    shares = [drawing.progress.share for drawing in drawings[:-1]]
    assert shares == sorted(shares)
    assert shares[-1] < 1


def test_the_history_replays_from_the_first_sample_and_stays_small():
    drawings = stages("cones?theta=0.05&precision=1")
    early, stream = drawings[0].picture.stream, drawings[-1].picture.stream
    assert stream.history[-1][0] > 1_000_000
    assert len(drawings[-1].json) < 70_000
    assert stream.history[: len(early.history)] == early.history
    assert len(early.points) == 200
    for samples, value, *_ in stream.history[:70]:
        assert value == pytest.approx(sum(point[-2] for point in stream.points[:samples]) / samples)


def test_with_nothing_to_count_it_ends_with_an_upper_limit():
    figure = lsr.figure("cones?theta=0&method=count")
    assert "upper limit" in figure.drawing.picture.stream.ending
    assert figure.numbers["estimate"] == 0 < figure.numbers["estimate_high"] < 1e-4


def test_an_estimate_that_runs_out_of_samples_says_so(monkeypatch):
    monkeypatch.setattr(estimates, "MOST_WORK", 5000 * estimates.LEAST_COST)
    figure = lsr.figure("cones")
    assert figure.numbers["samples"] == 5000
    assert "short of ±2%" in figure.drawing.picture.stream.ending
