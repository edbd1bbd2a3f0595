"""Who may log in, and who may sign up. The prompts and the site's forms both ask here."""

from bbs.board.call.arrival import check_standing
from bbs.board.play.board import Board
from bbs.board.services.accounts import NO_SIGNUPS, check_handle
from bbs.board.services.requests import check_free
from bbs.net.addresses import Address
from bbs.net.line import Credentials
from bbs.store.people import requests
from bbs.store.people.users import User
from bbs.text import Refused
from bbs.text.aliases import as_one_word


def check_may_log_in(board: Board, line: Credentials, address: Address, member: User) -> None:
    """Before any password is tried. Raises Refused or Barred."""
    if member.board:
        raise Refused(f"{member.handle} can call only through the board {member.board}.")
    if member.sysop and not board.config.admits_sysop(line):
        port = board.ports.get("ssh")
        name = as_one_word(member.handle)
        raise Refused(f"A sysop logs in by SSH: ssh -p {port} {name}@this-host")
    check_standing(board, address, member)


async def why_wrong(board: Board, member: User, usually: str) -> str:
    """What to say of a wrong password. It may be one that they have asked for."""
    if await board.store.read(requests.of_member, member.id):
        return "That is wrong, or it is the new one, which the sysop has yet to approve."
    return usually


async def check_may_sign_up(board: Board, handle: str, address: Address) -> None:
    """Before a password is chosen. Raises Refused or Barred."""
    check_handle(handle)
    await board.store.read(check_free, handle)
    if board.config.board.signups == "closed":
        raise Refused(f"Nobody here is called {handle}. {NO_SIGNUPS}")
    board.bans.check(board.calendar.now(), address, handle)
    board.accounts.check_signup(address)
    board.nodes.check_room(address, guest=False)
