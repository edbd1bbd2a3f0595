"""The folders that members copy files into with scp or sftp. They exist only in memory."""

import asyncio
import logging
import posixpath
import re
import stat
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, cast

import asyncssh
from asyncssh import SFTPAttrs, SFTPName, SSHReader, SSHServerChannel, SSHWriter, constants
from asyncssh.packet import SSHPacket
from asyncssh.sftp import SFTPServerHandler
from asyncssh.stream import SSHServerStreamSession

log = logging.getLogger(__name__)

MOST_SESSION_BYTES = 16 * 1024 * 1024
MOST_REQUESTS = 2000
MOST_SCP_REQUESTS = 200
MOST_OPEN_FILES = 4
LONGEST_PATH = 255


@dataclass(frozen=True)
class Verdict:
    accepted: bool
    message: str


class DropBox(Protocol):
    """Where one member's files go."""

    @property
    def folders(self) -> Mapping[str, int]:
        """Each folder's name, and the most bytes that a file in it may have."""

    async def accept(self, folder: str, data: bytes) -> Verdict: ...


class DropSession(SSHServerStreamSession[bytes]):
    """Serves the sftp subsystem and the scp command. Without a box, it says who they are for."""

    def __init__(self, box: DropBox | None) -> None:
        super().__init__(None)
        self._box = box

    def exec_requested(self, command: str) -> bool:
        return command.startswith("scp ")

    def subsystem_requested(self, subsystem: str) -> bool:
        return subsystem == "sftp"

    def session_started(self) -> None:
        channel = cast(SSHServerChannel[bytes], self._chan)
        if self._box:
            channel.get_connection().create_task(self._serve(_Folders(channel, self._box)))
        else:
            _say(channel, "The drop folders are for members. Log in with your handle.")
            channel.exit(1)

    async def _serve(self, folders: "_Folders") -> None:
        channel = folders.channel
        reader, writer = SSHReader(self, channel), SSHWriter(self, channel)
        try:
            if command := channel.get_command():
                await _receive_by_scp(command, folders, reader, writer)
            else:
                await _SftpHandler(folders, reader, writer, sftp_version=3).run()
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
    path: str
    limit: int
    data: bytearray = field(default_factory=bytearray)
    too_big: bool = False

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)


def _tidy(path: bytes) -> str:
    """`path` from the top, with no leading slash: "" or "tracks" or "tracks/a.txt"."""
    if len(path) > LONGEST_PATH:
        raise asyncssh.SFTPFailure(f"a path has at most {LONGEST_PATH} characters")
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

    def map_path(self, path: bytes) -> bytes:
        # Every inherited method comes through here on its way to the real disk.
        raise asyncssh.SFTPPermissionDenied("files can only be copied in")

    def is_folder(self, path: bytes) -> bool:
        return _tidy(path) in ("", *self._box.folders)

    def realpath(self, path: bytes) -> bytes:
        return f"/{_tidy(path)}".encode()

    def stat(self, path: bytes) -> SFTPAttrs:
        if self.is_folder(path):
            return SFTPAttrs(constants.FILEXFER_TYPE_DIRECTORY, permissions=stat.S_IFDIR | 0o700)
        if _tidy(path) not in self._accepted:
            raise asyncssh.SFTPNoSuchFile("no such file")
        return SFTPAttrs(size=self._accepted[_tidy(path)], permissions=stat.S_IFREG | 0o200)

    lstat = stat

    def fstat(self, file_obj: object) -> SFTPAttrs:
        assert isinstance(file_obj, _File)
        return SFTPAttrs(size=len(file_obj.data), permissions=stat.S_IFREG | 0o200)

    def setstat(self, path: bytes, attrs: SFTPAttrs) -> None:
        """Clients set dates and modes as a matter of course. Neither is kept."""

    def fsetstat(self, file_obj: object, attrs: SFTPAttrs) -> None:
        """As `setstat`."""

    async def scandir(self, path: bytes) -> AsyncIterator[SFTPName]:
        self.stat(path)
        for entry in (*self._box.folders, *self._accepted):
            folder, name = posixpath.split(entry)
            if folder == _tidy(path):
                yield SFTPName(name.encode(), attrs=self.stat(entry.encode()))

    def open(self, path: bytes, pflags: int, attrs: SFTPAttrs) -> _File:
        folder, name = posixpath.split(_tidy(path))
        if not pflags & asyncssh.FXF_WRITE:
            raise self._refusal(name, "files can only be copied in")
        if folder not in self._box.folders:
            places = " or ".join(f"{known}/" for known in self._box.folders)
            raise self._refusal(name, f"copy it into {places}" if places else "no door takes files")
        if len(self._open) >= MOST_OPEN_FILES:
            raise self._refusal(name, f"at most {MOST_OPEN_FILES} files can be copied at once")
        file = _File(_tidy(path), self._box.folders[folder])
        if (attrs.size or 0) > file.limit:
            raise self._too_big(file)
        self._open.add(file)
        return file

    def write(self, file_obj: object, offset: int, data: bytes) -> int:
        assert isinstance(file_obj, _File)
        if file_obj.too_big:
            raise asyncssh.SFTPFailure("the file is too big")
        if offset + len(data) > file_obj.limit:
            raise self._too_big(file_obj)
        file_obj.data += bytes(max(0, offset - len(file_obj.data)))
        file_obj.data[offset : offset + len(data)] = data
        return len(data)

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


_LIMITS = b"limits@openssh.com"
_SFTP_REQUESTS = (
    *(constants.FXP_OPEN, constants.FXP_WRITE, constants.FXP_CLOSE, constants.FXP_REALPATH),
    *(constants.FXP_STAT, constants.FXP_LSTAT, constants.FXP_FSTAT),
    *(constants.FXP_SETSTAT, constants.FXP_FSETSTAT, constants.FXP_OPENDIR, constants.FXP_READDIR),
)


class _SftpHandler(SFTPServerHandler):
    """asyncssh's SFTP, cut down to the requests that copying a file in takes."""

    async def _state_limits(self, packet: SSHPacket) -> asyncssh.SFTPLimits:
        # OpenSSH awaits the answer to its first write and then sends megabytes blind. With writes
        # of this length, a file that is too big fails at the first.
        longest = cast(_Folders, self._server).largest_file + 1
        return asyncssh.SFTPLimits(longest + 1024, longest, longest, MOST_OPEN_FILES)

    _extensions = [(_LIMITS, b"1")]  # noqa: RUF012
    _packet_handlers = {  # noqa: RUF012
        **{request: SFTPServerHandler._packet_handlers[request] for request in _SFTP_REQUESTS},
        _LIMITS: cast(Any, _state_limits),
    }
    _requests = _bytes = 0

    async def recv_packet(self) -> SSHPacket:
        await asyncio.sleep(0)
        packet = await super().recv_packet()
        self._requests += 1
        self._bytes += len(packet.get_full_payload())
        # This also bounds the folder handles, and the answers queued for a client that won't read.
        if self._requests > MOST_REQUESTS or self._bytes > MOST_SESSION_BYTES:
            _say(self._server.channel, "That is more than one session may send.")
            self._server.channel.exit(1)
            raise EOFError
        return packet

    async def _cleanup(self, exc: Exception | None) -> None:
        # asyncssh closes what is still open, which would hand in a file that was broken off.
        self._file_handles.clear()
        await super()._cleanup(exc)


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
    for _ in range(MOST_SCP_REQUESTS):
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
