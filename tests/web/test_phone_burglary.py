"""A house is built and robbed on a phone, by touch alone."""

import re

from bbs.doors.quake.burglary.editor.blueprint import GROUND, built_part
from bbs.doors.quake.burglary.rules.lot import place_named
from tests.doors.quake.burglary.homestead import Homestead
from tests.web.phone import Phone
from tests.web.test_close_ups import button, check_fit, figure, play_until


async def tap_tile(phone, home, name):
    picture = phone.page.locator("#pages canvas")
    box = await picture.bounding_box()
    area = built_part(home.plan)
    place = place_named(name)
    x = (GROUND.x + 2 * place.x + 1 - area.x) / area.width * box["width"]
    y = (GROUND.y + place.y + 0.5 - area.y) / area.height * box["height"]
    await picture.tap(position={"x": x, "y": y})


async def test_a_house_is_built_and_tried(start_site, open_page):
    home = Homestead(cash=400)
    site = await start_site(doors=[home.door])
    phone = await Phone.open(open_page, site, "/?door=home")
    await phone.tap("Edit")
    await phone.check("house bare")
    await tap_tile(phone, home, "H8")
    await phone.sees("Picked up the cashbox")
    await phone.tap("►")
    await phone.tap("Drop")
    await phone.sees("Moved the cashbox to I8")
    await phone.tap("Lift")
    await tap_tile(phone, home, "R18")
    await phone.sees("Moved the cashbox to R18")
    await phone.tap(re.compile("^Alcove"))
    await phone.sees("Bought an alcove for $15, at R18")
    await phone.tap(re.compile("^spend", re.I))
    await phone.sees("a watchman")
    await phone.check("house built", axe=False)
    await phone.tap(re.compile("^try", re.I))
    await phone.check("house briefing", axe=False)
    await phone.tap("go in")
    await play_until(site, figure(phone, "Time"), "1:29")
    await check_fit(phone)
    await button(phone, "Pause").tap()
    await phone.tap("yes")
    await phone.sees("You gave up")
