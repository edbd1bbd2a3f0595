"""The keys that are down, on a terminal that says when they come up."""

from dataclasses import dataclass, field

from bbs.doors.quake.input.controls import FIRES, MOVES
from bbs.doors.quake.rules import movement
from bbs.doors.quake.rules.combat import weapons
from bbs.doors.quake.rules.pieces import Player
from bbs.doors.quake.rules.world import World


@dataclass
class HeldKeys:
    """A held key gives the orders that a plain key gives, so nobody is faster for it."""

    _commands: dict[str, str] = field(default_factory=dict)
    """By key, the latest last."""

    def hold(self, key: str, command: str) -> bool:
        """Whether to obey it. A key that repeats would make its player let go of the hook."""
        if command not in MOVES and command not in FIRES:
            return True
        is_new = key not in self._commands
        self._commands.setdefault(key, command)
        return is_new

    def release(self, key: str, world: World, player: Player | None) -> None:
        """Stops what a key was doing, or goes over to another that is still down."""
        direction = MOVES.get(self._commands.pop(key, ""))
        if not (direction and player):
            return
        body = player.body
        others = [MOVES[command] for command in self._commands.values() if command in MOVES]
        if direction in others or direction not in (body.run, body.turn):
            return
        if others and not body.single_step:
            movement.steer(world, player, others[-1])
        else:
            movement.ease_off(player, direction)

    def keep_firing(self, world: World, player: Player) -> None:
        """Pulls the trigger for the newest fire key that is down."""
        for command in reversed(self._commands.values()):
            if command in FIRES:
                weapons.pull_trigger(world, player, FIRES[command], ticks=1)
                return
