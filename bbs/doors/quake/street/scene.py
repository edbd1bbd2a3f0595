"""The street as one viewer finds it. It is read in one transaction, and then only shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bbs.doors.kit import counted
from bbs.doors.quake.burglary import FRONTS
from bbs.doors.quake.street import news, rules
from bbs.doors.quake.street.house import Hand, Owner, Raid, Street
from bbs.doors.quake.street.rules import Access
from bbs.ui import Handle

RICHEST_SHOWN = 40
"""Besides the viewer's own house, those that they may raid, and the bots'."""


def named(name: str, is_bot: bool) -> Handle:
    """As the board lists a member or a bot, so that it leads to their card."""
    return Handle(f"{name} (bot)" if is_bot else name)


@dataclass(frozen=True)
class Report:
    """A raid, with its names."""

    raid: Raid
    raider: str
    owner: str
    is_owner_a_bot: bool
    can_be_watched: bool

    @property
    def story(self) -> str:
        """What happened inside."""
        return self.raid.account.story(news.who_went_in(self.raid, self.raider))

    @property
    def outcome(self) -> str:
        """In a few words."""
        amount = self.raid.amount
        if self.raid.account.escaped:
            return f"took ${amount}" if amount else "found the box bare"
        return f"failed, left ${amount}" if amount else "failed"


@dataclass(frozen=True)
class Lot:
    """One house, from outside."""

    id: int
    name: str
    is_bot: bool
    front: int
    rooms: int
    wealth: int
    take: int
    """What its owner would lose."""
    prize: int
    trophies: int
    access: Access
    reports: Sequence[Report]
    """The newest first."""

    @property
    def title(self) -> str:
        """Such as "Amy's cottage"."""
        whose = "Your" if self.access is Access.YOURS else f"{self.name}'s"
        return f"{whose} {FRONTS[self.front]}"

    @property
    def facts(self) -> str:
        """What anybody can tell from the street."""
        facts = [f"worth ${max(0, self.wealth):,}", counted(self.rooms, "room")]
        if self.trophies:
            facts.append(counted(self.trophies, "trophy", "trophies"))
        if self.is_bot:
            facts.append("a bot's")
        return ", ".join(facts)


@dataclass(frozen=True)
class Scene:
    """The viewer's own house comes first, then those that they may raid, then the richest."""

    today: date
    me: Owner | None
    lots: Sequence[Lot]
    has_untended_bots: bool

    @property
    def targets(self) -> list[Lot]:
        """Revenge first."""
        return [lot for lot in self.lots if lot.access.is_target]

    @property
    def has_raid(self) -> bool:
        """Whether the viewer has yet to use today's."""
        return self.me is not None and self.me.state.went_out_on != self.today

    @property
    def break_ins(self) -> list[Report]:
        """The raids on the viewer's own house, the newest first."""
        if not self.me:
            return []
        return [each for each in self.lots[0].reports if each.raid.owner_id == self.me.id]

    @property
    def unseen(self) -> list[Report]:
        """Those that they have yet to be told of."""
        seen = self.me.state.seen if self.me else []
        return [each for each in self.break_ins if each.raid.replay not in seen]

    @property
    def is_box_known(self) -> bool:
        """Whether a member has found the viewer's box where it still is."""
        me = self.me
        return me is not None and any(
            each.raid.account.found and not rules.is_public(each.raid, me)
            for each in self.break_ins
            if each.raid.hand is not Hand.BOT
        )


def look(resident_id: int | None, street: Street) -> Scene:
    """With no resident, as a guest or the site sees it."""
    me = rules.resident(street, resident_id) if resident_id else None
    targets = rules.targets(street, me) if me else {}
    barred = street.barred(me) if me else frozenset()
    bots = street.bots()
    others = sorted([*street.members(RICHEST_SHOWN), *bots], key=rules.wealth, reverse=True)
    lots = []
    for owner in dict.fromkeys([*filter(None, [me]), *targets, *others]):
        access = targets.get(owner) or rules.obstacle(street, owner, me, barred)
        lots.append(_lot(street, owner, access or Access.OUT_OF_REACH, me))
    is_untended = any(not bot.state.tended_on for bot in bots)
    return Scene(street.today, me, lots, is_untended)


def _lot(street: Street, owner: Owner, access: Access, me: Owner | None) -> Lot:
    plan = owner.state.plan
    reports = (_report(street, raid, me) for raid in reversed(owner.state.raids))
    return Lot(
        owner.id,
        owner.name,
        owner.bot is not None,
        plan.front,
        plan.rooms,
        rules.wealth(owner),
        rules.take_from(owner),
        rules.prize_at(owner),
        owner.trophies,
        access,
        list(filter(None, reports)),
    )


def _report(street: Street, raid: Raid, me: Owner | None) -> Report | None:
    """None if either of the two has left the board."""
    raider = street.resident(raid.raider_id)
    owner = street.resident(raid.owner_id)
    if not (raider and owner and street.today - raid.day <= rules.RAID_KEPT_DAYS):
        return None
    return Report(
        raid,
        raider.name,
        owner.name,
        owner.bot is not None,
        me in (raider, owner) or rules.is_public(raid, owner),
    )
