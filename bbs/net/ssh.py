"""SSH: a few terminals or file copies at a time, and nothing else."""

import asyncio
import logging
import re
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import asyncssh
from asyncssh.packet import Boolean, SSHPacket, String

from bbs.clock import Clock
from bbs.net.drop_folder import DropSession
from bbs.net.gate import Account, Barred, Gate
from bbs.net.host_keys import load_host_keys
from bbs.net.line import Line, Transport
from bbs.net.wire import LOGIN_SECONDS, Wire

MOST_PASSWORDS, MOST_KEYS, MOST_CHANNELS = 3, 24, 4
MOST_CHANNELS_IN_ALL = 64
FILE_COPY_SECONDS = 600
MOST_LOGIN_PACKET_BYTES = 16 * 1024
MOST_PASSWORD_BYTES = 1024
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
_MSG_DISCONNECT, _MSG_IGNORE = 1, 2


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


class _Connection(asyncssh.SSHServerConnection):
    async def reload_config(self) -> None:
        """asyncssh would build every option again at each login: 140 ms, for the RSA key."""

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        # asyncssh puts an empty packet before each real one, which doubles the cost of a frame.
        # That guards only CBC ciphers.
        if pkttype != _MSG_IGNORE or self._enc_alg_sc.endswith(b"-cbc"):
            super().send_packet(pkttype, *args, handler=handler)

    def _recv_pkthdr(self) -> bool:
        more = super()._recv_pkthdr()
        if not self._auth_complete and self._pktlen > MOST_LOGIN_PACKET_BYTES:
            raise asyncssh.ProtocolError("That packet is too big for a login.")
        return more

    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        # asyncssh normalises a password, which changes some and takes quadratic time over others.
        # In hexadecimal it comes through as it was sent.
        if method == b"password":
            changing, password = packet.get_boolean(), packet.get_string()
            if changing or len(password) > MOST_PASSWORD_BYTES:
                password = b""
            packet = SSHPacket(Boolean(False) + String(password.hex()))
        await super()._finish_userauth(begin_auth, method, packet)


class SshWire(Wire):
    def __init__(
        self, gate: Gate, clock: Clock, options: asyncssh.SSHServerConnectionOptions
    ) -> None:
        super().__init__(gate, clock)
        self._options = options
        self.lines: set[SshLine] = set()
        self.copies = 0

    def review_deadline(self) -> None:
        """A terminal has closed. The others that share the connection carry on."""
        if not self.lines:
            # The client hangs up when it has read the exit status; this is for one that doesn't.
            self.allow(FILE_COPY_SECONDS if self.copies else 2)

    def refusal(self, reason: str) -> bytes:
        """A disconnect packet, which is legal before the key exchange and which clients print."""
        text = reason.encode()
        payload = struct.pack("!BII", _MSG_DISCONNECT, asyncssh.DISC_BY_APPLICATION, len(text))
        payload += text + bytes(4)
        padding = 4 + -(len(payload) + 9) % 8
        packet = struct.pack("!IB", len(payload) + padding + 1, padding) + payload + bytes(padding)
        return f"SSH-2.0-{_VERSION}\r\n".encode() + packet

    def start(self) -> None:
        self.connection = _Connection(asyncio.get_running_loop(), self._options)
        self.connection.set_extra_info(wire=self)
        self.connection.connection_made(self.transport)

    def close(self) -> None:
        if self.started:
            self.connection.close()
        else:
            super().close()

    def feed(self, data: bytes) -> None:
        self.connection.data_received(data)

    def drained(self) -> None:
        for line in list(self.lines):
            line.notify()

    def stop(self) -> None:
        self.connection.connection_lost()
        for line in list(self.lines):
            line.lose()


class SshLine(Line):
    transport = Transport.SSH

    def __init__(self, wire: SshWire, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        super().__init__(wire)
        self._ssh, self._channel = wire, channel

    @property
    def congested(self) -> bool:
        # asyncssh heeds only the client's window, which may be gigabytes, so ask the socket too.
        return self.wire.congested or self._channel.get_write_buffer_size() > 0

    def write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def close(self) -> None:
        if not self._channel.is_closing():
            self._channel.exit(0)
        self._ssh.lines.discard(self)
        self._ssh.review_deadline()
        self.lose()


class _Login(asyncssh.SSHServer):
    def __init__(self) -> None:
        self.name: str | None = None
        self.account: Account | None = None
        """Sessions exist only after authentication, so for them this is proved."""
        self._passwords = self._keys = self._channels = self.open_channels = 0
        self._last_wrong: str | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.wire = cast(SshWire, conn.get_extra_info("wire"))

    def connection_lost(self, exc: Exception | None) -> None:
        if isinstance(exc, asyncssh.KeyExchangeFailed):
            # The reason lists what we sent, and then what the caller did, which may be anything.
            mismatch = re.sub("sent .* and received", "it offers", exc.reason)[:300]
            log.warning(
                "SSH from %s failed: %r. If it is an old terminal, [network] ssh_legacy = true "
                "admits more of those",
                self.wire.address,
                mismatch,
            )

    async def begin_auth(self, username: str) -> bool:
        # One name for each connection, so that no proof can be credited to another.
        if self.name not in (None, username):
            self._turn_away("The user name can't change during a login.")
            return True
        self.name = username
        try:
            self.account = await self.wire.gate.account(username, self.wire.address)
        except Barred as barred:
            self._turn_away(str(barred))
            return True
        return self.account is not None

    def password_auth_supported(self) -> bool:
        return True

    def public_key_auth_supported(self) -> bool:
        return bool(self.account and self.account.public_keys)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]] | bool:
        # No more prompts than can be answered, so that a client doesn't start again by password.
        if self._passwords >= MOST_PASSWORDS:
            self._turn_away("Too many wrong passwords.")
            return False
        return "", "", "en-US", [("Password: ", False)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return await self._check(username, "".join(responses[:1]))

    async def validate_password(self, username: str, password: str) -> bool:
        sent = bytes.fromhex(password)
        try:
            return await self._check(username, sent.decode())
        except UnicodeDecodeError:
            # A BBS terminal sends the PC's characters, as it does by telnet.
            return await self._check(username, sent.decode("cp437"))

    async def _check(self, username: str, password: str) -> bool:
        self._passwords += 1
        if self._passwords > MOST_PASSWORDS:
            self._turn_away("Too many wrong passwords.")
        # Clients try one password by both methods, and that is one guess.
        elif self.account and username == self.name and password != self._last_wrong:
            wire, member_id = self.wire, self.account.member_id
            try:
                if await wire.gate.check_password(member_id, password, wire.address):
                    return True
            except Barred as barred:
                self._turn_away(str(barred))
            self._last_wrong = password
        return False

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys += 1
        if self._keys > MOST_KEYS:
            self._turn_away("Too many keys tried.")
            return False
        account = self.account if username == self.name else None
        return account is not None and key.public_data in account.public_keys

    def session_requested(self) -> "_Session | bool":
        if self.open_channels >= MOST_CHANNELS or self._channels >= MOST_CHANNELS_IN_ALL:
            return False
        self._channels += 1
        self.open_channels += 1
        return _Session(self)

    def _turn_away(self, reason: str) -> None:
        self.wire.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)


class _Session(DropSession):
    """A shell becomes a line. scp and sftp fall through to the drop folder."""

    def __init__(self, login: _Login) -> None:
        wire, account = login.wire, login.account
        super().__init__(wire.gate.drop_box(account.member_id) if account else None)
        self._login, self._wire = login, wire
        self._line: SshLine | None = None
        self._copying = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:  # type: ignore[override]
        super().connection_made(chan)
        self._channel = chan
        # asyncssh would keep every environment variable sent, without limit.
        chan._process_env_request = lambda packet: False  # type: ignore[method-assign]

    def shell_requested(self) -> bool:
        self._line = SshLine(self._wire, self._channel)
        if not self._wire.lines:
            self._wire.allow(LOGIN_SECONDS)
        self._wire.lines.add(self._line)
        return True

    def session_started(self) -> None:
        if not (line := self._line):
            self._copying = True
            self._wire.copies += 1
            self._wire.review_deadline()
            super().session_started()
            return
        self._channel.set_write_buffer_limits(high=0)
        line.name_terminal(self._channel.get_terminal_type() or "")
        line.resize(*self._channel.get_terminal_size()[:2])
        line.login_name, line.account = self._login.name or "", self._login.account
        self._wire.gate.answer(line)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._line:
            self._line.receive(data)
        else:
            super().data_received(data, datatype)

    def eof_received(self) -> bool:
        if self._line:
            self._line.close()
        return super().eof_received()

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._line:
            self._line.notify()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._line:
            self._line.resize(width, height)

    def break_received(self, msec: int) -> bool:
        return False

    def signal_received(self, signal: str) -> None:
        pass

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._login.open_channels -= 1
        self._wire.copies -= self._copying
        if self._line and self._line.open:
            self._line.close()
