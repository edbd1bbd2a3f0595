"""Each badge is earned by its feat, and not by a near miss."""

import msgspec
import pytest

from bbs.doors.kit import Dice
from bbs.doors.zombie.rules.crew import Crew
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import Fight
from bbs.doors.zombie.rules.homestead.crops import Crop
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.rules.homestead.records import Ledger, Plot, Raid
from bbs.doors.zombie.rules.homestead.terms import SEASONS
from bbs.doors.zombie.rules.homestead.upgrade import VERSION
from bbs.doors.zombie.rules.horde import Zombie
from bbs.doors.zombie.rules.luck import Luck
from bbs.doors.zombie.rules.seasons import CENTURY
from bbs.store import saves
from bbs.store.games import badges
from bbs.store.games.saves import Save

KEYS = {Farm: "\r", Drill: "d", Homestead: "s"}


async def earned(board, game, *turns):
    """Alice's badges after going on with `game`. Each turn is some keys, and four seconds."""
    alice = await board.add_member("alice")
    slot = type(game).__name__.lower()
    save = Save(VERSION if isinstance(game, Homestead) else 1, msgspec.json.encode(game))
    await board.store.write(saves.store, alice.id, "zombie", {slot: save})
    caller = await board.member("alice")
    for keys in ("4" + KEYS[type(game)], *turns):
        caller.type(keys)
        await board.advance(4)
    return sorted(name for _, name in await board.store.read(badges.of_member, alice.id))


def last_stand(heads=1):
    """One shot to the right wins it."""
    return Fight(Dice(0), slots=[Zombie(20 + n, 10) for n in range(heads)], quota=1, haste=0)


@pytest.mark.parametrize(
    ("wave", "heads", "names"), [(3, 4, []), (3, 5, ["skewer"]), (4, 1, ["veteran"])]
)
async def test_the_drill(board, wave, heads, names):
    assert await earned(board, Drill(Dice(0), last_stand(heads), wave, mixed=True), "d") == names


@pytest.mark.parametrize(("hands", "names"), [(1, []), (0, ["alone"])])
async def test_a_fight_for_the_century_farm(board, hands, names):
    farm = Farm(Dice(1), season=5, crew=Crew(hands))
    farm.befall(Luck.ZOMBIES)
    farm.invasion.fight = last_stand()
    assert await earned(board, farm, "\r", "d") == names


async def test_a_fight_that_a_farmhand_wins_earns_no_badge(board):
    farm = Farm(Dice(1), season=5)
    farm.befall(Luck.ZOMBIES)
    farm.invasion.fight = last_stand(heads=5)
    assert await earned(board, farm, "f") == []


async def test_nor_does_a_homestead_whose_last_raid_he_wins(board):
    ledger = Ledger(raids=[SEASONS - 1])
    farm = Homestead(1, SEASONS - 1, raid=Raid(1, last_stand()), ledger=ledger, stop=None)
    assert await earned(board, farm, "f", "\r") == []


@pytest.mark.parametrize(("money", "names"), [(10_000, []), (14_000, ["century"])])
async def test_the_end_of_the_century(board, money, names):
    assert await earned(board, Farm(Dice(1), season=CENTURY - 1, money=money), "a1") == names


@pytest.mark.parametrize(("bushels", "names"), [(50, []), (400, ["top-price"])])
async def test_a_sale(board, bushels, names):
    farm = Homestead(1)
    farm.plots[1] = Plot(crop=Crop.PUMPKINS, bushels=bushels)
    assert await earned(board, farm, "\r") == names


@pytest.mark.parametrize(
    ("money", "won", "names"), [(44_000, 0, []), (45_000, 0, ["proved-up"]), (0, 1, ["unbeaten"])]
)
async def test_the_end_of_a_homestead_after_its_second_raid(board, money, won, names):
    ledger = Ledger(fights_won=won, raids=[9, SEASONS - 1])
    farm = Homestead(
        1, SEASONS - 1, money=money, raid=Raid(1, last_stand()), ledger=ledger, stop=None
    )
    assert await earned(board, farm, "\r", "d", "\r") == names
