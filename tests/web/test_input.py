"""Keyboards of other lands, quick clicks, sound, and the pages that only watch."""

import pytest
from playwright.async_api import expect

from bbs.ansi import Box
from bbs.doors.kit import Door
from bbs.ui import Binding, key_pad
from tests.support.board import MENU
from tests.web.client import PHONE, score, sees

_PRESS = """(keys) => keys.forEach((key) => document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true })))"""


async def _echo(visit):
    """Writes each key that it is sent. After T it has a cursor, as a field does."""
    visit.bindings = [key_pad("WASD", "run", " w a d s "), Binding("q", "gun")]
    visit.screen.target(Box(0, 2, 80, 10), "*")
    visit.screen.write(0, 5, "some words to select " * 3)
    heard = "heard:"
    while True:
        visit.screen.write(0, 0, heard + " .")
        key = await visit.key()
        heard += f" {key}"
        if key == "t":
            visit.screen.cursor = 0, 1


@pytest.fixture
async def echo(start_site, open_page):
    async def start(script="", **options):
        site = await start_site(doors=[Door(name="echo", title="Echo", play=_echo)])
        page = await open_page(site, view="cells", **options)
        await page.add_init_script(script)
        await page.goto("/?door=echo")
        await sees(page, "Enter play")
        await page.keyboard.press("Enter")
        await sees(page, "heard: .")
        return page

    return start


async def press(page, keys, **modifiers):
    """`keys` are pairs such as "z:KeyW": what is written on a key, and its place."""
    pairs = (pair.split(":") for pair in keys.split())
    await page.evaluate(_PRESS, [{"key": key, "code": code, **modifiers} for key, code in pairs])


async def test_a_keys_place_counts_until_text_is_typed(echo):
    page = await echo()
    await press(page, "ц:KeyW κ:KeyK")
    await press(page, "&:Digit1 ě:Digit2")
    await press(page, "z:KeyW q:KeyA a:KeyQ z:KeyY")
    await sees(page, "heard: w k 1 2 w a q z .")
    await page.keyboard.press("t")
    await sees(page, "z t .")
    await press(page, "z:KeyW é:Digit2")
    await sees(page, "t z é .")


async def test_option_types_on_a_mac(echo):
    page = await echo("Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })")
    await press(page, "Dead:KeyU ç:KeyC ß:KeyS ≈:KeyX", altKey=True)
    await sees(page, "heard: ç ß ≈ .")


async def test_no_click_or_key_is_lost_to_the_page(echo):
    page = await echo()
    box = await page.locator("#screen").bounding_box()
    await page.mouse.dblclick(box["x"] + box["width"] * 7 / 80, box["y"] + box["height"] * 5.5 / 24)
    await sees(page, "heard: * * .")
    for key in "ArrowDown", "Escape", "PageDown", "Space":
        await page.mouse.click(2, 300)
        await page.keyboard.press(key)
    await sees(page, "* down esc pgdn   .")
    assert await page.evaluate("scrollY") == 0


async def test_full_screen_asks_to_keep_esc(echo):
    page = await echo("""{
      const request = Element.prototype.requestFullscreen;
      Element.prototype.requestFullscreen = function (asked) {
        return request.call(this, (window.asked = asked));
      };
    }""")
    await page.get_by_role("button", name="Full screen").click()
    await expect(page.locator("#stage:fullscreen")).to_be_visible()
    assert await page.evaluate("window.asked") == {"keyboardLock": "browser"}


async def test_an_iphone_needs_one_tap_for_its_keyboard_and_can_overrule_silent_mode(echo):
    page = await echo("navigator.audioSession = { type: 'auto' }", **PHONE)
    field = page.locator("#field")
    # The board asks for text, but no keyboard has come up, since no tap gave the focus.
    await page.keyboard.press("t")
    await expect(field).to_have_attribute("inputmode", "text")
    await page.get_by_role("button", name="Keyboard").tap()
    await expect(field).to_have_attribute("inputmode", "text")
    await page.set_viewport_size({"width": 390, "height": 450})
    await page.get_by_role("button", name="Keyboard").tap()
    await expect(field).to_have_attribute("inputmode", "none")
    await page.get_by_role("button", name="Sound on").tap()
    assert await page.evaluate("navigator.audioSession.type") == "auto"
    await page.get_by_role("button", name="Sound off").tap()
    assert await page.evaluate("navigator.audioSession.type") == "playback"


async def test_sound_stays_off_from_the_prompt_on_and_the_bell_is_named(site, open_page):
    page = await open_page(site)
    await page.goto("/")
    await sees(page, "Handle:")
    await page.get_by_role("button", name="Sound on").click()
    await expect(page.get_by_role("button", name="Sound off")).to_be_visible()
    await page.goto("/?door=")
    await sees(page, MENU)
    (node,) = site.board.inner.nodes
    await site.board.until(lambda: node.sound_mode == "off")
    await page.keyboard.press("Control+g")
    await page.keyboard.press("Control+g")
    await expect(page.get_by_role("button", name="Bell only")).to_be_visible()


async def test_a_door_in_the_welcome_picture_opens(site, open_page):
    page = await open_page(site)
    await page.goto("/")
    await sees(page, "Handle:")
    box = await page.locator("#screen").bounding_box()
    await page.mouse.click(box["x"] + box["width"] * 6 / 80, box["y"] + box["height"] * 14 / 24)
    await sees(page, "A counter by nobody")


async def test_a_phone_can_forbid_watching_at_any_time_and_the_watcher_is_told(site, open_page):
    player = await open_page(site, view="cells", **PHONE)
    await player.goto("/?door=counter")
    await player.get_by_role("button", name="Enter play").tap()
    await sees(player, "count 0")
    watcher = await open_page(site)
    await watcher.goto("/watch/1")
    await sees(watcher, "count 0")
    await expect(watcher.get_by_role("heading", level=1)).to_contain_text("Live")
    await site.board.advance(20)
    await expect(player.locator("#text")).not_to_contain_text("is watching")
    await player.get_by_role("button", name="forbid").tap()
    await expect(watcher.get_by_role("heading", level=1)).to_contain_text("Ended")


async def test_a_replay_zooms_upright_grows_on_its_side_and_pauses_at_space(site, open_page):
    await score(site.board, "ann", 5)
    page = await open_page(site, **PHONE | {"viewport": {"width": 320, "height": 568}})
    await page.goto("/replays/1")
    await sees(page, "count 0")
    await page.keyboard.press("Space")
    await expect(page.locator("#play")).to_contain_text("Play")
    assert await page.evaluate("scrollY") == 0
    canvas = page.locator("#screen canvas")
    await page.get_by_role("button", name="Zoom").tap()
    assert (await canvas.bounding_box())["width"] == 640
    assert await page.evaluate("document.documentElement.scrollWidth") <= 320
    await page.get_by_role("button", name="Zoom").tap()
    await page.set_viewport_size({"width": 568, "height": 320})
    await expect(page.locator("#screen")).to_be_in_viewport(ratio=0.99)
    assert (await canvas.bounding_box())["width"] > 440
