"""The route by which figures are asked for, on the real server and with no browser."""

import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

import lsr

PLAIN = {"path": "halfspaces", "views": [""], "changes": {}, "origin": "", "draw": "", "has": ""}


def post(server, body):
    with urlopen(f"{server.url}/lsr-any/ask?visitor=test", json.dumps(body).encode(), timeout=60) as reply:
        return json.load(reply)


def ask(server, query, **more):
    body = PLAIN | {"query": query, "news": False, "opening": True} | more
    for _ in range(100):
        if not (answer := post(server, body))["envelope"]["progress"]:
            return answer
        body |= {"news": True}
    raise TimeoutError


def test_a_senseless_link_is_corrected_with_a_notice_and_drawn_as_the_library_draws_it(server):
    answer = ask(server, {"k": "1", "n": "20"})
    assert (answer["query"]["k"], len(answer["notices"])) == ("2", 1)
    assert answer["envelope"]["drawing"]["numbers"] == pytest.approx(
        lsr.figure("halfspaces", k=2, n=20).numbers
    )
    again = ask(server, answer["query"], has=answer["envelope"]["id"])
    assert (again["notices"], again["envelope"]["drawing"]) == ([], None)


@pytest.mark.parametrize(
    "slip", [{"path": "course"}, {"draw": "pie"}, {"query": 3}, {"changes": "k"}, {"views": None}]
)
def test_what_is_no_request_is_refused(server, slip):
    with pytest.raises(HTTPError, match="400"):
        ask(server, **{"query": {}} | slip)
