"""What the donations page holds."""

from functools import cache
from itertools import zip_longest
from pathlib import Path

from bbs.ansi import Box, Screen, wrap
from bbs.ansi.art.files import load_art
from bbs.features.donations.ledger import Standing, money_of
from bbs.store.community.donations import Donation, Status
from bbs.text import counted
from bbs.text.money import Money
from bbs.ui import (
    Column,
    Content,
    DataTable,
    Handle,
    Paragraph,
    Picture,
    Section,
    Styled,
    TableRow,
    Tone,
    Words,
)

PLEA_WIDTH = 76
PLEA_ROWS = 6

_BANNER = Box(0, 0, 80, 7)
_PLEA = Box(0, 7, 80, 9)
_OWN = Box(0, 16, 40, 7)
_THANKS = Box(40, 16, 40, 7)
_OWN_ROWS = 3
_NAMES_SHOWN = 8


@cache
def _banner() -> Screen:
    return load_art(Path(__file__).with_name("banner.pic"))


def plea_lines(standing: Standing) -> list[str]:
    """The sysop's plea, wrapped to its panel."""
    return wrap(standing.plea, PLEA_WIDTH)


def content(standing: Standing, sysop: str, suggested: Money, top: int) -> Content:
    """`top` is how far the plea has scrolled."""
    return [
        Picture("Donations", _banner(), _BANNER),
        _plea(standing, f"{sysop} writes", suggested, top),
        _own(standing),
        _thanks(standing),
    ]


def _plea(standing: Standing, title: str, suggested: Money, top: int) -> Section:
    if standing.plea:
        plea = Paragraph(standing.plea, Tone.STRONG, look="typed")
        footer = Styled(f"Suggested: {suggested}", Tone.GOOD)
        return Section(title, [plea], box=_PLEA, top=top, footer=footer)
    instead = "\nIf you would like to say thank you, send a postcard: P on the main menu."
    blocks = [
        Paragraph("\n\nNo donations are being taken.", Tone.STRONG, centred=True),
        Paragraph(instead, centred=True),
    ]
    return Section(title, blocks, box=_PLEA)


def _own(standing: Standing) -> Section:
    if not standing.own:
        text = "Your calls are thanks enough."
        if standing.plea:
            text = (
                "The board handles no payments. Pay as the sysop says, then press P to record it."
                " Every donor is told how many donations have come in."
            )
        return Section("From you", [Paragraph(text)], box=_OWN)
    named = "You are thanked by your handle." if standing.public else "You stay anonymous."
    columns = Column(width=10), Column(right=True), Column(width=10)
    table = DataTable(columns, [_gift(each) for each in standing.own[:_OWN_ROWS]])
    count = f"{counted(standing.received, 'donation')} so far. Thank you!"
    footer = Styled(count, Tone.HEADING) if standing.is_donor else ""
    return Section("From you", [Paragraph(named), table], box=_OWN, footer=footer)


def _gift(donation: Donation) -> TableRow:
    state = Styled("√ received", Tone.GOOD)
    if donation.status is Status.PLEDGED:
        state = Styled("∙ pledged", Tone.HEADING)
    day = Styled(donation.terms.day, Tone.LABEL)
    return TableRow([day, str(money_of(donation.terms)), state], Tone.STRONG)


def _thanks(standing: Standing) -> Section:
    if not standing.thanked:
        return Section("With thanks to", [Paragraph("Everyone who calls and plays.")], box=_THANKS)
    names: list[Words] = [
        (Styled("♥ ", Tone.BAD), Handle(donor.name) if donor.user_id else donor.name)
        for donor in standing.thanked[:_NAMES_SHOWN]
    ]
    pairs = zip_longest(names[::2], names[1::2], fillvalue="")
    table = DataTable([Column(width=18), Column()], [TableRow(pair, Tone.STRONG) for pair in pairs])
    more = len(standing.thanked) - _NAMES_SHOWN
    footer = Styled(f"T for {more} more", Tone.KEY) if more > 0 else ""
    return Section("With thanks to", [table], box=_THANKS, footer=footer)
