"""A plan that is being changed. Each change is checked, and built as soon as the check accepts."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bbs.doors.kit import Dice, Refused, in_slices
from bbs.doors.quake.burglary.rules import builder
from bbs.doors.quake.burglary.rules.check import Verdict, check
from bbs.doors.quake.burglary.rules.lot import Place
from bbs.doors.quake.burglary.rules.plan import (
    Piece,
    Plan,
    bought,
    extended,
    why_not_for_sale,
    with_box_at,
    with_piece,
    without_piece,
    worth,
)
from bbs.doors.quake.burglary.rules.wares import FRONTS, Ware

Keep = Callable[[Plan], Awaitable[None]]
"""Pays for a plan and stores it, or raises Refused."""

_UNDOS = 100


@dataclass
class Draft:
    """Saved for each member, so that work which the check has refused isn't lost."""

    built: Plan
    plan: Plan


class Workshop:
    """Each act returns a sentence on what it did, or raises Refused."""

    def __init__(self, draft: Draft, cash: int, keep: Keep, seed: int) -> None:
        self._draft = draft
        self._means = cash + worth(draft.built)
        self._keep = keep
        self._dice = Dice(seed)
        self._earlier: deque[Plan] = deque(maxlen=_UNDOS)
        self.verdict = Verdict(True)

    @property
    def plan(self) -> Plan:
        """As it is shown."""
        return self._draft.plan

    @property
    def built(self) -> Plan:
        """As it was last paid for."""
        return self._draft.built

    @property
    def cash(self) -> int:
        """What is left once the plan is paid for."""
        return self._means - worth(self.plan)

    async def open(self) -> None:
        """Checks the plan as it was left."""
        self.verdict = await in_slices(check(self.plan))

    async def buy(self, ware: Ware, place: Place | None) -> str:
        """With no place, a sensible one is found."""
        before = self.plan
        if why := why_not_for_sale(before, ware):
            raise Refused(why)
        price = ware.price(before.owned(ware))
        if price > self.cash:
            raise Refused(
                f"{ware.counted(1).capitalize()} costs ${price}, and you have ${self.cash}."
            )
        if not ware.is_piece:
            await self._change(extended(before, ware))
            where = f": your house is a {FRONTS[self.plan.front]}" if ware is Ware.FRONT else ""
        else:
            if place:
                await self._change(with_piece(before, ware, place))
            else:
                self._must_be_accepted()
                await self._change(await in_slices(builder.place_well(before, ware, self._dice)))
            where = f", at {self.plan.pieces[-1].place.name}"
        verb = "Bought" if self.verdict.accepted else "Planned"
        return f"{verb} {ware.counted(1)} for ${price}{where}.{self._box_news(before)}"

    async def spend(self) -> str:
        """Buys what does most good."""
        self._must_be_accepted()
        before = self.plan
        seed = self._dice.below(1 << 32)
        plan = await in_slices(builder.spend(before, self.cash, seed, one_shift=True))
        if plan == before:
            raise Refused(builder.why_unspent(plan, self.cash))
        await self._change(plan)
        more = f" {builder.MORE_TO_DO}" if builder.fills_a_shift(before, plan) else ""
        return f"Bought {bought(before, plan)}.{self._box_news(before)}{more}"

    async def hide(self) -> str:
        """Moves the cashbox to a sensible place."""
        before = self.plan
        plan = await in_slices(builder.move_box(before, self._dice.below(1 << 32)))
        if plan == before:
            raise Refused("No other hiding place was found that the check accepts.")
        await self._change(plan)
        return self._box_news(before).strip()

    def thing_at(self, place: Place) -> str:
        """What a move from there would take."""
        if place == self.plan.box:
            return "the cashbox"
        if wares := self.plan.at(place):
            return wares[0].counted(1)
        raise Refused(f"There is nothing to move at {place.name}.")

    async def move(self, start: Place, end: Place) -> str:
        """What stands in an alcove moves before the alcove does."""
        thing = self.thing_at(start)
        if start == self.plan.box:
            await self._change(with_box_at(self.plan, end))
        else:
            piece = Piece(self.plan.at(start)[0], start)
            await self._change(with_piece(without_piece(self.plan, piece), piece.ware, end))
        return f"Moved {thing} to {end.name}."

    async def undo(self) -> str:
        """Back a step, but never to before something was paid for."""
        plan = self._earlier[-1] if self._earlier else self.built
        if plan == self.plan or worth(plan) < worth(self.built):
            raise Refused("There is no move to undo, and nothing is sold back.")
        await self._adopt(plan)
        if self._earlier:
            self._earlier.pop()
        return "Undone."

    def _must_be_accepted(self) -> None:
        if not self.verdict.accepted:
            raise Refused("First mend what the check refuses, or undo it with U.")

    def _box_news(self, before: Plan) -> str:
        box = self.plan.box
        return "" if box == before.box else f" The cashbox is now at {box.name}."

    async def _change(self, plan: Plan) -> None:
        before = self.plan
        await self._adopt(plan)
        self._earlier.append(before)

    async def _adopt(self, plan: Plan) -> None:
        verdict = await in_slices(check(plan))
        if verdict.accepted and plan != self.built:
            await self._keep(plan)
            self._draft.built = plan
        self._draft.plan = plan
        self.verdict = verdict
