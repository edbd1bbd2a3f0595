"""Postcards: where callers are, how far that is from the board, and the wall they hang on."""

from bbs.features.postcards import commands, console, page, story
from bbs.features.postcards.atlas.places import home_of
from bbs.store.community.postcards import count_waiting
from bbs.sysop.feature import ConsolePage, Feature, MenuEntry

FEATURE = Feature(
    entries=[MenuEntry("p", "Postcards", page.Wall)],
    console=[
        ConsolePage(
            60, "p", "Postcards", "Review postcards", console.review, count_waiting, "postcard"
        )
    ],
    commands=[commands.postcards],
    stories=[story.farthest_cards],
    check=home_of,
)
