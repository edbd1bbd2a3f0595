"""The bar on one screen."""

from bbs.ansi import Screen
from bbs.doors.worldbar.view.closing import draw_closing
from bbs.doors.worldbar.view.floor import draw_floor
from bbs.doors.worldbar.view.hands import draw_hands
from bbs.doors.worldbar.view.prompt import draw_prompt, hints
from bbs.doors.worldbar.view.scene import Scene, Staff

__all__ = ["Scene", "Staff", "draw", "hints"]


def draw(screen: Screen, scene: Scene) -> None:
    draw_floor(screen, scene)
    if scene.game.ending:
        draw_closing(screen, scene)
    else:
        draw_hands(screen, scene)
        draw_prompt(screen, scene)
