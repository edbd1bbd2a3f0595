from bbs.ansi import Screen
from bbs.doors.kit import Dice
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
