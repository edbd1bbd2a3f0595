"""Worldbar on a phone, by touch alone."""

import re

from playwright.async_api import expect

from bbs.doors.worldbar.door import DOOR
from tests.doors.worldbar.calling import (
    A_PAIR_IN_EACH_HAND,
    CLOSED,
    is_choosing,
    take_a_seat,
)
from tests.web.client import sign_in
from tests.web.phone import SMALL, USUAL, Phone

CAN_SIT = re.compile(r"^\d (chair|pair|\+\d+)$")
A_PLACE = re.compile("makes|needs a partner|The bar|no points")
TOP = "(hand) => hand.getBoundingClientRect().top + scrollY"


async def at_the_door(start_site, open_page, size):
    site = await start_site(doors=[DOOR])
    site.board.seed(A_PAIR_IN_EACH_HAND)
    phone = await Phone.open(open_page, site, "", size=size)
    await sign_in(site, phone.page)
    await phone.sees("Today")
    await phone.menu()
    await phone.tap("Worldbar")
    return site.board, phone


async def play_a_guest(phone, name=""):
    """The first who can sit takes their first place."""
    await phone.tap(CAN_SIT if await phone.target(CAN_SIT).count() else re.compile("(bar|swap)$"))
    if "needs a country" in await phone.text():
        await phone.tap(re.compile(r"^[A-Z][A-Za-z ]+ (pays|can start|\d+ chair)"))
    if name:
        await phone.check(name)
    await phone.target(A_PLACE).first.evaluate("place => place.scrollIntoView()")
    await phone.tap(A_PLACE)


async def play_turn(phone):
    while await phone.page.locator("#page .order").count():
        await play_a_guest(phone)


async def test_a_coached_game_is_tapped_and_the_hand_stays_where_it_is(start_site, open_page):
    board, phone = await at_the_door(start_site, open_page, SMALL)
    await phone.tap("Opponents")
    await phone.check("worldbar staff")
    await phone.tap("Sharp Sasha")
    await phone.tap(re.compile("^Play"))
    await phone.sees("Beat Random Rita first")
    await phone.tap("Random Rita")
    await phone.tap(re.compile("^Play"))
    await phone.sees("Coach: ")
    await phone.check("worldbar first turn", axe=False)
    hand = phone.page.locator("#page .hand")
    place = await hand.evaluate(TOP)
    await play_a_guest(phone, "worldbar places")
    await phone.sees("Nobody may sit alone")
    await expect(phone.page.locator("#page .plan")).to_be_in_viewport(ratio=1)
    assert await hand.evaluate(TOP) == place
    await phone.tap("Take the turn back")
    await phone.sees("Your turn is taken back")
    for _ in range(3):
        await play_turn(phone)
        await board.advance(2.25)
        await phone.sees("Your turn.")
    await expect(phone.page.get_by_label("Random Rita holds: ")).to_be_visible()
    await phone.check("worldbar later", axe=False)
    await play_a_guest(phone, "worldbar later places")
    await phone.tap("Help")
    await phone.sees("A bench is a chair")
    await phone.check("worldbar help", axe=False)


async def test_the_daily_is_tapped_to_its_bill_and_its_best_play(start_site, open_page):
    _, phone = await at_the_door(start_site, open_page, USUAL)
    await phone.tap(re.compile("^Daily"))
    await phone.check("worldbar card", axe=False)
    await phone.tap(re.compile("^(yes|start)", re.IGNORECASE))
    await phone.sees("The queue, next first")
    await phone.check("worldbar daily", axe=False)
    await play_turn(phone)
    await phone.sees(CLOSED)
    await phone.check("worldbar bill")
    await phone.tap("See the best play")
    await phone.sees(re.compile("The solver (seated|sent|swapped)"))
    await phone.check("worldbar best play", axe=False)


async def test_a_phone_plays_and_talks_at_a_table_with_a_terminal(start_site, open_page):
    board, phone = await at_the_door(start_site, open_page, USUAL)
    bob = await board.member("bob")
    await take_a_seat(bob, host=True)
    await phone.tap("A table")
    bob.press("enter")
    await bob.sees(r"\d+ outside")
    await board.settle()
    while is_choosing(bob):
        bob.press("enter")
        await board.settle()
    await phone.sees("Time: under 180 seconds")
    await phone.check("worldbar table", axe=False)
    await play_turn(phone)
    await bob.sees("Your turn")
    await phone.tap("Talk")
    await phone.write("cheers")
    await expect(phone.page.locator("#page .hand")).to_be_in_viewport()
    await phone.check("worldbar talk", axe=False)
    await phone.tap("Send")
    await bob.sees("cheers")
