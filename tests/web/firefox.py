"""Debian's Firefox, driven by Marionette. Its calls block, so each runs on a thread."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from marionette_driver import By
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette

from tests.support.caller import PATIENCE

_FIND = """
const [selector, words] = arguments;
const isReady = (each) => each.checkVisibility() && !each.closest("[data-fresh]");
const wordsOf = (each) => `${each.innerText} ${each.ariaLabel}`.toLowerCase();
return [...document.querySelectorAll(selector)]
  .find((each) => isReady(each) && wordsOf(each).includes(words.toLowerCase())) ?? null;
"""
_TARGETS = "a, button, summary, label, [data-act]"


class Firefox:
    """One headless browser, with a new profile in `folder`."""

    def __init__(self, program, folder):
        self._program = program
        self._folder = folder
        self._thread = ThreadPoolExecutor(1)

    async def _run(self, call, *arguments, **options):
        work = partial(call, *arguments, **options)
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def start(self):
        self._driver = await self._run(
            Marionette,
            bin=self._program,
            port=0,
            headless=True,
            workspace=str(self._folder),
            gecko_log=str(self._folder / "gecko.log"),
            # It has no business with any host but the board.
            prefs={"network.dns.disabled": True},
        )
        await self._run(self._driver.start_session)
        await self._narrow()

    async def _narrow(self):
        await self._run(self._driver.set_window_rect, width=500, height=800)

    async def restart(self):
        """Quits, and starts again with the same profile."""
        await self._run(self._driver.restart, in_app=True)
        await self._narrow()

    async def stop(self):
        await self._run(self._driver.quit, in_app=False)
        await self._run(self._driver.cleanup)
        # Or its profile would be tidied away as Python exits, which is too late to work.
        await self._run(self._driver.instance.profile.cleanup)
        self._thread.shutdown()

    async def goto(self, url):
        await self._run(self._driver.navigate, url)

    async def evaluate(self, script, *arguments):
        return await self._run(self._driver.execute_script, script, list(arguments))

    async def _until(self, attempt, wanted):
        """Tries again while the page is loading, or replacing what was found."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while True:
                    with contextlib.suppress(MarionetteException):
                        if found := await attempt():
                            return found
                    await asyncio.sleep(0.05)
        raise AssertionError(f"no {wanted!r} in: {await self._text()}")

    async def _text(self):
        # A page that is being left answers nothing.
        return await self.evaluate("return document.body.innerText") or ""

    async def sees(self, words):
        async def look():
            return words.lower() in (await self._text()).lower()

        await self._until(look, words)

    async def click(self, words, among=_TARGETS):
        async def attempt():
            if target := await self.evaluate(_FIND, among, words):
                await self.evaluate("arguments[0].scrollIntoView({ block: 'center' })", target)
                # Marionette's own click misses a table's row.
                mouse = self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
                await self._run(mouse.click(target).perform)
            return target

        await self._until(attempt, words)

    async def press(self, keys):
        await self._run(self._driver.actions.sequence("key", "keys").send_keys(keys).perform)

    async def type(self, selector, text):
        await self._until(partial(self.evaluate, _FIND, selector, ""), selector)
        field = await self._run(self._driver.find_element, By.CSS_SELECTOR, selector)
        await self._run(field.send_keys, text)
