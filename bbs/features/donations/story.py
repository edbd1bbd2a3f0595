"""Thanks to the day's donors, for the bulletin."""

from collections.abc import Iterator

from bbs.store import Db
from bbs.store.community import donations
from bbs.store.community.bulletins import Kind, Line
from bbs.sysop.edition import Edition
from bbs.text import counted

MAX_DONORS = 20


def thanks(db: Db, edition: Edition) -> Iterator[Line]:
    """The bulletin's thanks, or nothing on a day without donations."""
    if not (count := donations.count_confirmed(db, *edition.span)):
        return
    yield Line(Kind.SECTION, "Thank you")
    named = donations.thanked(db, MAX_DONORS, *edition.span)
    # A donor's line goes when their account does, so this one must stand alone.
    thanks = "Our thanks!" if named else "Our thanks, whoever you are."
    yield Line(Kind.TEXT, f"{counted(count, 'donation')} came in. {thanks}")
    for donor in named:
        yield Line(Kind.ITEM, donor.name, user_id=donor.user_id)
