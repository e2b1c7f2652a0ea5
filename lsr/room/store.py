"""A room's SQLite file. A method that returns has its change on the disk, and several processes can share the file."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypedDict

import orjson

from lsr.figures.contract import to_json
from lsr.room.activities import REST, Answer, Cue, Prompt, checked_answer
from lsr.topics.classroom.answers import SEATS

FORMAT = 1
_OURS = int.from_bytes(b"lsrR")
_PATIENCE_SECONDS = 5
_ASKS_A_SECOND = 160  # by all phones together, so that a large room leaves time for its answers
# A sitting is one class: starting afresh begins the next. A seat is a phone's random token in one sitting.
# An activity's id is random, so that an answer which a phone held back can never land in another room's.
_TABLES = """
CREATE TABLE room (key TEXT NOT NULL, sitting INTEGER NOT NULL, prompt TEXT NOT NULL);
CREATE TABLE seats (number INTEGER PRIMARY KEY, sitting INTEGER NOT NULL, token TEXT NOT NULL, UNIQUE (sitting, token));
CREATE TABLE activities (id TEXT PRIMARY KEY, sitting INTEGER NOT NULL, name TEXT NOT NULL, round INTEGER NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0, UNIQUE (sitting, name, round));
CREATE TABLE answers (activity TEXT NOT NULL, seat INTEGER NOT NULL, turn INTEGER NOT NULL, value TEXT NOT NULL,
    guess TEXT, PRIMARY KEY (activity, seat)) WITHOUT ROWID"""
_SEATS_TAKEN = "SELECT count(*) FROM seats WHERE sitting = (SELECT sitting FROM room)"
_SEAT = "SELECT number FROM seats JOIN room USING (sitting) WHERE token = ?"
_ANSWERED = "EXISTS (SELECT 1 FROM answers WHERE activity = id)"
_ROUNDS = "SELECT id, round, closed FROM activities JOIN room USING (sitting) WHERE name = ? ORDER BY round"


class Refused(Exception):
    """The request made sense, but the room is full or the activity has closed."""


class OnPhone(TypedDict):
    """What one phone is told. `turn` counts its changes of mind, and is 0 before an answer. It should `wait`
    so many seconds before it asks again."""

    prompt: Prompt
    turn: int
    answer: Answer | None
    guess: str | None
    wait: float


class Feed(TypedDict):
    """What the presenter is told. Each round lists seats and their answers. `sittings` are those with tastes."""

    seats: int
    rounds: list[list[tuple[int, Answer]]]
    open: bool
    sittings: list[int]
    trouble: str


class Room:
    """`trouble` says why this process's last write failed, if it did."""

    def __init__(self, path: Path) -> None:
        self.trouble = ""
        try:
            path.touch(0o600)  # it holds the presenter's key
            # Phones keep asking what to show, and must not wait while an answer is written.
            self._writer, self._reader = (
                sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
                for _ in range(2)
            )
            self._writing, self._reading = threading.Lock(), threading.Lock()
            self._prepare()
            self.key: str = self._read("SELECT key FROM room")[0][0]
        except (OSError, ValueError, sqlite3.Error) as error:
            raise ValueError(f"{path} cannot be used as a room: {error}") from None

    def _prepare(self) -> None:
        with self._write() as db:
            owner, version = (
                db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
            if not owner and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in [
                    *_TABLES.split(";"),
                    f"PRAGMA application_id={_OURS}",
                    f"PRAGMA user_version={FORMAT}",
                ]:
                    db.execute(statement)
                db.execute("INSERT INTO room VALUES (?, 1, ?)", (secrets.token_hex(16), _text(REST)))
            elif owner != _OURS:
                raise ValueError("it is another program's database")
            elif version != FORMAT:
                raise ValueError(f"it has format {version}, and this version of lsr reads format {FORMAT}")
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:  # SQLite does not wait for this lock, and a second copy of the app may be starting too
            try:
                self._writer.executescript(
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
                )
                return
            except sqlite3.OperationalError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def close(self) -> None:
        self._reader.close()
        self._writer.close()

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._reading:
            return self._reader.execute(query, values).fetchall()

    @contextmanager
    def _write(self) -> Iterator[sqlite3.Connection]:
        with self._writing:
            before = self._writer.total_changes
            try:
                with self._writer:
                    self._writer.execute("BEGIN IMMEDIATE")
                    yield self._writer
            except sqlite3.OperationalError as error:
                self.trouble = trouble_from(error)
                raise
            if self._writer.total_changes > before:
                self.trouble = ""

    def on_phone(self, token: str) -> OnPhone | None:
        """None if the phone has no seat yet."""
        query = f"""SELECT prompt, turn, value, guess, ({_SEATS_TAKEN}) FROM room JOIN seats USING (sitting)
            LEFT JOIN answers ON seat = number AND activity = json_extract(prompt, '$.id') WHERE token = ?"""
        for text, turn, value, guess, seats in self._read(query, token):
            prompt, answer = orjson.loads(text), value and orjson.loads(value)
            guess, wait = guess if prompt["revealed"] else None, max(1, seats / _ASKS_A_SECOND)
            return OnPhone(prompt=prompt, turn=turn or 0, answer=answer, guess=guess, wait=wait)
        return None

    def join(self, token: str) -> None:
        with self._write() as db:
            if db.execute(_SEAT, [token]).fetchone():
                return
            if db.execute(_SEATS_TAKEN).fetchone()[0] >= SEATS:
                raise Refused(f"The room is full: it has {SEATS:,} seats.")
            db.execute("INSERT INTO seats (sitting, token) SELECT sitting, ? FROM room", [token])

    def answer(self, token: str, activity: str, turn: int, value: object) -> None:
        """Only a later `turn` replaces an answer, so a repeated or delayed request changes nothing."""
        with self._write() as db:
            (seat,) = db.execute(_SEAT, [token]).fetchone() or [None]
            held = db.execute(
                "SELECT turn, value FROM answers WHERE activity = ? AND seat = ?", (activity, seat)
            ).fetchone()
            if held and held[0] >= turn:
                return
            prompt = orjson.loads(db.execute("SELECT prompt FROM room").fetchone()[0])
            if seat is None or prompt["id"] != activity or not prompt["open"]:
                raise Refused("That answer came after the question had closed, so it was not counted.")
            row = activity, seat, turn, _text(checked_answer(prompt, value))
            db.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, NULL)", row)

    def show(self, cue: Cue) -> None:
        """Put an activity on the phones. A vote whose answer has been shown stays closed."""
        with self._write() as db:
            prompt = cue.prompt.copy()
            if cue.name:
                begin = "INSERT OR IGNORE INTO activities (id, sitting, name, round) SELECT ?, sitting, ?, ? FROM room"
                for number in range(1, cue.round + 1):
                    db.execute(begin, (secrets.token_hex(8), cue.name, number))
                prompt["id"], prompt["round"], closed = db.execute(_ROUNDS, [cue.name]).fetchall()[-1]
                prompt["open"] = not (closed or prompt["revealed"])
            if prompt["revealed"] and prompt["kind"] in ("choice", "number"):
                db.execute(f"UPDATE activities SET closed = 1 WHERE id = ? AND {_ANSWERED}", [prompt["id"]])
            guesses = [(guess, prompt["id"], seat) for seat, guess in cue.guesses]
            db.executemany("UPDATE answers SET guess = ? WHERE activity = ? AND seat = ?", guesses)
            db.execute("UPDATE room SET prompt = ?", [_text(prompt)])

    def feed(self, name: str) -> Feed:
        rounds = self._read(_ROUNDS, name)
        answers = "SELECT seat, value FROM answers WHERE activity = ? ORDER BY seat"
        with_tastes = f"SELECT sitting FROM activities WHERE name = 'tastes' AND {_ANSWERED}"
        return Feed(
            seats=self._read(_SEATS_TAKEN)[0][0],
            rounds=[
                [(seat, orjson.loads(value)) for seat, value in self._read(answers, each[0])]
                for each in rounds
            ],
            open=bool(rounds) and not rounds[-1][2],
            sittings=sorted(sitting for (sitting,) in self._read(with_tastes)),
            trouble=self.trouble,
        )

    def answers(self) -> list[tuple[int, str, int, int, Any]]:
        """Every answer, as its sitting, activity, round, seat and value."""
        query = "SELECT sitting, name, round, seat, value FROM answers JOIN activities ON id = activity ORDER BY 1, 2, 3, 4"
        return [(*row[:4], orjson.loads(row[4])) for row in self._read(query)]

    def start_afresh(self) -> None:
        """The earlier answers stay in the file. Phones that are still open take new seats by themselves."""
        with self._write() as db:
            db.execute("UPDATE room SET sitting = sitting + 1, prompt = ?", [_text(REST)])

    def delete_everything(self) -> None:
        """Only the key stays. The rest is overwritten, in SQLite's log too."""
        with self._write() as db:
            for table in ("answers", "activities", "seats"):
                db.execute(f"DELETE FROM {table}")
            db.execute("UPDATE room SET sitting = 1, prompt = ?", [_text(REST)])
        with self._writing:
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def trouble_from(error: sqlite3.Error) -> str:
    if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
        return "The presenter's disk is full, so nothing new can be saved until some space is freed."
    return f"The room's file cannot be used just now ({error}). The presenter's disk may be full."


def _text(value: object) -> str:
    return to_json(value).decode()
