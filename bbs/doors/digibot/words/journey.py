"""What a run did, told in a few sentences to a caller who couldn't watch it."""

from collections import deque

from bbs.doors.digibot.editing.bench import Bench
from bbs.doors.digibot.rules.track import KINDS, Kind
from bbs.doors.digibot.rules.world import Happening, World
from bbs.doors.digibot.words.track import COMPASS, spoken
from bbs.doors.kit import Work, counted

_KEPT_AT_EACH_END = 6
_BEATS_PER_SLICE = 50
_EVENTS = {
    Happening.BUMPED: "Bumped",
    Happening.FILLED: "A box filled a hole",
    Happening.TOOK_FLAG: "Took a flag",
    Happening.TOO_EARLY: "Came to a flag out of turn",
}


class _Diary:
    """The first and the last things that happened. Rolling one way is one thing."""

    def __init__(self) -> None:
        self._first: list[str] = []
        self._last: deque[str] = deque(maxlen=_KEPT_AT_EACH_END)
        self._count = 0
        self._doing = ""

    def note(self, doing: str, place: str) -> None:
        """More of the same thing only brings its place up to date."""
        if doing == self._doing:
            (self._last or self._first).pop()
            self._count -= 1
        self._doing = doing
        self._count += 1
        entries = self._first if self._count <= _KEPT_AT_EACH_END else self._last
        entries.append(f"{doing} {place}.")

    def story(self) -> str:
        """In sentences, with a count of those that were left out."""
        skipped = self._count - len(self._first) - len(self._last)
        gap = [f"Then {counted(skipped, 'more move')}, and at last:"] if skipped else []
        return " ".join([*self._first, *gap, *self._last])


def run_unwatched(bench: Bench) -> Work[str]:
    """Runs the program to its end, and returns the story."""
    diary = _Diary()
    robot = bench.world.robot
    for count, beat in enumerate(bench.beats_left(), 1):
        world = bench.world
        if world.robot != robot:
            way = next(name for way, name in COMPASS.items() if robot.towards(way) == world.robot)
            diary.note(f"Rolled {way}", f"to {spoken(world.robot)}")
            robot = world.robot
        for event, words in _EVENTS.items():
            if event in beat.happenings:
                diary.note(words, f"at {spoken(robot)}")
        if Happening.OPENED in beat.happenings:
            diary.note("Pressed a stone:", _open_doors(world))
        if count % _BEATS_PER_SLICE == 0:
            yield
    return diary.story()


def _open_doors(world: World) -> str:
    doors = [
        spoken(at)
        for at, square in world.ground.items()
        if KINDS[square] is Kind.DOOR and square[1] in world.open_digits
    ]
    return f"open doors at {' and '.join(doors)}" if doors else "no door is open"
