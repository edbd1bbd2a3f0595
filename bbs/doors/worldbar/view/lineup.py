"""The opponents' portraits, and the screen on which one is chosen."""

from functools import cache

from bbs.ansi import Box, Colour, Screen, Theme, block_letters, panel, read_picture
from bbs.doors.worldbar.opponents import IN_ORDER, Opponent
from bbs.doors.worldbar.view.cards import FOLDER
from bbs.ui import (
    Choice,
    Choices,
    Content,
    Heading,
    Paragraph,
    Picture,
    Section,
    Styled,
    Tone,
    draw_content,
)

_WIDTH, _HEIGHT = 14, 6
_TOP = 5
_PITCH = 16
_TICK = "√ "
_ABOUT = Box(0, 16, 80, 7)
_NEON = (Colour.BRIGHT_MAGENTA,)


@cache
def portrait(opponent: Opponent) -> Screen:
    """An opponent's face, cut from the sheet of them all."""
    sheet = read_picture((FOLDER / "staff.pic").read_text("utf-8"))
    face = Screen(_WIDTH, _HEIGHT)
    place = [each.name for each in IN_ORDER].index(opponent.name)
    face.paste(sheet, part=Box(0, place * _HEIGHT, _WIDTH, _HEIGHT))
    return face


def lineup_content(beaten: int, chosen: int) -> Content:
    """The five in their order, and what there is to know of the chosen one."""
    choices = [
        Choice(
            opponent.name,
            str(at + 1),
            _state(at, beaten)[0].removeprefix(_TICK),
            chosen=at == chosen,
            picture=Picture(screen=portrait(opponent)),
        )
        for at, opponent in enumerate(IN_ORDER)
    ]
    return [
        Heading(_heading(beaten)),
        Choices(choices, look="portraits"),
        _about(IN_ORDER[chosen], beaten),
    ]


def _heading(beaten: int) -> str:
    return "Head waiter" if beaten == len(IN_ORDER) else "The staff"


def draw_lineup(screen: Screen, beaten: int, chosen: int) -> None:
    """Draws the opponents behind the counter, with one of them chosen."""
    screen.clear()
    heading = block_letters(_heading(beaten), _NEON)
    screen.paste(heading, (screen.width - heading.width) // 2, 0)
    screen.write(0, _TOP + _HEIGHT + 3, "▄" * screen.width, Colour.YELLOW)
    screen.write(0, _TOP + _HEIGHT + 4, "█" * screen.width, Colour.BROWN)
    for at, opponent in enumerate(IN_ORDER):
        x = at * _PITCH
        frame = Box(x, _TOP - 1, _PITCH, _HEIGHT + 4)
        panel(screen, frame, str(at + 1), Colour.YELLOW if at == chosen else Colour.BROWN)
        screen.target(frame, str(at + 1))
        screen.paste(portrait(opponent), x + 1, _TOP)
        style = Theme.CHOSEN if at == chosen else Theme.STRONG
        name = f"►{opponent.name}" if at == chosen else opponent.name
        screen.write(x + 1, _TOP + _HEIGHT, name.center(_WIDTH), style)
        state, ink = _state(at, beaten)
        screen.write(x + 1, _TOP + _HEIGHT + 1, state.center(_WIDTH), ink)
    draw_content(screen, [_about(IN_ORDER[chosen], beaten)])


def _state(at: int, beaten: int) -> tuple[str, int]:
    if at < beaten:
        return f"{_TICK}beaten", Theme.GOOD
    return ("your next", Theme.HEADING) if at == beaten else ("not yet", Theme.FAINT)


def _about(opponent: Opponent, beaten: int) -> Section:
    blocks = [
        Paragraph(f'"{opponent.greeting}"', Tone.HEADING),
        Paragraph(opponent.about, Tone.STRONG),
        Paragraph(opponent.weakness, Tone.GOOD),
    ]
    goal = "Beat all five in order to become head waiter. Your games are saved."
    if beaten == len(IN_ORDER):
        goal = "You have beaten them all. They will play you again whenever you like."
    return Section(opponent.name, blocks, box=_ABOUT, footer=Styled(goal, Tone.LABEL))
