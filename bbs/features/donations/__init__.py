"""Donations: the sysop's plea, pledges and thanks. The board handles no payments."""

from bbs.features.donations import commands, console, page, story
from bbs.store.community.donations import count_waiting
from bbs.sysop.feature import ConsolePage, Feature, MenuEntry

FEATURE = Feature(
    entries=[MenuEntry("d", "Donations", page.Donations)],
    console=[
        ConsolePage(
            70, "d", "Donations", "The books and the plea", console.review, count_waiting, "pledge"
        )
    ],
    commands=[commands.donations],
    stories=[story.thanks],
)
