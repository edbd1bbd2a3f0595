"""The screens on which a fight or a wave ends: a picture, and a few lines under it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bbs.ansi import Box, Colour, Screen, Theme, panel, wrap, write_markup
from bbs.doors.kit import Goal, counted
from bbs.doors.zombie import tales
from bbs.doors.zombie.rules.crew import FARMER
from bbs.doors.zombie.rules.daily_drill import DailyDrill
from bbs.doors.zombie.rules.drill import NEWCOMERS, WAVE_POINTS, Drill
from bbs.doors.zombie.rules.farm import Farm, Invasion
from bbs.doors.zombie.rules.fight import Fate
from bbs.doors.zombie.rules.homestead.farm import FOULED_PER_LOSS, Homestead
from bbs.doors.zombie.rules.homestead.records import Raid
from bbs.doors.zombie.rules.horde import Kind
from bbs.doors.zombie.rules.seasons import date_of
from bbs.doors.zombie.view import medals
from bbs.doors.zombie.view.art import picture
from bbs.ui import Choice, Choices, Content, Heading, Paragraph, Picture

_ART = Box(0, 0, 80, 16)
_CAPTION = Box(0, 16, 80, 7)
_EPITAPH_ROW = 7
_WARNINGS = {
    Kind.BUCKET: "Some of the next lot wear buckets. Shoot twice, and pick up what they drop.",
    Kind.SPITTER: "Some of the next lot spit. Step off the marks, and hunt the spitters down.",
    Kind.RUNNER: "Some of the next lot were on the track team.",
}


@dataclass(frozen=True)
class Scene:
    """A picture with a caption."""

    art: str
    title: str
    text: str
    onward: str = "back to work"
    """What Enter does."""
    epitaph: Sequence[str] = ()


def of_invasion(farm: Farm, invasion: Invasion) -> Scene:
    """How an invasion ended: a dawn, a hand's grave or the fallen farmer."""
    title, text = tales.ending(farm, invasion)
    if invasion.fight.fate is Fate.WON:
        return Scene("dawn", title, text)
    if not invasion.by_a_hand:
        return Scene("fallen", title, text)
    epitaph = ("HERE LIES", invasion.fighter, date_of(farm.season), "", "Stay put")
    return Scene("memorial", title, text, epitaph=epitaph)


def of_raid(farm: Homestead, raid: Raid) -> Scene:
    """How a raid on a homestead ended."""
    fight = raid.fight
    who = tales.FARMHAND if raid.delegated else FARMER
    heads = counted(fight.heads, "head")
    if fight.fate in tales.DEATHS:
        title, recovery = tales.fall(delegated=raid.delegated)
        text = (
            f"{who} {tales.DEATHS[fight.fate]}, after taking {heads}.\n{recovery}\n"
            f"Quad {raid.quad} loses its crop, and {FOULED_PER_LOSS} cells are fouled for good."
        )
        return Scene("fallen", title, text)
    kept = ", which he keeps" if raid.delegated else ""
    text = (
        f"{who} held quad {raid.quad}, and took {heads}.\n"
        f"The county pays a bounty of ${farm.bounty * fight.heads:,}{kept}."
    )
    if len(farm.ledger.raids) == 1:
        text += "\nThey will be back, and the richer you get, the sooner."
    return Scene("dawn", "Driven off", text)


def of_wave(drill: Drill, goal: Goal) -> Scene:
    """The end of a wave, or of the drill."""
    total = f"Score: {drill.score:,}.  Heads: {drill.heads:,}.  {medals.verdict(goal, drill.score)}"
    if drill.fight.fate in tales.DEATHS:
        death = f"In wave {drill.wave}, the recruit {tales.DEATHS[drill.fight.fate]}."
        text = f"{death}\nIt was only a drill. Nobody had told the zombies.\n{total}"
        return Scene("fallen", "Drill over", text, "go on")
    if isinstance(drill, DailyDrill) and drill.over:
        bonus = f"The lives that are left are worth {drill.bonus:,} points."
        text = f"The bell rings in wave {drill.wave}.\n{bonus if drill.bonus else ''}\n{total}"
        return Scene("dawn", "Drill over", text, "go on")
    text = f"That is worth {WAVE_POINTS * drill.wave:,} points.\n{_warning(drill)}\n{total}"
    return Scene("dawn", f"Wave {drill.wave} driven off", text, f"wave {drill.wave + 1}")


def _warning(drill: Drill) -> str:
    if isinstance(drill, DailyDrill):
        return f"The next lot are faster. You have {counted(drill.seconds_left, 'second')} left."
    coming = NEWCOMERS[drill.wave - 1 : drill.wave] if drill.mixed else ()
    return _WARNINGS[coming[0]] if coming else "The next lot have had their coffee."


def content(scene: Scene) -> Content:
    """What `draw` shows."""
    onward = Choices([Choice(scene.onward, "enter")])
    lines = [Paragraph(line) for line in scene.text.split("\n") if line]
    return [Heading(scene.title), Picture(area=_ART), *lines, onward]


def draw(screen: Screen, scene: Scene) -> None:
    """Draws the whole screen."""
    screen.targets.clear()
    screen.target(_CAPTION, "enter")
    screen.paste(picture(scene.art))
    for row, line in enumerate(scene.epitaph, _EPITAPH_ROW):
        screen.centre(row, line, Colour.BLACK.on(Colour.GREY))
    x, y, width, height = panel(screen, _CAPTION, scene.title)
    for row, line in enumerate(wrap(scene.text, width), y):
        screen.write(x, row, line, Theme.STRONG if row == y else Theme.TEXT)
    write_markup(screen, x, y + height - 1, f"{{C}}Enter{{w}} {scene.onward}")
