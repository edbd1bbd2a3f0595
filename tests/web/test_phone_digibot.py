"""Digibot on a phone, by touch alone."""

import re

from tests.web.phone import Phone


async def tap_keys(phone, *keys):
    for key in keys:
        await phone.tap(re.compile(f"^{re.escape(key)}$"))


async def test_a_program_is_tapped_together_mended_and_run(start_site, open_page):
    site = await start_site()
    phone = await Phone.open(open_page, site, "/?door=digibot")
    await phone.tap("Tracks")
    await phone.check("digibot tracks")
    await phone.tap("Play")
    await phone.sees("Tap forward once")
    await phone.check("digibot lesson")
    await phone.tap("To the track")
    run = await phone.target(re.compile("^run$")).bounding_box()
    await tap_keys(phone, "left", "while")
    await phone.check("digibot tests", axe=False)
    await phone.tap("not flag")
    await tap_keys(phone, "forward", "+1", "run")
    await phone.sees('needs an "end"')
    await phone.check("digibot mistake")
    await tap_keys(phone, "end", "1 left", "delete")
    assert await phone.target(re.compile("^run$")).bounding_box() == run
    await tap_keys(phone, "step")
    await phone.sees("Am I on a flag? No.")
    await phone.check("digibot paused", axe=False)
    await tap_keys(phone, "go on")
    await site.board.advance(3)
    await phone.sees("2 statements, 3 steps")
    await phone.check("digibot solved")


async def test_a_track_is_drawn_by_tapping_a_square_and_then_a_thing(start_site, open_page):
    site = await start_site()
    phone = await Phone.open(open_page, site, "/?door=digibot")
    await phone.tap("Make")
    await phone.page.locator("#page canvas[data-area]").tap(position={"x": 20, "y": 5})
    await phone.sees("Square 0,0: floor")
    await tap_keys(phone, "end")
    await phone.sees("Square 0,0: end flag")
    await phone.check("digibot drawing")
