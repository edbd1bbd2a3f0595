"""The help for a phone and for plain lines, with no tiles or columns. Each view wraps it."""

from bbs.ui import Medium

_CENTURY = """\
{Y}The century.{w} You are Farmer McOwen, once a zombie and now an Iowan. \
Make all the money you can by Summer 2000, which is 400 seasons away.

The farm is four quads of 64 cells. You do one job a season, on one quad. \
Plow its ground, then seed what is plowed. All seedlings ripen as Spring ends. \
Then reap them, for $1 a cell, and plow again. Ripe crops keep until you come for them.

<orders>

Luck comes by itself. Drought, birds, insects and tax set you back. \
Tractors, self-sown seed, rain, windfalls and free hands help. \
You can spend a season hiring a hand, for $250, up to four. \
Each shrinks the bad luck and swells the good, so hire early.

Zombies come a few times a century. <fighting> \
If the fight is lost, your newest hand is buried and part of one quad is fouled for good. \
If you have no hands, part of every quad is.

The farm is saved every season. <leaving>
"""

_STOPS = """\
The hands sow, reap and sell by each quad's rotation. \
The seasons pass by themselves, and stop only for a decision. <answering> \
A card's figures are for the day of harvest, if the almanac is right. \
When sowing, the biggest profit a season is usually best, but it doesn't count the soil.

Between stops you are told what was sold, and how many bushels each crop gained or lost.
"""

_LEASE = f"""\
{{Y}}A daily Homestead{{w}} is three years on four quads, with no store and no raids. \
Your score is your money. Crops still growing at the end count for nothing.

{_STOPS}
<leasing> A new rotation is free at the start. \
Today's terms replace the usual figures for weather, prices and the almanac.

Visitors make offers, and not all are good. Each decision is saved.
"""

_HOMESTEAD = f"""\
{{Y}}Homestead{{w}} is 25 years on four quads. Your score is its worth: your money, \
and half the cost of all you buy. Crops still growing at the end count for nothing.

{_STOPS}
<opening> A new rotation is free at the start, and then costs $100, 7 times at most. \
What the store sells soon pays for itself, above all a tractor and a silo.

Each decision is saved. <leaving>
"""

_CROPS = """\
{Y}Crops.{w} Weather that a crop loves adds 30% in a season. What it hates takes half.

Wheat: sown Autumn to Spring, ripe in 3 seasons, soil -10. Loves frost, hates wet.

Corn: sown Spring or Summer, ripe in 2, soil -20. Loves wet, hates dry and frost.

Beans: sown Spring to Autumn, ripe in 1, soil +15. Love wet, hate frost.

Pumpkins: sown Summer or Autumn, ripe in 2, soil -25. Love dry, hate wet and frost.

Soil sets how many bushels a sowing starts with. Bare ground recovers. \
Prices sag for a year under whatever you sell, so grow more than one thing. \
The almanac is right six times in seven. It gives the weather, \
and any crop whose price will double or halve for that one season.
"""

_OFFERS_AND_RAIDS = """\
{Y}Visitors{w} make offers, and not all are good. A buyer's contract pays well, \
but each bushel short costs $6, so change a rotation first if you must.

{Y}Zombies{w} raid when their count reaches 10, and it rises faster as you get richer. \
They trample half of every crop, unless you have fences. <fighting> \
If the fight is lost, one quad's crop is gone and part of it is fouled. \
Each raid is faster than the last, so save up for guns. \
A win pays a bounty, which the farmhand keeps if he did the work.

{Y}A daily Homestead{w} is three years, with wilder prices, no store and no raids.
"""

_FIGHT_BY_TOUCH = """\
{Y}You fire the way you step.{w} A tap on the pad is one step, and holding it runs. \
Standing still fires nothing. The beam goes all the way to the fence.

Only a shot to the head stops a zombie, and any part of it kills. \
Barriers and the fence are live. You step before you fire, so never step at a barrier next to you.

Zombies line up with you and then come straight on, which is your moment. \
They get fewer and faster. Shoot the last one to win. Leaving only pauses a fight.

A bucket head takes two shots. A runner is quick. A spitter stays put, so hunt it down, \
and step off the marks where its slime will land.

Step on what they drop. Shells fire three ways for 12 seconds, dynamite clears nine cells all \
round, and a horseshoe saves your life once.

{Y}Zombie drill{w} is the fight alone: one life, and each wave faster. \
A head scores 10 and a cleared wave 250, both times the wave's number. \
A daily drill has three lives and three minutes, and each life left scores 500.
"""

_BLANKS = {
    Medium.HTML: {
        "<orders>": "Tap a job under a quad. Its number is how many cells it would change.",
        "<fighting>": "Fight them yourself, or leave it to a farmhand, who is a middling shot.",
        "<leaving>": "Leave when you like, and it waits for you. Quit sells it for good.",
        "<answering>": "Tap an answer on the card.",
        "<opening>": "At any stop, tap a quad to change its rotation, or open the store.",
        "<leasing>": "At any stop, tap a quad to change its rotation.",
    },
    Medium.LINES: {
        "<orders>": (
            "Type a job and a quad: plow 1, seed 1 or reap 1. For short, they are a1, b1 and c1. "
            "After each, you hear only the quads that changed. "
            "Asking takes no time: type quad, money, date, hands or news."
        ),
        "<fighting>": "A farmhand fights them for you, and wins more often than not.",
        "<leaving>": "Type menu to leave it for another day, or quit to sell it for good.",
        "<answering>": "Type an answer's letter, or an empty line to leave things be.",
        "<leasing>": (
            "Asking takes no time: type quad, almanac, market, money, or lease for today's terms. "
            "At any stop, 1 to 4 open a quad's rotations."
        ),
        "<opening>": (
            "Asking takes no time: type quad, almanac, market, money, zombies or owned. "
            "At any stop, 1 to 4 open a quad's rotations, and S opens the store."
        ),
    },
}


def _filled(page: str, medium: Medium) -> str:
    for blank, words in _BLANKS[medium].items():
        page = page.replace(blank, words)
    return page


def century(medium: Medium) -> list[str]:
    """The pages about the century."""
    return [_filled(_CENTURY, medium)]


def homestead(medium: Medium) -> list[str]:
    """The pages about Homestead."""
    return [_filled(page, medium) for page in (_HOMESTEAD, _CROPS, _OFFERS_AND_RAIDS)]


def lease(medium: Medium) -> list[str]:
    """The pages about a daily Homestead."""
    return [_filled(page, medium) for page in (_LEASE, _CROPS)]


def fighting(medium: Medium) -> list[str]:
    """The pages about the fight, which plain lines don't have."""
    return [_FIGHT_BY_TOUCH] if medium is Medium.HTML else []
