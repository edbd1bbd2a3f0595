"""The editor's page: by keys, mouse, touch or typed lines."""

from collections.abc import Awaitable, Sequence

from typing_extensions import override

from bbs.ansi import Box, Click, Colour, Key, Theme, panel, wrap
from bbs.doors.kit import Refused, Visit, confirm, in_slices, listed, saying
from bbs.doors.quake.burglary.editor import blueprint
from bbs.doors.quake.burglary.editor.blueprint import GROUND, SHOP, SHOP_KEYS
from bbs.doors.quake.burglary.editor.waits import BUILDING, HIDING, TRYING
from bbs.doors.quake.burglary.editor.workshop import Draft, Keep, Workshop
from bbs.doors.quake.burglary.help import EDITOR_HELP
from bbs.doors.quake.burglary.playing import bot_raid, try_house
from bbs.doors.quake.burglary.rules import lot
from bbs.doors.quake.burglary.rules.lot import Place, place_named
from bbs.doors.quake.burglary.rules.plan import Plan, can_stand, worth
from bbs.doors.quake.burglary.rules.trial import trial
from bbs.doors.quake.burglary.rules.wares import Ware
from bbs.ui import (
    Binding,
    Choice,
    Choices,
    Content,
    Details,
    Heading,
    Medium,
    Page,
    Paragraph,
    Picture,
    Section,
    Tone,
    command,
)

_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_SIGNS = {"left": "◄", "up": "▲", "down": "▼", "right": "►"}
_HERE = Box(SHOP.x, SHOP.height, SHOP.width, 6)
_NEWS_ROW = GROUND.y + GROUND.height
_WELCOME = "A number buys, Enter picks a piece up, and S spends your money for you."
_LEAVE_UNBUILT = (
    "The check refuses this plan, so your house stays as it was. "
    "Leave, and keep the plan for next time?"
)


async def edit(visit: Visit, plan: Plan, cash: int, keep: Keep) -> Plan:
    """Returns the last plan that was given to `keep`, which gets only those that are accepted."""
    draft = await visit.remember(Draft, lambda: Draft(plan, plan), slot="draft")
    if draft.built != plan or worth(draft.plan) - worth(plan) > cash:
        draft.built = draft.plan = plan
    workshop = Workshop(draft, cash, keep, visit.seed)
    await workshop.open()
    editor = _Editor(visit, workshop)
    await editor
    while editor.wants_a_try:
        editor.reopen((await try_house(visit, workshop.plan)).story("You"))
        await editor
    return workshop.built


class _Editor(Page):
    """The plan, the shop and the check's verdict."""

    back = ""

    def __init__(self, visit: Visit, workshop: Workshop) -> None:
        super().__init__(visit)
        self._visit = visit
        self._workshop = workshop
        self._cursor = lot.FRONT_DOOR
        self._lifted: Place | None = None
        """Where the piece in hand came from. It stays in the plan until it is put down."""
        self._news = ""
        self._is_refusal = False
        self.wants_a_try = False

    def reopen(self, news: str) -> None:
        self.wants_a_try = False
        self.is_open = True
        self._tell(news)

    @override
    def bindings(self) -> Sequence[Binding]:
        return [
            Binding(_ARROWS, "move", self._step, hinted=False),
            Binding("enter space", "put down" if self._lifted else "pick up", self._lift_or_drop),
            Binding(SHOP_KEYS, "buy", self._buy_here, face="1-0", hinted=False, button=False),
            Binding("s", "spend", self._spend),
            Binding("h m", "hide box", self._hide),
            Binding("t", "try", self._try),
            Binding("b", "burglars", self._send_burglars),
            Binding("u", "undo", lambda: self._do(self._workshop.undo())),
            Binding("q esc", "done", self._leave),
            command("buy PIECE [PLACE]", "buy a piece, a room or a front", self._buy_named),
            command("move FROM TO", "move a piece or the cashbox, for nothing", self._move_named),
            command("row NUMBER", "say what is in a row", self._say_row),
        ]

    @override
    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str]:
        return EDITOR_HELP

    @override
    def content(self) -> Content:
        workshop = self._workshop
        plan = workshop.plan
        heading = Heading("Your house", f"{blueprint.summary(plan)}, ${workshop.cash:,} to spend")
        verdict = Paragraph(self._verdict(), Tone.GOOD if workshop.verdict.accepted else Tone.BAD)
        layout = Section("Plan", [Details(blueprint.layout_in_words(plan))], on_request=True)
        uses = Section("What they do", [Details([(w.label, w.about) for w in Ware])])
        wares = [
            Choice(ware.label, key, blueprint.price_tag(plan, ware))
            for key, ware in SHOP_KEYS.items()
        ]
        shop = Choices(wares, look="tiles")
        if self.session.medium is Medium.LINES:
            return [heading, verdict, Details([("Cashbox", plan.box.name)]), shop, uses, layout]
        # A tile of a large house is smaller than a finger, so the cursor has buttons too.
        lift = Choice("Drop" if self._lifted else "Lift", "enter")
        nudges = Choices([*(Choice(sign, key) for key, sign in _SIGNS.items()), lift], look="row")
        picture = Picture("The plan of your house", area=blueprint.built_part(plan))
        aids = Choices([Choice("Hide the box anew", "h"), Choice("Send in burglars", "b")])
        here = Paragraph(self._here())
        return [heading, picture, nudges, shop, verdict, here, aids, uses, layout]

    @override
    def draw(self) -> None:
        screen = self.screen
        workshop = self._workshop
        plan = workshop.plan
        screen.clear()
        screen.target(GROUND)
        blueprint.draw_plan(screen, plan, self._cursor, workshop.verdict.place)
        if self._lifted and (picture := blueprint.look_at(plan, self._lifted)):
            blueprint.bracket(screen, self._lifted, "()", Theme.TEXT)
            blueprint.put(screen, self._cursor, picture)
        ink = Colour.YELLOW if self._lifted else Colour.WHITE
        blueprint.bracket(screen, self._cursor, "[]", ink.on(Colour.BLUE))
        blueprint.draw_shop(screen, plan, workshop.cash)
        inside = panel(screen, _HERE, self._cursor.name)
        for y, line in enumerate(wrap(self._here(), inside.width)[: inside.height], inside.y):
            screen.write(inside.x, y, line, Theme.TEXT)
        news = wrap(self._news or _WELCOME, 78)
        verdict = wrap(self._verdict(), 78)
        lines = [(line, Theme.BAD if self._is_refusal else Theme.STRONG) for line in news]
        lines = lines[: 3 - len(verdict)]
        lines += [
            (line, Theme.GOOD if workshop.verdict.accepted else Theme.BAD) for line in verdict
        ]
        for y, (line, style) in enumerate(lines, _NEWS_ROW):
            screen.write(1, y, line, style)

    def _verdict(self) -> str:
        verdict = self._workshop.verdict
        if verdict.accepted:
            return (
                f"Built. A burglar who knows the plan is in and out in {verdict.seconds} seconds."
            )
        return f"Not built. {verdict.why}"

    def _here(self) -> str:
        plan = self._workshop.plan
        if self._lifted:
            return f"Moving {self._workshop.thing_at(self._lifted)}. Enter puts it down."
        wares = plan.at(self._cursor)
        words = blueprint.words_for(plan, self._cursor) or "no part of your floor"
        if wares:
            return f"{words.capitalize()}. {wares[0].about}"
        is_free = can_stand(plan, Ware.WALL, self._cursor)
        return (
            f"{words.capitalize()}. What you buy goes {'here' if is_free else 'to a good place'}."
        )

    @override
    async def press_unbound(self, key: Key) -> None:
        if not isinstance(key, Click):
            return
        place = blueprint.place_clicked(key.x, key.y)
        if not (0 <= place.x < lot.COLUMNS and 0 <= place.y < lot.ROWS):
            return
        self._cursor = place
        plan = self._workshop.plan
        if self._lifted or place == plan.box or plan.at(place):
            await self._lift_or_drop()

    @override
    async def refuse(self, reason: str) -> None:
        self._tell(reason)
        self._is_refusal = True

    def _tell(self, news: str) -> None:
        self._news = news
        self._is_refusal = False
        verdict = self._workshop.verdict
        # On a phone, the verdict may have scrolled out of view.
        warns = self.session.medium is Medium.HTML and not (verdict.accepted or self._lifted)
        self.session.say(f"{news} {self._verdict()}" if warns else news)

    async def _do(self, act: Awaitable[str]) -> None:
        self._lifted = None
        self._tell(await act)

    async def _spend(self) -> None:
        with saying(self._visit, BUILDING):
            await self._do(self._workshop.spend())

    async def _hide(self) -> None:
        with saying(self._visit, HIDING):
            await self._do(self._workshop.hide())

    def _step(self, way: tuple[int, int]) -> None:
        x = min(max(self._cursor.x + way[0], 0), lot.COLUMNS - 1)
        y = min(max(self._cursor.y + way[1], 0), lot.ROWS - 1)
        self._cursor = Place(x, y)

    async def _lift_or_drop(self) -> None:
        if self._lifted is None:
            thing = self._workshop.thing_at(self._cursor)
            self._lifted = self._cursor
            self._tell(f"Picked up {thing}. Choose its new place.")
            return
        moved = self._lifted != self._cursor
        news = await self._workshop.move(self._lifted, self._cursor) if moved else "Put back."
        self._lifted = None
        self._tell(news)

    async def _buy_here(self, ware: Ware) -> None:
        """A caller who reads lines has no cursor to see."""
        pointing = self.session.medium is not Medium.LINES
        fits = pointing and can_stand(self._workshop.plan, ware, self._cursor)
        await self._do(self._workshop.buy(ware, self._cursor if fits else None))
        if ware.is_piece:
            self._cursor = self._workshop.plan.pieces[-1].place

    async def _buy_named(self, line: str) -> None:
        name, _, where = line.lower().removeprefix("a ").removeprefix("an ").partition(" ")
        if name not in tuple(Ware):
            raise Refused(f"Buy one of these: {listed(Ware, 'or')}.")
        where = where.strip().removeprefix("at ")
        if where and not Ware(name).is_piece:
            raise Refused(f"A {name} goes in no place of your choosing. Type: buy {name}")
        await self._do(self._workshop.buy(Ware(name), place_named(where) if where else None))

    async def _move_named(self, line: str) -> None:
        names = [word for word in line.lower().split() if word != "to"]
        if len(names) != 2:
            raise Refused("Give two places, as in: move H8 L9. The cashbox can be called box.")
        is_box = names[0] in ("box", "cashbox")
        start = self._workshop.plan.box if is_box else place_named(names[0])
        await self._do(self._workshop.move(start, place_named(names[1])))

    def _say_row(self, line: str) -> None:
        if line not in map(str, range(1, lot.ROWS + 1)):
            raise Refused(f"The rows run from 1 to {lot.ROWS}.")
        self._tell(blueprint.row_in_words(self._workshop.plan, int(line) - 1))

    async def _try(self) -> None:
        self._lifted = None
        if self.session.medium is Medium.LINES:
            account = await in_slices(bot_raid(self._workshop.plan, self._visit.seed))
            self._tell(account.story("A hired burglar"))
        else:
            self.wants_a_try = True
            self.close()

    async def _send_burglars(self) -> None:
        with saying(self._visit, TRYING):
            outcome = await in_slices(trial(self._workshop.plan))
        self._tell(outcome.report())

    async def _leave(self) -> None:
        if self._lifted:
            self._lifted = None
            self._tell("Put back.")
        elif self._workshop.plan == self._workshop.built or await confirm(
            self.session, "Not built", _LEAVE_UNBUILT
        ):
            self.close()
