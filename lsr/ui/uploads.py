"""Visitors' files, held in memory for a while. Only the server's event loop calls this."""

import asyncio
from collections.abc import AsyncIterator

from lsr.data.options import MAX_BYTES
from lsr.figures.upload import HELD_MINUTES, Upload

# A visitor's newest file never pushes out the one before it.
BYTES_EACH, BYTES_IN_ALL = 2 * MAX_BYTES, 4 * MAX_BYTES
LEAST_BYTES = 100_000  # what a smaller file counts as, which bounds their number too
SENDING_SECONDS = 600


class NotTaken(Exception):
    """Its message is for the visitor."""


class Uploads:
    """An `owner` is the secret in a browser's cookie. A link alone opens nobody's file."""

    def __init__(self, seconds: float = 60 * HELD_MINUTES) -> None:
        self._seconds, self._arriving = seconds, 0
        self._held: dict[tuple[str, str], tuple[Upload, asyncio.TimerHandle]] = {}  # least lately used first

    async def receive(self, owner: str, name: str, size: int, chunks: AsyncIterator[bytes]) -> str:
        """Hold a file of this size, and return its id. Nobody else's file is dropped to make room."""
        if size > MAX_BYTES:
            raise NotTaken(f"It is larger than {MAX_BYTES // 2**20} MB, which is the limit.")
        counted = max(size, LEAST_BYTES)
        others = sum(self._bytes(key) for key in self._held if key[0] != owner)
        if others + self._arriving + min(self._bytes_of(owner) + counted, BYTES_EACH) > BYTES_IN_ALL:
            raise NotTaken(
                "The server holds as many files as it can. Try again later, or use a smaller file."
            )
        self._arriving += counted
        try:
            async with asyncio.timeout(SENDING_SECONDS):
                upload = Upload(name, b"".join([chunk async for chunk in chunks]))
        except TimeoutError:
            raise NotTaken(f"It did not arrive within {SENDING_SECONDS // 60} minutes.") from None
        finally:
            self._arriving -= counted
        if not self.get(owner, file := upload.link_id()):
            self._hold((owner, file), upload)
        while self._bytes_of(owner) > BYTES_EACH:
            self._drop(next(key for key in self._held if key[0] == owner))
        return file

    def get(self, owner: str, file: str) -> Upload | None:
        """The owner's file with this id, whose time starts again."""
        upload, timer = self._held.pop((owner, file), (None, None))
        if upload and timer:
            timer.cancel()
            self._hold((owner, file), upload)
        return upload

    def forget(self, owner: str) -> None:
        for key in [key for key in self._held if key[0] == owner]:
            self._drop(key)

    def _hold(self, key: tuple[str, str], upload: Upload) -> None:
        self._held[key] = upload, asyncio.get_running_loop().call_later(self._seconds, self._drop, key)

    def _drop(self, key: tuple[str, str]) -> None:
        upload, timer = self._held.pop(key)
        timer.cancel()
        upload.content = b""  # the scheduler's finished jobs still refer to it

    def _bytes(self, key: tuple[str, str]) -> int:
        return max(len(self._held[key][0].content), LEAST_BYTES)

    def _bytes_of(self, owner: str) -> int:
        return sum(self._bytes(key) for key in self._held if key[0] == owner)


UPLOADS = Uploads()
