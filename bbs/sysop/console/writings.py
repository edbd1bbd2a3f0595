"""The console's pages of things written: comments, the news, the wall and the audit log."""

from bbs.ansi import Box, clip, panel
from bbs.board.screens.page import BODY, draw_heading, page
from bbs.board.screens.writing import write_text
from bbs.board.wording import ago
from bbs.doors.kit import ask, confirm
from bbs.store import audit, comments, texts, wall
from bbs.store.audit import Deed
from bbs.store.comments import Comment
from bbs.store.wall import OneLiner
from bbs.sysop import acts
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.listing import MOST_ROWS, Listing, RowAction, browse


async def write_news(desk: Desk) -> None:
    old = await desk.read(texts.get, texts.NEWS)
    with page(
        desk.node, "Sysop", "Tab save  Enter new line  Ctrl+U clear  Esc cancel", ""
    ) as screen:
        draw_heading(screen, "News", "Sysop")
        inside = panel(screen, BODY, "Its first line shows on the main menu")
        sheet = Box(inside.x, inside.y, inside.width, inside.height - 1)
        text = await write_text(
            desk.node, screen, sheet, acts.LONGEST_NEWS, old.text, paragraphs=True
        )
        if text is not None and text != old.text:
            await desk.act(acts.write_news, text)
            desk.node.notice("The news is out." if text else "The news has been taken down.")


async def read_comments(desk: Desk) -> None:
    def line(comment: Comment) -> str:
        state = "new" if comment.answer is None else "answered" if comment.answer else "read"
        when = ago(desk.board.now() - comment.at)
        return f"{state:<9}{when:<10}{clip(comment.handle, 15):<16}{comment.text}"

    def detail(comment: Comment) -> str:
        return comment.text + (f"\nYour answer: {comment.answer}" if comment.answer else "")

    async def answer(comment: Comment) -> None:
        if text := await ask(desk.node, "Answer", f"To {comment.handle}:", acts.LONGEST_ANSWER):
            await desk.act(acts.answer_comment, comment.id, text)

    async def delete(comment: Comment) -> None:
        if await confirm(desk.node, "Delete", f"Delete {comment.handle}'s comment?"):
            await desk.act(acts.delete_comment, comment.id)

    await browse(
        desk,
        Listing(
            heading="Comments",
            columns=f"{'':<9}{'When':<10}{'From':<16}Comment",
            load=lambda: desk.read(comments.listing, MOST_ROWS),
            line=line,
            detail=detail,
            detail_rows=9,
            actions=[
                RowAction("a", "answer", answer),
                RowAction("r", "mark read", lambda row: desk.act(acts.answer_comment, row.id, "")),
                RowAction("d", "delete", delete),
            ],
            empty="The letterbox is empty.",
        ),
    )


async def weed_wall(desk: Desk) -> None:
    async def delete(line: OneLiner) -> None:
        if await confirm(desk.node, "Delete", f"Delete {line.handle}'s line?\n\n{line.text}"):
            await desk.act(acts.delete_one_liner, line.id)

    await browse(
        desk,
        Listing(
            heading="One-liners",
            columns=f"{'From':<17}Line",
            load=lambda: desk.read(wall.latest),
            line=lambda line: f"{clip(line.handle, 16):<17}{line.text}",
            actions=[RowAction("d", "delete", delete)],
            empty="The wall is clean.",
        ),
    )


async def read_audit(desk: Desk) -> None:
    def what(deed: Deed) -> str:
        return " ".join(filter(None, (deed.action, deed.handle, deed.detail)))

    def line(deed: Deed) -> str:
        return f"{desk.board.local(deed.at):%Y-%m-%d %H:%M}  {clip(deed.actor, 13):<14}{what(deed)}"

    await browse(
        desk,
        Listing(
            heading="Audit log",
            columns=f"{'When':<18}{'Who':<14}What",
            load=lambda: desk.read(audit.latest, MOST_ROWS),
            line=line,
            detail=what,
            detail_rows=2,
            actions=[],
            empty="Nothing has been done yet.",
        ),
    )
