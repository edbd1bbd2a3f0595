"""What a sysop does with postcards."""

from bbs.features.postcards.atlas.globe import Place, town_of
from bbs.features.postcards.atlas.places import home_of, km_from
from bbs.store import Db, notifications
from bbs.store.community import postcards
from bbs.store.community.postcards import Postcard, Status
from bbs.sysop.actor import Actor
from bbs.text import Refused

MAX_REPLY_LENGTH = 120


def approve(db: Db, actor: Actor, card_id: int) -> str:
    """Hang a card on the wall, and tell its writer."""
    home = home_of(actor.setup.config)
    card = find(db, card_id)
    if card.status is not Status.APPROVED:
        before = postcards.farthest(db, home.point)
        postcards.approve(db, card.id, actor.at)
        text = f"Your postcard from {town_of(card.writing.place)} is on the wall."
        km = km_from(home, card.writing)
        if km and km > ((before and km_from(home, before.writing)) or 0):
            text += f" At {km:,} km it is the farthest yet!"
        _done(db, actor, card, "approve", text)
    return f"Postcard {card.id}, from {card.writer}, is on the wall."


def reject(db: Db, actor: Actor, card_id: int, reason: str) -> str:
    """Turn a card down, or take it off the wall. It can still be approved later."""
    card = find(db, card_id)
    reason = _one_line(reason, "reason")
    if card.status is not Status.REJECTED:
        postcards.reject(db, card.id)
        text = f"The sysop turned down your postcard from {town_of(card.writing.place)}"
        _done(db, actor, card, "reject", f"{text}: {reason}" if reason else f"{text}.")
    return f"Postcard {card.id}, from {card.writer}, is rejected."


def reply(db: Db, actor: Actor, card_id: int, text: str) -> str:
    """Write on the card, for everyone who can see it. An empty reply rubs out the last."""
    card = find(db, card_id)
    text = _one_line(text, "reply")
    if text != card.reply:
        postcards.set_reply(db, card.id, text)
        _done(db, actor, card, "reply to", text and f"The sysop answers your postcard: {text}")
    return f"Postcard {card.id} has {'your' if text else 'no'} reply on it."


def move(db: Db, actor: Actor, card_id: int, place: Place) -> str:
    """Put a card on the map, where the gazetteer didn't know its place or had the wrong one."""
    card = find(db, card_id)
    postcards.set_place(db, card.id, place.name, place.point)
    _done(db, actor, card, "place", "")
    km = km_from(home_of(actor.setup.config), find(db, card_id).writing)
    return f"Postcard {card.id} is from {place.name}, {km:,} km away."


def delete(db: Db, actor: Actor, card_id: int) -> str:
    """For good, and without a word to its writer."""
    card = find(db, card_id)
    postcards.delete(db, card.id)
    _done(db, actor, card, "delete", "")
    return f"Postcard {card.id} is deleted."


def find(db: Db, card_id: int) -> Postcard:
    """A postcard by its number. Refused if there is none."""
    card = postcards.by_id(db, card_id)
    if not card:
        raise Refused(f"there is no postcard {card_id}")
    return card


def _one_line(text: str, noun: str) -> str:
    text = " ".join(text.split())
    if len(text) > MAX_REPLY_LENGTH or not text.isprintable():
        raise Refused(f"a {noun} is plain text of at most {MAX_REPLY_LENGTH} characters")
    return text


def _done(db: Db, actor: Actor, card: Postcard, verb: str, notification: str) -> None:
    actor.did(db, f"{verb} postcard", f"#{card.id}", card.user_id)
    if notification and card.user_id is not None:
        notifications.send(db, card.user_id, notification, actor.at)
