"""The day's new tracks and maps, for the bulletin."""

from collections.abc import Iterator

from bbs.store import Db
from bbs.store.community import bulletins
from bbs.store.community.bulletins import Kind, Line
from bbs.sysop.edition import Edition
from bbs.text import counted

MAX_NOVELTIES = 20


def novelties(db: Db, edition: Edition) -> Iterator[Line]:
    """The bulletin's lines on the uploads that were first approved on its day."""
    for kind in edition.catalog.upload_kinds.values():
        if new := bulletins.novelties(db, kind.name, kind.noun, edition.span):
            yield Line(Kind.SECTION, f"New {kind.name}", counted(len(new), kind.noun))
            for each in new[:MAX_NOVELTIES]:
                yield Line(Kind.ITEM, f"{each.title}, by {each.author}", user_id=each.user_id)
