"""How a raid is told: to the owner, and to the whole board."""

from bbs.doors.kit import News
from bbs.doors.quake.burglary import FRONTS
from bbs.doors.quake.street.house import Hand, Owner, Raid, Street

BIG_TAKE = 50
SMALL_CHANGE = 5
"""A take of less is not called a robbery, and its house is among the last to be offered."""

_THEFTS = (
    "{who} robs {whom} of SUM",
    "{who} makes off with SUM from {whom}'s FRONT",
    "{who} finds {whom}'s cashbox, and is SUM the richer",
)
_HIRED_THEFTS = ("A burglar in {who}'s pay takes SUM from {whom}",)
_REVENGES = ("{who} pays {whom} back, to the tune of SUM", "{who} has revenge on {whom}: SUM")
_FAILURES = ("{whom}'s FRONT is too much for {who}", "{who} comes to grief in {whom}'s FRONT")
_HIRED_FAILURES = ("{who}'s hired burglar comes to grief in {whom}'s FRONT",)


def who_went_in(raid: Raid, raider: str) -> str:
    """The raider, or their burglar."""
    return f"{raider}'s burglar" if raid.hand is Hand.HIRED else raider


def for_owner(raid: Raid, raider: str) -> str:
    """One line, for the doormat."""
    who = who_went_in(raid, raider)
    if not raid.account.escaped:
        left = f", who left ${raid.amount}" if raid.amount else ""
        return f"Your house beat {who}{left}. See the replay."
    if raid.amount < SMALL_CHANGE:
        found = f"only ${raid.amount}" if raid.amount else "nothing"
        return f"{who} found your cashbox, with {found} to take. See how."
    return f"{who} robbed you of ${raid.amount}! See the replay, and take revenge."


def announce(street: Street, raid: Raid, raider: Owner, owner: Owner) -> None:
    """A theft between members is front-page news, and a bot's small change is none."""
    is_theft = raid.account.escaped and raid.haul >= SMALL_CHANGE
    if raider.bot:
        # The member comes first, since the bulletin's stories are about members.
        detail = raid.account.story("{whom}")
        if is_theft:
            text = f"{{who}} wakes ${raid.amount} the poorer: {{whom}} called in the night."
            street.announce(News(text=text, banner="BURGLED!", detail=detail), owner, raider)
        elif not raid.account.escaped:
            text = f"{{who}}'s {FRONTS[owner.state.plan.front]} sees off {{whom}} in the night."
            street.announce(News(text=text, banner="FOILED!", detail=detail), owner, raider)
        return
    wordings, banner, weight = _kind_of_story(raid)
    text = wordings[raid.replay % len(wordings)].replace("SUM", f"${raid.haul}")
    text = text.replace("FRONT", FRONTS[owner.state.plan.front]) + "."
    if owner.bot:
        weight = 2 if raid.amount >= BIG_TAKE else 1
    detail = raid.account.story(who_went_in(raid, "{who}"))
    if is_theft and not (owner.bot or raid.is_revenge):
        detail += " {whom} has three days in which to return the call."
    street.announce(News(text=text, weight=weight, banner=banner, detail=detail), raider, owner)


def _kind_of_story(raid: Raid) -> tuple[tuple[str, ...], str, int]:
    is_hired = raid.hand is Hand.HIRED
    if not raid.account.escaped:
        return _HIRED_FAILURES if is_hired else _FAILURES, "FOILED!", 2
    if raid.is_revenge:
        return _REVENGES, "REVENGE!", 3
    if raid.amount < SMALL_CHANGE:
        return ("{who} finds little in {whom}'s box, and takes the spoons",), "ROBBED!", 2
    return _HIRED_THEFTS if is_hired else _THEFTS, "ROBBED!", 3
