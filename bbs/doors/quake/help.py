"""The help pages. The match goes on while they are open."""

# Colour tags make these lines longer than they look on the screen.
# ruff: noqa: E501

from bbs.ansi import with_legend
from bbs.doors.quake.maps.map_file import ITEMS
from bbs.doors.quake.rules.numbers import GREEN_ARMOUR, MEGAHEALTH, RED_ARMOUR, YELLOW_ARMOUR
from bbs.doors.quake.view.sprites import TILES, of_item, of_money
from bbs.ui import HelpPages, Medium

_LEGEND = {
    **{name: TILES.sprite(name) for name in TILES},
    **{mark: of_item(item) for mark, item in ITEMS.items()},
    "green": of_item(GREEN_ARMOUR),
    "yellow": of_item(YELLOW_ARMOUR),
    "red": of_item(RED_ARMOUR),
    "mega": of_item(MEGAHEALTH),
    "five": of_money(5),
}

_PAGES = (
    """
{Y}Finish with the most money.{w} Kills score nothing, but the dead drop cash.

{Y}Get it.{w}   Take ammunition <s> or health <H>, even when full. A coin <coin> appears
          there 5 seconds later. Or shoot someone and grab what falls.
{Y}Hide it.{w}  Find a dark alcove <dark> and press {C}9{w} three times: drop your cashbox,
          put in half, put in the rest. Touch the box later to take it back.
{Y}Steal it.{w} Walk onto another player's cashbox <box> and all of it is yours.

{C}W A S D{w}       run, until a wall, another direction or {C}Space{w}, or until you
              let go, on a terminal that tells. Early turns wait for a gap.
{C}Arrows{w}        fire that way, at the nearest enemy on that side
{C}I J K L{w}       the same. Firing doesn't stop your run.
{C}1{w} to {C}8{w}, {C}Q E{w}   choose a weapon, or cycle them
{C}1{w} twice       the hook: fire it at a wall to be pulled there
{C}R{w}             rocket jump: 3 tiles ahead, and it hurts
{C}9{w}             cashbox: drop, half, all, then check what it holds
{C}G{w}             the guide, which says what to do, and dots the way {G}»{w}there{G}«{w}
{C}0{w}  scores     {C}T{w}  talk     {C}~{w}  console     {C}M{w}  one step a press, or runs
A ranked match can earn a medal. The next one is shown beside your score.
Bots go easy on your first three matches, which are unranked. {C}B{w} ends that.
{R}A match doesn't pause while you read this.{w} {C}Ctrl+X{w} leaves it.
""",
    """
<you-east> you    <enemy> an opponent    <friend> a teammate    <box> a cashbox    <high-box> one up high
<five> coins  <coins> $10 or more    <backpack> a backpack    <dark> a dark alcove
<rock> wall   <lava> lava   <chasm> a chasm. Runs stop at an edge; hooks cross.

<h> <H> <mega>     health: 15, 25 and 100
<green> <yellow> <red>     armour: green, yellow and red stop 30%, 60% and 80% of a hit
<s> <n> <r> <c>  shells, nails, rockets, cells. A large box is brighter: <S>
{Cb}x4{w} Quad damage    {Yr}P!{w} Pentagram: no harm    {Wm}°°{w} Ring: unseen    30 s each

 {C}1{w} Axe               breaks into cashboxes, where that rule is on
 {C}2{w} Shotgun           never misses by much, never hurts by much
<3> Super shotgun     murder at arm's length
<4> Nailgun           hold the fire key; run sideways to dodge
<5> Super nailgun     twice the harm for twice the nails
<6> Grenade launcher  bounces, and bursts on a player or in 2.5 seconds
<7> Rocket launcher   lights up dark alcoves; mind the splash
<8> Thunderbolt       nothing lives long within 9 tiles

You see only what is in line of sight; the small map shows only you. A box
in a dark alcove shows from the next tile or by rocket light.
An arrow at the window's edge, as {Wm}▲T{w}, is an opponent in sight beyond it.
""",
    """
{Y}The keys on the status bar{w}
{W}O═╥ silver key{w}  your cashbox is out, with up to half of your money
{Y}O═╥ gold key{w}    it holds more than half. No key: you are carrying it.

{Y}Optional rules{w}, which a host picks in the lobby. {c}temp1{w} is their sum.
{c}128{w} Break in       a box takes 20 axe hits to steal; its owner is warned
{c} 64{w} Drop when hit  lose over a tenth of your health, drop that share of cash
{c} 32{w} Anonymous      nobody is told who the thief was
{c} 16{w} No powerups    $5 and $10 coins replace the Quad and the Pentagram
{c}  8{w} Anti-gravity   a box dropped from the hook stays up; only hooks reach it
{c}  4{w} No hook
{c}  2{w} Team box       one box a team; any member can pick it up and add to it
{c}  1{w} Heavy money    each dollar carried slows you, down to half speed

{Y}Teams{w} score the sum of their members' money, and can't rob each other.
{Y}Deathmatch 3{w} leaves weapons in place, for each player to take once.

{Y}The console{w} opens with {C}~{w} or {C}`{w}. Try {W}cashbox{w}, {W}hook{w}, {W}grq_scores{w} and {W}help{w}.
{W}bind x cashbox{w} puts a command on a key, and your bindings are saved.
""",
)
_IN_LINES = """
The arena is a shooting game in real time, where the richest player wins. Kills
score nothing. Players pick up money, hide it in a cashbox, and steal each
other's boxes.

The arena, its lesson, the practice job and the daily need a screen. Type screen
if you have one. The hiscores can be read in plain text.
"""
PAGES = HelpPages(with_legend(_PAGES, _LEGEND.__getitem__), {Medium.LINES: [_IN_LINES]})
