"""A caller's own settings. A member's are stored as JSON; a guest's last for the call."""

from dataclasses import dataclass, field, replace

import msgspec

from bbs.ansi.glyphs import Charset
from bbs.ansi.sound import SoundMode

MAX_TERMINALS = 8


@dataclass(frozen=True)
class Preferences:
    """Stored as JSON, so a field may be added but never renamed."""

    sound: SoundMode | None = None
    """None until chosen: the speaker on a terminal that plays music, and otherwise off."""
    musical_terminals: tuple[str, ...] = ()
    """Terminals besides SyncTERM on which the caller heard the test tune."""
    charsets: dict[str, Charset] = field(default_factory=dict)
    """By terminal, because a choice that suits one garbles another."""
    mice: dict[str, bool] = field(default_factory=dict)
    """Whether to ask for clicks, by terminal. Unless chosen, only SyncTERM is asked."""
    plain: bool | None = None
    """Whether they have chosen plain text for every terminal. None until chosen."""
    screen_terminals: tuple[str, ...] = ()
    """Terminals that would get plain text unasked, on which they have turned it down."""
    columns: int = 0
    """The width of plain text. With 0 it is the window's."""
    hot_keys: bool | None = None
    """Whether, in plain text, a key acts without Enter. None until chosen."""
    true_colours: bool = True
    sprites: bool = True
    key_release: bool = True
    watchable: bool = True
    pageable: bool = True
    hears_watchers: bool = False
    news_read: int = 0
    bulletin_read: str = ""

    def overlaid(self, at_the_prompt: "Preferences") -> "Preferences":
        """What was chosen just before logging in counts for more than what was stored."""
        screens = dict.fromkeys((*self.screen_terminals, *at_the_prompt.screen_terminals))
        merged = replace(
            self,
            charsets=self.charsets | at_the_prompt.charsets,
            sound=at_the_prompt.sound or self.sound,
            plain=self.plain if at_the_prompt.plain is None else at_the_prompt.plain,
            screen_terminals=tuple(screens)[-MAX_TERMINALS:],
            hot_keys=self.hot_keys if at_the_prompt.hot_keys is None else at_the_prompt.hot_keys,
            columns=at_the_prompt.columns or self.columns,
        )
        return self if merged == self else merged

    def encode(self) -> str:
        """The JSON that is stored."""
        return msgspec.json.encode(self).decode()

    @staticmethod
    def decode(text: str) -> "Preferences":
        """Reads stored JSON. If it is damaged, the caller gets the defaults."""
        try:
            return msgspec.json.decode(text, type=Preferences)
        except msgspec.DecodeError:
            # Damaged settings must not lock their owner out.
            return Preferences()
