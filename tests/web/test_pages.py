"""The page view of a call: what a tap can and can't do, fields, the two views, and a listener."""

import os
import random
import re
from dataclasses import replace

from markupsafe import Markup
from playwright.async_api import expect

from bbs.doors.kit import Door
from bbs.ui import Binding, Medium, Paragraph
from tests.support.board import MENU
from tests.support.doors import COUNTER, TOYS
from tests.web.client import MARKUP, sees, sign_in
from tests.web.phone import Phone, serious_faults

FIRST_PAGE_BYTES = 200_000


class Reader:
    """The page view with no browser, so that a tap can be held back until it is stale."""

    def __init__(self, line):
        self.line = line
        self.serial = 0

    @classmethod
    async def member(cls, site, handle, keys=""):
        line = await site.member(handle)
        await line.send("view", html=True)
        await line.type(keys)
        return cls(line)

    @property
    def page(self):
        return self.line.told.get("page", {})

    @property
    def html(self):
        return self.page.get("html", "") + self.page.get("keys", "")

    async def sees(self, words):
        await self.line.until(lambda: words in Markup(self.html).striptags())

    async def act(self, words):
        """The name of the first button or row that has these words."""
        await self.sees(words)
        found = re.findall(r'<(button|tr) [^>]*data-act="(\w+)"(.*?)</\1>', self.html, re.DOTALL)
        return next(act for _, act, inside in found if words in inside)

    async def send(self, *acts, text=None):
        for act in acts:
            self.serial += 1
            await self.line.send("tap", act=act, serial=self.serial, text=text)
        await self.line.until(lambda: self.page["serial"] == self.serial)

    async def tap(self, words, text=None):
        await self.send(await self.act(words), text=text)


async def test_a_second_tap_does_nothing_on_the_page_that_the_first_opened(site):
    ann = await Reader.member(site, "ann", "1")
    daily = await ann.act("Daily")
    # Y opens the daily's card, where Y would use up the one try.
    await ann.send(daily, daily, daily)
    await site.board.settle()
    await ann.sees("only your first try counts")
    assert "count 0" not in ann.line.text


async def test_a_row_is_found_where_it_has_moved_to(site):
    bob = await site.board.member("bob")
    bob.type("owfirst line\r")
    ann = await Reader.member(site, "ann", "owmine\r")
    await ann.sees("mine")
    older = await ann.act("first line")
    bob.type("wsecond line\r")
    await ann.sees("second line")
    await ann.send(older)
    assert re.search(r'<tr class="chosen"(?:(?!</tr>).)*first line', ann.html)


async def test_a_text_that_is_too_long_is_refused_and_nothing_is_sent(site):
    ann = await Reader.member(site, "ann", "adraft")
    await ann.tap("Say", text="x" * 161)
    assert "161 characters" in ann.page["notice"]
    await ann.sees("Nobody has spoken yet")
    await ann.tap("Say", text=MARKUP)
    await ann.sees(MARKUP)
    assert "<script" not in ann.html


async def test_a_long_list_comes_in_leaves_and_is_searched_as_it_is_typed(start_site):
    doors = [replace(COUNTER, name=f"d{n}", title=f"Room {n:02}", position=n) for n in range(45)]
    site = await start_site(doors=doors)
    ann = await Reader.member(site, "ann")
    await ann.tap("All 45 doors")
    await ann.sees("Room 29")
    assert "Room 30" not in ann.html
    await ann.tap("Later rows")
    await ann.tap("Room 44", text="room 4")
    await ann.sees("A counter by nobody")
    assert ann.page["title"] == "Room 44"


async def test_a_description_that_fails_leaves_its_caller_the_cells(start_site, caplog):
    async def play(visit):
        visit.description = lambda: 1 / 0
        visit.screen.write(0, 0, "still playing")
        await visit.key()

    site = await start_site(doors=[Door(name="odd", title="Odd", play=play)])
    ann = await Reader.member(site, "ann", "1")
    await ann.tap("Play")
    assert ann.page["cells"]
    await ann.line.sees("still playing")
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_caller_who_has_cells_is_sent_no_page(site):
    line = await site.member("ann")
    await line.type("a")
    await line.sees("Enter say")
    await line.send("tap", act="0", text="hello")
    await line.type("hi\r")
    await line.sees("ann: hi")
    assert "page" not in line.told


async def test_a_monkey_taps_whatever_is_offered(start_site):
    """The board fails the test if it logs a traceback, as it does for a page that fails."""
    dice = random.Random(os.environ.get("BBS_MONKEY_SEED", "pages"))
    site = await start_site()
    await site.board.add_member("bob")
    ann = await Reader.member(site, "ann")
    await ann.sees(MENU)
    titles = set()
    for tap in range(10 * int(os.environ.get("BBS_MONKEY_BURSTS", "15"))):
        titles.add(ann.page["title"])
        offered = re.findall(r'data-act="(\w+)"(?![^/]*/kbd><strong>Goodbye)', ann.html)
        if ann.page["cells"] or not offered or tap % 8 == 0:
            await ann.line.send("press", key="ctrl+x")
            await site.board.advance(0.2)
            await ann.send("nothing, but a page comes back")
        else:
            text = dice.choice(["", "bob", MARKUP, "שלום\n\t", "x" * 999])
            await ann.send(dice.choice(offered), text=text if "data-field" in ann.html else None)
    assert len(titles) > 10


async def test_a_handle_on_the_site_s_doormat_leads_to_its_card(site):
    ann = await site.board.member("ann")
    ann.type("1\r+af")
    await ann.sees("Your rank")
    await site.board.advance(2)
    doormat = (await site.get("/")).partition('class="lately"')[2].partition("</ul>")[0]
    assert 'href="/members/ann"' in doormat


async def test_typing_outlasts_updates_a_dropped_line_and_the_other_view(site, open_page):
    phone = await Phone.open(open_page, site)
    page = phone.page
    await phone.tap("Chat room")
    entry = page.locator("#entry")
    await entry.press_sequentially("my password ")
    (bob := await site.board.member("bob")).type("ahello\r")
    await phone.sees("hello")
    await page.keyboard.insert_text("שלום")
    await expect(entry).to_have_value("my password שלום")
    await expect(entry).to_have_attribute("type", "text")
    node = next(iter(site.board.inner.nodes))
    lost = node.terminal
    lost.connection.abort()
    await site.board.until(lambda: node.terminal not in (None, lost))
    bob.type("again\r")
    await phone.sees("again")
    await expect(entry).to_have_value("my password שלום")
    await phone.tap("More")
    await phone.tap("80 columns")
    await sees(page, "my password")
    await site.board.until(lambda: node.medium is Medium.CELLS)
    await page.reload()
    await page.get_by_role("button", name="Pages").tap()
    await entry.press("Enter")
    await bob.sees("guest#1: my password")
    await expect(entry).to_have_value("")


async def test_a_double_tap_does_not_press_what_has_come_under_the_finger(site, open_page):
    phone = await Phone.open(open_page, site, "/?door=counter")
    await phone.sees("A counter by nobody")
    await phone.page.evaluate("""() => {
      window.keepsFresh = true;
      const tap = (words) => [...document.querySelectorAll("#pages [data-act]")]
        .find((target) => target.textContent.includes(words))
        ?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
      new MutationObserver((_, observer) => {
        if (tap("Card") || tap("Tables")) { window.tappedTwice = true; observer.disconnect(); }
      }).observe(document.querySelector("#pages"), { childList: true, subtree: true });
    }""")
    await expect(phone.page.locator("[data-fresh]")).to_have_count(0)
    await phone.tap("Hiscores")
    await phone.sees("Guests aren't ranked")
    await expect(phone.page.locator("[data-fresh]")).to_have_count(0)
    assert await phone.page.evaluate("window.tappedTwice")
    assert "Which door?" not in await phone.text()


async def test_a_double_tap_on_menu_does_not_give_up_a_match(start_site, open_page):
    site = await start_site()
    phone = await Phone.open(open_page, site, "/?door=worldbar")
    await phone.tap("Lobby")
    await phone.tap("Open your own")
    await phone.tap("Computer")
    await phone.tap("Random Rita")
    await phone.tap(re.compile("^Start$"))
    await site.board.advance(1)
    await phone.page.locator("#to-menu").evaluate("(button) => [button.click(), button.click()]")
    await phone.tap(re.compile("^no$"))
    (node,) = site.board.inner.nodes
    assert node.display.door == "worldbar"


async def test_a_game_with_no_content_is_cells_and_the_browser_s_back_leaves_it(site, open_page):
    phone = await Phone.open(open_page, site)
    await phone.tap("Counter")
    await phone.tap("Play")
    await expect(phone.page.locator("#screen")).to_be_visible()
    await sees(phone.page, "count 0")
    await phone.back()
    await expect(phone.target("Counter")).to_be_visible()
    await phone.page.evaluate("history.back()")
    await expect(phone.page).to_have_url("about:blank")


async def test_a_screen_reader_on_a_desktop_hears_each_change_once(start_site, open_page):
    site = await start_site(doors=TOYS)
    page = await open_page(site)
    await page.goto("/?door=")
    await sees(page, MENU)
    await page.get_by_role("button", name="Pages").press("Enter")
    await expect(page.get_by_role("heading", name=MENU)).to_be_focused()
    await page.keyboard.press("a")
    await expect(page.get_by_label("Your line")).to_be_focused()
    bob = await site.board.member("bob")
    changes = page.locator("#changes")
    for line in ("first", "second"):
        bob.type(f"{line}\r" if line == "second" else f"a{line}\r")
        await expect(changes).to_contain_text(f"bob {line}")
    await expect(changes).to_have_text("12:00 bob second.")
    assert not await serious_faults(page)
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("heading", name=MENU)).to_be_focused()


async def test_a_listener_hears_what_changed_besides_what_was_said(start_site, open_page):
    async def play(visit):
        lines = ["The lamp is off.", "Your turn"]
        visit.description = lambda: [Paragraph(line) for line in lines]
        visit.bindings = [Binding("l", "light it")]
        await visit.key()
        lines[:] = "The lamp is on.", "Ann's turn"
        visit.say("Click. The lamp is on.")
        await visit.key()

    site = await start_site(doors=[Door(name="lamp", title="Lamp", play=play)])
    phone = await Phone.open(open_page, site, "/?door=lamp")
    await phone.tap("Play")
    await phone.tap("Light it")
    await expect(phone.page.locator("#said")).to_have_text("Click. The lamp is on.")
    await expect(phone.page.locator("#changes")).to_have_text("Ann's turn.")


async def test_a_hidden_tab_s_title_says_what_waits(site, open_page):
    page = await open_page(site)
    await sign_in(site, page)
    title = await page.title()
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    await page.evaluate(hide, True)
    (await site.board.member("bob")).type("lw\rTea at four?\ty")
    await expect(page).to_have_title(f"(1) A letter from bob: Tea at four? · {title}")
    await page.evaluate(hide, False)
    await expect(page).to_have_title(title)


async def test_the_first_page_is_light(start_site, open_page):
    site = await start_site()
    phone = await Phone.open(open_page, site, "/")
    await phone.page.get_by_role("contentinfo").scroll_into_view_if_needed()
    await phone.page.wait_for_load_state("networkidle")
    fetched = await phone.page.evaluate("""["navigation", "resource"]
      .flatMap((kind) => performance.getEntriesByType(kind))
      .map((each) => [each.name, each.transferSize])""")
    assert any(name.endswith("/pages.js") and size for name, size in fetched)
    assert all(name.startswith(site.url) for name, _ in fetched)
    assert sum(size for _, size in fetched) < FIRST_PAGE_BYTES
