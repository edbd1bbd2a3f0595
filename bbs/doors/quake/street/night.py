"""The street's night: raids that were left are closed, and the bots build, earn and break in."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from statistics import median

from bbs.doors.kit import Dice, Keeper, Level, in_slices
from bbs.doors.quake.burglary import (
    BARE,
    Account,
    Ending,
    Plan,
    bot_raid,
    move_box,
    spend,
    worth,
)
from bbs.doors.quake.street import rules
from bbs.doors.quake.street.house import Hand, House, Job, Owner, Street

MAX_HOUSES = 500
"""How many members' houses a night looks at."""
MAX_BOT_RAIDS = 60
JOB_DAYS = timedelta(1)
"""A raid that is left can be taken up until the end of the next day."""
TRUCE_DAYS = timedelta(14)
_DAY = timedelta(1)
_BUILDING_STEP = 50
_NEW_RAID = "The street is dark again, and you have a new raid to make."
_RAID_LEFT = "You left a raid half done. Finish it today, or it fails."
_NEAREST_BOT_COMES = 0.6


@dataclass(frozen=True)
class Means:
    """How well off a bot is kept."""

    box: int
    """What it starts with, and the most that its wage makes up."""
    wage: int
    least_front: int
    least_defences: int
    keeping_up: float
    """Its defences, against those of the middling member."""


MEANS = {
    Level.EASY: Means(box=120, wage=15, least_front=1, least_defences=40, keeping_up=0.5),
    Level.FAIR: Means(box=200, wage=20, least_front=3, least_defences=300, keeping_up=1.0),
    Level.HARD: Means(box=320, wage=25, least_front=5, least_defences=900, keeping_up=1.6),
}


async def night(keeper: Keeper[House]) -> None:
    """Each step notes that it is done, so a night that is cut short can be run again."""
    for job in await keeper.change(close_the_day):
        await see_through(keeper, job)
    await tend_bots(keeper)
    for owner_id in await keeper.read(partial(houses_for_bots, keeper.seed)):
        if started := await keeper.change(partial(begin_bot_raid, owner_id, keeper.seed)):
            account = await _record(keeper, started)
            await keeper.change(partial(end_bot_raid, started, account))


async def see_through(keeper: Keeper[House], job: Job) -> None:
    """Run a hired burglar's raid. Its seed is stored, so doing it again changes nothing."""
    account = await _record(keeper, job)
    keeper.insist(lambda street: rules.settle(street, job, account))


async def _record(keeper: Keeper[House], job: Job) -> Account:
    def parties(street: Street) -> list[Owner | None]:
        return [street.resident(job.raider_id), street.resident(job.owner_id)]

    raider, owner = await keeper.read(parties)
    bot = raider.bot if raider else None
    with keeper.recording(job.replay) as on_frame:
        raid = bot_raid(
            job.plan,
            job.seed,
            name=raider.name if raider and bot else "Burglar",
            owner=owner.name if owner else "Somebody",
            prize=job.prize,
            bungles=bot is not None and bot.level is Level.EASY,
            on_frame=on_frame,
        )
        return await in_slices(raid)


def close_the_day(street: Street) -> list[Job]:
    """End the raids that were given up, and return the burglars' that were cut short."""
    hired = []
    for owner in street.members(MAX_HOUSES, called_since=street.today - rules.RAID_KEPT_DAYS):
        job = owner.state.job
        if job and job.hand is Hand.HIRED:
            hired.append(job)
        elif job:
            lapse(street, job)
        _call_truces(street, owner)
        _remind(street, owner)
    return hired


def _remind(street: Street, owner: Owner) -> None:
    """Once after each raid, so that these never pile up on the doormat of somebody who is away."""
    house = owner.state
    if house.is_reminder_due and house.went_out_on != street.today:
        house.is_reminder_due = False
        is_inside = house.job is not None and house.job.hand is Hand.OWN
        # News of a break-in calls them to the street already, and must not be crowded out.
        has_news = any(
            raid.owner_id == owner.id and raid.replay not in house.seen for raid in house.raids
        )
        if is_inside or not has_news:
            street.tell(owner, _RAID_LEFT if is_inside else _NEW_RAID)


def lapse(street: Street, job: Job) -> None:
    """Count a member's own raid as a failure, if they have left it too long."""
    if street.today - job.day > JOB_DAYS:
        rules.settle(street, job, Account(Ending.CAUGHT, 0))


def _call_truces(street: Street, owner: Owner) -> None:
    """A thief who hides from revenge behind a mute can't lift it and rob the same house again."""
    house = owner.state
    house.truces = {each: until for each, until in house.truces.items() if until >= street.today}
    if robbers := rules.robbers(street, owner):
        barred = street.barred(owner)
        house.truces |= {
            each.id: street.today + TRUCE_DAYS for each in robbers if each.id in barred
        }


async def tend_bots(keeper: Keeper[House]) -> None:
    """Once a day: each bot builds to keep up with the members, is paid, and hides its box anew."""
    for bot, budget in await keeper.read(_bots_to_tend):
        plan = bot.state.plan
        if budget >= _BUILDING_STEP or plan == BARE:
            plan = await in_slices(spend(plan, budget, keeper.seed))
        plan = await in_slices(move_box(plan, keeper.seed))
        await keeper.change(partial(_tend, bot.id, plan))


def _defences(plan: Plan) -> int:
    return worth(replace(plan, front=0))


def _bots_to_tend(street: Street) -> list[tuple[Owner, int]]:
    houses = [_defences(each.state.plan) for each in rules.callers_lately(street, MAX_HOUSES)]
    middling = median(houses or [0])
    due = []
    for each in street.bots():
        if each.bot and each.state.tended_on != street.today:
            means = MEANS[each.bot.level]
            wanted = max(means.least_defences, int(middling * means.keeping_up))
            due.append((each, max(0, wanted - _defences(each.state.plan))))
    return due


def _tend(bot_id: int, plan: Plan, street: Street) -> None:
    owner = street.resident(bot_id)
    if not (owner and owner.bot) or owner.state.tended_on == street.today:
        return
    means = MEANS[owner.bot.level]
    house = owner.state
    wage = means.wage if house.tended_on else means.box
    house.tended_on = street.today
    if owner.money > 2 * means.box:
        street.pay(owner, None, owner.money - 2 * means.box, "a bot's high living")
    street.pay(None, owner, max(0, min(wage, means.box - owner.money)), "a bot's wage")
    plan = replace(plan, front=max(plan.front, means.least_front))
    street.pay(None, owner, worth(plan) - worth(house.plan), "a bot's building")
    rules.rebuild(street, bot_id, house.plan, plan)


def _is_due_a_bot(owner: Owner, day: date) -> bool:
    """Whether no member came on that day, and no bot that night or the night before."""
    house = owner.state
    had_a_member = house.entered_on is not None and house.entered_on >= day
    had_a_bot = house.bot_came_on is not None and house.bot_came_on >= day - _DAY
    is_shut = rules.is_shuttered(owner, day) or rules.is_shuttered(owner, day + _DAY)
    return not (had_a_member or had_a_bot or is_shut or house.robbed_on == day)


def houses_for_bots(seed: int, street: Street) -> list[int]:
    """Those that the bots try tonight."""
    if not street.bots():
        return []
    day = street.today - _DAY
    due = [each.id for each in rules.callers_lately(street, MAX_HOUSES) if _is_due_a_bot(each, day)]
    Dice(seed).shuffle(due)
    return due[:MAX_BOT_RAIDS]


def begin_bot_raid(owner_id: int, seed: int, street: Street) -> Job | None:
    """It counts as the day before's, so that it takes no member's chance away."""
    day = street.today - _DAY
    owner = street.resident(owner_id)
    bots = street.bots()
    if not (owner and bots and _is_due_a_bot(owner, day)):
        return None
    owner.state.bot_came_on = day
    dice = Dice(seed)
    nearest = min(bots, key=lambda each: abs(rules.wealth(each) - rules.wealth(owner)))
    bot = nearest if dice.chance(_NEAREST_BOT_COMES) else dice.choice(bots)
    replay = street.new_replay(bot, owner)
    prize = rules.take_from(owner)
    return Job(replay, day, bot.id, owner.id, owner.state.plan, seed, prize, Hand.BOT, False)


def end_bot_raid(job: Job, account: Account, street: Street) -> None:
    """Unless either has gone meanwhile."""
    bot = street.resident(job.raider_id)
    owner = street.resident(job.owner_id)
    if bot and owner:
        rules.conclude(street, job, account, bot, owner)
