"""Logs in to an SSH server whose host key is pinned, using nothing from ~/.ssh or an agent."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import asyncssh
from typing_extensions import override

from bbs.net.outgoing.link import CallFailed, Trouble
from bbs.text import Refused

# A server has several keys, and a fingerprint doesn't say which. This is OpenSSH's order.
_HOST_KEY_KINDS = "ssh-ed25519,ecdsa-sha2-nistp???,rsa-sha2-512,rsa-sha2-256,ssh-rsa"
_FINGERPRINT = re.compile("SHA256:[A-Za-z0-9+/]{43}")


@dataclass(frozen=True)
class HostPin:
    """The one key that a server may show. With no fingerprint, none is trusted."""

    fingerprint: str = ""
    kinds: str = _HOST_KEY_KINDS


@dataclass(frozen=True)
class SshSecrets:
    """How each side proves itself."""

    pin: HostPin
    password: str = field(repr=False)
    key: asyncssh.SSHKey | None = field(repr=False)


def read_pin(text: str) -> HostPin:
    """From a fingerprint, or from a public key's line. Raises Refused."""
    if not (text := text.strip()) or _FINGERPRINT.fullmatch(text):
        return HostPin(text)
    try:
        key = asyncssh.import_public_key(text)
    except ValueError:
        raise Refused('host_key must be "SHA256:..." or "ssh-ed25519 AAAA..."') from None
    return HostPin(key.get_fingerprint(), b",".join(key.sig_algorithms).decode())


def read_private_key(path: Path) -> asyncssh.SSHKey:
    """Reads a `key_file`. Refused if it can't be read, or has a passphrase."""
    try:
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise Refused(f"its key_file {path} can't be read: {error.strerror}") from None
    except ValueError:
        raise Refused(f"its key_file {path} is no private key, or has a passphrase") from None


class _Client(asyncssh.SSHClient):
    """Checks the host key, before any password is sent."""

    def __init__(self, pin: HostPin) -> None:
        self._pin = pin
        self.shown = ""

    @override
    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        self.shown = key.get_fingerprint()
        return self.shown == self._pin.fingerprint


async def log_in(
    host: str, port: int, user: str, secrets: SshSecrets
) -> asyncssh.SSHClientConnection:
    """Connects and logs in. The server's key must match the pin."""
    client = _Client(secrets.pin)
    try:
        return await asyncssh.connect(
            host,
            port,
            client_factory=lambda: client,
            config=None,
            username=user,
            password=secrets.password or None,
            client_keys=[secrets.key] if secrets.key else None,
            agent_path=None,
            gss_host=None,
            known_hosts=([], [], []),
            x509_trusted_certs=None,
            server_host_key_algs=secrets.pin.kinds,
            compression_algs=["none"],
        )
    except asyncssh.HostKeyNotVerifiable:
        advice = "not the one in host_key" if secrets.pin.fingerprint else "and host_key is not set"
        detail = f"its host key is {client.shown}, {advice}. Ask its sysop whether that is right"
        raise CallFailed(Trouble.UNKNOWN_KEY, detail) from None
    except asyncssh.PermissionDenied:
        raise CallFailed(Trouble.REFUSING, f"it turned down the SSH login of {user}") from None
