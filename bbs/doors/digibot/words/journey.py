"""What a run did, told in a few sentences to a caller who couldn't watch it."""

from collections import deque
from collections.abc import Iterator

from bbs.doors.digibot.editing.bench import Bench
from bbs.doors.digibot.rules.language import Op
from bbs.doors.digibot.rules.runner import Beat
from bbs.doors.digibot.rules.track import GOAL, KINDS, Kind
from bbs.doors.digibot.rules.world import Happening, World
from bbs.doors.digibot.words.track import COMPASS, Survey, spoken
from bbs.doors.kit import Work, counted

_KEPT_AT_EACH_END = 6
_MOST_TOLD_IN_FULL = 20
_BEATS_PER_SLICE = 50


class _Diary:
    """The first and the last things that happened. Rolling one way is one thing."""

    def __init__(self) -> None:
        self._first: list[str] = []
        self._last: deque[str] = deque(maxlen=_MOST_TOLD_IN_FULL - _KEPT_AT_EACH_END)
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
        entries.append(f"{doing} {place}".rstrip() + ".")

    def story(self) -> str:
        """In sentences, with a count of those that were left out."""
        if self._count <= _MOST_TOLD_IN_FULL:
            return " ".join([*self._first, *self._last])
        skipped = counted(self._count - 2 * _KEPT_AT_EACH_END, "more move")
        last = list(self._last)[-_KEPT_AT_EACH_END:]
        return " ".join([*self._first, f"Then {skipped}, and at last:", *last])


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
        for doing, place in _events(beat, world):
            diary.note(doing, place)
        if count % _BEATS_PER_SLICE == 0:
            yield
    return diary.story()


def _events(beat: Beat, world: World) -> Iterator[tuple[str, str]]:
    """What a beat did besides rolling. Until its turn, the end flag is just another square."""
    happenings = beat.happenings
    square = world.ground[world.robot]
    if Happening.BUMPED in happenings:
        way = world.heading.turned(2) if beat.instruction.op is Op.BACK else world.heading
        yield f"Bumped {COMPASS[way]} into", Survey(world).name(world.robot.towards(way))
    if Happening.FILLED in happenings:
        yield "A box filled the hole", f"at {spoken(world.robot.towards(world.heading))}"
    if Happening.TOOK_FLAG in happenings:
        yield f"Took flag {square[1]}", ""
    if Happening.TOO_EARLY in happenings and square != GOAL:
        yield f"Too early for flag {square[1]}", ""
    if Happening.OPENED in happenings:
        yield "Pressed a stone:", _open_doors(world)


def _open_doors(world: World) -> str:
    doors = [
        spoken(at)
        for at, square in world.ground.items()
        if KINDS[square] is Kind.DOOR and square[1] in world.open_digits
    ]
    return f"open doors at {' and '.join(doors)}" if doors else "no door is open"
