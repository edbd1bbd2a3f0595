"""Nim, for two callers: take one to three sticks in turn, and don't take the last."""

from bbs.ansi import Box, Colour, Sound, Theme, block_letters
from bbs.doors.kit import Dice, Door, Match, MatchRules, Pressed, Seat, Table, Tick, counted

LADDER = Table(name="ladder", title="Ladder", unit="", rating=True)
SNAP = Sound("G4:40")
LOGO = block_letters("Nim", scale=2)
SECONDS_A_TURN = 20


def draw(seat: Seat, sticks: int, line: str) -> None:
    screen = seat.screen
    screen.clear()
    screen.paste(LOGO, (screen.width - LOGO.width) // 2, 1)
    for x in range(41 - 3 * sticks // 2, 80, 3)[:sticks]:
        screen.write(x, 9, "█", Colour.BRIGHT_RED)
        screen.fill(Box(x, 10, 1, 5), "█", Colour.YELLOW)
    screen.centre(17, counted(sticks, "stick"), Theme.LABEL)
    screen.centre(19, line, Theme.STRONG)
    seat.hints = "1 2 3 take sticks  Ctrl+X leave"


async def run(match: Match) -> None:
    mover, other = match.seats
    sticks = Dice(match.seed).between(17, 23)
    seconds = SECONDS_A_TURN
    match.pace(1)
    async for event in match.events():
        taken = 0
        match event:
            case Pressed(seat, "1" | "2" | "3" as key) if seat is mover:
                taken = int(key)
            case Pressed(seat) if seat is other:
                seat.notice(f"It is {mover.name}'s turn.")
            case Tick():
                seconds -= 1
                # Or a caller who has gone would hold the other up for ever.
                taken = 0 if seconds else 1
        if taken:
            mover.play([SNAP])
            sticks = max(0, sticks - taken)
            seconds = SECONDS_A_TURN
            mover, other = other, mover
        if not sticks:
            break
        draw(mover, sticks, f"Your turn: {seconds} s")
        draw(other, sticks, f"{mover.name} is thinking")
    for seat in match.seats:
        draw(seat, 0, f"{other.name} took the last one, so {mover.name} wins!")
    match.rate(LADDER, {mover: 1, other: 0})


DOOR = Door(
    name="nim",
    title="Nim",
    blurb="Leave the last stick to your rival",
    tables=[LADDER],
    matches=MatchRules(
        run=run, most_players=lambda options: 2, cost_of_leaving="You will lose the game."
    ),
)
