"""The pages that `?` and F1 open."""

from bbs.ansi import with_legend
from bbs.doors.rush_hour.maps.plan import Heading
from bbs.doors.rush_hour.view.palette import LIVERIES, THROUGH_TRAFFIC
from bbs.doors.rush_hour.view.vehicles import AMBULANCE, TILES, TRUCK, WRECK, car, small_car
from bbs.ui import HelpPages, Medium

_LEGEND = {
    "kodak": car("K", LIVERIES[3], Heading.EAST)[0],
    "ibm": car("I", LIVERIES[2], Heading.EAST)[0],
    "waiting": car("E", THROUGH_TRAFFIC, Heading.EAST)[1],
    "stop": TILES.sprite("stop-west"),
    "single": small_car(Heading.EAST)[0],
    "truck": TRUCK,
    "wreck": WRECK,
    "ambulance": AMBULANCE[0],
}

_PAGES = (
    """
{Y}You run the traffic lights from 7:00 to 9:01.{w} Cars wear a letter: <kodak> is
bound for Kodak, <ibm> for IBM, and so on; {W}N S E W{w} are only passing through.
A car that has to wait turns to <waiting>, and waiting costs points. {Y}Score low.{w}
  {C}1 2 3 4 5{w}   Turn a light on, or change it; or click. {Gb}◄{Yb}1{Gb}►{w} is green across,
              {Gb}▲{Yb}1{Gb}▼{w} up and down. <stop> stops a lane, and {Wr} 7{w} is its queue.
  {C}Space{w}       Control panel: timers, honking, lights off, new game
  {C}Arrows{w}      Drive the tow truck <truck> over streets and open ground
  {C}A S W Z{w}     Tow the car left of it, right of it, above it, below it
  {C}F2{w} or {C}D{w}     Score and density graph        {C}F3{w} or {C}H{w}   Top 15
  {C}F4{w} or {C}V{w}     Redirect an entry port         {C}Esc{w}       Pause
  {C}+ -{w}         Run at 1x, 2x or 4x            {C}Ctrl+X{w}    Save and leave

  {W}7:30{w}  Traffic is heavy, and a crossing with no light can lock solid.
  {W}7:41{w}  Any light still off is turned on for you.
  {W}8:01{w}  {R}The timers fail.{w} Change a light or two every second from here on.
        {Ym}W1 SURGE{w} is a port that needs most of the green for a while.
  {W}8:46{w}  Lights may go off: {C}Space{w}, {C}L{w}. Wait for the queues to go, but
        not for long: from 8:50 walkers stop the cars at working lights.
  {W}9:01{w}  You win with at most {G}4{w} cars waiting and {G}20{w} on screen.
{Wr}W1:12!{w} means cars are backed up outside a port. {R}More than 45, and you lose.{w}
{Y}Peak{w} and the daily challenge have rules of their own, on the next page.
""",
    """
{Y}Peak{w} is {C}K{w} on the title screen, and the daily challenge. It takes five
minutes, and {Y}the highest score wins.{w} Timers look after single cars <single>.
{Y}You wave the bunches <kodak><kodak><kodak><kodak> through.{w} Dots lead each to its next light:

  {R}x x x{w}  Red. Press the light's number, {C}1{w} to {C}5{w}: it changes, and holds {kw}6s{w}.
  {Y}o o o{w}  Green, but not for long enough. Press twice to hold it.
  {G}■ ■ ■{w}  Green until the last car is through. Look elsewhere.
Once a bunch is at the light, its {Wr}x x{w} or {Y}o o{w} is over the light's number.

Each light that a whole bunch passes pays {G}its cars times the multiplier{w}.
Three in a row raise that, up to {Ym} x5 {w}. A bunch that waits over a second at
red lowers it. When two meet, save the longer.

{Yr}JAM!{w}        This light is the cause of a jam. Change it.
{Wb}N1 ++{w} <ambulance>    An ambulance: {G}60{w} times the multiplier, less for each stop.
{Ym}!!{w} then <wreck>  A wreck: {G}30{w} times the multiplier. Drive the truck <truck> next to
            it with the {C}arrows{w}, and tow it with {C}A S W{w} or {C}Z{w}.

A car that arrives is {G}+1{w}, and lasting until 8:30 {G}+100{w}. Waiting cars cost a
little, and other tows {R}20{w}. More than 45 cars outside a port ends it early.
Twice the clock stops, and you choose an improvement for the rest of it.
""",
    """
{Y}Keys in Peak{w}
  {C}1 2 3 4 5{w}   Change a light and hold it; or click its crossing
  {C}Arrows{w}      Drive the tow truck <truck>. Park it on the grass.
  {C}A S W Z{w}     Tow what is left of it, right of it, above it, below it
  {C}F2{w} or {C}D{w}     The score so far               {C}Esc{w}       Pause
  {C}+ -{w}         Run at 1x, 2x or 4x            {C}Ctrl+X{w}    Save and leave

{Y}The daily challenge{w} is Peak on one of five maps, with one of these twists.
  {W}Parade{w}         24 floats outlast a hold. Press twice to renew it.
  {W}Stuck lights{w}   Two lights marked {Wm}stuck{w} change only for your keys.
  {W}Sirens{w}         Ten ambulances, and no wrecks.
  {W}Fog{w}            You see only the last six cars' lengths before a light.
  {W}Trains{w}         A train closes the street at the ╪╪ for 6 seconds in 37.
  {W}Crossed wires{w}  {Wm}3=5{w} means that either key changes both of those lights.
  {W}Black ice{w}      Five wrecks, and one ambulance.
  {W}Hotheads{w}       Bunches wait half as long at red.

The top row says how many more points the next medal takes.
""",
    """
{Y}The score in a Game{w}
Every game minute adds a point for each ten cars waiting, on the streets or
outside a port. Every car towed adds 20. Only a game that you win is ranked.
{G}silver≤55{w} on the top row is the best medal still in reach, and its limit.

{Y}An easy first hour{w}
Press {C}Space{w}, then {C}C{w}, and type {C}5 Enter 6 Enter 7 Enter 8 Enter 9 Enter{w}. The
lights now change by themselves, every 5 to 9 game seconds. {C}Enter{w} goes back.
{C}+{w} hurries the clock along, and {C}-{w} slows it again before 8:01.

{Y}Last resorts{w}
Four cars that each wait for the next are in gridlock, and only the tow
truck can part them. Drive it next to one, and tow that car away.
Redirection sends one port's new cars to another for the rest of the game.

{Y}Practice{w}
Nothing counts, nothing fails, and the lights go off whenever you like. On
the control panel {C}P{w} alters the ten probability vectors, one of which says
how many cars arrive each game second, and {C}A{w} closes ports and destinations.
{C}G{w} starts a Game, and {C}Q{w} on the streets ends Practice.
""",
    """
{Y}More maps{w}
{C}M{w} on the title screen lists the maps, members' own among them. Each has its
own top 15 and keeps its own saved game. {C}E{w} opens the editor to make one.

{Y}The city{w}
{C}C{w} on the title screen joins four maps into one rush hour. A car that leaves
one map drives on to the next, and so does a jam.

  {C}I J K L{w}     Scroll to the map above, left, below or right
  {C}Tab{w}         Zoom out to see where traffic is building, and back in
  {C}1 2 3 4 5{w}   Work the lights of the map in view

The lights start on, with 8-second timers. At 8:01 those fail on the map in
view, so the lights that you can see are always yours. Timers can't cope
with a surge: zoom out, find it, and go and give it the green.

Each map has a tow truck of its own. At 9:01 the city may have 16 cars
waiting and 80 on its streets. {C}Space L A Enter{w} turns off all its lights.
""",
)
_IN_LINES = """
You run a town's traffic lights through its morning rush, in real time, and
keep the cars from waiting.

Every way to play needs a screen, and so do the daily and the editor. Type
screen if you have one. The hiscores can be read in plain text.
"""
HELP = HelpPages(with_legend(_PAGES, _LEGEND.__getitem__), {Medium.LINES: [_IN_LINES]})
PEAK_HELP = HELP[1:3]

EDITOR_HELP = (
    """
{Y}Pens.{w} Press a pen's key, draw with the arrows, and lift it with {C}Space{w}.
  {C}S{w}  street       {C}O{w}  one-way street, the way you draw it       {C}X{w}  eraser
  {C}W{w}  water        {C}H{w}  houses        {C}F{w}  forest
Streets that cross or turn make a junction. Over water they make a bridge.
A click moves the cursor, and draws if a pen is down. A right click erases.

{Y}At the cursor{w}
  {C}1{w}-{C}5{w}  Put that light on a junction, or take it off
  {C}P{w}    Entry port, on an edge. Again: a busy port, with three times the cars
  {C}B{w}    Business: name it, stretch it with the arrows, and press {C}Enter{w}
  {C}G{w}    Gather a crowd in this business, to leave all at once
  {C}L{w}    Label, such as a street's name           {C}Del{w}  Erase this tile

{Y}The whole map{w}
  {C}T{w}  Traffic schedule       {C}R{w}  Run it in Practice; {C}Q{w} comes back
  {C}C{w}  Check it, and let the bot play       {C}U{w}  Undo       {C}Q{w}  Leave
  {C}M{w}  Menu: title, submit to the sysop, start from a stock map, upload

{Y}A sound map{w} has a port and a light. Every street ends at an edge, a junction
or a business, and every business has a street beside it. Cars find their
own routes, and a bigger business draws more of them. Your draft is kept.
""",
)
