from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.doors.kit import Refused
from bbs.doors.quake.bots.routes import UNREACHABLE, routes_on
from bbs.doors.quake.maps.atlas import STOCK_MAPS
from bbs.doors.quake.maps.map_file import ITEMS, read_map
from bbs.doors.quake.rules.numbers import Power, Weapon
from bbs.doors.quake.view import camera

VAULT = """\
; A comment
title: The Vault
style: steel

########
#@@.s~%#
#@@...%#
########
"""


def facts(level):
    return level.title, level.style, level.walls, level.dark, level.lava, level.starts, level.items


def test_a_map_is_read():
    level = read_map("vault", VAULT.encode())
    assert (level.title, level.style, level.width, level.height) == ("The Vault", "steel", 8, 4)
    assert level.items == {level.tile(4, 1): ITEMS["s"]}
    assert (len(level.starts), len(level.dark), level.lava) == (4, 2, {level.tile(5, 1)})


def test_the_example_in_the_docs_is_a_good_map():
    page = (Path(__file__).parents[4] / "docs/games/get-rich-quake-maps.md").read_text("utf-8")
    example = page.split("```text")[1].split("```")[0]
    assert read_map("vault", example.encode()).title == "The Vault"


@pytest.mark.parametrize(
    "data",
    [
        VAULT.replace("\n", "\r\n").encode("utf-8-sig"),
        VAULT.replace("\n", " \t\n\n").encode("utf-16"),
        VAULT.replace("title:", "Title =").replace("steel", "STEEL").rstrip().encode() + b"\x1a",
    ],
)
def test_a_map_as_editors_save_it_reads_the_same(data):
    assert facts(read_map("vault", data)) == facts(read_map("vault", VAULT.encode()))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("s~", "s&", "line 6: '&' in column 6 is no tile"),
        ("...%#", "...%", "line 6: '%' in column 7 is open to the outside"),
        ("#@@...", ".@@...", "line 7: '.' in column 1 is open to the outside"),
        ("s~%#\n#@@...", "s#%#\n#@@..#", "line 6: '%' in column 7 is walled off"),
        ("s~%#\n#@@...", "s~@#\n#@@..~", "line 6: '@' in column 7 can't be reached on foot"),
        ("#@@...", "#@....", "line 8: the map ends with 3 starts"),
        ("s~", ".~", "line 8: the map ends with no ammunition or health"),
        ("steel", "jelly", "line 3: 'jelly' is no style"),
        ("style", "colour", "line 3: 'colour' is no heading"),
        ("style: steel", "title: Again", "line 3: the map already has a title"),
        ("The Vault", "V" * 17, "line 2: a title has 1 to 16 characters"),
        ("\n\n", "\n" + "#" * 65 + "\n", "line 4: a row has at most 64 tiles"),
        ("\n\n", "\n" + "#\n" * 60, "line 52: a map has at most 48 rows"),
        ("A comment", "x" * 40_000, "a map is at most 32 KB"),
        (VAULT, "", "line 1: the file has no rows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_map_is_refused_with_its_line_and_cause(old, new, complaint):
    with pytest.raises(Refused) as refusal:
        read_map("vault", VAULT.replace(old, new).encode())
    assert str(refusal.value).startswith(complaint)


@given(st.lists(st.tuples(st.integers(0, len(VAULT) - 1), st.text("#.%~_@s7 \n\t:é", max_size=3))))
def test_a_mangled_map_is_refused_or_is_safe_to_play(edits):
    text = VAULT
    for at, new in edits[:4]:
        text = text[:at] + new + text[at + 1 :]
    try:
        level = read_map("vault", text.encode())
    except Refused:
        return
    for tile in level.spread(level.starts[0]):
        assert 0 < level.sight(tile) < 1 << level.width * level.height


@given(st.binary(max_size=80))
def test_junk_is_refused(data):
    with pytest.raises(Refused):
        read_map("junk", data)


@pytest.mark.parametrize("level", STOCK_MAPS.values(), ids=STOCK_MAPS)
class TestStockMaps:
    def test_is_larger_than_the_screen_and_well_stocked(self, level):
        assert level.width > 40 > camera.COLUMNS
        assert level.height > 24
        assert set(Weapon) - set(level.items.values()) == {Weapon.HOOK, Weapon.AXE, Weapon.SHOTGUN}
        assert Power.QUAD in level.items.values()

    def test_has_hiding_places_for_a_full_arena(self, level):
        routes = routes_on(level, with_hook=False)
        open_floor = level.footing - level.dark
        hidden = [t for t in level.dark if not any(level.touching(t, f) for f in open_floor)]
        assert len([tile for tile in hidden if len(routes.moves(tile)) == 1]) >= 16

    def test_every_tile_can_be_reached_and_left(self, level):
        routes = routes_on(level, with_hook=True)
        start = level.starts[0]
        assert all(routes.steps_to(start)[tile] != UNREACHABLE for tile in level.footing)
        assert all(routes.steps_to(tile)[start] != UNREACHABLE for tile in level.items)

    def test_whoever_can_see_you_you_can_see(self, level):
        tiles = sorted(level.footing)
        for tile in tiles[::7]:
            assert all(
                level.in_sight(tile, other) == level.in_sight(other, tile) for other in tiles
            )
