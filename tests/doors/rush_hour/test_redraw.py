import pytest

from bbs.ansi import Screen
from bbs.doors.kit import Dice
from bbs.doors.rush_hour.maps.stock import TITLES, stock_source
from bbs.doors.rush_hour.rules.game import MAX_QUEUED
from bbs.doors.rush_hour.rules.morning import Morning
from bbs.doors.rush_hour.rules.orders import Change
from bbs.doors.rush_hour.view.streets import draw_streets, redraw_light
from scripts.bots.rush_hour import game_at_peak


def test_redrawing_one_light_gives_the_same_screen_as_drawing_everything():
    game = game_at_peak(1)
    dice = Dice(1)
    quick = Screen()
    whole = Screen()
    for _ in range(200):
        game.step()
        draw_streets(quick, game)
        game.obey(Change(number := dice.between(1, 5)))
        redraw_light(quick, game, number)
        draw_streets(whole, game)
        assert quick.rows == whole.rows


@pytest.mark.parametrize("name", TITLES.values())
def test_the_signs_of_backed_up_ports_stay_over_a_light_that_is_redrawn(name):
    game = Morning.start(stock_source(name), 1)
    for light in game.lights:
        light.change()
    for queue in game.queues:
        queue.cars = queue.posted = MAX_QUEUED
    quick = Screen()
    whole = Screen()
    draw_streets(quick, game)
    for number in game.lights_in_view():
        game.obey(Change(number))
        redraw_light(quick, game, number)
        draw_streets(whole, game)
        assert quick.rows == whole.rows
