"""Outside doors' folders in backups and restores."""

import os
import re
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from bbs.cli import main

LONG_AGO = 800_000_000


@pytest.fixture
def game(tmp_path):
    (folder := tmp_path / "opt/game").joinpath("empty").mkdir(parents=True)
    (folder / "play").touch(0o755)
    (folder / "PLAYERS.DAT").write_text("level 9")
    os.utime(folder / "PLAYERS.DAT", (LONG_AGO, LONG_AGO))
    return folder


@pytest.fixture
def bbs(tmp_path, game, host_keys):
    def run(*words, data="board"):
        words = [*map(str, words), "--data", str(tmp_path / data)]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    shutil.copytree(host_keys, tmp_path / "board")
    door = f'command = ["{game}/play"]\ntrusted = true\n'
    system = '[doors.shell]\ncommand = ["/bin/sh"]\ntrusted = true\n'
    settings = f"[doors.game]\n{door}backup = true\n[doors.other]\n{door}{system}"
    (tmp_path / "board/bbs.toml").write_text(settings)
    run("users", "list")
    return run


def test_check_names_the_doors_that_are_left_out(bbs):
    assert re.findall(r"door (\w+) is left out of backups", bbs("check")) == ["other"]


def test_a_lost_door_comes_back_as_it_was(bbs, game, tmp_path):
    bbs("backup", tmp_path / "b.zip")
    shutil.rmtree(tmp_path / "opt")
    assert f"Door game is back in {game}" in bbs("restore", tmp_path / "b.zip", data="new")
    players = game / "PLAYERS.DAT"
    assert (players.read_text(), players.stat().st_mtime) == ("level 9", LONG_AGO)
    assert os.access(game / "play", os.X_OK)
    assert (game / "empty").is_dir()
    assert not (tmp_path / "new/outside").exists()


def test_what_a_restore_replaces_is_kept(bbs, game, tmp_path):
    bbs("backup", tmp_path / "b.zip")
    (game / "PLAYERS.DAT").write_text("level 10")
    said = bbs("restore", tmp_path / "b.zip")
    (aside,) = game.parent.glob("game.before-restore-*")
    assert str(aside) in said
    assert [(each / "PLAYERS.DAT").read_text() for each in (game, aside)] == ["level 9", "level 10"]


def test_a_trial_restore_spares_the_live_game(bbs, game, tmp_path):
    bbs("backup", tmp_path / "b.zip")
    (game / "PLAYERS.DAT").write_text("level 10")
    said = bbs("restore", tmp_path / "b.zip", "--leave-doors", data="trial")
    assert "Door game was not put back" in said
    assert (game / "PLAYERS.DAT").read_text() == "level 10"
    assert (tmp_path / "trial/outside/game/PLAYERS.DAT").read_text() == "level 9"


def test_links_and_pipes_are_left_out(bbs, game, tmp_path):
    (game / "secret").symlink_to(tmp_path / "board/bbs.db")
    (game / "board").symlink_to(tmp_path / "board")
    os.mkfifo(game / "pipe")
    assert bbs("backup", tmp_path / "b.zip").count("it is a link") == 2
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        kept = {name for name in archive.namelist() if name.startswith("outside")}
    assert kept == {f"outside/game/{name}" for name in ("", "empty/", "play", "PLAYERS.DAT")}


def test_a_confined_door_in_the_data_folder_cannot_link_its_way_to_the_database(bbs, tmp_path):
    (folder := tmp_path / "board/doors/inner").mkdir(parents=True)
    (folder / "PLAYERS.DAT").write_text("level 9")
    (folder / "secret").symlink_to("../../bbs.db")
    table = '[doors.inner]\ncommand = ["sh"]\nfolder = "doors/inner"\nwrapper = ["env"]\n'
    (tmp_path / "board/bbs.toml").write_text(table)
    assert "it is a link" in bbs("backup", tmp_path / "b.zip")
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        kept = [name for name in archive.namelist() if name.startswith("doors/")]
    assert kept == ["doors/inner/", "doors/inner/PLAYERS.DAT"]
