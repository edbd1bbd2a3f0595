"""How Digibot presents itself to the board."""

from bbs.doors.digibot.feats import BADGES
from bbs.doors.digibot.help import PAGES
from bbs.doors.digibot.house import HOUSE, bot_track
from bbs.doors.digibot.modes.challenges import play_daily, play_duel
from bbs.doors.digibot.modes.making import make_track, upload_track
from bbs.doors.digibot.modes.playing import play_any, play_next
from bbs.doors.digibot.sounds import TITLE
from bbs.doors.digibot.table import SHORTEST, TOTAL
from bbs.doors.digibot.uploads import TRACKS
from bbs.doors.digibot.view.tiles import ART
from bbs.doors.kit import Daily, Door, Duel, Mode

DOOR = Door(
    name="digibot",
    title="Digibot",
    blurb="Learn to program a little robot",
    credit="After Digibot, by Bjarne Fich",
    art=ART / "title.pic",
    tune=TITLE,
    help=PAGES,
    position=5,
    play=play_next,
    modes=(
        Mode("T", "tracks", play_any),
        Mode("M", "make", make_track, watchable=False),
        Mode("U", "upload", upload_track, watchable=False),
    ),
    tables=(SHORTEST, TOTAL),
    daily=Daily(SHORTEST, play_daily, house=bot_track),
    duels=(Duel(SHORTEST, play_duel),),
    house=HOUSE,
    badges=BADGES,
    uploads=(TRACKS,),
)
