"""A fight as the caller lives it, on the farm or in the drill: countdown, fight, last look."""

from collections.abc import AsyncIterator, Callable
from functools import partial

from bbs.ansi import Colour, Key
from bbs.doors.kit import Tick, Visit
from bbs.doors.zombie import feats, sounds, tales
from bbs.doors.zombie.joystick import Joystick
from bbs.doors.zombie.rules.fight import TICKS_PER_SECOND, Fate, Fight, Moment
from bbs.doors.zombie.rules.yard import Direction
from bbs.doors.zombie.view import endings, yard
from bbs.ui import HELP, LEAVE, Binding, Content, Medium, key_group, wait_for

COUNTDOWN_SECONDS = 3
LAST_LOOK_TICKS = 9

_BINDINGS = (
    Binding(
        key_group("up down left right"),
        "step and fire",
        pad=("w", "up", "r", "left", "", "right", "z", "down", "c"),
    ),
    Binding(key_group("e s d x"), "too", face="E/S/D/X", button=False),
    Binding(key_group("w r z c"), "diagonals", face="W/R/Z/C", button=False),
    HELP,
    LEAVE,
)


async def fight_it_out(
    visit: Visit, bout: yard.Bout, fight: Fight, step: Callable[[Direction | None], Moment]
) -> None:
    """Play `fight` to its end, through the `step` of whatever holds it.

    It is left unfinished if the caller's line drops, and they come back without a screen.
    """
    await visit.save()
    visit.description = partial(yard.content, bout, fight)
    visit.bindings = _BINDINGS
    visit.screen.targets.clear()
    visit.screen.releases = True
    visit.pace(TICKS_PER_SECOND)
    events = visit.events()
    for count in range(COUNTDOWN_SECONDS, 0, -1):
        yard.draw(visit.screen, bout, fight, Moment())
        yard.draw_count(visit.screen, fight, count)
        visit.play([sounds.COUNT])
        await _sit_out(events, TICKS_PER_SECOND)
    visit.typed_ahead()
    visit.play([sounds.GO])

    joystick = Joystick()
    moment = Moment()
    while not fight.fate:
        yard.draw(visit.screen, bout, fight, moment)
        visit.play(sounds.of_moment(moment))
        while isinstance(event := await anext(events), Key):
            joystick.press(event)
        if visit.medium is Medium.LINES:
            visit.screen.releases = False
            visit.pace(0)
            return
        moment = step(joystick.take(fight.player))

    visit.screen.releases = False
    # Nothing of the last tick is seen or heard until no crash can undo it.
    await visit.save()
    yard.draw(visit.screen, bout, fight, moment)
    if fight.fate is Fate.WON:
        yard.draw_banner(visit.screen, "That was the last of them!", Colour.GREEN)
    elif fight.fate is Fate.BELL:
        yard.draw_banner(visit.screen, "Time!")
    else:
        yard.draw_banner(visit.screen, f"{bout.fighter} {tales.DEATHS[fight.fate]}!", Colour.RED)
    visit.play([sounds.FATES[fight.fate]])
    feats.note_fight(visit, fight)


async def take_a_last_look(visit: Visit) -> None:
    """Hold the fight's last frame for a moment, so that the caller sees how it ended."""
    await _sit_out(visit.events(), LAST_LOOK_TICKS)
    visit.pace(0)


async def show_ending(visit: Visit, scene: endings.Scene) -> None:
    """Shows how a fight or a wave ended, until Enter."""
    endings.draw(visit.screen, scene)
    await wait_for_enter(visit, scene.onward, endings.content(scene))


async def wait_for_enter(visit: Visit, onward: str, content: Content) -> None:
    """Keys typed before now, and any but Enter, are dropped: they were meant for something else."""
    visit.typed_ahead()
    await wait_for(visit, [Binding("enter", onward), HELP, LEAVE], content)


async def _sit_out(events: AsyncIterator[Key | Tick], ticks: int) -> None:
    while ticks:
        if isinstance(await anext(events), Tick):
            ticks -= 1
