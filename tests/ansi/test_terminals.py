"""What each kind of terminal is sent, on a real socket."""

import re

import pytest

from bbs.ansi import Colour, Held, Released, Sound, read_tiles
from bbs.ansi.sound import STOP_MUSIC, SoundMode, Speaker
from bbs.board.node import tunes
from bbs.doors.kit import Door, Table
from tests.support.board import MENU

TILES = read_tiles("tile imp |{Y}Z|\n" + "#.#.#.#.\n" * 16)
STRIPES = b"\xaa" * 16
POINTS = Table(name="points", title="Points")
TUNE = Sound("C4:500 G4:500")


async def play(visit):
    screen = visit.screen
    screen.releases = True
    visit.hints = "F finish"
    screen.write(0, 0, "Top row")
    screen.write(0, 22, "Score 77")
    screen.write(3, 5, "◄ mud", Colour.BROWN)
    screen.rows[5][10:11] = TILES.sprite("imp")
    screen.write(11, 5, " text", Colour.YELLOW)
    seen = ""
    async for key in visit.events():
        if key == "f":
            await visit.finish(POINTS, 77)
            return
        name = f"-{key.key}" if isinstance(key, Released) else "+" * isinstance(key, Held) + key
        screen.write(0, 8, seen := f"{seen} {name}")
        visit.play([TUNE] * (key == "s"))


DOOR = Door(name="imp", title="Imp", play=play, tables=[POINTS], tune=TUNE)


@pytest.fixture
async def board(start_board):
    return await start_board(doors=[DOOR])


async def playing(board, terminal, handle=None, **options):
    caller = await (board.member(handle, terminal) if handle else board.guest(terminal, **options))
    caller.type("1\r")
    await caller.sees("mud")
    return caller


async def until_drawn(caller, x, y):
    await caller._until(lambda: caller.emulator.bitmap_at(x, y), "get a sprite")


async def test_syncterm_gets_each_font_once_and_its_own_back(board):
    caller = await playing(board, "syncterm fonts mouse")
    await until_drawn(caller, 10, 5)
    await until_drawn(caller, 3, 5)
    assert caller.emulator.bitmap_at(10, 5) == STRIPES
    assert caller.emulator.bitmap_at(12, 5) is None
    caller.press("ctrl+l", "ctrl+x", "1", "enter", "x")
    await caller.sees(" x")
    assert caller.emulator.bitmap_at(10, 5) == STRIPES
    assert caller.received.count(b"CTerm:Font") == len(caller.emulator.fonts) == 2


@pytest.mark.parametrize("terminal", ["syncterm", "syncterm fonts small-cells", "xterm", "silent"])
async def test_a_terminal_that_takes_no_fonts_shows_stand_ins(board, terminal):
    caller = await playing(board, terminal)
    caller.press("x")
    await caller.sees(" x")
    assert "mud  Z text" in caller.text
    assert ("fonts" in terminal) == (b"CTerm" in caller.received)


async def test_a_watcher_gets_tiles_by_their_own_terminal_and_hears_the_game(board):
    player = await playing(board, "xterm", "ann")
    watcher = await board.guest("syncterm fonts")
    watcher.press("w", "home", "enter")
    await until_drawn(watcher, 10, 5)
    await board.advance(2)
    player.press("s")
    await watcher.sees("^ s")
    assert watcher.tunes[-1] == music(TUNE)


async def test_xterm_gets_true_brown_until_that_is_turned_off(board):
    caller = await playing(board, "xterm")
    assert caller.emulator.screen.buffer[5][5].fg == "af5f00"
    caller.press("ctrl+x", "s", "v", "q", "1", "enter", "x")
    await caller.sees("^ x")
    assert caller.emulator.screen.buffer[5][5].fg == "brown"


async def test_a_big_window_has_the_screen_in_its_middle_and_clicks_land(board):
    caller = await playing(board, "syncterm mouse", size=(160, 50))
    assert caller.lines[13] == " " * 40 + "Top row"
    caller.click_on("finish")
    await caller.sees("77")
    await caller.sees("You scored")


async def test_at_80x23_the_score_stays_and_nothing_scrolls(board):
    caller = await board.guest("xterm", size=(80, 23))
    assert "Enter choose" in caller.lines[22]
    caller.type("1\r")
    await caller.sees("mud")
    assert (caller.lines[0], caller.lines[22]) == ("Top row", "Score 77")
    caller.press("ctrl+o")
    await caller.sees("Nobody can watch")
    assert "Score 77" in caller.text
    assert caller.emulator.screen.scrolls == 0


@pytest.mark.parametrize("terminal", ["syncterm", "xterm"])
@pytest.mark.parametrize("size", [(60, 20), (79, 24), (100, 10), (20, 5), (80, 22)])
async def test_a_small_window_is_clipped_and_keeps_saying_so(board, terminal, size):
    caller = await board.dial(terminal, size)
    if size[0] < 80:
        await caller.sees("Y yes")
        caller.type("n\r")
    await caller.sees("80x24")
    scrolls = caller.emulator.screen.scrolls
    caller.type("guest\r1\r")
    await caller.sees("Top row")
    await board.advance(30)
    assert re.search("needs 80x24", caller.lines[-1], re.I)
    assert caller.emulator.screen.scrolls == scrolls


async def test_off_syncterm_the_mouse_is_a_choice_that_is_kept(board):
    caller = await board.member("ann", "xterm")
    assert 1000 not in caller.emulator.modes
    caller.press("s", "o")
    await caller.sees(r"Mouse +on")
    caller.click_on("Accept pages")
    await caller.sees(r"Accept pages +no")
    caller.click(0, 0, button=65)
    await caller.sees("► M  Muted")
    caller.click_on("Q back")
    await caller.sees(MENU)
    caller.click_on("Goodbye")
    await caller.is_hung_up_on()
    assert not caller._caught_up().modes
    assert 1000 in (await board.member("ann", "xterm")).emulator.modes


@pytest.mark.parametrize(
    ("terminal", "sent", "got"),
    [
        ("syncterm release", "w\x1b[=17Kw\x1b[A\x1b[=103K\x1b[=17;103k", r"\+w \+w \+up -w -up"),
        ("xterm kitty", "W\x1b[119;2:3u\x1b[A\x1b[1;1:3A\x1b[27u", r"\+W -w \+up -up esc"),
        ("xterm", "w\x1b[A", "w up"),
    ],
)
async def test_release_is_reported_in_the_game_and_shutdown_puts_modes_back(
    board, terminal, sent, got
):
    caller = await playing(board, f"{terminal} fonts mouse")
    reports = terminal != "xterm"
    await caller._until(lambda: caller.emulator.reports_release == reports, "report release")
    caller.type(sent)
    await caller.sees(f"^ {got}$")
    await board.stop()
    await caller.is_hung_up_on()
    emulator = caller._caught_up()
    assert (emulator.reports_release, emulator.modes, emulator.screen.font) == (False, set(), 0)


async def test_ctrl_x_in_kittys_form_leaves_the_game_and_its_mode(board):
    caller = await playing(board, "xterm kitty")
    await caller._until(lambda: caller.emulator.reports_release, "report release")
    caller.type("\x1b[120;5u")
    await caller.sees(MENU)
    assert not caller.emulator.reports_release


def music(sound):
    return Speaker().render([sound], SoundMode.SPEAKER, 0)[3:-1].decode()


@pytest.mark.parametrize("terminal", ["syncterm", "syncterm release"])
async def test_the_board_has_tunes_and_a_titles_stops_where_it_can(board, terminal):
    caller = await board.member("ann", terminal)
    friend = await board.member("bob")
    for who, keys, sight in [
        (caller, "1", "Enter play"),
        (caller, "\rf", "Your rank: 1"),
        (friend, "w\x1b[Hphello\r", "hello"),
        (caller, "\x18g", "Goodbye, ann"),
    ]:
        await board.advance(3)
        who.type(keys)
        await caller.sees(sight)
    expected = [tunes.WELCOME, TUNE, tunes.RECORD, tunes.PAGE, tunes.GOODBYE]
    assert caller.tunes == [*map(music, expected)]
    assert (STOP_MUSIC in caller.received) == ("release" in terminal)


async def test_keys_that_a_page_draws_rows_and_dialogs_can_be_clicked(board):
    await board.add_member("ann")
    sysop = await board.member("boss", "syncterm mouse", sysop=True)
    for words, sight in [("Sysop", "Nodes: "), ("Users", "ann"), ("ann", "► .*ann")]:
        sysop.click_on(words)
        await sysop.sees(sight)
    guest = await playing(board, "syncterm mouse")
    for words, sight in [("finish", "Y yes   N no"), ("N no", "Tab period")]:
        guest.click_on(words)
        await guest.sees(sight)
