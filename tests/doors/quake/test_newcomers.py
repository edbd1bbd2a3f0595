"""The first lesson, the easy matches that follow it, and the host's choice of bots."""

import re

import pytest

from bbs.doors.kit import BotGame, at_once
from bbs.doors.quake import settings
from bbs.doors.quake.bots.skills import EASY, HARD
from bbs.doors.quake.door import DOOR
from bbs.doors.quake.maps.atlas import STOCK_MAPS
from bbs.doors.quake.play import house
from bbs.doors.quake.play.arena import Arena
from bbs.doors.quake.rules import game
from bbs.doors.testing import Playtest
from tests.doors.quake.rig import FakeMatch

MINT = [STOCK_MAPS["mint"]]


def finish(match, seat, cash):
    match.player(seat).cash = cash
    match.world.now = 5 * 60 * 20 - 1
    match.wait(12.1)


def test_the_lesson_is_passed_in_under_a_minute_and_leads_to_the_arena():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("t")
        for expected, keys, seconds in [
            ("Grab: step 1", ["d"], 7.5),
            ("Grab: step 2", ["a"], 2),
            ("Stash: step 3", ["d"], 2.5),
            ("Stash: step 3", ["w"], 1),
            ("Stash: step 3", ["9", "9", "9"], 0.2),
            ("Shoot: step 4", ["s"], 2),
            ("Shoot: step 4", ["d"], 1),
            *[("step", ["right"], 0.6)] * 4,
            ("step", ["d"], 1.5),
            ("Steal: step 5", ["s"], 3),
        ]:
            assert expected in ann.text
            ann.press(*keys)
            board.advance(seconds)
        assert "In the arena they shoot back" in ann.text
        assert board.badges("ann") == ["lesson"]
        ann.press("enter")
        assert "The bots go easy" in ann.text


def test_a_box_dropped_too_soon_does_not_stall_the_lesson():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("t")
        assert "An early turn waits for a gap." in ann.text
        for keys, seconds in ("999", 0.2), ("d", 7.5), ("a", 1.6), ("d", 0.2):
            ann.press(*keys)
            board.advance(seconds)
        assert "Here is your cashbox back" in ann.text
        for keys, seconds in ("d", 2.5), ("w", 1), ("999", 0.2):
            assert "Stash: step 3" in ann.text
            ann.press(*keys)
            board.advance(seconds)
        assert "Shoot: step 4" in ann.text


def test_the_help_says_how_to_leave():
    assert "Ctrl+X" in DOOR.help[0]


def test_a_newcomers_first_three_matches_are_easy_and_unranked():
    match = FakeMatch(MINT, bots=4)
    ann = match.join("ann", games_played=0)
    for _ in range(3):
        match.wait(0.5)
        assert match.player(ann).sheltered
        next(p for p in match.world.players if p.name != "ann").cash = 99
        finish(match, ann, 5)
    assert (match.player(ann).sheltered, ann.records) == (False, [])
    finish(match, ann, 250)
    assert (ann.records, ann.badges) == ([("richest", 250)], ["payday", "clean-hands", "tycoon"])
    assert ann.stories == ["ann strolled out of The Royal Mint with $250."]


def test_catching_the_last_seconds_of_a_match_uses_up_no_easy_one():
    match = FakeMatch(MINT, bots=4)
    match.world.now = 290 * 20
    ann = match.join("ann", games_played=0)
    finish(match, ann, 99)
    assert match.player(ann).sheltered


def test_a_win_ends_the_easy_matches():
    match = FakeMatch(MINT, bots=4)
    ann = match.join("ann", games_played=0)
    match.wait(0.5)
    finish(match, ann, 99)
    assert (match.player(ann).sheltered, ann.records, ann.badges) == (False, [], [])


@pytest.mark.parametrize(("cash", "records"), [(0, [("richest", 9)]), (1, [])])
def test_b_ends_them_and_the_match_counts_if_nothing_was_gained_by_them(cash, records):
    match = FakeMatch(MINT, bots=4)
    ann = match.join("ann", games_played=0)
    match.player(ann).cash = cash
    match.press(ann, "b")
    assert "full strength" in ann.text
    finish(match, ann, 9)
    assert ann.records == records


def test_bots_are_easy_only_while_every_caller_is_a_newcomer():
    def steps(*games_played):
        match = FakeMatch(MINT, bots=len(games_played) + 2)
        for number, games in enumerate(games_played):
            match.join(f"caller{number}", games_played=games)
        match.wait(0.2)
        bots = match.world.players[-2:]
        moved = 0
        for _ in range(200):
            before = [bot.body.tile for bot in bots]
            match.wait(0.05)
            moved += sum(bot.body.tile != tile for bot, tile in zip(bots, before, strict=True))
        return moved

    assert steps(0, 0) < 0.75 * steps(0, 1)


@pytest.mark.parametrize("skill", [EASY, HARD])
def test_only_standard_bots_make_a_ranked_match(skill):
    match = FakeMatch(MINT, bots=4, skill=skill)
    ann = match.join("ann")
    finish(match, ann, 50)
    assert ann.records == []


@pytest.mark.parametrize(
    ("bots", "callers", "players"), [("auto", 2, 4), ("0", 1, 1), ("6", 2, 8), ("8", 12, 16)]
)
def test_the_host_chooses_how_many_bots(bots, callers, players):
    options = {option.name: option.choices[0] for option in settings.lobby_options(STOCK_MAPS)}
    programme = settings.lobby_programme(options | {"bots": bots, "skill": "hard"}, STOCK_MAPS)
    arena = Arena(programme, 1)
    for number in range(callers):
        game.join(arena.world, f"caller{number}")
    for _ in range(12):
        arena.step()
    assert (len(arena.world.players), programme.skill) == (players, HARD)


def test_the_lobby_offers_the_bots_and_their_skill():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("l", "o", "down", "down", "right")
        assert re.search(r"Bots +.*auto", ann.text)
        assert re.search(r"Bots' skill.*easy", ann.text)


def test_a_house_bot_plays_a_whole_match_on_its_own_screen():
    seconds = []
    shown = BotGame(house.BOTS[2], seed=1, on_frame=lambda _, time: seconds.append(time))
    score, _ = at_once(house.play_for_riches(shown))
    assert round(sum(seconds)) == 302
    assert f"${score}" in next(
        line for line in shown.screen.text().split("\n")[5:] if "Cash Flo" in line
    )
