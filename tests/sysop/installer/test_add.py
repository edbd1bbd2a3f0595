"""`bbs doors add`, with doors of our own."""

import asyncio
import errno
import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from bbs.board.setup.data_folder import DataFolder
from bbs.cli import main
from bbs.runtime.clock import Clock
from bbs.sysop.commands import door_add
from bbs.sysop.installer.installation import Installation
from bbs.sysop.installer.recipe import known_recipes
from bbs.sysop.installer.source import Source
from bbs.sysop.installer.unpacking import Unpacker
from tests.support.sandbox import need_sandbox

GAME = '#!/bin/sh\necho Cave; echo x >> visits; while read move; do echo "You go $move"; done\n'
BROKEN = "#!/bin/sh\necho Run SETUP first; exit 2\n"
SET_UP = 'printf "Size? "; read size; printf "Sure? "; read sure; echo "$size $sure" > world'
RECIPE = r"""
files = ["CAVE.SH", "*.map|*.chart"]
advice = "Mind the bats in {name}."
steps = [
    { do = "unzip", file = "SAMPLES.ZIP" },
    { do = "unzip", file = "SAMPLES.ZIP", to = "spare" },
    { do = "copy", file = "sample.cfg", to = 'etc\cave.cfg', until = "NOTES" },
    { do = "write", file = "node{node}.cfg", text = "{board_name} {node} {other}\n" },
    { do = "edit", file = "sample.cfg", line = 2, text = "Ask {sysop_name}" },
    { do = "patch", file = "big.map", at = 1, hex = "41 42" },
    { do = "mkdir", folder = "saves" },
    { do = "rename", file = "SAMPLES.ZIP", to = "samples.old" },
]
[door]
title = "Deep Cave"
command = ["sh", "{file}", "{handle}"]
"""
ASKING = """
files = ["setup.sh"]
[[steps]]
do = "run"
command = ["sh", "setup.sh"]
answers = [["Size?", "9<enter>"], ["Sure?", "yes<enter>"]]
unless = "WORLD"
[door]
command = ["sh", "cave.sh"]
"""


@pytest.fixture(autouse=True)
def _sandbox():
    need_sandbox()


def table_of(data, name):
    return tomllib.loads(data.settings.read_text())["doors"][name]


def is_open(doors, name):
    return {row["name"]: row["open"] for row in json.loads(doors("list", "--json").stdout)}[name]


async def test_a_zip_becomes_a_door_under_a_caller(start_board, zipped):
    board = await start_board("# My own notes\n")
    caller = await board.member("alice")
    before = board.data.settings.read_text()
    game = zipped({"cave/cave": GAME}, "Cave 2.ZIP")
    # The check waits by the real clock, and `board.command` would give it the board's.
    words = ["doors", "add", str(game), "--data", str(board.folder)]
    result = await asyncio.to_thread(CliRunner().invoke, main, words)
    assert result.exit_code == 0, result.output
    assert "a guess" in result.output
    assert "\nCave\n" in result.output
    assert board.data.settings.read_text().startswith(before)
    assert table_of(board.data, "cave-2")["sandbox"] is True
    assert not (board.data.doors / "cave-2/visits").exists(), "the check had a copy"
    await caller.sees("cave-2")
    caller.type("6north\r")
    await caller.sees("You go north")
    assert "add door" in (await board.command("audit", "list")).output


def test_a_sysops_recipe_prepares_the_games_files(doors, data, zipped):
    (data.recipes / "Cave.toml").write_text(RECIPE.replace("\n", "\r\n"), "utf-16")
    samples = zipped({"SAMPLE.CFG": "bats=3\nNOTES on bats"}, "samples.zip").read_bytes()
    game = zipped({"cave.sh": GAME, "BIG.MAP": "....", "samples.zip": samples})
    result = doors("add", game, "--json")
    folder = data.doors / "cave"
    facts = {"source": str(game), "state": "open", "name": "cave", "recipe": "cave"}
    assert json.loads(result.stdout) == [facts | {"folder": str(folder), "problem": None}]
    assert "Mind the bats in cave." in result.stderr
    assert table_of(data, "cave") == {
        "title": "Deep Cave",
        "command": ["sh", "cave.sh", "{handle}"],
        "sandbox": True,
        "folder": "doors/cave",
    }
    assert (folder / "etc/cave.cfg").read_text() == "bats=3\n"
    assert (folder / "node9.cfg").read_text() == "Latchkey BBS 9 {other}\n"
    assert (folder / "SAMPLE.CFG").read_text() == "bats=3\nAsk The sysop\n"
    assert (folder / "BIG.MAP").read_text() == ".AB."
    assert (folder / "saves").is_dir()
    assert (folder / "spare/SAMPLE.CFG").is_file()
    assert (folder / "samples.old").read_bytes() == samples
    listed = json.loads(doors("recipes", "--json").stdout)
    assert [row["name"] for row in listed if not row["shipped"]] == ["cave"]


def test_a_set_up_program_is_answered_but_a_game_in_progress_is_not_reset(doors, data, zipped):
    (data.recipes / "cave.toml").write_text(ASKING)
    files = {"cave.sh": GAME, "setup.sh": SET_UP}
    assert doors("add", zipped(files)).exit_code == 0
    assert (data.doors / "cave/world").read_text() == "9 yes\n"
    assert doors("add", zipped(files | {"world": "old"}), "--name", "Old").exit_code == 0
    assert (data.doors / "old/world").read_text() == "old"


@pytest.mark.parametrize(
    ("set_up", "cause"),
    [
        ("echo No licence", 'never showed "Size?"'),
        (f"{SET_UP}; exit 1", "sh setup.sh failed"),
        (f"{SET_UP}; rm world", "did not make WORLD"),
        (f"{SET_UP}; ln -sf elsewhere world", "WORLD is a link"),
    ],
)
def test_a_set_up_program_that_fails_leaves_nothing(doors, data, zipped, traces, set_up, cause):
    (data.recipes / "cave.toml").write_text(ASKING)
    game = zipped({"cave.sh": GAME, "setup.sh": set_up})
    before = traces()
    result = doors("add", game)
    assert (result.exit_code, traces()) == (1, before)
    assert cause in result.output


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ('flies = ["a"]', "line 1: flies: no such setting; did you mean files?"),
        ('[[steps]]\ndo = "dance"\n[door]', "line 1: steps.do: invalid value 'dance'"),
        (
            '[[steps]]\ndo = "mkdir"\nfolder = "a"\n[[steps]]\ndo = "copy"\n[door]',
            "line 4: steps: it needs file",
        ),
        ("", ".toml: it needs door"),
        ("[door]\ntitle = 'x'", "needs a command"),
        ("[door]\ncommand = ['sh']\nminuets = 3", "did you mean minutes?"),
        ("steps = [{do = 'write', file = '../x'}]\n[door]\ncommand = ['sh']", "leads out"),
        ("steps = [{do = 'unzip', file = 'x.zip'}]\n[door]\ncommand = ['sh']", "the file x.zip"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(doors, zipped, traces, tmp_path, recipe, cause):
    (tmp_path / "mine.toml").write_text(recipe)
    game = zipped({"cave": GAME})
    before = traces()
    result = doors("add", game, "--recipe", tmp_path / "mine.toml")
    assert (result.exit_code, traces()) == (1, before)
    assert cause in result.output


def test_a_door_that_fails_is_shown_and_kept_only_if_asked(doors, zipped, traces):
    game = zipped({"cave": BROKEN, "SYSOP.DOC": "Read me."})
    before = traces()
    result = doors("add", game)
    assert (result.exit_code, traces()) == (1, before)
    for expected in "Run SETUP first", "status 2", "SYSOP.DOC", "--keep":
        assert expected in result.output
    assert doors("add", game, "--keep").exit_code == 3
    assert not is_open(doors, "game")


def test_the_sysop_can_give_the_command(doors, data, zipped):
    game = zipped({"cave": GAME, "game": BROKEN})
    assert doors("add", game, "--command", "./cave -d '{dropfile}'", "--trusted").exit_code == 0
    assert table_of(data, "game") == {
        "command": ["./cave", "-d", "{dropfile}"],
        "dropfile": "door32.sys",
        "trusted": True,
        "folder": "doors/game",
    }


def test_one_bad_source_does_not_stop_the_others(doors, data, tmp_path):
    (tmp_path / "cave").mkdir()
    (tmp_path / "cave/run").write_text(GAME)
    installed = shutil.copy(tmp_path / "cave/run", tmp_path / "installed")
    installed.chmod(0o755)
    result = doors("add", tmp_path / "cave", tmp_path / "cave", installed, "--json")
    rows = json.loads(result.stdout)
    assert (result.exit_code, [row["state"] for row in rows]) == (1, ["open", "refused", "open"])
    assert "there is a door cave already" in rows[1]["problem"]
    assert [path.name for path in (tmp_path / "cave").iterdir()] == ["run"]
    assert table_of(data, "installed")["command"] == [str(installed)]


def test_nothing_of_the_sysops_is_replaced(doors, data, zipped):
    (data.doors / "game").mkdir(parents=True)
    game = zipped({"cave": GAME})
    assert "there is a folder" in doors("add", game).output
    assert "there is a door quake" in doors("add", game, "--name", "quake").output
    assert "such as my-game" in doors("add", game, "--name", "../My Game").output


def test_an_edit_made_meanwhile_is_kept_and_so_is_a_link(
    doors, data, zipped, tmp_path, monkeypatch
):
    real = data.settings.rename(tmp_path / "kept.toml")
    real.chmod(0o640)
    data.settings.symlink_to(real)
    monkeypatch.setattr(door_add, "_check", lambda *_: real.write_text("# Just now\n") and None)
    assert doors("add", zipped({"cave": GAME})).exit_code == 0
    assert real.read_text().startswith("# Just now\n\n[doors.game]\n")
    assert (data.settings.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)


def test_a_disk_that_fills_at_the_last_step_leaves_nothing(doors, zipped, traces, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("bbs.sysop.installer.installation.put_in_place", fail)
    game = zipped({"cave": GAME})
    before = traces()
    result = doors("add", game)
    assert (result.exit_code, traces()) == (1, before)
    assert "No space left" in result.output


@pytest.mark.parametrize("recipe", known_recipes(DataFolder(Path("none"))), ids=lambda r: r.name)
def test_each_shipped_recipe_gives_a_table_that_loads(data, tmp_path, recipe, monkeypatch):
    monkeypatch.setattr("bbs.doors.outside.program.Program.check", lambda _: None)
    monkeypatch.setattr("bbs.doors.outside.program.Program.check_emulator", lambda _: None)
    files = tmp_path / "files"
    files.mkdir()
    for pattern in recipe.instructions.files:
        (files / pattern.split("|")[-1].replace("*", "a").lower()).touch()
    installed = next(map(Path, recipe.instructions.programs), None)
    source = Source("game", files, Unpacker(), installed)
    assert [each for each in known_recipes(data) if each.recognises(source)] == [recipe]
    settings = recipe.table(source) | {"sandbox": True}
    installation = Installation(
        data=data, clock=Clock(), scratch=tmp_path, files=files, name="game", settings=settings
    )
    assert installation.program().settings.blurb


def test_a_number_in_a_lord_warriors_name_is_not_their_score(data):
    (lord,) = (recipe for recipe in known_recipes(data) if recipe.name == "lord")
    line = "  D Hal 9000                     12,500    4                   Alive"
    found = re.search(lord.instructions.door["score_pattern"], line)
    assert (found["name"].rstrip(), found["score"]) == ("Hal 9000", "12,500")


@pytest.fixture
def assembled(tmp_path):
    if not (shutil.which("dosbox") and shutil.which("nasm")):
        pytest.skip("needs dosbox and nasm")

    def assemble(source):
        subprocess.run(["nasm", "-f", "bin", "-o", tmp_path / "out.com", source], check=True)
        return (tmp_path / "out.com").read_bytes()

    return assemble


@pytest.fixture
def dos_door(assembled):
    return assembled(Path(__file__).parents[2] / "doors/outside/dos/echo.asm")


def test_an_unknown_dos_door_is_guessed_from_its_files(doors, data, zipped, dos_door):
    files = {"CAVE.COM": dos_door + b"OpenDoors", "SETUP.EXE": bytes(9000), "GO.BAT": ""}
    result = doors("add", zipped(files | {"CAVE.DOC": "It reads DORINFOx.DEF."}))
    assert result.exit_code == 0, result.output
    assert "Hello -D D:\\ -N 1" in result.output
    assert table_of(data, "game")["dropfile"] == "dorinfo1.def"


def test_a_set_up_program_is_answered_on_the_dos_screen(doors, data, zipped, assembled, dos_door):
    (data.recipes / "cave.toml").write_text(
        """
        files = ["CAVE.COM"]
        [[steps]]
        do = "run"
        command = ["SETUP.COM"]
        answers = [["New world?", "y"]]
        [door]
        dos = ['COPY {dropfile} C:\\', "CAVE"]
        dropfile = "doorfile.sr"
        """
    )
    set_up = assembled(Path(__file__).with_name("setup.asm"))
    result = doors("add", zipped({"CAVE.COM": dos_door, "SETUP.COM": set_up}))
    assert result.exit_code == 0, result.output
    assert (data.doors / "cave/WORLD").exists()
