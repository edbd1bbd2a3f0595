"""Reading and answering comments, from the console or with `bbs comments`."""

import click

from bbs.board.play.board import Board
from bbs.store import Db, notifications
from bbs.store.community import comments as comment_store
from bbs.store.community.comments import Comment
from bbs.sysop.actor import Actor
from bbs.sysop.acts import at_most
from bbs.sysop.admin import Act, AdminList, Answer, Confirm, Report, numbered
from bbs.sysop.commands import (
    timestamp,
)
from bbs.text import Refused, ago
from bbs.ui import Column, Handle, Words

MAX_ANSWER_LENGTH = 300


def answer_comment(db: Db, actor: Actor, comment_id: int, answer: str = "") -> str:
    """An empty answer just marks the comment as read."""
    comment = _comment_numbered(db, comment_id)
    answer = at_most(MAX_ANSWER_LENGTH, answer, "an answer")
    if answer and comment.user_id is None:
        raise Refused("a guest can't be answered")
    comment_store.answer(db, comment_id, answer or comment.answer or "")
    if answer and comment.user_id:
        notifications.send(db, comment.user_id, f"The sysop answers: {answer}", actor.at)
    actor.did(db, "answer comment" if answer else "read comment", str(comment_id), comment.user_id)
    return f"Comment {comment_id} is {'answered' if answer else 'read'}."


def delete_comment(db: Db, actor: Actor, comment_id: int) -> str:
    """Delete it, answered or not."""
    comment = _comment_numbered(db, comment_id)
    comment_store.delete(db, comment_id)
    actor.did(db, "delete comment", str(comment_id), comment.user_id)
    return f"Deleted comment {comment_id}."


def _comment_numbered(db: Db, comment_id: int) -> Comment:
    if found := comment_store.listing(db, comment_id=comment_id):
        return found[0]
    raise Refused(f"there is no comment number {comment_id}")


def _cells(board: Board, comment: Comment) -> list[Words]:
    state = {None: "new", "": "read"}.get(comment.answer, "answered")
    writer = Handle(comment.handle) if comment.user_id else comment.handle
    return [state, ago(board.calendar.now() - comment.at), writer, comment.text]


def _detail(board: Board, comment: Comment) -> str:
    return f"{comment.text}\nYour answer: {comment.answer}" if comment.answer else comment.text


COMMENTS = AdminList[Comment](
    name="comments",
    about="Read and answer callers' private comments.",
    reports=[
        Report[Comment](
            about="List the comments, those that wait first.",
            rows=lambda db, setup, limit=-1: comment_store.each_comment(db, limit),
            fields=("id", "handle", "at", "waiting", "text", "answer"),
            values=lambda setup, comment: (
                comment.id,
                comment.handle,
                timestamp(comment.at),
                comment.answer is None,
                comment.text,
                comment.answer,
            ),
        )
    ],
    actions=[
        Act(
            name="answer",
            about="Send TEXT to a comment's writer. With no TEXT, just mark it as read.",
            key="a",
            label="answer",
            run=answer_comment,
            subject=numbered(),
            questions=[
                Answer(click.Argument(["text"], default=""), "To {row.handle}:", MAX_ANSWER_LENGTH)
            ],
        ),
        Act(key="r", label="mark read", run=answer_comment, subject=numbered()),
        Act(
            name="delete",
            about="Delete a comment.",
            key="d",
            label="delete",
            run=delete_comment,
            subject=numbered(),
            questions=[Confirm("Delete {row.handle}'s comment?")],
        ),
    ],
    title="Comments",
    columns=(
        Column("", 8),
        Column("When", 9, spoken=""),
        Column("From", 15),
        Column("Comment", spoken=""),
    ),
    cells=_cells,
    detail=_detail,
    detail_rows=9,
    empty="The letterbox is empty.",
)
