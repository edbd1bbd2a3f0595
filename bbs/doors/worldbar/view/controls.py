"""The keys and commands that work in a scene."""

from bbs.doors.worldbar.view.scene import Scene
from bbs.doors.worldbar.view.words.questions import QUESTIONS
from bbs.ui import HELP, LEAVE, Binding, Medium, command, key_group, key_range

# A phone has buttons for these in the description, or no use for them.
_MOVE = Binding(key_group("up down left right"), "move", button=False)
_SELECT = Binding("enter", "select", button=False)
_END_TURN = Binding("e", "end turn", button=False)
_UNDO = Binding("a", "undo", about="take this turn back", button=False)
_COACH = Binding("c", "coach", about="call the coach, or send them home", hinted=False)
_MOVES = [
    command("seat GUEST CHAIR", "seat a guest. Add a country for a free one"),
    command("bar GUEST", "send a guest to the bar. With no guest, its prices"),
    command("swap GUEST CHAIR", "swap a guest for the free guest on that chair"),
    command("as COUNTRY", "give a country to the free guest whom you picked"),
]


def bindings(scene: Scene, medium: Medium = Medium.CELLS) -> list[Binding]:
    """Lines keep their keys out of turn too, so that a caller who is early is told to wait."""
    always = [*scene.more_keys, HELP, LEAVE]
    if scene.game.ending:
        return always
    coach = [] if scene.coached is None else [_COACH._replace(button=False)]
    typed = [*_MOVES, *QUESTIONS, *coach]
    numbers = key_range("1", str(max(1, len(scene.hand(scene.viewer)))))
    guests = Binding(numbers, "guest", about="pick a guest, and hear their places", button=False)
    if medium is Medium.LINES:
        ending = [_END_TURN] if scene.game.rules.second_guest else []
        # The description offers each when it applies, so the list of keys is told only once.
        offered = [each._replace(hinted=False) for each in (guests, *ending, _UNDO)]
        return [*offered, *typed, *always]
    if not scene.pointer:
        return [*typed, *always]
    may_end = scene.turn.may_end and scene.pointer.card is None
    playing = [guests, _SELECT, _END_TURN, _UNDO] if may_end else [guests, _MOVE, _SELECT, _UNDO]
    if medium is Medium.CELLS:
        # A phone that shows the 80 columns has no description.
        playing = [each._replace(button=True) for each in playing]
    return [*playing, *typed, *always]
