"""The nightly bulletin: it settles the daily challenges, and is published as files too."""

from bbs.features.bulletins import commands, console, job, page
from bbs.store.community.bulletins import newest_day
from bbs.sysop.feature import ConsolePage, Feature, MenuEntry

FEATURE = Feature(
    entries=[MenuEntry("b", "Bulletins", page.bulletins)],
    notices=[page.notices],
    copies=[newest_day],
    console=[ConsolePage(120, "l", "Bulletin", "Run a bulletin", console.run_now)],
    commands=[commands.bulletin],
    nightly=[job.catch_up],
)
