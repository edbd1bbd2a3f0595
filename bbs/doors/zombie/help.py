"""The help pages."""

FARMING = """
{w}You are Farmer McOwen: once a homesteader, then a zombie, and now, thanks to
{w}witness protection, an Iowan. Make all the money you can by Summer 2000.

{Y}One job a season.{w} Press its letter and then a quad, {C}1{w} to {C}4{w}. Type ahead.

  {C}A{W} Plow{w}  {y}▒┐▒{w} unbroken ground or {y}▒{Y}╨{y}▒{w} stubble becomes {Yy}≈≈≈{w} plowed
  {C}B{W} Seed{w}  {Yy}≈≈≈{w} plowed ground gets {Gy}v"v{w} seedlings, which ripen as Spring ends
  {C}C{W} Reap{w}  {g}♣♠♣{w} crops pay $1 each, and will keep until you come for them
  {C}D{W} Hire{w}  a farmhand for $250, up to four
  {C}E{W} Quit{w}  ends this farm for good, with its summary and its score

{Y}Luck.{w} Drought, birds, insects and tax set you back. Tractors, self-sown
seed, rain, windfalls and free hands help. Each hand you keep shrinks the
bad luck and swells the good.

{Y}Zombies{w} come a few times a century, and your newest hand goes out to fight.
Lose, and the hand is buried and part of one quad is {Mm}x§x{w} fouled for good.
With no hands McOwen goes himself. He gets over dying, but by then they
have fouled all four quads.

The farm is saved every season. {C}Ctrl+X{w} leaves it until your next visit.
"""

FIGHTING = """
{Y}You fire the way you step.{w} A press is one step and a held key runs.
Standing still fires nothing. The beam goes all the way to the fence.

     {C}W E R{w}       {C}7 8 9{w}
     {C}S {Wr}☻{C} D{w}   or  {C}4 {Wr}☻{C} 6{w}   or the arrows
     {C}Z X C{w}       {C}1 2 3{w}

  {kg}òó{w}  A zombie. Only a shot to the {G}head{w} stops it, and any part of it kills.
  {ky}╢╟{w}  Left headless, the body {K}╢╟{w} is harmless, and soon crumbles.

  {Ym}òó{w}  A floating head. Shoot those too.

  {Cb}##{w}  Barriers and the fence are live. A shot clears a barrier, but you
      step before you fire, so never step at one that is next to you.

Zombies line up with you and then come straight on, which is your moment.
They get fewer and faster, and the last one runs as fast as you do. Shoot
it and the fight is won. Leaving only pauses a fight.

{Y}Zombie drill{w} is the fight alone: one life, and each wave faster. A head
scores 10 and a cleared wave 250, both times the wave's number.
"""
