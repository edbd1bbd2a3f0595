"""The site's own pages on the smallest phone."""

import os

from tests.support.board import PASSWORD
from tests.web.client import PHONE, WEB, score, send_postcard
from tests.web.phone import serious_faults

MISFITS = """() => {
  const found = [], root = document.documentElement;
  const words = (element) => element.outerHTML.slice(0, 120);
  if (root.scrollWidth > root.clientWidth) found.push(`the page is ${root.scrollWidth} px wide`);
  for (const element of document.querySelectorAll("body *")) {
    if (!element.checkVisibility() || element.closest("#stage, .unseen")) continue;
    const box = element.getBoundingClientRect();
    if (box.right > root.clientWidth + 1) found.push(`off the side: ${words(element)}`);
    const hasText = [...element.childNodes].some((node) => node.nodeValue?.trim());
    if (hasText && parseFloat(getComputedStyle(element).fontSize) < 16)
      found.push(`small text: ${words(element)}`);
    const isTarget = element.matches("a, button, summary, select, .tick, input:not(.tick *)");
    if (isTarget && Math.min(box.width, box.height) < 43.5)
      found.push(`small target ${box.width}x${box.height}: ${words(element)}`);
  }
  return found;
}"""
PATHS = [
    *("/", "/today", "/today/counter", "/login", "/signup", "/who", "/week", "/nowhere"),
    *("/scores", "/scores/counter", "/replays/1", "/members", "/members/ann"),
    *("/bulletins", "/postcards", "/street"),
]


async def test_no_page_is_too_wide_and_nothing_on_it_too_small(site, open_page):
    for handle in "ann", "a_very_long_handle_1", "Jo":
        await score(site.board, handle, len(handle))
    await send_postcard(site.board, "Wish you were here")
    await site.board.command("bulletin", "run")
    page = await open_page(site, **PHONE | {"viewport": {"width": 320, "height": 568}})
    misfits = {}
    for path in PATHS:
        await page.goto(path)
        if folder := os.environ.get("BBS_PICTURES"):
            name = path.replace("/", "-")
            await page.screenshot(path=f"{folder}/site{name}.png", full_page=True)
        if found := await page.evaluate(MISFITS):
            misfits[path] = found
    assert not misfits


async def test_axe_finds_nothing_serious_in_the_forms(start_site, open_page):
    site = await start_site(f'{WEB}[board]\nsignups = "approved"')
    page = await open_page(site, **PHONE)
    for path in "/signup", "/today", "/login":
        await page.goto(path)
        assert not await serious_faults(page), path
    await page.get_by_label("Handle").fill("nobody")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_role("button", name="Log in").tap()
    await page.get_by_role("alert").wait_for()
    assert not await serious_faults(page)
