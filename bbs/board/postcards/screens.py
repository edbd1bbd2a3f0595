"""The wall, the map and single cards, as a caller moves among them."""

from collections.abc import Sequence

from bbs.ansi import Screen
from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.postcards import cards, view
from bbs.board.postcards.cards import Facts
from bbs.board.postcards.gazetteer import CREDIT
from bbs.board.postcards.places import home_of, point_of
from bbs.board.postcards.view import ACROSS, ON_A_PAGE, Summary
from bbs.board.postcards.writing import write_postcard
from bbs.board.screens.page import BACK, page
from bbs.store import postcards as stored

MOST_PINS = 500

_HELP = f"""
{{Y}}Postcards{{w}}

Steve Leonard's manual for Rush Hour asked for a postcard, since he wondered
how far from Rochester, NY the game would get. This is where we keep ours.

  {{C}}W{{w}}       Write one, about the board or a door
  {{C}}Arrows{{w}}  Move along the wall; {{C}}PgUp{{w}} and {{C}}PgDn{{w}} turn its pages
  {{C}}Enter{{w}}   Turn a card over, and read it
  {{C}}M{{w}}       The map, with a pin for each place
  {{C}}Q{{w}}       Back

Say no more about where you are than you want everyone to know: a city
nearby will do. A place that we can't find is kept, without a distance.

Only you see your card, marked as waiting, until the sysop has read it.

{{K}}{CREDIT}
"""

_WALL_STEPS = {"left": -1, "right": 1, "up": -ACROSS, "down": ACROSS}
_WALL_STEPS |= {"pgup": -ON_A_PAGE, "pgdn": ON_A_PAGE, " ": ON_A_PAGE}
_WALL_STEPS |= {"home": -stored.MOST_ON_WALL, "end": stored.MOST_ON_WALL}
_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1, " ": 1}


async def postcards(board: Board, node: Node) -> None:
    with page(node, "Reading postcards", "", _HELP) as screen:
        while await _wall(board, node, screen):
            pass


async def _wall(board: Board, node: Node, screen: Screen) -> bool:
    """Whether to open the wall afresh."""
    caller, summary = node.caller, await _summary(board)
    ids = await board.store.read(stored.on_wall, caller.member_id, caller.postcard_ids)
    index, first, showing = 0, None, []
    while True:
        if first != (first := index - index % ON_A_PAGE):
            showing = await _facts(board, summary, ids[first : first + ON_A_PAGE])
        view.draw_wall(screen, summary, showing, index, len(ids))
        node.hints = "Arrows move  Enter read  " * bool(ids) + "W write  M map  ? help  Q back"
        key = (await node.key()).lower()
        if key in BACK:
            return False
        if key == "w" and await write_postcard(board, node):
            return True
        if key == "m":
            await _map(board, node, screen, summary)
        elif key == "enter" and ids:
            index = await _read(board, node, screen, summary, ids, index)
        index = max(0, min(index + _WALL_STEPS.get(key, 0), len(ids) - 1))


async def _summary(board: Board) -> Summary:
    home = home_of(board.config)
    far = await board.store.read(stored.farthest, home.point)
    count = await board.store.read(stored.count_approved)
    return Summary(home, count, Facts.of(board, far, far) if far else None)


async def _facts(board: Board, summary: Summary, ids: Sequence[int]) -> list[Facts | None]:
    found = await board.store.read(stored.showing, ids)
    farthest = summary.farthest.card if summary.farthest else None
    return [Facts.of(board, found[each], farthest) if each in found else None for each in ids]


async def _read(
    board: Board, node: Node, screen: Screen, summary: Summary, ids: Sequence[int], index: int
) -> int:
    """Leaf through cards from `index`, and return the index of the last one read."""
    while facts := (await _facts(board, summary, [ids[index]]))[0]:
        cards.draw_back(screen, facts)
        node.hints = f"Left/Right card {index + 1} of {len(ids)}  ? help  Q back"
        while (key := (await node.key()).lower()) not in _STEPS:
            if key in (*BACK, "enter"):
                return index
        index = (index + _STEPS[key]) % len(ids)
    node.notice("That card has been taken down.")
    return index


async def _map(board: Board, node: Node, screen: Screen, summary: Summary) -> None:
    pins = await board.store.read(stored.pins, MOST_PINS)
    far = summary.farthest and summary.farthest.card.writing
    if far and (point := point_of(far)) and point not in map(view.point_of_pin, pins):
        pins.append(stored.Pin(far.place, *point, 1))
    pins.sort(key=lambda pin: -summary.home.point.km_to(view.point_of_pin(pin)))
    pinned, index = view.pinned_map(summary.home, pins), 0
    while True:
        view.draw_map(screen, summary, pinned, pins[index] if pins else None)
        node.hints = "Right nearer  Left farther  Enter read  " * bool(pins) + "? help  Q back"
        key = (await node.key()).lower()
        if key in (*BACK, "m"):
            return
        if key == "enter" and pins and (ids := await board.store.read(stored.at_pin, pins[index])):
            await _read(board, node, screen, summary, ids, 0)
        index = (index + _STEPS.get(key, 0)) % max(1, len(pins))
