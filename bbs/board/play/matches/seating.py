"""A caller's time in a match, from taking a seat to the last screen."""

import asyncio

from bbs.ansi import Screen
from bbs.board.node.keyboard import ToMenu
from bbs.board.node.life import SAVED
from bbs.board.pages import Node
from bbs.board.play.door_history import seconds_left
from bbs.board.play.ending import Ending
from bbs.board.play.matches.lobby import Lobby
from bbs.board.play.matches.match import HostedMatch, Phase
from bbs.board.play.matches.seat import HostedSeat
from bbs.board.play.matches.waiting_room import WaitingRoom
from bbs.board.play.save_slots import SaveSlots
from bbs.board.services.board import BoardServices
from bbs.ui import LEAVE, Binding, confirm, wait_for


class DoorCrashed(Exception):
    """The door raised, and that has been logged."""


async def play_match(
    board: BoardServices, lobby: Lobby, node: Node, match: HostedMatch, slots: SaveSlots
) -> Ending | None:
    """Returns a result that the caller has yet to see. Raises Refused if full."""
    seat = lobby.sit(match, node, slots)
    stage = node.display.cover(
        screen=Screen(),
        overlay=None,
        bindings=(),
        help=(),
        feed=None,
        description=None,
        needs_screen=match.door.needs_screen,
    )
    try:
        with stage, node.on_line_change(lambda: match.check_presence(seat)):
            if match.phase is Phase.WAITING and match.public:
                match.start()
            if match.phase is Phase.WAITING:
                await WaitingRoom(board, node, lobby, match)
            if match.phase is not Phase.WAITING:
                node.display.feed = match.feed_of(seat)
                with node.display.cover(
                    activity=f"{match.door.title}, {match.rules.noun} {match.number}"
                ):
                    await node.life.run_apart(_play(board, node, match, seat))
                await _linger(node, match)
    finally:
        node.bottom.talk = None
        node.life.farewell = node.life.farewell.replace(SAVED, match.parting_words(seat))
        lobby.stand(match, seat)
    return seat.unshown


async def _play(board: BoardServices, node: Node, match: HostedMatch, seat: HostedSeat) -> None:
    while match.phase is Phase.RUNNING:
        try:
            key = await node.event()
        except ToMenu:
            node.bottom.talk = None
            has_no_choice = seconds_left(board, node.caller, match.door) == 0
            if has_no_choice or await _really_leaving(node, match):
                raise
            node.forget_link()
            key = None
        if key is None:
            seat.put_on_node()
        elif node.bottom.talk:
            board.chatter.say(node, match.nodes(), node.bottom.type_talk(key))
        elif match.phase is Phase.RUNNING:
            await match.press(seat, key)
            seat.put_on_node()


async def _really_leaving(node: Node, match: HostedMatch) -> bool:
    noun = match.rules.noun
    cost = match.rules.cost_of_leaving
    if len(match.nodes()) == 1 and not match.rules.drop_in:
        cost = f"You are the last caller here, so the {noun} closes and the game is not scored."
    if sum(not seat.computer for seat in match.seats) == 1:
        cost = match.rules.cost_of_leaving_alone or cost
    return await confirm(node, f"Leave the {noun}?", cost)


async def _linger(node: Node, match: HostedMatch) -> None:
    if match.phase is Phase.CRASHED:
        raise DoorCrashed
    node.display.feed = None
    node.bottom.talk = None
    node.typed_ahead()
    await wait_for(node, [Binding("enter esc", "go on"), LEAVE])
    if match.writes:
        await asyncio.wait(match.writes)
