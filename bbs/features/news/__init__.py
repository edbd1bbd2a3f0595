"""The sysop's news, the board's letters to a member, and the pages of this call."""

from bbs.features.news import page, sysop
from bbs.sysop.feature import ConsolePage, Feature, MenuEntry

FEATURE = Feature(
    entries=[MenuEntry("n", "", page.News)],
    notices=[page.notices],
    copies=[page.latest],
    console=[ConsolePage(90, "n", "News", "Write the news", lambda s: sysop.NewsForm(s, s.node))],
    commands=[sysop.news],
)
