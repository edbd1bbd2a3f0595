"""Whether a plan is fair: a bot that knows it must fetch the box and get out, with time in hand."""

from dataclasses import dataclass, replace

from bbs.doors.kit import Work
from bbs.doors.quake.bots.routes import UNREACHABLE, Routes
from bbs.doors.quake.bots.skills import STANDARD
from bbs.doors.quake.burglary.rules.account import Account
from bbs.doors.quake.burglary.rules.burglar import GOOD_NIGHT, Burglar, play_out
from bbs.doors.quake.burglary.rules.lot import DOORMAT, FRONT_DOOR, Place, place_of
from bbs.doors.quake.burglary.rules.plan import Fault, Plan, check_form, level_of, worth
from bbs.doors.quake.burglary.rules.raid import Raid
from bbs.doors.quake.burglary.rules.wares import Ware
from bbs.doors.quake.burglary.rules.ways import EVERYWHERE, Ways, shared_ways
from bbs.doors.quake.rules.numbers import seconds

SECONDS_ALLOWED = 30
"""A stranger needs the rest of a raid's time for the search."""
RUNS = 3
"""The bot may fail one of them, so that no plan is refused for a lucky shot."""
STRANGERS, STRANGERS_AWAY = 12, 9
"""A dear house can be quick for one who knows it, and hopeless for everybody else."""
DEAR_FROM = 2500

_INSIDER = replace(STANDARD, fires=0.5)


@dataclass(frozen=True)
class Verdict:
    """The same plan always gets the same one."""

    accepted: bool
    why: str = ""
    place: Place | None = None
    """Where the trouble is."""
    seconds: int = 0
    """How long the bot took, if the plan is accepted."""


def check(plan: Plan) -> Work[Verdict]:
    """The work is at most `RUNS` raids of `SECONDS_ALLOWED`, and `STRANGERS` whole ones."""
    try:
        check_form(plan)
        yield
        yield from _check_ways(plan)
    except Fault as fault:
        return Verdict(False, fault.cause, fault.place)
    times = []
    failures = []
    for seed in range(RUNS):
        raid = Raid(plan, seed)
        burglar = Burglar(raid, seed, _INSIDER, knows=True)
        account = yield from play_out(raid, burglar, seconds(SECONDS_ALLOWED))
        if account.escaped:
            times.append(account.seconds)
        else:
            failures.append(_refusal(account, place_of(raid.raider.body.tile)))
        if len(failures) > 1:
            return failures[0]
        if len(times) == RUNS - 1:
            break
    if worth(plan) >= DEAR_FROM and (refusal := (yield from _try_strangers(plan))):
        return refusal
    return Verdict(True, seconds=max(times))


def _try_strangers(plan: Plan) -> Work[Verdict | None]:
    """A refusal, unless most of the best burglars get away without knowing the plan."""
    failed = 0
    ways = shared_ways()
    for seed in range(STRANGERS):
        raid = Raid(plan, seed)
        account = yield from play_out(raid, Burglar(raid, seed, GOOD_NIGHT, ways=ways))
        failed += not account.escaped
        if failed > STRANGERS - STRANGERS_AWAY:
            place = place_of(raid.raider.body.tile)
            fate = f"fell to {account.killer}" if account.killer else "ran out of time"
            why = f"Too few of the best burglars can rob it. One {fate} at {place.name}."
            return Verdict(False, f"{why} Move a guard, a door or the box.", place)
        if seed + 1 - failed == STRANGERS_AWAY:
            break
    return None


def _check_ways(plan: Plan) -> Work[None]:
    """Raises Fault if the box can't be reached, or if a raider could be stranded."""
    doors = frozenset(place.tile for place in plan.places(Ware.DOOR))
    reached = Ways(level_of(plan, doors), doors, DOORMAT.tile, EVERYWHERE).steps
    if plan.box.tile not in reached:
        raise Fault(f"There is no way to the cashbox at {plan.box.name}.", plan.box)
    if not plan.owned(Ware.LAVA):
        return
    yield
    routes = Routes(level_of(plan), with_hook=True)
    yield
    way_out = routes.steps_to(FRONT_DOOR.tile)
    for tile in reached:
        if way_out[tile] == UNREACHABLE:
            place = place_of(tile)
            raise Fault(f"Whoever hooks over the lava to {place.name} can't get back.", place)


def _refusal(account: Account, place: Place) -> Verdict:
    if account.killer:
        fate = f"fell to {account.killer} at {place.name}. Move a guard off the way to the box."
    else:
        fate = (
            f"was still at {place.name} after the {SECONDS_ALLOWED} seconds allowed. "
            "Shorten the way to the box, or move a door off it."
        )
    return Verdict(False, f"A burglar who knew the plan {fate}", place)
