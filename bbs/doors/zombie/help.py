"""The help pages. [NAME] stands for a tile, so that they show what the caller's game will."""

import re
from collections.abc import Callable, Sequence

from bbs.ansi import inline
from bbs.doors.zombie.help_in_words import century, fighting, homestead, lease
from bbs.doors.zombie.view.art import LAND, YARD
from bbs.ui import HelpPages, Medium

_SHEETS = {name: sheet for sheet in (LAND, YARD) for name in sheet}


def _with_tiles(page: str) -> str:
    return re.sub(r"\[([-\w]+)]", lambda tile: inline(_SHEETS[tile[1]].sprite(tile[1])), page)


FARMING = _with_tiles("""
{w}You are Farmer McOwen: once a homesteader, then a zombie, and now, thanks to
{w}witness protection, an Iowan. Make all the money you can by Summer 2000.

{Y}One job a season.{w} Press its letter and then a quad, {C}1{w} to {C}4{w}, or click.

  {C}A{W} Plow{w}  [unbroken-1][unbroken-2] unbroken ground or [stubble][stubble] stubble is plowed
  {C}B{W} Seed{w}  [plowed][plowed] plowed ground gets [seedling-1][seedling-2] seedlings, \
which ripen as Spring ends
  {C}C{W} Reap{w}  [leafy-1][leafy-2] crops pay $1 each, and will keep until you come for them
  {C}D{W} Hire{w}  a farmhand for $250, up to four
  {C}E{W} Quit{w}  ends this farm for good, with its summary and its score

{Y}Luck.{w} Drought, birds, insects and tax set you back. Tractors, self-sown
seed, rain, windfalls and free hands help. Each hand you keep shrinks the
bad luck and swells the good.

{Y}Zombies{w} come a few times a century, and your newest hand goes out to fight.
Lose, and the hand is buried and part of one quad is [fouled-1][fouled-2] fouled for good.
With no hands McOwen goes himself. He gets over dying, but by then they
have fouled all four quads. {C}F{w} leaves a fight to a farmhand, a middling shot.

The farm is saved every season. {C}Ctrl+X{w} leaves it until your next visit.
""")

FIGHTING = _with_tiles("""
{Y}You fire the way you step.{w} A press is one step and a held key runs.
Standing still fires nothing. The beam goes all the way to the fence.

     {C}W E R{w}       {C}7 8 9{w}
     {C}S {Wr}☻{C} D{w}   or  {C}4 {Wr}☻{C} 6{w}   or the arrows
     {C}Z X C{w}       {C}1 2 3{w}

  [head]  A zombie. Only a shot to the {G}head{w} stops it, and any part of it kills.
  [body]  Left headless, the body [headless] is harmless, and soon crumbles.
  [skull]  A floating head. Shoot those too.

  [barrier]  Barriers and the fence are live. A shot clears a barrier, but you
      step before you fire, so never step at one that is next to you.

Zombies line up with you and then come straight on, which is your moment.
They get fewer and faster, and the last one runs as fast as you do. Shoot
it and the fight is won. Leaving only pauses a fight.

{Y}Zombie drill{w} is the fight alone: one life, and each wave faster. A head
scores 10 and a cleared wave 250, both times the wave's number. A {Y}daily
{Y}drill{w} has three lives and three minutes, and each life left scores 500.
""")

NEWCOMERS = _with_tiles("""
{W}Homestead, the dailies and the drill's later waves bring worse.

  [bucket]  {Y}A bucket head.{w} The first shot only knocks the bucket off.

  [runner]  {Y}A runner.{w} It comes at you much faster than the rest.

  [spitter]  {Y}A spitter.{w} It stays where it rose, so you must go and line up on it.
      It spits at where you stand. [mark] marks where that will land in two
      seconds, and then the [slime] slime kills for two more.

{W}Every eighth head drops something. Step on it within 15 seconds.

  [shells]  {Y}Shells.{w} For 12 seconds you fire three ways at once.

  [dynamite]  {Y}Dynamite.{w} It goes off at once, and clears nine cells all round.

  [horseshoe]  {Y}A horseshoe.{w} It saves your life once, in this fight.
""")

HOMESTEAD = (
    """
{Y}Homestead{w} ({C}S{w} on the title screen) is 25 years, in about 15 minutes.
Your score is its {W}worth{w}: your money, and half the cost of all you buy.

{Y}The hands do the chores.{w} They sow, reap and sell by each quad's {W}rotation{w}.
The seasons stop only for a decision: press a letter from the card, or
{C}Enter{w} to leave things be. {C}1{w} to {C}4{w} change a rotation: $100, 7 times at most.

{c}            Sow in                 Seasons  Soil  Loves  Hates
  {Y}Wheat{w}     Autumn Winter Spring      3      -10  frost  wet
  {G}Corn{w}      Spring Summer             2      -20  wet    dry, frost
  {M}Beans{w}     Spring Summer Autumn      1      +15  wet    frost
  {R}Pumpkins{w}  Summer Autumn             2      -25  dry    wet, frost

{Y}Soil{w} sets how many bushels a sowing starts with. Bare ground recovers.
{Y}Weather{w} that a crop loves adds 30% in a season. What it hates takes half.
{Y}Prices{w} sag for a year under whatever you sell, so grow more than one thing.
{Y}The almanac{w} is right six times in seven. It gives the weather, and the crop
whose price will double {G}▲{w} or halve {R}▼{w} for that one season.

{Y}A card's figures{w} are for the day of harvest, if the almanac is right. The
last is the profit for {W}each season{w} in the ground. None counts the soil.
""",
    """
{Y}Visitors{w} make offers, and not all are good. A buyer's contract pays well,
but each bushel short costs $6, so change a rotation first if you must.

{Y}The store{w} ({C}S{w}) is open at every stop. Everything comes in two grades.

  {W}Scarecrow{w}  Crows take less. Some counties have far more of them.
  {W}Fences{w}     A raid tramples less of every crop.
  {W}Silo{w}       The hands keep a crop in it until its price is good.
  {W}Guns{w}       You fire three ways, and each head earns a bigger bounty.
  {W}Windmill{w}   Hated weather does less harm.
  {W}Tractor{w}    Soil can be made richer than 100.

{Y}Zombies{w} raid when their bar is full, and it fills faster as you get richer.
They trample half of every crop, and then you fight. Win, and you are paid
for each head. Lose, and one quad's crop is gone and part of it is fouled.
Each raid is faster, so buy guns. {C}F{w} lets a farmhand fight, for the bounty.

{Y}A daily Homestead{w} is three years, with wilder prices, no store and no raids.

Each decision is saved. {C}Ctrl+X{w} leaves the homestead for another day, and
{C}E{w} sells it for good. Crops that are still growing count for nothing.
""",
)


def _in_every_view(pages: Sequence[str], *topics: Callable[[Medium], list[str]]) -> HelpPages:
    others = {
        medium: [page for topic in topics for page in topic(medium)]
        for medium in (Medium.HTML, Medium.LINES)
    }
    return HelpPages(pages, others)


DOOR_HELP = _in_every_view((FARMING, FIGHTING, *HOMESTEAD, NEWCOMERS), century, homestead, fighting)
CENTURY_HELP = _in_every_view((FARMING, FIGHTING), century, fighting)
INVASION_HELP = _in_every_view((FIGHTING, FARMING), fighting, century)
HOMESTEAD_HELP = _in_every_view((*HOMESTEAD, FIGHTING, NEWCOMERS), homestead, fighting)
LEASE_HELP = _in_every_view((*HOMESTEAD, FIGHTING, NEWCOMERS), lease)
RAID_HELP = _in_every_view((FIGHTING, NEWCOMERS, *HOMESTEAD), fighting, homestead)
FIGHT_HELP = _in_every_view((FIGHTING, NEWCOMERS), fighting)
