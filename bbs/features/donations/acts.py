"""What a sysop does with pledges, donations and the plea."""

from bbs.ansi import wrap
from bbs.features.donations.ledger import money_of
from bbs.features.donations.view import PLEA_WIDTH
from bbs.store import Db, notifications, texts
from bbs.store.community import donations
from bbs.store.community.donations import Donation, Status, Terms
from bbs.sysop.actor import Actor
from bbs.text import Refused, counted
from bbs.text.money import Money, read_gift

MAX_NAME_LENGTH = 60
MAX_NOTE_LENGTH = 200
MAX_PLEA_LENGTH = 3000
MAX_PLEA_LINES = 40


def received(db: Db) -> str:
    """Such as "3 donations: $10.00, 4.50 EUR"."""
    sums = ", ".join(str(Money(*each)) for each in donations.sums(db))
    return counted(donations.count_confirmed(db), "donation") + (f": {sums}" if sums else "")


def set_plea(db: Db, actor: Actor, text: str) -> None:
    """An empty plea means that no donations are being taken."""
    lines = [line.rstrip() for line in text.expandtabs().strip("\n").split("\n")]
    for number, line in enumerate(lines, 1):
        if not line.isprintable():
            raise Refused("the plea is plain text, with no colour or control codes", number)
    text = "\n".join(lines).strip("\n")
    if len(text) > MAX_PLEA_LENGTH or len(wrap(text, PLEA_WIDTH)) > MAX_PLEA_LINES:
        raise Refused(f"a plea is at most {MAX_PLEA_LENGTH:,} characters in {MAX_PLEA_LINES} lines")
    texts.put(db, donations.PLEA, text, actor.at)
    actor.did(db, "write plea" if text else "remove plea")


def confirm(db: Db, actor: Actor, donation_id: int, amount: str | None) -> str:
    """`amount` is what arrived, if that isn't what was pledged."""
    pledge = find_pledge(db, donation_id)
    if amount is not None:
        money = read_gift(amount, pledge.terms.currency)
        donations.set_amount(db, donation_id, money.minor, money.currency)
    return _receive(db, actor, donation_id, "confirm")


def find_pledge(db: Db, donation_id: int) -> Donation:
    """Raises Refused unless it has yet to be confirmed."""
    donation = find(db, donation_id)
    if donation.status is not Status.PLEDGED:
        raise Refused(f"donation {donation_id} is already confirmed")
    return donation


def enter(db: Db, actor: Actor, terms: Terms) -> str:
    """Book a donation that has arrived."""
    for text, longest in (terms.name, MAX_NAME_LENGTH), (terms.note, MAX_NOTE_LENGTH):
        if len(text) > longest or not text.isprintable():
            raise Refused(f"{text[:20]!r} should be plain text of at most {longest} characters")
    return _receive(db, actor, donations.add(db, terms), "enter")


def set_public(db: Db, actor: Actor, donation_id: int, public: bool) -> str:
    """Put a donor on the thanks list, or take them off it."""
    donation = find(db, donation_id)
    if public and not donation.donor:
        raise Refused(f"donation {donation_id} has no name to thank")
    donations.set_public(db, donation_id, public)
    _audit(db, actor, donation, "thank donor" if public else "hide donor")
    if public:
        return f"{donation.donor} is on the thanks list."
    return f"Donation {donation_id} is anonymous."


def delete(db: Db, actor: Actor, donation_id: int) -> str:
    """It stays in the books as cancelled, so that no import brings it back."""
    donation = find(db, donation_id)
    donations.cancel(db, donation_id)
    _audit(db, actor, donation, "delete donation")
    return f"Donation {donation_id} is deleted."


def find(db: Db, donation_id: int) -> Donation:
    """A donation by its number. Refused if there is none, or it was cancelled."""
    donation = donations.by_id(db, donation_id)
    if not donation or donation.status is Status.CANCELLED:
        raise Refused(f"there is no donation {donation_id}")
    return donation


def thank(db: Db, donation: Donation, count: int, at: int) -> None:
    """Rush Hour's manual promises each donor the number of donations so far."""
    if donation.terms.user_id is not None:
        text = f"Thank you for your {money_of(donation.terms)}! That makes"
        notifications.send(
            db, donation.terms.user_id, f"{text} {counted(count, 'donation')} so far.", at
        )


def _receive(db: Db, actor: Actor, donation_id: int, verb: str) -> str:
    donations.confirm(db, donation_id, actor.at)
    donation = find(db, donation_id)
    thank(db, donation, donations.count_confirmed(db), actor.at)
    _audit(db, actor, donation, f"{verb} donation")
    amount = money_of(donation.terms)
    return f"Donation {donation.id}, {amount}, is {verb}ed. In all, {received(db)}."


def _audit(db: Db, actor: Actor, donation: Donation, action: str) -> None:
    detail = f"#{donation.id}, {money_of(donation.terms)}"
    actor.did(db, action, detail, donation.terms.user_id)
