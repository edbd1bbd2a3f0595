"""Doors' lasting worlds: the board's side of the kit's `World`."""

from functools import partial

from bbs.board.play.board import Board
from bbs.board.play.results import ScoreStored
from bbs.features.worlds import entrance, routes, sysop, upkeep
from bbs.store.worlds import ledger
from bbs.sysop.feature import Additions, ConsolePage, Feature


def _start(board: Board, needs: entrance.Needs) -> Additions:
    board.events.listen(ScoreStored, partial(upkeep.pay_for_result, board))
    worlds = board.catalog.worlds
    return Additions(
        entries=[entrance.menu_entry(board, needs, world) for world in worlds.values()],
        notices=[partial(entrance.notices, board)],
        routes=[route for world in worlds.values() for route in routes.of_world(board, world)],
        nightly=[upkeep.run_worlds_nights, upkeep.prove_ledgers],
    )


FEATURE = Feature(
    name="worlds",
    needs=entrance.Needs,
    start=_start,
    console=[
        ConsolePage(42, "i", "Worlds", "Clear a resident, or start afresh", sysop.WORLDS.open)
    ],
    commands=[sysop.WORLDS.group()],
    examine=lambda db, config: ledger.faults(db),
)
