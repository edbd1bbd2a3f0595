"""The board's SSH host keys, which live in its folder, and keys that its settings give."""

from pathlib import Path
from typing import Any

import asyncssh

from bbs.runtime.disk import write_whole
from bbs.text import Refused

# SyncTERM 1.8 can't use Ed25519 and 1.10 can't use ECDSA. Both take RSA.
HOST_KEYS: dict[str, tuple[str, dict[str, Any]]] = {
    "ssh_host_ed25519_key": ("ssh-ed25519", {}),
    "ssh_host_rsa_key": ("ssh-rsa", {"key_size": 3072}),
}


class BadHostKey(Refused):
    """Names the file, and says what to do."""


def load_host_keys(folder: Path) -> list[asyncssh.SSHKey]:
    """Those that are missing are made."""
    for name, (algorithm, details) in HOST_KEYS.items():
        if not (folder / name).exists():
            key = asyncssh.generate_private_key(algorithm, **details)
            write_whole(folder / name, key.export_private_key())
    return [read_host_key(folder / name) for name in HOST_KEYS]


def read_host_key(path: Path) -> asyncssh.SSHKey:
    """Reads a host key. Raises BadHostKey, with what to do, if it can't."""
    try:
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise BadHostKey(f"the host key {path} can't be read: {error.strerror}") from None
    except ValueError:
        raise BadHostKey(
            f"the host key {path} is damaged or has a passphrase; copy it from a backup, "
            "or delete it to get a new one, which callers' SSH clients will warn about"
        ) from None


def read_public_key(line: str) -> bytes:
    """In SSH's wire form, from a line such as a .pub file holds."""
    try:
        if "PRIVATE KEY" in line:
            raise Refused("that is a private key; give the line in the .pub file beside it")
        return asyncssh.import_public_key(line.strip()).public_data
    except ValueError:
        raise Refused('expected a public key, such as "ssh-ed25519 AAAA..."') from None
