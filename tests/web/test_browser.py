"""Chromium, at the keyboard and on a touch screen."""

import asyncio
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from bbs.ansi import Colour, Screen, read_tiles
from bbs.ansi.tile_cells import FORMS
from bbs.board.setup.themes import PALETTES
from bbs.doors.kit import Door
from tests.support.board import MENU, PASSWORD
from tests.support.caller import PATIENCE
from tests.web.client import PHONE, WEB, score, sees, send_postcard
from tests.web.phone import serious_faults

TRACK = """Title: Dropped in
Description: Two steps.
Start: 1,1 E
| XX | XX | XX | XX | XX |
| XX | -- | -- | FE | XX |
| XX | XX | XX | XX | XX |
Solution:
forward
forward
"""

# Listens to whatever reaches the loudspeaker, and keeps the loudest spectrum.
EAR = """
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode) {
    const ear = new AnalyserNode(this.context, { fftSize: 32768, smoothingTimeConstant: 0 });
    connect.call(this, ear);
    setInterval(() => {
      const levels = new Float32Array(ear.frequencyBinCount);
      ear.getFloatFrequencyData(levels);
      const top = Math.max(...levels), bin = levels.indexOf(top);
      if (top > (window.heard?.top ?? -80)) window.heard = {
        top, hertz: bin * this.context.sampleRate / ear.fftSize,
        second: levels[2 * bin] - top, third: levels[3 * bin] - top,
      };
    }, 30);
  }
  return connect.call(this, target);
};
"""
CELL_PIXELS = """([x, y]) => {
  const canvas = document.querySelector("#screen canvas"), scale = canvas.width / 640, found = [];
  for (let dot = 0; dot < 128; dot++) {
    const at = [(x * 8 + dot % 8) * scale, (y * 16 + (dot >> 3)) * scale, 1, 1];
    found.push([...canvas.getContext("2d").getImageData(...at).data.slice(0, 3)]
      .map((part) => part.toString(16).padStart(2, "0")).join(""));
  }
  return found;
}"""


async def poll(page, script, argument=None, until=bool):
    """The page's policy forbids the eval in Playwright's own wait_for_function."""
    for _ in range(600):
        if until(value := await page.evaluate(script, argument)):
            break
        await page.wait_for_timeout(50)
    assert until(value), value
    return value


async def place_of(page, text):
    await sees(page, text)
    rows = await page.locator("#text div").all_text_contents()
    y = next(y for y, row in enumerate(rows) if text in row)
    box = await page.locator("#screen canvas").bounding_box()
    x = rows[y].index(text) + len(text) / 2
    return box["x"] + box["width"] * x / 80, box["y"] + box["height"] * (y + 0.5) / 24


async def log_in(site, page, handle="ann"):
    await site.board.add_member(handle)
    await page.goto("/")
    await sees(page, "Handle:")
    await page.keyboard.type(f"{handle}\n{PASSWORD}\n")
    await sees(page, MENU)


async def test_sign_up_play_reload_lose_the_line_and_say_goodbye(site, open_page):
    page = await open_page(site)
    await page.goto("/")
    await sees(page, "Handle:")
    await page.keyboard.type(f"newcomer\ny{PASSWORD}\n{PASSWORD}\n")
    await page.mouse.click(*await place_of(page, "Counter"))
    await sees(page, "A counter by nobody")
    await page.keyboard.type("\n++")
    await sees(page, "count 2")
    await page.reload()
    await sees(page, "count 2")
    (node,) = site.board.inner.nodes
    lost = node.terminal
    lost.connection.abort()
    await site.board.until(lambda: node.terminal not in (None, lost))
    await sees(page, "Paused")
    await page.keyboard.type(" +")
    await sees(page, "count 3")
    await page.keyboard.press("Alt+x")
    await sees(page, MENU)
    await page.keyboard.type("g")
    await page.get_by_role("button", name="Call again").click()
    await sees(page, "Handle:")
    assert page.url == site.url + "/"


async def test_a_note_is_a_square_wave_at_its_pitch_and_can_be_muted(site, open_page):
    page = await open_page(site)
    await page.add_init_script(EAR)
    await page.goto("/?door=counter")
    await sees(page, "A counter by nobody")
    await page.keyboard.press("Enter")
    await sees(page, "count 0")
    # The board's own tunes must have died away first.
    async with asyncio.timeout(2 * PATIENCE):
        while await page.evaluate("[window.heard !== null, window.heard = null][0]"):
            await page.wait_for_timeout(400)
        while not await page.evaluate("window.heard?.top > -60"):
            await page.keyboard.press("+", delay=800)
    heard = await page.evaluate("window.heard")
    assert heard["hertz"] == pytest.approx(523.25, abs=6)
    # A square wave has no even harmonics, and its third is a third as strong.
    assert heard["second"] < -25
    assert heard["third"] == pytest.approx(-9.5, abs=3)
    await page.get_by_role("button", name="Sound on").click()
    await expect(page.get_by_role("button", name="Sound off")).to_be_visible()
    await page.keyboard.press("Control+g")
    await expect(page.get_by_role("button", name="Sound on")).to_be_visible()


async def test_cells_and_tiles_are_drawn_in_exact_colours(start_site, open_page):
    site = await start_site()
    page = await open_page(site)
    await page.goto("/?door=")
    await sees(page, MENU)
    (node,) = site.board.inner.nodes
    tiles = read_tiles("tile dot |{Yb}o|\n" + "#.......\n" + "........\n" * 15)
    with node.display.cover(overlay=Screen()):
        node.overlay.write(0, 0, "▀", Colour.BROWN.on(Colour.CYAN))
        node.overlay.paste(tiles.picture("dot"), 1, 0)
        assert node.overlay.rows[0][1] in FORMS
        node.show()
        await poll(page, CELL_PIXELS, [0, 0], (["aa5500"] * 64 + ["00aaaa"] * 64).__eq__)
        assert await page.evaluate(CELL_PIXELS, [1, 0]) == ["ffff55"] + ["0000aa"] * 127
        await expect(page.locator("#text div").first).to_have_text(" o")


async def test_a_key_s_release_reaches_a_door_that_asks(start_site, open_page):
    async def listen(visit):
        visit.screen.releases = True
        visit.hints = "WASD move"
        heard = []
        async for key in visit.events():
            heard.append(f"{type(key).__name__}:{getattr(key, 'key', key)}")
            visit.screen.write(0, 0, " ".join(heard))

    site = await start_site(doors=[Door(name="ear", title="Ear", play=listen)])
    page = await open_page(site, view="cells", **PHONE)
    await page.goto("/?door=ear")
    await page.get_by_role("button", name="Enter play").tap()
    await page.get_by_role("button", name="move up").tap()
    await sees(page, re.compile("Held:w.* Released:w"))
    await page.keyboard.down("a")
    await sees(page, "Released:w Held:a")
    await page.keyboard.up("a")
    await sees(page, "Held:a Released:a")


async def test_a_phone_logs_in_with_its_own_keyboard_and_taps_the_menu(site, open_page):
    await site.board.add_member("ann")
    page = await open_page(site, view="cells", **PHONE)
    await page.goto("/?prompt")
    field = page.locator("#field")
    await expect(field).to_have_attribute("inputmode", "text")
    for _ in range(2):
        await page.get_by_role("button", name="Esc").tap()
        await expect(field).to_have_attribute("type", "text")
        assert PASSWORD not in await field.input_value()
        await page.keyboard.insert_text("ann")
        await page.get_by_role("button", name="Enter").tap()
        await expect(field).to_have_attribute("type", "password")
        await page.keyboard.insert_text(PASSWORD)
    await page.get_by_role("button", name="Enter").tap()
    await expect(field).to_have_attribute("inputmode", "none")
    await page.touchscreen.tap(*await place_of(page, "Counter"))
    await sees(page, "A counter by nobody")


async def test_a_phone_s_field_is_at_the_cursor_so_that_its_keyboard_leaves_that_in_view(
    site, open_page
):
    page = await open_page(site, view="cells", **PHONE)
    await page.goto("/?prompt")
    await sees(page, "Handle:")
    x, y = await place_of(page, "Handle:")
    field = await page.locator("#field").bounding_box()
    assert field["x"] > x
    assert field["y"] == pytest.approx(y, abs=5)


async def test_a_phone_answers_a_page_and_forbids_watching(site, open_page):
    page = await open_page(site, view="cells", **PHONE)
    await page.goto("/?door=")
    await sees(page, MENU)
    (ann := await site.board.member("ann")).type("w")
    await ann.sees("guest#1")
    ann.type("ppress Ctrl+O\r")
    await page.get_by_role("button", name="Ctrl+P").tap()
    await expect(page.locator("#field")).to_have_attribute("inputmode", "text")
    await page.keyboard.insert_text("not likely")
    await page.get_by_role("button", name="Enter", exact=True).tap()
    await ann.sees("not likely")
    await site.board.advance(30)
    await expect(page.locator("#named")).to_be_hidden()
    await page.keyboard.type("1\r")
    await sees(page, "count 0")
    await site.board.advance(2)
    ann.type("\r")
    await page.get_by_role("button", name="Ctrl+O").tap()
    await site.board.until(lambda: not next(iter(site.board.inner.nodes)).display.feed.allowed)


async def test_on_a_small_phone_s_side_no_tool_lies_under_a_key(site, open_page):
    page = await open_page(
        site, view="cells", **PHONE | {"viewport": {"width": 568, "height": 300}}
    )
    await page.goto("/?door=")
    await sees(page, MENU)
    await page.get_by_role("button", name="Full screen").scroll_into_view_if_needed()
    tool = await page.get_by_role("button", name="Full screen").bounding_box()
    assert tool["x"] + tool["width"] <= (await page.locator("#thumb").bounding_box())["x"] + 1


async def test_a_newcomer_needs_no_handle_and_no_key_is_lost_to_the_browser(site, open_page):
    page = await open_page(site)
    await page.goto("/")
    await (guest := page.get_by_role("link", name="Play as a guest")).click()
    await sees(page, MENU)
    await expect(guest).to_be_hidden()
    await page.get_by_text("Sysop:").click(position={"x": 1, "y": 1})
    await page.keyboard.press("1")
    await sees(page, "A counter by nobody")
    await page.keyboard.press("Control+[")
    await sees(page, MENU)


async def test_a_reload_of_the_board_shows_on_the_next_page_despite_the_cache(site, open_page):
    look = """async () => {
      const picture = await (await fetch(document.querySelector("img.art").src)).text();
      return [getComputedStyle(document.querySelector(".panel")).borderColor, picture];
    }"""
    page = await open_page(site)
    await page.goto("/who")
    frame, picture = await page.evaluate(look)
    assert frame == "rgb(85, 85, 255)"
    site.board.data.settings.write_text(
        f"{WEB}[board]\nname = 'Owl Roost'\n[theme]\nframe = 'bright red'\n"
        "[phrases]\nmotto = 'Up all night'\ndoormat = 'Pellets'"
    )
    assert (await site.board.command("reload")).exit_code == 0
    await page.get_by_role("link", name="Members").click()
    await expect(page.get_by_role("heading", name="Pellets")).to_be_visible()
    await expect(page.get_by_text("Owl Roost: Up all night")).to_be_visible()
    await page.goto("/who")
    frame, renamed = await page.evaluate(look)
    assert (frame, renamed != picture) == ("rgb(255, 85, 85)", True)


async def test_a_shared_replay_says_that_it_is_silent_until_it_may_sound(site, open_page):
    await score(site.board, "ann", 2)
    page = await open_page(site)
    # Playwright's own calls count as a user's, so the browser's rule is put back by hand.
    await page.add_init_script("""{
      const resume = AudioContext.prototype.resume;
      AudioContext.prototype.resume = function () {
        return window.event?.type === "click" ? resume.call(this) : new Promise(() => {});
      };
    }""")
    await page.goto("/replays/1")
    await sees(page, "count 0")
    await page.get_by_role("button", name="Sound off").click()
    await expect(page.get_by_role("button", name="Sound on")).to_be_visible()


async def test_a_telnet_caller_is_watched_and_then_replayed(site, open_page):
    await score(site.board, "bob", 4)
    player = await site.board.member("ann")
    player.type("1\r+")
    await player.sees("count 1")
    page = await open_page(site)
    await page.goto("/who")
    await page.get_by_role("link", name="Watch ann").click()
    await sees(page, "count 1")
    player.type("+")
    await sees(page, "count 2")
    await page.goto("/scores")
    await page.get_by_role("link", name="Replay bob's game").click()
    await sees(page, "count 0")
    await page.get_by_role("slider").press("End")
    await sees(page, "count 4")
    await page.get_by_role("button", name="Again", exact=False).first.click()
    await sees(page, "count 0")


async def test_files_are_dropped_pasted_and_downloaded(start_site, open_page):
    site = await start_site()
    page = await open_page(site)
    await log_in(site, page)
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "mine.txt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    await page.evaluate(drop, "no track")
    await expect(page.get_by_role("status")).to_contain_text("mine.txt was not taken")
    await page.evaluate(drop, TRACK)
    await expect(page.get_by_role("status")).to_contain_text("waits for the sysop")
    await page.goto("/?door=digibot")
    await sees(page, "Enter play")
    await page.keyboard.press("u")
    await sees(page, "Dropped in")
    async with page.expect_file_chooser() as asked:
        await page.keyboard.press("f")
    huge = {"name": "huge.txt", "mimeType": "text/plain", "buffer": bytes(300_000)}
    await (await asked.value).set_files(huge)
    await expect(page.get_by_role("status")).to_contain_text("over 256 KiB")
    await page.keyboard.type("qt")
    await sees(page, "D download")
    async with page.expect_download() as arrival:
        await page.keyboard.press("d")
    download = await arrival.value
    assert download.suggested_filename == "track-first-steps.txt"
    assert "First steps" in Path(await download.path()).read_text()  # noqa: ASYNC240


async def test_a_paste_is_text(site, open_page):
    page = await open_page(site, permissions=["clipboard-read", "clipboard-write"])
    await page.goto("/")
    await sees(page, "Handle:")
    await page.evaluate("navigator.clipboard.writeText('pasted')")
    await page.keyboard.press("Control+v")
    await sees(page, "Handle: pasted")


async def test_every_theme_can_be_read(site, open_page):
    await score(site.board, "ann", 2)
    page = await open_page(site)
    for name in PALETTES:
        site.board.data.settings.write_text(f"{WEB}[theme]\nname = '{name}'")
        await site.board.command("reload")
        await page.goto("/scores/counter")
        assert not await serious_faults(page), name


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
async def test_axe_finds_nothing_serious_and_no_page_is_too_wide(site, open_page, device):
    await score(site.board, "ann", 2)
    await send_postcard(site.board, "Wish you were here")
    await site.board.command("bulletin", "run")
    page = await open_page(site, **device)
    paths = "/ /who /scores /scores/counter /bulletins /postcards /replays/1 /members/ann /members"
    for path in paths.split():
        await page.goto(path)
        if path in ("/", "/replays/1"):
            await sees(page, re.compile("Handle:|count 0"))
        assert not await serious_faults(page), path
        assert (
            await page.evaluate("document.documentElement.scrollWidth")
            <= page.viewport_size["width"]
        )


async def test_the_site_reads_without_scripts(site, open_page):
    await score(site.board, "ann", 2)
    page = await open_page(site, java_script_enabled=False)
    await page.goto("/")
    await expect(page.get_by_text(f"telnet 127.0.0.1 {site.board.telnet_port}")).to_be_visible()
    await page.get_by_role("link", name="Scores").click()
    await page.get_by_role("link", name="Replay ann's game").click()
    await expect(page.get_by_role("img", name="ann: 2 points")).to_be_visible()


async def test_a_score_keeps_its_unit_beside_it_on_a_phone(site, open_page):
    await score(site.board, handle := "a_very_long_handle_1", 2)
    page = await open_page(
        site, view="cells", **PHONE | {"viewport": {"width": 320, "height": 600}}
    )
    await page.goto("/scores/counter")
    await expect(page.get_by_role("link", name=handle, exact=True)).to_be_visible()
    assert (await page.get_by_text("2 points").bounding_box())["height"] < 30


async def test_the_share_button_copies_a_members_day(site, open_page):
    page = await open_page(site, permissions=["clipboard-read", "clipboard-write"])
    await log_in(site, page)
    await page.keyboard.type("1yy+f")
    await sees(page, "Tables")
    await page.keyboard.press("Alt+x")
    await page.keyboard.type("g")
    await page.get_by_role("button", name="Share").click()
    copied = await poll(page, "navigator.clipboard.readText()")
    assert copied.endswith(f"Wed 11 Mar 2026. Streak: 1 day.\nCounter: played\n{site.url}/today")
