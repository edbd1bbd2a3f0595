"""Replays and live games. The board's own rules decide, as they would for a guest."""

from aiohttp import web

from bbs.ansi import Screen
from bbs.ansi.screen import HEIGHT
from bbs.board.node.feed import Feed
from bbs.board.node.node import Node
from bbs.board.play.watching import SPOILER, watch
from bbs.board.replays.tape import Tape
from bbs.features.hiscores.replay import open_replay
from bbs.features.house import exhibition
from bbs.features.members.card import house_bots
from bbs.runtime.slices import Work, in_slices
from bbs.store import Db, scores
from bbs.store.games import house
from bbs.store.games.scores import Result
from bbs.text import Refused
from bbs.web.http.context import Context
from bbs.web.lines.playback import Playback
from bbs.web.lines.terminal import CellTerminal
from bbs.web.lines.viewers import view
from bbs.web.site.art import cropped, png
from bbs.web.site.rendering import render
from bbs.web.site.scores import table_url


def _bot_s_results(db: Db, *, result_id: int) -> list[Result]:
    return [
        Result(result_id, key, 0, entry.handle, entry.score, entry.second, entry.at, struck=False)
        for key, entry in house.each_result(db)
        if entry.result_id == result_id
    ]


async def _replay(context: Context) -> tuple[Result, Tape]:
    board, number = context.board, context.number("number")
    is_a_bot_s = number < 0 and board.config.board.house
    found = await board.store.read(
        _bot_s_results if is_a_bot_s else scores.results, result_id=number
    )
    if not found or found[0].struck:
        raise web.HTTPNotFound(text="The board has no such score.")
    result = found[0]
    return result, await open_replay(board, result.key, result.id, result.at, None)


async def replay(context: Context) -> web.Response:
    result, _ = await _replay(context)
    return render(context, "replay.html", result=result, table_url=table_url)


async def still(context: Context) -> web.Response:
    """For a link's preview, and for a page without scripts."""
    _, tape = await _replay(context)
    picture = await in_slices(_picture_at(tape, tape.milliseconds * 2 // 3))
    return await png(context, picture, 3600)


def _picture_at(tape: Tape, at: int) -> Work[Screen]:
    screen = Screen()
    for frame in tape.frames(at):
        frame.draw(screen)
        if frame.at >= at:
            break
        yield
    return cropped(screen, HEIGHT - 1)


async def replay_frames(context: Context) -> web.StreamResponse:
    playback = Playback(context.board.clock)

    async def show(node: Node, terminal: CellTerminal) -> None:
        try:
            _, tape = await _replay(context)
        except web.HTTPNotFound as missing:
            raise Refused(missing.text or "") from None
        await playback.play(tape, node, terminal)

    return await view(context, show, playback.steer)


def _game(context: Context) -> tuple[Node, Feed]:
    number = context.number("number")
    player = next((node for node in context.board.nodes if node.number == number), None)
    if not (player and (feed := player.display.feed) and feed.allowed):
        raise Refused(f"Nobody on node {number} is playing anything that can be watched just now.")
    if feed.spoiler:
        raise Refused(SPOILER)
    return player, feed


async def live(context: Context) -> web.Response:
    player, _ = _game(context)
    return render(context, "live.html", handle=player.caller.handle, doing=player.doing)


async def live_frames(context: Context) -> web.StreamResponse:
    async def show(node: Node, terminal: CellTerminal) -> None:
        player, feed = _game(context)
        await watch(context.board, node, feed, player.caller.handle)

    return await view(context, show)


async def bots(context: Context) -> web.Response:
    if not house_bots(context.board):
        raise web.HTTPNotFound(text="No bots play on this board.")
    return render(context, "live.html", handle="The house", doing="A bot plays as you watch")


async def bots_frames(context: Context) -> web.StreamResponse:
    return await view(context, lambda node, _: exhibition.watch(context.board, node))
