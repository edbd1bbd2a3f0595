"""The keys that work now, as the browser is told of them: pads and buttons for a touch screen."""

from collections.abc import Sequence
from typing import TypedDict

from bbs.ui import Binding, Choice, key_group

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


class Letters(TypedDict):
    """So that a pad such as WASD keeps its shape on every layout of keyboard."""

    steering: list[str]
    bound: list[str]


class Controls(TypedDict):
    """All that the page must know of the bindings."""

    pads: list[Pad]
    groups: list[Group]
    claimed: list[str]
    """Keys that the browser would act on itself, if the board had no use for them."""
    letters: Letters
    scrolls: bool
    """Whether the wheel is the board's."""


def controls_for(bindings: Sequence[Binding], *, are_all: bool = False) -> Controls:
    """There is a pad of arrows even if no binding takes them, unless these `are_all` the keys."""
    offered = [each for each in bindings if each.hinted and each.button]
    pads = pads_for(bindings)
    takes_arrows = any(each.takes(arrow) for each in bindings for arrow in _ARROWS if arrow)
    if (takes_arrows or not are_all) and not any(pad["keys"][1] == "up" for pad in pads):
        pads.append(Pad(label="", keys=_ARROWS))
    groups = [Group(label=each.label, caps=_caps(each)) for each in offered]
    return Controls(
        pads=pads[:MAX_PADS],
        groups=[group for group in groups if group["caps"]],
        claimed=[key for key in _THE_BROWSERS_OWN if any(each.takes(key) for each in bindings)],
        letters=Letters(
            steering=[key for each in bindings for key in each.directions if len(key) == 1],
            bound=[key for each in bindings for key in each.names if len(key) == 1],
        ),
        scrolls=any(each.takes("down") and not each.takes("left") for each in bindings),
    )


def pads_for(bindings: Sequence[Binding]) -> list[Pad]:
    """Those that the bindings have, whether or not the bottom row has room to name them."""
    padded = [each for each in bindings if each.button and each.directions]
    return [Pad(label=each.label, keys=each.directions) for each in padded[:MAX_PADS]]


def buttons_for(bindings: Sequence[Binding]) -> list[Choice]:
    """A button for each key that is on no pad. Its note is the first binding's label for it."""
    buttons: dict[str, Choice] = {}
    for binding in bindings:
        for cap in _caps(binding) if binding.button else ():
            buttons.setdefault(cap["key"], Choice(cap["face"], cap["key"], binding.label))
    return list(buttons.values())


def _caps(binding: Binding) -> list[dict[str, str]]:
    caps = [cap._asdict() for cap in binding.caps if cap.key not in _ALWAYS_THERE]
    return caps[:MAX_BUTTONS_IN_A_GROUP]
