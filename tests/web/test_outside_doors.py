"""An outside door on a phone."""

from playwright.async_api import expect

from tests.web.client import PHONE, WEB, sees
from tests.web.phone import SMALL, Phone

DOOR = """
[doors.game]
command = ["sh", "-c", "seq -f 'line %g of all' 100; read x"]
trusted = true
"""


async def test_lines_that_scrolled_off_are_reached_by_touch(start_site, open_page):
    page = await open_page(await start_site(WEB + DOOR), **PHONE)
    await page.goto("/?door=game")
    await sees(page, "line 100 of all")
    await page.get_by_role("button", name="Menu", exact=True).tap()
    await page.get_by_role("button", name="up", exact=True).tap()
    await sees(page, "line 55 of all")


async def test_the_way_out_can_be_read_and_zoom_leaves_the_tools_in_view(start_site, open_page):
    phone = await Phone.open(open_page, await start_site(WEB + DOOR), "/?door=game")
    page = phone.page
    await sees(page, "line 100 of all")
    await page.get_by_role("button", name="Zoom").tap()
    await page.get_by_role("button", name="Menu", exact=True).tap()
    await expect(page.locator("#status")).to_contain_text("Menu again leaves")
    for width, height in SMALL, reversed(SMALL):
        await page.set_viewport_size({"width": width, "height": height})
        for selector in "#status", "#type", "#zoom", "#left-pad":
            await expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
