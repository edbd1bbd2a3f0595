"""The keys that work now, as the browser is told of them: pads and buttons for a touch screen."""

from collections.abc import Sequence
from typing import TypedDict

from bbs.ui import Binding, key_group

MAX_PADS = 2
MAX_BUTTONS_IN_A_GROUP = 10
_ARROWS = Binding(key_group("up down left right"), "").directions
_ALWAYS_THERE = ("?", "ctrl+x", "ctrl+g", *filter(None, _ARROWS))
"""These have buttons of their own, on every screen."""
_THE_BROWSERS_OWN = ("f5", "ctrl+r")


class Pad(TypedDict):
    """Nine keys in reading order, some of them ""."""

    label: str
    keys: Sequence[str]


class Group(TypedDict):
    """Buttons that share a label. Each has a key and a face."""

    label: str
    caps: list[dict[str, str]]


class Controls(TypedDict):
    """All that the page must know of the bindings."""

    pads: list[Pad]
    groups: list[Group]
    claimed: list[str]
    """Keys that the browser would act on itself, if the board had no use for them."""
    scrolls: bool
    """Whether the wheel is the board's."""


def controls_for(bindings: Sequence[Binding]) -> Controls:
    """There is always a pad of arrows, even where no hint names them."""
    offered = [each for each in bindings if each.hinted and each.button]
    pads = [Pad(label=each.label, keys=each.directions) for each in offered if each.directions]
    if not any(pad["keys"][1] == "up" for pad in pads):
        pads.append(Pad(label="", keys=_ARROWS))
    groups = [Group(label=each.label, caps=_caps(each)) for each in offered]
    return Controls(
        pads=pads[:MAX_PADS],
        groups=[group for group in groups if group["caps"]],
        claimed=[key for key in _THE_BROWSERS_OWN if any(each.takes(key) for each in bindings)],
        scrolls=any(each.takes("down") and not each.takes("left") for each in bindings),
    )


def _caps(binding: Binding) -> list[dict[str, str]]:
    caps = [cap._asdict() for cap in binding.caps if cap.key not in _ALWAYS_THERE]
    return caps[:MAX_BUTTONS_IN_A_GROUP]
