"""The rank and the cards, on the site."""

from collections.abc import Sequence

from bbs.board.pages.poster import poster
from bbs.board.pages.routes import Document, Image, NotFound, Request
from bbs.board.play.board import Board
from bbs.board.services.door_access import house_bots
from bbs.features.members import content
from bbs.features.members.card import Needs
from bbs.features.members.portrait import portrait
from bbs.store.community import cards
from bbs.store.games import medals
from bbs.store.games.scores import MARK
from bbs.text import counted
from bbs.ui import (
    Block,
    Choice,
    Choices,
    Content,
    DataTable,
    Details,
    Handle,
    Heading,
    Paragraph,
    Section,
    Styled,
    Tone,
)
from bbs.ui.content import each_block
from bbs.ui.html import card_address

HAPPENINGS_SHOWN = 30
_ON_THE_PODIUM = 3
_FACE_SECONDS = 86400
_RULE = "Trophies rank first, and then medals: 1 point for bronze, 2 for silver and 3 for gold."


async def members(board: Board, needs: Needs, request: Request) -> Document:
    """/members"""
    top = await board.store.read(medals.top, content.LISTED)
    ranked = await board.store.read(medals.ranked)
    rows = [content.rank_row(member) for member in top]
    empty = "A bronze medal in any door puts you at the top of this list."
    table = DataTable(content.RANK_COLUMNS, rows, empty, look="ranking")
    lists = [Section("Trophies and medals", [table], counted(ranked, "member"))]
    if bots := house_bots(board.config, board.catalog):
        names = [Choice(Handle(bot.name + MARK), note=door.title) for door, bot in bots]
        lists.append(Section("The house", [Choices(names, "leaders")], "computers, with no rank"))
    columns: list[Block] = [Section("", lists)]
    if needs.happenings:
        columns.append(await needs.happenings.latest(HAPPENINGS_SHOWN))
    podium = Choices([_step(member) for member in top[:_ON_THE_PODIUM]], "podium")
    return Document(
        "Members", [Heading("Members", _RULE), podium, Section("", columns, look="columns")]
    )


def _step(member: medals.Haul) -> Choice:
    standing = Styled(f"#{member.rank}", Tone.STRONG), " ", counted(member.points, "point")
    address = card_address(member.handle)
    return Choice(
        member.handle, note=standing, address=address, picture=content.face_of(member.handle)
    )


async def card(board: Board, request: Request) -> Document:
    """/members/HANDLE"""
    handle, blocks = await _card_of(board, request.path["handle"])
    return Document(handle, blocks, f"{card_address(handle)}/card.png")


async def _card_of(board: Board, handle: str) -> tuple[str, Content]:
    """The handle as it is spelt, and the card."""
    if handle.endswith(MARK) and (bot := await board.store.read(content.find_bot, board, handle)):
        blocks = content.bot_card(bot, _bests(board, bot.bests))
    elif member := await board.store.read_in_background(
        cards.of_handle, handle, board.calendar.today()
    ):
        handle = member.handle
        blocks = content.member_card(board, member, _bests(board, member.bests))
    else:
        raise NotFound("Nobody here has that handle.")
    return handle, blocks


def _bests(board: Board, bests: Sequence[content.Best]) -> DataTable:
    rows = [content.best_row(board, best, on_site=True) for best in content.installed(board, bests)]
    return DataTable(content.BEST_COLUMNS, rows, "No scores yet.")


async def card_poster(board: Board, request: Request) -> Image:
    """/members/HANDLE/card.png, which goes with a link to the card."""
    handle, blocks = await _card_of(board, request.path["handle"])
    facts = next(block for block in each_block(blocks) if isinstance(block, Details))
    table = next(block for block in each_block(blocks) if isinstance(block, DataTable))
    picture = portrait(handle.removesuffix(MARK), robot=handle.endswith(MARK))
    words = Section(handle, [Paragraph(""), facts, Paragraph(""), table])
    return poster(board.config.board.name, handle.removesuffix(MARK), picture, words)


async def face(request: Request) -> Image:
    """/members/HANDLE/face.png, which is made from the name alone, so nothing is looked up."""
    handle = request.path["handle"]
    return Image(portrait(handle.removesuffix(MARK), robot=handle.endswith(MARK)), _FACE_SECONDS)
