"""The bar on one screen, or in words."""

from dataclasses import replace

from bbs.ansi import Screen
from bbs.doors.kit import Stage
from bbs.doors.worldbar.pointer import Clicked
from bbs.doors.worldbar.view import layout
from bbs.doors.worldbar.view.closing import draw_closing
from bbs.doors.worldbar.view.controls import bindings
from bbs.doors.worldbar.view.floor import draw_floor
from bbs.doors.worldbar.view.hands import draw_side, draw_tray
from bbs.doors.worldbar.view.house_notice import draw_house_notice
from bbs.doors.worldbar.view.prompt import draw_clock, draw_prompt
from bbs.doors.worldbar.view.scene import Scene, Staff
from bbs.doors.worldbar.view.street import draw_street
from bbs.doors.worldbar.view.words.description import describe

__all__ = ["Scene", "Staff", "bindings", "describe", "draw", "show", "thing_at"]


def draw(screen: Screen, scene: Scene) -> None:
    """Draws the whole bar as one player sees it."""
    screen.targets.clear()
    draw_floor(screen, scene)
    draw_street(screen, scene.game)
    draw_side(screen, scene)
    draw_tray(screen, scene)
    if scene.game.ending:
        draw_closing(screen, scene)
    else:
        draw_house_notice(screen, scene)
        draw_prompt(screen, scene)


def show(stage: Stage, scene: Scene, before: Scene | None = None) -> None:
    """Draws and describes the bar on a stage, and gives it the keys that work now.

    Given the scene that the stage has now, a second that passes costs only the clock.
    """
    seconds = scene.seconds_left
    if before and seconds is not None and scene == replace(before, seconds_left=seconds):
        draw_clock(stage.screen, seconds)
    else:
        draw(stage.screen, scene)
    stage.description = lambda: describe(scene, stage.medium)
    stage.bindings = bindings(scene, stage.medium)


def thing_at(x: int, y: int) -> Clicked | None:
    """What a click on this cell means, if anything."""
    for thing, box in layout.CLICKABLE.items():
        if 0 <= x - box.x < box.width and 0 <= y - box.y < box.height:
            return thing
    return None
