"""`bbs` with the small test doors in place of the games: python -m tests.support.toy_board"""

from dataclasses import dataclass, replace

from bbs import cli
from bbs.board.setup import catalog
from bbs.doors.kit import Medal, World
from tests.features.uploads import poems
from tests.support.doors import COUNTER
from tests.support.medals import MEDALLISTS

WAGE = 100_000


@dataclass
class Well:
    wishes: int = 0


async def throw_coins(visit, stay):
    """Each key throws one in."""

    def throw(book):
        me = book.resident(stay.resident_id)
        me.state.wishes += 1
        book.pay(me, None, 1, "a wish")
        return me.state.wishes

    while True:
        await visit.key()
        visit.screen.write(0, 0, f"wish {await stay.change(throw)}")


WELL = World(
    name="well", title="The well", key="f", state=Well, new=Well, visit=throw_coins,
    wages={Medal.GOLD: WAGE}, payslip="You are paid.",
)  # fmt: skip
DOORS = [poems.DOOR, COUNTER, replace(MEDALLISTS[0], position=99, world=WELL, house=None)]

if __name__ == "__main__":
    catalog.installed_doors = lambda complaints: {door.name: door for door in DOORS}
    cli.run()
