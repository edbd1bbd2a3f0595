import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbs.ansi import BLINK, Box, Colour, Screen
from bbs.ansi.glyphs import GLYPHS, Charset, wire_forms
from bbs.ansi.output.colours import Colouring, PenChanges
from bbs.ansi.output.loaded_fonts import LoadedFonts, StandIns
from bbs.ansi.output.renderer import Renderer
from bbs.doors.kit import Dice
from bbs.doors.rush_hour.view.vehicles import FLOATS, TRAIN, TRUCK, WRECK
from tests.support.emulator import Emulator

PYTE_COLOURS = ["black", "blue", "green", "cyan", "red", "magenta", "brown", "white"]

# The edges are where terminals disagree, so they come up often.
columns = st.one_of(st.integers(0, 79), st.integers(76, 79))
rows = st.one_of(st.integers(0, 23), st.integers(22, 23))
glyphs = st.one_of(st.text(GLYPHS, min_size=1, max_size=6), st.text(" a", min_size=1, max_size=6))
strokes = st.tuples(columns, rows, glyphs, st.one_of(st.integers(0, 255), st.just(7)))
frames = st.tuples(
    st.lists(strokes, max_size=8), st.none() | st.tuples(columns, rows), st.booleans()
)


def shown(emulator, x, y):
    char = emulator.screen.buffer[y][x]
    ink = char.fg.removeprefix("bright")
    paper = "black" if char.bg == "default" else char.bg
    if char.data == " ":
        return " ", None, PYTE_COLOURS.index(paper)
    bright = char.bold or ink != char.fg
    style = PYTE_COLOURS.index(ink) | 8 * bright | BLINK * char.blink
    return char.data, style, PYTE_COLOURS.index(paper)


def drawn(screen, x, y, forms, encoding):
    code = screen.rows[y][x] & 0xFF
    style = screen.style_at(x, y)
    glyph = GLYPHS[code] if forms[code] == bytes([code]) else forms[code].decode(encoding)
    return glyph, None if glyph == " " else style & 0x8F, style >> 4 & 7


@pytest.mark.parametrize(
    ("charset", "syncterm", "width"),
    [
        (Charset.CP437, True, 80),
        (Charset.UTF8, False, 80),
        (Charset.UTF8, False, 132),
        (Charset.ASCII, True, 80),
        (Charset.ASCII, False, 80),
    ],
)
@settings(max_examples=40)
@given(run=st.lists(frames, min_size=1, max_size=6))
def test_an_emulator_shows_exactly_the_last_frame(charset, syncterm, width, run):
    screen = Screen()
    renderer = Renderer(charset, syncterm)
    emulator = Emulator(syncterm, width)
    for writes, screen.cursor, repaint in run:
        for x, y, text, style in writes:
            screen.write(x, y, text, style)
        if repaint:
            renderer.forget()
        emulator.feed(renderer.render(screen.rows, screen.cursor))
    forms = wire_forms(charset, syncterm)
    for y in range(24):
        for x in range(79 if y == 23 else 80):
            assert shown(emulator, x, y) == drawn(screen, x, y, forms, charset), (x, y)
    cursor = emulator.screen.cursor
    assert emulator.screen.scrolls == 0
    assert screen.cursor == (None if cursor.hidden else (cursor.x, cursor.y))


@pytest.mark.parametrize("width", [40, 81])
def test_a_screen_of_another_width_is_refused_and_spoils_nothing(width):
    screen = Screen()
    renderer = Renderer(Charset.CP437)
    renderer.render(screen.rows)
    with pytest.raises(ValueError, match="80 columns"):
        renderer.render(Screen(width).rows)
    assert renderer.render(screen.rows) == b""


def test_an_unchanged_frame_costs_nothing_and_one_cell_costs_little():
    screen = Screen()
    renderer = Renderer(Charset.CP437)
    screen.fill(Box(0, 0, 80, 23), "▒", Colour.GREEN.on(Colour.BLUE))
    renderer.render(screen.rows)
    assert renderer.render(screen.rows) == b""
    screen.write(9, 4, "x", Colour.GREEN.on(Colour.BLUE))
    assert renderer.render(screen.rows) == b"\x1b[5;10Hx"


@pytest.mark.parametrize("charset", Charset)
@pytest.mark.parametrize("syncterm", [True, False])
def test_typed_text_never_becomes_a_control(charset, syncterm):
    screen = Screen()
    renderer = Renderer(charset, syncterm)
    renderer.render(screen.rows)
    screen.write(0, 0, "".join(map(chr, range(32))) + "\x7f\x9b←↑♪♫•\u202e")
    between_our_own_moves = re.sub(rb"\x1b\[\d*C", b"", renderer.render(screen.rows))
    assert not set(between_our_own_moves) & set(b"\0\a\b\t\n\f\r\x0e\x18\x1a\x1b")


def test_letters_that_cp437_lacks_get_lookalikes():
    screen = Screen(20, 1)
    screen.write(0, 0, "København Łódź “é” 東")
    assert screen.text() == 'Kobenhavn Lódz "é" D'


def test_a_background_of_the_same_width_is_copied_and_not_shared():
    screen = Screen(2, 3)
    background = Screen(2, 3)
    background.fill(Box(0, 0, 2, 3), "#")
    screen.paste(background, 0, 1)
    screen.write(0, 1, "x")
    assert (screen.text(), background.text()) == ("\nx#\n##", "##\n##\n##")


def test_drawing_outside_the_screen_is_clipped():
    screen = Screen(4, 2)
    stamp = Screen(3, 3)
    stamp.fill(Box(0, 0, 3, 3), "#")
    screen.write(-2, 0, "abcdefgh")
    screen.paste(stamp, 3, 1)
    screen.paste(stamp, -2, 1)
    screen.put(4, 0, 0)
    assert screen.text() == "cdef\n#  #"


spans = st.integers(-7, 7)


@given(spans, spans, st.builds(Box, spans, spans, st.integers(0, 7), st.integers(0, 7)))
def test_paste_agrees_with_copying_cell_by_cell(x, y, part):
    source = Screen(4, 3)
    quick = Screen(5, 4)
    slow = Screen(5, 4)
    for row, text in enumerate(["abcd", "efgh", "ijkl"]):
        source.write(0, row, text)
    quick.paste(source, x, y, part)
    for down in range(part.height):
        for across in range(part.width):
            if 0 <= part.x + across < 4 and 0 <= part.y + down < 3:
                slow.put(x + across, y + down, source.rows[part.y + down][part.x + across])
    assert quick.rows == slow.rows


@pytest.mark.parametrize("seed", range(3))
def test_what_the_tables_remember_changes_no_byte_as_fonts_arrive(seed):
    dice = Dice(seed)
    tiles = [TRUCK, WRECK, TRAIN, *FLOATS]
    screen = Screen()
    remembering, forgetting = Renderer(Charset.CP437, True), Renderer(Charset.CP437, True)
    fonts = LoadedFonts(0), LoadedFonts(0)
    remembering.use_fonts(fonts[0])
    forgetting.use_fonts(fonts[1])
    forgetting._changes = PenChanges(Colouring.BOLD, 0)
    for _ in range(60):
        for _ in range(8):
            x, y = dice.below(20), dice.below(3)
            screen.write(x, y, dice.choice(["a", " b ", "◄"]), dice.choice([7, 14, 0x1F, 0xC7]))
            screen.rows[dice.below(3)][x : x + 2] = dice.choice(tiles)
        if dice.chance(0.1) and all([each.answered(failed=False) for each in fonts]):  # noqa: C419
            remembering.forget_tiles()
            forgetting.forget_tiles()
        fonts[1].known = StandIns().known
        forgetting._changes.known.clear()
        assert remembering.render(screen.rows) == forgetting.render(screen.rows)
    assert fonts[0]._ready
