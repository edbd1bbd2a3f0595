"""The first lesson: grab, stash, shoot and steal, by the real rules, against a dummy."""

from collections.abc import Callable
from dataclasses import dataclass

from bbs.ansi import (
    BLINK,
    Box,
    Colour,
    Screen,
    Theme,
    block_letters,
    inline,
    panel,
    popup,
    write_markup,
)
from bbs.doors.kit import Refused, Tick, Visit
from bbs.doors.quake import sounds
from bbs.doors.quake.input.controls import Preferences
from bbs.doors.quake.maps.atlas import LESSON_MAP
from bbs.doors.quake.play.caller import MOVING, Caller
from bbs.doors.quake.play.results import GRADUATE
from bbs.doors.quake.rules import game
from bbs.doors.quake.rules.events import Event
from bbs.doors.quake.rules.numbers import STARTING_SHELLS, TICKS_PER_SECOND, Ammo, seconds
from bbs.doors.quake.rules.pieces import Cashbox, Player, Presence
from bbs.doors.quake.rules.ruleset import Ruleset
from bbs.doors.quake.rules.world import World
from bbs.doors.quake.view import news
from bbs.doors.quake.view.camera import FIELD
from bbs.doors.quake.view.scene import Scene
from bbs.doors.quake.view.scenery import DARK
from bbs.ui import HELP, Binding, Content, Medium, Paragraph, Section, Styled, Tone, wait_for

_BINDINGS = *MOVING, Binding("9", "cashbox"), Binding("esc", "skip"), HELP
_START = (2, 3)
_BOXES = (10, 3)
_ALCOVE = (16, 1)
_DUMMY = (23, 6)
_HIS_BOX = (24, 9)
_DUMMY_CARRIES = 12
_DUMMY_HEALTH = 50
_DUMMY_HID = 50
_COACH = Box(0, FIELD.height - 4, FIELD.width, 4)
_APPLAUSE_WAITS = seconds(1.5)
_PARTING_WORDS = (
    "In the arena they shoot back, and search your alcove.",
    "The richest after five minutes wins.",
)
_BOX_RETURNED = news.Message("Here is your cashbox back. In the arena, you would have to fetch it.")


@dataclass(frozen=True)
class Step:
    """One thing to learn."""

    title: str
    lines: tuple[str, str]
    for_touch: str
    """The same in a phone's three short lines, with its pads for the keys."""
    goal: tuple[int, int]
    """Where the pointer is."""
    is_done: Callable[["Lesson"], bool]


STEPS = (
    Step(
        "Grab",
        (
            "Press {C}D{w} to run right, over the shells and the health.",
            "{C}W A S D{w} run. {C}Space{w} stops. An early turn waits for a gap.",
        ),
        "Hold right on the run pad, and run over the shells and the health. Let go to stop.",
        _BOXES,
        lambda lesson: any(spot.coming for spot in lesson.world.spots.values()),
    ),
    Step(
        "Grab",
        (
            "Where ammunition or health was, a coin soon appears.",
            "Run back for it with {C}A{w}. Money is the only score.",
        ),
        "Where they were, a coin soon appears. Run back for it. Money is the only score.",
        _BOXES,
        lambda lesson: lesson.me.score > 0,
    ),
    Step(
        "Stash",
        (
            f"The dead drop all they carry. Go to the dark alcove {inline(DARK)}",
            "Press {C}9{w} three times: drop the box, half in, all in.",
        ),
        "The dead drop all they carry. Go right, up to the dark alcove, and tap Box three times.",
        _ALCOVE,
        lambda lesson: lesson.has_stashed,
    ),
    Step(
        "Shoot",
        (
            "Go down to Old Midas. {C}Arrows{w} fire, and aim for you.",
            "Then run over the coins that he drops.",
        ),
        "Go down and right to Old Midas. The fire pad aims for you. Run over his coins.",
        _DUMMY,
        lambda lesson: lesson.has_looted,
    ),
    Step(
        "Steal",
        (
            "He hid the rest. A cashbox in the dark shows only from",
            "the next tile. Search his alcove, and walk on to it.",
        ),
        "He hid the rest in his alcove, below. A box in the dark shows only from the next tile.",
        _HIS_BOX,
        lambda lesson: lesson.dummy.box is None,
    ),
)


class Lesson:
    """A small world, and how far through the steps its pupil is."""

    def __init__(self, visit: Visit, preferences: Preferences) -> None:
        self._visit = visit
        world = game.start(LESSON_MAP, Ruleset(), 0)
        self.world: World = world
        self._scene = Scene(world)
        self.caller = Caller(visit, visit.handle, preferences, self._scene)
        self.me: Player = self.caller.enter(briefed=False)
        self.me.body.tile = world.level.tile(*_START)
        dummy = game.join(world, "Old Midas")
        self.dummy: Player = dummy
        dummy.body.tile = world.level.tile(*_DUMMY)
        dummy.body.health = _DUMMY_HEALTH
        dummy.cash = _DUMMY_CARRIES
        dummy.box = Cashbox(
            dummy, world.level.tile(*_HIS_BOX), dollars=_DUMMY_HID, next_deposit=None
        )
        world.ledger.minted += dummy.score
        world.events.clear()
        self.step = 0
        self.shows_console = False
        self._ended_at: int | None = None
        visit.description = self._describe

    @property
    def has_stashed(self) -> bool:
        """Whether all the pupil's money is in their box."""
        box = self.me.box
        return bool(box and box.dollars and not self.me.cash)

    @property
    def has_looted(self) -> bool:
        """Whether the dummy is dead, and some of its money has been picked up."""
        lying = sum(coin.dollars for pile in self.world.coins.values() for coin in pile)
        return not self.dummy.alive and lying < _DUMMY_CARRIES

    @property
    def is_over(self) -> bool:
        """Whether the last step is done, and its praise has had time to be read."""
        return self._ended_at is not None and self.world.now >= self._ended_at + _APPLAUSE_WAITS

    def tick(self) -> None:
        """Runs a tick of the game, and goes on to the next step if this one is done."""
        world = self.world
        ammo = self.me.body.ammo
        ammo[Ammo.SHELLS] = max(ammo[Ammo.SHELLS], STARTING_SHELLS)
        events = game.step(world)
        if not self.dummy.alive:
            self.dummy.presence = Presence.AWAY
        self._scene.advance(events)
        self._report(events)
        self._return_a_stray_box()
        if self.step < len(STEPS) and STEPS[self.step].is_done(self):
            self.step += 1
            self._visit.play([sounds.WELL_DONE])
        if self.step == len(STEPS) and self._ended_at is None:
            self._ended_at = world.now

    def _return_a_stray_box(self) -> None:
        """With the box left elsewhere, 9 only checks it, and the coach's words would do nothing."""
        box = self.me.box
        stashing = self.step < len(STEPS) and STEPS[self.step].goal == _ALCOVE
        if stashing and box and box.next_deposit is None:
            self.me.cash = self.me.score
            self.me.box = None
            self.caller.tell(_BOX_RETURNED)

    def _report(self, events: list[Event]) -> None:
        for event in events:
            for player, message in news.messages(self.world, event):
                if player is self.me:
                    self.caller.tell(message)
            heard = sounds.heard(self.world, event)
            self._visit.play([sound for player, sound in heard if player is self.me])

    def _describe(self) -> Content:
        if self.shows_console:
            return self.caller.describe_console()
        around = self.caller.surroundings()
        if self.step < len(STEPS):
            step = STEPS[self.step]
            news = (
                Styled(f"{self.step + 1}/{len(STEPS)} ", Tone.HEADING),
                Styled(step.for_touch, Tone.STRONG),
            )
            around = around._replace(field=FIELD._replace(height=_COACH.y), news=news)
        return self.caller.close_up(around)

    def draw(self) -> None:
        """Draws the game, with the present step over it."""
        screen = self._visit.screen
        level = self.world.level
        self.caller.draw(lesson_keys=_BINDINGS)
        self.shows_console = self._visit.overlay is not None
        if self._visit.medium is Medium.HTML:
            # An overlay would hide the description, which is the console's page.
            self._visit.overlay = None
        if self.step < len(STEPS):
            step = STEPS[self.step]
            inside = panel(screen, _COACH, f"{step.title}: step {self.step + 1} of {len(STEPS)}")
            for row, line in enumerate(step.lines):
                write_markup(screen, inside.x, inside.y + row, line)
            x, y = self.caller.place_of(level.tile(*step.goal))
            if y and step.goal in (_BOXES, _DUMMY):
                screen.write(x, y - 1, "▼▼", Colour.YELLOW | BLINK)
            else:
                screen.write(x - 2, y, "►►", Colour.YELLOW | BLINK)


def _draw_diploma(screen: Screen, result: str) -> None:
    inside = popup(screen, 56, 9, "Night School")
    letters = block_letters("PASSED", (Colour.WHITE, Colour.YELLOW, Colour.BROWN))
    screen.paste(letters, inside.x + (inside.width - letters.width) // 2, inside.y + 1)
    screen.centre(inside.y + 5, result, Theme.HEADING)
    for y, line in enumerate(_PARTING_WORDS, inside.y + 7):
        screen.centre(y, line, Theme.TEXT)


async def teach(visit: Visit) -> None:
    """Gives the lesson, until it is done or the caller leaves."""
    lesson = Lesson(visit, await visit.remember(Preferences, Preferences, slot="controls"))
    lesson.draw()
    visit.pace(TICKS_PER_SECOND)
    async for event in visit.events():
        if isinstance(event, Tick):
            lesson.caller.keep_firing()
            lesson.tick()
            lesson.draw()
            if lesson.is_over:
                break
            if lesson.world.over:
                raise Refused("The lesson's five minutes are up. T starts it again.")
        elif event == "esc" and not lesson.shows_console:
            return
        else:
            lesson.caller.press(event)
    visit.pace(0)
    visit.overlay = None
    visit.screen.releases = False
    visit.award(GRADUATE)
    result = f"${lesson.me.score} in {lesson.world.now // TICKS_PER_SECOND} seconds."
    _draw_diploma(visit.screen, result)
    await visit.save()
    diploma = Section("Passed", [Paragraph(result, Tone.HEADING), *map(Paragraph, _PARTING_WORDS)])
    ways_on = Binding("enter", "the arena"), Binding("esc", "back")
    if await wait_for(visit, ways_on, [diploma]) == "enter":
        await visit.join_match()
