"""Who may raid whom and where the money goes, on a real ledger."""

import asyncio
from dataclasses import replace

import pytest

from bbs.doors.kit import Dice, Refused, at_once
from bbs.doors.quake.burglary import BARE, spend, worth
from bbs.doors.quake.street import night, rules
from bbs.doors.quake.street.house import Hand
from bbs.store import users
from bbs.store.community import wall
from bbs.store.people import notifications
from tests.doors.quake.street.neighbours import CAUGHT, GOT_AWAY
from tests.support.faults import DAY


@pytest.mark.parametrize(
    ("account", "hand", "money"),
    [
        (GOT_AWAY, Hand.OWN, {"ann": 120, "bob": 120}),
        (GOT_AWAY, Hand.HIRED, {"ann": 120, "bob": 100}),
        (CAUGHT, Hand.OWN, {"ann": 170, "bob": 70}),
    ],
)
async def test_a_raid_moves_its_money_once(street, account, hand, money):
    job = await street.begin("bob", "ann", hand)
    await street.settle(job, account)
    await street.settle(job, account)
    assert await street.money() == money
    with pytest.raises(Refused, match="had today's raid"):
        await street.begin("bob", "ann")


async def test_the_take_is_capped_and_a_raider_with_nothing_loses_nothing(street):
    await street.move_in(cy=15, di=0)
    await street.pass_days(3)
    await street.raid("di", "cy", CAUGHT)
    await street.raid("ann", "cy")
    assert await street.money() == {"ann": 260, "bob": 80, "cy": 500, "di": 0}


@pytest.mark.parametrize(("hand", "gain"), [(Hand.OWN, 20), (Hand.HIRED, 10)])
async def test_a_fence_makes_up_a_thin_take_at_no_cost_to_the_owner(street, hand, gain):
    await street.move_in(cy=1)
    await street.pass_days(3)
    await street.raid("bob", "cy", hand=hand)
    assert await street.money() == {"ann": 160, "bob": 80 + gain, "cy": 30}


async def test_the_choice_is_the_three_nearest_in_worth_and_any_robber(street):
    await street.move_in(cy=1, di=3, ed=5, rich=30, broke=0)
    await street.pass_days(3)
    assert await street.targets("bob") == {"cy": "OPEN", "di": "OPEN", "ann": "OPEN"}
    with pytest.raises(Refused, match="three nearest"):
        await street.begin("bob", "rich")
    await street.raid("rich", "di")
    await street.pass_days(3)
    assert (await street.targets("di"))["rich"] == "REVENGE"
    await street.pass_days(1)
    assert "rich" not in await street.targets("di")


async def test_revenge_is_had_once(street):
    await street.raid("bob", "ann")
    await street.raid("ann", "bob")
    await street.pass_days(1)
    assert await street.targets("ann") == {"bob": "OPEN"}


async def test_shutters_guard_the_new_the_away_and_the_locked(street):
    await street.move_in(cy=1)
    await street.pass_days(2, away=["bob"])
    assert set(await street.targets("ann")) == {"bob"}
    await street.pass_days(1, away=["bob"])
    assert set(await street.targets("ann")) == {"bob", "cy"}
    await street.pass_days(1, away=["bob"])
    await street.board.store.write(users.set_locked, street.members["cy"].id, True)
    assert await street.targets("ann") == {}


async def test_a_house_that_is_robbed_while_its_owner_is_out_waits_for_their_call(street):
    await street.pass_days(1, away=["ann"])
    await street.raid("bob", "ann")
    await street.board.skip(DAY)
    assert await street.targets("bob") == {}
    await street.call_from("ann")
    assert await street.targets("bob") == {"ann": "OPEN"}


async def test_of_two_raids_at_once_only_one_begins_and_the_other_keeps_its_day(street):
    await street.move_in(cy=0)
    both = street.begin("bob", "ann"), street.begin("cy", "ann")
    job, refusal = await asyncio.gather(*both, return_exceptions=True)
    assert "breaking in right now" in str(refusal)
    await street.settle(job)
    with pytest.raises(Refused, match="robbed already"):
        await street.begin("cy", "ann")
    await street.begin("cy", "bob")


async def test_a_paused_raid_guards_no_house_and_the_house_is_still_robbed_once(street):
    await street.move_in(cy=0)
    slow = await street.begin("bob", "ann")
    await street.board.skip(rules.INTRUDER_SECONDS)
    await street.raid("cy", "ann")
    await street.settle(slow)
    assert await street.money() == {"ann": 120, "bob": 80 + rules.LEAST_HAUL, "cy": 40}


async def test_a_raid_plays_the_house_as_it_stood_and_takes_only_what_is_still_there(street):
    job = await street.begin("bob", "ann")
    built = at_once(spend(BARE, 160, 1))
    await street.keeper.change(lambda s: rules.rebuild(s, street.ids["ann"], BARE, built))
    assert (await street.owner("bob")).state.job.plan == BARE
    await street.settle(job)
    left = 160 - worth(built)
    assert await street.money() == {"ann": left - left // 4, "bob": 80 + rules.LEAST_HAUL}


async def test_an_owner_who_is_robbed_while_building_is_refused_and_keeps_the_rest(street):
    built = at_once(spend(BARE, 160, 1))
    assert worth(built) > 120
    await street.raid("bob", "ann")
    with pytest.raises(Refused, match=r"only \$120"):
        await street.keeper.change(lambda s: rules.rebuild(s, street.ids["ann"], BARE, built))
    assert (await street.owner("ann")).state.plan == BARE


async def test_a_raid_that_is_left_fails_after_the_next_day(street):
    await street.begin("bob", "ann")
    await street.pass_days(1)
    assert (await street.owner("bob")).state.job
    await street.pass_days(1)
    assert await street.money() == {"ann": 170, "bob": 70}


async def test_a_burglar_who_was_cut_short_finishes_in_the_night(street):
    await street.begin("bob", "ann", Hand.HIRED)
    await street.board.restart()
    await street.pass_days(1)
    assert await street.money() == {"ann": 120, "bob": 100}


async def test_an_owner_who_is_deleted_meanwhile_gives_the_raid_back(street):
    await street.move_in(cy=1)
    await street.pass_days(3)
    job = await street.begin("bob", "ann")
    await street.board.command("users", "delete", "ann", "--yes")
    await street.settle(job)
    await street.raid("bob", "cy")
    assert await street.money() == {"bob": 80 + rules.LEAST_HAUL, "cy": 30}


async def test_no_money_moves_once_two_turn_out_to_share_an_address(street):
    job = await street.begin("bob", "ann")
    for handle in "ann", "bob":
        await street.call_from(handle, "203.0.113.9")
    await street.settle(job)
    assert await street.money() == {"ann": 160, "bob": 80}
    assert await street.targets("ann") == {}


async def test_a_thief_cannot_hide_behind_a_mute_and_come_back(street):
    pair = street.members["bob"].id, street.members["ann"].id
    await street.raid("bob", "ann")
    await street.board.store.write(wall.set_muted, *pair, True)
    assert await street.targets("ann") == {}
    await street.pass_days(1)
    await street.board.store.write(wall.set_muted, *pair, False)
    assert await street.targets("bob") == {}
    assert await street.targets("ann") == {"bob": "REVENGE"}


async def test_bots_come_when_no_member_did_and_never_two_nights_running(bots_street):
    street = bots_street
    await street.move_in(bob=0)
    nights = []
    for day in range(1, 10):
        await street.pass_days(1)
        # A second run, as after a kill, does nothing twice.
        await night.night(street.keeper)
        raids = (await street.owner("ann")).state.raids
        nights.append(sum(raid.hand is Hand.BOT for raid in raids))
        if day == 7:
            await street.raid("bob", "ann", CAUGHT)
    assert nights == [0, 0, 0, 1, 1, 2, 2, 2, 3]
    await street.money()


async def test_no_bot_robs_a_house_from_under_a_raider_who_is_inside_at_midnight(bots_street):
    street = bots_street
    await street.move_in(bob=0)
    await street.pass_days(3)
    job = await street.begin("bob", "ann")
    await street.pass_days(1)
    await street.settle(job)
    assert (await street.money())["ann"] == 120
    assert [raid.hand for raid in (await street.owner("ann")).state.raids] == [Hand.OWN]


async def test_each_raid_is_followed_by_one_reminder_of_the_next(street):
    async def reminders():
        found = await street.board.store.read(notifications.of_member, street.members["bob"].id)
        return sum("a new raid" in each.text for each in found)

    await street.raid("bob", "ann")
    await night.night(street.keeper)
    assert await reminders() == 0
    for _ in range(2):
        await street.pass_days(1)
        assert await reminders() == 1


async def test_whatever_members_do_only_the_fence_adds_money(street):
    await street.move_in(cy=7, di=0, ed=12)
    await street.pass_days(3)
    total = sum((await street.money()).values())
    dice = Dice(5)
    handles = list(street.ids)
    jobs = []
    fenced = {}
    for _ in range(12):
        for _ in range(6):
            try:
                jobs.append(await street.begin(dice.choice(handles), dice.choice(handles)))
            except Refused:
                continue
        for job in jobs[-8:]:
            if dice.chance(0.6):
                await street.settle(job, replace(dice.choice([GOT_AWAY, CAUGHT]), seconds=9))
        await street.pass_days(1)
        money = await street.money()
        owners = [await street.owner(handle) for handle in handles]
        fenced |= {raid.replay: raid.fenced for each in owners for raid in each.state.raids}
        assert sum(money.values()) == total + sum(fenced.values())
        assert min(money.values()) >= 0
    assert len(jobs) > 15
