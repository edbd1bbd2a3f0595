"""Running a bulletin from the console."""

from bbs.board.bulletins.screens import read_bulletins
from bbs.board.upkeep import refresh
from bbs.doors.kit import ask, confirm
from bbs.store import bulletins
from bbs.sysop.bulletin import job
from bbs.sysop.bulletin.edition import ONE_DAY, Edition
from bbs.sysop.console.desk import Desk

_QUESTION = "For which day? Today's is a preview, which tonight's run replaces."


async def run_now(desk: Desk) -> None:
    board, node = desk.board, desk.node
    if not (typed := await ask(node, "Bulletin", _QUESTION, 10, str(board.today() - ONE_DAY))):
        return
    day = job.read_day(typed)
    again = f"{day} has its bulletin. Write it again, from the scores as they are now?"
    if (await desk.read(bulletins.days, str(day))).get(str(day)) and not await confirm(
        node, "Bulletin", again
    ):
        return
    edition = Edition(board.config, board.catalog, day, board.now())
    await desk.act(job.order, edition)
    await job.write(board, edition)
    await refresh(board)
    await job.publish(board, str(day))
    node.notice(f"Written to bulletins/{day}.ans, .txt and .html.")
    await read_bulletins(board, node, str(day))
