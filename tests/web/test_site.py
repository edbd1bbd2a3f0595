import asyncio
import contextlib
import html
import io
import re
import socket
import struct
import subprocess
import zlib
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont

from bbs.ansi import Colour, Screen
from bbs.ansi.drawing.font import font
from bbs.ansi.drawing.pictures import as_png
from bbs.doors.kit import Bot, House, HouseGame, Level
from bbs.web import app
from bbs.web.http import connection
from bbs.web.lines import viewers
from scripts import web_font
from tests.support.doors import BEEP, BOTS, COUNTER, POINTS, RIDDLES, TOYS, bot_counts
from tests.support.process import BBS, serve
from tests.web.client import BEHIND_A_PROXY, MARKUP, WEB, forwarded, score, send_postcard

ATOM = "{http://www.w3.org/2005/Atom}"


async def test_every_link_leads_somewhere_and_nobody_s_text_is_markup(start_site):
    site = await start_site(
        f"{WEB}[board]\nname = '{MARKUP}'\n[boards.XA]\nname = '{MARKUP}'\naddresses = ['::2']",
        doors=TOYS,
        files={"bulletins/rules.txt": MARKUP},
    )
    await score(site.board, "ann", 3)
    await send_postcard(site.board, MARKUP)
    await site.board.command("news", "set", "-", stdin=MARKUP)
    await site.board.command("bulletin", "run")
    await site.board.advance(2)
    found = await site.follow_every_link()
    assert html.escape(MARKUP)[:20] in (await site.get("/bulletins")).partition('"typed')[2][:40]
    assert {
        "/replays/1",
        "/replays/1.png",
        "/postcards/1.png",
        "/bulletins/own/rules",
        "/members/ann",
        "/league",
    } <= found
    async with site.session.get(site.url + "/nowhere") as response:
        assert response.status == 404
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


async def test_many_doors_are_listed_by_section_and_only_the_first_have_pictures(start_site):
    doors = [replace(COUNTER, name=f"d{n:02}", title=f"Game {n:02}") for n in range(30)]
    settings = '[doors.d20]\nsection = "Cards"\nlevel = 50\n[doors.d21]\nlevel = 60\n'
    page = await (await start_site(WEB + settings, doors=doors)).get("/")
    assert re.findall(r"/art/(d\d+)", page) == [door.name for door in doors[:6]]
    assert set(re.findall(r"door=(d\d+)", page)) == {door.name for door in doors}
    assert 'href="#section-1">Cards' in page
    assert 'id="section-1">Cards' in page
    states = re.findall(r"(Game \d+)</b>\s*<em>(.*?)</em>", page)
    assert states == [("Game 20", "members"), ("Game 21", "level 60")]


@pytest.mark.parametrize(
    "path",
    [
        "/scores/nothing",
        "/scores/counter?name=nothing",
        "/scores/counter?name=%00%ff&variant=%ed%a0%80",
        "/scores/counter?period=never",
        "/bulletins/2026-13-45",
        "/bulletins/own/nothing",
        "/replays/99",
        "/replays/-1",
        "/league",
        "/watch/house",
        "/replays/" + "9" * 30,
        "/art/nothing.png",
        "/members/%ff",
        "/static/x/..%2Fapp.py",
    ],
)
async def test_what_is_not_there_is_a_page_that_says_so(site, path):
    assert "Nothing here" in str(await site.get(path, 404))


async def test_the_tables_have_periods(site):
    await score(site.board, "ann", 2)
    await site.board.skip(86400)
    assert "2 points" in await site.get("/scores")
    assert "2 points" in await site.get("/scores/counter?name=points&period=week")
    assert "going free" in await site.get("/scores/counter?name=points&period=today")


async def test_a_member_s_table_leads_and_one_where_low_wins_says_so(start_site):
    fewest = replace(RIDDLES, spoilers=False)
    house = House(BOTS, [HouseGame(fewest, bot_counts)])
    door = replace(COUNTER, tables=[fewest, POINTS], house=house)
    site = await start_site(f"{WEB}[board]\nhouse = true", doors=[door])
    for _ in range(300):
        await site.board.advance(1)
        if "only bots so far" in (page := await site.get("/scores")):
            break
    assert "Lowest wins" in page
    await score(site.board, "ann", 2)
    for path in "/scores", "/scores/counter":
        page = await site.get(path)
        assert ("/members/ann" in page, "Lowest wins" in page) == (True, False)


async def test_the_feed_has_each_finished_bulletin(site):
    await score(site.board, "ann", 2)
    await site.board.skip(86400)
    await site.board.until(lambda: any(site.board.data.bulletins.glob("*.html")))
    (entry,) = ElementTree.fromstring(await site.get("/bulletins.atom")).findall(f"{ATOM}entry")
    assert entry.find(f"{ATOM}link").get("href") == f"{site.url}/bulletins/2026-03-11"
    assert entry.findtext(f"{ATOM}updated") == "2026-03-12T00:00:00+00:00"
    assert "ann" in "".join(entry.itertext())
    assert "/members/ann" in await site.get("/bulletins.atom")
    assert "2 points" in await site.get("/bulletins/2026-03-11")
    await site.board.command("users", "delete", "ann", "--yes")
    assert "/members/ann" not in await site.get("/bulletins.atom")


async def test_the_sysop_s_bulletins_and_news_art_appear_at_once(site):
    folder = site.board.data.bulletins
    folder.mkdir(exist_ok=True)
    (folder / "1-rules.txt").write_text("Be kind.")
    (folder / "2-rules.ans").write_bytes(b"\x1b[1;31m\xdb\xdb Be brief.")
    await site.get("/bulletins/news.png", 404)
    await site.board.command("news", "set", "-", stdin="\x1b[1;33mParty tonight")
    await site.board.advance(2)
    page = await site.get("/bulletins")
    plain, drawn = [await site.get(path) for path in re.findall('"(/bulletins/own/[^"]*)', page)]
    assert (">Be kind.<" in plain, "<img" in plain) == (True, False)
    assert ("Be brief." in drawn, "<img" in drawn) == (True, True)
    assert "Party tonight" in page
    assert b"IDAT" in await site.get(re.search('<img[^>]* src="([^"]*)', page)[1])


async def test_the_house_has_cards_replays_and_a_game_to_watch(start_site):
    def play(game):
        for step in range(3):
            game.screen.write(0, 0, f"the bot is at step {step}")
            game.frame(1)
            yield
        return 7, 0

    house = House([Bot("Ada/2", Level.EASY, "Counts slowly.")], [HouseGame(POINTS, play)])
    site = await start_site(f"{WEB}[board]\nhouse = true", doors=[replace(COUNTER, house=house)])
    for _ in range(300):
        await site.board.advance(1)
        if found := re.search(r'"(/replays/\d+)"', table := await site.get("/scores/counter")):
            break
    assert "Ada/2 (bot)" in await site.get(found[1])
    assert "Counts slowly." in await site.get(re.search('"(/members/Ada[^"]*)', table)[1])
    for path in f"{found[1]}/frames", "/watch/house/frames":
        await (await site.open(path)).sees("the bot is at step 0")


async def test_a_postcard_that_waits_is_not_shown(site):
    card = await send_postcard(site.board, "not read yet", approved=False)
    assert "not read yet" not in await site.get("/postcards")
    await site.get(f"/postcards/{card}.png", 404)


async def test_a_replay_plays_with_sound_pauses_and_seeks(site):
    await score(site.board, "ann", 5)
    line = await site.open("/replays/1/frames")
    await line.sees("count 0")
    await site.board.advance(1.5)
    await line.sees("count 2")
    assert any(BEEP in frame.sounds for frame in line.frames)
    await line.send("speed", times=0)
    await line.send("seek", at=10**9)
    await line.sees("count 5")
    await line.send("seek", at=0)
    await line.sees("count 0")
    await site.board.advance(3)
    assert "count 0" in line.text


async def test_a_struck_score_has_no_replay(site):
    await score(site.board, "ann", 1)
    await site.board.command("scores", "strike", "1")
    await site.get("/replays/1", 404)
    await (await site.open("/replays/1/frames")).sees("no such score")


@pytest.mark.parametrize(
    ("keys", "playing", "ending"), [("1yy", "count 0", "f"), ("4\r ", "the answer", " ")]
)
async def test_dailies_and_puzzles_are_not_given_away(site, keys, playing, ending):
    player = await site.board.member("ann")
    player.type(keys)
    await player.sees(playing)
    assert "/watch/" not in await site.get("/who")
    assert "No spoilers" in await site.get("/watch/1", 403)
    await (await site.open("/watch/1/frames")).sees("No spoilers")
    player.type(ending)
    await site.board.advance(1)
    assert site.board.inner.replays.path(1).exists()
    for path in "/replays/1", "/replays/1.png":
        assert "No spoilers" in str(await site.get(path, 403))
    await (await site.open("/replays/1/frames")).sees("No spoilers")


async def test_a_viewer_is_counted_and_sees_no_more_once_the_player_forbids_it(site, monkeypatch):
    player = await site.board.member("ann")
    player.type("1\r+")
    await player.sees("count 1")
    line = await site.open("/watch/1/frames")
    await line.sees("count 1")
    await player.sees("A web visitor is watching")
    monkeypatch.setattr(viewers, "MAX_VIEWERS", 1)
    await (await site.open("/watch/1/frames")).sees("which is the limit")
    player.press("ctrl+o", "+")
    await player.sees("count 2")
    await line.sees("does not want to be watched")
    assert "count 1" in line.text
    await site.get("/watch/1", 403)
    await site.drop(line)
    assert not site.board.inner.nodes.arriving


async def test_a_ban_ends_a_viewing(start_site):
    site = await start_site(BEHIND_A_PROXY, doors=TOYS)
    player = await site.board.member("ann")
    player.type("1\r+")
    await player.sees("count 1")
    await (line := await site.open("/watch/1/frames", forwarded("192.0.2.1"))).sees("count 1")
    await site.board.command("bans", "add", "192.0.2.1")
    await site.board.advance(1)
    player.type("+")
    await line.sees("banned")
    assert "count 2" not in line.text


async def test_a_match_with_secrets_is_closed_to_its_players_addresses(start_site):
    site = await start_site(BEHIND_A_PROXY, doors=TOYS)
    player = await site.guest(forwarded("192.0.2.1"))
    await player.type("3\r")
    await player.sees("racing")
    await (await site.open("/watch/1/frames", forwarded("192.0.2.1"))).sees("at your address")
    other = await site.open("/watch/1/frames", forwarded("192.0.2.2"))
    await other.sees("gallery")
    assert "secret" not in other.text


async def test_requests_have_a_rate(start_site):
    site = await start_site(BEHIND_A_PROXY, doors=TOYS)
    for _ in range(int(app.REQUESTS.burst)):
        await site.get("/robots.txt", headers=forwarded("192.0.2.1"))
    assert "Wait" in await site.get("/", 429, headers=forwarded("192.0.2.1"))
    await site.get("/", headers=forwarded("192.0.2.2"))


@pytest.mark.parametrize(
    "request_",
    [
        b"\0hunter2\0ann\0syncterm/115200\0\r\n\r\n",
        b"GET /" + b"hunter2" * 2000 + b" HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\n" + b"X: hunter2\r\n" * 60 + b"\r\n",
    ],
    ids=["rlogin", "long line", "many headers"],
)
async def test_a_bad_request_is_refused_and_not_logged(site, request_, caplog):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(request_)
    assert b" 400 " in await reader.readline()
    writer.close()
    assert "hunter2" not in caplog.text


@pytest.mark.parametrize("line", [b"GET /robots.txt", b"POST /", b"OPTIONS *"])
async def test_a_stream_of_requests_on_one_socket_is_cut_short(site, line):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write((line + b" HTTP/1.1\r\nHost: b\r\n\r\n") * 2000)
    answers = b""
    with contextlib.suppress(ConnectionError):
        while more := await reader.read(1 << 16):
            answers += more
    writer.close()
    assert answers.count(b"HTTP/1.1") < 520
    await site.get("/")


async def test_idle_sockets_are_limited_and_then_dropped(site, monkeypatch):
    monkeypatch.setattr(connection, "MAX_READERS_PER_ADDRESS", 2)
    dial = asyncio.open_connection
    lines = [await dial("127.0.0.1", site.port, local_addr=("127.0.0.9", 0)) for _ in range(3)]
    assert b"2 connections open" in await lines[2][0].read()
    await site.board.skip(connection.REQUEST_SECONDS)
    assert await lines[0][0].read() == b""
    for _, writer in lines:
        writer.close()


async def test_the_port_is_off_unless_set_and_a_taken_one_does_not_stop_the_board(start_board):
    assert "http" not in (await start_board()).inner.ports
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        board = await start_board(f"[network]\nweb_port = {port}")
        assert "http" not in board.inner.ports
        await board.guest()


async def test_a_port_that_was_asked_for_must_be_free(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = "--telnet-port", "0", "--ssh-port", "0", "--web-port"
        words = [*BBS, "serve", "--data", tmp_path, *flags, str(taken.getsockname()[1])]
        ended = await asyncio.to_thread(subprocess.run, words, capture_output=True, timeout=120)
    assert ended.returncode == 1
    assert b"can't listen for the web" in ended.stderr


async def test_a_board_without_a_site_does_not_load_its_libraries(tmp_path):
    (tmp_path / "bbs.toml").write_text("[board]\nhouse = false")
    with (tmp_path / "imports").open("w+") as log:
        async with serve(tmp_path, (BBS[0], "-X", "importtime", *BBS[1:]), stderr=log) as served:
            await served.call()
        log.seek(0)
        imported = set(re.findall(r"\| +(\S+)\n", log.read()))
    assert "bbs.server" in imported
    assert not {"aiohttp", "jinja2", "bbs.web"} & imported


def test_a_picture_has_the_font_s_pixels_in_the_cell_s_colours():
    (screen := Screen(1, 1)).write(0, 0, "▌", Colour.YELLOW.on(Colour.BLUE))
    png = as_png(screen)
    assert struct.unpack_from("!II", png, 16) == (8, 16)
    pixels = zlib.decompressobj().decompress(png.partition(b"IDAT")[2])
    assert pixels == b"\0\xee\xee\x11\x11" * 16


def test_every_glyph_is_its_own_and_the_site_s_font_is_up_to_date():
    bitmaps = [font()[code * 16 :][:16] for code in range(256)]
    assert len(set(bitmaps)) == 256 - 2  # 0 and 255 are spaces.
    kept, made = (TTFont(io.BytesIO(f)) for f in (web_font.FILE.read_bytes(), web_font.build()))
    assert kept.reader["glyf"] == made.reader["glyf"]


async def test_the_site_names_the_board_s_home_only_if_the_sysop_has(start_site):
    assert "Rochester" not in await (await start_site()).get("/login")
    site = await start_site(WEB + '[board]\nhome = "Oslo, Norway"')
    assert "Oslo, Norway" in await site.get("/login")


async def test_a_link_to_an_empty_table_outlasts_its_first_score(site):
    link = "/scores/riddle?name=riddles"
    assert link in await site.get("/scores/riddle")
    ann = await site.board.member("ann")
    ann.type("4\r  ")
    await ann.sees("Your rank")
    assert "Sphinx" in await site.get(link)
    await site.get(f"{link}&variant=nothing", 404)
