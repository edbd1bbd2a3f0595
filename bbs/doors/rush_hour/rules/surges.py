"""Which port each of a map's surges comes in by. No two mornings are alike, so no rhythm fits."""

from typing import NamedTuple

from bbs.doors.kit import Dice
from bbs.doors.rush_hour.rules.town import Town

WARNING_MINUTES = 2


class PortSurge(NamedTuple):
    """One surge of one game. It is a stored format."""

    port: int
    starts: int
    ends: int
    percent: int


def deal_surges(town: Town, dice: Dice) -> list[PortSurge]:
    """In order of time. No port has a second surge until every port of its map has had one."""
    dealt = []
    for district, plan in enumerate(town.layout.plans):
        ports = sorted(set(town.ports_by_share[district]))
        if plan.surges and ports:
            dice.shuffle(ports)
            for turn, (minute, minutes, percent) in enumerate(plan.surges):
                dealt.append(PortSurge(ports[turn % len(ports)], minute, minute + minutes, percent))
    return sorted(dealt, key=lambda surge: surge.starts)
