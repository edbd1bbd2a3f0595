from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.ansi import BLINK, Colour, Screen, Sound, cell, read_tiles, tile_cells
from bbs.ansi.art.canvas import Canvas, Wrap
from bbs.ansi.glyphs import Charset
from bbs.ansi.markup import inline, write_markup
from bbs.ansi.output.renderer import Renderer, as_ans
from bbs.ansi.tile_cells import FORMS, IS_TILE_STYLE, NewTiles, TileForm, tile_cell
from bbs.board.replays.tape import MAGIC, ChunkEncoder, Tape, encode_chunk

SOURCE = "\n".join(
    [
        "# A flag, and a letter beside it",
        "tile flag |{Wb}►{Y}A|",
        "##...... ========",
        *["#....... ========"] * 15,
        "tile back |{Y}A{Wb}◄|",
        "like flag mirrored",
        "tile post |{w}║|║|",
        *["RRgggggg"] * 32,
    ]
)
TILES = read_tiles(SOURCE)


def with_flag():
    screen = Screen()
    screen.rows[2][4:6] = TILES.sprite("flag")
    screen.paste(TILES.picture("post"), 9, 1)
    return screen


def test_a_tile_has_its_pixels_colours_and_stand_in():
    flag, letter = TILES.sprite("flag")
    blue = Colour.WHITE.on(Colour.BLUE)
    assert FORMS[flag] == TileForm(b"\xc0" + b"\x80" * 15, blue, cell("►", blue))
    assert letter == cell("A", Colour.YELLOW)
    assert FORMS[TILES.sprite("back")[1]].bitmap == b"\x03" + b"\x01" * 15


def test_recolouring_leaves_pixels_that_name_their_colour():
    assert FORMS[TILES.sprite("flag", Colour.RED, "!B")[0]][1:] == (4, cell("!", Colour.RED))
    post = FORMS[TILES.picture("post", Colour.CYAN).rows[1][0]]
    assert post.style == Colour.BRIGHT_RED.on(Colour.GREEN)


def test_whatever_reads_text_gets_the_stand_in():
    screen = with_flag()
    plain = Screen()
    for y in range(24):
        for x in range(80):
            plain.write(x, y, screen.glyph_at(x, y), screen.style_at(x, y))
    assert screen.text().splitlines()[2] == "    ►A   ║"
    assert screen.rows != plain.rows
    assert as_ans(screen) == as_ans(plain)
    assert Renderer(Charset.UTF8).render(screen.rows) == Renderer(Charset.UTF8).render(plain.rows)


def test_a_row_with_no_tile_reads_as_its_cells_do():
    screen = Screen(256, 1)
    screen.rows[0] = array("H", (code | Colour.GREY << 8 for code in range(256)))
    assert screen.text() == "".join(screen.glyph_at(x, 0) for x in range(256)).rstrip()


def test_invisible_blinking_text_never_becomes_a_tile():
    with_flag()
    canvas = Canvas(Wrap.LATE)
    canvas.style = BLINK
    canvas.write(bytes(range(80)))
    assert not FORMS.keys() & {*canvas.screen.rows[0], cell("☺", BLINK)}


def test_past_the_last_cell_a_tile_is_its_stand_in(monkeypatch):
    monkeypatch.setattr(tile_cells, "MAX_TILE_CELLS", len(FORMS))
    assert tile_cell(TileForm(b"never used......", 7, cell("x"))) == cell("x")


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("........", "line 1: expected 'tile"),
        ("tile a |x|\n.......", "line 2: 7 pixels"),
        ("tile a |x|\n.......z", "line 2: 'z' is not"),
        ("tile a |x|\n........", "line 1: the tile a has 1 lines"),
        ("tile a |x|\n" + "#R......\n" * 16, "two colours"),
        ("tile a |x|\n" + "RRRRYYYY\n" * 16, "one dark"),
        ("tile a |x|\nlike b", "line 2: expected 'like'"),
        ("tile a |x|xx|", "one width"),
        ("tile a |x|\ntile a |y|", "already"),
    ],
)
def test_a_mistake_is_named_with_its_line(source, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_tiles(source)


def test_a_replay_keeps_tiles_and_sounds_in_a_process_that_numbers_them_otherwise(monkeypatch):
    recorded = with_flag()
    beep = Sound("C4:100 R:20")
    tape = Tape(MAGIC + encode_chunk(ChunkEncoder().frame(recorded, 100, [beep]), 100))
    form = FORMS[recorded.rows[2][4]]
    forms = {}
    monkeypatch.setattr(tile_cells, "FORMS", forms)
    monkeypatch.setattr(tile_cells, "_CELLS", {})
    tile_cell(TileForm(b"something else..", 7, cell("x")))
    (frame,) = tape.frames()
    frame.draw(screen := Screen())
    assert forms[screen.rows[2][4]] == form
    assert frame.sounds == [beep]

    monkeypatch.setattr("bbs.board.replays.tape.PLACES", {})
    next(tape.frames()).draw(screen)
    assert screen.rows[2][4] == form.stand_in


def test_markup_can_hold_a_tile():
    ball = read_tiles("tile ball |{R}o|\n" + "..####..\n" * 16).sprite("ball")
    screen = Screen()
    assert write_markup(screen, 0, 0, "{Y}a " + inline(ball) + " b") == 5
    assert (screen.text().strip(), screen.rows[0][2:3]) == ("a o b", ball)
    assert screen.style_at(4, 0) == screen.style_at(0, 0)


_LINES = [
    *SOURCE.split("\n"),
    "like post turned",
    "like nothing",
    "tile x ||",
    "tile y |a|bc|",
    "é",
]


@given(st.lists(st.sampled_from(_LINES) | st.text(max_size=20), max_size=40))
def test_any_file_of_tiles_is_read_or_has_its_line_named(lines):
    try:
        tiles = read_tiles("\n".join(lines))
    except ValueError as error:
        outcome = str(error)
    else:
        outcome = all(tiles.picture(name).width for name in tiles)
    assert outcome is True or outcome.startswith("line ")


_CELLS = st.builds(
    lambda s, c: s << 8 | c, st.sampled_from([7, 0x80, 0x91, 0xF7]), st.integers(0, 3)
)


@given(st.lists(st.lists(_CELLS)))
def test_each_tile_is_new_exactly_once(frames):
    finder = NewTiles()
    met = set()
    for cells in frames:
        tiles = {each for each in cells if IS_TILE_STYLE[each >> 8]}
        assert finder.among(array("H", cells).tobytes()) == tiles - met
        met |= tiles
