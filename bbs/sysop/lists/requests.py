"""The sign-ups and new passwords that wait for the sysop."""

from bbs.board.play.board import Board
from bbs.store import Db, notifications, users
from bbs.store.people import requests
from bbs.store.people.requests import Request
from bbs.sysop import acts
from bbs.sysop.actor import Actor, Setup
from bbs.sysop.admin import Act, AdminList, Confirm, Report, numbered
from bbs.sysop.commands import Value, timestamp
from bbs.text import Refused, ago, counted
from bbs.ui import Column, Handle, Styled, Tone, Words


def approve(db: Db, actor: Actor, request_id: int) -> str:
    """Make the account, or put the new password in place of the old."""
    request = _numbered(db, request_id)
    requests.remove(db, request_id)
    if request.user_id is None:
        acts.add_member(db, actor, request.handle, request.plea.password_hash, sysop=False)
        return f"{request.handle} is a member."
    member = users.by_id(db, request.user_id)
    assert member
    if member.sysop:
        raise Refused(f"{member.handle} is a sysop now; use `bbs users reset`")
    text = "The sysop has approved your new password. Any SSH keys were removed."
    notifications.send(db, member.id, text, actor.at)
    return acts.reset_password(db, actor, member.handle, request.plea.password_hash)


def reject(db: Db, actor: Actor, request_id: int) -> str:
    """Drop the request, and change nothing else."""
    request = _numbered(db, request_id)
    requests.remove(db, request_id)
    actor.did(db, f"reject {_kind(request)}", member_id=request.user_id)
    return f"Rejected request {request_id}."


def _numbered(db: Db, request_id: int) -> Request:
    if request := requests.by_id(db, request_id):
        return request
    raise Refused(f"there is no request number {request_id}; it may have been cancelled")


def _kind(request: Request) -> str:
    return "password" if request.user_id else "signup"


def _verdict(request: Request) -> Words:
    if not request.user_id:
        return ""
    if request.calls_from_there:
        return Styled("known", Tone.GOOD)
    return Styled("NEW", Tone.BAD) if request.calls else "no calls"


def _evidence(request: Request) -> str:
    """What the address says about who is asking."""
    origin = f"From {request.plea.household}"
    if not request.user_id:
        return f"{origin}."
    if not request.calls:
        return f"{origin}. {request.handle} has no calls on record."
    if not request.calls_from_there:
        return f"{origin}. None of {request.handle}'s recent calls came from there."
    made = counted(request.calls_from_there, "recent call")
    return f"{origin}. {request.handle} made {made} from there."


def _cells(board: Board, request: Request) -> list[Words]:
    wants = "a password" if request.user_id else "to join"
    who = Handle(request.handle) if request.user_id else request.handle
    waited = ago(board.calendar.now() - request.plea.at)
    return [waited, who, wants, _verdict(request), request.plea.note]


def _doubt(board: Board, request: Request) -> str:
    """One key is enough, except to give an account to a caller from somewhere new."""
    if not request.user_id or request.calls_from_there:
        return ""
    return f"{_evidence(request)}\n\nGive this caller the account?"


def _values(setup: Setup, request: Request) -> list[Value]:
    plea = request.plea
    is_known = request.calls_from_there > 0 if request.user_id else None
    facts = request.id, _kind(request), request.handle, timestamp(plea.at)
    return [*facts, plea.household, is_known, plea.note]


REQUESTS = AdminList[Request](
    name="requests",
    about="Approve sign-ups, and new passwords for forgotten ones.",
    reports=[
        Report[Request](
            about="List the requests that wait, oldest first.",
            rows=lambda db, setup, limit=-1: requests.waiting(db),
            fields=("id", "kind", "handle", "at", "address", "known_address", "note"),
            values=_values,
        )
    ],
    actions=[
        Act(
            name="approve",
            about="Make the account, or set the new password and remove the member's SSH keys.",
            key="a",
            label="approve",
            run=approve,
            subject=numbered(),
            questions=[Confirm(_doubt)],
        ),
        Act(
            name="reject",
            about="Drop a request.",
            key="r",
            label="reject",
            run=reject,
            subject=numbered(),
            questions=[Confirm("Reject the request for {row.handle}?")],
        ),
    ],
    title="Waiting",
    columns=(
        Column("When", 9, spoken=""),
        Column("Handle", 21, spoken=""),
        Column("Wants", 11),
        Column("Address", 9),
        Column("Note"),
    ),
    cells=_cells,
    detail=lambda board, request: f"{_evidence(request)}\nNote: {request.plea.note}",
    empty="Nobody is waiting to join, and nobody has forgotten a password.",
)
request_commands = REQUESTS.group()
