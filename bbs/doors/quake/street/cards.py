"""Windows over the street: the first visit's lesson, the night's news, and a raid's terms."""

from collections.abc import Mapping, Sequence

from bbs.doors.kit import Medal, Session
from bbs.doors.quake.street import rules
from bbs.doors.quake.street.house import Hand
from bbs.doors.quake.street.rules import Access
from bbs.doors.quake.street.scene import Lot, Report
from bbs.ui import (
    Binding,
    Block,
    Medium,
    Paragraph,
    Section,
    Styled,
    Tone,
    show_window,
)

MAX_REPORTS = 3
_WIDTH = 66
_GAP = Paragraph("")
_WAGES = "{} for a bronze, {} for a silver and {} for a gold".format(
    *(f"${rules.WAGES[medal]}" for medal in (Medal.BRONZE, Medal.SILVER, Medal.GOLD))
)
_LESSON = (
    ("Earn.  ", f"Every daily's medal pays into your cashbox: {_WAGES}."),
    ("Build. ", "Money that is spent is safe. It buys walls, traps and guards to hide the box."),
    ("Raid.  ", "Once a day, break into a neighbour's. Get out with their box to take a quarter."),
    ("Sleep. ", "They can do the same to you, once your shutters open in three days."),
)

ABOUT = f"""
A daily's medal pays {_WAGES}.
What you spend is safe. A raider who gets out with your box takes a quarter
of what is left, up to ${rules.MAX_TAKE}, and one who fails leaves you ${rules.FORFEIT}.
However little a box holds, a getaway is worth at least ${rules.LEAST_HAUL}.
A house is shuttered for its first three days, and once its owner has been
away for four. On a screen, lit windows mean money, and cups are trophies.
Raiding in person and replays need a screen. A hired burglar needs none.
"""


async def _ask(
    session: Session, heading: str, blocks: Sequence[Block], answers: Mapping[str, str]
) -> str:
    """`answers` has each one's label, by its keys."""
    bindings = [Binding(keys, label) for keys, label in answers.items()]
    return await show_window(session, Section(heading, blocks, width=_WIDTH), bindings)


async def teach(session: Session) -> None:
    """All of the street, in four sentences."""
    blocks = [Paragraph(text, Tone.STRONG, margin) for margin, text in _LESSON]
    await _ask(session, "Welcome to the street", blocks, {"enter esc space": "move in"})


async def tell_of_break_ins(session: Session, reports: Sequence[Report], robber: Lot | None) -> str:
    """Returns "w" for the replay of the first, "v" for revenge, or "enter"."""
    blocks: list[Block] = []
    for each in reports[:MAX_REPORTS]:
        tone = Tone.BAD if each.raid.account.escaped else Tone.GOOD
        blocks += [Paragraph(f"{each.raider} {each.outcome}.", tone), Paragraph(each.story), _GAP]
    if len(reports) > MAX_REPORTS:
        blocks += [Paragraph("L on the street lists the rest."), _GAP]
    answers = {} if session.medium is Medium.LINES else {"w": "watch the replay"}
    if robber:
        answers["v"] = f"revenge on {robber.name}"
    answers["enter esc space"] = "go on"
    return await _ask(session, "While you were out", blocks[:-1], answers)


async def agree_terms(session: Session, lot: Lot) -> Hand | None:
    """Whose hand it is to be, or None if the caller thinks better of it."""
    half = rules.share(lot.prize, Hand.HIRED)
    blocks = [Paragraph(f"{lot.facts.capitalize()}."), _GAP]
    answers = {"h": "hire a burglar", "esc q n": "not now"}
    if session.medium is Medium.LINES:
        blocks.append(Paragraph("A raid by hand needs a screen, but a burglar will go for you."))
    else:
        answers = {"enter y": "go in", **answers}
        terms = "Find the box and be out by the front door in 90 seconds: "
        blocks.append(Paragraph((terms, Styled(f"${lot.prize}.", Tone.GOOD)), Tone.STRONG))
    blocks += [
        Paragraph(("A hired burglar keeps half, and brings you ", Styled(f"${half}.", Tone.GOOD))),
        Paragraph(f"A failure leaves ${rules.FORFEIT} of yours for the owner. One raid a day."),
    ]
    verb = "Revenge" if lot.access is Access.REVENGE else "Raid"
    answer = await _ask(session, f"{verb}: {lot.title}", blocks, answers)
    return {"enter": Hand.OWN, "h": Hand.HIRED}.get(answer)


async def tell_outcome(session: Session, report: Report, money: int) -> bool:
    """How the caller's own raid came out. Returns whether they want its replay."""
    raid = report.raid
    if not raid.account.escaped:
        heading = "Foiled"
        lost = f"${raid.amount} of yours is left for {report.owner}."
        verdict = Paragraph(lost if raid.amount else "You had nothing to lose.", Tone.BAD)
    else:
        heading = "Revenge is sweet" if raid.is_revenge else "A clean getaway"
        gain = f"You are ${rules.share(raid.haul, raid.hand)} the richer."
        spoons = f"The box gave ${raid.amount}, and a fence pays ${raid.fenced} for the spoons. "
        verdict = Paragraph(spoons + gain if raid.fenced else gain, Tone.GOOD)
    blocks = [Paragraph(report.story), _GAP, verdict, Paragraph(f"Your cashbox has ${money:,}.")]
    answers = {"enter esc": "go on"}
    # After a raid by hand, W would be taken for a step.
    if raid.hand is Hand.HIRED and session.medium is not Medium.LINES:
        answers["w"] = "watch the replay"
    return await _ask(session, heading, blocks, answers) == "w"
