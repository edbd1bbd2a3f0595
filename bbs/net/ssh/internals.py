"""Everything that leans on asyncssh's private parts, which is why its version is pinned.

Each override cures something that its public API can't. tests/net fails if an upgrade breaks one.
"""

import asyncio
from typing import Any, cast

import asyncssh
from asyncssh import constants
from asyncssh.crypto import GCMCipher
from asyncssh.encryption import GCMEncryption
from asyncssh.packet import Boolean, SSHPacket, SSHPacketLogger, String
from asyncssh.sftp import SFTPServerHandler
from asyncssh.stream import SSHServerStreamSession
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from typing_extensions import override

MAX_LOGIN_PACKET_BYTES = 16 * 1024
MAX_PASSWORD_BYTES = 1024
MAX_SESSION_BYTES = 16 * 1024 * 1024
MAX_REQUESTS = 2000
MAX_OPEN_FILES = 4


class _ReadyCipher(GCMCipher):
    """asyncssh sets AES up afresh for each packet, which costs more than encrypting a frame."""

    def __init__(self, cipher: GCMCipher) -> None:
        self._aes = AESGCM(cipher._key)
        self._iv = cipher._iv

    @override
    def encrypt_and_sign(self, header: bytes, data: bytes) -> tuple[bytes, bytes]:
        sealed = self._aes.encrypt(self._take_iv(), data, header)
        return header + sealed[: len(data)], sealed[len(data) :]

    @override
    def verify_and_decrypt(self, header: bytes, data: bytes, mac: bytes) -> bytes | None:
        try:
            return self._aes.decrypt(self._take_iv(), data + mac, header)
        except InvalidTag:
            return None

    def _take_iv(self) -> bytes:
        iv = self._iv
        self._update_iv()
        return iv


def _log_nothing(*packet: object) -> None:
    """asyncssh words a line for each packet, and only then finds that nobody wants it."""


class ServerConnection(asyncssh.SSHServerConnection):
    """asyncssh's connection, made cheap to log in to, and safe before login."""

    @override
    async def reload_config(self) -> None:
        """asyncssh would build every option again at each login: 140 ms, for the RSA key."""

    @override
    def send_packet(
        self, pkttype: int, *args: bytes, handler: SSHPacketLogger | None = None
    ) -> None:
        """asyncssh sends an empty packet before each real one, which doubles a frame's cost.

        That hides the next IV of a CBC cipher (RFC 4251, section 9.3.1), and no other needs it.
        """
        if pkttype != constants.MSG_IGNORE or self._enc_alg_sc.endswith(b"-cbc"):
            super().send_packet(pkttype, *args, handler=handler)

    @override
    def send_newkeys(self, k: bytes, h: bytes) -> None:
        super().send_newkeys(k, h)
        for encryption in self._send_encryption, self._next_recv_encryption:
            if isinstance(encryption, GCMEncryption):
                encryption._cipher = _ReadyCipher(encryption._cipher)

    @override
    def _recv_pkthdr(self) -> bool:
        more = super()._recv_pkthdr()
        if not self._auth_complete and self._pktlen > MAX_LOGIN_PACKET_BYTES:
            raise asyncssh.ProtocolError("That packet is too big for a login.")
        return more

    @override
    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        # asyncssh normalises a password, which changes some and takes quadratic time over others.
        # In hexadecimal it comes through as it was sent.
        if method == b"password":
            changing = packet.get_boolean()
            password = packet.get_string()
            if changing or len(password) > MAX_PASSWORD_BYTES:
                password = b""
            packet = SSHPacket(Boolean(False) + String(password.hex()))
        await super()._finish_userauth(begin_auth, method, packet)


class StreamSession(SSHServerStreamSession[bytes]):
    """A session that refuses environment variables, which asyncssh would keep without limit."""

    @override
    def connection_made(self, chan: Any) -> None:
        super().connection_made(chan)
        self.channel: asyncssh.SSHServerChannel[bytes] = chan
        chan._process_env_request = lambda packet: False
        chan.log_sent_packet = chan.log_received_packet = _log_nothing


_LIMITS = b"limits@openssh.com"
_SFTP_REQUESTS = (
    *(constants.FXP_OPEN, constants.FXP_WRITE, constants.FXP_CLOSE, constants.FXP_REALPATH),
    *(constants.FXP_STAT, constants.FXP_LSTAT, constants.FXP_FSTAT),
    *(constants.FXP_SETSTAT, constants.FXP_FSETSTAT, constants.FXP_OPENDIR, constants.FXP_READDIR),
)


class SftpHandler(SFTPServerHandler):
    """asyncssh's SFTP, cut down to the requests that copying a file in takes."""

    async def _state_limits(self, packet: SSHPacket) -> asyncssh.SFTPLimits:
        # OpenSSH awaits the answer to its first write and then sends megabytes blind. With writes
        # of this length, a file that is too big fails at the first.
        longest = self.largest_file + 1
        return asyncssh.SFTPLimits(longest + 1024, longest, longest, MAX_OPEN_FILES)

    _extensions = [(_LIMITS, b"1")]  # noqa: RUF012
    _packet_handlers = {  # noqa: RUF012
        **{request: SFTPServerHandler._packet_handlers[request] for request in _SFTP_REQUESTS},
        _LIMITS: cast(Any, _state_limits),
    }
    largest_file = 0
    _requests = 0
    _bytes = 0

    @override
    async def recv_packet(self) -> SSHPacket:
        await asyncio.sleep(0)
        packet = await super().recv_packet()
        self._requests += 1
        self._bytes += len(packet.get_full_payload())
        # This also bounds the folder handles, and the answers queued for a client that won't read.
        if self._requests > MAX_REQUESTS or self._bytes > MAX_SESSION_BYTES:
            self._server.channel.write_stderr(b"That is more than one session may send.\r\n")
            self._server.channel.exit(1)
            raise EOFError
        return packet

    @override
    async def _cleanup(self, exc: Exception | None) -> None:
        # asyncssh closes what is still open, which would hand in a file that was broken off.
        self._file_handles.clear()
        await super()._cleanup(exc)
