"""The drop folder on a bare SSH server, against OpenSSH's scp and sftp and asyncssh's client."""

import asyncio
import os
import shutil
from dataclasses import dataclass, field

import asyncssh
import pytest

from bbs.net.gate import Verdict
from bbs.net.ssh import drop_folder
from bbs.net.ssh.drop_folder import DropSession

LIMIT = 50_000
GOOD = bytes(range(256)) * 190
BOTH_SCPS = pytest.mark.parametrize("scp", [["scp"], ["scp", "-O"]], ids=["sftp", "legacy"])


@dataclass
class Box:
    folders: dict = field(default_factory=lambda: {"tracks": LIMIT, "maps": 10})
    got: list = field(default_factory=list)

    async def accept(self, folder, data):
        self.got.append((folder, data))
        if data == b"fault":
            raise RuntimeError("a secret")
        if data == b"bad":
            return Verdict(False, "line 3: \x1b[2Jno such square")
        return Verdict(True, "it waits")


@dataclass
class Host:
    port: int
    box: Box
    folder: object
    sessions: list

    async def run(self, *command, typed=""):
        if not shutil.which(command[0]):
            pytest.skip("needs OpenSSH")
        options = ["-F", os.devnull, "-P", str(self.port), "-oLogLevel=ERROR", "-oBatchMode=yes"]
        options += ["-oStrictHostKeyChecking=no", f"-oUserKnownHostsFile={os.devnull}"]
        process = await asyncio.create_subprocess_exec(
            *(command[0], *options, *command[1:]),
            cwd=self.folder,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await process.communicate(typed.encode())
        return process.returncode, output.decode()

    def file(self, name, data):
        (self.folder / name).write_bytes(data)
        return name

    def connect(self):
        return asyncssh.connect(
            "127.0.0.1", self.port, username="alice", known_hosts=None, config=None,
            client_keys=None, agent_path=None,
        )  # fmt: skip

    async def served(self):
        await asyncio.gather(*(session.over.wait() for session in self.sessions))


@pytest.fixture
async def host(tmp_path):
    box = Box()
    sessions = []

    class Session(DropSession):
        async def _serve(self, folders):
            self.over = asyncio.Event()
            sessions.append(self)
            await super()._serve(folders)
            self.over.set()

    class Login(asyncssh.SSHServer):
        def begin_auth(self, username):
            self.member = username == "alice"
            return False

        def session_requested(self):
            return Session(box if self.member else None)

    keys = [asyncssh.generate_private_key("ssh-ed25519")]
    async with asyncssh.listen(
        "127.0.0.1", 0, server_factory=Login, server_host_keys=keys, encoding=None
    ) as server:
        yield Host(server.get_port(), box, tmp_path, sessions)


@BOTH_SCPS
@pytest.mark.parametrize("target", ["tracks", "tracks/", "/tracks/a.txt", "~/tracks/"])
async def test_a_good_file_arrives_exactly_and_is_answered(host, scp, target):
    outcome = await host.run(*scp, "-p", host.file("a.txt", GOOD), f"alice@127.0.0.1:{target}")
    assert (outcome, host.box.got) == ((0, "a.txt: it waits\r\n"), [("tracks", GOOD)])


@BOTH_SCPS
async def test_a_bad_file_gets_its_line_and_cause_and_the_next_still_goes(host, scp):
    files = host.file("a.txt", b"bad"), host.file("b.txt", GOOD)
    status, output = await host.run(*scp, *files, "alice@127.0.0.1:tracks/")
    assert status == 1
    assert output.count("a.txt: line 3: ?[2Jno such square") == 1
    assert "b.txt: it waits" in output


@BOTH_SCPS
async def test_a_huge_file_is_refused_and_never_checked(host, scp):
    status, output = await host.run(
        *scp, host.file("a", bytes(30_000_000)), "alice@127.0.0.1:tracks"
    )
    assert (status, host.box.got) == (1, [])
    assert output.count("over the limit of 50,000 bytes") == 1


@BOTH_SCPS
async def test_the_top_folder_names_the_right_ones(host, scp):
    status, output = await host.run(*scp, host.file("a", GOOD), "alice@127.0.0.1:")
    assert (status, host.box.got) == (1, [])
    assert "copy it into tracks/ or maps/" in output


@BOTH_SCPS
async def test_a_guest_is_told_who_it_is_for(host, scp):
    status, output = await host.run(*scp, host.file("a", GOOD), "guest@127.0.0.1:tracks/")
    assert (status != 0, host.box.got) == (True, [])
    assert "for members" in output


@BOTH_SCPS
async def test_a_fault_shows_nothing_of_itself(host, scp):
    status, output = await host.run(*scp, host.file("a", b"fault"), "alice@127.0.0.1:tracks/")
    assert (status, "secret" in output, "had a fault" in output) == (1, False, True)


@BOTH_SCPS
async def test_scp_reaches_no_real_file(host, scp):
    real = host.folder / host.file("real", b"mine")
    assert (await host.run(*scp, f"alice@127.0.0.1:{real}", "copy"))[0] == 1
    assert (await host.run(*scp, host.file("a", GOOD), f"alice@127.0.0.1:{real}"))[0] == 1
    assert (real.read_bytes(), (host.folder / "copy").exists()) == (b"mine", False)


async def test_sftp_lists_the_folders_and_what_was_accepted(host):
    typed = f"ls -l\ncd tracks\nput {host.file('a.txt', GOOD)}\nls -l\n"
    status, output = await host.run("sftp", "-b-", "alice@127.0.0.1", typed=typed)
    listed = [line.split()[-1] for line in output.splitlines() if line.startswith(("drwx", "--w"))]
    assert (status, listed) == (0, ["maps", "tracks", "a.txt"])


async def test_no_sftp_request_reaches_the_real_disk(host):
    real = str(host.folder / host.file("real", b"mine"))
    new = str(host.folder / "new")
    before = (host.folder / "real").stat()
    async with host.connect() as connection, connection.start_sftp_client() as sftp:
        for request in (
            *(sftp.remove(real), sftp.rename(real, new), sftp.posix_rename(real, new)),
            *(sftp.mkdir(new), sftp.rmdir(str(host.folder)), sftp.listdir(str(host.folder))),
            *(sftp.symlink(real, new), sftp.link(real, new), sftp.readlink(real)),
            *(sftp.stat(real), sftp.lstat(real), sftp.statvfs(real), sftp.open(real)),
            *(sftp.open(new, "w"), sftp.open(f"tracks/../..{new}", "w"), sftp.stat("x" * 300)),
        ):
            with pytest.raises(asyncssh.SFTPError):
                await request
        await sftp.chmod(real, 0o777)
        await sftp.truncate(real, 0)
    assert [path.stat() for path in host.folder.iterdir()] == [before]


async def test_writes_may_come_in_any_order_but_not_past_the_limit(host):
    async with host.connect() as connection, connection.start_sftp_client() as sftp:
        async with sftp.open("maps/a", "wb") as file:
            await file.write(b"world", 5)
            await file.write(b"hello", 0)
        file = await sftp.open("maps/b", "wb")
        for request in file.write(b"x", 2**62), file.close():
            with pytest.raises(asyncssh.SFTPFailure):
                await request
    assert host.box.got == [("maps", b"helloworld")]


@pytest.mark.parametrize("abruptly", [True, False])
async def test_an_sftp_upload_that_is_broken_off_leaves_nothing(host, abruptly):
    async with host.connect() as connection:
        sftp = await connection.start_sftp_client()
        await (await sftp.open("tracks/a", "wb")).write(b"half")
        connection.abort() if abruptly else sftp.exit()
        await host.served()
    assert host.box.got == []


async def test_an_scp_upload_that_is_broken_off_leaves_nothing(host):
    async with host.connect() as connection:
        outcome = await connection.run("scp -t tracks", input="C0644 8 a\nhalf")
    assert (outcome.exit_status, host.box.got) == (1, [])


async def test_open_files_and_requests_are_capped(host, monkeypatch):
    monkeypatch.setattr("bbs.net.ssh.internals.MAX_REQUESTS", 20)
    async with host.connect() as connection, connection.start_sftp_client() as sftp:
        for number in range(drop_folder.MAX_OPEN_FILES):
            await sftp.open(f"tracks/{number}", "wb")
        with pytest.raises(asyncssh.SFTPFailure, match="at most 4 files"):
            await sftp.open("tracks/more", "wb")
        with pytest.raises(asyncssh.SFTPError):
            await asyncio.gather(*(sftp.stat("tracks") for _ in range(20)))
    assert host.box.got == []


async def test_no_other_command_runs(host):
    async with host.connect() as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.run("ls")
