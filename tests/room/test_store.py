"""The room's file: what it keeps, what it refuses, and what it forgets."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from lsr.cli import main
from lsr.lessons.catalogue import lesson_files, load
from lsr.room.activities import cue_for
from lsr.room.store import Refused, Room

TASTE = [1.25, -0.5, "CBDFAE"]
VOTE = next(f"room/{each.key}" for part in load(lesson_files()["room"]).sections for each in part.questions)


@pytest.fixture
def room(tmp_path):
    with closing(Room(tmp_path / "room.sqlite")) as room:
        room.join("a")
        yield room


def show(room, name, revealed=False, **more):
    room.show(cue_for({"name": name, "revealed": revealed, **more}))
    return room.on_phone("a")["prompt"]


def test_a_change_replaces_an_answer_and_a_repeated_or_delayed_request_does_not(room):
    lines = show(room, "lines")["id"]
    for turn, angle in [(1, 10), (1, 10), (3, 30), (2, 20), (1, 10)]:
        room.join("a")
        room.answer("a", lines, turn, angle)
    assert (room.feed("lines")["seats"], room.feed("lines")["rounds"]) == (1, [[(1, 30)]])


def test_after_the_reveal_a_repeat_is_acknowledged_and_a_change_is_refused(room):
    lines = show(room, "lines")["id"]
    room.answer("a", lines, 1, 10)
    for name, revealed in [("lines", True), ("tastes", False), ("", False)]:
        show(room, name, revealed)
        room.answer("a", lines, 1, 10)
        with pytest.raises(Refused, match="not counted"):
            room.answer("a", lines, 2, 20)
    assert [row[-1] for row in room.answers()] == [10]


def test_a_second_vote_stands_beside_the_first_and_a_reload_reopens_neither(room):
    room.answer("a", show(room, VOTE)["id"], 1, 0)
    second = show(room, VOTE, round=2)
    assert show(room, VOTE) == second
    room.answer("a", second["id"], 1, 1)
    show(room, VOTE, True)
    assert not show(room, VOTE)["open"]
    assert room.feed(VOTE)["rounds"] == [[(1, 0)], [(1, 1)]]


def test_a_rehearsal_with_no_votes_closes_nothing(room):
    show(room, VOTE, True)
    assert show(room, VOTE)["open"]


def test_a_phone_gets_only_its_own_guess_and_only_for_its_present_answer(room):
    tastes = show(room, "tastes")["id"]
    room.join("b")
    for token in "ab":
        room.answer(token, tastes, 1, TASTE)
    show(room, "tastes", True, guesses=[[1, "ABCDEF"], [2, "FEDCBA"]])
    assert [room.on_phone(token)["guess"] for token in "ab"] == ["ABCDEF", "FEDCBA"]
    show(room, "tastes")
    assert room.on_phone("b")["guess"] is None
    room.answer("a", tastes, 2, TASTE)
    show(room, "tastes", True)
    assert room.on_phone("a")["guess"] is None


def test_starting_afresh_keeps_the_last_class_and_takes_none_of_its_late_answers(room):
    before = show(room, "tastes")["id"]
    room.answer("a", before, 1, TASTE)
    room.start_afresh()
    room.join("a")
    show(room, "tastes")
    with pytest.raises(Refused):
        room.answer("a", before, 2, TASTE)
    assert (room.feed("tastes")["rounds"], room.answers()) == ([[]], [(1, "tastes", 1, 1, TASTE)])


def test_deleting_leaves_no_trace_on_the_disk(room, tmp_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    room.join("a-long-token")
    room.answer("a-long-token", show(room, "tastes")["id"], 1, TASTE)
    assert (b"CBDFAE" in on_disk(), b"a-long-token" in on_disk()) == (True, True)
    room.delete_everything()
    assert (b"CBDFAE" in on_disk(), b"a-long-token" in on_disk(), room.answers()) == (False, False, [])


def test_the_seats_are_limited_and_one_who_has_a_seat_keeps_it(room, monkeypatch):
    monkeypatch.setattr("lsr.room.store.SEATS", 2)
    room.join("b")
    with pytest.raises(Refused, match="full: it has 2 seats"):
        room.join("c")
    room.join("a")
    assert room.feed("")["seats"] == 2


def test_a_full_disk_says_so_loses_nothing_and_is_recovered_from(room):
    tastes, acknowledged = show(room, "tastes")["id"], []

    def fill():
        for token in map(str, range(500)):
            room.join(token)
            room.answer(token, tastes, 1, TASTE)
            acknowledged.append(token)

    room._writer.execute("PRAGMA max_page_count=1")  # SQLite then fails as it does on a full disk
    with pytest.raises(sqlite3.OperationalError):
        fill()
    assert "disk is full" in room.feed("tastes")["trouble"]
    assert len(room.answers()) == len(acknowledged) > 0
    room._writer.execute("PRAGMA max_page_count=100000")
    room.answer("a", tastes, 1, TASTE)
    assert (room.feed("tastes")["trouble"], len(room.answers())) == ("", len(acknowledged) + 1)


def test_copies_that_start_together_make_one_room(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        rooms = list(pool.map(Room, [tmp_path / "room.sqlite"] * 6))
    assert len({room.key for room in rooms}) == 1
    for room in rooms:
        room.close()


def test_a_file_of_format_1_opens(tmp_path):
    with closing(Room(Path(shutil.copy(Path(__file__).with_name("room-v1.sqlite"), tmp_path)))) as room:
        assert room.answers() == [(1, "lines", 1, 1, 300.5), (1, "tastes", 1, 1, TASTE)]
        assert (room.on_phone("a")["answer"], room.on_phone("a")["guess"]) == (TASTE, "ABCDEF")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "not a database"),
        ("CREATE TABLE marks (mark)", "another program's"),
        (f"PRAGMA application_id={int.from_bytes(b'lsrR')}; PRAGMA user_version=2", "has format 2"),
    ],
)
def test_any_other_file_is_refused_and_left_as_it_was(tmp_path, capsys, script, cause):
    path = tmp_path / "marks"
    if script:
        with closing(sqlite3.connect(path)) as other:
            other.executescript(script)
    else:
        path.write_text("name,mark\n" * 50)
    before = path.read_bytes()
    with pytest.raises(SystemExit):
        main(["--room", str(path), "--server.address=127.0.0.1"])
    assert cause in capsys.readouterr().err
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
