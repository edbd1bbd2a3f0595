"""What the sysop is shown of each listed board, in the console and by `bbs boards list`."""

from dataclasses import dataclass

from bbs.board.setup.calendar import Calendar
from bbs.board.setup.config import Config
from bbs.board.setup.listed_boards import ListedBoard
from bbs.store import Db, bans
from bbs.store.people.visitors import Traffic, traffic


@dataclass(frozen=True)
class Overview:
    """A board, and its figures."""

    listed: ListedBoard
    traffic: Traffic
    banned: bool


def overviews(db: Db, config: Config, calendar: Calendar) -> list[Overview]:
    """An overview of each listed board, in the order of their tags."""
    midnight = calendar.start_of(calendar.today())
    banned = {ban.target.upper() for ban in bans.in_force(db, calendar.now())}
    return [
        Overview(listed, traffic(db, tag, midnight), f"@{tag}" in banned)
        for tag, listed in sorted(config.boards.items())
    ]


def known_by(listed: ListedBoard) -> str:
    """Never the secrets themselves."""
    addresses = " ".join(str(n[0] if n.num_addresses == 1 else n) for n in listed.networks)
    ways = {
        addresses + (" with a secret" if listed.secret else ""): listed.networks,
        "SSH key": listed.account.public_keys,
        "SSH password": listed.account.password,
    }
    return ", ".join(way for way, is_used in ways.items() if is_used)
