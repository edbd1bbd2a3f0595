"""Records one player's screen to a spool file, a chunk at a time."""

import contextlib
import logging
from collections.abc import Iterable
from pathlib import Path

from typing_extensions import override

from bbs.ansi import Screen, Sound
from bbs.board.replays.tape import MAGIC, ChunkEncoder, Tape, encode_chunk
from bbs.runtime.clock import Clock

log = logging.getLogger(__name__)

MAX_REPLAY_BYTES = 4 << 20
_CHUNK_BYTES = 32 * 1024
_MIN_GAP_MS = 90
_MAX_GAP_MS = 2000
_MAX_SOUNDS_A_FRAME = 4


class Recorder:
    """A replay is never worth a game: past its limit, or if the disk fails, there is just none."""

    def __init__(self, clock: Clock, scratch: Path, enabled: bool) -> None:
        self._clock = clock
        self._scratch = scratch
        self._enabled = enabled
        self._path = scratch
        self._size = 0
        self._encoder: ChunkEncoder | None = None
        self._sounds: list[Sound] = []
        self._spoilt = not enabled
        self._open_chunk()
        self._last_at = clock.monotonic()

    def hear(self, sounds: Iterable[Sound]) -> list[Sound]:
        """Keep `sounds` for the next frame, and hand them on."""
        heard = list(sounds)
        self._sounds += heard
        del self._sounds[:-_MAX_SOUNDS_A_FRAME]
        return heard

    def frame(self, screen: Screen, *, final: bool = False) -> None:
        """Records the screen, unless the last frame was too recent and this is not final."""
        if self._spoilt:
            return
        now = self._clock.monotonic()
        gap = min(round((now - self._last_at) * 1000), _MAX_GAP_MS)
        if gap < _MIN_GAP_MS and not final and (self._frames or self._size):
            return
        self._encoder = self._encoder or ChunkEncoder()
        sounds = self._sounds
        self._sounds = []
        if frame := self._encoder.frame(screen, gap, sounds):
            self._frames += frame
            self._milliseconds += gap
            self._last_at = now
            if len(self._frames) >= _CHUNK_BYTES:
                self._spool()

    def so_far(self) -> bytes:
        """The recording up to now, or no bytes if part of it was lost."""
        self._spool()
        with contextlib.suppress(OSError):
            data = self._path.read_bytes()
            # A spool that was pruned in mid-game has lost its beginning.
            if not self._spoilt and len(data) == self._size:
                return data
        return b""

    def start_afresh(self) -> None:
        """Throws away what is recorded, and begins again."""
        self._delete()
        self._path = self._scratch
        self._size = 0
        self._spoilt = not self._enabled
        self._open_chunk()

    def move_to(self, spool: Path, *, resumed: bool) -> None:
        """Record a saved game in a spool that outlives the visit, after what it already holds."""
        self.close()
        self._path = spool
        self._size = 0
        self._spoilt = not self._enabled
        self._open_chunk()
        if not resumed:
            self._delete()
        with contextlib.suppress(OSError), spool.open("r+b") as file:
            self._size = file.truncate(Tape(file.read()).whole_bytes)
            if self._size:
                # An older release may have begun it.
                file.seek(0)
                file.write(MAGIC)

    def give_up(self) -> None:
        """This game is to have no replay."""
        self._spoilt = True

    def close(self) -> None:
        """Stops. The recording of a saved game is kept, and any other is deleted."""
        if self._path == self._scratch:
            self._delete()
        else:
            self._spool()
        self._spoilt = True

    def _open_chunk(self) -> None:
        self._frames = bytearray()
        self._milliseconds = 0
        self._encoder = None

    def _spool(self) -> None:
        if self._frames and not self._spoilt:
            header = b"" if self._size else MAGIC
            data = header + encode_chunk(bytes(self._frames), self._milliseconds)
            self._size += len(data)
            self._spoilt = self._size > MAX_REPLAY_BYTES
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._path.open("ab") as file:
                    file.write(data)
            except OSError as error:
                log.warning("a replay was given up: %s", error)
                self._spoilt = True
        self._open_chunk()

    def _delete(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()


class GameTime(Clock):
    """Time as a replay will show it, for a game that says how long each of its frames lasts."""

    seconds = 0.0

    @override
    def monotonic(self) -> float:
        return self.seconds

    def record(self, recorder: Recorder, screen: Screen, seconds: float) -> None:
        """Give a frame to a recorder that has this clock, and let its time pass."""
        recorder.frame(screen)
        self.seconds += seconds
