"""The sysop's list of the worlds' residents, and their ledgers."""

from operator import attrgetter

import click

from bbs.store import Db
from bbs.store.games.scores import MARK
from bbs.store.worlds import ledger, residents
from bbs.store.worlds.ledger import Movement
from bbs.store.worlds.residents import StoredResident
from bbs.sysop.actor import Actor
from bbs.sysop.admin import Act, AdminList, Confirm, Report, Subject
from bbs.sysop.commands import timestamp
from bbs.text import Refused, counted
from bbs.ui import Column, Handle


def resident_called(db: Db, address: str) -> StoredResident:
    """By WORLD/NAME. Raises Refused."""
    world, slash, name = address.partition("/")
    if not slash:
        raise Refused(f"{address!r} names no resident; write WORLD/NAME, as `bbs worlds list` has")
    if not (resident := residents.by_name(db, world.lower(), name)):
        raise Refused(f"nobody called {name} lives in a world called {world}")
    return resident


def clear_resident(db: Db, actor: Actor, address: str) -> str:
    """Take away all that one resident has. Their medals so far don't pay again."""
    resident = resident_called(db, address)
    ledger.move(db, resident.world, resident.id, None, resident.balance, "cleared", actor.at)
    residents.put_state(db, resident.id, 0, None, 0)
    detail = resident.world if resident.user_id else f"{resident.world}/{resident.name}"
    actor.did(db, "clear resident", detail, resident.user_id)
    return f"Cleared all that {resident.name} had in {resident.world}."


def start_afresh(db: Db, actor: Actor, world: str) -> str:
    """Move everybody out. From now on, only today's medals and later ones pay."""
    gone = residents.start_afresh(db, world.lower(), str(actor.setup.calendar.today()))
    if not gone:
        raise Refused(f"nobody lives in a world called {world}")
    actor.did(db, "start world afresh", world)
    return f"Started {world} afresh: {counted(gone, 'resident')} moved out."


WORLDS = AdminList[StoredResident](
    name="worlds",
    about="The doors' lasting worlds: residents and ledgers.",
    reports=[
        Report[StoredResident](
            about="List the residents, the richest first.",
            rows=lambda db, setup, limit=-1: residents.everybody(db, limit),
            fields=("world", "name", "bot", "moved_in", "balance", "worth"),
            values=lambda setup, each: (
                each.world,
                each.name,
                each.user_id is None,
                each.moved_in,
                each.balance,
                each.balance + each.value,
            ),
        ),
        Report[Movement](
            name="ledger",
            about="List every movement of money, oldest first.",
            rows=lambda db, setup, world: ledger.movements(db, world),
            filters=[click.Argument(["world"], required=False)],
            fields=("id", "world", "at", "payer", "payee", "amount", "reason"),
            values=lambda setup, each: (
                each.id,
                each.world,
                timestamp(each.at),
                each.payer,
                each.payee,
                each.amount,
                each.reason,
            ),
        ),
    ],
    actions=[
        Act(
            name="clear",
            about="Take away one resident's money and possessions.",
            key="c",
            label="clear",
            run=clear_resident,
            subject=Subject(
                click.Argument(["address"], metavar="WORLD/NAME"),
                lambda row: f"{row.world}/{row.name}",
            ),
            check=resident_called,
            questions=[
                Confirm(
                    "Take away all that {row.name} has in {row.world}?",
                    "Take away all that {subject} has?",
                )
            ],
        ),
        Act(
            name="reset",
            about="Start a world afresh, for everybody.",
            key="r",
            label="restart world",
            run=start_afresh,
            subject=Subject(click.Argument(["world"]), attrgetter("world")),
            questions=[
                Confirm(
                    "Start {row.world} afresh? EVERYBODY loses all that they have there.",
                    "Start {subject} afresh? Everybody loses all that they have there.",
                )
            ],
        ),
    ],
    title="Worlds",
    columns=(
        Column("World", 14),
        Column("Resident", spoken=""),
        Column("Moved in", 10),
        Column("Money", 9, right=True),
        Column("Worth", 9, right=True),
    ),
    cells=lambda board, each: (
        each.world,
        Handle(each.name if each.user_id else each.name + MARK),
        each.moved_in,
        f"{each.balance:,}",
        f"{each.balance + each.value:,}",
    ),
    empty="Nobody has moved in yet.",
)
