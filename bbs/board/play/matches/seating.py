"""A caller's time in a match, from taking a seat to the last screen."""

import asyncio

from bbs.ansi import Screen
from bbs.board.node.keyboard import ToMenu
from bbs.board.node.life import SAVED
from bbs.board.pages import Board, Node, confirm
from bbs.board.play.matches.lobby import Lobby
from bbs.board.play.matches.match import HostedMatch, Phase
from bbs.board.play.matches.seat import HostedSeat
from bbs.board.play.matches.waiting_room import WaitingRoom
from bbs.board.play.save_slots import SaveSlots
from bbs.store.games.scores import TableKey


class DoorCrashed(Exception):
    """The door raised, and that has been logged."""


async def play_match(
    board: Board, node: Node, match: HostedMatch, slots: SaveSlots
) -> TableKey | None:
    """Returns the table of a result that the caller has yet to see. Raises Refused if full."""
    seat = board.parts[Lobby].sit(match, node, slots)
    stage = node.display.cover(screen=Screen(), overlay=None, hints="", help=(), feed=None)
    try:
        with stage, node.on_line_change(lambda: match.check_presence(seat)):
            if match.phase is Phase.WAITING and (match.public or match.solo):
                match.start()
            if match.phase is Phase.WAITING:
                await WaitingRoom(board, node, match)
            if match.phase is not Phase.WAITING:
                node.display.feed = match.feed_of(seat)
                with node.display.cover(
                    activity=f"{match.door.title}, {match.rules.noun} {match.number}"
                ):
                    await _play(board, node, match, seat)
                await _linger(node, match)
    finally:
        node.bottom.talk = None
        node.life.farewell = node.life.farewell.replace(SAVED, match.parting_words(seat))
        board.parts[Lobby].stand(match, seat)
    return seat.unshown


async def _play(board: Board, node: Node, match: HostedMatch, seat: HostedSeat) -> None:
    while match.phase is Phase.RUNNING:
        try:
            key = await node.event()
        except ToMenu:
            node.bottom.talk = None
            if await _really_leaving(node, match):
                raise
            key = None
        if key is None:
            seat.put_on_node()
        elif node.bottom.talk:
            board.chatter.say(node, match.nodes(), node.bottom.type_talk(key))
        elif match.phase is Phase.RUNNING:
            await match.press(seat, key)
            seat.put_on_node()


async def _really_leaving(node: Node, match: HostedMatch) -> bool:
    noun, cost = match.rules.noun, match.rules.cost_of_leaving
    if len(match.nodes()) == 1 and not match.rules.drop_in:
        cost = f"You are the last caller here, so the {noun} closes and the game is not scored."
    if sum(not seat.computer for seat in match.seats) == 1:
        cost = match.rules.cost_of_leaving_alone or cost
    if match.daily_key:
        cost = "That ends your try at today's challenge, with no score."
    return await confirm(node, f"Leave the {noun}?", cost)


async def _linger(node: Node, match: HostedMatch) -> None:
    if match.phase is Phase.CRASHED:
        raise DoorCrashed
    node.display.feed, node.bottom.talk, node.hints = None, None, "Enter go on  Ctrl+X leave"
    node.typed_ahead()
    while await node.key() not in ("enter", "esc"):
        pass
    if match.writes:
        await asyncio.wait(match.writes)
