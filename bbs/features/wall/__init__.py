"""The one-liner wall."""

from bbs.board.call.menu_extras import Gossip
from bbs.features.wall import page, sysop
from bbs.sysop.feature import ConsolePage, Feature, MenuEntry

FEATURE = Feature(
    entries=[MenuEntry("o", "One-liners", page.Wall)],
    copies=[page.newest],
    console=[ConsolePage(100, "o", "One-liners", "Delete one-liners", sysop.weed_wall)],
    commands=[sysop.wall],
    start=lambda board: board.parts[Gossip].append(page.gossip),
)
