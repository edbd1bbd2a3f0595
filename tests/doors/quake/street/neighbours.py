"""A board whose only door is the street's, and its members."""

from dataclasses import dataclass, replace

from bbs.doors.quake.burglary import Account, Ending
from bbs.doors.quake.door import DOOR
from bbs.doors.quake.street import rules
from bbs.doors.quake.street.house import Hand
from bbs.features.worlds.keeper import keepers
from bbs.store import calls, scores
from bbs.store.games import marks
from bbs.store.worlds import ledger
from tests.support.faults import DAY, night_is_over

# Without these its bots live on the street, and play nothing else.
DOORS = [replace(DOOR, house=None, daily=None, configure=None)]
WITH_BOTS = "[board]\nhouse = true\n[nightly]\nbackups = 0\n"
WITHOUT_BOTS = "[nightly]\nbackups = 0\n"
GOT_AWAY = Account(Ending.ESCAPED, 20, found=True)
CAUGHT = Account(Ending.CAUGHT, 90)


def _win_golds(db, member_id, day, golds):
    for number in range(golds):
        key = scores.TableKey("other", f"daily{number}", day=str(day))
        marks.fix(db, key, (1, 2, 3))
        scores.add(db, key, member_id, 3, 0, 0)


@dataclass
class Neighbours:
    """Members are named by their handles."""

    board: object

    def __post_init__(self):
        self.members = {}
        self.ids = {}

    @property
    def keeper(self):
        return keepers(self.board.inner)[0]

    async def move_in(self, **golds):
        for handle, number in golds.items():
            self.members[handle] = member = await self.board.add_member(handle)
            today = self.board.inner.calendar.today()
            await self.board.store.write(_win_golds, member.id, today, number)
            self.ids[handle] = await self.keeper.move_in(member.id)
            await self.call_from(handle)

    async def call_from(self, handle, address="127.0.0.1"):
        now = self.board.inner.calendar.now()
        await self.board.store.write(calls.begin, self.members[handle].id, address, "telnet", now)

    async def pass_days(self, days, away=()):
        """A night is run only at the end. Everybody has then called, but those who are `away`."""
        for handle in self.members.keys() - set(away):
            await self.call_from(handle)
        await self.board.skip(days * DAY)
        await night_is_over(self.board)
        for handle in self.members.keys() - set(away):
            await self.call_from(handle)

    async def owner(self, handle):
        return await self.keeper.change(lambda street: street.resident(self.ids[handle]))

    async def money(self):
        """Every member's, once the books have been proved."""
        found = await self.keeper.change(lambda street: street.members(99))
        assert await self.board.store.read(ledger.faults) == []
        return {each.name: each.balance for each in found}

    async def targets(self, handle):
        found = await self.keeper.read(lambda s: rules.targets(s, s.resident(self.ids[handle])))
        return {owner.name: access.name for owner, access in found.items()}

    async def begin(self, raider, owner, hand=Hand.OWN):
        ids = self.ids
        return await self.keeper.change(lambda s: rules.begin(s, ids[raider], ids[owner], hand, 1))

    async def settle(self, job, account=GOT_AWAY):
        await self.keeper.change(lambda street: rules.settle(street, job, account))

    async def raid(self, raider, owner, account=GOT_AWAY, hand=Hand.OWN):
        await self.settle(await self.begin(raider, owner, hand), account)
