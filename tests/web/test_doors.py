"""Each of the five games and their modes, by touch alone, with a reload in the middle.

Buttons are found by their keys, and answers by a change in the screen, so a door's words are free.
"""

import re

import pytest
from playwright.async_api import expect

from bbs.ansi import Key
from bbs.ui.hint_row import hint_text
from tests.web.client import PHONE, SIDEWAYS, sees

OUT_OF_VIEW = """[...document.querySelectorAll("#stage :is(.pad, .keys) button")]
  .filter((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  })
  .map((button) => button.ariaLabel)"""


class Phone:
    def __init__(self, site, page):
        self.board = site.board
        self.page = page

    @property
    def node(self):
        (node,) = self.board.inner.nodes
        return node

    @property
    def text(self):
        return (self.node.overlay or self.node.screen).text()

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(name, re.I)).last

    async def enter(self, door):
        await self.page.goto(f"/?door={door}")
        await self.caught_up()

    async def caught_up(self):
        await self.board.until(lambda: len(self.board.inner.nodes))
        wanted = re.sub("[\u2500-\u259f]", " ", self.text).split("\n")[:23]
        await expect(self.page.locator("#text div:not(:last-child)")).to_have_text(wanted)

    async def tap(self, name, seconds=0):
        node = self.node
        arrived = []
        node.pressed = lambda keys: (arrived.extend(keys), type(node).pressed(node, keys))
        await self.button(name).tap()
        await self.board.until(lambda: arrived)
        await self.board.advance(seconds)

    async def is_answered(self, name, seconds=0):
        before = [row[:] for row in (self.node.overlay or self.node.screen).rows]
        await self.tap(name, seconds)
        assert (self.node.overlay or self.node.screen).rows != before, self.text

    async def waits_for(self, keys):
        for _ in range(120):
            if keys in hint_text(self.node.bindings):
                return
            await self.board.advance(0.5)
        pytest.fail(f"{keys} is never offered on\n{self.text}")

    async def hang_up(self):
        self.node.life.end("")
        await self.board.until(lambda: not len(self.board.inner.nodes))


async def rush_hour(phone):
    await phone.tap("^Enter play", 1)
    await phone.is_answered("^1 ", 0.5)
    await phone.is_answered("^Space ")
    await phone.is_answered("^Enter", 1)


async def worldbar(phone):
    await phone.tap("^Enter play")
    await phone.waits_for("1-5")
    await phone.is_answered("^2 ")


async def quake(phone):
    await phone.tap("^Enter play", 1)
    await sees(phone.page, loaded := re.compile(r"Shotgun\W+25"))
    await phone.tap("^run right", 0.5)
    await phone.tap("^fire up", 0.2)
    await expect(phone.page.locator("#text")).not_to_contain_text(loaded)


async def zombie(phone):
    await phone.tap("^D ", 4)
    await phone.is_answered("up left$", 0.3)
    await phone.is_answered("down$", 0.3)


async def digibot(phone):
    await phone.tap("^Enter play")
    await phone.waits_for("to the track")
    await sees(phone.page, re.compile("Lesson 1 of"))
    await phone.page.locator("#field").blur()
    await phone.tap("^Enter")
    await phone.waits_for("F5")
    await expect(phone.page.locator("#field")).to_have_attribute("inputmode", "text")
    for _ in range(3):
        await phone.page.keyboard.insert_text("forward")
        await phone.tap("^Enter$")
    assert phone.text.count("forward") >= 3
    await phone.tap("^F5 ", 8)
    await sees(phone.page, re.compile("solved", re.I))


async def test_each_game_is_played_by_touch_and_survives_a_reload(start_site, open_page):
    site = await start_site()
    phone = Phone(site, await open_page(site, view="cells", **PHONE))
    for play in rush_hour, worldbar, quake, zombie, digibot:
        await phone.enter(play.__name__.replace("_", "-"))
        await play(phone)
        node = phone.node
        await phone.page.reload()
        await sees(phone.page, re.compile(r"\w"))
        await phone.caught_up()
        assert phone.node is node
        await phone.hang_up()


async def test_every_mode_has_all_its_keys_in_reach_and_a_way_out(start_site, open_page):
    site = await start_site()
    phone = Phone(site, await open_page(site, view="cells", **PHONE))
    await phone.enter("")
    for number, door in enumerate(site.board.inner.catalog.doors.values(), 1):
        for key in "Enter", *(mode.key for mode in door.modes):
            phone.node.pressed([Key(str(number))])
            await phone.caught_up()
            await phone.tap(f"^{re.escape(key)} ", 0.5)
            await phone.caught_up()
            for viewport in SIDEWAYS, PHONE["viewport"]:
                await phone.page.set_viewport_size(viewport)
                assert not await phone.page.evaluate(OUT_OF_VIEW), (door.name, key, viewport)
            for _ in range(2):
                if phone.node.display.door:
                    await phone.tap("^Menu$")
            assert phone.node.display.door is None
