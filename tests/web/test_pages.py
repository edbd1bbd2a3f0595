"""The page view of a call, on a phone."""

from tests.support.board import MENU
from tests.web.phone import Phone


async def test_a_guest_taps_through_a_door_and_its_help_and_goes_back(start_site, open_page):
    site = await start_site()
    phone = await Phone.open(open_page, site)
    await phone.sees(MENU)
    await phone.check("menu")
    await phone.tap("Worldbar")
    await phone.check("title")
    await phone.tap("Help")
    await phone.sees("Seat the guests on your tray")
    await phone.check("help")
    await phone.back()
    await phone.back()
    await phone.tap("Chat")
    await phone.write("password, привет, 你好")
    await phone.tap("Say")
    await phone.sees("password, привет, 你好")
    await phone.check("chat")
