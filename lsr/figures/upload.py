"""A visitor's file, on its way from the server to the view that reads it."""

import hashlib
import secrets
from dataclasses import dataclass, field

# So many characters of an id depend on the file's name alone.
NAME_PART = 8
HELD_MINUTES = 30  # after it was last used


@dataclass(eq=False)
class Upload:
    """`token` is in the keys of results, so that only who holds this upload can be given them."""

    name: str
    content: bytes = field(repr=False)
    token: str = field(default_factory=secrets.token_hex)

    def link_id(self) -> str:
        """What a link calls it. The same file gets the same id again, so that older links find it."""
        parts = self.name.encode(errors="replace"), self.content
        return "".join(hashlib.sha256(part).hexdigest()[:NAME_PART] for part in parts)


# The files that lessons name, by their ids. Unlike a visitor's, they are for everyone.
OF_LESSONS: dict[str, Upload] = {}
