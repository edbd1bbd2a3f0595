"""The console's page of doors."""

from bbs.ansi import clip
from bbs.board.pages import ask, confirm
from bbs.doors.kit import Door
from bbs.sysop import acts
from bbs.sysop.console.listing import Listing, RowAction
from bbs.sysop.session import ConsoleSession
from bbs.text import Refused


async def manage(session: ConsoleSession) -> None:
    board = session.board

    async def load() -> list[Door]:
        return await session.read(lambda db: list(board.catalog.doors.values()))

    def line(door: Door) -> str:
        state = "closed" if board.doors.is_closed(door) else "open"
        cap, playing = board.doors.cap(door) or "none", board.nodes.in_door(door.name)
        return f"{clip(door.title, 27):<28}{clip(door.name, 17):<18}{state:<8}{playing:>4}{cap:>7}"

    async def close(door: Door) -> None:
        question = f"Close {door.title}? Games under way go on, and no new one starts."
        if await confirm(session.node, "Close", question):
            await session.act(acts.set_closed, door.name, True)

    async def cap(door: Door) -> None:
        if text := await ask(session.node, "Cap", "How many callers at a time? (0 for no cap)", 4):
            if not text.isdecimal():
                raise Refused("That is not a number.")
            await session.act(acts.cap_door, door.name, int(text))

    await Listing(
        session,
        session.node,
        title="Games",
        columns=f"{'Door':<28}{'Name':<18}{'State':<8}{'In':>4}{'Cap':>7}",
        fetch=load,
        describe=line,
        actions=[
            RowAction("c", "close", close),
            RowAction("o", "open", lambda door: session.act(acts.set_closed, door.name, False)),
            RowAction("n", "cap its nodes", cap),
        ],
        empty="No door is installed.",
    )
