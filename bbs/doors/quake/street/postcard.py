"""The street on the site: the richest houses, and the latest raids."""

from collections.abc import Sequence

from bbs.ansi import Screen
from bbs.doors.kit import Postcard
from bbs.doors.quake.burglary import FRONTS
from bbs.doors.quake.street import picture
from bbs.doors.quake.street.house import Street
from bbs.doors.quake.street.scene import Lot, Report, Scene, look, named
from bbs.ui import Column, DataTable, Link, Paragraph, Section, TableRow

ROWS_OF_HOUSES = 2
RAIDS_SHOWN = 10

_INVITATION = (
    "Medals pay money, money builds a house, and once a day you may break into a neighbour's. ",
    Link("Call the board", "/"),
    " and press K to move in.",
)


def postcard(street: Street) -> Postcard:
    """It gives no hiding place away, and no replay."""
    scene = look(None, street)
    firsts = range(0, max(1, len(scene.lots)), picture.LOTS_IN_VIEW)[:ROWS_OF_HOUSES]
    screen = Screen(picture.LOT_WIDTH * picture.LOTS_IN_VIEW, picture.HEIGHT * len(firsts))
    for row, first in enumerate(firsts):
        screen.paste(picture.draw(scene.lots, first), 0, row * picture.HEIGHT)
    raids = [Paragraph(_told(each)) for each in _latest_raids(scene)]
    content = [
        Paragraph(_INVITATION),
        Section("Who lives here", [directory(scene.lots)]),
        Section("The latest raids", raids or [Paragraph("All is quiet, so far.")]),
    ]
    return Postcard(screen, described(scene.lots[: len(firsts) * picture.LOTS_IN_VIEW]), content)


def described(lots: Sequence[Lot]) -> str:
    """The words that stand for a picture of these."""
    houses = "; ".join(lot.title for lot in lots) or "empty plots"
    return f"The street at night: {houses}."


def directory(lots: Sequence[Lot]) -> DataTable:
    """Every house, the richest first."""
    columns = (
        Column("Owner"),
        Column("House"),
        Column("Worth", right=True),
        Column("Trophies", right=True),
    )
    rows = [
        TableRow(
            [
                named(lot.name, lot.is_bot),
                FRONTS[lot.front],
                f"${max(0, lot.wealth):,}",
                str(lot.trophies),
            ]
        )
        for lot in sorted(lots, key=lambda lot: -lot.wealth)
    ]
    return DataTable(columns, rows, "Nobody has moved in yet.")


def _latest_raids(scene: Scene) -> list[Report]:
    reports = {each.raid.replay: each for lot in scene.lots for each in lot.reports}
    return [reports[number] for number in sorted(reports, reverse=True)[:RAIDS_SHOWN]]


def _told(report: Report) -> str:
    day = report.raid.day
    where = f"{day.day} {day:%b}, at {report.owner}'s"
    return f"{where}: {report.raider} {report.outcome}. {report.story}"
