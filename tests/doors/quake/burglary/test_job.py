"""The daily job: its house, its marks, and a day's try on a real board."""

import pytest

from bbs.doors.kit import BotGame, at_once
from bbs.doors.quake.burglary.daily import JOB
from bbs.doors.quake.burglary.rules.burglar import standard_burglar
from bbs.doors.quake.burglary.rules.job import deal, marks_of
from bbs.doors.quake.burglary.rules.lot import DOORMAT
from bbs.doors.quake.burglary.rules.plan import level_of
from bbs.doors.quake.door import DOOR
from bbs.doors.quake.play.house import BOTS
from bbs.doors.quake.rules import movement
from bbs.doors.quake.rules.level import Direction
from bbs.doors.testing import Playtest
from scripts.balances.quake_job import MINDLESS, haul


@pytest.mark.parametrize("seed", range(12))
def test_every_box_can_be_walked_to(seed):
    job = at_once(deal(seed))
    reached = set(level_of(job.plan).spread(DOORMAT.tile, on_foot=True))
    assert len({place.tile for place, _ in job.cash} & reached) == 11
    assert job == at_once(deal(seed)) != at_once(deal(seed + 1))


def test_only_what_is_carried_out_counts_and_it_survives_the_raider():
    raid = at_once(deal(1)).raid()
    burglar = standard_burglar(raid, 1)
    while not raid.raider.cash:
        burglar.act()
        raid.step()
    dollars = raid.raider.cash
    assert raid.carried_out == 0
    raid.raider.body.tile = DOORMAT.tile
    movement.steer(raid.world, raid.raider, Direction.SOUTH)
    for _ in range(10):
        raid.step()
    assert (raid.carried_out, raid.raider.cash, raid.account) == (dollars, 0, None)


def test_mindless_play_misses_bronze_and_the_best_bot_of_the_house_does_not():
    marks = at_once(marks_of(2))
    assert marks.bronze < marks.silver < marks.gold <= 500
    assert max(haul(2, habit) for habit in MINDLESS.values()) < marks.bronze
    frames = []
    game = BotGame(BOTS[-1], 2, on_frame=lambda screen, seconds: frames.append(seconds))
    score, _ = at_once(JOB.house(game))
    assert score >= marks.bronze
    assert frames
    assert f"Carried out ${score}" in game.screen.text()


def test_a_practice_job_can_be_stopped_and_counts_for_nothing():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("j")
        assert "There are 11 boxes" in ann.text
        ann.press("enter", "esc", "y")
        assert "You carried out $0 of the $500" in ann.text
        ann.press("enter")
        assert "Danylchuk" in ann.text


async def test_today_holds_five_dailies_and_the_job_goes_on_after_a_restart(board):
    async def open_today():
        ann = await board.member("ann")
        ann.type("t")
        await ann.sees("The daily challenges")
        return ann

    ann = await open_today()
    await ann.sees("Digibot")
    assert "more ▼" not in ann.text
    ann.press("down", "down", "enter")
    await ann.sees("Carry all the cash you can")
    ann.press("y")
    await ann.sees("There are 11 boxes")
    ann.press("enter")
    await ann.sees(r"\$\d+ more for bronze")
    await board.advance(3)
    await board.restart()
    ann = await open_today()
    ann.press("down", "down", "enter")
    await ann.sees(r"still inside, with 87 seconds")
    ann.press("enter", "esc")
    await ann.sees("Stop here")
    ann.press("y")
    await ann.sees(r"No medal: \$\d+ more for bronze")
    ann.press("enter")
    await ann.sees("The boxes farthest from the front door")
