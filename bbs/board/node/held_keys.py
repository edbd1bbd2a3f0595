"""Keeps the promise that a door which is given a `Held` key is later given its `Released`."""

from bbs.ansi import Held, Key, Released


class HeldKeys:
    """The keys that a door believes are down, and the releases that it has yet to hear of."""

    def __init__(self) -> None:
        self.down: set[str] = set()
        self.owed: list[Released] = []

    def note(self, key: Held | Released, *, wanted: bool) -> Key | None:
        """What to pass on now. A release waits in `owed` until the door is listening."""
        if isinstance(key, Released):
            if key.key in self.down:
                self.down.remove(key.key)
                self.owed.append(key)
            return None
        if not wanted:
            return Key(key)
        self.down.add(key.lower())
        return key

    def let_go(self) -> None:
        """For when the terminal will report no more."""
        if self.down:
            self.owed += map(Released, sorted(self.down))
            self.down.clear()
