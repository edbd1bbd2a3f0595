from dataclasses import replace

import pytest

from bbs.ansi.glyphs import Charset
from bbs.doors.kit import Refused
from bbs.doors.outside.program import Program
from bbs.doors.outside.settings import DropFile, Settings, fill
from bbs.runtime.clock import Clock

GOOD = Settings(command=["true"], trusted=True)
DOS = {"command": [], "dos": ["GAME"], "folder": "game"}


def program(data_folder, **changes):
    return Program(
        name="game",
        settings=replace(GOOD, **changes),
        board_name="Board",
        sysop_name="Sysop",
        data_folder=data_folder,
        clock=Clock(),
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"trusted": False}, "wrapper.*trusted = true"),
        ({"command": []}, "must name a program"),
        ({"command": ["{handle}"]}, "can't hold a placeholder"),
        ({"wrapper": ["/bin/{handle}"]}, "can't hold a placeholder"),
        ({"command": ["x", "{nod}"]}, r"\{nod\} is no placeholder.*\{node\}"),
        ({"command": ["x", "{dropfile}"]}, "needs a kind of drop file"),
        ({"environment": {"FD": "{socket}"}}, 'needs io = "socket"'),
        ({"environment": {"A=B": ""}}, "environment"),
        ({"command": ["x", "\0"]}, "NUL"),
        ({"dropfile": "pcboard.sys"}, 'dropfile must be one of .*"door.sys"'),
        ({"io": "serial"}, "io must be one of"),
        ({"charset": "latin-1"}, "charset must be one of"),
        ({"grace_seconds": float("nan")}, "grace_seconds must be from"),
        ({"stderr": "screen", "io": "socket"}, "stderr"),
        ({"nightly": ["{handle}"]}, "can't hold a placeholder"),
        ({"bulletin": "..\\bbs.toml"}, "a file in the folder"),
        ({"bulletin": "/etc/passwd"}, "a file in the folder"),
        ({"read_only": True}, "needs sandbox"),
        ({"start_in": "home"}, "start_in must be one of"),
        ({"screen": "dos"}, "dos in place of command"),
        (DOS | {"screen": "vga"}, "screen must be one of"),
        (DOS | {"leave_keys": ["q"]}, 'with screen = "dos"'),
        (DOS | {"screen": "dos", "leave_keys": ["save"]}, "'save' in leave_keys is no key"),
        ({"cycles": 5000}, "dos in place of command"),
        ({"dos": ["GAME"]}, "not both"),
        (DOS | {"folder": ""}, "its C:"),
        (DOS | {"charset": "utf-8"}, "CP437"),
        (DOS | {"cycles": 0}, "cycles must be from"),
        (DOS | {"dos": ["GAME C:\node"]}, "single quotes"),
        (DOS | {"dos": ["GAME " + "x" * 120]}, "122 characters"),
        (DOS | {"cleanup": ["DEL Ж"]}, "DOS lacks"),
        (DOS | {"dos": ["GAME {socket}"]}, "no placeholder in DOS"),
        ({"minutes": 0}, "from 1 to 546"),
        ({"minutes": 547}, "from 1 to 546"),
    ],
)
def test_mistakes_are_named(changes, cause):
    with pytest.raises(Refused, match=cause):
        replace(GOOD, **changes).check()


def test_choices_may_be_spelt_as_manuals_spell_them():
    settings = replace(GOOD, dropfile="DOOR32.SYS", charset="UTF8")
    assert (settings.drop_file, settings.encoding) == (DropFile.DOOR32, Charset.UTF8)


def test_only_placeholders_are_filled():
    filled = fill("-n{node} {{node}} ${HOME} {} {handle}", {"node": 3, "handle": "{node}"})
    assert filled == "-n3 {node} ${HOME} {} {node}"


@pytest.mark.parametrize(
    ("handle", "passed"), [("-rf", "_rf"), ("../a b", "___a_b"), ("a-1", "a-1")]
)
def test_a_handle_is_never_an_option_or_a_path(tmp_path, handle, passed):
    game = program(tmp_path, command=["true", "{handle}"])
    assert game.command(game.call(handle, 1, 1, None), tmp_path).words[1:] == [passed]


@pytest.mark.parametrize(("left", "allowed"), [(None, 60), (600, 60), (7, 7)])
def test_time_is_the_lesser_of_the_doors_and_the_callers(tmp_path, left, allowed):
    assert program(tmp_path).call("alice", 1, 1, left).minutes_left == allowed


@pytest.mark.parametrize(
    "changes", [{"command": ["games/run"]}, {"command": ["./run"], "folder": "games"}]
)
def test_relative_paths_start_from_the_data_folder(tmp_path, changes):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/run").touch(0o755)
    game = program(tmp_path, **changes)
    command = game.command(game.call("alice", 1, 1, None), tmp_path)
    assert (command.words, command.folder) == ([f"{tmp_path}/games/run"], tmp_path / "games")


def test_node_folders_never_lie_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    game = program(tmp_path.resolve())
    with pytest.raises(Refused, match="TMPDIR"), game.node_folder(game.call("a", 1, 1, None)):
        pass


def test_abandoned_node_folders_go_but_not_those_of_a_running_1_1(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    game = program(tmp_path / "board")
    call = game.call("a", 1, 1, None)
    with game.node_folder(call) as abandoned:
        pass
    in_use = tmp_path / "bbs-node1-abcdefgh"
    for folder in abandoned, in_use:
        folder.mkdir()
        (folder / "door.sys").touch()
    with game.node_folder(call):
        assert (abandoned.exists(), in_use.exists()) == (False, True)
