"""What the one key offers a caller who would rather not save."""

from bbs.doors.kit import Dice, Work
from bbs.doors.quake.burglary import Plan, offers
from bbs.doors.quake.burglary.rules.builder import place_well
from bbs.doors.quake.burglary.rules.plan import Fault


def buy_cheapest(plan: Plan, cash: int, seed: int) -> Work[Plan]:
    """An accepted plan with one thing more, or the same plan if the money buys nothing."""
    dice = Dice(seed)
    for offer in offers(plan):
        if offer.price > cash:
            break
        try:
            return (yield from place_well(plan, offer.ware, dice))
        except Fault:
            continue
    return plan
