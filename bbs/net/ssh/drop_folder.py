"""The folders that members copy files into with scp or sftp. They exist only in memory."""

import asyncio
import logging
import posixpath
import re
import stat
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

import asyncssh
from asyncssh import SFTPAttrs, SFTPName, SSHReader, SSHServerChannel, SSHWriter, constants
from typing_extensions import override

from bbs.net.gate import DropBox, Verdict
from bbs.net.ssh.internals import MAX_OPEN_FILES, SftpHandler, StreamSession

log = logging.getLogger(__name__)

MAX_SCP_REQUESTS = 200
MAX_PATH_LENGTH = 255


class DropSession(StreamSession):
    """Serves the sftp subsystem and the scp command. Without a box, it says who they are for."""

    def __init__(self, box: DropBox | None) -> None:
        super().__init__(None)
        self._box = box

    @override
    def exec_requested(self, command: str) -> bool:
        return command.startswith("scp ")

    @override
    def subsystem_requested(self, subsystem: str) -> bool:
        return subsystem == "sftp"

    @override
    def session_started(self) -> None:
        channel = self.channel
        if self._box:
            channel.get_connection().create_task(self._serve(_Folders(channel, self._box)))
        else:
            _say(channel, "The drop folders are for members. Log in with your handle.")
            channel.exit(1)

    async def _serve(self, folders: "_Folders") -> None:
        channel = folders.channel
        reader = SSHReader(self, channel)
        writer = SSHWriter(self, channel)
        try:
            if command := channel.get_command():
                await _receive_by_scp(command, folders, reader, writer)
            else:
                handler = SftpHandler(folders, reader, writer, sftp_version=3)
                handler.largest_file = folders.largest_file
                await handler.run()
        except (asyncssh.Error, OSError, EOFError):
            channel.exit(1)
        else:
            folders.exit()


def _say(channel: SSHServerChannel[bytes], text: str) -> None:
    """Write on the member's terminal. OpenSSH shows this, but not the text of an SFTP error."""
    if not channel.is_closing():
        channel.write_stderr(_plain(text).encode() + b"\r\n")


def _plain(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)


@dataclass(eq=False)
class _File:
    """A file on its way in."""

    path: str
    limit: int
    data: bytearray = field(default_factory=bytearray)
    too_big: bool = False

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)


def _tidy(path: bytes) -> str:
    """`path` from the top, with no leading slash: "" or "tracks" or "tracks/a.txt"."""
    if len(path) > MAX_PATH_LENGTH:
        raise asyncssh.SFTPFailure(f"a path has at most {MAX_PATH_LENGTH} characters")
    text = path.decode(errors="replace").removeprefix("~")
    return posixpath.normpath("/" + text).lstrip("/")


class _Folders(asyncssh.SFTPServer):
    """The top holds a folder for each kind, which lists what this session has had accepted."""

    def __init__(self, channel: SSHServerChannel[bytes], box: DropBox) -> None:
        super().__init__(channel)
        self._box = box
        self.largest_file = max(box.folders.values(), default=1024)
        self._open: set[_File] = set()
        self._accepted: dict[str, int] = {}

    @override
    def map_path(self, path: bytes) -> bytes:
        # Every inherited method comes through here on its way to the real disk.
        raise asyncssh.SFTPPermissionDenied("files can only be copied in")

    def is_folder(self, path: bytes) -> bool:
        return _tidy(path) in ("", *self._box.folders)

    @override
    def realpath(self, path: bytes) -> bytes:
        return f"/{_tidy(path)}".encode()

    @override
    def stat(self, path: bytes) -> SFTPAttrs:
        if self.is_folder(path):
            return SFTPAttrs(constants.FILEXFER_TYPE_DIRECTORY, permissions=stat.S_IFDIR | 0o700)
        if _tidy(path) not in self._accepted:
            raise asyncssh.SFTPNoSuchFile("no such file")
        return SFTPAttrs(size=self._accepted[_tidy(path)], permissions=stat.S_IFREG | 0o200)

    lstat = stat

    @override
    def fstat(self, file_obj: object) -> SFTPAttrs:
        assert isinstance(file_obj, _File)
        return SFTPAttrs(size=len(file_obj.data), permissions=stat.S_IFREG | 0o200)

    @override
    def setstat(self, path: bytes, attrs: SFTPAttrs) -> None:
        """Clients set dates and modes as a matter of course. Neither is kept."""

    @override
    def fsetstat(self, file_obj: object, attrs: SFTPAttrs) -> None:
        """As `setstat`."""

    @override
    async def scandir(self, path: bytes) -> AsyncIterator[SFTPName]:
        self.stat(path)
        for entry in (*self._box.folders, *self._accepted):
            folder, name = posixpath.split(entry)
            if folder == _tidy(path):
                yield SFTPName(name.encode(), attrs=self.stat(entry.encode()))

    @override
    def open(self, path: bytes, pflags: int, attrs: SFTPAttrs) -> _File:
        folder, name = posixpath.split(_tidy(path))
        if not pflags & asyncssh.FXF_WRITE:
            raise self._refusal(name, "files can only be copied in")
        if folder not in self._box.folders:
            places = " or ".join(f"{known}/" for known in self._box.folders)
            raise self._refusal(name, f"copy it into {places}" if places else "no door takes files")
        if len(self._open) >= MAX_OPEN_FILES:
            raise self._refusal(name, f"at most {MAX_OPEN_FILES} files can be copied at once")
        file = _File(_tidy(path), self._box.folders[folder])
        if (attrs.size or 0) > file.limit:
            raise self._too_big(file)
        self._open.add(file)
        return file

    @override
    def write(self, file_obj: object, offset: int, data: bytes) -> int:
        assert isinstance(file_obj, _File)
        if file_obj.too_big:
            raise asyncssh.SFTPFailure("the file is too big")
        if offset + len(data) > file_obj.limit:
            raise self._too_big(file_obj)
        file_obj.data += bytes(max(0, offset - len(file_obj.data)))
        file_obj.data[offset : offset + len(data)] = data
        return len(data)

    @override
    async def close(self, file_obj: object) -> None:
        assert isinstance(file_obj, _File)
        self._open.discard(file_obj)
        if file_obj.too_big:
            raise asyncssh.SFTPFailure("the file is too big")
        try:
            # A whole file is kept, even if its sender doesn't wait for the answer.
            folder = posixpath.dirname(file_obj.path)
            verdict = await asyncio.shield(self._box.accept(folder, bytes(file_obj.data)))
        except Exception:
            # asyncssh would send the exception's text to the client.
            log.exception("a dropped file could not be taken")
            verdict = Verdict(False, "the board had a fault; please try again later")
        if not verdict.accepted:
            raise self._refusal(file_obj.name, verdict.message)
        self._accepted[file_obj.path] = len(file_obj.data)
        _say(self.channel, f"{file_obj.name}: {verdict.message}")

    @override
    def exit(self) -> None:
        # Without a status, scp reports failure after a good copy.
        self.channel.exit(0)

    def _too_big(self, file: _File) -> asyncssh.SFTPError:
        file.too_big = True
        return self._refusal(file.name, f"the file is over the limit of {file.limit:,} bytes")

    def _refusal(self, name: str, cause: str) -> asyncssh.SFTPError:
        if not self.channel.get_command():
            _say(self.channel, f"{name}: {cause}")
        return asyncssh.SFTPFailure(_plain(f"{name}: {cause}"))


_SCP_SINK = re.compile(r"scp(?: -[vrpd]+)* -[vrpd]*t[vrpd]*(?: -[vrpd]+)*(?: --)? (?P<target>.+)")
_SCP_FILE = re.compile(rb"C[0-7]{3,5} (?P<size>\d{1,20}) (?P<name>[^/\n]+)\n")
_SCP_OK = b"\0"


async def _receive_by_scp(
    command: str, folders: _Folders, reader: SSHReader[bytes], writer: SSHWriter[bytes]
) -> None:
    """The protocol of `scp -O` and of OpenSSH before 9.0.

    asyncssh's own reads a huge file to its end, and can't tell a broken-off file from a whole one.
    """
    sink = _SCP_SINK.fullmatch(command)
    if not sink:
        writer.write(b"\x02files can only be copied in\n")
        return
    target = sink["target"].strip("'\"").encode()
    writer.write(_SCP_OK)
    for _ in range(MAX_SCP_REQUESTS):
        request = await reader.readline()
        if not request:
            return
        try:
            if offer := _SCP_FILE.fullmatch(request):
                path = target + b"/" + offer["name"] if folders.is_folder(target) else target
                await _receive_scp_file(path, int(offer["size"]), folders, reader, writer)
            elif request.startswith(b"\x01"):
                continue  # The client warns that it couldn't read one of its files.
            elif not request.startswith(b"T"):
                raise asyncssh.SFTPFailure("copy files, not folders")
            writer.write(_SCP_OK)
        except asyncssh.SFTPError as refusal:
            writer.write(b"\x01" + refusal.reason.encode() + b"\n")
    writer.write(b"\x02that is more than one session may send\n")


async def _receive_scp_file(
    path: bytes, size: int, folders: _Folders, reader: SSHReader[bytes], writer: SSHWriter[bytes]
) -> None:
    file = folders.open(path, asyncssh.FXF_WRITE, SFTPAttrs(size=size))
    writer.write(_SCP_OK)
    folders.write(file, 0, await reader.readexactly(size))
    # libssh2 ends a whole file with EOF, where OpenSSH sends a NUL.
    if await reader.read(1) not in (_SCP_OK, b""):
        raise EOFError
    await folders.close(file)
