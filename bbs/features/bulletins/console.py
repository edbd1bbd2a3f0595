"""Running a bulletin from the console."""

from bbs.board.call.upkeep import refresh
from bbs.board.setup.calendar import read_day
from bbs.features.bulletins import job
from bbs.features.bulletins.page import Reader
from bbs.store.community import bulletins
from bbs.sysop.edition import ONE_DAY, Edition
from bbs.sysop.session import ConsoleSession
from bbs.ui import ask, confirm

_QUESTION = "For which day? Today's is a preview, which tonight's run replaces."


async def run_now(session: ConsoleSession) -> None:
    """Asks for a day and writes its bulletin, asking again if it has one."""
    board = session.board
    node = session.node
    if not (
        typed := await ask(node, "Bulletin", _QUESTION, 10, str(board.calendar.today() - ONE_DAY))
    ):
        return
    day = read_day(typed)
    again = f"{day} has its bulletin. Write it again, from the scores as they are now?"
    if (await session.read(bulletins.days, str(day))).get(str(day)) and not await confirm(
        node, "Bulletin", again
    ):
        return
    edition = Edition(board.calendar, board.catalog, day, session.stories)
    await session.act(job.order, edition)
    await job.write(board, edition)
    await refresh(board)
    await job.publish(board, str(day))
    node.notice(f"Written to bulletins/{day}.ans, .txt and .html.")
    await Reader(board, node, str(day))
