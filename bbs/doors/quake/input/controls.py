"""Commands, the keys that give them, and what a caller has changed about that."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

from bbs.doors.quake.rules import cashbox, movement
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.level import Direction
from bbs.doors.quake.rules.numbers import Weapon
from bbs.doors.quake.rules.pieces import Player
from bbs.doors.quake.rules.world import World

# Command names are saved in callers' bindings, so none of them may ever change.
SCORES = "grq_scores"
TALK = "talk"
STEPS = "steps"
CASHBOX = "cashbox"
RANKED = "ranked"
GUIDE = "guide"
MOVES = {direction.name.lower(): direction for direction in Direction}
FIRES = {f"fire_{name}": way for name, way in MOVES.items()}
ORDERS: dict[str, Callable[[World, Player], None]] = {
    CASHBOX: cashbox.press,
    "stop": lambda _, player: movement.stop(player),
    "jump": weapons.rocket_jump,
    "next_weapon": lambda _, player: weapons.cycle(player, 1),
    "previous_weapon": lambda _, player: weapons.cycle(player, -1),
    **{name: partial(weapons.pull_trigger, direction=way) for name, way in FIRES.items()},
    **{weapon.name.lower(): partial(weapons.select, weapon=weapon) for weapon in Weapon},
}
COMMANDS = (SCORES, TALK, STEPS, RANKED, GUIDE, *MOVES, *ORDERS)

DEFAULT_KEYS = {
    **dict(zip("wdsa", MOVES, strict=True)),
    **{key: f"fire_{name}" for key, name in zip("ilkj", MOVES, strict=True)},
    **{k: f"fire_{name}" for k, name in zip(("up", "right", "down", "left"), MOVES, strict=True)},
    **{str(slot): weapon.name.lower() for slot, weapon in enumerate(Weapon) if slot},
    " ": "stop",
    "r": "jump",
    "e": "next_weapon",
    "q": "previous_weapon",
    "9": CASHBOX,
    "0": SCORES,
    "t": TALK,
    "m": STEPS,
    "b": RANKED,
    "g": GUIDE,
}
CONSOLE_KEYS = ("~", "`")


@dataclass
class Preferences:
    """This is saved for each member."""

    bindings: dict[str, str] = field(default_factory=dict)
    """Only what differs from the default keys. An empty command is a key that does nothing."""
    single_step: bool = False
    easy_matches_left: int = 3
    """For a caller who has no result yet."""
    guided: bool = True

    def command_for(self, key: str) -> str:
        """The command that a key gives, or an empty string."""
        return self.bindings.get(key, DEFAULT_KEYS.get(key, ""))

    def bind(self, key: str, command: str) -> None:
        """Makes a key give a command. Only changes from the defaults are stored."""
        self.bindings[key] = command
        if command == DEFAULT_KEYS.get(key, ""):
            del self.bindings[key]

    def toggle_steps(self) -> str:
        """Changes between runs and single steps, and says which it is now."""
        self.single_step = not self.single_step
        return f"A move key now {'takes one step' if self.single_step else 'starts a run'}."

    def key_for(self, command: str) -> str | None:
        """The caller's own choice comes before a default."""
        for key in (*self.bindings, *_default_keys_for(command)):
            if self.command_for(key) == command:
                return key
        return None


@cache
def _default_keys_for(command: str) -> list[str]:
    return [key for key, its_command in DEFAULT_KEYS.items() if its_command == command]


def key_name(key: str) -> str:
    """A key as the console spells it."""
    return "space" if key == " " else key
