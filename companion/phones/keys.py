"""Who has which seat. It is in the user's folder, so a game that is passed on has no keys."""

import hmac
import json
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from engine.core import files, folders
from engine.core.errors import BoardwrightError

FORMAT = 1


@dataclass
class Claim:
    key: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    taken_at: str = ""
    """The address at which a phone took the seat. Empty while it is free."""
    is_banker: bool = False


class Keys:
    def __init__(self, game_id: str) -> None:
        self._path = folders.user_folder() / "phones" / f"{game_id}.json"
        self._claims: dict[str, Claim] = {}
        try:
            saved = json.loads(files.read_text(self._path))
            self._claims = {seat: Claim(**claim) for seat, claim in saved["seats"].items()}
        except (BoardwrightError, ValueError, LookupError, TypeError, AttributeError):
            pass  # the players pick their seats again

    def __getitem__(self, seat: str) -> Claim:
        return self._claims.setdefault(seat, Claim())

    def seat_of(self, key: str) -> str:
        matching = (
            s for s, c in self._claims.items() if hmac.compare_digest(c.key.encode(), key.encode())
        )
        return next(matching, "")

    def free(self, seat: str) -> None:
        """Its key opens nothing any more."""
        self._claims.pop(seat, None)
        self.save()

    def moved_to(self, address: str) -> None:
        """A browser keeps its key for one address, so at another the seat must be picked again."""
        for claim in self._claims.values():
            if claim.taken_at not in ("", address):
                claim.taken_at, claim.is_banker = "", False

    def save(self) -> None:
        """If they cannot be kept, play goes on, and seats are picked again after a restart."""
        seats = {seat: asdict(claim) for seat, claim in self._claims.items()}
        try:
            files.ensure_folder(self._path.parent).chmod(0o700)
            files.write_bytes(self._path, json.dumps({"format": FORMAT, "seats": seats}).encode())
        except BoardwrightError:
            with suppress(OSError):
                self._path.unlink()  # or a freed key would open its seat again
