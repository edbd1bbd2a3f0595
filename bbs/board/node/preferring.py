"""The preferences that a caller changes during a call, and what their terminal makes of them."""

from dataclasses import replace

from bbs.ansi.glyphs import Charset
from bbs.ansi.sound import SoundMode
from bbs.board.node.bottom_row import BottomRow
from bbs.board.node.caller import Caller
from bbs.board.node.display import Display
from bbs.board.node.plain_view import PlainView
from bbs.board.node.preferences import MAX_TERMINALS, Preferences
from bbs.board.node.terminal import Terminal


class Preferring:
    """That part of a `Node`."""

    caller: Caller
    bottom: BottomRow
    display: Display
    terminal: Terminal | None

    @property
    def plain(self) -> PlainView | None:
        """The caller's plain mode, if they are in it."""
        return self.terminal.plain if self.terminal else None

    def choose_plain(self, plain: bool) -> None:
        """Plain text is for every terminal. Turning it down is also remembered for this one."""
        chosen = self.caller.preferences
        screens = chosen.screen_terminals
        if not plain and self.terminal and self.terminal.needs_plain:
            screens = (*screens, self.terminal.name)[-MAX_TERMINALS:]
        self.prefer(replace(chosen, plain=plain, screen_terminals=screens))

    def choose_hot_keys(self, hot_keys: bool) -> None:
        """Sets whether a key in plain text acts without Enter."""
        self.prefer(replace(self.caller.preferences, hot_keys=hot_keys))

    def choose_columns(self, columns: int) -> None:
        """Sets the width of plain text. 0 goes back to the window's."""
        self.prefer(replace(self.caller.preferences, columns=columns))

    @property
    def plays_music(self) -> bool:
        """Whether the terminal is known, or said by its caller, to play ANSI music."""
        if self.plain:
            return False
        musical = ("syncterm", *self.caller.preferences.musical_terminals)
        return bool(self.terminal and (self.terminal.draws_cells or self.terminal.name in musical))

    @property
    def sound_mode(self) -> SoundMode:
        """The caller's choice of sound, as far as their terminal can follow it."""
        mode = self.caller.preferences.sound or SoundMode.SPEAKER
        return SoundMode.OFF if mode is SoundMode.SPEAKER and not self.plays_music else mode

    def cycle_sound(self) -> None:
        """Changes to the next kind of sound that the terminal has."""
        modes = [mode for mode in SoundMode if self.plays_music or mode is not SoundMode.SPEAKER]
        mode = modes[(modes.index(self.sound_mode) + 1) % len(modes)]
        self.prefer(replace(self.caller.preferences, sound=mode))
        self.bottom.notice(f"Sound: {mode}")

    def toggle_watchable(self) -> None:
        """Allows or forbids watchers."""
        allowed = not self.caller.preferences.watchable
        self.prefer(replace(self.caller.preferences, watchable=allowed))
        self.bottom.notice(
            "Others may watch you play." if allowed else "Nobody can watch you play now."
        )

    def toggle_hearing(self) -> None:
        """Shows or hides what watchers say."""
        hears = not self.caller.preferences.hears_watchers
        self.prefer(replace(self.caller.preferences, hears_watchers=hears))
        self.bottom.notice(f"You {'hear' if hears else 'no longer hear'} what your watchers say.")

    def choose_charset(self, charset: Charset | None) -> None:
        """None goes back to what was detected."""
        if self.terminal:
            chosen = {**self.caller.preferences.charsets}
            chosen.pop(self.terminal.name, None)
            if charset:
                chosen[self.terminal.name] = charset
            kept = dict(list(chosen.items())[-MAX_TERMINALS:])
            self.prefer(replace(self.caller.preferences, charsets=kept))

    def prefer(self, preferences: Preferences) -> None:
        """The board stores a member's changed preferences within a second."""
        self.caller.preferences = preferences
        if self.terminal:
            self.terminal.prefer(preferences)
        self.bottom.send_to(self.plain)
        if self.display.feed:
            self.display.feed.publish()
