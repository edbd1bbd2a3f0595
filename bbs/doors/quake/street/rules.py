"""The street's rules: who may raid whom, and where the money goes. Each is one transaction."""

from datetime import date, timedelta
from enum import Enum, auto

from bbs.doors.kit import Medal, Refused
from bbs.doors.quake.burglary import Account, Plan, worth
from bbs.doors.quake.street import news
from bbs.doors.quake.street.house import Hand, Job, Owner, Raid, Street

WAGES = {Medal.BRONZE: 10, Medal.SILVER: 20, Medal.GOLD: 40}
MAX_TAKE = 100
LEAST_HAUL = 20
"""A fence makes a member's getaway up to this, or nobody who spends would be worth a visit."""
FORFEIT = 10
CHOICES = 3
NEW_DAYS = timedelta(3)
AWAY_DAYS = timedelta(4)
REVENGE_DAYS = timedelta(3)
INTRUDER_SECONDS = 15 * 60
"""How long a raid keeps others out. Any longer, and a friend could guard a house by pausing."""
RAIDS_KEPT = 30
RAID_KEPT_DAYS = timedelta(7)
NEIGHBOURS = 40
"""How many of the nearest in worth are considered."""


class Access(Enum):
    """How a house stands to one viewer today."""

    YOURS = auto()
    OPEN = auto()
    REVENGE = auto()
    SHUTTERED = auto()
    ROBBED = auto()
    ENTERED = auto()
    OUT_OF_REACH = auto()

    @property
    def is_target(self) -> bool:
        """Whether it can be raided."""
        return self in (Access.OPEN, Access.REVENGE)


RAID_USED = "You have had today's raid. There is another after midnight."
WHY_NOT = {
    Access.YOURS: "That is your own house.",
    # One wording for all, so that nobody can tell that they have been muted.
    Access.SHUTTERED: "Shuttered: its owner is new or away, or no money may pass between you.",
    Access.ROBBED: "It has been robbed already today.",
    Access.ENTERED: "Somebody is breaking in right now.",
    Access.OUT_OF_REACH: "Not today: you may raid only the three nearest to your own worth.",
}


def wealth(owner: Owner) -> int:
    """The box and the house together."""
    return owner.balance + worth(owner.state.plan)


def take_from(owner: Owner) -> int:
    """What a raid would cost them."""
    return min(owner.money // 4, MAX_TAKE)


def prize_at(owner: Owner) -> int:
    """What a member would get away with."""
    return max(take_from(owner), LEAST_HAUL)


def share(take: int, hand: Hand) -> int:
    """The raider's part of a take. A hired burglar keeps the rest."""
    return (take + 1) // 2 if hand is Hand.HIRED else take


def resident(street: Street, resident_id: int) -> Owner:
    """Raises Refused if they have gone."""
    if owner := street.resident(resident_id):
        return owner
    raise Refused("That house is no longer on the street.")


def is_shuttered(owner: Owner, today: date) -> bool:
    """Whether its owner is too new, or has been away too long, to lose anything."""
    if owner.bot:
        return False
    if owner.last_call is None or today - owner.last_call >= AWAY_DAYS:
        return True
    # Or somebody who calls twice a week could be robbed every day, and grow poorer.
    robbed_on = owner.state.robbed_on
    was_robbed_while_out = robbed_on is not None and owner.last_call < robbed_on < today
    return was_robbed_while_out or today - owner.moved_in < NEW_DAYS


def callers_lately(street: Street, limit: int, near: int | None = None) -> list[Owner]:
    """The members who are not away."""
    return street.members(limit, near=near, called_since=street.today - AWAY_DAYS + timedelta(1))


def robbers(street: Street, me: Owner) -> list[Owner]:
    """Those who have robbed this house lately and have yet to be paid back, the latest first."""
    owed: dict[int, None] = {}
    for raid in me.state.raids:
        if not (raid.account.escaped and street.today - raid.day <= REVENGE_DAYS):
            continue
        if raid.owner_id == me.id:
            owed[raid.raider_id] = None
        else:
            owed.pop(raid.owner_id, None)
    return [robber for each in reversed(owed) if (robber := street.resident(each))]


def obstacle(
    street: Street, owner: Owner, me: Owner | None, barred: frozenset[int]
) -> Access | None:
    """What keeps `me` out of a house today, however near in worth it is."""
    house = owner.state
    if owner is me:
        return Access.YOURS
    has_truce = me is not None and house.truces.get(me.id, date.min) >= street.today
    if is_shuttered(owner, street.today) or owner.id in barred or has_truce:
        return Access.SHUTTERED
    if house.robbed_on == street.today:
        return Access.ROBBED
    if 0 <= street.now - house.intruder_since < INTRUDER_SECONDS:
        return Access.ENTERED
    return None


def targets(street: Street, me: Owner) -> dict[Owner, Access]:
    """The houses that a member may raid today: their robbers', and three near their own worth."""
    barred = street.barred(me)
    found = {
        robber: Access.REVENGE
        for robber in robbers(street, me)
        if not obstacle(street, robber, me, barred)
    }
    mine = wealth(me)
    others = [
        each
        for each in (*callers_lately(street, NEIGHBOURS, mine), *street.bots())
        if each not in found and not obstacle(street, each, me, barred)
    ]
    others.sort(
        key=lambda each: (take_from(each) < news.SMALL_CHANGE, abs(wealth(each) - mine), each.id)
    )
    chosen = others[:CHOICES]
    # A member's house is the better story, so the bots never crowd them all out.
    members = [each for each in others if not each.bot]
    if members and members[0] not in chosen:
        chosen[-1] = members[0]
    return found | dict.fromkeys(chosen, Access.OPEN)


def begin(street: Street, raider_id: int, owner_id: int, hand: Hand, seed: int) -> Job:
    """Use up a member's raid for the day. Raises Refused."""
    me = resident(street, raider_id)
    owner = resident(street, owner_id)
    if me.state.job:
        raise Refused("You have a raid under way. Finish that first.")
    if me.state.went_out_on == street.today:
        raise Refused(RAID_USED)
    if not (access := targets(street, me).get(owner)):
        barred = street.barred(me)
        raise Refused(WHY_NOT[obstacle(street, owner, me, barred) or Access.OUT_OF_REACH])
    me.state.went_out_on = street.today
    me.state.is_reminder_due = True
    owner.state.intruder_since = street.now
    owner.state.entered_on = street.today
    me.state.job = Job(
        street.new_replay(me, owner),
        street.today,
        me.id,
        owner.id,
        owner.state.plan,
        seed,
        prize_at(owner),
        hand,
        access is Access.REVENGE,
    )
    return me.state.job


def settle(street: Street, job: Job, account: Account) -> None:
    """End a member's raid. One that has been settled already, or cleared away, is left alone."""
    me = street.resident(job.raider_id)
    if not (me and me.state.job and me.state.job.replay == job.replay):
        return
    me.state.job = None
    owner = street.resident(job.owner_id)
    if owner:
        owner.state.intruder_since = 0
    if owner and owner.id not in street.barred(me):
        conclude(street, job, account, me, owner)
    elif not owner and me.state.went_out_on == job.day:
        me.state.went_out_on = None


def conclude(street: Street, job: Job, account: Account, raider: Owner, owner: Owner) -> None:
    """Move the money, write the raid in both houses, and tell of it."""
    house = owner.state
    fenced = 0
    if account.escaped:
        amount = _carry_off(street, job, raider, owner)
        fenced = 0 if raider.bot else _fence(street, job, raider, amount)
    elif raider.bot:
        # The house's bots have many calls to make in a night, so this is not out of their own box.
        amount = FORFEIT
        street.pay(None, owner, amount, "a bot's failed raid")
    else:
        amount = min(FORFEIT, raider.money)
        street.pay(raider, owner, amount, "failed raid")
    raid = Raid(
        job.replay,
        job.day,
        raider.id,
        owner.id,
        job.hand,
        job.is_revenge,
        account,
        amount,
        hiding_place(job.plan),
        fenced,
    )
    for each in raider, owner:
        recent = [old for old in each.state.raids if street.today - old.day < RAID_KEPT_DAYS]
        each.state.raids = [*recent, raid][-RAIDS_KEPT:]
    house.seen = [each.replay for each in house.raids if each.replay in house.seen]
    _open_replays(street, owner)
    street.tell(owner, news.for_owner(raid, raider.name), raider)
    news.announce(street, raid, raider, owner)


def _carry_off(street: Street, job: Job, raider: Owner, owner: Owner) -> int:
    """The owner may have spent some meanwhile, and a slow raider may not have been the first."""
    house = owner.state
    is_too_late = house.robbed_on is not None and house.robbed_on >= job.day
    if is_too_late or is_shuttered(owner, job.day):
        return 0
    house.robbed_on = job.day
    take = min(job.prize, take_from(owner))
    mine = share(take, job.hand)
    street.pay(owner, raider, mine, "raid")
    street.pay(owner, None, take - mine, "the burglar's half")
    return take


def _fence(street: Street, job: Job, raider: Owner, take: int) -> int:
    """This comes from outside, so the owner loses no more."""
    haul = max(take, LEAST_HAUL)
    street.pay(None, raider, share(haul, job.hand) - share(take, job.hand), "the fence")
    return haul - take


def hiding_place(plan: Plan) -> tuple[int, int]:
    """Where its box is."""
    x, y = plan.box
    return x, y


def is_public(raid: Raid, owner: Owner) -> bool:
    """Whether its replay no longer gives the box away."""
    return raid.box != hiding_place(owner.state.plan)


def _open_replays(street: Street, owner: Owner) -> None:
    for raid in owner.state.raids:
        if raid.owner_id == owner.id:
            street.set_public(raid.replay, is_public(raid, owner))


def rebuild(street: Street, owner_id: int, old: Plan, new: Plan) -> None:
    """Pay for an accepted plan, and keep it. Raises Refused."""
    owner = resident(street, owner_id)
    if owner.state.plan != old:
        raise Refused("Your house has changed meanwhile. Leave, and come in again.")
    cost = worth(new) - worth(old)
    if cost > owner.money:
        raise Refused(f"That costs ${cost:,}, and your box now has only ${owner.money:,}.")
    street.pay(owner, None, cost, "building")
    owner.state.plan = new
    _open_replays(street, owner)


def note_seen(street: Street, owner_id: int, replays: list[int]) -> None:
    """The owner has had the lesson, and the news of these raids."""
    if owner := street.resident(owner_id):
        house = owner.state
        house.is_taught = True
        house.seen += [each for each in replays if each not in house.seen]
