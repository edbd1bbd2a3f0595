import asyncio
import stat
import zipfile

import pytest

from bbs.sysop import nightly
from tests.support.doors import TOYS

FILES = {"art/welcome.ans": "Our own picture", "doors/quake/maps/note.md": "ours"}


@pytest.fixture
async def backed_up(start_board, tmp_path):
    board = await start_board('[board]\nname = "Night Owl"', FILES, TOYS)
    caller = await board.member("alice")
    caller.type("1\r++f")
    await caller.sees("Your rank")
    assert (await board.command("backup", tmp_path / "copy.zip")).exit_code == 0
    return board, tmp_path / "copy.zip"


async def test_a_running_boards_backup_restores_whole_in_another_folder(backed_up, start_board):
    original, copy = backed_up
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    board = await start_board(doors=TOYS)
    await board.add_member("stranger")
    await board.stop()
    result = await board.command("restore", copy)
    assert result.exit_code == 0
    await board.start()
    caller = await board.member("alice")
    assert b"Our own picture" in caller.received
    caller.type("h\r")
    await caller.sees("count 2")
    for name in *FILES, "bbs.toml", "ssh_host_rsa_key":
        assert (board.folder / name).read_bytes() == (original.folder / name).read_bytes()
    (aside,) = board.folder.glob("before-restore-*")
    assert str(aside) in result.output
    assert b"stranger" in (aside / "bbs.db").read_bytes()


async def test_restore_refuses_a_running_board(backed_up):
    board, copy = backed_up
    result = await board.command("restore", copy)
    assert (result.exit_code, "is running" in result.output) == (1, True)


def rezip(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | change(members)).items():
            archive.writestr(name, data)


DAMAGE = {
    "not a backup": lambda path: path.write_bytes(path.read_bytes()[:2000]),
    "no part of a board": lambda path: rezip(path, lambda _: {"art/../../evil": b""}),
    "malformed|damaged": lambda path: rezip(path, lambda old: {"bbs.db": old["bbs.db"][:9000]}),
}


@pytest.mark.parametrize("cause", DAMAGE)
async def test_a_bad_backup_is_refused_and_nothing_changes(backed_up, cause):
    board, copy = backed_up
    await board.stop()
    before = {path: path.read_bytes() for path in board.folder.rglob("*") if path.is_file()}
    DAMAGE[cause](copy)
    result = await board.command("restore", copy)
    assert result.exit_code == 1
    assert any(words in result.output for words in cause.split("|"))
    assert {path: path.read_bytes() for path in board.folder.rglob("*") if path.is_file()} == before


async def test_backup_overwrites_a_backup_and_nothing_else(backed_up, tmp_path):
    board, copy = backed_up
    with zipfile.ZipFile(tmp_path / "letter.docx", "w") as letter:
        letter.writestr("word/document.xml", "Dear all")
    for precious in board.data.database, tmp_path / "letter.docx":
        assert "is not a backup" in (await board.command("backup", precious)).output
    assert (await board.command("backup", copy)).exit_code == 0


async def test_a_slip_in_the_settings_is_named_and_stops_no_backup_or_restore(backed_up):
    board, copy = backed_up
    board.data.settings.write_text("[board]\noops\n")
    made = await board.command("backup", copy)
    await board.stop()
    board.data.database.unlink()
    restored = await board.command("restore", copy)
    for result in made, restored:
        assert result.exit_code == 0
        assert f"{board.data.settings}: Expected '='" in result.stderr
    assert "alice" in (await board.command("users", "list")).stdout


async def test_an_empty_board_does_not_overwrite_a_backup_with_members(backed_up, start_board):
    _, copy = backed_up
    before = copy.read_bytes()
    empty = await start_board(doors=TOYS)
    result = await empty.command("backup", copy)
    assert (result.exit_code, "holds 1 member" in result.output) == (1, True)
    assert copy.read_bytes() == before
    for _ in range(2):
        assert "with 0 members" in (await empty.command("backup", copy.with_name("e.zip"))).output


async def test_a_doors_program_and_empty_folders_survive_and_a_link_is_named(backed_up, tmp_path):
    board, copy = backed_up
    door = board.data.doors / "mine"
    (door / "saves").mkdir(parents=True)
    (door / "run").touch()
    (door / "run").chmod(0o4755)
    (door / "elsewhere").symlink_to(tmp_path, target_is_directory=True)
    assert f"{door / 'elsewhere'} is left out" in (await board.command("backup", copy)).stderr
    await board.stop()
    assert (await board.command("restore", copy)).exit_code == 0
    assert sorted(path.name for path in door.iterdir()) == ["run", "saves"]
    assert (door / "run").stat().st_mode & (stat.S_IXUSR | stat.S_ISUID) == stat.S_IXUSR
    assert not board.data.settings.stat().st_mode & stat.S_IXUSR


async def test_one_is_made_each_night_and_old_ones_rotate(start_board, monkeypatch):
    board = await start_board("[nightly]\nbackups = 2", doors=TOYS)
    finished = asyncio.Queue()
    attempt = nightly._attempt

    async def attempt_and_tell(*args, **options):
        finished.put_nowait(done := await attempt(*args, **options))
        return done

    monkeypatch.setattr(nightly, "_attempt", attempt_and_tell)
    for _ in range(3):
        await board.skip(86400)
        assert await finished.get()
    names = sorted(path.name for path in board.data.backups.iterdir())
    assert names == ["nightly-2026-03-13.zip", "nightly-2026-03-14.zip"]
