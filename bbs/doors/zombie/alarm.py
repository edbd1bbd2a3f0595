"""Zombies on either farm: the caller fights them, or leaves them to a farmhand."""

from functools import partial

from bbs.doors.kit import Visit, in_slices
from bbs.doors.zombie.farmhand import fought_by_farmhand
from bbs.doors.zombie.fighting import fight_it_out
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.fight import Fight
from bbs.doors.zombie.rules.homestead.farm import Homestead
from bbs.doors.zombie.view.art import picture
from bbs.doors.zombie.view.farm import FARMHAND_KEY
from bbs.doors.zombie.view.yard import Bout
from bbs.ui import (
    HELP,
    LEAVE,
    Binding,
    Choice,
    Choices,
    Content,
    Heading,
    Medium,
    Paragraph,
    Picture,
    wait_for,
)

_FIGHT = Binding("enter", "fight")
_DELEGATE = Binding(FARMHAND_KEY, "leave it to a farmhand")
_ONLY_DELEGATE = _DELEGATE._replace(keys=f"enter {FARMHAND_KEY}")


async def answer_alarm(
    visit: Visit, farm: Farm | Homestead, bout: Bout, fight: Fight, stakes: str
) -> None:
    """Asks who is to fight, and sees it done. The alarm is on the screen already.

    As with `fight_it_out`, the fight may be left unfinished.
    """
    visit.description = partial(_content, visit, bout, stakes)
    ways = [_ONLY_DELEGATE] if visit.medium is Medium.LINES else [_FIGHT, _DELEGATE]
    visit.typed_ahead()
    key = await wait_for(visit, [*ways, HELP, LEAVE])
    if key != FARMHAND_KEY and visit.medium is not Medium.LINES:
        if _FIGHT in ways:
            await fight_it_out(visit, bout, fight, farm.defend)
        return
    farm.delegate(await in_slices(fought_by_farmhand(fight)))
    # Before it is told, so that a loss which has been heard of can't be undone.
    await visit.save()


def _content(visit: Visit, bout: Bout, stakes: str) -> Content:
    if visit.medium is Medium.LINES:
        ways = [Choice("Leave it to a farmhand", "enter", "as fighting needs a screen")]
    else:
        ways = [
            Choice("Fight", "enter", "You fire the way you step. Aim for heads, touch nothing."),
            Choice("Leave it to a farmhand", FARMHAND_KEY, "A middling shot, who may well lose."),
        ]
    return [
        Heading("Zombies", f"in {bout.title.lower()}!"),
        Picture(screen=picture("zombie")),
        Paragraph(stakes),
        Choices(ways, look="menu"),
    ]
