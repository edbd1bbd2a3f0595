"""The street's own screen, and a caller's stay there."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from typing_extensions import override

from bbs.ansi import Box, Colour, Screen, Theme, clip, panel, wrap
from bbs.doors.kit import Refused, Stay, Visit
from bbs.doors.quake import burglary
from bbs.doors.quake.street import cards, picture, postcard, rules
from bbs.doors.quake.street.errands import Errands
from bbs.doors.quake.street.house import Hand, House, Owner
from bbs.doors.quake.street.rules import Access
from bbs.doors.quake.street.scene import Lot, Scene
from bbs.ui import (
    Binding,
    Block,
    Choice,
    Choices,
    Content,
    Details,
    Heading,
    Layer,
    Medium,
    Page,
    Paragraph,
    Picture,
    Section,
    command,
    draw_key,
)

Errand = Callable[[], Awaitable[None]]

_PICTURE = Box(0, 1, 80, picture.HEIGHT - 1)
_CHOSEN = Box(0, 15, 40, 8)
_OWN = Box(40, 15, 40, 8)
_FOR_GUESTS = (
    "Every member has a house here. Medals build it, and neighbours break in. "
    "U on the main menu signs you up."
)


async def visit_street(visit: Visit, stay: Stay[House]) -> None:
    """The page closes for each errand, since a raid or the editor needs the whole screen."""
    # Windows open between the page's showings, and would have the arena's help.
    visit.help = [f"{{Y}}{StreetPage.title}{StreetPage.about}"]
    errands = Errands(visit, stay)
    await errands.refresh()
    page = StreetPage(visit, errands)
    errands.redraw = page.draw
    if errands.scene.has_untended_bots:
        await _attempt(visit, errands, errands.move_bots_in)
    errand: Errand | None = errands.catch_up
    while errand is not None:
        await _attempt(visit, errands, errand)
        await page
        errand = page.errand


async def _attempt(visit: Visit, errands: Errands, errand: Errand) -> None:
    try:
        # Midnight, a medal or a raid may have come while the caller stood here.
        await errands.refresh()
        await errand()
    except Refused as refused:
        visit.notice(str(refused))
    await errands.refresh()


def advice(scene: Scene, me: Owner, medium: Medium) -> str:
    """The next thing worth doing."""
    offers = burglary.offers(me.state.plan)
    if me.state.job:
        return "Your raid is waiting: R takes it up."
    if me.balance < 0:
        return f"A medal was struck: you owe ${-me.balance:,}."
    if scene.has_raid and scene.targets:
        how = "Walk right to pick a house." if medium is Medium.CELLS else "Pick a house below."
        return f"Today's raid is still to be had. {how}"
    if scene.is_box_known:
        return "Your hiding place is known. M moves it."
    if not offers:
        return "Your house has all that money buys."
    if offers[0].price <= me.money:
        return "What you spend can't be stolen."
    return "Medals in the dailies pay, and there is a new raid tomorrow."


def ambition(me: Owner) -> str:
    """Something to save for, or nothing if the box could pay for anything."""
    plan = me.state.plan
    if not (goal := burglary.best_buy(plan, me.money)):
        return ""
    if goal.ware is burglary.Ware.FRONT:
        thing = f"a {burglary.FRONTS[plan.front + 1]}"
    else:
        thing = f"another {goal.ware}" if plan.owned(goal.ware) else goal.ware.counted(1)
    return f"${goal.price - me.money:,} more buys {thing}."


def _safety(scene: Scene, me: Owner) -> str:
    if rules.is_shuttered(me, scene.today):
        return f"shuttered until {me.moved_in + rules.NEW_DAYS:%A}"
    if me.state.robbed_on == scene.today:
        return "safe for today"
    return f"${rules.take_from(me)} of it at risk"


class StreetPage(Page):
    """It closes with an `errand` to run, or with none if the caller is leaving."""

    title = "The street"
    about = cards.ABOUT
    layer = Layer.PUBLIC

    def __init__(self, visit: Visit, errands: Errands) -> None:
        super().__init__(visit)
        self.screen = visit.screen
        self.errand: Errand | None = None
        self._errands = errands
        self._chosen_id = 0
        self._first = 0

    @override
    async def load(self) -> None:
        self.is_open = True
        self.errand = None

    @property
    def _scene(self) -> Scene:
        return self._errands.scene

    @property
    def _at(self) -> int:
        lots = self._scene.lots
        return next((at for at, lot in enumerate(lots) if lot.id == self._chosen_id), 0)

    @property
    def _lot(self) -> Lot | None:
        return self._scene.lots[self._at] if self._scene.lots else None

    def _walk(self, steps: int) -> None:
        if lots := self._scene.lots:
            self._chosen_id = lots[max(0, min(self._at + steps, len(lots) - 1))].id

    def _run(self, errand: Errand) -> None:
        self.errand = errand
        self.close()

    def _key(self, keys: str, label: str, errand: Errand, about: str, hinted: object) -> Binding:
        return Binding(keys, label, partial(self._run, errand), about, hinted)

    @override
    def bindings(self) -> list[Binding]:
        errands = self._errands
        me = self._scene.me
        lot = self._lot
        if not lot:
            return []
        view = picture.LOTS_IN_VIEW
        far = len(self._scene.lots)
        steps = {"left": -1, "right": 1, "pgup": -view, "pgdn": view, "home": -far, "end": far}
        keys = [Binding(steps, "walk", self._walk, "Walk along the street")]
        log = partial(errands.list_raids, lot)
        keys.append(self._key("l", "raids", log, "This house's raids, and their replays", False))
        if not me:
            return keys
        if me.state.job:
            keys.append(self._key("r enter", "resume the raid", errands.resume, "", True))
        elif lot.access is Access.YOURS:
            keys.append(
                self._key("enter", "build", errands.build, "Build, or raid this house", True)
            )
        else:
            can_raid = lot.access.is_target and self._scene.has_raid
            raid = partial(self._raid, lot.id, None)
            keys.append(
                self._key("enter r h", "raid", raid, "Raid it, or hire a burglar", can_raid)
            )
        has_break_ins = bool(self._scene.break_ins)
        return [
            *keys,
            self._key(
                "v", "revenge", errands.take_revenge, "Raid your latest robber", errands.robber
            ),
            self._key("b", "build", errands.build, "Buy and move things in your house", False),
            self._key("s", "spend", errands.spend, "Have your money spent sensibly for you", True),
            self._key(
                "m", "move box", errands.move_box, "Hide your box afresh, for nothing", False
            ),
            self._key("t", "try", errands.try_house, "Try a raid on your own house", False),
            self._key(
                "w", "watch", errands.watch_latest, "Watch the last raid on you", has_break_ins
            ),
            command("raid NAME", "see the terms of a raid", partial(self._raid_named, None)),
            command("hire NAME", "send a burglar", partial(self._raid_named, Hand.HIRED)),
        ]

    async def _raid(self, lot_id: int, hand: Hand | None) -> None:
        if not (lot := next((lot for lot in self._scene.lots if lot.id == lot_id), None)):
            raise Refused(rules.WHY_NOT[Access.OUT_OF_REACH])
        await self._errands.raid(lot, hand)

    def _raid_named(self, hand: Hand | None, typed: str) -> None:
        """By a number among the day's choices, a name, or the start of one."""
        name = typed.strip().casefold()
        targets = self._scene.targets
        found = [lot for number, lot in enumerate(targets, 1) if name == str(number)]
        found = found or [lot for lot in self._scene.lots if lot.name.casefold() == name][:1]
        found = found or [lot for lot in targets if name and lot.name.casefold().startswith(name)]
        if len(found) != 1:
            names = ", ".join(lot.name for lot in targets) or "none"
            raise Refused(f"Name one house. Today's are: {names}.")
        self._chosen_id = found[0].id
        self._run(partial(self._raid, found[0].id, hand))

    @override
    def offer_targets(self) -> None:
        for at, lot in self._in_view():
            x = (at - self._first) * picture.LOT_WIDTH
            box = Box(x, 1, picture.LOT_WIDTH, picture.HEIGHT - 1)
            self.screen.target(box, partial(self._clicked, lot))

    def _clicked(self, lot: Lot) -> str:
        """One click walks to a house, and another goes in."""
        is_chosen = lot == self._lot
        self._chosen_id = lot.id
        return "enter" if is_chosen else "chosen"

    def _in_view(self) -> list[tuple[int, Lot]]:
        return list(enumerate(self._scene.lots))[self._first :][: picture.LOTS_IN_VIEW]

    def _record(self) -> str:
        """How the viewer's own house has fared."""
        if not (break_ins := self._scene.break_ins):
            return "Your cashbox is hidden inside."
        latest = f"Last visitor: {break_ins[0].raider} {break_ins[0].outcome}."
        beaten = sum(not each.raid.account.escaped for each in break_ins)
        return f"{latest} Beaten this week: {beaten} of {len(break_ins)}." if beaten else latest

    def _standing(self, lot: Lot) -> str:
        """What the viewer can do about a house."""
        if lot.access is Access.YOURS:
            return self._record()
        if not self._scene.me:
            return ""
        if not lot.access.is_target:
            return rules.WHY_NOT[lot.access]
        if not self._scene.has_raid:
            return rules.RAID_USED
        opening = f"{lot.name} robbed you. " if lot.access is Access.REVENGE else ""
        return f"{opening}Get out with the box, and ${lot.prize} is yours."

    @override
    def content(self) -> Content:
        scene = self._scene
        words = postcard.described([lot for _, lot in self._in_view()])
        blocks: list[Block] = [Heading("The street"), Picture(words, area=_PICTURE)]
        if lot := self._lot:
            facts = Paragraph(f"{lot.title}: {lot.facts}. {self._standing(lot)}".strip())
            blocks += [facts, Choices([Choice("This house's raids", "l")])]
        if scene.me:
            blocks += [self._own_section(scene.me), self._raid_section()]
        else:
            blocks.append(Paragraph(_FOR_GUESTS))
        everybody = Section("Who lives here", [postcard.directory(scene.lots)], on_request=True)
        return [*blocks, everybody]

    def _own_section(self, me: Owner) -> Section:
        facts = Details([("Cashbox", f"${me.money:,}, {_safety(self._scene, me)}")])
        choices = Choices([Choice(label.capitalize(), key) for key, label in self._own_keys()])
        words = f"{advice(self._scene, me, self.session.medium)} {ambition(me)}".strip()
        return Section("Your house", [facts, Paragraph(words), choices])

    def _own_keys(self) -> Iterator[tuple[str, str]]:
        yield from (
            ("b", "build"),
            ("s", "spend it for me"),
            ("t", "try it"),
            ("m", "move the box"),
        )
        if self._scene.break_ins:
            yield "w", "see replay"
        if self._errands.robber:
            yield "v", "revenge"

    def _raid_section(self) -> Section:
        scene = self._scene
        if scene.me and scene.me.state.job:
            return Section("Today's raid", [Choices([Choice("Take up your raid again", "r")])])
        if not (scene.has_raid and scene.targets):
            why = "No house is open to you today." if scene.has_raid else rules.RAID_USED
            return Section("Today's raid", [Paragraph(why)])
        choices = [
            Choice(lot.title, note=f"{picture.tag(lot)[0]}; {lot.facts}", command=f"raid {number}")
            for number, lot in enumerate(scene.targets, 1)
        ]
        return Section("Today's raid", [Choices(choices)])

    @override
    def draw(self) -> None:
        screen = self.screen
        lots = self._scene.lots
        view = picture.LOTS_IN_VIEW
        self._first = max(0, self._at - view + 1, min(self._first, self._at, len(lots) - view))
        screen.clear()
        screen.paste(picture.draw(lots, self._first, self._at))
        screen.write(1, 0, " THE STREET ", Colour.WHITE.on(Colour.GREEN))
        self._draw_signposts(screen)
        self._draw_chosen(screen)
        self._draw_own(screen)

    def _draw_signposts(self, screen: Screen) -> None:
        further = len(self._scene.lots) - self._first - picture.LOTS_IN_VIEW
        if further > 0:
            words = f" {further} more ► "
            screen.write(79 - len(words), 0, words, Theme.KEY)
            screen.target(Box(79 - len(words), 0, len(words), 1), "pgdn")
        if self._first:
            after = screen.write(14, 0, f" ◄ {self._first} more ", Theme.KEY)
            screen.target(Box(14, 0, after - 14, 1), "pgup")

    def _draw_chosen(self, screen: Screen) -> None:
        lot = self._lot
        x, y, width, _ = panel(screen, _CHOSEN, lot.title if lot else "To let")
        if not lot:
            return
        screen.write(x, y, clip(lot.facts.capitalize(), width), Theme.LABEL)
        for row, line in enumerate(wrap(self._standing(lot), width)[:3], y + 1):
            screen.write(x, row, line, Theme.STRONG)
        if lot.access is Access.YOURS and self._scene.me:
            screen.write(x, y + 4, ambition(self._scene.me), Theme.HEADING)
        elif lot.access.is_target and self._scene.has_raid:
            draw_key(screen, x, y + 4, "enter", "raid, or hire a burglar")
        draw_key(screen, x, y + 5, "l", "this house's raids")

    def _draw_own(self, screen: Screen) -> None:
        me = self._scene.me
        x, y, width, _ = panel(screen, _OWN, "Your cashbox" if me else "Just looking")
        if not me:
            for row, line in enumerate(wrap(_FOR_GUESTS, width), y):
                screen.write(x, row, line, Theme.STRONG)
            return
        after = screen.write(x, y, f"${me.money:,}  ", Theme.HEADING)
        screen.write(after, y, _safety(self._scene, me), Theme.LABEL)
        for row, line in enumerate(wrap(advice(self._scene, me, Medium.CELLS), width)[:2], y + 1):
            screen.write(x, row, line, Theme.STRONG)
        for at, (key, label) in enumerate(self._own_keys()):
            draw_key(screen, x + at % 2 * 15, y + 3 + at // 2, key, label)
