"""The help pages of a raid, the job and the editor. The clock stops while they are open."""

# Colour tags make these lines longer than they look on the screen.

from bbs.ansi import with_legend
from bbs.doors.quake.burglary.rules.check import DEAR_FROM, SECONDS_ALLOWED
from bbs.doors.quake.burglary.view import looks
from bbs.doors.quake.view.sprites import BACKPACK
from bbs.ui import HelpPages, Medium

_LEGEND = {
    **{ware.value: picture for ware, picture in looks.PIECES.items()},
    "box": looks.BOX,
    "out": looks.WAY_OUT,
    "backpack": BACKPACK,
}

_INSIDE = """
<alcove> A box in a dark alcove shows only from the next tile.
<door> Fire at a door from beside it, and eight blows of the axe break it.
<lava> A run stops at lava. Fire across it, and your hook pulls you to the wall.
<watchman> A watchman keeps his post. A bouncer <bouncer> and a captain <captain> give chase.
<backpack> A felled guard leaves his gun, and first aid.
Every box has a bell, which calls the nearest guard.

{C}W A S D{w}       run, until a wall, another direction or {C}Space{w}
{C}Arrows{w}        fire that way, at the nearest guard on that side
{C}I J K L{w}       the same. Firing doesn't stop your run.
{C}1{w} to {C}8{w}, {C}Q E{w}   choose a weapon, or cycle them
{C}M{w}             one step a press, or runs
{C}Esc{w}           pause, or give up. A dropped line pauses too.
"""
_RAID = """
{Y}Find the cashbox, and leave by the front door, in 90 seconds.{w}

Walk onto a box <box> to open it. A decoy looks the same, and is empty.
At 0:50 a tip-off marks the room of the real one with {Y}??{w}.
It is heavy. Green dots lead you back to the front door <out>.
"""
_JOB = """
{Y}Carry all the cash you can out of the front door in 90 seconds.{w}

Every room but the hall has a box <box>, and the farthest hold the most. Walk
onto one to empty it. Money slows you, to half speed at $100, and counts
only once you have taken it to the front door <out>. Make several trips:
what is out stays yours, even if you are cut down.
"""
_EDITOR = f"""
{{Y}}Hide your cashbox <box>, and make it hard to fetch.{{w}} Spent money is safe.

{{C}}1{{w}} to {{C}}8{{w}}      buy a piece. It goes under the cursor, or if that tile is
            taken, to a sensible place. {{C}}9{{w}} buys a room, and {{C}}0{{w}} a front.
{{C}}Arrows{{w}}      move the cursor. So does a click.
{{C}}Enter{{w}}       pick up what is there, or put it down. Moving is free.
{{C}}S{{w}}           spend your money sensibly     {{C}}H{{w}}  hide the box somewhere new
{{C}}T{{w}}           try a raid on your own house  {{C}}B{{w}}  see how 20 burglars fare
{{C}}U{{w}}           undo a move. Nothing is sold back.

The cashbox and a decoy <decoy> can stand in an alcove <alcove>. A raider can't tell
them apart. Each room but the hall takes one guard: <watchman> <bouncer> <captain>.

{{Y}}The check.{{w}} After each change, a burglar who knows the plan must fetch the
box and get out in {SECONDS_ALLOWED} seconds. If he does, the change is paid for and
built. If not, a red mark shows where he failed, and your house stays as
it was until you have mended that. From ${DEAR_FROM:,}, the best burglars must
also get away three times in four without knowing the plan.
"""
_EDITOR_IN_LINES = f"""
Hide your cashbox, and make it hard to fetch. Spent money is safe.

A tile is a column's letter and a row's number. Type row 8 to hear that row, or
look for the whole plan. Type buy wall to have a wall put in a sensible place,
or buy door K13 to choose the tile. Moving is free, as in move H8 L9.

S spends your money sensibly, H hides the box somewhere new, and B says how 20
burglars fare. U undoes a move, but nothing is sold back.

The cashbox and a decoy can stand in an alcove. A raider can't tell them apart.
Each room but the hall takes one guard.

After each change, a burglar who knows the plan must fetch the box and get out
in {SECONDS_ALLOWED} seconds. If he does, the change is paid for and built. If not, you are
told why, and your house stays as it was until you have mended that. From
${DEAR_FROM:,}, the best burglars must also get away three times in four without
knowing the plan.
"""

RAID_HELP = with_legend([_RAID + _INSIDE], _LEGEND.__getitem__)
JOB_HELP = with_legend([_JOB + _INSIDE], _LEGEND.__getitem__)
EDITOR_HELP = HelpPages(
    with_legend([_EDITOR], _LEGEND.__getitem__), {Medium.LINES: [_EDITOR_IN_LINES]}
)
