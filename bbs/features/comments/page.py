"""A private comment to the sysop."""

from typing_extensions import override

from bbs.ansi import Box
from bbs.board.node.caller import PerCaller
from bbs.board.pages import POSTS, Allowance, Company, Form
from bbs.store.community import comments
from bbs.text import Refused
from bbs.ui import BODY, Content, Heading, Paragraph, Section, Tone, confirm

MAX_COMMENT_LENGTH = 600
MAX_WAITING = 500
_COMMENTS = Allowance("comments", POSTS)


_DRAFTS = PerCaller(str)
"""What was being written when the caller left for the menu."""


class CommentForm(Form[Company]):
    """A few lines, on a sheet of paper."""

    activity = "Writing to the sysop"
    sheet = Box(4, 7, 72, 12)
    limit = MAX_COMMENT_LENGTH

    paragraphs = True

    @override
    async def load(self) -> None:
        if await self.board.store.read(comments.count_waiting) >= MAX_WAITING:
            raise Refused("The sysop's letterbox is full. Try again when they have emptied it.")
        self.start(_DRAFTS[self.node.caller])

    @override
    def content(self) -> Content:
        answer = "Guests: say how to reach you."
        if self.node.caller.member:
            answer = "Any answer comes to you as a letter."
        privacy = Paragraph(f"\n  Only the sysop reads this. {answer}", Tone.LABEL)
        return [
            Heading("Comment"),
            Section(f"To: {self.board.config.board.sysop}", [privacy], box=BODY),
            self.entry("Your comment"),
        ]

    @override
    def draw(self) -> None:
        _DRAFTS[self.node.caller] = self.text
        super().draw()

    @override
    def close(self) -> None:
        _DRAFTS[self.node.caller] = ""
        super().close()

    @override
    async def send(self, text: str) -> None:
        board = self.board
        node = self.node
        if text and not await confirm(node, "Send", "Send this to the sysop?"):
            return
        if text and board.chatter.allows(node, _COMMENTS):
            await board.store.write(comments.add, node.caller.member_id, text, board.calendar.now())
            node.notice("Your comment is in the sysop's letterbox. Thank you.")
        elif text:
            return
        self.close()
