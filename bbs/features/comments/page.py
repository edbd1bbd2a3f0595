"""A private comment to the sysop."""

from dataclasses import dataclass

from bbs.ansi import Box, Theme, panel
from bbs.board.pages import BODY, POSTS, Allowance, Company, Form, confirm, draw_heading
from bbs.store import comments
from bbs.text import Refused

MAX_COMMENT_LENGTH = 600
MAX_WAITING = 500
_COMMENTS = Allowance("comments", POSTS)


@dataclass
class _Draft:
    """What was being written when the caller left for the menu."""

    text: str = ""


class CommentForm(Form[Company]):
    """A few lines, on a sheet of paper."""

    activity, sheet, limit = "Writing to the sysop", Box(4, 7, 72, 12), MAX_COMMENT_LENGTH

    paragraphs = True

    async def load(self) -> None:
        if await self.board.store.read(comments.count_waiting) >= MAX_WAITING:
            raise Refused("The sysop's letterbox is full. Try again when they have emptied it.")
        self.start(self.node.caller.parts[_Draft].text)
        draw_heading(self.screen, "Comment")
        panel(self.screen, BODY, f"To: {self.board.config.board.sysop}")
        member = self.node.caller.member
        answer = (
            "Any answer comes to you as a letter." if member else "Guests: say how to reach you."
        )
        self.screen.write(4, 5, f"Only the sysop reads this. {answer}", Theme.LABEL)

    def draw(self) -> None:
        self.node.caller.parts[_Draft].text = self.text
        super().draw()

    def close(self) -> None:
        self.node.caller.parts[_Draft].text = ""
        super().close()

    async def send(self, text: str) -> None:
        board, node = self.board, self.node
        if text and not await confirm(node, "Send", "Send this to the sysop?"):
            return
        if text and board.chatter.allows(node, _COMMENTS):
            await board.store.write(comments.add, node.caller.member_id, text, board.calendar.now())
            node.notice("Your comment is in the sysop's letterbox. Thank you.")
        elif text:
            return
        self.close()
