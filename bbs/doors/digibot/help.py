"""The help pages, of which the workbench's menu shows the language card and the legend."""

from bbs.doors.digibot.view.tiles import Size, Tile, tile_markup
from bbs.doors.digibot.words import help as in_words
from bbs.ui import HelpPages, Medium

KEYS = """
{W}Digibot does exactly what it is told. Your job is to tell it.
Write a {Y}program{w}, a list of orders, that takes the robot to the chequered
flag. You need never have programmed: each track starts with a short lesson.

The best program has the fewest {Y}statements{w}, then the fewest {Y}steps{w}. Match a
track's {Y}par{w} for gold and 100 points on your campaign total; a longer program
may still earn silver or bronze. Stuck? The menu has three hints, but a try
with a hint stays off the tables. Tracks 26 to 40 are for masters.

On the {Y}daily track{w}, a chalk line shows the route. Writing it out step by
step earns no medal. Test runs are free: your try is what you hand in.

{Y}At the workbench
{C}F5{w} or {C}Ctrl+R{w}   run, or pause           {C}Ctrl+Z{w}   undo
{C}F8{w} or {C}Ctrl+T{w}   do one step             {C}Ctrl+Y{w}   redo
{C}F6{w} or {C}Ctrl+F{w}   change speed            {C}Ctrl+K{w}   delete the line
{C}F1{w} or {C}Esc{w}      the menu                {C}Insert{w}   overwrite, or insert

Arrows, Home, End, PgUp and PgDn move. You can paste. Programs are saved.
{Y}While the robot runs
{C}Space{w} pauses, {C}Enter{w} does one step, {C}+{w} and {C}-{w} change speed, {C}Esc{w} stops.
"""

LANGUAGE = """
{Y}Moves
{G}forward  forward {C}3{w}       one square ahead, or several; pushes a box
{G}back     back {C}3{w}          the same in reverse, but never pushes
{G}left     right{w}           a quarter turn, on the spot
{Y}Blocks
{Y}repeat {C}4{w} ... {Y}end{w}         do the lines in between that many times
{Y}while {M}TEST{w} ... {Y}end{w}       do them for as long as the answer is yes
{Y}if {M}TEST{w} ... {Y}end{w}          do them only if the answer is yes
{Y}if {M}TEST{w} .. {Y}else{w} .. {Y}end{w}   do the first lot if yes, and the second if no
{Y}to {W}NAME{w} ... {Y}end{w}          teach a new word; then {W}NAME{w} does those lines
{Y}Tests{w}                    {Y}not{w} before a test turns its answer round
{M}wall  door  box  hole{w}    is that just ahead? (the edge is a wall)
{M}clear{w}                    is none of those four ahead?
{M}stone  flag{w}              is the robot standing on one?

A new line or {W};{w} ends a statement. {c}# starts a comment.{w} Capitals don't matter.
{Y}else{w} and {Y}end{w} are free; all else counts as one statement, up to 200.
Each turn, and each square moved or tried, is a step. Numbers are 1 to 999.

A run fails past 10,000 steps, past 100,000 statements and tests, or when
calls nest more than 100 deep.
"""

MAKING = """
{W}Members can make tracks for everybody to play.

{Y}Draw one{w} with {C}M{w} on the title screen. Move with arrows or clicks, and press a
square's letter to put it down. {C}Tab{w} lowers the pen, which draws as you move.
A digit renumbers a flag, stone or door: 0 to 4 have colours, and 5 to 9
look alike to players. {C}Enter{w} lets you solve your track, and then sends it.

{Y}Or write a file{w} like this one, and paste or send it with {C}U{w}:

{c}Title:{W} Side step                    {C}--{w} floor    {C}XX{w} wall
{c}Description:{W} Go round the hole.     {C}<>{w} hole     {C}BB{w} box
{c}Start:{W} 0,0 S                        {C}F1{w} to {C}F4{w} flags, {C}FE{w} the end flag
{W}| -- | <> | FE |                    {C}A0{w} to {C}A9{w} stones
{W}| -- | -- | -- |                    {C}D0{w} to {C}D9{w} their doors
{W}| XX | XX | XX |
{c}Solution:{w}                           The start is column, row from 0,0
{W}forward; left; forward 2{w}            at the top left, then N, S, E or W.
{W}left; forward{w}                       Tracks are 3x3 to 24x18 squares.

The sysop looks at each track. Once approved, it appears under your name.
"""

_SQUARES = (
    (Tile.ROBOT, "►", "Digibot", "faces the way that its arrows point.",
     "Left and right are its own, and not yours."),
    (Tile.GOAL, "", "The end flag", "finishes the track,",
     "as long as every numbered flag has been taken."),
    (Tile.FLAG, "1", "Numbered flags", "are taken in rising order.",
     "Entering one out of turn does nothing."),
    (Tile.WALL, "", "Walls", "block, and so does the track's edge.",
     "A bump is harmless, but counts as a step."),
    (Tile.HOLE, "", "Holes", "end the run.", "A box that is pushed into one fills it."),
    (Tile.BOX, "", "Boxes", "are pushed by going forward, one at a time,",
     "unless a wall, a closed door or a box is behind."),
    (Tile.STONE, "1", "Stones", "open all the doors with their number, for good,",
     "when the robot or a box enters them."),
    (Tile.DOOR, "1", "Doors", "block until they are opened.", ""),
    (Tile.STONE, "?", "Unmarked stones", "and doors pair up too, but all look alike.",
     "You have to find out which opens which."),
)  # fmt: skip


def _legend() -> str:
    lines = []
    for index, (which, mark, name, first, second) in enumerate(_SQUARES):
        # Staggered, because there is no room for a line between one picture and the next.
        left, right = ("     ", "  ") if index % 2 else ("", "       ")
        top, bottom = (f"{left}{row}{{w}}{right}" for row in tile_markup(Size.MEDIUM, which, mark))
        lines += [f"{top}{{Y}}{name}{{w}} {first}", bottom + second]
    return "\n".join(["{w}", *lines])


def _legend_in_words() -> str:
    """The robot's entry is about its picture."""
    entries = (each[2:] for each in _SQUARES if each[0] is not Tile.ROBOT)
    return "\n\n".join(" ".join(entry).rstrip() for entry in entries)


LEGEND = _legend()
_TOLD_LEGEND = _legend_in_words()
LANGUAGE_CARD = HelpPages((LANGUAGE,), {Medium.LINES: (in_words.LANGUAGE,)})
LEGEND_CARD = HelpPages((LEGEND,), {Medium.LINES: (_TOLD_LEGEND,)})
PAGES = HelpPages(
    (KEYS, LANGUAGE, LEGEND, MAKING),
    {
        Medium.HTML: (in_words.TAPPING, LANGUAGE, LEGEND, in_words.MAKING),
        Medium.LINES: (in_words.TYPING, in_words.LANGUAGE, _TOLD_LEGEND, in_words.MAKING),
    },
)
EDITOR_PAGES = HelpPages(
    (MAKING, LEGEND, LANGUAGE),
    {
        Medium.HTML: (in_words.MAKING, LEGEND, LANGUAGE),
        Medium.LINES: (in_words.MAKING, _TOLD_LEGEND, in_words.LANGUAGE),
    },
)
