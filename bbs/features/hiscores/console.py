"""The console's page of results."""

from bbs.ansi import clip
from bbs.board.pages import Binding, ask, confirm
from bbs.board.services.accounts import MAX_HANDLE_LENGTH
from bbs.features.hiscores.acts import set_struck
from bbs.store import scores
from bbs.store.games.scores import Result
from bbs.sysop.console.listing import MAX_ROWS, Listing, RowAction
from bbs.sysop.session import ConsoleSession


async def manage(session: ConsoleSession) -> None:
    catalog, handle = session.board.catalog, None

    def described(result: Result) -> str:
        return catalog.table(result.key).describe(result.score, result.second)

    def line(result: Result) -> str:
        title, score = clip(catalog.title(result.key), 27), clip(described(result), 16)
        struck = "struck" * result.struck
        return f"{result.id:>7} {clip(result.handle, 13):<14}{title:<28}{score:>16} {struck}"

    def detail(result: Result) -> str:
        when = f"{session.calendar.local(result.at):%Y-%m-%d %H:%M}"
        return f"{result.handle}: {described(result)}, {when}\n{catalog.title(result.key)}"

    async def find() -> None:
        nonlocal handle
        handle = await ask(session.node, "Find", "Whose scores?", MAX_HANDLE_LENGTH) or None

    async def strike(result: Result) -> None:
        question = f"Strike {result.handle}'s {described(result)} from the tables?"
        if await confirm(session.node, "Strike", question):
            await session.act(set_struck, result.id, True)

    await Listing(
        session,
        session.node,
        title="Scores",
        columns=f"{'No.':>7} {'Handle':<14}{'Table':<28}{'Score':>16}",
        fetch=lambda: session.read(scores.results, handle=handle, limit=MAX_ROWS),
        describe=line,
        detail=detail,
        detail_rows=2,
        actions=[
            Binding("f", "find", find),
            RowAction("s", "strike", strike),
            RowAction("r", "restore", lambda row: session.act(set_struck, row.id, False)),
        ],
        empty="No scores.",
    )
