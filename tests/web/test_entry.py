"""The ways in, in Chromium: the forms, staying signed in, calling back, and dropped files."""

import shutil

import pytest
from playwright.async_api import expect

from tests.support.board import MENU, PASSWORD
from tests.web.client import WEB, sees, sign_in
from tests.web.phone import Phone

TODAY = "The daily challenges"
FIRST_PAGE_BYTES = 200_000
DROP = """(names) => {
  const dataTransfer = new DataTransfer();
  for (const name of names) dataTransfer.items.add(new File(["no track"], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


async def fill_sign_up(page, handle):
    form = page.get_by_role("form", name="Sign up")
    await form.get_by_label("Handle").fill(handle)
    await form.get_by_label("Password").fill(PASSWORD)
    await form.get_by_label("Once more").fill(PASSWORD)
    await form.get_by_role("button", name="Sign up").click()


def keep_port(site):
    site.board.data.settings.write_text(WEB.replace("= 0", f"= {site.port}"))


async def test_a_phone_stays_signed_in_is_one_tap_from_a_daily_and_logs_out(site, open_page):
    phone = await Phone.open(open_page, site, "")
    page = phone.page
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    await page.goto("/")
    await expect(page.get_by_role("link", name="call by SSH or telnet")).to_be_in_viewport()
    await expect(page.get_by_role("link", name="Play as a guest")).to_be_in_viewport()
    await expect(page.get_by_label("Stay signed in").first).not_to_be_checked()
    await sign_in(site, page, stay=True)
    assert await page.evaluate("document.cookie") == ""
    assert not any("sesame" in address for address in addresses)
    await page.close()
    await site.board.skip(86400)
    tomorrow = Phone(await page.context.new_page())
    await tomorrow.page.goto("/")
    await tomorrow.tap("Counter")
    await tomorrow.sees("Start it?")
    await tomorrow.page.locator("#more summary").tap()
    await tomorrow.page.locator("#more").get_by_role("button", name="Log out").tap()
    await expect(tomorrow.page.get_by_role("form", name="Log in")).to_be_visible()
    assert not await page.context.cookies()
    await site.board.until(lambda: not site.board.inner.nodes)


async def test_two_tabs_and_a_terminal_take_the_call_only_when_asked(site, open_page):
    first = await open_page(site)
    await sign_in(site, first, stay=True)
    second = await first.context.new_page()
    await second.goto("/")
    await sees(second, TODAY)
    await sees(first, "You have called from somewhere else")
    await first.get_by_role("button", name="Call again").click()
    await sees(second, "You have called from somewhere else")
    # The line drops, and the member calls by telnet before the page has called back.
    await first.context.set_offline(True)
    (node,) = site.board.inner.nodes
    node.terminal.connection.abort()
    await site.board.member("ann", lands_on=TODAY)
    await first.context.set_offline(False)
    await expect(first.get_by_role("status")).to_contain_text("You are on from somewhere else")
    assert node.credentials.transport == "telnet"


async def test_a_stranger_follows_a_link_to_a_challenge_and_signs_up_on_the_way(site, open_page):
    phone = await Phone.open(open_page, site, "/today/counter")
    await fill_sign_up(phone.page, "guest")
    await expect(phone.page.get_by_role("alert")).to_contain_text("reserved")
    await fill_sign_up(phone.page, "newcomer")
    await phone.sees("Start it?")
    assert phone.page.url == f"{site.url}/"


async def test_a_guest_can_log_in_or_sign_up(site, open_page):
    page = await open_page(site)
    await page.goto("/?door=counter")
    await sees(page, "A counter by nobody")
    await page.keyboard.type("\n++")
    await sees(page, "count 2")
    await page.locator("summary", has_text="Sign up").click()
    await fill_sign_up(page, "newcomer")
    await expect(page.locator("#signed-in")).to_have_text("Logged in as newcomer.")
    await sees(page, "count 2")
    await page.get_by_role("button", name="Log out").click()
    await page.get_by_role("link", name="Play as a guest").click()
    await sees(page, MENU)
    await page.get_by_role("link", name="Log in or sign up").click()
    await page.get_by_label("Handle").fill("newcomer")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await sees(page, TODAY)


async def test_after_a_restart_the_page_calls_back_and_a_guest_is_told_why(site, open_page):
    member = await open_page(site)
    await sign_in(site, member, stay=True)
    guest = await open_page(site)
    await guest.goto("/?door=")
    await sees(guest, MENU)
    keep_port(site)
    await site.board.stop()
    await expect(member.get_by_role("status")).to_contain_text("Calling back")
    await site.board.start()
    await expect(guest.get_by_role("status")).to_contain_text("the board was restarted")
    await expect(guest.get_by_role("form", name="Log in")).to_be_visible()
    await site.board.until(lambda: site.board.inner.nodes)
    await sees(member, TODAY)


async def test_a_guest_who_was_away_too_long_is_told_so(site):
    guest = await site.guest()
    await site.drop(guest)
    await site.board.skip(62)
    await (await site.dial(token=guest.token)).sees("you were away too long")


async def test_a_door_s_link_asks_before_it_leaves_a_match(site):
    line = await site.dial(door="race")
    await line.sees("Enter play")
    await line.type("\r")
    await line.sees("Press Enter to start")
    await line.type("\r")
    await line.until(lambda: "Press Enter to start" not in line.text)
    line = await site.dial(token=line.token, door="counter")
    await line.sees("Leave the")
    (node,) = site.board.inner.nodes
    assert node.display.door == "race"
    # A no is to the link too, which must not open later.
    for key in "n", "ctrl+x", "y":
        await line.send("press", key=key)
    await site.board.settle()
    assert (node.display.activity, node.display.door) == (MENU, None)


async def test_each_dropped_file_is_answered_in_view(start_site, open_page, tmp_path):
    site = await start_site()
    page = await open_page(site)
    await sign_in(site, page)
    status = page.get_by_role("status")
    await page.evaluate("scrollTo(0, 1e5)")
    await page.evaluate(DROP, ["one.txt", "two.txt"])
    await expect(status).to_contain_text("two.txt was not taken")
    await expect(status).to_contain_text("one.txt was not taken")
    await expect(status).to_be_in_viewport()
    # Only the browser itself can make a drop of a folder.
    (folder := tmp_path / "tracks").mkdir()
    browser = await page.context.new_cdp_session(page)
    drag = {
        "x": 20,
        "y": 200,
        "data": {"items": [], "files": [str(folder)], "dragOperationsMask": 1},
    }
    for kind in "dragEnter", "dragOver", "drop":
        await browser.send("Input.dispatchDragEvent", drag | {"type": kind})
    await expect(status).to_have_text("tracks was not sent: it is a folder, or can't be read.")
    (node,) = site.board.inner.nodes
    assert node.terminal
    node.life.end("")
    await page.get_by_role("button", name="Call again").wait_for()
    await page.evaluate(DROP, ["late.txt"])
    await expect(status).to_have_text("late.txt was not sent: the line is down.")


async def test_a_download_s_address_outlives_the_click(site, open_page):
    page = await open_page(site)
    await page.add_init_script("window.revoked = 0; URL.revokeObjectURL = () => window.revoked++")
    await page.goto("/?door=")
    await sees(page, MENU)
    (node,) = site.board.inner.nodes
    async with page.expect_download():
        node.terminal.save_file("a.txt", "words")
    assert await page.evaluate("window.revoked") == 0


async def test_it_can_be_installed_and_the_first_page_is_light(start_site, chromium, tmp_path):
    if not (whole_browser := shutil.which("chromium")):
        pytest.skip("only Chromium's shell is installed")
    site = await start_site()
    # Playwright's usual windows are private, and nothing can be installed from those.
    async with await chromium.browser_type.launch_persistent_context(
        tmp_path / "profile", executable_path=whole_browser
    ) as profile:
        page = await profile.new_page()
        await page.goto(site.url, wait_until="networkidle")
        sizes = await page.evaluate(
            "performance.getEntries().map((each) => each.transferSize ?? 0)"
        )
        assert 0 < sum(sizes) < FIRST_PAGE_BYTES
        browser = await profile.new_cdp_session(page)
        assert not (await browser.send("Page.getInstallabilityErrors"))["installabilityErrors"]
        await page.goto(f"{site.url}/robots.txt")
        assert (await browser.send("Page.getInstallabilityErrors"))["installabilityErrors"]
