"""Each of the five games, by touch alone, with a reload in the middle."""

import re

from playwright.async_api import expect

from tests.web.client import PHONE, sees


class Phone:
    def __init__(self, site, page):
        self.board, self.page = site.board, page

    @property
    def node(self):
        (node,) = self.board.inner.nodes
        return node

    async def enter(self, door):
        await self.page.goto(f"/?door={door}")
        await sees(self.page, "Enter play")

    async def tap(self, name, seconds=0):
        button = self.page.get_by_role("button", name=re.compile(f"^{name}")).first
        await expect(button).to_be_visible()
        node, arrived = self.node, []
        node.pressed = lambda keys: (arrived.extend(keys), type(node).pressed(node, keys))
        await button.tap()
        await self.board.until(lambda: arrived)
        await self.board.advance(seconds)

    async def survives_a_reload(self):
        screen = self.node.overlay or self.node.screen
        wanted = re.sub("[\u2500-\u259f]", " ", screen.text()).split("\n")[:23]
        await self.page.reload()
        await expect(self.page.locator("#text div:not(:last-child)")).to_have_text(wanted)


async def rush_hour(phone):
    await phone.tap("Enter play")
    await phone.tap("1 lights", 3)
    await phone.tap("Space panel")
    await sees(phone.page, "Honking")
    await phone.tap("Enter", 1)


async def worldbar(phone):
    await phone.tap("Enter play")
    await phone.tap("Enter start", 20)
    await sees(phone.page, "Pick a guest")
    await phone.tap("2 guest")
    await expect(phone.page.locator("#text")).not_to_contain_text("Pick a guest")


async def quake(phone):
    await phone.tap("Enter play", 1)
    await sees(phone.page, "Shotgun 25")
    await phone.tap("move right", 0.5)
    await phone.tap("fire up", 0.2)
    await expect(phone.page.locator("#text")).not_to_contain_text("Shotgun 25")


async def zombie(phone):
    await phone.tap("D drill", 4)
    await sees(phone.page, "Wave 1")
    await phone.tap("step.* up left", 0.5)
    await phone.tap("step.* down$", 0.5)


async def digibot(phone):
    await phone.tap("Enter play")
    await phone.tap("Enter")
    await expect(phone.page.locator("#field")).to_have_attribute("inputmode", "text")
    for _ in range(3):
        await phone.page.keyboard.insert_text("forward")
        await phone.tap("Enter")
    await phone.tap("F5 run", 8)
    await sees(phone.page, "Solved")


async def test_each_game_is_played_by_touch_and_survives_a_reload(start_site, open_page):
    site = await start_site()
    phone = Phone(site, await open_page(site, **PHONE))
    for play in rush_hour, worldbar, quake, zombie, digibot:
        await phone.enter(play.__name__.replace("_", "-"))
        await play(phone)
        await phone.survives_a_reload()
        phone.node.life.end("")
        await site.board.until(lambda: not len(site.board.inner.nodes))
