"""Draws the donations screen."""

from functools import cache
from pathlib import Path

from bbs.ansi import Box, Screen, Theme, clip, panel, wrap
from bbs.ansi.art.files import load_art
from bbs.features.donations.ledger import Standing, money_of
from bbs.store.community.donations import Status
from bbs.text import counted
from bbs.text.money import Money

PLEA_WIDTH, PLEA_ROWS = 76, 7

_NO_PLEA = (
    "No donations are being taken.",
    "",
    "If you would like to say thank you, send a postcard: P on the main menu.",
)
_OWN_ROWS = 3
_NAME_ROWS, _NAME_WIDTH = 5, 17


@cache
def _banner() -> Screen:
    return load_art(Path(__file__).with_name("banner.pic"))


def plea_lines(standing: Standing) -> list[str]:
    return wrap(standing.plea, PLEA_WIDTH)


def draw(screen: Screen, standing: Standing, sysop: str, suggested: Money, top: int) -> None:
    screen.clear()
    screen.paste(_banner())
    inside = panel(screen, Box(0, 7, 80, PLEA_ROWS + 2), f"{sysop} writes")
    if standing.plea:
        lines = plea_lines(standing)
        for row, line in enumerate(lines[top : top + PLEA_ROWS]):
            screen.write(inside.x, inside.y + row, line, Theme.STRONG)
        foot = inside.y + PLEA_ROWS
        screen.write(3, foot, f" Suggested: {suggested} ", Theme.GOOD)
        if top + PLEA_ROWS < len(lines):
            screen.write(69, foot, " ▼ more ", Theme.KEY)
    else:
        for row, line in enumerate(_NO_PLEA):
            screen.centre(inside.y + 2 + row, line, Theme.TEXT if row else Theme.STRONG)
    _draw_own(screen, panel(screen, Box(0, 16, 40, 7), "From you"), standing)
    _draw_thanks(screen, panel(screen, Box(40, 16, 40, 7), "With thanks to"), standing)


def _draw_own(screen: Screen, box: Box, standing: Standing) -> None:
    x, y, width, _ = box
    if not standing.own:
        text = (
            "The board handles no payments. Pay as the sysop says, then press P to record it."
            " Every donor is told how many donations have come in."
            if standing.plea
            else "Your calls are thanks enough."
        )
        for row, line in enumerate(wrap(text, width)):
            screen.write(x, y + row, line, Theme.TEXT)
        return
    for row, donation in enumerate(standing.own[:_OWN_ROWS]):
        screen.write(x, y + row, donation.terms.day, Theme.LABEL)
        screen.write(
            x + 11, y + row, clip(str(money_of(donation.terms)), 14).rjust(14), Theme.STRONG
        )
        pledged = donation.status is Status.PLEDGED
        badge = ("∙ pledged", Theme.HEADING) if pledged else ("√ received", Theme.GOOD)
        screen.write(x + 26, y + row, *badge)
    named = "You are thanked by your handle." if standing.public else "You stay anonymous."
    screen.write(x, y + 3, named, Theme.TEXT)
    if standing.is_donor:
        count = f"{counted(standing.received, 'donation')} so far. Thank you!"
        screen.write(x, y + 4, count, Theme.HEADING)


def _draw_thanks(screen: Screen, box: Box, standing: Standing) -> None:
    if not standing.thanked:
        screen.write(box.x, box.y, "Everyone who calls and plays.", Theme.TEXT)
    for index, donor in enumerate(standing.thanked[: 2 * _NAME_ROWS]):
        x, y = box.x + index % 2 * (_NAME_WIDTH + 2), box.y + index // 2
        screen.write(x, y, "♥", Theme.BAD)
        screen.write(x + 2, y, clip(donor.name, _NAME_WIDTH - 2), Theme.STRONG)
    if (more := len(standing.thanked) - 2 * _NAME_ROWS) > 0:
        screen.write(box.x + 18, box.y + _NAME_ROWS, f" T for {more} more ", Theme.KEY)
