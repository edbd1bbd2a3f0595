"""The console's page of results."""

from bbs.ansi import clip
from bbs.board.accounts import LONGEST_HANDLE
from bbs.doors.kit import ask, confirm
from bbs.store import scores
from bbs.store.scores import Result
from bbs.sysop import acts
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.listing import MOST_ROWS, Listing, PageAction, RowAction, browse


async def manage(desk: Desk) -> None:
    catalog, handle = desk.board.catalog, None

    def described(result: Result) -> str:
        return catalog.table(result.key).describe(result.score, result.second)

    def line(result: Result) -> str:
        title, score = clip(catalog.title(result.key), 27), clip(described(result), 16)
        struck = "struck" * result.struck
        return f"{result.id:>7} {clip(result.handle, 13):<14}{title:<28}{score:>16} {struck}"

    def detail(result: Result) -> str:
        when = f"{desk.board.local(result.at):%Y-%m-%d %H:%M}"
        return f"{result.handle}: {described(result)}, {when}\n{catalog.title(result.key)}"

    async def find() -> None:
        nonlocal handle
        handle = await ask(desk.node, "Find", "Whose scores?", LONGEST_HANDLE) or None

    async def strike(result: Result) -> None:
        question = f"Strike {result.handle}'s {described(result)} from the tables?"
        if await confirm(desk.node, "Strike", question):
            await desk.act(acts.set_struck, result.id, True)

    await browse(
        desk,
        Listing(
            heading="Scores",
            columns=f"{'No.':>7} {'Handle':<14}{'Table':<28}{'Score':>16}",
            load=lambda: desk.read(scores.results, handle=handle, limit=MOST_ROWS),
            line=line,
            detail=detail,
            detail_rows=2,
            actions=[
                PageAction("f", "find", find),
                RowAction("s", "strike", strike),
                RowAction("r", "restore", lambda row: desk.act(acts.set_struck, row.id, False)),
            ],
            empty="No scores.",
        ),
    )
