"""Reading and answering comments, from the console or with `bbs comments`."""

import click

from bbs.ansi import clip
from bbs.board.pages import ask, confirm
from bbs.store import Db, letters
from bbs.store import comments as comment_store
from bbs.store.community.comments import Comment
from bbs.sysop.actor import Actor
from bbs.sysop.acts import at_most
from bbs.sysop.commands import (
    NUMBER,
    CommandContext,
    Group,
    print_rows,
    timestamp,
    with_format,
)
from bbs.sysop.console.listing import MAX_ROWS, Listing, RowAction
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused, ago

MAX_ANSWER_LENGTH = 300
_number = click.argument("number", metavar="ID", type=NUMBER)


def answer_comment(db: Db, actor: Actor, comment_id: int, answer: str) -> None:
    """An empty answer just marks the comment as read."""
    comment = _comment_numbered(db, comment_id)
    answer = at_most(MAX_ANSWER_LENGTH, answer, "an answer")
    if answer and comment.user_id is None:
        raise Refused("a guest can't be answered")
    comment_store.answer(db, comment_id, answer or comment.answer or "")
    if answer and comment.user_id:
        letters.send(db, comment.user_id, f"The sysop answers: {answer}", actor.at)
    actor.did(db, "answer comment" if answer else "read comment", str(comment_id), comment.user_id)


def delete_comment(db: Db, actor: Actor, comment_id: int) -> None:
    comment = _comment_numbered(db, comment_id)
    comment_store.delete(db, comment_id)
    actor.did(db, "delete comment", str(comment_id), comment.user_id)


def _comment_numbered(db: Db, comment_id: int) -> Comment:
    if found := comment_store.listing(db, comment_id=comment_id):
        return found[0]
    raise Refused(f"there is no comment number {comment_id}")


async def read_comments(session: ConsoleSession) -> None:
    def line(comment: Comment) -> str:
        state = "new" if comment.answer is None else "answered" if comment.answer else "read"
        when = ago(session.calendar.now() - comment.at)
        return f"{state:<9}{when:<10}{clip(comment.handle, 15):<16}{comment.text}"

    def detail(comment: Comment) -> str:
        # As one paragraph, since the panel can't scroll.
        text = " ".join(comment.text.split())
        return text + (f"\nYour answer: {comment.answer}" if comment.answer else "")

    async def answer(comment: Comment) -> None:
        if text := await ask(session.node, "Answer", f"To {comment.handle}:", MAX_ANSWER_LENGTH):
            await session.act(answer_comment, comment.id, text)

    async def delete(comment: Comment) -> None:
        if await confirm(session.node, "Delete", f"Delete {comment.handle}'s comment?"):
            await session.act(delete_comment, comment.id)

    await Listing(
        session,
        session.node,
        title="Comments",
        columns=f"{'':<9}{'When':<10}{'From':<16}Comment",
        fetch=lambda: session.read(comment_store.listing, MAX_ROWS),
        describe=line,
        detail=detail,
        detail_rows=9,
        actions=[
            RowAction("a", "answer", answer),
            RowAction("r", "mark read", lambda row: session.act(answer_comment, row.id, "")),
            RowAction("d", "delete", delete),
        ],
        empty="The letterbox is empty.",
    )


comments = Group("comments", "Read and answer callers' private comments.")


@comments.command("list")
@with_format
def list_comments(context: CommandContext, form: str | None) -> None:
    """List the comments, those that wait first."""
    found = context.database.stream(comment_store.each_comment)
    rows = ((c.id, c.handle, timestamp(c.at), c.answer is None, c.text, c.answer) for c in found)
    print_rows(form, ("id", "handle", "at", "waiting", "text", "answer"), rows)


@comments.command()
@_number
@click.argument("text", default="")
def answer(context: CommandContext, number: int, text: str) -> None:
    """Send TEXT to a comment's writer. With no TEXT, just mark it as read."""
    context.act(answer_comment, number, text)
    click.echo(f"Comment {number} is {'answered' if text else 'read'}.")


@comments.command("delete")
@_number
def delete(context: CommandContext, number: int) -> None:
    """Delete a comment."""
    context.act(delete_comment, number)
    click.echo(f"Deleted comment {number}.")
