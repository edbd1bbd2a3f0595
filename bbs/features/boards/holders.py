"""Keeps a tag, and the accounts of its visitors, for the board that has had it.

The settings say only that a tag stands for whoever has certain secrets, and a sysop may change
those or give the tag to another board. An entry is taken for the same board if it keeps one of its
proofs, or if it keeps its name and was never out of the settings. Otherwise its calls are refused
until the sysop says which it is.
"""

import hashlib

from bbs.board.setup.config import Config
from bbs.board.setup.listed_boards import ListedBoard
from bbs.store import Db
from bbs.store.people import tag_holders, visitors
from bbs.store.people.tag_holders import TagHolder


def holds_its_tag(db: Db, listed: ListedBoard) -> bool:
    """Whether the visitors under this entry's tag, if there are any, are its own."""
    holder = tag_holders.get(db, listed.tag)
    if holder is None or not visitors.has_any(db, listed.tag):
        return True
    # An entry with no name of its own is called by its tag, which says nothing.
    keeps_its_name = holder.listed and holder.name == listed.name != listed.tag
    return keeps_its_name or not holder.proofs.isdisjoint(_proofs(listed))


def note_holder(db: Db, listed: ListedBoard) -> None:
    """Record this entry as the board that has its tag."""
    tag_holders.put(db, listed.tag, TagHolder(listed.name, _proofs(listed)))


def doubt_about(tag: str) -> str:
    """What to tell the sysop about an entry that does not hold its tag."""
    return (
        f"the tag {tag} has visitors from a board that was listed before. If this is the same "
        f"board, `bbs boards keep {tag}` gives them back to it. If not, choose another tag, or "
        f"delete them with `bbs boards forget {tag}`"
    )


def doubts(db: Db, config: Config) -> list[str]:
    """One for each listed board whose calls are being refused."""
    boards = config.boards.values()
    return [doubt_about(listed.tag) for listed in boards if not holds_its_tag(db, listed)]


def _proofs(listed: ListedBoard) -> frozenset[str]:
    """An address counts only where it is all that a plain rlogin call needs."""
    account = listed.account
    addresses = [] if listed.secret else [str(network) for network in listed.networks]
    texts = filter(None, [listed.secret, account.password, *addresses])
    proofs = [*(text.encode() for text in texts), *account.public_keys]
    return frozenset(hashlib.sha256(proof).hexdigest() for proof in proofs)
