"""What the site weighs, how soon it answers, and what a browser costs beside telnet."""

import asyncio
import contextlib
import shutil
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from urllib.request import urlopen

from playwright.async_api import Browser, BrowserContext, async_playwright

from scripts.benches import rig
from scripts.benches.client import Client
from scripts.benches.crowd import Reading, acting
from scripts.benches.habits import mix
from scripts.benches.rig import PASSWORD, Rig, percentile
from scripts.benches.web_client import WebClient
from scripts.figure import Figure

CALLERS = 60
SECONDS = 40
VISITS = 9
_QUIET_SECONDS = 8.0

# The prompt is up once a frame with a cursor in it has been painted.
_STOPWATCH = """
window.prompted = new Promise((resolve) => {
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        window.socketBytes = (window.socketBytes ?? 0) + (data.byteLength ?? data.length);
        if (data instanceof ArrayBuffer && new Uint8Array(data)[0] < 80) {
          requestAnimationFrame(() => resolve(performance.now()));
        }
      });
    }
  };
});
"""
_AT_TODAY = """new Promise(function look(resolve) {
  const isThere = document.querySelector("#page")?.textContent.includes("Your streak");
  requestAnimationFrame(() => (isThere ? resolve(performance.now()) : look(resolve)));
})"""
_LOADED = "performance.getEntriesByType('navigation')[0].loadEventStart"
_WEIGHT = """async () => {
  for (const image of document.images) await Object.assign(image, { loading: "eager" }).decode();
  const sizes = performance.getEntries().map((each) => each.transferSize ?? 0);
  return sizes.reduce((sum, size) => sum + size, socketBytes);
}"""


@contextlib.asynccontextmanager
async def _board_with_a_site(*, house: bool = False) -> AsyncIterator[tuple[Rig, int]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with rig.board_folder(CALLERS) as data:
        settings = data.settings.read_text()
        if house:
            settings = settings.replace("house = false", "house = true")
        data.settings.write_text(settings.replace("[network]", f"[network]\nweb_port = {port}"))
        async with rig.serve(data) as board:
            yield board, port


async def _first_visit(browser: Browser, port: int) -> tuple[float, float, int]:
    """With nothing in the cache: milliseconds to loading and to the prompt, and all the bytes."""
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.add_init_script(_STOPWATCH)
        await page.goto(f"http://127.0.0.1:{port}/")
        prompted = await page.evaluate("prompted")
        return await page.evaluate(_LOADED), prompted, await page.evaluate(_WEIGHT)


async def _in_chromium(port: int) -> AsyncIterator[Figure]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        visits = [await _first_visit(browser, port) for _ in range(VISITS)]
    wait = percentile([prompted - loaded for loaded, prompted, _ in visits], 0.5)
    whole = percentile([prompted for _, prompted, _ in visits], 0.5)
    size = max(size for _, _, size in visits)
    yield Figure(
        "the first page and all it loads", f"{size / 1000:.0f} kB", "under 150 kB", size < 150_000
    )
    what = f"from the page's loading to the prompt, median of {VISITS}"
    yield Figure(what, f"{wait:.0f} ms", "within 300 ms", wait <= 300)
    yield Figure("the same, from asking for the page", f"{whole:.0f} ms")


async def _time_to_today(context: BrowserContext, port: int, handle: str) -> tuple[float, float]:
    """By the lasting cookie alone: milliseconds to Today, by the wall and of the tab's CPU."""
    site = f"http://127.0.0.1:{port}"
    form: dict[str, str | float | bool] = {"handle": handle, "password": PASSWORD, "stay": "on"}
    await context.request.post(
        f"{site}/login", form=form, headers={"Origin": site}, max_redirects=0
    )
    await context.clear_cookies(name=f"latchkey-pass-{port}")
    async with await context.new_page() as page:
        tab = await context.new_cdp_session(page)
        await tab.send("Performance.enable")
        await page.goto(site, wait_until="commit")
        waited = await page.evaluate(_AT_TODAY)
        metrics = (await tab.send("Performance.getMetrics"))["metrics"]
    return waited, 1000 * next(each["value"] for each in metrics if each["name"] == "ProcessTime")


async def to_today() -> AsyncIterator[Figure]:
    """How long a member who has stayed signed in waits, on a phone's screen."""
    cold = []
    warm = []
    async with _board_with_a_site() as (_, port), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for visit in range(VISITS):
            async with await browser.new_context(
                viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True
            ) as context:
                cold.append(await _time_to_today(context, port, f"user{2 * visit}"))
                warm.append(await _time_to_today(context, port, f"user{2 * visit + 1}"))
    for cache, visits in ("an empty", cold), ("a full", warm):
        times = [waited for waited, _ in visits]
        median = percentile(times, 0.5)
        what = f"to Today with {cache} cache, median of {VISITS}"
        measured = f"{median:.0f} ms, and at worst {max(times):.0f} ms"
        yield Figure(what, measured, "within 1 s", median <= 1000)
        cpu = percentile([cpu for _, cpu in visits], 0.5)
        yield Figure("  the tab's own CPU time", f"{cpu:.0f} ms")


async def _logged_in(dial: Callable[[], Awaitable[Client]], count: int) -> list[Client]:
    clients = [await dial() for _ in range(count)]
    for number, client in enumerate(clients):
        await client.ask(f"user{number}\r{PASSWORD}\r".encode(), b"Main")
    return clients


async def _idle_mebibytes(board: Rig, dial: Callable[[], Awaitable[Client]]) -> float:
    clients = await _logged_in(dial, 10)
    await asyncio.sleep(2)
    mebibytes = (await board.meters()).mebibytes
    for client in clients:
        client.drop()
    return mebibytes


async def _mebibytes_after_the_house() -> float:
    """The bots have played all their first day's games once the processor has gone quiet."""
    async with _board_with_a_site(house=True) as (site, port):
        before = -_QUIET_SECONDS
        while (used := (await site.meters()).cpu) - before > _QUIET_SECONDS / 20:
            before = used
            await asyncio.sleep(_QUIET_SECONDS)
        await asyncio.to_thread(lambda: urlopen(f"http://127.0.0.1:{port}/").close())
        return await _idle_mebibytes(site, lambda: WebClient.call(port))


async def _under_load(
    board: Rig, dial: Callable[[], Awaitable[Client]], together: asyncio.Barrier
) -> Reading:
    clients = await _logged_in(dial, CALLERS)
    await together.wait()
    async with acting(board, clients, mix(CALLERS)) as crowd:
        return await crowd.measure(SECONDS)


async def figures() -> AsyncIterator[Figure]:
    async with _board_with_a_site() as (site, port), rig.board(CALLERS) as plain:
        async for figure in _in_chromium(port):
            yield figure
        sides = (
            (plain, lambda: Client.dial(plain.telnet_port)),
            (site, lambda: WebClient.call(port)),
        )
        off, on = [await _idle_mebibytes(*side) for side in sides]
        yield Figure("memory after ten logins, web off", f"{off:.0f} MiB")
        yield Figure("the same, web on", f"{on:.0f} MiB", "at most 80 MiB", on <= 80)
        together = asyncio.Barrier(2)
        telnet, browser = await asyncio.gather(*(_under_load(*side, together) for side in sides))
    for name, reading in ("telnet", telnet), ("browser", browser):
        sent = sum(reading.bytes_each) / reading.seconds / CALLERS
        answers = sum(map(len, reading.answers.values()))
        load = f"{reading.cpu_share:.1%} of a core, {sent:,.0f} bytes/s each"
        yield Figure(
            f"{CALLERS} by {name}", f"{load}, {reading.ticks:,} ticks, {answers:,} answers"
        )
    ratio = browser.cpu_share / telnet.cpu_share
    yield Figure("a browser's CPU against telnet's", f"{ratio:.2f}", "at most 1.5", ratio <= 1.5)
    after_the_house = await _mebibytes_after_the_house()
    yield Figure("memory after ten logins, once the house has played", f"{after_the_house:.0f} MiB")
