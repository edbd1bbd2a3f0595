"""Files, keys, proxies and doors, as people and other programs really send them."""

import csv
import io
import re
import struct
from pathlib import Path

import pytest

from bbs.ansi import Colour, Key
from bbs.ansi.input.decoder import KeyDecoder
from bbs.board.setup.postings import Posting, dropped_in
from bbs.doors.kit import decode_text
from bbs.doors.quake.maps import map_file
from bbs.doors.rush_hour.maps import files
from tests.support.board import MENU, PASSWORD
from tests.support.doors import TOYS
from tests.support.faults import DAY, door, night_is_over, script
from tests.support.rlogin import RLOGIN, dial_rlogin
from tests.web.client import BEHIND_A_PROXY, WEB, forwarded


def shown(tmp_path, data, name="scores.txt"):
    (tmp_path / name).write_bytes(data)
    return Posting("Scores", tmp_path / name).read()


async def test_a_door_with_a_cap_is_told_the_lowest_free_node(start_board):
    text = 'echo "node $1, and $(sed -n 4p "$2")"; cat'
    board = await start_board(script(text, "{node}", "{dropfile}", dropfile="door.sys", nodes=2))
    _, bob, cat, dan = [await board.member(name) for name in ("ann", "bob", "cat", "dan")]
    told = []
    for caller in dan, cat, bob:
        if caller is bob:
            dan.press("ctrl+x", "ctrl+x")
            await dan.sees(MENU)
        caller.type("1")
        told.append((await caller.sees(r"node (\d), and (\d)")).groups())
    assert told == [("1", "1"), ("2", "2"), ("1", "1")]


async def test_the_check_names_an_emulator_that_needs_a_display(board, tmp_path):
    (tmp_path / "game").mkdir()
    (emulator := tmp_path / "dosbox").write_text("#!/bin/sh\necho dosbox-staging, version 0.82.2\n")
    emulator.chmod(0o755)
    table = door(dos="GAME", folder=str(tmp_path / "game"), trusted=True, emulator=str(emulator))
    board.data.settings.write_text(table)
    result = await board.command("check")
    assert "DOSBox Staging, which can't start without a display" in result.output
    assert result.exit_code == 1


@pytest.mark.parametrize("words", ["Zoë grüßt Åsa", "Señor Muñoz, 1º"])
async def test_a_dos_doors_score_file_is_read_in_its_code_page(start_board, tmp_path, words):
    (folder := tmp_path / "game").mkdir()
    (folder / "TOP.TXT").write_bytes(words.encode("cp437"))
    board = await start_board(
        door(dos="GAME", folder=str(folder), trusted=True, bulletin="TOP.TXT")
    )
    await night_is_over(board)
    assert words in board.inner.catalog.postings[0].read().text()


@pytest.mark.parametrize("name", ["scores.txt", "scores.asc", "scores.ans"])
@pytest.mark.parametrize(
    "data",
    [
        b"|CL|14Best |17|11Zed|07\r\n",
        b"@CLS@@X0EBest @X1BZed",
        b"@0E@Best @1B@Zed",
        b"\x01n\x01h\x01yBest \x01c\x014Zed",
    ],
)
def test_other_boards_colour_codes_are_shown_as_colours(tmp_path, data, name):
    screen = shown(tmp_path, data, name)
    assert screen.text().strip() == "Best Zed"
    styles = [screen.rows[0][x] >> 8 for x in (0, 5)]
    assert styles == [Colour.YELLOW, Colour.BRIGHT_CYAN.on(Colour.BLUE)]


@pytest.mark.parametrize(
    "text",
    [
        "|12|Zed|\n|07|Amy|",
        "|10|11|12|13|",
        "Zed|12\nAmy|15",
        "|10am|11am|12pm|",
        "Write to me@X1Fnet.org, 5@12@each",
        "Zed|12|15",
    ],
)
def test_a_plain_table_with_bars_in_it_stays_as_typed(tmp_path, text):
    drawn = shown(tmp_path, text.encode()).text()
    assert all(line in drawn for line in text.split("\n"))


async def test_news_with_colour_codes_is_shown_in_colour(toys):
    await toys.command("news", "set", "-", stdin="|12Closed on |15Friday: 5 €".encode())
    await toys.advance(1)
    assert "News: Closed on Friday: 5 EUR" in (await toys.guest()).text


def test_only_the_long_line_of_a_wide_table_is_wrapped(tmp_path):
    table = ["Name" + "Score".rjust(75), "=" * 79]
    lines = shown(tmp_path, "\n".join([*table, "word " * 20]).encode()).text().split("\n")
    assert [line.rstrip() for line in lines[:2]] == table
    assert len(lines) == 4


async def test_bulletins_come_in_order_and_none_is_passed_over_in_silence(start_board):
    names = [f"{number}-part {number}.txt" for number in range(1, 13)]
    given = [*names, "13-last.msg", "notes.doc"]
    board = await start_board(files={f"bulletins/{name}": "Words" for name in given})
    assert [each.path.name for each in dropped_in(board.data.bulletins)] == given[:-1]
    assert "notes.doc isn't shown" in (await board.command("check")).output


def test_a_form_feed_in_a_picture_is_a_glyph(tmp_path):
    screen = shown(tmp_path, b"\x0c\x1b[33mTop\r\n\x0b \x0c\r\nBottom", "signs.ans")
    assert screen.text().split() == ["Top", "♂", "♀", "Bottom"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (
            "dos = 'GO'\nfolder = '.'\ntrusted = true\n" r'bulletin = "data\best.ans"',
            "single quotes",
        ),
        (r'dos = "C:\GAME\GO.BAT"', "single quotes"),
        ('host = "doors.example.org"\nport = 513', 'remote = "'),
    ],
)
async def test_a_slip_in_a_doors_table_is_named(board, lines, cause):
    board.data.settings.write_text(f"[doors.game]\n{lines}\n")
    assert cause in (await board.command("check")).output


def as_a_sheet(text, separator, is_row):
    lines = [line for line in text.splitlines() if not line.startswith(("# ", ";"))]
    rows = [list(line) if is_row(line) else [line] for line in lines]
    width = max(map(len, rows))
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(row + [""] * (width - len(row)) for row in rows)
    return out.getvalue().encode("utf-8-sig")


@pytest.mark.parametrize("separator", ",;\t")
def test_a_map_from_a_spreadsheet_reads_like_a_typed_one(separator):
    path = Path(files.__file__).with_name("stock") / "rochester.map"
    layout = files.read_sent_layout(path.read_bytes())
    text = files.write_layout(layout)
    sheet = as_a_sheet(text, separator, lambda line: line and not re.match("[a-z]{4}", line))
    assert files.read_sent_layout(sheet) == layout

    arena = Path(map_file.__file__).with_name("mint.txt").read_text("utf-8")
    sheet = as_a_sheet(arena, separator, lambda line: line.lstrip().startswith("#"))
    read, typed = (map_file.read_map("mint", data) for data in (sheet, arena.encode()))
    assert (read.title, read.walls, read.starts) == (typed.title, typed.walls, typed.starts)


async def test_cells_get_the_nearest_latin_letters_and_the_site_the_text_itself(start_site):
    site = await start_site(WEB, files={"bulletins/prize.txt": "Спасибо, Łukasz: 7 €"})
    assert "Спасибо, Łukasz: 7 €" in await site.get("/bulletins/own/prize")
    assert "Spasibo, Lukasz: 7 EUR" in dropped_in(site.board.data.bulletins)[0].read().text()
    caller = await site.board.guest("xterm")
    caller.type("aщи 5 €")
    await site.board.settle()
    assert "shchi 5 EUR" in caller.lines[21]
    assert caller.lines[21][: caller.emulator.screen.cursor.x].endswith("EUR")
    caller.type("\r")
    await site.board.settle()
    assert "guest#1: shchi 5 EUR" in caller.lines[18]


@pytest.mark.parametrize("cut", [12, 1, 3, 7])
async def test_a_window_size_by_rlogin_is_no_keys(start_board, cut):
    board = await start_board(RLOGIN, doors=TOYS)
    await board.add_member("ann")
    caller = await dial_rlogin(board, PASSWORD, "ann")
    caller.type("1\r")
    await caller.sees("count 0")
    size = b"\xff\xffss" + struct.pack("!4H", 24, 81, 0, 0)
    for piece in size[:cut], size[cut:] + b"+":
        caller.send(piece)
        await board.settle()
    assert board.inner.nodes.of_member(1).terminal.line.size == (81, 24)
    await caller.sees("count 1")


def test_ftelnets_own_keys_are_read_once_it_has_said_who_it_is():
    decoder = KeyDecoder()
    assert decoder.feed(b"\x1bOt\x7f") == ["4", "backspace"]
    events = decoder.feed(b"\x1b[?50;86;84;88c\x1bOt\x1b@\x7f\x08")
    assert [key for key in events if isinstance(key, Key)] == [
        "f5",
        "insert",
        "delete",
        "backspace",
    ]


@pytest.mark.parametrize(
    ("hop", "address"),
    [
        ("192.0.2.7:51234", "192.0.2.7"),
        ("[2001:db8::7]:443", "2001:db8::7"),
        ("2001:db8::7", "2001:db8::7"),
    ],
)
async def test_a_proxy_may_say_wss_and_give_a_port(start_site, hop, address):
    site = await start_site(BEHIND_A_PROXY)
    await site.guest(forwarded(hop, "wss"))
    (node,) = site.board.inner.nodes
    assert (str(node.address), node.credentials.encrypted) == (address, True)


async def test_the_feeds_ids_outlast_a_change_of_address(start_site):
    site = await start_site(BEHIND_A_PROXY)
    await night_is_over(site.board)
    await site.board.skip(DAY)
    await night_is_over(site.board)
    secure = forwarded("192.0.2.7") | {"Host": "bbs.example.org"}
    before, after = [
        re.findall("<id>(.*)</id>", await site.get("/bulletins.atom", headers=headers))
        for headers in ({}, secure)
    ]
    assert len(set(before)) == 2
    assert after == before


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "utf-16"])
@pytest.mark.parametrize("text", ["€5", "£5", "Zoë"])
def test_short_texts_are_not_misread(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_a_file_that_notepad_has_emptied_is_empty():
    assert decode_text("".encode("utf-8-sig")) == ""


async def test_a_password_that_could_be_read_only_with_replacements_is_refused(board):
    result = await board.command(
        "users", "add", "ann", "--password-stdin", stdin=b"gr\x81n ist gut\n"
    )
    assert "save it as UTF-8" in result.output
    assert result.exit_code == 1


@pytest.mark.parametrize("password", ["grün ist gut", "■\xa0 square", "∩╗┐ corner"])
async def test_a_password_in_a_pcs_letters_keeps_its_meaning(start_board, password):
    board = await start_board(RLOGIN, doors=TOYS)
    sent = password.encode("cp437")
    meant = sent.decode() if password.startswith("∩") else password
    await board.command("users", "add", "ann", "--password-stdin", stdin=meant.encode())
    await (await dial_rlogin(board, sent, "ann")).sees(MENU)
