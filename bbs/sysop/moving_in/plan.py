"""Works out what a list of members would change on this board, and then changes it."""

from dataclasses import dataclass, field

from bbs.board.setup.calendar import Calendar
from bbs.runtime.security_levels import MEMBER_LEVEL
from bbs.store import Db, users
from bbs.store.people import door_names, levels, password_codes
from bbs.store.people.users import User
from bbs.sysop import acts
from bbs.sysop.actor import Actor
from bbs.sysop.moving_in.roll import Newcomer, Remark, Roll
from bbs.text import Refused


@dataclass
class Plan:
    """Nothing is done while there are `mistakes`."""

    added: list[Newcomer] = field(default_factory=list)
    new_codes: list[User] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    mistakes: list[Remark] = field(default_factory=list)


def make_plan(db: Db, roll: Roll, calendar: Calendar, renew_codes: bool) -> Plan:
    """A member who is here already is never changed, but an unused code can be renewed."""
    plan = Plan(remarks=[*roll.left_out], mistakes=[*roll.mistakes])
    for newcomer in roll.newcomers:
        line = newcomer.line
        member = users.by_handle(db, newcomer.handle)
        if member and renew_codes and password_codes.has_one(db, member.id):
            plan.new_codes.append(member)
            plan.remarks.append(Remark(line, f"give {member.handle} a new code"))
        elif member:
            plan.remarks.append(Remark(line, f"left out: {member.handle} is a member already"))
        else:
            try:
                _check(db, newcomer, calendar)
            except Refused as refused:
                plan.mistakes.append(Remark(line, refused.cause))
            else:
                plan.added.append(newcomer)
                plan.remarks.append(Remark(line, _addition(db, newcomer)))
    return plan


def _check(db: Db, newcomer: Newcomer, calendar: Calendar) -> None:
    acts.check_free(db, newcomer.handle)
    if newcomer.joined and newcomer.joined > calendar.today():
        raise Refused(f"{newcomer.handle} joined on {newcomer.joined}, which is yet to come")


def _addition(db: Db, newcomer: Newcomer) -> str:
    facts = [f"add {newcomer.handle}"]
    if newcomer.level is not None:
        facts.append(f"level {newcomer.level}")
    if newcomer.joined:
        facts.append(f"joined {newcomer.joined}")
    if door_names.was_given_out(db, newcomer.handle):
        facts.append("but doors know that name as another's (see `bbs users door-name`)")
    return ", ".join(facts)


def carry_out(db: Db, actor: Actor, roll: Roll, renew_codes: bool, shown: Plan) -> dict[str, str]:
    """Returns each code, by handle. Refused if the plan is no longer the one that was `shown`."""
    calendar = actor.setup.calendar
    if make_plan(db, roll, calendar, renew_codes) != shown:
        raise Refused("the members have changed meanwhile. Nothing was imported; run it again")
    codes = {}
    for newcomer in shown.added:
        joined_at = calendar.start_of(newcomer.joined) if newcomer.joined else actor.at
        # No password matches an empty hash.
        member = users.add(db, newcomer.handle, "", joined_at)
        assert member
        if newcomer.level not in (None, MEMBER_LEVEL):
            levels.put(db, member.id, newcomer.level)
        codes[member.handle] = password_codes.issue(db, member.id, actor.at)
    for member in shown.new_codes:
        codes[member.handle] = password_codes.issue(db, member.id, actor.at)
    actor.did(db, "import members", f"{len(shown.added)} added, {len(shown.new_codes)} new codes")
    return codes
