"""Safecracker: find the combination in as few tries as you can."""

from dataclasses import dataclass

from bbs.ansi import Box, Colour, Screen, Sound, TextField, Theme, block_letters, panel
from bbs.doors.kit import Dice, Door, Table, Visit, tell

FEWEST = Table(name="fewest", title="Fewest tries", unit="tries", low_wins=True)
CLICK = Sound("C3:40")
OPEN = Sound("C5:80 E5:80 G5:80 C6:240")
LOGO = block_letters("Safecracker")


@dataclass
class Safe:
    combination: int
    low: int = 0
    high: int = 999
    tries: int = 0

    def opens_to(self, guess: int) -> bool:
        self.tries += 1
        if guess < self.combination:
            self.low = max(self.low, guess + 1)
        elif guess > self.combination:
            self.high = min(self.high, guess - 1)
        return guess == self.combination


def draw(screen: Screen, safe: Safe, dial: TextField) -> None:
    screen.fill(Box(0, 5, 80, 18), "░", Colour.BLUE)
    screen.paste(LOGO, (screen.width - LOGO.width) // 2, 1)
    x, y, width, _ = panel(screen, Box(13, 8, 54, 11), f"Try {safe.tries + 1}")
    screen.centre(y + 1, f"It lies between {safe.low} and {safe.high}.", Theme.STRONG)
    first = safe.low * width // 1000
    last = safe.high * width // 1000
    screen.fill(Box(x, y + 3, width, 2), "░", Theme.FAINT)
    screen.fill(Box(x + first, y + 3, last - first + 1, 2), "█", Theme.GOOD)
    dial.draw(screen, screen.write(x + 20, y + 7, "Dial: ", Theme.LABEL), y + 7, 4)


async def play(visit: Visit) -> None:
    safe = await visit.resume(Safe, new=lambda: Safe(Dice(visit.seed).below(1000)))
    dial = TextField(limit=3)
    visit.hints = "0-9 dial  Enter try  Ctrl+X leave"
    while True:
        draw(visit.screen, safe, dial)
        key = await visit.key()
        if key == "enter" and dial.text:
            if safe.opens_to(int(dial.text)):
                break
            visit.play([CLICK])
            dial.clear()
        elif key.isdecimal() or not key.printable:
            dial.press(key)
    visit.play([OPEN])
    await visit.finish(FEWEST, safe.tries)
    await tell(visit, "Open!", f"You cracked it on try {safe.tries}.")


DOOR = Door(
    name="safecracker",
    title="Safecracker",
    blurb="Crack the safe in the fewest tries",
    help=["Dial a number from {W}0{w} to {W}999{w} and press {C}Enter{w}. Each miss narrows it."],
    play=play,
    tables=[FEWEST],
)
