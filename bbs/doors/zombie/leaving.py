"""Leaving a farm keeps it, and quitting sells it. Callers mix the two up, so both say which."""

from bbs.doors.kit import Visit, confirm
from bbs.doors.zombie.orders import QUIT_KEY
from bbs.ui import Binding, Medium

_WAYS_OUT = {Medium.CELLS: "press Ctrl+X", Medium.HTML: "tap Leave", Medium.LINES: "type menu"}


def quit_binding(medium: Medium) -> Binding:
    """On a page it is among the rarer acts, since the foot is where a thumb goes on."""
    if medium is Medium.HTML:
        return Binding(QUIT_KEY, "quit and sell up", about="End the game", hinted=False)
    return Binding(QUIT_KEY, "quit")


async def confirm_sale(visit: Visit, score: str) -> bool:
    """Whether the caller really means to sell up."""
    question = (
        f"Sell up for good, and score {score}?\n"
        f"To keep it for another day, {_WAYS_OUT[visit.medium]} instead."
    )
    return await confirm(visit, "Quit", question)


def explain_leaving(visit: Visit, place: str) -> None:
    """For a caller who tries Q."""
    visit.notice(f"To leave the {place} for another day, {_WAYS_OUT[visit.medium]}. E sells it.")
