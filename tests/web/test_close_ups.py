"""Games in real time on a phone, by touch alone."""

import re

import pytest
from playwright.async_api import expect

from bbs.ansi import Box
from bbs.doors.kit import Door
from bbs.ui import Binding, Choice, close_up
from tests.web.client import score, sees, sign_in
from tests.web.phone import SMALL, USUAL, Phone, serious_faults

SIZES = pytest.mark.parametrize("size", [SMALL, USUAL], ids=["320", "360"])

_BUTTONS = """() => [...document.querySelectorAll("#stage button")]
  .filter((button) => button.checkVisibility())
  .map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
    return { x, y, width, height, isReachable: button.contains(onTop) };
  })"""
_IS_CLIPPED = """(selector) => {
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.querySelector(selector);
  return scrollWidth > clientWidth || scrollHeight > clientHeight + 1;
}"""


def button(phone, name):
    return phone.page.get_by_role("button", name=name)


def figure(phone, label):
    return phone.page.locator("#figures div", has_text=label).locator("dd")


async def area_of(phone):
    await phone.page.evaluate("new Promise(requestAnimationFrame)")
    return [
        float(n) for n in (await phone.page.locator("#action").get_attribute("data-area")).split()
    ]


async def hold(phone, *names):
    """Puts a finger on each of these buttons, and leaves it there."""
    boxes = [await button(phone, name).bounding_box() for name in names]
    fingers = [{"x": box["x"] + 20, "y": box["y"] + 20, "id": n} for n, box in enumerate(boxes)]
    session = await phone.page.context.new_cdp_session(phone.page)
    await session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})


async def play_until(site, locator, words):
    """Runs the game's clock, for at most 20 of its seconds."""
    for _ in range(100):
        if words in await locator.text_content():
            return
        await site.board.advance(0.2)
    await expect(locator).to_contain_text(words, timeout=1000)


def overlap(one, other):
    return all(
        one[edge] + 1 < other[edge] + other[span] and other[edge] + 1 < one[edge] + one[span]
        for edge, span in (("x", "width"), ("y", "height"))
    )


async def check_fit(phone):
    """Each way up, all is in the window, and no button is small, covered or over the game."""
    page = phone.page
    upright = page.viewport_size
    assert not await serious_faults(page)
    for selector in "#figures", "#news":
        assert not await page.evaluate(_IS_CLIPPED, selector), selector
    sideways = {"width": upright["height"], "height": upright["width"]}
    # On its side the bottom row, which names keys, is left out.
    for size, picture, shown in (sideways, "#screen", 23 / 24), (upright, "#action", 1):
        await page.set_viewport_size(size)
        await expect(page.locator(picture)).to_be_in_viewport(ratio=shown - 0.001)
        assert await page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        assert not await page.evaluate(_IS_CLIPPED, "#news")
        game = await page.locator(picture).bounding_box()
        assert game["width"] >= upright["width"] - 4
        game["height"] *= shown
        for found in await page.evaluate(_BUTTONS):
            assert not overlap(found, game), found
            assert found["isReachable"], found
            assert min(found["width"], found["height"]) >= 44, found


@SIZES
async def test_rush_hours_daily_is_played_by_the_lights_buttons(start_site, open_page, size):
    site = await start_site()
    phone = await Phone.open(open_page, site, None, size)
    page = phone.page
    await sign_in(site, page)
    await phone.tap("Rush Hour")
    await phone.tap("yes")
    await expect(figure(phone, "Score")).to_have_text("0")
    places = await page.evaluate(_BUTTONS)
    _, _, columns, _ = await area_of(phone)
    assert columns < 66
    await play_until(site, page.locator("#action-keys"), "x ")
    red = page.locator("#action-keys button", has_text="x ").first
    light = page.locator(f"#action-keys [data-key='{await red.get_attribute('data-key')}']")
    await expect(light).to_have_attribute("data-tone", "bad")
    green = await light.locator("b").inner_text()
    await light.tap()
    await expect(light.locator("b")).not_to_have_text(green)
    await play_until(site, figure(phone, "Run"), "■")
    await sees(page, f"Score {await figure(phone, 'Score').inner_text()}")
    assert await page.evaluate(_BUTTONS) == places
    await check_fit(phone)
    await button(phone, "Pause").tap()
    await phone.sees("Paused")
    await phone.tap("Go on")
    await expect(figure(phone, "Run")).to_be_visible()


@SIZES
async def test_the_arena_is_played_and_talked_in(start_site, open_page, size):
    site = await start_site()
    phone = await Phone.open(open_page, site, "/?door=quake", size)
    page = phone.page
    await phone.tap("Arena")
    await expect(figure(phone, "Health")).to_have_text("100")
    await expect(page.locator("#escape")).to_be_hidden()
    await check_fit(phone)
    keys = page.locator("#action-keys")
    await button(phone, "fire up").tap()
    for _ in range(50):
        if "Shotgun 25" in await keys.text_content():
            await site.board.advance(0.1)
    await expect(keys).not_to_contain_text("Shotgun 25")
    await button(phone, "Shotgun").tap()
    await play_until(site, keys, "Hook")
    await button(phone, "More").tap()
    await button(phone, "talk").tap()
    await play_until(site, keys, "Send")
    await expect(page.locator("#field")).to_have_attribute("inputmode", "text")
    await page.keyboard.insert_text("hi")
    await play_until(site, page.locator("#news"), "Say: hi_")
    await button(phone, "Send").tap()
    await play_until(site, page.locator("#news"), "guest#1: hi")
    await button(phone, "console").tap()
    await play_until(site, page.locator("#page"), "Console")
    await phone.write("rules")
    await site.board.advance(0.5)
    await phone.tap("Run")
    await play_until(site, page.locator("#page"), "Richest after 5 minutes")
    await phone.tap("Close")
    await play_until(site, page.locator("#left-pad"), "run")
    await expect(button(phone, "run up")).to_be_visible()


async def test_the_lesson_is_played_with_two_thumbs_and_its_view_follows(start_site, open_page):
    site = await start_site()
    phone = await Phone.open(open_page, site, "/?door=quake")
    await phone.tap("First lesson")
    await expect(phone.page.locator("#news")).to_contain_text("1/5 Hold right on the run pad")
    left, *_ = await area_of(phone)
    await check_fit(phone)
    await hold(phone, "run right", "fire up")
    await play_until(site, phone.page.locator("#news"), "2/5")
    await site.board.advance(1)
    await expect(phone.page.locator(".pad .held")).to_have_count(2)
    assert (await area_of(phone))[0] > left


async def test_the_lesson_has_the_consoles_page(start_site, open_page):
    site = await start_site()
    phone = await Phone.open(open_page, site, "/?door=quake")
    await phone.tap("First lesson")
    await expect(figure(phone, "Health")).to_be_visible()
    await phone.page.keyboard.press("~")
    await play_until(site, phone.page.locator("#page"), "Console")
    await expect(phone.page.locator("#entry")).to_be_visible()


async def test_a_replay_has_named_buttons_and_a_tap_zooms_it(site, open_page):
    await score(site.board, "ann", 3)
    phone = await Phone.open(open_page, site, size=SMALL)
    await phone.tap("Hiscores")
    await phone.tap("Replay")
    await expect(phone.page.locator("#news")).to_contain_text("A replay of ann's game")
    await button(phone, "Pause").tap()
    await expect(figure(phone, "Speed")).to_have_text("paused")
    await check_fit(phone)
    picture = phone.page.locator("#action")
    await expect(picture).to_have_attribute("data-area", re.compile(r" 80\.000 "))
    await picture.tap()
    await expect(picture).to_have_attribute("data-area", re.compile(r" 36\.000 "))
    await button(phone, "Back").tap()
    await phone.sees("Hiscores")


def pointing_door(asked):
    """Its close-up is far from the screen's corner, and it writes what it is sent."""

    async def play(visit):
        heard = ["nothing"]

        def describe():
            asked.append(visit.medium)
            if heard[-1] == "!":
                raise ValueError("a bug")
            keys = [Choice("Break", "!")]
            return close_up("A field", Box(50, 10, 20, 10), [("Heard", heard[-1])], keys=keys)

        visit.description = describe
        visit.bindings = [Binding("!", "break")]
        visit.screen.target(Box(0, 0, 80, 23))
        while True:
            visit.screen.write(0, 0, f"heard {heard[-1]}")
            key = await visit.key()
            heard.append(f"{key.x},{key.y}" if hasattr(key, "x") else key)

    return Door(name="field", title="Field", play=play)


async def test_a_tap_on_a_close_up_is_a_click_on_its_cell(start_site, open_page):
    site = await start_site(doors=[pointing_door([])])
    phone = await Phone.open(open_page, site, "/?door=field")
    await phone.tap("Play")
    await expect(figure(phone, "Heard")).to_have_text("nothing")
    await expect(phone.page.locator(".pad button")).to_have_count(0)
    x, y, columns, rows = await area_of(phone)
    box = await phone.page.locator("#action").bounding_box()
    assert 2 * rows / columns == pytest.approx(box["height"] / box["width"], abs=0.01)
    place = {"x": (52.5 - x) / columns * box["width"], "y": (18.5 - y) / rows * box["height"]}
    await phone.page.locator("#action").tap(position=place)
    await expect(figure(phone, "Heard")).to_have_text("52,18")


async def test_more_has_the_sound_and_a_way_to_forbid_watching(start_site, open_page):
    site = await start_site(doors=[pointing_door([])])
    phone = await Phone.open(open_page, site, "/?door=field")
    await phone.tap("Play")
    await button(phone, "Sound on").tap()
    await expect(button(phone, "Sound off")).to_be_visible()
    watcher = await site.board.member("ann")
    watcher.type("w")
    await watcher.sees("guest#1")
    watcher.type("\r")
    await button(phone, "Forbid watching").tap()
    await watcher.sees("does not want to be watched")


async def test_a_description_that_fails_leaves_the_cells_which_zoom(start_site, open_page, caplog):
    site = await start_site(doors=[pointing_door([])])
    phone = await Phone.open(open_page, site, "/?door=field")
    page = phone.page
    await phone.tap("Play")
    await button(phone, "Break").tap()
    await button(phone, "Zoom").tap()
    assert (await page.locator("#screen canvas").bounding_box())["width"] == 640
    await page.locator("#screen").evaluate("screen => screen.scrollTo(80, 0)")
    await page.locator("#screen").tap(position={"x": 20, "y": 40})
    await sees(page, "heard 12,2")
    await phone.check("zoomed cells")
    assert "a close-up failed" in caplog.text
    caplog.clear()


async def test_a_caller_with_cells_is_never_described(start_site):
    asked = []
    site = await start_site(doors=[pointing_door(asked)])
    line = await site.guest()
    await line.type("1\ra")
    await line.sees("heard a")
    assert not asked
    assert "close_up" not in line.told


def test_a_close_up_stays_on_the_screen_and_has_limits():
    assert close_up("", Box(70, -3, 20, 40))[0].area == Box(60, 0, 20, 23)
    with pytest.raises(ValueError, match="at most 6 figures"):
        close_up("", Box(0, 0, 20, 10), [("Lives", "3")] * 7)
