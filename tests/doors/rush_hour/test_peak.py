"""Peak: its incidents, its score, and a caller and the house playing it."""

import msgspec
import pytest

from bbs.ansi import Screen
from bbs.doors.kit import BotGame, Refused, Rival, at_once
from bbs.doors.rush_hour.bots import Warden, play
from bbs.doors.rush_hour.door import DOOR
from bbs.doors.rush_hour.maps.plan import Heading
from bbs.doors.rush_hour.modes import house
from bbs.doors.rush_hour.results.tables import PEAK
from bbs.doors.rush_hour.rules.game import MOVES_A_REAL_SECOND, Outcome
from bbs.doors.rush_hour.rules.orders import Happening, Tow, TurnOff
from bbs.doors.rush_hour.rules.peak import WRECK_BONUS, WRECK_MINUTES, Kind, Peak, Stage
from bbs.doors.rush_hour.shift import prompter
from bbs.doors.rush_hour.shift.shift import ORDERS
from bbs.doors.rush_hour.sounds import MOVES_A_CLICK
from bbs.doors.rush_hour.view.panels import draw_verdict
from bbs.doors.rush_hour.view.status import draw_rival
from bbs.doors.rush_hour.view.streets import draw_streets
from bbs.doors.testing import Playtest
from scripts.bots.rush_hour import Idler

MOVE = 1 / MOVES_A_REAL_SECOND


def at_the_first(kind, seed=1):
    """A game that the bot has played up to that incident, without heeding the radio."""
    game = Peak.deal(seed)
    incident = next(each for each in game.incidents if each.kind is kind)
    return at_once(play(game, Warden(heeds_radio=False), incident.minute)), incident


def test_it_opens_at_755_with_cars_and_timers_and_lasts_five_real_minutes():
    game = Peak.deal(1)
    first = game.moves
    assert (game.minute, game.score, game.is_new) == (7 * 60 + 55, 0, True)
    assert game.cars
    assert all(light.timer and light.green is not None for light in game.lights)
    with pytest.raises(Refused, match="stay on"):
        game.obey(TurnOff())
    assert at_once(play(game, Warden())).outcome is Outcome.WON
    assert round((game.moves - first) * MOVE / 60) == 5
    assert game.running[-1] == game.score


@pytest.mark.parametrize("seed", range(6))
def test_the_radio_calls_every_incident_ahead_in_one_row(seed):
    game = Peak.deal(seed)
    bot = Warden()
    calls = []
    while not game.outcome:
        happenings = [game.obey(order) for order in bot.orders(game)] + game.step()
        notices = [prompter.notice(game, happening) or "" for happening in happenings]
        assert all(len(notice) <= 78 and "its light" not in notice for notice in notices)
        calls += [game.minute] * happenings.count(Happening.RADIO)
    assert calls == [incident.minute - 2 for incident in game.incidents]
    assert {incident.kind for incident in game.incidents} == set(Kind)


def test_one_seed_brings_the_same_cars_however_it_is_played():
    players = (Warden(), Warden(1, heeds_radio=False))
    one, other = (at_once(play(Peak.deal(3), each, 8 * 60 + 20)) for each in players)
    assert one.arrivals == other.arrivals
    assert one.entered + one.queued == other.entered + other.queued
    assert one.score != other.score


def test_a_wreck_blocks_its_lane_until_its_time_is_up():
    game, wreck = at_the_first(Kind.BREAKDOWN)
    for _ in play(game, Warden(heeds_radio=False), wreck.minute + WRECK_MINUTES):
        assert wreck.where not in {car.cell for car in game.cars}
    assert (wreck.stage, game.obstacles()) == (Stage.OVER, game.trucks)


def test_towing_a_wreck_pays_and_is_no_penalty():
    game, wreck = at_the_first(Kind.BREAKDOWN)
    game.trucks[0] = wreck.where + 1
    bonus = game.bonus
    assert game.obey(Tow(Heading.WEST)) is Happening.WRECK_TOWED
    assert (game.bonus - bonus, game.towed) == (WRECK_BONUS, 0)


def test_an_ambulance_pays_less_for_being_held_and_nothing_if_towed():
    worths = []
    for heeds in (True, False):
        game, run = at_the_first(Kind.AMBULANCE)
        at_once(play(game, Warden(heeds_radio=heeds), run.minute + 5))
        worths.append(run.worth)
    assert worths[0] > worths[1]
    game, run = at_the_first(Kind.AMBULANCE)
    at_once(play(game, Idler(), run.minute + 1))
    cell = next(car.cell for car in game.cars if car.number == run.car)
    game.trucks[0] = cell + 1
    game.obey(Tow(Heading.WEST))
    game.step()
    assert run.stage is Stage.OVER


def test_a_saved_peak_goes_on_as_it_would_have():
    game, _ = at_the_first(Kind.AMBULANCE)
    twin = msgspec.json.decode(msgspec.json.encode(game), type=Peak)
    assert at_once(play(twin, Warden())) == at_once(play(game, Warden()))


def test_a_jam_leaves_the_points_that_were_earned_before_it():
    game = at_once(play(Peak.deal(2), Idler()))
    assert game.outcome is Outcome.BACKED_UP
    assert game.score == game.delivered + game.bonus - game.waiting_points > 0


def test_a_rivals_score_at_the_same_moment_is_beside_the_callers():
    game = at_once(play(Peak.deal(1), Warden(), 8 * 60))
    draw_streets(screen := Screen(), game)
    draw_rival(screen, game, Rival("ann", "", 900, running=range(0, 900, 2)))
    assert f"Score {game.score}" in screen.text()
    assert f"ann 50 ({game.score - 50:+})" in screen.text()


def test_the_houses_levels_finish_in_order():
    games = [[BotGame(bot, seed) for seed in range(2)] for bot in house.BOTS]
    totals = [sum(at_once(house.play_peak(game))[0] for game in each) for each in games]
    assert 0 < totals[0] < totals[1] < totals[2]
    assert "drivers got where" in games[2][0].screen.text()
    assert at_once(house.play_morning(BotGame(house.BOTS[2], 1, "Parkway")))[0] < 100


def test_a_member_plays_peak_to_its_table():
    keys = {order: key for key, order in ORDERS.items()}
    with Playtest(DOOR, seed=5) as board:
        ann = board.call("ann")
        twin = Peak.deal(5)
        bot = Warden()
        ann.press("k")
        assert "7:55 AM" in ann.text
        board.advance(MOVE / 2)
        while not twin.outcome:
            for order in bot.orders(twin):
                twin.obey(order)
                ann.press(keys[order])
            twin.step()
            board.advance(MOVE)
        assert f"Score {twin.score} = {twin.delivered} cars" in ann.text
        assert [(each.handle, each.score) for each in board.leaders(PEAK)] == [("ann", twin.score)]


def test_a_click_works_a_light_and_few_changes_are_heard():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("enter")
        ann.click(17, 7)
        assert "◄1►" in ann.text
        heard = len(ann.sounds)
        for _ in range(3):
            ann.click(17, 7)
        assert "▲1▼" in ann.text
        assert len(ann.sounds) == heard + 1
        board.advance((MOVES_A_CLICK + 0.5) * MOVE)
        ann.press("1")
        assert len(ann.sounds) == heard + 2


def sit_out_peak(board, player):
    for _ in range(80):
        if "Score" in player.text and " cars + " in player.text:
            return
        player.press("1", "2", "3", "4", "5")
        board.advance(4)


def test_a_finished_peak_is_sent_to_a_member_who_races_it():
    with Playtest(DOOR, seed=5) as board:
        board.call("bob").drop()
        ann = board.call("ann")
        ann.press("k")
        sit_out_peak(board, ann)
        assert any("ann" in line for line in board.happenings())
        ann.press("enter")
        bob = board.send_game("ann", "bob")
        assert "ann 0 (+0)" in bob.text
        bob.press(" ", "g")
        assert "can't be started again" in bob.text
        bob.press("enter")
        sit_out_peak(board, bob)
        assert " cars + " in bob.text
        assert [each.handle for each in board.leaders(PEAK)] == ["ann"]


def test_the_verdict_names_its_key_above_the_bottom_row():
    with Playtest(DOOR) as board:
        ann = board.call("ann")
        ann.press("k")
        board.advance(300)
        assert "Enter goes on" in "".join(ann.text.split("\n")[:23])


@pytest.mark.parametrize("towed", [False, True])
def test_a_jam_soon_after_an_untowed_wreck_is_put_down_to_it(towed):
    (game, wreck) = at_the_first(Kind.BREAKDOWN)
    screen = Screen()
    at_once(play(game, Warden(heeds_radio=False), wreck.minute + WRECK_MINUTES))
    wreck = next(each for each in game.incidents if each.minute == wreck.minute)
    if towed:
        wreck.stage = Stage.HANDLED
    game.outcome = Outcome.BACKED_UP
    draw_verdict(screen, game)
    assert ("A wreck blocked a lane" in screen.text()) is not towed
