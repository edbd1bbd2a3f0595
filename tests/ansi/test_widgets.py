import pytest

from bbs.ansi import (
    Box,
    Colour,
    Key,
    Picker,
    Screen,
    TextField,
    Theme,
    panel,
    read_picture,
    write_markup,
)


def typed(field, *keys):
    for key in keys:
        field.press(Key(key))
    return field.text


def test_a_field_edits_at_its_cursor_and_keeps_its_limit():
    assert typed(TextField(4), *"abd", "left", "c", "x") == "abcd"
    assert typed(TextField(9, "abcd"), "home", "delete", "end", "backspace") == "bc"


def test_delete_at_the_end_of_a_line_is_taken_for_backspace():
    assert typed(TextField(9, "abc"), "delete") == "ab"


def test_a_secret_field_shows_stars_and_a_long_one_scrolls():
    screen = Screen(6, 2)
    TextField(20, "abc", secret=True).draw(screen, 0, 0, 6)
    TextField(20, "0123456789").draw(screen, 0, 1, 6)
    assert (screen.text(), screen.cursor) == ("***\n56789", (5, 1))


def test_a_picker_wraps_and_keeps_its_row_in_view():
    picker = Picker(10, 3)
    picker.press(Key("up"))
    assert [index for _, index in picker.visible()] == [7, 8, 9]
    assert not picker.press(Key("x"))


def test_a_panel_clips_its_title():
    screen = Screen(16, 3)
    assert panel(screen, Box(0, 0, 16, 3), "A very long title") == Box(2, 1, 12, 1)
    assert screen.text().split("\n")[0] == "╒═╡ A very.. ╞═╕"


def test_markup_changes_colour_and_leaves_other_braces():
    screen = Screen(10, 1)
    write_markup(screen, 0, 0, "a{Yb}b{no}")
    assert (screen.text(), screen.style_at(1, 0)) == ("ab{no}", Colour.YELLOW.on(Colour.BLUE))


def test_a_picture_has_half_blocks_shades_and_captions():
    picture = read_picture("# note\nmix 1 ░ B b\nRb1.\nbR1.\ntext 3 0 {W}!")
    assert picture.text() == "▀▄░!"
    assert picture.style_at(0, 0) == picture.style_at(1, 0) == Colour.BRIGHT_RED.on(Colour.BLUE)


@pytest.mark.parametrize("line", ["bb?b", "mix 1", "text a b c"])
def test_a_bad_picture_names_its_line(line):
    with pytest.raises(ValueError, match="line 2"):
        read_picture(f"bbbb\n{line}")


def test_frames_and_fields_follow_a_change_of_theme(monkeypatch):
    panel(screen := Screen(), Box(0, 0, 20, 3), "Title")
    for name in ("FRAME", "HEADING", "FIELD"):
        monkeypatch.setattr(Theme, name, Colour.RED)
    panel(screen, Box(0, 0, 20, 3), "Title")
    TextField(5).draw(screen, 2, 1, 5)
    assert {screen.style_at(0, 0), screen.style_at(5, 0), screen.style_at(2, 1)} == {Colour.RED}


@pytest.mark.parametrize(
    ("text", "drawn"), [("Αθήνα", "Athina"), ("Θεός, 2πα Ω", "Theos, 2πα Ω"), ("Café", "Café")]
)
def test_a_word_is_spelt_in_one_script(text, drawn):
    screen = Screen(20, 1)
    screen.write(0, 0, text)
    assert screen.text().strip() == drawn
