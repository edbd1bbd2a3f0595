"""The sysop's list of pledges and donations, and the form for the plea."""

from functools import partial

import click
from typing_extensions import override

from bbs.ansi import Box
from bbs.board.pages import Form
from bbs.board.play.board import Board
from bbs.features.donations import acts as donations
from bbs.features.donations.ledger import money_of
from bbs.store import texts, users
from bbs.store.community import donations as stored
from bbs.store.community.donations import Donation, Status, Terms
from bbs.sysop.actor import Setup
from bbs.sysop.admin import Act, AdminList, Answer, Confirm, ConsoleKey, Report, numbered
from bbs.sysop.commands import Value
from bbs.sysop.session import ConsoleSession
from bbs.text.money import Money, read_gift
from bbs.ui import (
    BODY,
    Column,
    Content,
    Heading,
    Paragraph,
    Section,
    Words,
    ask,
    confirm,
    mentioning,
    tell,
)

_MAX_AMOUNT_LENGTH = 20
_SHEET = Box(1, 5, 78, 16)


def _values(setup: Setup, donation: Donation) -> tuple[Value, ...]:
    terms = donation.terms
    who = donation.id, donation.status.value, terms.day, donation.handle or None, terms.name
    what = str(money_of(terms).amount), terms.currency, terms.public, terms.note
    return *who, *what, terms.minor_units, donation.imported


def _cells(board: Board, donation: Donation) -> list[Words]:
    terms = donation.terms
    donor = mentioning(donation.donor or "(nobody)", donation.handle)
    thanked = " by name" if terms.public else " anonymous"
    return [donation.status, terms.day, donor, str(money_of(terms)), thanked]


def _detail(board: Board, donation: Donation) -> str:
    facts = f"#{donation.id}", "imported" if donation.imported else "", donation.terms.name
    return f"{', '.join(filter(None, facts))}\n{donation.terms.note}"


def _how_much(board: Board, donation: Donation) -> str:
    return f"How much arrived from {donation.donor}? Enter alone means {money_of(donation.terms)}."


def _really_thanking(board: Board, donation: Donation) -> str:
    return donation.donor and f"Put {donation.donor} on the thanks list, for every caller to see?"


def _really_deleting(board: Board, donation: Donation) -> str:
    return f"Delete {money_of(donation.terms)} from {donation.donor or 'nobody'} for good?"


async def _ask_amount(session: ConsoleSession, title: str, usual: Money) -> Money | None:
    prompt = f"How much arrived? Enter alone means {usual}."
    typed = await ask(session.node, title, prompt, _MAX_AMOUNT_LENGTH)
    if typed is None:
        return None
    return read_gift(typed, usual.currency) if typed else usual


async def _enter(session: ConsoleSession) -> None:
    node = session.node
    board = session.board
    title = "New donation"
    name = await ask(
        node, title, "From whom? A handle, a name, or nothing.", donations.MAX_NAME_LENGTH
    )
    if name is None or not (
        money := await _ask_amount(session, title, board.config.suggested_donation)
    ):
        return
    member = await session.read(users.by_handle, name)
    public = bool(name) and await confirm(node, title, f"Does {name} want to be thanked by name?")
    user_id, name = (member.id, "") if member else (None, name)
    terms = Terms(user_id, name, money.minor, money.currency, str(board.calendar.today()), public)
    node.notice(await session.act(donations.enter, terms))


class _PleaForm(Form[ConsoleSession]):
    """An empty plea stops donations."""

    sheet = _SHEET
    limit = donations.MAX_PLEA_LENGTH
    paragraphs = True
    verb = "save"

    edits_stored_text = True

    @override
    async def load(self) -> None:
        self.start((await self.board.read(texts.get, stored.PLEA)).text)

    @override
    def content(self) -> Content:
        advice = Paragraph("Say why you ask, and how to pay. Leave it empty to take no donations.")
        return [
            Heading("The plea", "Sysop"),
            Section("", [advice], box=BODY),
            self.entry("The plea"),
        ]

    @override
    async def refuse(self, reason: str) -> None:
        await tell(self.node, "Not saved", reason)

    @override
    async def send(self, text: str) -> None:
        await self.board.act(donations.set_plea, text)
        self.node.notice("The plea is saved." if text else "No donations are being taken.")
        self.close()


_STATUS = click.Choice([Status.PLEDGED.value, Status.CONFIRMED.value])
DONATIONS = AdminList[Donation](
    name="donations",
    about="Keep the books. The board itself handles no payments.",
    reports=[
        Report(
            about="List pledges, and then donations, the newest first.",
            rows=lambda db, setup, status=None, limit=-1: stored.each_donation(
                db, Status(status) if status else None, limit
            ),
            filters=[click.Option(["--status"], type=_STATUS)],
            fields=(
                "id",
                "status",
                "date",
                "handle",
                "name",
                "amount",
                "currency",
                "public",
                "note",
            ),
            extra_fields=("minor_units", "imported"),
            values=_values,
        )
    ],
    actions=[
        Act(
            name="confirm",
            about="Confirm that a pledge has been paid.",
            key="c",
            label="confirm",
            run=donations.confirm,
            subject=numbered(),
            check=donations.find_pledge,
            questions=[
                Answer(
                    click.Option(["--amount"], help="What arrived, if it isn't what was pledged."),
                    _how_much,
                    _MAX_AMOUNT_LENGTH,
                    may_be_empty=True,
                    read=lambda text: text or None,
                )
            ],
        ),
        ConsoleKey("n", "new", _enter, on_row=False),
        Act(
            name="thank",
            about="Put a donor on the thanks list.",
            key="t",
            label="thank or hide",
            applies=lambda donation: not donation.terms.public,
            run=partial(donations.set_public, public=True),
            subject=numbered(),
            questions=[Confirm(_really_thanking)],
        ),
        Act(
            name="hide",
            about="Make a donation anonymous.",
            key="t",
            run=partial(donations.set_public, public=False),
            subject=numbered(),
        ),
        Act(
            name="delete",
            about="Delete a pledge or a donation. No later import brings it back.",
            key="d",
            label="delete",
            run=donations.delete,
            subject=numbered(),
            questions=[Confirm(_really_deleting)],
        ),
        ConsoleKey(
            "p", "write the plea", lambda session: _PleaForm(session, session.node), on_row=False
        ),
    ],
    title="Donations",
    columns=(
        Column("Status", 10, spoken=""),
        Column("Day", 11),
        Column("From", 23),
        Column("Amount", 16, right=True),
        Column(" Thanked"),
    ),
    cells=_cells,
    summary=lambda db: f"In all, {donations.received(db)}",
    detail=_detail,
    empty="Nothing yet.\nCallers can pledge once you have written a plea: press P.",
)
