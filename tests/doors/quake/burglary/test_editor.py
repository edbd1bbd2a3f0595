"""The editor, by keys, mouse and typed lines."""

from bbs.doors.quake.burglary import BARE, Ware, worth
from bbs.doors.quake.burglary.editor.blueprint import GROUND, SHOP
from bbs.doors.quake.burglary.rules.lot import place_named
from bbs.doors.testing import Playtest
from tests.doors.quake.burglary.homestead import ROB_THE_BARE_HOUSE, Homestead, plan_of, run


def editing(board):
    ann = board.call("ann")
    ann.press("e")
    return ann


def click(caller, *names):
    for place in map(place_named, names):
        caller.click(GROUND.x + 2 * place.x + 1, GROUND.y + place.y)


def test_keys_buy_under_the_cursor_and_move_for_nothing():
    home = Homestead(cash=50)
    with Playtest(home.door) as board:
        ann = editing(board)
        ann.press("up", "up", "up", "1")
        assert (home.plan, home.cash) == (plan_of(wall="J16"), 45)
        ann.press("enter", "left", "enter")
        assert (home.plan, home.cash) == (plan_of(wall="I16"), 45)
        ann.press("u")
        assert home.plan == plan_of(wall="J16")
        ann.press("u")
        assert "nothing is sold back" in ann.text
        ann.press("6")
        assert "A watchman costs $50, and you have $45" in ann.text
    assert (home.plan, home.cash) == (plan_of(wall="J16"), 45)


def test_the_mouse_moves_the_box_and_buys():
    home = Homestead(cash=15)
    with Playtest(home.door) as board:
        ann = editing(board)
        click(ann, "H8", "A1")
        assert "no part of your floor" in ann.text
        click(ann, "R18")
        ann.click(SHOP.x + 8, SHOP.y + 2)
    assert (home.plan, home.cash) == (plan_of("R18", alcove="R18"), 0)


def test_a_refused_plan_is_shown_where_it_fails_costs_nothing_and_waits_for_next_time():
    home = Homestead(cash=5)
    with Playtest(home.door) as board:
        ann = editing(board)
        click(ann, "K13")
        ann.press("1")
        assert "Not built. There is no way to the cashbox at H8." in ann.text
        assert "►■$◄" in ann.text
        ann.press("q", "y")
        assert (home.plan, home.cash) == (BARE, 5)
        ann.press("ctrl+x")
        ann.press("1", "e")
        assert "Not built" in ann.text
        click(ann, "K13", "J12")
    assert (home.plan, home.cash) == (plan_of(wall="J12"), 0)


def test_a_draft_that_can_no_longer_be_paid_for_is_dropped():
    home = Homestead(cash=5)
    with Playtest(home.door) as board:
        ann = editing(board)
        click(ann, "K13")
        ann.press("1", "q", "y")
        home.cash = 4
        ann.press("e")
        assert "Built." in ann.text
        assert "$4 to spend" in ann.text


def test_what_the_street_refuses_to_pay_for_is_not_shown_as_bought():
    home = Homestead(cash=50, refusal="You have just been robbed.")
    with Playtest(home.door) as board:
        ann = editing(board)
        ann.press("9")
        assert "You have just been robbed." in ann.text
        assert "$50 to spend" in ann.text
        assert "3 rooms" in ann.text


def test_one_key_spends_and_the_burglars_show_what_it_did():
    home = Homestead(cash=900)
    with Playtest(home.door) as board:
        ann = editing(board)
        ann.press("b")
        assert "Of 20 burglars, 20 got away in about" in ann.text
        ann.press("s", "b")
        assert "Of 20 burglars" in ann.text
        assert "20 got away" not in ann.text
    assert home.cash == 900 - worth(home.plan) < 150


def test_the_owner_tries_the_house_and_comes_back_to_the_editor():
    with Playtest(Homestead().door) as board:
        ann = editing(board)
        ann.press("t", "enter")
        run(board, ann, ROB_THE_BARE_HOUSE)
        ann.press("enter")
        assert "You got away with the box" in ann.text
        assert "to spend" in ann.text


def test_a_house_is_built_in_plain_lines():
    home = Homestead(cash=100)
    with Playtest(home.door) as board:
        ann = board.call_plain("ann")
        assert "Cashbox: H8" in ann.enter("e")
        assert "Bought a wall for $5, at" in ann.enter("buy wall")
        assert "Bought a door for $40, at K13" in ann.enter("buy a door at k13")
        assert "Row 13: K, a door." in ann.enter("row 13")
        assert "Row 15: H to L, floor; M, a doorway; N to R, floor." in ann.enter("row 15")
        assert "Moved the cashbox to L9" in ann.enter("move box to L9")
        assert "Door: K13" in ann.enter("look")
        assert "A hired burglar chopped through a door" in ann.enter("t")
        assert "The cashbox is now at" in ann.enter("hide box")
        assert "Of 20 burglars" in ann.enter("burglars")
        built = home.plan
        for line, answer in {
            "buy": "Buy one of these: wall, alcove",
            "buy moat": "Buy one of these",
            "buy wall Z99": "'z99' is no place",
            "buy wall K13": "There is a door at K13",
            "buy room K13": "A room goes in no place of your choosing",
            "move A1": "Give two places",
            "move H14 H15": "nothing to move at H14",
            "row 0": "from 1 to 19",
            "row ²": "from 1 to 19",
        }.items():
            assert answer in ann.enter(line)
    assert home.plan == built
    assert built.owned(Ware.WALL) == 1
    assert home.cash == 55
