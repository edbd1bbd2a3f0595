"""All that a caller can do from the street. Each may raise Refused."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bbs.doors.kit import Refused, Stay, Visit, confirm, in_slices, saying, tell
from bbs.doors.quake import burglary
from bbs.doors.quake.burglary import Plan, RaidState, Trial
from bbs.doors.quake.burglary.editor.waits import BUILDING, HIDING, TRYING
from bbs.doors.quake.burglary.playing import play_inside
from bbs.doors.quake.burglary.rules.builder import MORE_TO_DO, fills_a_shift
from bbs.doors.quake.street import cards, night, rules
from bbs.doors.quake.street.house import Hand, House, Job, Owner
from bbs.doors.quake.street.log import RaidLog
from bbs.doors.quake.street.rules import Access
from bbs.doors.quake.street.scene import Lot, Report, Scene, look
from bbs.doors.quake.street.shopping import buy_cheapest
from bbs.ui import Medium

NEEDS_A_SCREEN = "A raid by hand needs a screen. You can hire a burglar instead."


@dataclass
class _Underway:
    """The save of a raid by hand."""

    replay: int = 0
    state: RaidState | None = None


class Errands:
    """One caller's stay. `scene` is as `refresh` last found it."""

    scene: Scene

    def __init__(self, visit: Visit, stay: Stay[House]) -> None:
        self._visit = visit
        self._stay = stay
        self.redraw: Callable[[], None] = lambda: None
        """Puts the street back, for a window to open over."""

    async def refresh(self) -> None:
        """Look at the street again."""
        self.scene = await self._stay.read(partial(look, self._stay.resident_id))
        self.redraw()

    @property
    def _me(self) -> Owner:
        if self.scene.me is None:
            raise Refused("Only members have a house. U on the main menu signs you up.")
        return self.scene.me

    @property
    def robber(self) -> Lot | None:
        """The latest to have robbed the caller, if revenge can be had now."""
        revenges = (lot for lot in self.scene.targets if lot.access is Access.REVENGE)
        return next(revenges, None) if self.scene.has_raid else None

    async def move_bots_in(self) -> None:
        """On a street that has yet to have a night."""
        with saying(self._visit, "The neighbours are moving in..."):
            await night.tend_bots(self._stay)

    async def catch_up(self) -> None:
        """As the caller arrives: the lesson, a burglar who was cut short, and the night's news."""
        if not (me := self.scene.me):
            return
        if not me.state.is_taught:
            await cards.teach(self._visit)
            self._note_seen([])
        if job := me.state.job:
            if job.hand is Hand.HIRED:
                await self._carry_out(job)
            else:
                await self._stay.change(lambda street: night.lapse(street, job))
            await self.refresh()
        if unseen := self.scene.unseen:
            self._note_seen(unseen)
            await self._tell_of(unseen)

    def _note_seen(self, reports: list[Report]) -> None:
        me = self._me
        replays = [each.raid.replay for each in reports]
        self._stay.insist(lambda street: rules.note_seen(street, me.id, replays))

    async def _tell_of(self, reports: list[Report]) -> None:
        # A theft is the one that its victim will want to see.
        reports.sort(key=lambda each: not each.raid.account.escaped)
        while (key := await cards.tell_of_break_ins(self._visit, reports, self.robber)) == "w":
            try:
                await self.watch(reports[0])
            except Refused as refused:
                self._visit.notice(str(refused))
        if key == "v":
            await self.take_revenge()

    async def build(self) -> None:
        """Open the editor."""
        me = self._me
        kept = me.state.plan

        async def keep(plan: Plan) -> None:
            nonlocal kept
            await self._rebuild(kept, plan)
            kept = plan

        await burglary.edit(self._visit, kept, me.money, keep)

    async def spend(self) -> None:
        """Lay out the cashbox's money sensibly."""
        me = self._me
        old = me.state.plan
        with saying(self._visit, BUILDING):
            new = await in_slices(burglary.spend(old, me.money, self._stay.seed, one_shift=True))
        if new == old:
            new = await self._instead_of_saving(old, me.money)
        await self._rebuild(old, new)
        await self.refresh()
        cost = burglary.worth(new) - burglary.worth(old)
        news = f"${cost:,} bought {burglary.bought(old, new)}."
        if fills_a_shift(old, new):
            news += f" {MORE_TO_DO}"
        if new.pieces != old.pieces or new.rooms != old.rooms:
            with saying(self._visit, TRYING):
                before, after = await self._try_out(old, new)
            news += f"\n\n{after.against(before)}"
        await tell(self._visit, "Built", news)

    async def _try_out(self, *plans: Plan) -> list[Trial]:
        return [await in_slices(burglary.trial(plan)) for plan in plans]

    async def _instead_of_saving(self, old: Plan, cash: int) -> Plan:
        advice = burglary.why_unspent(old, cash)
        new = await in_slices(buy_cheapest(old, cash, self._stay.seed))
        if new == old:
            raise Refused(advice)
        cost = burglary.worth(new) - burglary.worth(old)
        question = f"{advice}\n\nBuy {burglary.bought(old, new)} for ${cost:,} instead?"
        if not await confirm(self._visit, "Spend or save", question):
            raise Refused("Saved. It stays in your box, where a raider can reach it.")
        return new

    async def move_box(self) -> None:
        """Find the box another hiding place, for nothing."""
        old = self._me.state.plan
        with saying(self._visit, HIDING):
            new = await in_slices(burglary.move_box(old, self._stay.seed))
        if new.box == old.box:
            raise Refused("No other hiding place was found. B lets you choose one.")
        before, after = await self._try_out(old, new)
        question = f"The best other place is weaker. {after.against(before)}\n\nMove it there?"
        if after.is_much_weaker_than(before) and not await confirm(self._visit, "Move", question):
            raise Refused("It stays where it is. B lets you move its defences with it.")
        await self._rebuild(old, new)
        self._visit.notice("Your cashbox has a new hiding place.")

    async def _rebuild(self, old: Plan, new: Plan) -> None:
        me = self._me
        await self._stay.change(lambda street: rules.rebuild(street, me.id, old, new))

    async def try_house(self) -> None:
        """Raid one's own house, for nothing."""
        plan = self._me.state.plan
        if self._visit.medium is Medium.LINES:
            account = await in_slices(burglary.bot_raid(plan, self._stay.seed))
            await tell(self._visit, "A burglar tries your house", account.story("The burglar"))
        else:
            await burglary.try_house(self._visit, plan)

    async def raid(self, lot: Lot, hand: Hand | None = None) -> None:
        """With no `hand`, the caller is shown the terms and asked."""
        me = self._me
        if me.state.job:
            raise Refused("You have a raid under way. R takes it up again.")
        if not lot.access.is_target:
            raise Refused(rules.WHY_NOT[lot.access])
        if not self.scene.has_raid:
            raise Refused(rules.RAID_USED)
        if hand := hand or await cards.agree_terms(self._visit, lot):
            seed = self._stay.seed
            await self._carry_out(
                await self._stay.change(
                    lambda street: rules.begin(street, me.id, lot.id, hand, seed)
                )
            )

    async def take_revenge(self) -> None:
        """On the latest robber."""
        if not (robber := self.robber):
            raise Refused("There is nobody to pay back today.")
        await self.raid(robber)

    async def resume(self) -> None:
        """Take up the raid that was left."""
        if job := self._me.state.job:
            await self._carry_out(job)

    async def _carry_out(self, job: Job) -> None:
        if job.hand is Hand.HIRED:
            with saying(self._visit, "Your burglar slips inside..."):
                await night.see_through(self._stay, job)
        else:
            await self._play(job)
        await self._store_outcome()
        await self.refresh()
        reports = (each for each in self.scene.lots[0].reports if each.raid.replay == job.replay)
        if not (report := next(reports, None)):
            raise Refused("That house has been shuttered meanwhile, so no money has moved.")
        if await cards.tell_outcome(self._visit, report, self._me.money):
            await self.watch(report)

    async def _store_outcome(self) -> None:
        try:
            await self._stay.change(lambda street: None)
        except Refused:
            raise Refused("The disk is failing. Your raid will count as soon as it can.") from None

    async def _play(self, job: Job) -> None:
        visit = self._visit
        if visit.medium is Medium.LINES:
            raise Refused(NEEDS_A_SCREEN)
        saved = await visit.remember(_Underway, _Underway, slot="raid")
        is_resumed = saved.replay == job.replay and saved.state is not None
        if not (is_resumed and saved.state):
            owner = next((lot.name for lot in self.scene.lots if lot.id == job.owner_id), "")
            saved.replay = job.replay
            saved.state = RaidState(job.plan, job.seed, owner=owner, prize=job.prize)
        with self._stay.recording(job.replay, resumed=is_resumed) as on_frame:
            account = await play_inside(visit, saved.state, on_frame=on_frame)
        self._stay.insist(lambda street: rules.settle(street, job, account))
        # The caller may still be running and firing.
        visit.typed_ahead()

    async def watch(self, report: Report) -> None:
        """Play a raid back, or tell it to a caller who has no screen."""
        if self._visit.medium is Medium.LINES:
            await tell(self._visit, f"The raid on {report.owner}", report.story)
        elif report.can_be_watched:
            await self._stay.watch(report.raid.replay, report.raider)
        else:
            raise Refused("That replay shows where the box is, so it is private until that moves.")

    async def watch_latest(self) -> None:
        """The newest raid on the caller's own house."""
        if not self.scene.break_ins:
            raise Refused("Nobody has tried your house this week.")
        await self.watch(self.scene.break_ins[0])

    async def list_raids(self, lot: Lot) -> None:
        """A house's week."""
        await RaidLog(self._visit, lot, self.watch)
