"""A member's SSH keys."""

import asyncssh

from bbs.board.pages import Membership, Node
from bbs.board.services.accounts import MAX_PASSWORD_LENGTH
from bbs.store import users
from bbs.store.people.users import SshKey
from bbs.text import Cancelled, Refused
from bbs.ui import ask, choose, confirm

MAX_KEYS = 5
MAX_KEY_LENGTH = 2000


def read_key(text: str) -> SshKey:
    """A pasted public key. Refused if it is private, or no key at all."""
    if "PRIVATE" in text.partition("AAAA")[0]:
        raise Refused("That is a private key: keep it secret. The one to paste ends in .pub.")
    try:
        key = asyncssh.import_public_key(text.strip().encode())
    except (ValueError, OverflowError):
        raise Refused("That is no public key. One starts with ssh-ed25519 or ssh-rsa.") from None
    comment = (key.get_comment_bytes() or b"").decode(errors="replace")[:24]
    return SshKey(key.public_data, f"{key.get_fingerprint()[:23]} {key.get_algorithm()} {comment}")


async def _check_password(board: Membership, node: Node) -> None:
    """A key outlasts a sign-in, and carries a sysop's rights, so a cookie can't add one."""
    member = node.caller.member
    typed = await ask(node, "Add a key", "Your password:", MAX_PASSWORD_LENGTH, secret=True)
    if not (member and typed):
        raise Cancelled
    if not await board.accounts.verify(member, typed, node.address):
        raise Refused("That is not your password. No key was added.")


async def manage_keys(board: Membership, node: Node) -> None:
    """Lets a member add a key or remove one."""
    member_id = node.caller.member_id or 0
    keys = await board.store.read(users.ssh_keys, member_id)
    at = await choose(node, "SSH keys", ["Add a key", *(f"Remove {key.label}" for key in keys)])
    if at == 0:
        if len(keys) >= MAX_KEYS:
            raise Refused(f"You can have {MAX_KEYS} keys. Remove one first.")
        if node.credentials.is_remembered:
            await _check_password(board, node)
        prompt = (
            "Paste your public key, such as the one line in\n~/.ssh/id_ed25519.pub. Then Enter:"
        )
        if text := await ask(node, "Add a key", prompt, MAX_KEY_LENGTH):
            # The rest of an unmarked paste must not be taken for menu keys.
            node.typed_ahead()
            await board.store.write(users.add_ssh_key, member_id, read_key(text))
            node.notice("The key has been added.")
    elif at and await confirm(node, "SSH keys", f"Remove {keys[at - 1].label}?"):
        await board.store.write(users.remove_ssh_key, member_id, keys[at - 1])
        node.notice("The key has been removed.")
