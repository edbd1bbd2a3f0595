"""What can be clicked on a caller's screen, and what a click there means."""

from collections.abc import Callable

from bbs.ansi import Box, Click, Key, Screen
from bbs.ansi.hints import hint_keys
from bbs.ansi.screen import HEIGHT, Target


class PageScreen(Screen):
    """Its targets are worked out when a click comes, since frames are far commoner than clicks."""

    find_targets: Callable[[], None] | None = None


def targets_on(screen: Screen, hints: str) -> list[tuple[Box, Target]]:
    """The topmost comes last."""
    if isinstance(screen, PageScreen) and screen.find_targets:
        screen.find_targets()
    below = [(Box(each.x, HEIGHT - 1, each.width, 1), each.key) for each in hint_keys(hints)]
    return [*screen.targets.items(), *below]


def meaning(click: Click, targets: list[tuple[Box, Target]]) -> Key | None:
    for box, target in reversed(targets):
        if box.holds(click.x, click.y):
            key = target if isinstance(target, str) else target()
            return Key(key) if key else click
    return None
