"""The street on the site, and on a phone."""

from tests.doors.quake.street.neighbours import DOORS, Neighbours
from tests.support.board import PASSWORD
from tests.web.client import WEB
from tests.web.phone import Phone


async def test_the_site_shows_the_street_unless_it_is_off(start_site):
    site = await start_site(doors=DOORS)
    assert "Nobody has moved in yet" in await site.get("/street")
    street = Neighbours(site.board)
    await street.move_in(ann=4, bob=2)
    await street.pass_days(3)
    await street.raid("bob", "ann")
    assert "bob took $40" in await site.get("/street")
    assert (await site.get("/street.png")).startswith(b"\x89PNG")
    assert 'href="/street"' in await site.get("/")
    site.board.data.settings.write_text(f"[board]\nstreet = false\n{WEB}")
    await site.board.server.reloader.reload()
    await site.get("/street", 404)
    assert 'href="/street"' not in await site.get("/")


async def test_by_touch_a_member_sees_the_street_buys_and_hires(start_site, open_page):
    site = await start_site(doors=DOORS)
    street = Neighbours(site.board)
    await street.move_in(ann=4, bob=2, cy=9)
    await street.pass_days(3)
    phone = await Phone.open(open_page, site, "/login")
    await phone.page.get_by_label("Handle").fill("bob")
    await phone.page.get_by_label("Password", exact=True).fill(PASSWORD)
    await phone.page.keyboard.press("Enter")
    await phone.sees("Your streak")
    await phone.menu()
    await phone.tap("The street")
    await phone.tap("move in")
    await phone.check("street")
    await phone.tap("ann's shack")
    await phone.check("street terms", axe=False)
    await phone.tap("hire a burglar")
    await phone.sees("$20 the richer")
    await phone.tap("go on")
    await phone.tap("Spend it for me")
    await phone.sees("bought")
