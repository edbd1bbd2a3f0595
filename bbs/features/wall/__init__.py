"""The one-liner wall."""

from bbs.features.wall import page, sysop
from bbs.sysop.feature import ConsolePage, Feature, MenuEntry

FEATURE = Feature(
    entries=[MenuEntry("o", "One-liners", page.Wall)],
    notices=[page.notices],
    copies=[page.newest],
    console=[ConsolePage(100, "o", "One-liners", "Delete one-liners", sysop.weed_wall)],
    commands=[sysop.wall],
)
