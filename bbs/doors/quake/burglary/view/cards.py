"""What is said before a raid, and after it."""

from bbs.doors.kit import Goal, Medal
from bbs.doors.quake.burglary.rules.account import Account, Ending
from bbs.doors.quake.burglary.rules.raid import SECONDS
from bbs.doors.quake.burglary.rules.saves import RaidState
from bbs.doors.quake.burglary.view.raid_view import title_of
from bbs.doors.quake.rules.numbers import TICKS_PER_SECOND
from bbs.ui import Block, Medium, Paragraph, Section, Styled, Tone

KEYS = (
    ("W A S D", "run, and Space stops"),
    ("Arrows", "fire at a guard, chop a door, or hook over lava"),
    ("Walk", "onto a box to open it, and to the door to leave"),
    ("Esc", "pause, or give up"),
)

_PADS = (
    ("Run", "with the left pad"),
    ("Fire", "at a guard, a door or across lava, with the right"),
    KEYS[2],
)
_HEADLINES = {
    Ending.ESCAPED: "Clean away!",
    Ending.KILLED: "Cut down",
    Ending.CAUGHT: "Time is up",
    Ending.FLED: "You slip away",
}
_JOB_HINTS = {
    Ending.KILLED: "Fire at a guard as soon as you see him, and take his backpack for first aid.",
    Ending.CAUGHT: "Only money that has left by the front door counts, so head back by 0:20.",
}
JOB_HINT = "The boxes farthest from the front door hold the most."


def briefing(state: RaidState, medium: Medium) -> Section:
    """The aim and the keys. The clock waits for it."""
    if state.progress:
        left = SECONDS - state.progress.now // TICKS_PER_SECOND
        aim = f"You are still inside, with {left} seconds left."
    elif state.cash:
        aim = (
            f"There are {len(state.cash)} boxes, and the farthest hold the most. Carry all you "
            f"can out of the front door in {SECONDS} seconds, in as many trips as you like."
        )
    else:
        aim = f"Find the cashbox, and be out of the front door in {SECONDS} seconds."
    controls = _PADS if medium is Medium.HTML else KEYS
    keys = [Paragraph((Styled(f"{key:<9}", Tone.KEY), does)) for key, does in controls]
    return Section(title_of(state), [Paragraph(aim, Tone.STRONG), Paragraph(""), *keys], width=58)


def outcome(state: RaidState, account: Account, goal: Goal | None) -> Section:
    """How it went. What a raid has won or cost is for whoever sent the raider to say."""
    blocks: list[Block]
    if state.cash:
        haul = state.carried_out
        total = sum(dollars for _, dollars in state.cash)
        blocks = [Paragraph(f"You carried out ${haul} of the ${total} in the house.", Tone.STRONG)]
        if account.killer:
            blocks.append(Paragraph(f"You fell to {account.killer}.", Tone.BAD))
        if goal and goal.marks:
            medal = goal.medal(haul)
            more = "" if medal is Medal.GOLD else f": {goal.target(haul)}"
            blocks.append(Paragraph(f"{medal.word.capitalize()}{more}.", Tone.HEADING))
    else:
        blocks = [Paragraph(account.story("You"), Tone.GOOD if account.escaped else Tone.STRONG)]
    return Section(_HEADLINES[account.ending], blocks)


def job_hint(account: Account, was_holding: bool) -> str:
    """What would have done better."""
    is_apt = was_holding or account.ending is Ending.KILLED
    return _JOB_HINTS.get(account.ending, JOB_HINT) if is_apt else JOB_HINT
