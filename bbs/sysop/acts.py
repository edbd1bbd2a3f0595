"""What a sysop does to members, bans and doors. Most return a sentence on what was done."""

import re
from dataclasses import replace

from bbs.board.replays.archive import Archive
from bbs.board.services.accounts import MAX_HANDLE_LENGTH, check_handle
from bbs.board.services.bans import as_network
from bbs.board.services.door_access import cap_of
from bbs.board.setup.listed_boards import read_tag
from bbs.doors.kit import Door
from bbs.doors.outside.files.member_folders import MemberFolders
from bbs.net.addresses import parse_address
from bbs.runtime.security_levels import MEMBER_LEVEL
from bbs.store import Db, audit, bans, door_states, scores, users
from bbs.store.games.door_states import DoorState
from bbs.store.people import door_names, levels, requests, sign_ins
from bbs.store.people.bans import Ban
from bbs.store.people.users import User
from bbs.sysop.actor import Actor
from bbs.text import Refused, span

MAX_REASON_LENGTH = 100
MAX_DOOR_NODES = 5000

_LENGTH = re.compile(r"(\d{1,4}) *(m|min|minute|h|hour|d|day|w|week)s?")
_UNIT_SECONDS = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def member_called(db: Db, handle: str) -> User:
    """The member with this handle. Refused if there is none."""
    if member := users.by_handle(db, handle):
        return member
    # It is only a hint, since a sysop's act must not fall on a member who wasn't named.
    others = users.look_alikes(db, handle)
    hint = f"; did you mean {others[0].handle}?" if others else ""
    raise Refused(f"there is no member called {handle}{hint}")


def local_member(db: Db, handle: str, what: str) -> User:
    """For an act that makes no sense, or is unsafe, on a visitor from another board."""
    member = member_called(db, handle)
    if member.board:
        raise Refused(f"{member.handle} is a visitor from {member.board}, and can't {what}")
    return member


def check_free(db: Db, handle: str, renamed: User | None = None) -> None:
    """Refused if the handle is bad, or if it or a look-alike is a member's or a sign-up's."""
    check_handle(handle)
    owner = users.by_handle(db, handle)
    if owner and owner != renamed:
        raise Refused(f"the handle {handle} is taken")
    # Look-alikes from an earlier release may go on being so.
    excused = users.look_alikes(db, renamed.handle) if renamed else []
    for other in users.look_alikes(db, handle):
        if other not in excused:
            raise Refused(f"the handle {handle} looks too like {other.handle}, which is taken")
    if request := requests.to_join_as(db, handle):
        advice = f"approve or reject request {request.id} first"
        raise Refused(f"{request.handle} is waiting to join; {advice}")


def add_member(db: Db, actor: Actor, handle: str, password_hash: str, sysop: bool) -> None:
    """Makes an account. Refused if the handle is bad or taken."""
    check_free(db, handle)
    member = users.add(db, handle, password_hash, actor.at, sysop)
    assert member
    actor.did(db, "add sysop" if sysop else "add member", member_id=member.id)


def set_locked(db: Db, actor: Actor, handle: str, locked: bool) -> str:
    """Keep a member out, or let them in again."""
    member = member_called(db, handle)
    users.set_locked(db, member.id, locked)
    actor.did(db, "lock" if locked else "unlock", member_id=member.id)
    return f"{handle} is {'locked' if locked else 'unlocked'}."


def set_sysop(db: Db, actor: Actor, handle: str, sysop: bool) -> str:
    """Give a member a sysop's rights, or take them."""
    member = local_member(db, handle, "be a sysop")
    users.set_sysop(db, member.id, sysop)
    actor.did(db, "promote" if sysop else "demote", member_id=member.id)
    return f"{handle} is {'a sysop' if sysop else 'no longer a sysop'}."


def set_level(db: Db, actor: Actor, handle: str, level: int) -> str:
    """Sets the security level that doors ask for, and that drop files give."""
    member = member_called(db, handle)
    if not 0 <= level <= levels.MAX_LEVEL:
        raise Refused(f"a level is from 0 to {levels.MAX_LEVEL}")
    levels.put(db, member.id, None if level == MEMBER_LEVEL else level)
    actor.did(db, "set level", str(level), member_id=member.id)
    return f"{member.handle} has level {level}."


def reset_password(db: Db, actor: Actor, handle: str, password_hash: str) -> str:
    """Their SSH keys go too, since whoever had the old password may have added one."""
    member = local_member(db, handle, "have a password")
    users.set_password(db, member.id, password_hash)
    for key in users.ssh_keys(db, member.id):
        users.remove_ssh_key(db, member.id, key)
    actor.did(db, "reset password", member_id=member.id)
    return f"{handle} has a new password."


def rename_member(db: Db, actor: Actor, handle: str, new_handle: str) -> str:
    """Gives a member a new handle. Refused if it is bad or taken, or they are a visitor."""
    member = local_member(db, handle, "be renamed")
    check_free(db, new_handle, member)
    users.rename(db, member.id, new_handle)
    actor.did(db, "rename", member_id=member.id)
    audit.rename_actor(db, member.handle, new_handle)
    return f"{handle} is now {new_handle}."


def delete_member(db: Db, actor: Actor, handle: str) -> str:
    """Deletes a member with all that is theirs, and takes their name off the audit."""
    member = member_called(db, handle)
    result_ids = [result.id for result in scores.results(db, handle=handle)]
    users.delete(db, member.id)
    actor.did(db, "delete member", f"number {member.id}")
    audit.rename_actor(db, member.handle, f"(member {member.id})")
    Archive(actor.setup.data.replays, 0).forget_member(member.id, result_ids)
    MemberFolders(actor.setup.data.folder).delete(member.id)
    return f"Deleted {handle}."


def give_door_name(db: Db, actor: Actor, handle: str, name: str) -> None:
    """Let a member have what outside and remote doors keep under `name`, whoever's it was."""
    member = local_member(db, handle, "be given another name")
    check_handle(name)
    holder_id = door_names.holder(db, name)
    if holder_id not in (None, member.id):
        actor.did(db, "take door name", member_id=holder_id)
    door_names.put(db, member.id, name)
    actor.did(db, "give door name", member_id=member.id)


def read_length(text: str) -> int | None:
    """Seconds, from such as "30m" or "7 days". None for "" or "forever"."""
    text = text.strip().lower()
    if text in ("", "forever"):
        return None
    if not (found := _LENGTH.fullmatch(text)) or not int(found[1]):
        raise Refused(f"{text!r} is no length of time; try 30m, 12h, 7d, 4w or forever")
    return int(found[1]) * _UNIT_SECONDS[found[2][0]]


def _ban_target(db: Db, target: str) -> str:
    """As it is stored. A ban must be on the member's own spelling to keep them out."""
    if network := as_network(target):
        return str(parse_address(str(network[0])) if network.num_addresses == 1 else network)
    name, at, tag = target.partition("@")
    if not at and (member := users.by_spelling(db, target)):
        return member.handle
    try:
        if at and name.isprintable() and len(target) <= MAX_HANDLE_LENGTH:
            return f"{name}@{read_tag(tag)}"
        check_handle(target)
    except Refused:
        raise Refused(
            f"{target!r} is no handle, address or network (203.0.113.0/24), "
            "and no visitor (Amy@XA) or board (@XA)"
        ) from None
    return target


def ban(db: Db, actor: Actor, target: str, seconds: int | None, reason: str) -> str:
    """Bans a handle, an address, a network or a board, for a time or for good."""
    target = _ban_target(db, target)
    if "." in target and not ("@" in target or as_network(target) or users.by_handle(db, target)):
        raise Refused(f"{target!r} is no member's handle, and a host must be given by its address")
    reason = at_most(MAX_REASON_LENGTH, reason, "a reason")
    bans.add(db, Ban(target, reason, actor.at, seconds and actor.at + seconds))
    if member := users.by_handle(db, target):
        sign_ins.end_all_of(db, member.id)
    length = f"for {span(seconds)}" if seconds else "for good"
    _did_to(db, actor, "ban", target, length)
    return f"{target} is banned {length}."


def lift_ban(db: Db, actor: Actor, target: str) -> str:
    """Lifts a ban. Refused if there is none."""
    # As typed first: that spelling may have been banned before it was any member's.
    if not bans.remove(db, target):
        target = _ban_target(db, target)
        if not bans.remove(db, target):
            raise Refused(f"there is no ban on {target}")
    _did_to(db, actor, "lift ban", target, "")
    return f"The ban on {target} is lifted."


def _did_to(db: Db, actor: Actor, action: str, target: str, detail: str) -> None:
    if member := users.by_handle(db, target):
        actor.did(db, action, detail, member.id)
    else:
        actor.did(db, action, f"{target} {detail}".strip())


def _door_called(actor: Actor, name: str) -> Door:
    doors = actor.setup.catalog.doors
    if name not in doors:
        raise Refused(f"there is no door {name}; there are {', '.join(doors)}")
    return doors[name]


def set_closed(db: Db, actor: Actor, name: str, closed: bool) -> str:
    """Let no new game start in a door, or open it again."""
    state = door_states.by_door(db).get(_door_called(actor, name).name, DoorState())
    door_states.put(db, name, replace(state, closed=closed))
    actor.did(db, "close door" if closed else "open door", name)
    return f"{name} is {'closed' if closed else 'open'}."


def cap_door(db: Db, actor: Actor, name: str, nodes: int) -> str:
    """0 takes the cap off, which leaves any in bbs.toml."""
    door = _door_called(actor, name)
    if not 0 <= nodes <= MAX_DOOR_NODES:
        raise Refused(f"a cap is from 1 to {MAX_DOOR_NODES}, or 0 for none")
    if (most := door.admission.nodes) and nodes > most:
        raise Refused(f"{name} takes {most} at a time; more need dosbox-x, and nodes in bbs.toml")
    state = replace(door_states.by_door(db).get(name, DoorState()), nodes=nodes or None)
    door_states.put(db, name, state)
    actor.did(db, "cap door", f"{name} {nodes or 'off'}")
    cap = cap_of(door, state, actor.setup.catalog)
    return f"{name} takes {cap} at a time." if cap else f"The cap on {name} is off."


def note(db: Db, actor: Actor, action: str, detail: str = "", member_id: int | None = None) -> None:
    """For what happens outside the database, such as a kick."""
    actor.did(db, action, detail, member_id)


def at_most(limit: int, text: str, what: str) -> str:
    """The text, trimmed. Refused, naming `what`, if it is too long."""
    text = text.strip()
    if len(text) > limit:
        raise Refused(f"{what} has at most {limit:,} characters")
    return text
