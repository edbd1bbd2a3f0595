"""Worldbar as a door."""

from pathlib import Path

from bbs.doors.kit import Daily, Door, Mode
from bbs.doors.worldbar import feats, sounds
from bbs.doors.worldbar.help import PAGES
from bbs.doors.worldbar.play.by_post import BY_POST
from bbs.doors.worldbar.play.house import HOUSE, play_for_the_house
from bbs.doors.worldbar.play.solo import play_daily, play_opponents
from bbs.doors.worldbar.play.table import MATCHES

DOOR = Door(
    name="worldbar",
    title="Worldbar",
    blurb="Seat the world. Outwit the other waiters",
    credit='After Worldbar by Johan "Dr Beep" Koelman, and Café International',
    art=Path(__file__).with_name("title.pic"),
    tune=sounds.TITLE,
    help=PAGES,
    position=2,
    modes=[Mode("o", "opponents", play_opponents)],
    matches=MATCHES,
    post=BY_POST,
    tables=[feats.BEST_GAME, feats.LADDER],
    daily=Daily(feats.BEST_GAME, play_daily, house=play_for_the_house),
    badges=feats.BADGES,
    house=HOUSE,
)
