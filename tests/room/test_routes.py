"""The room over HTTP, on real servers and with no browser."""

import gzip
import json
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import psutil
import pytest

import lsr
from lsr.lessons.catalogue import lesson_files, load
from lsr.room.activities import cue_for
from lsr.room.routes import REQUESTS
from lsr.sampling import CAFE_DRINKS
from tools.harness import ROOT, free_port, running
from tools.room import Client, key_of, serve_room

BASE = "/ranking"
QUESTIONS = {
    f"{name}/{question.key}": question
    for name, path in lesson_files().items()
    for section in load(path).sections
    for question in section.questions
    if question.kind != "task"
}
CHOICE, NUMBER = (
    next(name for name in QUESTIONS if QUESTIONS[name].kind == kind) for kind in ("choice", "number")
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("room") / "room.sqlite"


@pytest.fixture(scope="module")
def server_with_room(file):
    with serve_room(file, f"--server.baseUrlPath={BASE}") as server:
        yield server


@pytest.fixture
def port(server_with_room):
    return server_with_room.port


@pytest.fixture
def presenter(file, port):
    presenter = Client(port, key_of(file), BASE)
    presenter.call("/delete", {})
    return presenter


@pytest.fixture
def phone(port, presenter):
    return Client(port, base=BASE)


def test_without_the_flag_there_is_no_room(server):
    phone = Client(server.port)
    assert not phone.cookies.keys() & {"lsr_seat"}
    phone.call("/answer", {})
    assert phone.status in (404, 405)


def test_the_phone_s_page_is_small_and_stands_alone(phone):
    assert len(phone.page.encode()) < 300_000
    assert not re.search(r"_stcore|<script[^>]* src=|crypto\.|randomUUID", phone.page)
    assert gzip.decompress(phone.call("", **{"Accept-Encoding": "gzip"})).decode() == phone.page


def test_the_presenter_s_link_leaves_the_key_in_a_cookie_alone(file, port):
    presenter = Client(port, key := key_of(file), BASE)
    assert (presenter.status, presenter.headers["Location"]) == (303, f"{BASE}/course?lesson=room&present=1")
    assert "HttpOnly" in presenter.headers["Set-Cookie"]
    assert key not in json.dumps(
        [presenter.call(route) for route in ("", "/feed", "/invitation", "/votes.csv")]
    )


def test_only_the_presenter_can_open_reveal_download_or_delete(port, presenter, phone):
    presenter.show("lines")
    before = phone.answer(10)
    assert Client(port, "wr%C3%B6ng", BASE).status == 403
    for phone.cookies["lsr_key"] in ("", "0" * 32):
        for route in ("/feed", "/invitation", "/tastes.csv", "/votes.csv", "/show", "/afresh", "/delete"):
            is_posted = route in ("/show", "/afresh", "/delete")
            said = phone.call(route, {"name": "lines", "revealed": True} if is_posted else None)
            assert (phone.status, said[:18]) == (403, "Only the presenter")
    presenter.call("/delete", {}, **{"Content-Type": "text/plain"})  # as a form on another site would
    assert (presenter.status, phone.call("/now")) == (415, before)


def test_any_question_of_any_lesson_goes_to_phones_without_its_answer():
    for name, question in QUESTIONS.items():
        prompt = cue_for({"name": name, "revealed": False, "target": [1, 0]}).prompt
        assert prompt.keys() == {
            "kind",
            "id",
            "round",
            "open",
            "revealed",
            "text",
            "options",
            "language",
            "percent",
        }
        assert (prompt["kind"], len(prompt["options"])) == (question.kind, len(question.options))
        for reason in filter(None, [question.why, *(option.reason for option in question.options)]):
            assert json.dumps(reason)[1:-1] not in json.dumps(prompt)


@pytest.mark.parametrize(("name", "secret"), [("lines", "truth"), (CHOICE, "right"), (NUMBER, "right")])
def test_the_right_answer_comes_with_the_reveal(presenter, phone, name, secret):
    for revealed in (False, True):
        presenter.show(name, revealed, target=[1, 0])
        assert (secret in phone.call("/now")["prompt"]) == revealed


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        (
            "tastes",
            [[0, 0, "AABCDE"], [0, 0, "<b>hi</b>"], [2.1, 0, "ABCDEF"], [0, "0", "ABCDEF"], [0, 0], 1, None],
        ),
        ("lines", [-1, 361, "10", True, [10]]),
        (CHOICE, [-1, 0.5, len(QUESTIONS[CHOICE].options), "0"]),
        (NUMBER, ["hello", 1e300, float("nan"), {}]),
    ],
)
def test_a_senseless_answer_is_refused_and_not_stored(presenter, phone, name, wrong):
    presenter.show(name)
    for answer in wrong:
        assert (phone.answer(answer)[:25], phone.status) == ("The room cannot take this", 400)
    assert presenter.call(f"/feed?name={name}")["rounds"] == [[]]


def test_every_field_and_the_size_are_checked(presenter, phone):
    presenter.show("lines")
    sound = {"id": phone.call("/now")["prompt"]["id"], "turn": 1, "answer": 10}
    slips = [{"turn": 0}, {"turn": 2**70}, {"turn": "1"}, {"id": [1]}, {"name": "Me"}]
    for body, status in [*((sound | slip, 400) for slip in slips), (b"{", 400), ([], 400), (b" " * 501, 413)]:
        phone.call("/answer", body)
        assert phone.status == status
    for wish in [{}, [], {"name": 1}, {"name": "room/none", "revealed": False}]:
        presenter.call("/show", wish)
        assert presenter.status == 400
    assert phone.call("/answer", sound)["answer"] == 10


def test_the_rate_is_limited_for_each_phone_and_not_for_their_address(port, presenter, phone):
    presenter.show("lines")
    assert "too fast" in [phone.call("/now") for _ in range(REQUESTS + 1)][-1]
    assert [Client(port, base=BASE).answer(angle)["answer"] for angle in range(60)] == list(range(60))


def test_a_reload_keeps_the_seat_and_nothing_about_the_phone_is_stored(file, presenter, phone):
    presenter.show("lines")
    phone.answer(10)
    phone.call("", **{"User-Agent": "Pear Phone"})
    assert phone.call("/now", **{"User-Agent": "Pear Phone"})["answer"] == 10
    assert presenter.call("/feed")["seats"] == 1
    assert not re.search(rb"Pear|127\.0\.0\.1", b"".join(path.read_bytes() for path in file.parent.iterdir()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a running process's files")
def test_when_nothing_can_be_written_phone_and_presenter_are_told_and_the_answer_can_be_sent_again(
    server_with_room, presenter, phone
):
    presenter.show("lines")
    phone.answer(10)
    process = psutil.Process(server_with_room.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    try:
        said, status, feed = phone.answer(20), phone.status, presenter.call("/feed?name=lines")
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)
    assert (status, feed["trouble"], feed["rounds"]) == (507, said, [[[1, 10]]])
    assert re.search("disk (is|may be) full", said)
    assert (phone.answer(20)["answer"], presenter.call("/feed")["trouble"]) == (20, "")


def test_the_download_is_read_as_it_was_answered(port, presenter, tmp_path):
    answers = [[1.25, -0.5, "CBDFAE"], [-2, 2, "ABCDEF"], [0, 1, "FEDCBA"], [-0.75, 0.3, "BADCFE"]]
    presenter.show("tastes")
    for answer in answers:
        Client(port, base=BASE).answer(answer)
    presenter.call("/afresh", {})
    (tmp_path / "tastes.csv").write_text(presenter.call("/tastes.csv?class=1"), "utf-8", newline="")
    data = lsr.read_rankings(tmp_path / "tastes.csv")
    assert (list(data.features), data.X.tolist()) == (["sweet", "hot"], [each[:2] for each in answers])
    letters = ["ABCDEF"[CAFE_DRINKS.index(label)] for label in data.labels]
    assert data.ranks.tolist() == [[order.index(each) + 1 for each in letters] for *_, order in answers]


def test_two_processes_share_the_room_and_killing_one_loses_no_acknowledged_answer(file, port, presenter):
    presenter.show("lines")
    phones, acknowledged = [Client(port, base=BASE) for _ in range(60)], []

    def answer(angle):
        with suppress(OSError, HTTPException):
            if phones[angle].answer(angle)["turn"] == 1:
                acknowledged.append(angle)
        if sum(angle < 45 for angle in acknowledged) >= 10:
            other.process.kill()  # while seven more are on their way

    with serve_room(file, f"--server.baseUrlPath={BASE}") as other, ThreadPoolExecutor(8) as pool:
        for phone in phones[:45]:
            phone.port = other.port
        list(pool.map(answer, [n * 7 % 60 for n in range(60)]))
    (stored,) = presenter.call("/feed?name=lines")["rounds"]
    assert set(acknowledged) <= {angle for _, angle in stored}
    assert 25 <= len(acknowledged) < 60
    activity = phones[-1].call("/now")["prompt"]["id"]
    for angle, phone in enumerate(phones):  # all send again, since some cannot know whether theirs arrived
        phone.port = port
        phone.call("/now")
        phone.call("/answer", {"id": activity, "turn": 1, "answer": angle})
    assert sorted(angle for _, angle in presenter.call("/feed?name=lines")["rounds"][0]) == list(range(60))


@pytest.mark.long
def test_the_nginx_recipe_serves_one_room_from_two_copies(file, port, presenter, tmp_path):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    with serve_room(file, f"--server.baseUrlPath={BASE}") as other:
        recipe, front = (ROOT / "docs/nginx.conf").read_text("utf-8"), free_port()
        for old, new in [(":8501", f":{port}"), (":8502", f":{other.port}"), ("8080", f"127.0.0.1:{front}")]:
            recipe = recipe.replace(old, new)
        assert "access_log off;" in recipe  # it would have addresses and the key
        recipe = recipe.replace("access_log off;", "")
        folders = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        log = "log_format copies '$upstream_addr'; access_log log copies;"
        alone = "daemon off; master_process off; pid pid; events {}"
        (tmp_path / "conf").write_text(f"{alone} http {{ {folders} {log} {recipe} }}")
        with running([nginx, "-p", str(tmp_path), "-c", "conf", "-e", "stderr"], front):
            Client(front, key_of(file), BASE).show("lines")
            assert [Client(front, base=BASE).answer(angle)["answer"] for angle in range(30)] == list(
                range(30)
            )
    assert len(presenter.call("/feed?name=lines")["rounds"][0]) == 30
    assert len(set((tmp_path / "log").read_text().split())) == 2
