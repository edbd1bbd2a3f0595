"""A caller's key, click or command, given to their pointer and answered with a sound and words."""

from typing import Protocol

from bbs.ansi import Click, Command, Key, Sound
from bbs.doors.kit import Refused
from bbs.doors.worldbar import sounds, view
from bbs.doors.worldbar.play.commands import read_command
from bbs.doors.worldbar.pointer import Choosable, Pointer
from bbs.doors.worldbar.view.words import facts, names, questions
from bbs.ui import Binding, Medium

NOT_YOUR_TURN = "Wait for your turn."
TALK = Binding("t", "talk")
BACK = Binding("q", "back")
REDEAL = Binding("n", "redeal")
TRY_AGAIN = Binding("r", "try again")
_TAKEN_BACK = "Your turn is taken back."


class Listener(Protocol):
    """A caller who may have words in place of cells."""

    @property
    def medium(self) -> Medium:
        """The view that they have."""

    def say(self, text: str) -> None:
        """Tells them something, unless they have cells."""


def redeal_key(caller: Listener) -> str:
    """What the caller knows it as."""
    return "Redeal" if caller.medium is Medium.HTML else "N"


def worded(caller: Listener, text: str) -> str:
    """One of the game's sentences, with codes for guests only where cells have shown them."""
    return text if caller.medium is Medium.CELLS else names.spelled_out(text)


def answer(caller: Listener, scene: view.Scene, key: Key) -> bool:
    """Answers `key` if it is a question, and says whether it was."""
    lines = questions.answer(scene, key)
    for line in lines or ():
        caller.say(line)
    return lines is not None


def press(caller: Listener, pointer: Pointer, key: Key, points: int) -> tuple[Sound, str]:
    """The sound, and the rule that the key broke, if any. The turn began with `points`."""
    try:
        meaning = _meaning(caller.medium, pointer, key)
    except Refused as slip:
        caller.say(slip.cause)
        return sounds.REFUSED, ""
    targets = pointer.targets
    served = len(pointer.turn.served)
    try:
        if meaning is not None:
            pointer.press(meaning)
    except Refused as refusal:
        reason = names.spelled_out(refusal.cause)
        caller.say(f"{reason} {_TAKEN_BACK}" if served else reason)
        return sounds.REFUSED, refusal.cause
    turn = pointer.turn
    if len(turn.served) > served:
        score = f" Score {names.signed(points + turn.points)}." if turn.served[-1].points else ""
        caller.say(facts.report("You", turn.served[-1:]) + score)
        return sounds.sound_of(turn.served[-1]), ""
    if len(turn.served) < served:
        caller.say(_TAKEN_BACK)
    return sounds.POINT if pointer.targets is targets else sounds.SELECT, ""


def _meaning(medium: Medium, pointer: Pointer, key: Key) -> str | Choosable | None:
    """Raises Refused for a slip, which unlike a broken rule doesn't take the turn back."""
    if isinstance(key, Command):
        return read_command(pointer, key)
    if isinstance(key, Click):
        return "esc" if key.right else view.thing_at(key.x, key.y)
    if medium is Medium.CELLS:
        return key
    # Only cells show the pointer, so elsewhere no key may move it or play what it is on.
    if key.isdigit():
        if names.read_card(key, pointer.turn.hand) != pointer.card or pointer.country:
            return key
        if medium is Medium.LINES:
            raise Refused(f"That guest is picked. Type guest {key} to hear their places again.")
        return "esc"
    if key.lower() == "a" and not pointer.turn.served:
        raise Refused("You have made no move to take back.")
    if key.lower() == "a" or (key.lower() == "e" and pointer.turn.rules.second_guest):
        return key
    if key == "esc" and pointer.card is not None:
        return key
    raise Refused("Pick one of your guests by number, and then a place.")
