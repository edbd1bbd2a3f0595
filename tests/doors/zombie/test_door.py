"""The door over real sockets."""

import json
from dataclasses import replace

import msgspec
import pytest

from bbs.doors.kit import Dice
from bbs.doors.zombie import fighter
from bbs.doors.zombie.bots import farmers
from bbs.doors.zombie.joystick import DIRECTIONS
from bbs.doors.zombie.orders import CHORE_KEYS
from bbs.doors.zombie.rules.crew import Crew
from bbs.doors.zombie.rules.drill import Drill
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.horde import Zombie
from bbs.doors.zombie.rules.land import Chore, Ground
from bbs.doors.zombie.rules.luck import Luck
from bbs.store import saves
from bbs.store.games.saves import Save
from tests.support.board import MENU

TICK = 1 / 6
COUNTDOWN = 3
LAST_LOOK = 1.5
STEP_KEYS = {way: key for key, way in DIRECTIONS.items() if key in "esdxwrzc"} | {None: ""}
JOB_KEYS = {chore: key for key, chore in CHORE_KEYS.items()}
QUIET_SEED = 1


async def playing(board, game=None, **options):
    """Alice in the door, with `game` as her save."""
    slot, key = ("drill", "d") if isinstance(game, Drill) else ("farm", "\r")
    alice = await board.add_member("alice")
    if game:
        save = Save(1, msgspec.json.encode(game))
        await board.store.write(saves.store, alice.id, "zombie", {slot: save})
    caller = await board.member("alice", **options)
    await send(board, caller, "4" + key)
    return caller


async def send(board, caller, keys):
    caller.type(keys)
    await board.settle()


async def committed(board, kind=Farm):
    """What a server that was killed now would come back with."""
    alice = await board.add_member("alice")
    save = (await board.store.read(saves.load, alice.id, "zombie")).get(kind.__name__.lower())
    return save and msgspec.json.decode(save.data, type=kind)


async def scores(board):
    return [
        row["score"] for row in json.loads((await board.command("scores", "list", "--json")).stdout)
    ]


def invaded(hands=1, **fight):
    farm = Farm(Dice(QUIET_SEED), season=5, money=500, crew=Crew(hands))
    farm.befall(Luck.ZOMBIES)
    farm.invasion.fight = replace(farm.invasion.fight, **fight)
    return farm


def on_the_eve_of(luck):
    """A farm to which this, and only this, happens after its next season."""
    for seed in range(1000):
        farm = Farm(Dice(seed), money=1000)
        farm.work(Chore.PLOW, 1)
        if [report.luck for report in farm.news] == [luck]:
            return Farm(Dice(seed), money=1000)
    raise AssertionError(luck)


async def to_the_yard(board, caller):
    await caller.sees("Enter to fight")
    await send(board, caller, "\r")
    await board.advance(COUNTDOWN)


def yard_of(caller):
    return [line[:60] for line in caller.lines[2:22]]


async def test_a_whole_century_with_every_fight(board):
    board.seed(2)
    caller = await playing(board)
    farm = Farm(Dice(2))
    while not farm.over:
        keys = ""
        while not (farm.invasion or farm.over):
            keys += order_a_season(farm)
        await send(board, caller, keys)
        if farm.invasion:
            await to_the_yard(board, caller)
            await fight_alongside(board, caller, farm.invasion.fight, farm.defend)
            await send(board, caller, "\r")
            farm.back_to_work()
    assert farm.books.fights_won
    await caller.sees(rf"\${farm.money:,} by Summer 2000")
    await send(board, caller, "\r")
    await caller.sees(rf"alice.*\${farm.money:,}")
    assert await committed(board) is None


def order_a_season(farm):
    job = farmers.good_farmer(farm)
    if job is None:
        farm.hire()
        return "d"
    return f"{JOB_KEYS[job[0]]}{job[1]}" + ("" if farm.work(*job) else "y")


async def fight_alongside(board, caller, fight, step):
    """The bot plays a twin of the caller's fight, and the caller presses its keys."""
    bot = fighter.Fighter()
    while not fight.fate:
        way = bot.choose(fight)
        step(way)
        caller.type(STEP_KEYS[way])
        await board.advance(TICK)
    await board.advance(LAST_LOOK)


@pytest.mark.parametrize("options", [{}, {"terminal": "xterm", "ssh": True}])
async def test_seasons_can_be_typed_ahead_with_no_time_passing(board, options):
    board.seed(QUIET_SEED)
    caller = await playing(board, **options)
    await send(board, caller, "a1B1A2b2c1")
    assert "Autumn 1901" in caller.text
    assert "Reaped 64 in quad 1, for $64." in caller.text
    assert bool(caller.tunes) == (not options)
    assert (await committed(board)).money == 64


async def test_an_event_does_not_interrupt_typing(board):
    caller = await playing(board, on_the_eve_of(Luck.TAX))
    await send(board, caller, "a1a2a3")
    assert "Spring 1901" in caller.text
    await caller.sees(r"1900 Tax +-\$100")


@pytest.mark.parametrize(
    ("answer", "seasons", "plowed"), [("y", 1, 0), ("n", 0, 0), ("ny", 0, 0), ("a2", 1, 64)]
)
async def test_a_job_that_would_change_nothing_asks_first(board, answer, seasons, plowed):
    caller = await playing(board, Farm(Dice(QUIET_SEED)))
    await send(board, caller, "c3")
    assert "Quad 3 has no ripe crops to reap." in caller.text
    await send(board, caller, answer)
    farm = await committed(board)
    assert (farm.season, farm.ground.count(Ground.PLOWED)) == (seasons, plowed)
    assert "anyway" not in caller.text


async def test_hiring_and_its_refusal(board):
    caller = await playing(board, Farm(Dice(QUIET_SEED), money=300))
    await send(board, caller, "dd")
    for words in ("☻ Katie Sue", "A hand costs $250, and you have $50.", "Autumn 1900"):
        assert words in caller.text


async def test_quit_asks_and_then_ends_the_farm_with_a_score(board):
    caller = await playing(board, Farm(Dice(QUIET_SEED), season=9, money=321))
    await send(board, caller, "en")
    assert await scores(board) == []
    await send(board, caller, "ey")
    assert "$321 by Autumn 1902" in caller.text
    assert (await scores(board), await committed(board)) == ([321], None)


async def test_keys_typed_ahead_reach_neither_the_fight_nor_the_farm_after_it(board):
    caller = await playing(board, on_the_eve_of(Luck.ZOMBIES))
    await send(board, caller, "a1a2c3\rdd")
    await board.advance(10)
    assert "Enter to fight" in caller.text
    await send(board, caller, "\rdddd")
    for count in (3, 2, 1):
        assert f"Get ready: {count}" in caller.text
        caller.type("d")
        await board.advance(1)
    await board.advance(TICK)
    caller.press("ctrl+x")
    await caller.sees(MENU)
    farm = await committed(board)
    assert (farm.season, farm.invasion.fight.player, farm.invasion.fight.ticks) == (1, (14, 10), 1)


async def test_piled_up_keys_are_one_step(board):
    caller = await playing(board, invaded(barriers=set()))
    await to_the_yard(board, caller)
    caller.type("d" * 100)
    await board.advance(3)
    assert caller.lines[12].index("☻") == 2 + 2 * 15


@pytest.mark.parametrize(
    ("hands", "fight", "ending"),
    [
        (1, {"barriers": {(15, 10)}}, r"HERE LIES(?s:.*)Katie Sue ran into a live barrier"),
        (0, {"player": (27, 10)}, r"McOwen falls(?s:.*)16 cells all over it"),
        (1, {"slots": [Zombie(20, 10)], "quota": 1}, "Driven off"),
    ],
)
async def test_only_enter_dismisses_a_fights_ending(board, hands, fight, ending):
    caller = await playing(board, invaded(hands, **fight))
    await to_the_yard(board, caller)
    caller.type("d")
    await board.advance(TICK)
    caller.type("\rddd")
    await board.advance(LAST_LOOK)
    await send(board, caller, "dec1 y")
    await caller.sees(ending)
    await send(board, caller, "\r")
    await caller.sees(r"Autumn 1901(?s:.*)\$500")


@pytest.fixture
def screen_at_commit(board, monkeypatch):
    """`await screen_at_commit(cause)` is the node's screen as the next save began."""

    async def watch(cause):
        seen = []
        store = saves.store
        node = next(iter(board.inner.nodes))

        def spy(*arguments):
            seen.append(node.screen.text())
            return store(*arguments)

        monkeypatch.setattr(saves, "store", spy)
        await cause
        return seen[0]

    return watch


async def test_bad_luck_is_committed_before_it_is_drawn(board, screen_at_commit):
    caller = await playing(board, on_the_eve_of(Luck.TAX))
    assert "Tax" not in await screen_at_commit(send(board, caller, "a1"))
    assert "Tax" in caller.text
    assert (await committed(board)).money == 900


async def test_a_lost_fight_is_committed_before_it_is_drawn(board, screen_at_commit):
    caller = await playing(board, invaded(barriers={(15, 10)}))
    await to_the_yard(board, caller)
    await send(board, caller, "d")
    assert "XX" not in await screen_at_commit(board.advance(TICK))
    assert "XX" in caller.text
    farm = await committed(board)
    assert (farm.crew.hands, farm.ground.count(Ground.FOULED)) == (0, 4)
    await board.restart()
    assert "HERE LIES" in (await playing(board)).text


async def test_a_killed_server_would_take_back_under_ten_seconds_of_a_fight(board):
    caller = await playing(board, invaded())
    await to_the_yard(board, caller)
    for second in range(1, 13):
        await board.advance(1)
        assert (await committed(board)).invasion.fight.ticks > (second - 10) * 6


async def test_orders_may_follow_the_enter_that_ends_a_fight_at_once(board):
    caller = await playing(board, invaded(barriers={(15, 10)}))
    await to_the_yard(board, caller)
    caller.type("d")
    await board.advance(TICK + LAST_LOOK)
    await send(board, caller, "\ra1a2")
    assert (await committed(board)).season == invaded().season + 2


@pytest.mark.parametrize("way_out", ["ctrl+x", "drop", "restart"])
async def test_a_fight_waits_for_whoever_leaves_it(start_board, way_out):
    board = await start_board("[limits]\nhold_minutes = 0")
    caller = await playing(board, invaded())
    await to_the_yard(board, caller)
    await board.advance(5)
    before = yard_of(caller)
    if way_out == "ctrl+x":
        caller.press("ctrl+x", "g")
    elif way_out == "drop":
        caller.drop()
    else:
        await board.restart()
    await board.advance(60)
    caller = await playing(board)
    await send(board, caller, "a1ey")
    await to_the_yard(board, caller)
    assert yard_of(caller) == before


async def test_a_held_carrier_comes_back_to_the_paused_fight(board):
    caller = await playing(board, invaded())
    await to_the_yard(board, caller)
    await board.advance(5)
    before = yard_of(caller)
    caller.drop()
    await board.advance(120)
    caller = await board.member("alice", "xterm", ssh=True, lands_on="Paused")
    await board.advance(5)
    assert yard_of(caller) == before
    caller.type(" ")
    await board.advance(1)
    assert yard_of(caller) != before


async def test_the_drill_has_waves_a_table_and_a_save_of_its_own(board):
    drill = Drill.start(1)
    drill.fight.slots = [Zombie(20, 10)]
    drill.fight.quota = 1
    caller = await playing(board, drill)
    await board.advance(COUNTDOWN)
    caller.type("d")
    await board.advance(TICK + LAST_LOOK)
    assert "Wave 1 driven off" in caller.text
    await send(board, caller, "\r")
    assert (await committed(board, Drill)).wave == 2
    await board.advance(90)
    assert "Drill over" in caller.text
    await send(board, caller, "\r")
    await caller.sees("240 more for bronze")
    await send(board, caller, "\r")
    await caller.sees(r"Zombie drill(?s:.*)alice.*260 points")
    assert (await committed(board, Drill), await committed(board)) == (None, None)


async def test_a_drill_is_scored_even_if_the_caller_leaves_as_they_fall(board):
    drill = Drill.start(1)
    drill.score = 70
    drill.fight.player = (27, 10)
    caller = await playing(board, drill)
    await board.advance(COUNTDOWN)
    caller.type("d")
    await board.advance(TICK)
    caller.press("ctrl+x")
    await caller.sees(MENU)
    assert await scores(board) == [70]
