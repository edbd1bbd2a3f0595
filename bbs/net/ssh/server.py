"""SSH: a few terminals or file copies at a time, or another board's tunnels, and nothing else."""

import asyncio
import logging
import math
import re
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import asyncssh
from typing_extensions import override

from bbs.net.connection import LOGIN_SECONDS, Barred, Connection
from bbs.net.gate import Gate
from bbs.net.line import Account, BoardAccount, Credentials, DoorRequest, Line, Proved
from bbs.net.ssh.drop_folder import DropSession
from bbs.net.ssh.host_keys import load_host_keys
from bbs.net.ssh.internals import ServerConnection
from bbs.net.ssh.tunnel import Tunnel
from bbs.runtime.clock import Clock
from bbs.text.decoding import sent_text

MAX_PASSWORDS = 3
MAX_KEYS = 24
MAX_CHANNELS = 4
MAX_CHANNELS_IN_ALL = 64
FILE_COPY_SECONDS = 600
log = logging.getLogger(__name__)

# ChaCha20 costs twice as much a frame, and the key exchanges left out cost 20 to 44 ms each.
_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]
_KEY_EXCHANGES = "mlkem768x25519*,curve25519-sha256*,ecdh-sha2-nistp*,diffie-hellman-group14-sha256"
_LEGACY_CIPHERS = ["aes128-cbc", "aes256-cbc", "3des-cbc"]
_LEGACY_KEY_EXCHANGES = (
    "diffie-hellman-group14-sha1,diffie-hellman-group-exchange-sha*,diffie-hellman-group1-sha1"
)
# SyncTERM 1.8 freezes when the server starts a rekey.
_NEVER = 1 << 40
_VERSION = "Latchkey"
_MSG_DISCONNECT = 1
_IF_FORGOTTEN = "If you have forgotten yours, log in as _ and ask."
_TOO_MANY_PASSWORDS = f"Too many wrong passwords. {_IF_FORGOTTEN}"


def ssh_options(folder: Path, *, legacy: bool = False) -> asyncssh.SSHServerConnectionOptions:
    """The server's options, with the host keys in `folder`. Raises BadHostKey."""
    return asyncssh.SSHServerConnectionOptions(
        config=None,
        server_factory=_Login,
        server_host_keys=load_host_keys(folder),
        server_version=_VERSION,
        kex_algs=f"{_KEY_EXCHANGES},{_LEGACY_KEY_EXCHANGES}" if legacy else _KEY_EXCHANGES,
        encryption_algs=_CIPHERS + _LEGACY_CIPHERS if legacy else _CIPHERS,
        compression_algs=["none"],
        rekey_bytes=_NEVER,
        rekey_seconds=_NEVER,
        login_timeout=0,
        encoding=None,
        window=256 * 1024,
        line_editor=False,
        agent_forwarding=False,
        gss_host=None,
    )


class SshConnection(Connection):
    """One login, which may carry several terminals and file copies."""

    gate: Gate

    def __init__(
        self, gate: Gate, clock: Clock, options: asyncssh.SSHServerConnectionOptions
    ) -> None:
        super().__init__(gate, clock)
        self._options = options
        self.lines: set[SshLine] = set()
        self.tunnels: set[Tunnel] = set()
        self.cached_queries = 0

    @override
    def charge(self, size: int) -> bool:
        # Each tunnel has a budget of its own, and must be the one that a flood in it runs out of.
        return super().charge(math.ceil(size / (1 + len(self.tunnels))))

    def review_deadline(self) -> None:
        """A terminal has closed. The others that share the connection carry on."""
        if not self.lines:
            # The client hangs up when it has read the exit status; this is for one that doesn't.
            self.allow(FILE_COPY_SECONDS if self.cached_queries else 2)

    @override
    def refusal(self, reason: str) -> bytes:
        """A disconnect packet, which is legal before the key exchange and which clients print."""
        text = reason.encode()
        payload = struct.pack("!BII", _MSG_DISCONNECT, asyncssh.DISC_BY_APPLICATION, len(text))
        payload += text + bytes(4)
        padding = 4 + -(len(payload) + 9) % 8
        packet = struct.pack("!IB", len(payload) + padding + 1, padding) + payload + bytes(padding)
        return f"SSH-2.0-{_VERSION}\r\n".encode() + packet

    @override
    def start(self) -> None:
        self.ssh = ServerConnection(asyncio.get_running_loop(), self._options)
        self.ssh.set_extra_info(connection=self)
        self.ssh.connection_made(self.transport)

    @override
    def close(self) -> None:
        if self.started:
            self.ssh.close()
        else:
            super().close()

    @override
    def feed(self, data: bytes) -> None:
        self.ssh.data_received(data)

    @override
    def drained(self) -> None:
        for line in list(self.lines):
            line.notify()
        for tunnel in list(self.tunnels):
            if tunnel.started:
                tunnel.drained()

    @override
    def stop(self) -> None:
        self.ssh.connection_lost()
        for line in list(self.lines):
            line.lose()


class SshLine(Line):
    """One channel with a shell. It exists only after authentication."""

    def __init__(self, login: "_Login", channel: asyncssh.SSHServerChannel[bytes]) -> None:
        proved = login.account or Proved.NOBODY
        credentials = Credentials(transport="ssh", encrypted=True, proved=proved)
        super().__init__(login.connection, credentials)
        self._shared = login.connection
        self._channel = channel
        self.login_name = login.name or ""

    @property
    @override
    def congested(self) -> bool:
        # asyncssh heeds only the client's window, which may be gigabytes, so ask the socket too.
        return self.connection.congested or self._channel.get_write_buffer_size() > 0

    @property
    @override
    def edits_lines(self) -> bool:
        # With no terminal at this end, as after ssh -T, the caller's own does the editing.
        return self._channel.get_terminal_type() is None

    @override
    def write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    @override
    def close(self) -> None:
        if not self._channel.is_closing():
            self._channel.exit(0)
        self._shared.lines.discard(self)
        self._shared.review_deadline()
        self.lose()


class _Login(asyncssh.SSHServer):
    """Checks one connection's passwords and keys, and counts its channels."""

    def __init__(self) -> None:
        self.name: str | None = None
        self.account: Account | None = None
        """Sessions exist only after authentication, so for them this is proved."""
        self.board: BoardAccount | None = None
        self._passwords = 0
        self._keys = 0
        self._channels = 0
        self.open_channels = 0
        self._last_wrong: str | None = None

    @override
    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = cast(SshConnection, conn.get_extra_info("connection"))

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        if isinstance(exc, asyncssh.KeyExchangeFailed):
            # The reason lists what we sent, and then what the caller did, which may be anything.
            mismatch = re.sub("sent .* and received", "it offers", exc.reason)[:300]
            log.warning(
                "SSH from %s failed: %r. If it is an old terminal, [network] ssh_legacy = true "
                "admits more of those",
                self.connection.address,
                mismatch,
            )

    @override
    async def begin_auth(self, username: str) -> bool:
        # One name for each connection, so that no proof can be credited to another.
        if self.name not in (None, username):
            self._turn_away("The user name can't change during a login.")
            return True
        self.name = username
        gate = self.connection.gate
        address = self.connection.address
        try:
            self.board = gate.board_account(username, address)
            self.account = None if self.board else await gate.account(username, address)
        except Barred as barred:
            self._turn_away(str(barred))
            return True
        return self._claimed is not None

    @property
    def _claimed(self) -> Account | BoardAccount | None:
        return self.account or self.board

    @override
    def auth_completed(self) -> None:
        if self.board:
            try:
                self.connection.gate.count_for_board(self.connection, self.board)
            except Barred as barred:
                self._turn_away(str(barred))
            else:
                # A board may keep its login open between callers.
                self.connection.allow(None)

    @override
    def password_auth_supported(self) -> bool:
        return True

    @override
    def public_key_auth_supported(self) -> bool:
        return bool(self._claimed and self._claimed.public_keys)

    @override
    def kbdint_auth_supported(self) -> bool:
        return True

    @override
    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]] | bool:
        # No more prompts than can be answered, so that a client doesn't start again by password.
        if self._passwords >= MAX_PASSWORDS:
            self._turn_away(_TOO_MANY_PASSWORDS)
            return False
        is_retry = self._passwords and self.account
        advice = f"That password is wrong. {_IF_FORGOTTEN}" if is_retry else ""
        return "", advice, "en-US", [("Password: ", False)]

    @override
    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return await self._check(username, "".join(responses[:1]))

    @override
    async def validate_password(self, username: str, password: str) -> bool:
        return await self._check(username, sent_text(bytes.fromhex(password)))

    async def _check(self, username: str, password: str) -> bool:
        self._passwords += 1
        if self._passwords > MAX_PASSWORDS:
            self._turn_away(_TOO_MANY_PASSWORDS)
        # Clients try one password by both methods, and that is one guess.
        elif username == self.name and password != self._last_wrong:
            gate = self.connection.gate
            address = self.connection.address
            try:
                if self.board and gate.check_board_password(self.board, password, address):
                    return True
                if (account := self.account) and await gate.check_password(
                    account.member_id, password, address
                ):
                    return True
            except Barred as barred:
                self._turn_away(str(barred))
            self._last_wrong = password
        return False

    @override
    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys += 1
        if self._keys > MAX_KEYS:
            self._turn_away("Too many keys tried.")
            return False
        account = self._claimed if username == self.name else None
        return account is not None and key.public_data in account.public_keys

    @override
    def session_requested(self) -> "_Session | bool":
        if (
            self.board
            or self.open_channels >= MAX_CHANNELS
            or self._channels >= MAX_CHANNELS_IN_ALL
        ):
            return False
        self._channels += 1
        self.open_channels += 1
        return _Session(self)

    @override
    def connection_requested(
        self, dest_host: str, dest_port: int, orig_host: str, orig_port: int
    ) -> Tunnel | bool:
        # Never True, which would have asyncssh open a socket to the destination.
        connection = self.connection
        if not self.board or len(connection.tunnels) >= self.board.max_connections:
            return False
        return Tunnel(connection.gate, connection, self.board, connection.tunnels)

    def _turn_away(self, reason: str) -> None:
        self.connection.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, reason)


class _Session(DropSession):
    """A shell, or a door's name, becomes a line. scp and sftp fall through to the drop folder."""

    def __init__(self, login: _Login) -> None:
        connection = login.connection
        account = login.account
        super().__init__(connection.gate.drop_box(account.member_id) if account else None)
        self._login = login
        self._connection = connection
        self._line: SshLine | None = None
        self._copying = False

    @override
    def shell_requested(self) -> bool:
        self._line = SshLine(self._login, self.channel)
        if not self._connection.lines:
            self._connection.allow(LOGIN_SECONDS)
        self._connection.lines.add(self._line)
        return True

    @override
    def exec_requested(self, command: str) -> bool:
        if super().exec_requested(command):
            return True
        # Without a terminal it is a script that wants a shell, and not a caller who wants a door.
        if self.channel.get_terminal_type() is None or not self.shell_requested():
            return False
        assert self._line
        self._line.wanted_door = DoorRequest(command, hang_up=True)
        return True

    @override
    def session_started(self) -> None:
        if not (line := self._line):
            self._copying = True
            self._connection.cached_queries += 1
            self._connection.review_deadline()
            super().session_started()
            return
        self.channel.set_write_buffer_limits(high=0)
        line.name_terminal(self.channel.get_terminal_type() or "")
        line.resize(*self.channel.get_terminal_size()[:2])
        self._connection.gate.answer(line)

    @override
    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._line:
            self._line.receive(data)
        else:
            super().data_received(data, datatype)

    @override
    def eof_received(self) -> bool:
        if self._line:
            self._line.close()
        return super().eof_received()

    @override
    def resume_writing(self) -> None:
        super().resume_writing()
        if self._line:
            self._line.notify()

    @override
    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._line:
            self._line.resize(width, height)

    @override
    def break_received(self, msec: int) -> bool:
        return False

    @override
    def signal_received(self, signal: str) -> None:
        pass

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._login.open_channels -= 1
        self._connection.cached_queries -= self._copying
        if self._line and self._line.open:
            self._line.close()
