"""The farm's keys. None of them waits for anything, so a caller can type seasons ahead."""

from dataclasses import dataclass
from enum import Enum, auto

from bbs.ansi import Command
from bbs.doors.kit import Refused
from bbs.doors.zombie import tales
from bbs.doors.zombie.queries import quad_named
from bbs.doors.zombie.rules.farm import Farm
from bbs.doors.zombie.rules.land import QUADS, Chore

CHORE_KEYS = {"a": Chore.PLOW, "b": Chore.SEED, "c": Chore.REAP}
HIRE_KEY = "d"
QUIT_KEY = "e"
_CHORE_COMMANDS: dict[str, Chore] = {Command(chore.name): chore for chore in Chore}
_HIRE_KEYS = (HIRE_KEY, Command("hire"))
_QUAD_KEYS = {str(quad): quad for quad in QUADS}
_CANCEL_KEYS = ("esc", "backspace", "delete", "n", "enter")


class Reply(Enum):
    """What a key led to."""

    ASKED = auto()
    REFUSED = auto()
    HIRED = auto()
    IDLED = auto()


@dataclass
class Orders:
    """The order being given, which is not part of the save."""

    farm: Farm
    chore: Chore | None = None
    doubted_quad: int | None = None
    """Set while asking whether to spend a season that would change nothing."""
    remark: str = ""
    refused: bool = False

    def press(self, key: str) -> Chore | Reply | None:
        """Obey `key`. A new order drops an unfinished one, and so is never swallowed by it."""
        quad = key.rest if isinstance(key, Command) else ""
        key = key.lower()
        try:
            if chore := CHORE_KEYS.get(key) or _CHORE_COMMANDS.get(key):
                self.say("")
                self.chore = chore
                return self._choose(quad_named(quad)) if quad else Reply.ASKED
            if key in _HIRE_KEYS:
                self.say(f"{self.farm.hire()} has joined the farm.")
                return Reply.HIRED
            if key in _QUAD_KEYS:
                return self._choose(_QUAD_KEYS[key])
        except Refused as refusal:
            self.say(refusal.cause)
            self.refused = True
            return Reply.REFUSED
        if key == "y" and self.chore and self.doubted_quad:
            self.farm.work(self.chore, self.doubted_quad)
            self.say("You lean on the fence for three months.")
            return Reply.IDLED
        if key in _CANCEL_KEYS:
            self.say("")
        return None

    def click(self, quad: int) -> Chore | Reply | None:
        """Pick the job that would change the most there. A second click then does it."""
        self.say("")
        self.chore = max(Chore, key=lambda chore: self.farm.would_change(chore, quad))
        return Reply.ASKED

    def say(self, remark: str) -> None:
        """Drop any unfinished order, and leave `remark` on the lane."""
        self.chore = None
        self.doubted_quad = None
        self.remark = remark
        self.refused = False

    def _choose(self, quad: int) -> Chore | Reply:
        chore = self.chore
        if chore is None:
            raise Refused("The job comes first: A plow, B seed or C reap.")
        if not self.farm.would_change(chore, quad):
            self.doubted_quad = quad
            return Reply.REFUSED
        self.say(tales.DONE[chore].format(cells=self.farm.work(chore, quad), quad=quad))
        return chore
