"""The pages that `?` and F1 open."""

HELP = (
    """
{Y}You run the traffic lights from 7:00 to 9:01.{w} Each letter is a car. {Y}K►{w} is
bound for Kodak, {B}I►{w} for IBM, and so on; {W}N S E W{w} are only passing through.
A car that has to wait turns to {kw}E►{w}, and waiting costs points. {Y}Score low.{w}

  {C}1 2 3 4 5{w}   Turn a light on, or change it. {Gb}◄{Yb}1{Gb}►{w} lets cars go across,
              {Gb}▲{Yb}1{Gb}▼{w} up and down. Red double lines bar the other way.
  {C}Space{w}       Control panel: timers, honking, lights off, new game
  {C}Arrows{w}      Drive the tow truck {Yr}T{Wr}¬{w} over streets and open ground
  {C}A S W Z{w}     Tow the car left of it, right of it, above it, below it
  {C}F2{w} or {C}D{w}     Score and density graph        {C}F3{w} or {C}H{w}   Top 15
  {C}F4{w} or {C}V{w}     Redirect an entry port         {C}Esc{w}       Pause
  {C}+ -{w}         Run at 1x, 2x or 4x            {C}Ctrl+X{w}    Save and leave

  {W}7:30{w}  Traffic is heavy, and a crossing with no light can lock solid.
  {W}7:41{w}  Any light still off is turned on for you.
  {W}8:01{w}  {R}The timers fail.{w} Change a light or two every second from here on.
  {W}8:46{w}  Traffic thins, and you may turn lights off: {C}Space{w}, then {C}L{w}.
  {W}9:01{w}  You win with at most {G}4{w} cars waiting and {G}20{w} on screen.

{Wr}W1:12!{w} means cars are backed up outside a port. {R}More than 45, and you lose.{w}
""",
    """
{Y}The score{w}
Every game minute adds a point for each ten cars waiting, on the streets or
outside a port. Every car towed adds 20. Only a game that you win is ranked.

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

EDITOR_HELP = (
    """
{Y}Pens.{w} Press a pen's key, draw with the arrows, and lift it with {C}Space{w}.
  {C}S{w}  street       {C}O{w}  one-way street, the way you draw it       {C}X{w}  eraser
  {C}W{w}  water        {C}H{w}  houses        {C}F{w}  forest
Streets that cross or turn make a junction. Over water they make a bridge.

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
