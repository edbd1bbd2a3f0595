"""The forms, and staying signed in, as a browser's requests."""

import contextlib
import html
import logging
import re
import sqlite3
import zipfile
from dataclasses import replace

import aiohttp
import pytest

from bbs.store import StoreError, users
from bbs.store.people import sign_ins
from tests.support.board import MENU, PASSWORD
from tests.support.doors import COUNTER, TOYS
from tests.web.client import BEHIND_A_PROXY, MARKUP, WEB, Line, Site, forwarded

TODAY = "The daily challenges"
PROMPT = "Handle:"
DAY = 86400
FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"


class Browser:
    """Keeps its cookies whatever their age or flags, as a thief would."""

    def __init__(self, site, headers=None, key="its own key"):
        self.site = site
        self.headers = {"User-Agent": FIREFOX} | (headers or {})
        self.key = key
        self.cookies = {}
        self.last_set = {}

    def _headers(self, origin=None):
        jar = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return self.headers | {"Cookie": jar, "Origin": origin or self.site.origin(self.headers)}

    def _keep(self, response):
        self.last_set = dict(response.cookies)
        for name, cookie in response.cookies.items():
            self.cookies.pop(name, None)
            if cookie.value:
                self.cookies[name] = cookie.value

    async def post(self, path, status=303, origin=None, **fields):
        """Where it is sent on to, or else the page. With no `status`, a refusal will do."""
        options = {"headers": self._headers(origin), "allow_redirects": False}
        data = {"browser": self.key} | fields
        async with self.site.session.post(self.site.url + path, data=data, **options) as response:
            page = html.unescape(await response.text())
            assert response.status == status if status else response.status < 500, page
            self._keep(response)
            return response.headers.get("Location", page)

    async def log_in(self, handle="ann", status=303, **fields):
        return await self.post(
            "/login", status, **{"handle": handle, "password": PASSWORD} | fields
        )

    async def sign_up(self, handle="new", status=303, **fields):
        typed = {"handle": handle, "password": PASSWORD, "again": PASSWORD} | fields
        return await self.post("/signup", status, **typed)

    async def open(self, path="/call", origin=None):
        headers = self._headers(origin)
        socket = await self.site.session.ws_connect(self.site.url + path, headers=headers)
        self._keep(socket._response)
        self.site.lines.append(Line(socket))
        return self.site.lines[-1]

    async def call(self, sees=TODAY, **hello):
        line = await self.open()
        with contextlib.suppress(ConnectionError):
            await line.send("hello", **{"browser": self.key} | hello)
        await line.sees(sees)
        return line

    def copy(self, headers=None, key=None):
        other = Browser(self.site, headers or self.headers, key or self.key)
        other.cookies = dict(self.cookies)
        return other


async def hang_up(board):
    for node in board.inner.nodes:
        node.life.end("")
    await board.until(lambda: not board.inner.nodes)


async def signed_in(site, handle="ann", headers=None, sysop=False):
    """A browser that has logged in, stayed, and hung up."""
    await site.board.add_member(handle, sysop)
    browser = Browser(site, headers)
    await browser.log_in(handle, stay="on")
    await browser.call()
    await hang_up(site.board)
    return browser


async def stored(board):
    return await board.store.read(lambda db: len(db.execute("SELECT * FROM sign_ins").fetchall()))


@pytest.fixture
async def proxied(start_site):
    return await start_site(BEHIND_A_PROXY, doors=TOYS)


async def test_a_form_without_the_tick_opens_one_call_and_nothing_is_kept(site):
    await site.board.add_member("ann")
    browser = Browser(site)
    assert await browser.log_in(" ANN ") == "/"
    thief = browser.copy()
    line = await browser.call()
    assert (line.told["token"]["member"], line.told["token"]["stays"]) == ("ann", False)
    assert not browser.cookies
    assert not await stored(site.board)
    await thief.call(PROMPT)
    await browser.call(token=line.token)


async def test_a_pass_lasts_a_minute(site):
    await site.board.add_member("ann")
    await (browser := Browser(site)).log_in()
    await site.board.skip(60)
    await browser.call(PROMPT)


async def test_the_cookie_s_flags_and_that_no_secret_is_stored_or_logged(proxied, caplog):
    caplog.set_level(logging.DEBUG, "bbs")
    for scheme, prefix in ("http", ""), ("https", "__Host-"):
        browser = await signed_in(proxied, scheme, forwarded("192.0.2.1", scheme))
        cookie = browser.last_set[f"{prefix}latchkey-{proxied.port}"]
        assert (cookie["httponly"], cookie["samesite"], cookie["domain"]) == (True, "Strict", "")
        assert (int(cookie["max-age"]), bool(cookie["secure"])) == (90 * DAY, scheme == "https")
        dump = await proxied.board.store.read(lambda db: "".join(db.iterdump()))
        for secret in cookie.value, PASSWORD, browser.key:
            assert secret not in dump + caplog.text
            assert secret.encode().hex() not in dump.lower()


async def test_it_outlives_a_restart_and_lasts_ninety_days_from_its_last_use(site):
    browser = await signed_in(site)
    await site.board.restart()
    browser.cookies = {
        f"latchkey-{site.board.inner.ports['http']}": value for value in browser.cookies.values()
    }
    browser.site = Site(site.board, site.session)
    browser.site.lines = site.lines
    for _ in range(2):
        await site.board.skip(89 * DAY)
        await browser.call()
        await hang_up(site.board)
    await site.board.skip(90 * DAY)
    await browser.call(PROMPT)
    await site.board.store.write(sign_ins.forget_old, site.board.inner.calendar.now())
    assert not await stored(site.board)


async def test_no_other_site_can_use_it(proxied):
    browser = await signed_in(proxied, headers=forwarded("192.0.2.1"))
    other_port = f"https://127.0.0.1:{proxied.port + 1}"
    for origin in "https://example.org", other_port, proxied.url, "null":
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await browser.open(origin=origin)
        await browser.post("/logout", 403, origin)
        await browser.log_in(status=403, origin=origin)
        await browser.sign_up(status=403, origin=origin)
    telnet = await proxied.session.ws_connect(proxied.url + "/telnet", headers=browser._headers())
    await proxied.board.advance(5)
    heard = b""
    while b"Handle:" not in heard:
        heard += await telnet.receive_bytes(timeout=10)
    await telnet.close()
    assert not proxied.board.inner.nodes
    await browser.call()


async def test_a_cookie_needs_the_browser_s_key_or_its_last_address(proxied):
    browser = await signed_in(proxied, headers=forwarded("192.0.2.1"))
    # A server on another port of the host is sent the cookie, but can't read the key.
    await browser.copy(forwarded("198.51.100.1"), "a guess").call(PROMPT)
    await browser.copy(forwarded("192.0.2.2")).call()
    await browser.copy(forwarded("192.0.2.2"), "made after the old was cleared").call()
    await proxied.board.settle()
    await browser.copy(forwarded("192.0.2.3"), "made after the old was cleared").call()


@pytest.mark.parametrize(
    ("command", "undoing"),
    [
        ("users reset ann", ""),
        ("users lock ann", "users unlock ann"),
        ("bans add ann", "bans remove ann"),
        ("users delete ann --yes", "users add ann"),
    ],
)
async def test_the_sysop_s_acts_end_it_for_good(site, command, undoing):
    browser = await signed_in(site)
    line = await browser.call()
    for words in filter(None, [command, undoing]):
        result = await site.board.command(*words.split(), stdin=f"{PASSWORD}\n" * 2)
        assert result.exit_code == 0, result.output
        await site.board.advance(2)
    await line.hangs_up()
    await browser.call(PROMPT, token=line.token)


async def test_a_new_password_ends_it(site):
    browser = await signed_in(site)
    ann = await site.board.member("ann")
    ann.type(f"sp{PASSWORD}\rsomething else\rsomething else\r")
    await ann.sees("no browser stays signed in")
    await browser.call(PROMPT)


async def test_logging_out_ends_it_and_its_call_in_any_tab(site):
    browser = await signed_in(site)
    thief = browser.copy()
    line = await browser.call()
    await browser.post("/logout")
    await line.sees("You have logged out.")
    assert not browser.cookies
    await thief.call(PROMPT, token=line.token)
    await browser.log_in()
    line = await browser.call()
    await browser.post("/logout", token=line.token)
    await line.sees("You have logged out.")


async def test_logging_in_again_replaces_the_browser_s_earlier_sign_in(site):
    browser = await signed_in(site)
    earlier = browser.copy()
    line = await browser.call()
    await site.board.add_member("bob")
    await browser.log_in("bob")
    assert (await browser.call(token=line.token)).told["token"]["member"] == "bob"
    await earlier.call(PROMPT)
    assert [node.caller.handle for node in site.board.inner.nodes] == ["bob"]


async def test_settings_lists_and_ends_them_from_a_terminal(site):
    phone = await signed_in(site)
    laptop = await signed_in(site, headers={"User-Agent": f"{MARKUP} Chrome Safari Windows"})
    await signed_in(site, "bob")
    ann = await site.board.member("ann")
    ann.type("sn")
    await ann.sees("Firefox on Android")
    await ann.sees("Chrome on Windows")
    ann.type("\ry")
    await ann.sees("Signed out.")
    await laptop.call(PROMPT)
    line = await phone.call("Firefox on Android")
    await line.type("ay")
    await line.sees("You have logged out.")
    await phone.call(PROMPT)
    assert await stored(site.board) == 1


async def test_settings_lists_and_ends_them_in_plain_text(site):
    await signed_in(site)
    caller = await site.board.dial_plain()
    await caller.enter("ann", PASSWORD)
    assert "Firefox on Android" in await caller.enter("s", "n")
    assert "No browser is signed in" in await caller.enter("1", "yes")
    assert not await stored(site.board)


async def test_the_eleventh_browser_ends_the_one_unused_for_longest(site):
    first, second = await signed_in(site), await signed_in(site)
    await site.board.skip(5)
    await first.call()
    await site.board.settle()
    for _ in range(sign_ins.MAX_PER_MEMBER - 1):
        await Browser(site).log_in(stay="on")
    assert await stored(site.board) == sign_ins.MAX_PER_MEMBER
    await second.call(PROMPT)
    await first.call()


async def test_it_never_gives_a_sysop_s_rights(proxied):
    board = proxied.board
    await board.add_member("root", sysop=True)
    plain = Browser(proxied, forwarded("192.0.2.1", "http"))
    assert "A sysop logs in by SSH" in await plain.log_in("root", 403, stay="on")
    browser = Browser(proxied, forwarded("192.0.2.1"))
    await browser.log_in("root", stay="on")
    line = await browser.call()
    await line.type("q!")
    await line.sees("Nodes: ")
    # By the cookie, into the node that has the console open, and then by that line's token.
    line = await browser.call(MENU)
    line = await browser.call(MENU, token=line.token)
    await board.command("users", "level", "root", "20")
    await board.advance(2)
    (node,) = board.inner.nodes
    assert not node.caller.member.sysop
    await line.type("!")
    await line.sees("must log in with their password")
    # An SSH key would bring the rights with it.
    await line.type("sk\rnot it\r")
    await line.sees("No key was added.")
    await hang_up(board)
    await browser.call()
    assert not next(iter(board.inner.nodes)).caller.member.sysop
    console = await board.member("root", sysop=True, lands_on=TODAY)
    console.type("q!")
    await console.sees("Nodes: ")


async def test_a_sysop_s_cookie_does_not_follow_them_into_a_door_above_their_level(start_site):
    site = await start_site(f"{BEHIND_A_PROXY}[doors.counter]\nlevel = 200", doors=TOYS)
    browser = await signed_in(site, "root", forwarded("192.0.2.1"), sysop=True)
    root = await site.board.member("root", sysop=True)
    root.type("1\r")
    await root.sees("count 0")
    await browser.call()
    assert not next(iter(site.board.inner.nodes)).display.door


async def test_a_restore_brings_none_back(site, tmp_path):
    await signed_in(site)
    board = site.board
    made, by_hand = tmp_path / "made.zip", tmp_path / "by-hand.zip"
    assert (await board.command("backup", made)).exit_code == 0
    assert await stored(board) == 1
    await board.stop()
    with zipfile.ZipFile(by_hand, "w") as archive:
        archive.write(board.data.database, "bbs.db")
    with zipfile.ZipFile(made) as archive:
        unpacked = archive.extract("bbs.db", tmp_path / "unpacked")
    assert (await board.command("restore", by_hand, stdin="y\n")).exit_code == 0
    for path in unpacked, board.data.database:
        with contextlib.closing(sqlite3.connect(path)) as db:
            counts = "SELECT (SELECT count(*) FROM users), (SELECT count(*) FROM sign_ins)"
            assert db.execute(counts).fetchone() == (1, 0)


async def test_the_newest_tab_has_the_call_and_no_page_takes_it_unasked(site):
    browser = await signed_in(site)
    first = await browser.call()
    await first.type("q1\r+")
    await first.sees("count 1")
    second = await browser.call("count 1")
    await first.sees("You have called from somewhere else")
    await site.drop(second)
    terminal = await site.board.member("ann", lands_on="count 1")
    await browser.call("You are on from somewhere else", token=second.token, unasked=True)
    terminal.type(" +")
    await terminal.sees("count 2")
    await browser.call("count 2")
    assert len(site.board.inner.nodes) == 1


async def test_a_full_disk_keeps_nobody_out(site, monkeypatch):
    browser = await signed_in(site)

    def refuse(*arguments):
        raise StoreError("database or disk is full")

    for name in "add", "note_use", "end":
        monkeypatch.setattr(sign_ins, name, refuse)
    await browser.call()
    assert "You are still signed in" in await browser.post("/logout", 403)
    await (other := Browser(site)).log_in(stay="on")
    await other.call("You won't stay signed in")


async def test_the_form_shares_the_prompt_s_throttle_and_bans(proxied):
    await proxied.board.add_member("ann")
    browser = Browser(proxied, forwarded("192.0.2.1"))
    assert "Nobody here is called <script>" in await browser.log_in(MARKUP, 403)
    for _ in range(5):
        page = await browser.log_in(status=403, password="hunter22")
        assert "That password is wrong." in page
        assert "hunter22" not in page
    assert "Too many wrong passwords" in await browser.log_in(status=403)
    line = await proxied.dial(forwarded("192.0.2.1"))
    await line.type(f"ann\r{PASSWORD}\r")
    await line.sees("Too many wrong passwords")
    await proxied.board.command("bans", "add", "ann")
    await proxied.board.advance(2)
    assert "is banned" in await Browser(proxied, forwarded("192.0.2.9")).log_in(status=403)


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"handle": "Ann"}, "Somebody is called ann already"),
        ({"handle": "guest"}, "is reserved"),
        ({"handle": "x" * 21}, "2 to 20 characters"),
        ({"handle": "a\0b"}, "starts with a letter"),
        ({"password": "short", "again": "short"}, "6 to 128 characters"),
        ({"again": "something else"}, "differ"),
    ],
)
async def test_a_sign_up_is_refused_with_its_cause(site, fields, problem):
    await site.board.add_member("ann")
    assert problem in await Browser(site).sign_up(status=403, **fields)
    assert len(await site.board.store.read(users.search)) == 1


async def test_a_closed_board_and_one_that_approves_its_members(start_site):
    site = await start_site(f'{WEB}[board]\nsignups = "approved"')
    browser = Browser(site)
    assert "A note for the sysop" in await browser.sign_up(status=403)
    assert "The sysop has your request" in await browser.sign_up(status=200, note="Hello")
    assert "waiting for the sysop's approval" in await browser.log_in("new", 403)
    assert not browser.cookies
    site.board.data.settings.write_text(f'{WEB}[board]\nsignups = "closed"')
    await site.board.command("reload")
    assert "takes no new members" in await browser.sign_up("other", 403)
    assert 'action="/signup"' not in await site.get("/") + await site.get("/signup")


async def test_what_is_not_one_of_the_forms_is_refused(site):
    browser = Browser(site)
    await browser.log_in(status=413, password="x" * 5000)
    await browser.log_in(status=400, browser="x" * 65)
    await browser.log_in(status=403, handle="")
    form = "application/x-www-form-urlencoded"
    bodies = {form: 400, f"{form}; charset=nonsense": 400, "multipart/form-data; boundary=x": 415}
    for kind, status in bodies.items():
        headers = {"Origin": site.url, "Content-Type": kind}
        async with site.session.post(site.url + "/login", data=b"a=\xff", headers=headers) as reply:
            assert reply.status == status
    await site.board.add_member("ann")
    for onward in "//example.org", "https://example.org", "/today/../x", "/today\n":
        assert await browser.log_in(next=onward) == "/"


async def test_a_guest_who_signs_up_keeps_the_call_and_one_who_logs_in_leaves_it(site):
    guest = await site.guest()
    await guest.type("1\r++")
    await guest.sees("count 2")
    await site.drop(guest)
    await (browser := Browser(site)).sign_up(stay="on")
    line = await browser.call("count 2", token=guest.token)
    await line.type(" f")
    await line.sees("Your rank")
    assert "/members/new" in await site.get("/scores/counter")
    guest = await site.guest()
    await site.board.add_member("ann")
    await (browser := Browser(site)).log_in()
    await browser.call(token=guest.token)
    await site.board.settle()
    assert [node.caller.handle for node in site.board.inner.nodes] == ["new", "ann"]


async def test_a_link_to_a_challenge_opens_it_for_a_stranger_and_a_member(site):
    page = await site.get("/today/counter")
    assert re.search(r'og:title" content="Today&#39;s challenge in Counter', page)
    browser = Browser(site)
    assert await browser.sign_up(next="/today/counter") == "/today/counter"
    line = await browser.call("Start it?", daily="counter")
    await line.type("n")
    await line.sees(TODAY)
    await line.type("q1\r")
    await line.sees("count 0")
    await browser.call("Start it?", token=line.token, daily="counter")
    await site.get("/today/nothing", 404)


async def test_a_board_without_today_opens_at_its_menu(start_site):
    doors = [replace(COUNTER, daily=None)]
    site = await start_site(f'{WEB}[menu]\nhidden = ["t"]', doors=doors)
    await (browser := Browser(site)).sign_up()
    await browser.call(MENU)
    await site.get("/today/counter", 404)
