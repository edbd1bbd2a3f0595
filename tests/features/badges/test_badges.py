"""Earning and showing badges."""

from dataclasses import replace

import pytest

from bbs.doors.kit import Badge
from bbs.doors.testing import Playtest
from tests.support.board import PASSWORD
from tests.support.counter import to_menu
from tests.support.doors import COUNTER


async def test_a_badge_is_told_once_and_stays_on_the_card(toys):
    ann = await toys.member("ann")
    ann.type("mcb")
    await ann.sees(r"ann: 0 of 1[\s\S]*Dozen +not yet[\s\S]*Count to twelve")
    await to_menu(toys, ann)
    ann.type("1\r" + "+" * 12 + "f")
    await ann.sees("Badge: Dozen!")
    await toys.restart()
    ann = await toys.member("ann")
    ann.type("1\r" + "+" * 12)
    await ann.sees("count 12")
    await toys.settle()
    assert "Badge" not in ann.text
    await to_menu(toys, ann)
    ann.type("mc")
    await ann.sees(r"Badges: 1 of 1[\s\S]*Dozen")
    ann.type("b")
    await ann.sees(r"Dozen +11 Mar 2026")


async def test_a_guest_who_signs_up_keeps_theirs(toys):
    guest = await toys.guest()
    guest.type("1\r" + "+" * 12)
    await guest.sees("Sign up before you go")
    await to_menu(toys, guest)
    guest.type(f"ucleo\r{PASSWORD}\r{PASSWORD}\r")
    await guest.sees("cleo earned the badge Dozen")


def test_a_doors_author_can_test_them():
    with Playtest(COUNTER) as board:
        board.call("ann").type("\r" + "+" * 12)
        assert board.badges("ann") == ["dozen"]
        assert board.happenings() == ["ann earned the badge Dozen in Counter."]


def test_an_authors_mistakes_are_named():
    with pytest.raises(ValueError, match="title of 20 characters"):
        Badge("long", "x" * 21, "")
    with Playtest(replace(COUNTER, badges=())) as board, pytest.raises(ValueError, match="dozen"):
        board.call("ann").type("\r" + "+" * 12)
