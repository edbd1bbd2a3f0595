"""The daily challenge: by turns a drill and a three-year Homestead, each with five twists.

The ten come round in a fixed order, so no title repeats within a week and a weekday meets them all.
"""

from datetime import date
from functools import partial

from bbs.doors.kit import Daily, Marks, Rota, Visit, Work, in_slices, saying
from bbs.doors.zombie.bots.house import bot_daily_drill, bot_drill, bot_lease
from bbs.doors.zombie.bots.lease_deal import deal_for, lease_marks
from bbs.doors.zombie.drilling import play_daily_drill, play_drill
from bbs.doors.zombie.help import FIGHT_HELP, HOMESTEAD_HELP
from bbs.doors.zombie.homestead.play import play_lease
from bbs.doors.zombie.rules.daily_drill import Twist
from bbs.doors.zombie.rules.homestead.leases import Lease
from bbs.doors.zombie.tables import DAILY_DRILLS, DRILLS, LEASES, OLD_DRILLS

_DRILL = "Three lives, three minutes."
_LEASE = "Farm for three years."
_DAYS: tuple[tuple[Twist | Lease, str, str], ...] = (
    (Twist.BUCKETS, "Bucket brigade", f"{_DRILL} A bucket head takes two shots."),
    (Lease.WILD_WEATHER, "Wild weather", f"{_LEASE} The weather hits far harder, both ways."),
    (Twist.DARK, "Lights out", f"{_DRILL} You see only as far as your lantern."),
    (Lease.BOOM_AND_BUST, "Boom and bust", f"{_LEASE} A price can quadruple, or all but vanish."),
    (Twist.RUNNERS, "Track meet", f"{_DRILL} Runners come at you, and fast."),
    (Lease.WORN_OUT, "Worn-out land", f"{_LEASE} The soil starts at 50, and can reach 130."),
    (Twist.WIRES, "Live wires", f"{_DRILL} The barriers grow back."),
    (Lease.SMALL_TOWN, "One-horse town", f"{_LEASE} Each sale floods the market, so mix crops."),
    (Twist.SPITTERS, "Spitting contest", f"{_DRILL} Four spitters at once: hunt them down."),
    (Lease.BUSY_ROAD, "The busy road", f"{_LEASE} Visitors keep coming, and some are cheats."),
)
_DRILL_KEYS = (
    ("Arrows", "step and fire that way: hit heads, touch nothing"),
    ("E S D X", "the same"),
    ("W R Z C", "the diagonals"),
)
_LEASE_KEYS = (
    ("Letters", "answer the card: sow what pays most each season"),
    ("Enter", "keep to the rotations"),
    ("1-4", "change a quad's rotation"),
)
_ONE_LIFE = "Shoot heads, wave after wave. You have one life."


def drill_marks(weekday: int) -> Marks:
    """They rise through the week, since a faster horde brings more heads to whoever survives."""
    return Marks(800 + 200 * weekday, 4000 + 500 * weekday, 10_000 + 1500 * weekday)


def _daily_on(day: date) -> Daily:
    twist, title, brief = _DAYS[day.toordinal() % len(_DAYS)]
    weekday = day.weekday()
    if isinstance(twist, Twist):
        return Daily(
            DAILY_DRILLS,
            partial(play_daily_drill, twist, weekday),
            house=partial(bot_daily_drill, twist, weekday),
            title=title,
            brief=brief,
            length="4 min",
            keys=_DRILL_KEYS,
            marks=partial(_whatever_the_seed, drill_marks(weekday)),
            help=FIGHT_HELP,
            needs_screen=True,
        )
    return Daily(
        LEASES,
        partial(_deal_and_play, twist, weekday),
        house=partial(bot_lease, twist, weekday),
        title=title,
        brief=brief,
        length="3 min",
        keys=_LEASE_KEYS,
        marks=partial(lease_marks, twist, weekday),
        help=HOMESTEAD_HELP,
    )


async def _deal_and_play(lease: Lease, weekday: int, visit: Visit) -> None:
    with saying(visit, "Drawing up the lease..."):
        deal = await in_slices(deal_for(lease, weekday, visit.seed))
    await play_lease(lease, weekday, deal.seed, visit)


def _whatever_the_seed(marks: Marks, seed: int) -> Work[Marks]:
    yield
    return marks


_OF_RELEASE_1_0 = Daily(
    OLD_DRILLS,
    partial(play_drill, mixed=False),
    title="Zombie drill",
    brief=_ONE_LIFE,
    keys=_DRILL_KEYS,
    needs_screen=True,
)
_OF_RELEASE_1_1 = Daily(
    DRILLS,
    play_drill,
    house=bot_drill,
    replaces=_OF_RELEASE_1_0,
    title="Zombie drill",
    brief=_ONE_LIFE,
    keys=_DRILL_KEYS,
    needs_screen=True,
)
ROTA = Rota(_daily_on, replaces=_OF_RELEASE_1_1)
