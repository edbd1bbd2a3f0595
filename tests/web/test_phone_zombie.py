"""Zombie MOTIF's farms on a phone, by touch alone."""

import re

from playwright.async_api import expect

from tests.web.phone import SMALL, USUAL, Phone

PLACE = "(button) => Math.round(button.getBoundingClientRect().top + scrollY)"


async def in_the_door(start_site, open_page, seed, size):
    site = await start_site()
    site.board.seed(seed)
    return await Phone.open(open_page, site, "/?door=zombie", size)


async def test_a_century_is_farmed_defended_and_sold(start_site, open_page):
    phone = await in_the_door(start_site, open_page, 1, SMALL)
    await phone.tap("The century")
    await phone.check("century start")
    reap = phone.target("Reap").last
    place = await reap.evaluate(PLACE)
    for job, quad in ("Plow", 0), ("Seed", 0), ("Plow", 3), ("Seed", 3):
        await phone.tap(job, quad)
    await phone.check("century ripe", axe=False)
    await phone.tap("Reap", 3)
    await phone.sees("Reaped 64 in quad 4, for $64.")
    assert await reap.evaluate(PLACE) == place
    await phone.tap("Hire")
    await phone.sees("A hand costs $250, and you have $64.")
    while "farmhand" not in await phone.text():
        await phone.tap("Reap", 1)
        await phone.sees("Quad 2 has no ripe crops to reap.")
        await phone.tap("yes")
    await phone.check("century alarm", axe=False)
    await phone.tap("farmhand")
    await phone.sees(re.compile(r"and took|after taking"))
    await phone.check("century ending", axe=False)
    await phone.tap("back to work")
    await phone.check("century news", axe=False)
    await phone.tap("≡")
    await phone.tap("Quit")
    await phone.tap("yes")
    await phone.sees("by Summer 1905")
    await phone.check("century summary", axe=False)


async def test_a_homestead_is_planned_and_run_to_its_first_raid(start_site, open_page):
    phone = await in_the_door(start_site, open_page, 1, USUAL)
    await phone.tap("Homestead")
    await phone.check("deed")
    await phone.tap("Quad 2")
    await phone.check("rotations", axe=False)
    await phone.tap("corn in Spring, pumpkins in Autumn")
    await phone.sees("Quad 2 now grows corn, pumpkins.")
    await phone.tap("Store")
    await phone.tap("Tractor")
    await phone.sees("and you have $150.")
    await phone.check("store", axe=False)
    await phone.back()
    await phone.tap("Start the seasons")
    stops = 0
    while "farmhand" not in await phone.text():
        await phone.sees("Since the last stop")
        stops += 1
        await phone.check(f"stop {stops}", axe=False)
        await phone.tap(re.compile("No, thank you|Keep to|leave it bare|Reap now|Let it ripen"))
    assert stops
    await phone.tap("Fight")
    await expect(phone.page.locator("#close-up")).to_contain_text("Horde")
    await phone.check("raid", axe=False)
