"""The help pages."""

FARMING = """
{w}You are Farmer McOwen: once a homesteader, then a zombie, and now, thanks to
{w}witness protection, an Iowan. Make all the money you can by Summer 2000.

{Y}One job a season.{w} Press its letter and then a quad, {C}1{w} to {C}4{w}, or click.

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

NEWCOMERS = """
{W}Homestead's fights, and the drill from its second wave, bring worse.

  {kw}╒╕{w}  {Y}A bucket head.{w} The first shot only knocks the bucket off.

  {Yy}»«{w}  {Y}A runner.{w} It comes at you much faster than the rest.

  {Wc}°°{w}  {Y}A spitter.{w} It stays where it rose, so you must go and line up on it.
      It spits at where you stand. {G}(){w} marks where that will land in two
      seconds, and then the {Gg}≈≈{w} slime kills for two more.

{W}Every eighth head drops something. Step on it within 15 seconds.

  {Y}≡≡{w}  {Y}Shells.{w} For 12 seconds you fire three ways at once.

  {R}█*{w}  {Y}Dynamite.{w} It goes off at once, and clears nine cells all round.

  {W}Ω {w}  {Y}A horseshoe.{w} It saves your life once, in this fight.

If your terminal draws sprites, the panel beside the yard names them.
"""

HOMESTEAD = (
    """
{Y}Homestead{w} ({C}S{w} on the title screen) is 25 years, in about 20 minutes.
Your score is its {W}worth{w}: your money, and half the cost of all you buy.

{Y}Two jobs a season.{w} Press a quad, {C}1{w} to {C}4{w}, and then a letter from its card:
{W}sow{w} a crop, {W}manure{w} bare ground, or {W}reap{w} what is ripe. {C}Space{w} skips the rest.

{c}            Sow in                 Seasons  Soil  Loves  Hates
  {Y}Wheat{w}     Autumn Winter Spring      3      -10  frost  wet
  {G}Corn{w}      Spring Summer             2      -20  wet    dry, frost
  {M}Beans{w}     Spring Summer Autumn      1      +15  wet    frost
  {R}Pumpkins{w}  Summer Autumn             2      -25  dry    wet, frost

{Y}Soil{w} sets how many bushels a sowing starts with. Harvests change it, and
manure adds 30.

{Y}Weather{w} acts on a crop in each season that it grows, from the one in which
you sow it. What it loves adds 30%, and what it hates takes half.

{Y}The almanac{w} is right six times in seven. It gives the weather, and the crop
whose price will jump {G}▲{w} by 70% or drop {R}▼{w} by 40% for that one season.
""",
    """
{Y}Prices{w} wander, and sag for a year or so under whatever you sell, so grow
more than one thing. A ripe crop can wait for a better price, but loses a
tenth each season.

{Y}The store{w} ({C}S{w}) takes no job. Everything comes in two grades.

  {W}Scarecrow{w}  Crows take less. Some counties have far more of them.
  {W}Fences{w}     A raid tramples less of every crop.
  {W}Silo{w}       Reap into it with {C}K{w}, and sell from it with {C}T{w} when you like.
  {W}Guns{w}       You fire three ways, and each head earns a bigger bounty.
  {W}Windmill{w}   Hated weather does less harm.
  {W}Tractor{w}    Soil can be made richer than 100.

{Y}Zombies{w} raid when their bar is full, and it fills faster as you get richer.
They trample half of every crop, and then you fight. Win, and you are paid
for each head. Lose, and one quad's crop is gone and part of it is fouled.

Each job is saved. {C}Ctrl+X{w} leaves the homestead for another day, and {C}E{w}
sells it for good. Crops that are still in the ground count for nothing.
""",
)
