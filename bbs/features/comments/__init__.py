"""Private comments to the sysop."""

from bbs.features.comments import page, sysop
from bbs.store.community.comments import count_waiting
from bbs.sysop.feature import ConsolePage, Feature, MenuEntry

FEATURE = Feature(
    entries=[MenuEntry("c", "Comment to sysop", page.CommentForm)],
    console=[
        ConsolePage(
            50, "c", "Comments", "Answer callers", sysop.read_comments, count_waiting, "comment"
        )
    ],
    commands=[sysop.comments],
)
