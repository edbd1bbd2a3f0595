"""All that a member does in a week, by touch alone. Each game's own test is beside this one."""

import re
from dataclasses import replace
from functools import partial

import pytest
from playwright.async_api import expect

from bbs.doors.kit import Duel
from bbs.ui import Choice, Choices, Heading, Paragraph
from tests.support.board import MENU
from tests.support.doors import count
from tests.support.medals import MARKED, MEDALLISTS
from tests.web.client import WEB, score, send_postcard, sign_in
from tests.web.phone import SMALL, USUAL, Phone

RIVAL = "a_very_long_handle_1"
DAY = 24 * 60 * 60


async def count_by_taps(visit):
    buttons = Choices([Choice("Count", "+"), Choice("Finish", "f")], "row")
    visit.description = lambda: [Heading("Counting"), Paragraph(visit.screen.text()[:8]), buttons]
    await count(visit, MARKED)


NORTH = replace(
    MEDALLISTS[0],
    blurb="Count as far as you like",
    play=count_by_taps,
    daily=replace(MEDALLISTS[0].daily, play=count_by_taps),
    duels=[Duel(MARKED, count_by_taps)],
)


def exactly(words):
    return re.compile(f"^{re.escape(words)}$", re.IGNORECASE)


class Week:
    """One member's days. `look` checks the page in view."""

    def __init__(self, site, phone, *, axe):
        self.site = site
        self.board = site.board
        self.phone = phone
        self.look = partial(phone.check, axe=axe)

    async def taps(self, *targets):
        for target in targets:
            await self.phone.tap(target)

    async def visit(self, *targets, sees):
        await self.taps(*targets)
        await self.phone.sees(sees)
        await self.look(sees)

    async def from_menu(self, *targets, sees):
        await self.phone.menu()
        await self.visit(*targets, sees=sees)

    async def play_daily(self, points):
        await self.taps("North", exactly("yes"), *["Count"] * points, "Finish")

    async def sleep(self, days=1):
        await self.from_menu("Goodbye", sees="Goodbye, ann")
        await self.board.skip(days * DAY)
        await self.phone.page.goto("/")
        await self.phone.sees("Your streak")

    async def first_day(self):
        await self.visit(sees="Your streak")
        await self.visit("North", sees="Daily challenge")
        await self.visit(exactly("yes"), "Count", "Count", "Finish", sees="Your rank: 1")
        await self.phone.back()
        await self.visit(sees="1 day")
        await self.visit("Share", sees="North: silver")
        await expect(self.phone.page.locator("#share")).to_be_visible()
        await self.phone.back()
        await self.visit(exactly("Week"), sees="Standings")
        await self.from_menu(sees=MENU)
        await self.visit("North", sees="A counter by nobody")
        await self.visit(exactly("Play"), "Finish", sees="No medal this time")
        await self.visit("try again", "Count", "Finish", sees="with bronze")
        await self.visit(exactly("Send"), sees="Who must beat")
        await self.visit(RIVAL, sees="has one try")

    async def take_a_dare(self, rival):
        rival.type("sann\r")
        await self.from_menu("dares you", sees="Beat my game")
        await self.visit(exactly("Play"), *["Count"] * 4, "Finish", sees="You won")

    async def talk(self, rival):
        phone = self.phone
        await self.from_menu("Letters", sees="Nothing yet")
        await self.visit("Write", RIVAL, sees="Your letter")
        await phone.write("Привет!\nSee you at noon.")
        await self.visit(exactly("Send"), sees="Send this letter")
        await self.taps(exactly("yes"))
        rival.press("ctrl+x")
        rival.type("l")
        await rival.sees("See you at noon")
        rival.type("rNoon suits me, and I shall bring the abacus.\ty")
        await self.visit(sees="bring the abacus")
        rival.press("ctrl+x")
        rival.type("aanybody here?\r")
        await self.from_menu(exactly("AChat room"), sees="anybody here?")
        await phone.write("my password is 密码")
        await self.visit("Say", sees="my password is 密码")
        await expect(phone.page.locator("#entry")).to_have_value("")
        await self.visit("anybody here?", sees="Mute them")
        await self.visit("See their card", sees="Your record")
        await self.visit("Badges", sees="Count to twelve")
        # The news of dares and letters has to leave both bottom rows.
        await self.board.advance(30)
        await self.from_menu("Who's on", sees="2 on now")
        await self.visit(RIVAL, exactly("Page"), sees="Page")
        await phone.write("hello there")
        await self.taps("Done")
        await rival.sees("hello there")
        rival.press("ctrl+p")
        rival.type("hello yourself\r")
        await self.board.advance(5)
        await self.visit(sees="hello yourself")
        await self.taps(exactly("Answer"))
        await phone.back()
        await self.from_menu("One-liners", "Write a line", sees="Your line")
        await phone.write("Ann was here, and left a line as long as it may be")
        await self.visit("Done", sees="Ann was here")

    async def read_and_write(self):
        phone = self.phone
        await self.from_menu(exactly("BBulletins"), sees="The Bulletin")
        await self.from_menu(exactly("HHiscores"), "This week", sees="Hiscores")
        await self.visit("Tables", "East", "Points", sees="East")
        await self.from_menu("+More", sees="Everybody's card")
        await self.visit("Members", sees="Trophies and medals")
        await self.visit("Your card", sees="Bests")
        await self.from_menu("+More", "Lately", sees="Happenings")
        await self.from_menu("+More", "News", sees="News")
        await self.from_menu("+More", "Postcards", sees="Wish you were here")
        await self.visit("Map", sees="Where they wrote from")
        await phone.back()
        await self.taps("Write", "North")
        await phone.write("Oslo, Norway")
        await self.visit("Done", sees="Greetings from Oslo")
        await phone.write("Hei!")
        await self.visit(exactly("Send"), exactly("yes"), sees="This card is waiting")
        await self.from_menu("+More", "Settings", "Accept pages", sees="Accept pages")
        await self.from_menu("Help", sees="Finding your way")


@pytest.mark.parametrize("size", [SMALL, USUAL], ids=["320x568", "360x640"])
async def test_a_member_s_week(start_site, open_page, size):
    site = await start_site(WEB + "[board]\nhouse = true", doors=[NORTH, *MEDALLISTS[1:]])
    await send_postcard(site.board, "Wish you were here")
    rival = await score(site.board, RIVAL, 3)
    phone = await Phone.open(open_page, site, "", size)
    await sign_in(site, phone.page, stay=True)
    week = Week(site, phone, axe=size == SMALL)
    await week.first_day()
    await week.take_a_dare(rival)
    await week.talk(rival)
    await week.sleep()
    await week.play_daily(3)
    await phone.back()
    await phone.sees("2 days")
    await site.board.command("bulletin", "run")
    await week.read_and_write()
    await week.sleep(days=5)
    await week.visit(exactly("Week"), sees="Champions")
