"""Enters a file's donations in the books, in one transaction."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from bbs.features.donations.acts import find, thank
from bbs.features.donations.importing.statement import Gift, Statement
from bbs.features.donations.ledger import money_of
from bbs.store import Db, users
from bbs.store.community import donations
from bbs.store.community.donations import Donation, Status, Terms
from bbs.sysop.actor import Actor
from bbs.text.money import Money

# How far a payment's date may be from that of the record that it matches.
DAYS_FROM_PLEDGE = 31
DAYS_FROM_CONFIRMED = 7


@dataclass
class Outcome:
    """What an import does with each gift."""

    added: list[Gift] = field(default_factory=list)
    matched: list[tuple[Gift, Donation]] = field(default_factory=list)
    """Payments that the books already had, as a pledge or as the sysop's own entry."""
    known: list[Gift] = field(default_factory=list)
    """Imported before."""
    refunded: list[tuple[int, Donation]] = field(default_factory=list)
    """Lines that give back a donation which was imported before. The sysop decides on these."""


def plan(db: Db, statement: Statement) -> Outcome:
    """What importing would add, match and skip. It changes nothing."""
    outcome = Outcome()
    unclaimed = donations.not_imported(db)
    in_the_books = donations.listing(db, Status.CONFIRMED) if statement.is_export else []
    exported = Counter(map(_entry, in_the_books))
    for gift in statement.gifts:
        if exported[entry := (str(gift.day), gift.money, gift.name or gift.handle)]:
            exported[entry] -= 1
            outcome.known.append(gift)
        elif earlier := donations.by_import_key(db, gift.key):
            outcome.known.append(gift)
            if earlier.status is Status.CONFIRMED and money_of(earlier.terms) != gift.money:
                outcome.refunded.append((gift.line, earlier))
        elif matches := [each for each in unclaimed if _is_same(gift, each)]:
            match = min(matches, key=lambda each: _days_apart(gift, each))
            unclaimed.remove(match)
            outcome.matched.append((gift, match))
        else:
            outcome.added.append(gift)
    standing = {gift.key for gift in statement.gifts}
    for key, line in statement.refunds.items():
        earlier = None if key in standing else donations.by_import_key(db, key)
        if earlier and earlier.status is Status.CONFIRMED:
            outcome.refunded.append((line, earlier))
    return outcome


def _entry(donation: Donation) -> tuple[str, Money, str]:
    return donation.terms.day, money_of(donation.terms), donation.terms.name or donation.handle


def book(db: Db, actor: Actor, statement: Statement) -> Outcome:
    """Carries out the plan for a file, and returns it."""
    outcome = plan(db, statement)
    count = donations.count_confirmed(db)
    added = [(gift, _add(db, gift)) for gift in outcome.added]
    for gift, donation in added + outcome.matched:
        donations.set_import_key(db, donation.id, gift.key)
        if donation.status is Status.PLEDGED:
            donations.confirm(db, donation.id, actor.at)
            count += 1
            thank(db, donation, count, actor.at)
    if added or outcome.matched:
        detail = f"{len(added)} added, {len(outcome.matched)} matched"
        actor.did(db, "import donations", detail)
    return outcome


def _add(db: Db, gift: Gift) -> Donation:
    member = users.by_handle(db, gift.handle) if gift.handle else None
    user_id = member.id if member else None
    name = gift.name or gift.handle
    money = gift.money
    terms = Terms(user_id, name, money.minor, money.currency, str(gift.day), gift.public, gift.note)
    return find(db, donations.add(db, terms))


def _days_apart(gift: Gift, donation: Donation) -> int:
    return abs((gift.day - date.fromisoformat(donation.terms.day)).days)


def _is_same(gift: Gift, donation: Donation) -> bool:
    """The same amount at about the same time, from someone who goes by the same name."""
    if money_of(donation.terms) != gift.money:
        return False
    pledged = donation.status is Status.PLEDGED
    if _days_apart(gift, donation) > (DAYS_FROM_PLEDGE if pledged else DAYS_FROM_CONFIRMED):
        return False
    names = {gift.name.casefold(), gift.handle.casefold()} - {""}
    name = donation.terms.name.casefold()
    handle = donation.handle.casefold()
    is_mentioned = handle and re.search(
        rf"(?<![\w-]){re.escape(handle)}(?![\w-])", gift.note.casefold()
    )
    return name in names or handle in names or bool(is_mentioned)
