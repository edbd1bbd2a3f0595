"""What one terminal can do, from its name and its answers."""

from dataclasses import dataclass

from bbs.ansi.glyphs import Charset
from bbs.ansi.input.releases import ReleaseMode
from bbs.ansi.input.reports import UTF8_PROBE_COLUMN, Report

_UTF8_NAMES = ("xterm", "screen", "tmux", "linux", "putty", "rxvt", "alacritty", "foot", "kitty")
# The Linux console has the PC's colours already, and BBS terminals call themselves ansi.
_PC_COLOURED_NAMES = ("linux", "ansi")
# What SyncTERM's list of abilities holds.
_LOADS_FONTS = 1
_SELECTS_FONTS = 5
_MOUSE = 7
_KEY_RELEASE = 8


@dataclass
class Abilities:
    """An answer counts whenever it comes, and no answer means no."""

    name: str = ""
    answered_as_syncterm: bool = False
    reported_charset: Charset | None = None
    listed: frozenset[int] = frozenset()
    own_font: int | None = None
    has_kitty_keys: bool = False

    def learn(self, report: Report) -> None:
        """Takes in one of the terminal's answers."""
        if report.abilities is not None and self.syncterm and not self.listed:
            self.listed = report.abilities
        if self.own_font is None:
            self.own_font = report.font
        self.has_kitty_keys |= report.key_flags is not None
        if not (self.reported_charset or self.syncterm):
            self.answered_as_syncterm = report.syncterm
            if report.column is not None:
                utf8 = report.column == UTF8_PROBE_COLUMN
                self.reported_charset = Charset.UTF8 if utf8 else Charset.CP437

    @property
    def syncterm(self) -> bool:
        """Whether it is SyncTERM, by its answer or its name."""
        return self.answered_as_syncterm or self.name == "syncterm"

    @property
    def has_modern_name(self) -> bool:
        """Whether its name is one that UTF-8 terminals use."""
        return self.name.startswith(_UTF8_NAMES) and not self.syncterm

    @property
    def charset(self) -> Charset:
        """What it showed itself to use, or else what its name suggests."""
        return self.reported_charset or (Charset.UTF8 if self.has_modern_name else Charset.CP437)

    @property
    def is_modern(self) -> bool:
        """A shell's terminal, and not one made for calling boards."""
        return self.has_modern_name or (self.charset is Charset.UTF8 and not self.syncterm)

    @property
    def knows_its_size(self) -> bool:
        """NetRunner has claimed 48 rows on a screen of 25."""
        return self.is_modern or self.syncterm

    @property
    def needs_true_colours(self) -> bool:
        """Whether its sixteen colours differ from the PC's, so that RGB is needed."""
        return self.is_modern and not self.name.startswith(_PC_COLOURED_NAMES)

    @property
    def takes_fonts(self) -> bool:
        """Whether it can load our tiles, and go back to its own font."""
        return self.listed >= {_LOADS_FONTS, _SELECTS_FONTS} and self.own_font is not None

    @property
    def has_safe_mouse(self) -> bool:
        """SyncTERM turns the mouse off by itself when a line drops."""
        return _MOUSE in self.listed

    @property
    def can_stop_music(self) -> bool:
        """That came in the same version as key release, and has no query of its own."""
        return _KEY_RELEASE in self.listed

    @property
    def release_mode(self) -> ReleaseMode | None:
        """How it can report keys coming up, if it can."""
        if _KEY_RELEASE in self.listed:
            return ReleaseMode.SYNCTERM
        return ReleaseMode.KITTY if self.has_kitty_keys else None
