"""The console's page of doors."""

from bbs.ansi import clip
from bbs.doors.kit import Door, Refused, ask, confirm
from bbs.store import door_states
from bbs.sysop import acts
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.listing import Listing, RowAction, browse


async def manage(desk: Desk) -> None:
    board = desk.board

    async def load() -> list[Door]:
        board.door_states = await desk.read(door_states.by_door)
        return list(board.catalog.doors.values())

    def line(door: Door) -> str:
        state = "closed" if board.is_closed(door) else "open"
        cap, playing = board.door_cap(door.name) or "none", board.nodes.in_door(door.name)
        return f"{clip(door.title, 27):<28}{clip(door.name, 17):<18}{state:<8}{playing:>4}{cap:>7}"

    async def close(door: Door) -> None:
        question = f"Close {door.title}? Games under way go on, and no new one starts."
        if await confirm(desk.node, "Close", question):
            await desk.act(acts.set_closed, door.name, True)

    async def cap(door: Door) -> None:
        if text := await ask(desk.node, "Cap", "How many callers at a time? (0 for no cap)", 4):
            if not text.isdecimal():
                raise Refused("That is not a number.")
            await desk.act(acts.cap_door, door.name, int(text))

    await browse(
        desk,
        Listing(
            heading="Games",
            columns=f"{'Door':<28}{'Name':<18}{'State':<8}{'In':>4}{'Cap':>7}",
            load=load,
            line=line,
            actions=[
                RowAction("c", "close", close),
                RowAction("o", "open", lambda door: desk.act(acts.set_closed, door.name, False)),
                RowAction("n", "cap its nodes", cap),
            ],
            empty="No door is installed.",
        ),
    )
