"""Writing a letter to a member, and bringing it to them."""

from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Box
from bbs.board.node.caller import PerCaller
from bbs.board.pages import Allowance, Company, Form, Membership, Node, offer_signup
from bbs.board.services.extensions import MemberCards
from bbs.board.services.reach import check_reach
from bbs.runtime.rates import Rate
from bbs.store import Db, users
from bbs.store.database import as_refusal
from bbs.store.people import messages
from bbs.store.people.messages import Message
from bbs.store.people.users import User
from bbs.text import Refused
from bbs.ui import BODY, Content, Handle, Heading, Paragraph, Section, Tone, confirm

MAX_MESSAGE_LENGTH = 600
MAX_UNREAD_FROM_ONE = 5
_LETTERS = Allowance("letters", Rate(burst=6, per_second=1 / 120))


UNREAD = PerCaller[list[Message]](list)
"""The newest first, so that the menu needs no query."""


class Needs:
    """Of other features."""

    cards: MemberCards


@dataclass
class _Draft:
    """The letter that was being written when the caller left for the menu."""

    to_id: int = 0
    text: str = ""


_DRAFTS = PerCaller(_Draft)


async def fetch_unread(board: Company, node: Node) -> None:
    """Reads a member's unread letters, for the menu's notice."""
    if member_id := node.caller.member_id:
        received = await board.store.read(messages.received, member_id)
        UNREAD[node.caller] = [letter for letter in received if not letter.seen]


async def write_message(board: Membership, node: Node, handle: str, text: str = "") -> None:
    """Asks for a letter and sends it. Refused if there is nobody to take it."""
    if not node.caller.member:
        await offer_signup(board, node, "Letters are for members.")
    if not node.caller.member:
        return
    if not (reader := await board.store.read(users.by_handle, handle)):
        raise Refused(f"There is no member called {handle}.")
    await board.store.read(_check_welcome, node.caller.member.id, reader)
    draft = _DRAFTS[node.caller]
    if draft.to_id != reader.id or text:
        draft.to_id = reader.id
        draft.text = text
    await _MessageForm(board, node, reader)


def _check_welcome(db: Db, writer_id: int, reader: User) -> None:
    check_reach(db, writer_id, reader, "letters")
    unread = [x for x in messages.received(db, reader.id) if x.from_id == writer_id and not x.seen]
    if len(unread) >= MAX_UNREAD_FROM_ONE:
        raise Refused(f"{reader.handle} has yet to read your last {len(unread)} letters.")


def _post(db: Db, writer_id: int, reader: User, at: int, text: str) -> None:
    _check_welcome(db, writer_id, reader)
    if not messages.add(db, writer_id, reader.id, at, text):
        raise Refused(f"{reader.handle}'s letterbox is full.")


@dataclass
class _MessageForm(Form[Company]):
    """A letter that is refused stays on its sheet."""

    reader: User
    activity = "Writing a letter"
    sheet = Box(4, 7, 72, 12)
    limit = MAX_MESSAGE_LENGTH
    paragraphs = True

    @override
    async def load(self) -> None:
        self.start(_DRAFTS[self.node.caller].text)

    @override
    def content(self) -> Content:
        privacy = "\n  It waits for their next call. The sysop sees it only if they report it."
        to = "To: ", Handle(self.reader.handle)
        frame = Section(to, [Paragraph(privacy, Tone.LABEL)], box=BODY)
        return [Heading("A letter"), frame, self.entry("Your letter")]

    @override
    def draw(self) -> None:
        _DRAFTS[self.node.caller].text = self.text
        super().draw()

    @override
    def close(self) -> None:
        _DRAFTS[self.node.caller].text = ""
        super().close()

    @override
    async def send(self, text: str) -> None:
        board = self.board
        node = self.node
        writer = self.node.caller.member
        assert writer
        if not text:
            return self.close()
        if not await confirm(node, "Send", f"Send this letter to {self.reader.handle}?"):
            return None
        if not board.chatter.allows(node, _LETTERS):
            return None
        with as_refusal("That wasn't sent"):
            await board.store.write(_post, writer.id, self.reader, board.calendar.now(), text)
        self.close()
        node.notice(f"Your letter to {self.reader.handle} is in the post.")
        if other := board.nodes.of_member(self.reader.id):
            await fetch_unread(board, other)
        news = f"{writer.handle} has written to you: L on the main menu."
        board.messenger.tell(self.reader.id, news, writer.id)
        return None
