"""How Digibot presents itself to the board."""

from pathlib import Path

from bbs.doors.digibot.help import PAGES
from bbs.doors.digibot.modes.making import make_track, upload_track
from bbs.doors.digibot.modes.playing import play_any, play_daily, play_next
from bbs.doors.digibot.table import SHORTEST
from bbs.doors.digibot.uploads import TRACKS
from bbs.doors.kit import Daily, Door, Mode

DOOR = Door(
    name="digibot",
    title="Digibot",
    blurb="Learn to program a little robot",
    credit="After Digibot, by Bjarne Fich",
    art=Path(__file__).parent / "title.pic",
    help=PAGES,
    position=5,
    play=play_next,
    modes=(
        Mode("T", "tracks", play_any),
        Mode("M", "make", make_track, watchable=False),
        Mode("U", "upload", upload_track, watchable=False),
    ),
    tables=(SHORTEST,),
    daily=Daily(SHORTEST, play_daily),
    uploads=(TRACKS,),
)
