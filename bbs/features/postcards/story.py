"""The farthest postcards, for the bulletin."""

from collections.abc import Iterator

from bbs.features.postcards.atlas.globe import describe_distance
from bbs.features.postcards.atlas.places import home_of, km_from
from bbs.store import Db
from bbs.store.community import postcards
from bbs.store.community.bulletins import Kind, Line
from bbs.store.community.postcards import Postcard
from bbs.sysop.edition import Edition


def farthest_cards(db: Db, edition: Edition) -> Iterator[Line]:
    """The bulletin's lines on the day's cards and the farthest ever."""
    home = home_of(edition.config)
    (since, until) = edition.span
    new = postcards.count_approved(db, since, until)
    ever = postcards.farthest(db, home.point, until=until)
    is_hidden = "p" in edition.config.menu.hidden
    if is_hidden and not ever:
        return
    yield Line(Kind.SECTION, "Postcards", f"{new:,} new" if new else "")
    today = postcards.farthest(db, home.point, since, until)
    if today:
        lead = "A new farthest" if today == ever else "The day's farthest"
        yield _farthest(Kind.RECORD if today == ever else Kind.ITEM, lead, today, edition)
        yield Line(Kind.QUOTE, today.writing.message, user_id=today.user_id)
    if ever and ever != today:
        yield _farthest(Kind.ITEM, "The farthest so far", ever, edition)
    if not is_hidden:
        yield Line(Kind.TEXT, f"How far from {home.town} are you? Tell us with P on the main menu.")


def _farthest(kind: Kind, lead: str, card: Postcard, edition: Edition) -> Line:
    distance = describe_distance(km_from(home_of(edition.config), card.writing) or 0)
    text = f"{lead}: {card.writing.place}, {distance}, from {card.writer}."
    return Line(kind, text, user_id=card.user_id)
