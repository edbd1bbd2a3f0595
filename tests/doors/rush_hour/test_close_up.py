"""What a phone is shown of the streets."""

import pytest

from bbs.doors.rush_hour.maps.stock import CITY, MAPS, stock_source
from bbs.doors.rush_hour.rules.conditions import USUAL, Conditions, Twist
from bbs.doors.rush_hour.rules.morning import Morning
from bbs.doors.rush_hour.rules.orders import Change, Improve
from bbs.doors.rush_hour.rules.peak import Peak
from bbs.doors.rush_hour.rules.twists import FOG_SIGHT
from bbs.doors.rush_hour.view.close_up import Sitting, describe_streets
from bbs.doors.rush_hour.view.streets import prepare_streets
from bbs.ui.content import text_of

SITTING = Sitting(speed=1, goal=None, rival=None, zoomed=False, driving=False)


def notes_of(game):
    keys = describe_streets(game, SITTING)[-1].items
    return {int(key.key): text_of(key.note) for key in keys}


def play(game, moves, *, by_the_buttons):
    """Presses each light whose button has red dots within eight cells."""
    for _ in range(moves):
        game.step()
        if game.offer:
            game.obey(Improve(game.offer[0]))
        for number, note in notes_of(game).items() if by_the_buttons else ():
            if note == "x x" or (note.startswith("x ") and int(note[2:]) <= 8):
                game.obey(Change(number))
    return game


@pytest.mark.parametrize("name", [*MAPS, CITY])
def test_every_light_and_its_sign_is_in_view_and_has_a_button(name):
    game = Morning.start(stock_source(name), seed=0)
    picture, *_, keys = describe_streets(game, SITTING)
    signals = prepare_streets(game.town, game.district).signals
    assert picture.area.width < 80
    for signal in signals:
        x, y = signal.sign_at
        assert picture.area.holds(x, y + 1)
        assert picture.area.holds(x + 2, y + 1)
        assert str(signal.number) in [key.key for key in keys.items]


def test_the_view_goes_with_a_truck_that_is_being_driven():
    game = Peak.deal(1, USUAL)
    game.trucks[0] = 0
    driving = Sitting(speed=1, goal=None, rival=None, zoomed=False, driving=True)
    assert not describe_streets(game, SITTING)[0].area.holds(0, 1)
    assert describe_streets(game, driving)[0].area.holds(0, 1)


def test_the_buttons_alone_are_enough_to_wave_bunches_through():
    idle = play(Peak.deal(1, USUAL), 300, by_the_buttons=False)
    busy = play(Peak.deal(1, USUAL), 300, by_the_buttons=True)
    assert busy.run.waved > 2 * idle.run.waved > 0


def test_the_buttons_see_no_further_in_fog_than_the_screen_does():
    def furthest(conditions):
        game = Peak.deal(1, conditions)
        notes = [
            note
            for _ in range(100)
            for note in notes_of(play(game, 1, by_the_buttons=True)).values()
        ]
        return max(
            int(note[2:]) for note in notes if note[:2] in ("x ", "■ ") and note[2:].isdigit()
        )

    assert furthest(Conditions(USUAL.map, Twist.FOG)) <= FOG_SIGHT < furthest(USUAL)
