"""A phone in Chromium that is used by touch alone, on the page view of a call.

    phone = await Phone.open(open_page, site, "/?door=worldbar")
    await phone.tap("Play")
    await phone.sees("Your turn")
    await phone.check("first turn")

With BBS_PICTURES set to a folder, `check` also saves a picture there, each way up.
"""

import os
import re
from pathlib import Path

import pytest
from playwright.async_api import TimeoutError as PlaywrightTimeout
from playwright.async_api import expect

from tests.support.board import MENU, poll_until
from tests.support.caller import PATIENCE

AXE = Path(__file__).parents[2] / "scripts/js/node_modules/axe-core/axe.min.js"
SMALL = 320, 568
USUAL = 360, 640

_MISFITS = """() => {
  const found = [], root = document.documentElement;
  const words = (element) => element.outerHTML.slice(0, 160);
  if (root.scrollWidth > root.clientWidth) found.push(`the page is ${root.scrollWidth} px wide`);
  for (const element of document.querySelectorAll("[data-view=page] #pages *")) {
    if (!element.checkVisibility() || element.closest(".stacked thead, .unseen")) continue;
    const box = element.getBoundingClientRect();
    if (box.right > root.clientWidth + 1) found.push(`off the side: ${words(element)}`);
    const hasText = [...element.childNodes].some((node) => node.nodeValue?.trim());
    if (hasText && parseFloat(getComputedStyle(element).fontSize) < 16)
      found.push(`small text: ${words(element)}`);
    const isTarget = element.matches("[data-act], a, summary, input, textarea, :not(td) > button");
    if (isTarget && Math.min(box.width, box.height) < 43.5)
      found.push(`small target: ${words(element)}`);
  }
  return found;
}"""
_CATCH_UP = "catchUp().then(() => new Promise(requestAnimationFrame))"
# A person takes longer to aim than a target stays fresh, and a test need not.
_NO_WAIT = """addEventListener("click", ({ target }) => {
  if (!window.keepsFresh) target.closest("[data-fresh]")?.removeAttribute("data-fresh");
}, true)"""


async def serious_faults(page):
    """What axe finds."""
    if not AXE.exists():
        pytest.skip("axe is not installed: run `npm ci` in scripts/js")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    found = (await page.evaluate("axe.run({ resultTypes: ['violations'] })"))["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in serious]


class Phone:
    """`page` is Playwright's, for whatever is missing here."""

    def __init__(self, page):
        self.page = page
        self._taps = 0
        page.on("websocket", lambda socket: socket.on("framesent", self._count_tap))

    @classmethod
    async def open(cls, open_page, site, path="/?door=", size=SMALL, **options):
        """With no path it opens nothing, so that a test can sign in on `page` first."""
        viewport = {"width": size[0], "height": size[1]}
        page = await open_page(site, viewport=viewport, has_touch=True, is_mobile=True, **options)
        await page.context.add_init_script(_NO_WAIT)
        phone = cls(page)
        if path:
            await page.goto(path)
        return phone

    def _count_tap(self, frame):
        if isinstance(frame, str) and '"type":"tap"' in frame:
            self._taps += 1

    def target(self, words):
        """What can be tapped and has these words: a text in any case, or a pattern."""
        targets = self.page.locator("#pages :is([data-act], summary, #to-menu, #more button)")
        shown = targets.filter(visible=True)
        by_label = shown.and_(self.page.get_by_label(words))
        return shown.filter(has_text=words).or_(by_label)

    async def tap(self, words, nth=0):
        """Taps it, and waits for the board's answer."""
        try:
            await self.target(words).nth(nth).tap(timeout=PATIENCE * 1000)
        except PlaywrightTimeout as error:
            raise AssertionError(f"can't tap {words!r} in {await self.text()!r}") from error
        await self.page.evaluate(_CATCH_UP)

    async def back(self):
        """The browser's own Back."""
        taps = self._taps
        await self.page.evaluate("history.back()")
        await poll_until(lambda: self._taps > taps)
        await self.page.evaluate(_CATCH_UP)

    async def menu(self):
        await self.page.locator("#to-menu").tap()
        await self.sees(MENU)

    async def write(self, text):
        """Puts `text` in the page's field, as a phone's keyboard does."""
        await self.page.locator("#entry").fill(text)

    async def text(self):
        return await self.page.locator("#pages").inner_text()

    async def sees(self, words):
        await expect(self.page.locator("#pages")).to_contain_text(words)

    async def check(self, name="", *, axe=True):
        """Nothing is too wide or too small, and axe finds nothing serious. Axe is the slow part."""
        if (folder := os.environ.get("BBS_PICTURES")) and name:
            await self._take_pictures(Path(folder) / re.sub(r"\W+", "-", name))
        assert not (misfits := await self.page.evaluate(_MISFITS)), (name, misfits)
        assert not (axe and (faults := await serious_faults(self.page))), (name, faults)

    async def _take_pictures(self, stem):
        upright = self.page.viewport_size
        sideways = {"width": upright["height"], "height": upright["width"]}
        await self.page.screenshot(path=f"{stem}.png")
        await self.page.screenshot(path=f"{stem}.whole.png", full_page=True)
        await self.page.set_viewport_size(sideways)
        await self.page.screenshot(path=f"{stem}.side.png")
        await self.page.set_viewport_size(upright)
