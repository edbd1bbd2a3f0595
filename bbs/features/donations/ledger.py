"""A caller's side of the books. Each function is one transaction."""

from dataclasses import dataclass

from bbs.store import Db, texts, users
from bbs.store.community import donations
from bbs.store.community.donations import Donation, Status, Terms, Thanked
from bbs.text import Refused
from bbs.text.money import Money

MAX_PLEDGES_EACH = 3
MAX_THANKED = 500


@dataclass(frozen=True)
class Standing:
    """What one caller is shown."""

    plea: str
    own: list[Donation]
    received: int
    thanked: list[Thanked]

    @property
    def pledges(self) -> list[Donation]:
        """The member's pledges that the sysop has not confirmed."""
        return [each for each in self.own if each.status is Status.PLEDGED]

    @property
    def is_donor(self) -> bool:
        """Whether one of the member's donations has been confirmed."""
        return len(self.own) > len(self.pledges)

    @property
    def public(self) -> bool:
        """Whether the member has let their name be shown."""
        return any(each.terms.public for each in self.own)


def money_of(terms: Terms) -> Money:
    """A donation's amount in its currency."""
    return Money(terms.minor_units, terms.currency)


def standing(db: Db, member_id: int | None) -> Standing:
    """All that the donations page shows to one caller."""
    own = [] if member_id is None else donations.of_member(db, member_id)
    thanked = donations.thanked(db, MAX_THANKED)
    return Standing(texts.get(db, donations.PLEA).text, own, donations.count_confirmed(db), thanked)


def pledge(db: Db, terms: Terms) -> None:
    """Enters a pledge. Refused if donations are off or the member has too many waiting."""
    if terms.user_id is None or not users.by_id(db, terms.user_id):
        raise Refused("Your account is closed.")
    now = standing(db, terms.user_id)
    if not now.plea:
        raise Refused("The sysop has stopped taking donations.")
    if len(now.pledges) >= MAX_PLEDGES_EACH:
        raise Refused(f"You have {MAX_PLEDGES_EACH} pledges waiting, which is the most.")
    donations.add(db, terms)
    choose_thanks(db, terms.user_id, terms.public)


def withdraw(db: Db, member_id: int, donation_id: int) -> None:
    """Cancels a member's own pledge. Refused if the sysop has dealt with it."""
    if donation_id not in [each.id for each in standing(db, member_id).pledges]:
        raise Refused("The sysop has already dealt with that pledge.")
    donations.cancel(db, donation_id)


def choose_thanks(db: Db, member_id: int, public: bool) -> None:
    """A member is on the thanks list for all that they gave, or for none of it."""
    for each in donations.of_member(db, member_id):
        donations.set_public(db, each.id, public)
