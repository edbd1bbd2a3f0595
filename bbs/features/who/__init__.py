"""Who's on: watching, paging and muting other callers."""

from bbs.features.who.page import WhoIsOn
from bbs.sysop.feature import Feature, MenuEntry

FEATURE = Feature(entries=[MenuEntry("w", "Who's on", WhoIsOn)])
