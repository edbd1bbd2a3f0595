"""Zips and folders, good and bad."""

import os
import stat
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.sysop.installer.source import bring_in
from bbs.sysop.installer.unpacking import parts_of
from bbs.text import Refused


def with_mode(name, mode):
    entry = zipfile.ZipInfo(name, (1996, 5, 4, 12, 0, 0))
    entry.external_attr = mode << 16
    return entry


@pytest.fixture
def refused(doors, traces):
    def add(source):
        before = traces()
        result = doors("add", source)
        assert result.exit_code == 1
        assert traces() == before
        return result.output

    return add


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("../out", "leads out"),
        ("a\\..\\..\\..\\out", "leads out"),
        ("/out", "leads out"),
        ("C:\\OUT", "leads out"),
        ("red\x1b[31m", "is not text"),
        ("a/" * 17 + "b", "more than 16 folders deep"),
        ("GAME.EXE/inner", "a file and a folder of one name"),
        ("x" * 300, "too long"),
        (with_mode("link", stat.S_IFLNK), "link is a link"),
        (with_mode("pipe", stat.S_IFIFO), "neither a file nor a folder"),
    ],
)
def test_a_bad_entry_is_refused(refused, zipped, entry, cause):
    assert cause in refused(zipped({"GAME.EXE": "MZ", entry: "x"}))


def test_limits_count_what_inner_zips_hold(refused, zipped, monkeypatch):
    monkeypatch.setattr("bbs.sysop.installer.unpacking.MAX_BYTES", 1 << 20)
    inner = zipped({"GAME.EXE": bytes(600_000)}, "inner.zip").read_bytes()
    assert "more than 1 MiB" in refused(zipped({"a.zip": inner, "b.zip": inner}))
    monkeypatch.setattr("bbs.sysop.installer.unpacking.MAX_FILES", 2)
    assert "more than 2 files" in refused(zipped(dict.fromkeys("abc", "")))


def test_an_entry_that_understates_its_size_is_refused(refused, zipped):
    path = zipped({"GAME.EXE": bytes(70_000)})
    true, false = (size.to_bytes(4, "little") for size in (70_000, 10))
    path.write_bytes(path.read_bytes().replace(true, false))
    assert "is damaged" in refused(path)


def test_what_can_not_be_unpacked_says_what_to_do(refused, zipped, tmp_path):
    assert "add the folder" in refused(zipped({"GAME.EXE": "MZ"}, method=zipfile.ZIP_BZIP2))
    (tmp_path / "game.arj").write_bytes(b"\x60\xea")
    assert "add the folder" in refused(tmp_path / "game.arj")
    cut_short = zipped({"GAME.EXE": "MZ"})
    cut_short.write_bytes(cut_short.read_bytes()[:40])
    assert "is damaged" in refused(cut_short)
    assert "no such zip" in refused(tmp_path / "typo.zip")
    assert "no program" in refused(zipped({}))
    for_windows = {"GAME.EXE": b"MZ".ljust(60) + b"@\0\0\0PE\0\0"}
    assert "for Windows" in refused(zipped(for_windows))
    assert "for Windows" in refused(zipped(for_windows | {"START.BAT": "GAME"}))


def test_a_folder_may_hold_neither_a_link_nor_the_board(refused, tmp_path):
    (tmp_path / "game/inner").mkdir(parents=True)
    (tmp_path / "game/inner/link").symlink_to(tmp_path)
    assert "inner/link is a link" in refused(tmp_path / "game")
    assert "holds the board" in refused(tmp_path)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["GAME.EXE", "DATA/A"], ["DATA/A", "GAME.EXE"]),
        (["doors/x/GAME.EXE", "x.ini", "__MACOSX/._x"], ["GAME.EXE", "x.ini"]),
        (["X\\GAME.EXE", "X\\DATA\\", "X\\DATA\\A"], ["DATA/A", "GAME.EXE"]),
        (["x/bin/GAME.EXE", "x/notes"], ["bin/GAME.EXE", "notes"]),
        (["tale.z5", "maps/one"], ["maps/one", "tale.z5"]),
    ],
)
def test_folders_that_only_wrap_the_game_are_dropped(zipped, data, names, expected):
    top = bring_in(str(zipped(dict.fromkeys(names, ""))), data.folder).folder
    assert (
        sorted(str(path.relative_to(top)) for path in top.rglob("*") if path.is_file()) == expected
    )


def test_a_game_in_a_zip_that_unpacks_itself_is_found(zipped, data):
    inner = b"MZ" + zipped({"GAME.EXE": "MZ"}, "inner.zip").read_bytes()
    source = bring_in(
        str(zipped({"PACKED.EXE": inner, "GO.BAT": "", "INSTALL.EXE": ""})), data.folder
    )
    assert (source.folder / "GAME.EXE").read_text() == "MZ"


def test_the_mode_in_a_zip_from_dos_means_nothing(zipped, data):
    entry = with_mode("GAME.EXE", stat.S_IFCHR | 0o777)
    entry.create_system = 0
    source = bring_in(str(zipped({entry: "MZ"})), data.folder)
    assert (source.folder / "GAME.EXE").stat().st_mode == stat.S_IFREG | 0o600


def test_a_file_keeps_its_date_and_whether_it_runs_and_no_other_right(zipped, data):
    source = bring_in(str(zipped({with_mode("game", 0o6777): "#!"})), data.folder)
    facts = (source.folder / "game").stat()
    assert stat.S_IMODE(facts.st_mode) == 0o700
    assert abs(facts.st_mtime - 831_211_200) <= 14 * 3600


def test_a_zip_that_has_lost_its_start_is_called_damaged(zipped, refused):
    archive = zipped({"GAME.EXE": b"MZ"})
    archive.write_bytes(archive.read_bytes()[9:])
    assert "game.zip is damaged: its start is missing" in refused(archive)


@given(st.text("./\\:aC \0", max_size=12))
def test_no_name_that_is_accepted_leads_out(name):
    try:
        parts = parts_of(name)
    except Refused:
        return
    assert Path(os.path.normpath(Path("/door", *parts))).is_relative_to("/door")
