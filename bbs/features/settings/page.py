"""A caller's settings."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from typing_extensions import override

from bbs.ansi import Box, Importance, Sound
from bbs.ansi.glyphs import Charset
from bbs.ansi.sound import SoundMode
from bbs.board.call.upkeep import keep_preferences
from bbs.board.node.abilities import Abilities
from bbs.board.node.preferences import MAX_TERMINALS
from bbs.board.pages import Membership, Menu, Node
from bbs.board.pages.signup import choose_password, in_a_window, sign_up
from bbs.board.services.accounts import MAX_PASSWORD_LENGTH
from bbs.features.settings.sign_ins import manage_sign_ins
from bbs.features.settings.ssh_keys import manage_keys
from bbs.net.connection import Barred
from bbs.store import users
from bbs.text import Cancelled, Refused
from bbs.ui import (
    Binding,
    Choice,
    Choices,
    Column,
    Content,
    Heading,
    Medium,
    Paragraph,
    Section,
    Styled,
    TableRow,
    Tone,
    ask,
    choose,
    confirm,
)

_TEST_TUNE = Sound("C5:120 E5:120 G5:120 C6:250", Importance.ALERT)
_LIST = Box(0, 3, 80, 15)
_ABOUT = Box(0, 18, 80, 5)
_WHERE_MESSAGES_APPEAR = {
    Medium.CELLS: "on the bottom row",
    Medium.HTML: "over the page",
    Medium.LINES: "as lines",
}


@dataclass(frozen=True)
class _Setting:
    """One line of the page."""

    key: str
    label: str
    value: Callable[[Node], str]
    change: Callable[[Membership, Node], Awaitable[None]]
    about: str
    """It may say {where} messages appear."""
    in_cells: str = ""
    """More, about what only a screen of cells has."""
    in_lines: str = ""
    """In place of `about`, where that doesn't hold for plain text."""

    def explained(self, medium: Medium) -> str:
        about = self.about.format(where=_WHERE_MESSAGES_APPEAR[medium])
        if medium is Medium.CELLS:
            return f"{about} {self.in_cells}".rstrip()
        return self.in_lines if medium is Medium.LINES and self.in_lines else about


async def _next_sound(board: Membership, node: Node) -> None:
    node.cycle_sound()
    node.hear([_TEST_TUNE])


async def _try_speaker(board: Membership, node: Node) -> None:
    if not (terminal := node.terminal):
        return
    node.check_screen("ANSI music")
    terminal.show(node.overlay.rows if node.overlay else [], None, [_TEST_TUNE], SoundMode.SPEAKER)
    # A terminal that can't play the tune has printed it.
    terminal.repaint()
    if await confirm(node, "Test tune", "Did you hear four rising notes?"):
        chosen = node.caller.preferences
        musical = (*chosen.musical_terminals, terminal.name)[-MAX_TERMINALS:]
        node.prefer(replace(chosen, sound=SoundMode.SPEAKER, musical_terminals=musical))


def _charset(node: Node) -> str:
    if not (terminal := node.terminal):
        return ""
    chosen = terminal.name in node.caller.preferences.charsets
    return terminal.charset.upper() + ("" if chosen else " (detected)")


async def _next_charset(board: Membership, node: Node) -> None:
    if terminal := node.terminal:
        order = [None, *(charset for charset in reversed(Charset) if charset != terminal.detected)]
        now = node.caller.preferences.charsets.get(terminal.name)
        node.choose_charset(order[(order.index(now if now in order else None) + 1) % len(order)])


def _mouse(node: Node) -> str:
    return _on_off(bool(node.terminal and node.terminal.mouse))


async def _toggle_mouse(board: Membership, node: Node) -> None:
    if terminal := node.terminal:
        chosen = node.caller.preferences
        others = [each for each in chosen.mice.items() if each[0] != terminal.name]
        mice = dict([*others, (terminal.name, not terminal.mouse)][-MAX_TERMINALS:])
        node.prefer(replace(chosen, mice=mice))


def _switch(
    key: str, label: str, field: str, able: Callable[[Abilities], object], about: str
) -> _Setting:
    """A preference that is on or off, for what only some terminals can do."""

    def value(node: Node) -> str:
        applies = node.terminal and able(node.terminal.abilities)
        note = "" if applies else " (no effect on this terminal)"
        return _on_off(getattr(node.caller.preferences, field)) + note

    async def change(board: Membership, node: Node) -> None:
        chosen = node.caller.preferences
        changes: dict[str, Any] = {field: not getattr(chosen, field)}
        node.prefer(replace(chosen, **changes))

    return _Setting(key, label, value, change, about)


async def _toggle_plain(board: Membership, node: Node) -> None:
    if node.terminal and node.terminal.draws_cells:
        node.choose_plain(not node.caller.preferences.plain)
    elif not node.plain:
        node.choose_plain(True)
    # One who can't see the screen could hardly find this row again.
    elif await confirm(node, "Plain text", "Turn it off? The key L here turns it on again."):
        node.choose_plain(False)


def _plain(node: Node) -> str:
    if node.terminal and node.terminal.draws_cells:
        return _on_off(bool(node.caller.preferences.plain)) + " (no effect in a browser)"
    return _on_off(bool(node.plain))


async def _toggle_watchers(board: Membership, node: Node) -> None:
    node.toggle_watchable()


async def _toggle_hearing(board: Membership, node: Node) -> None:
    node.toggle_hearing()


async def _toggle_pages(board: Membership, node: Node) -> None:
    node.prefer(replace(node.caller.preferences, pageable=not node.caller.preferences.pageable))


async def _unmute(board: Membership, node: Node) -> None:
    muted = list(node.caller.inbox.muted.items())
    if not muted:
        node.notice("You have muted nobody.")
    elif (at := await choose(node, "Hear again", [handle for _, handle in muted])) is not None:
        await board.chatter.set_muted(node, *muted[at], mute=False)


async def _change_password(board: Membership, node: Node) -> None:
    title = "Change password"
    member = node.caller.member
    old = await ask(node, title, "Your present password:", MAX_PASSWORD_LENGTH, secret=True)
    if not (member and old):
        return
    if not await board.accounts.verify(member, old, node.address):
        node.drop_lines_ahead()
        raise Refused("That is not your password. Nothing was changed.")
    password_hash = await board.accounts.hash(await choose_password(in_a_window(node, title)))
    await board.store.write(users.set_password, member.id, password_hash)
    node.caller.member = replace(node.caller.member or member, password_hash=password_hash)
    node.notice("Your password has been changed, and no browser stays signed in.")


def _on_off(value: bool) -> str:
    return "on" if value else "off"


def _yes_no(value: bool) -> str:
    return "yes" if value else "no"


_FOR_ALL = (
    _Setting(
        "s", "Sound", lambda node: node.sound_mode, _next_sound,
        "Speaker plays real notes, as the PC did. Bell rings your terminal's bell for what "
        "matters most, at most once a second.",
        in_cells="Ctrl+G changes this anywhere.",
        in_lines="The bell rings for what matters most, at most once a second.",
    ),
    _Setting(
        "t", "Test the speaker", lambda node: "", _try_speaker,
        "SyncTERM plays ANSI music, and most other terminals print it as text. If you hear this "
        "tune, the speaker is turned on for this kind of terminal.",
    ),
    _Setting(
        "c", "Characters", _charset, _next_charset,
        "These should be shades, half blocks and a box:  ░▒▓█ ▀▄ ┌─┐\n"
        "If they aren't, change this until they are. It is kept for this kind of terminal.",
        in_lines="With UTF8 you get letters with their accents.",
    ),
    _Setting(
        "l", "Plain text", _plain, _toggle_plain,
        "Lines of words, with no pictures or escape codes, for a screen reader or a narrow window. "
        "You type a line at a time. Type screen to come back.",
    ),
    _switch(
        "v", "True colours", "true_colours", lambda can: can.needs_true_colours,
        "The art is drawn in the PC's colours, where brown is brown. Turn this off to use your "
        "terminal's own sixteen, or if colours come out wrong.",
    ),
    _switch(
        "i", "Sprites", "sprites", lambda can: can.takes_fonts,
        "SyncTERM can be sent fonts, so the games draw little pictures in place of letters. "
        "Neither way gives a player more to go on.",
    ),
    _Setting(
        "o", "Mouse", _mouse, _toggle_mouse,
        "Click any entry, row or key hint, and scroll with the wheel. Outside SyncTERM, Shift and "
        "drag selects text, and a dropped line leaves the mouse on in your shell until you type "
        "reset. It is kept for this kind of terminal.",
    ),
    _switch(
        "r", "Key release", "key_release", lambda can: can.release_mode or can.is_modern,
        "Where the terminal reports it, as kitty and SyncTERM 1.10 do, a held key runs and letting "
        "go stops. If a line drops in mid-fight, your shell may need a reset.",
    ),
    _Setting(
        "w", "May be watched", lambda node: _yes_no(node.caller.preferences.watchable),
        _toggle_watchers,
        "Other callers can watch your games live, and nothing else that you do.",
        in_cells="The bottom row says how many are. Ctrl+O changes this anywhere.",
    ),
    _Setting(
        "b", "Hear watchers", lambda node: _yes_no(node.caller.preferences.hears_watchers),
        _toggle_hearing,
        "What your watchers say appears {where}, except in games with secrets or spoilers.",
        in_cells="Ctrl+B changes this anywhere.",
    ),
    _Setting(
        "a", "Accept pages", lambda node: _yes_no(node.caller.preferences.pageable), _toggle_pages,
        "Pages and invitations appear {where}, and never take a key from a game.",
    ),
    _Setting(
        "m", "Muted callers", lambda node: str(len(node.caller.inbox.muted)), _unmute,
        "You get no pages, talk or one-liners from these. Mute someone in who's on or at the wall.",
    ),
)  # fmt: skip
_FOR_TERMINALS = "tcvior"
"""The keys of those that change nothing in a page of HTML."""
_FOR_SCREENS = "tvior"
"""The same for plain text."""
_FOR_MEMBERS = (
    _Setting(
        "p", "Change password", lambda node: "", _change_password,
        "Telnet sends a password in the clear, so use one that you use nowhere else.",
    ),
    _Setting(
        "k", "SSH keys", lambda node: "", manage_keys,
        "With a public key here, ssh, scp and sftp let you in without a password.",
    ),
    _Setting(
        "n", "Signed-in browsers", lambda node: "", manage_sign_ins,
        "See where you have stayed signed in, and sign any of those browsers out.",
    ),
)  # fmt: skip
_FOR_GUESTS = (
    _Setting("u", "Sign up", lambda node: "", sign_up, "Keep your games, scores and settings."),
)


class Settings(Menu[Membership]):
    """Each entry shows its value, and the chosen one is explained below."""

    title = "Settings"
    activity = "Settings"
    columns = Column(width=2), Column(width=23), Column()
    about = """
Choose an entry to change it.
A member's settings are kept. A guest's last for this call.
"""

    @override
    def bindings(self) -> list[Binding]:
        if self.is_lines:
            # Rows have no numbers there, and ? reads out what each setting is for.
            rows = (row for row in self.rows if row.names[0] not in _FOR_SCREENS)
            return [row._replace(about=f"{row.label}. {row.about}") for row in rows]
        return [self.moves(), self.choice("enter space", "change")]

    async def _change(self, setting: _Setting) -> None:
        try:
            await setting.change(self.board, self.node)
        except (Cancelled, Barred) as error:
            raise Refused(str(error) or "Nothing was changed.") from None
        await keep_preferences(self.board, self.node)

    @override
    def row(self, item: Binding) -> TableRow:
        value = self._settings[item.names[0]].value(self.node)
        return TableRow([Styled(item.name, Tone.KEY), item.label, Styled(value, Tone.HEADING)])

    def _entry(self, setting: _Setting) -> Binding:
        about = setting.explained(self.node.medium)
        return Binding(setting.key, setting.label, partial(self._change, setting), about)

    def _choice(self, setting: _Setting) -> Choice:
        value = setting.value(self.node)
        label = (f"{setting.label}: ", Styled(value, Tone.GOOD)) if value else setting.label
        return Choice(label, setting.key, "" if self.is_lines else setting.explained(Medium.HTML))

    @override
    def content(self) -> Content:
        if not self.is_cells:
            needless = _FOR_SCREENS if self.is_lines else _FOR_TERMINALS
            shown = (each for key, each in self._settings.items() if key not in needless)
            choices = Choices([*map(self._choice, shown)], "menu")
            return [Heading("Settings", self.node.caller.handle), choices]
        return [
            Heading("Settings", self.node.caller.handle),
            Section("", [self.table()], box=_LIST),
            Section(self.chosen.label, [Paragraph(self.chosen.about, Tone.LABEL)], box=_ABOUT),
        ]

    @override
    def draw(self) -> None:
        # A guest may have signed up since the last frame.
        caller = self.node.caller
        own = _FOR_MEMBERS if caller.member else _FOR_GUESTS
        settings = _FOR_ALL if caller.board else _FOR_ALL + own
        self._settings: dict[str, _Setting] = {each.key: each for each in settings}
        self.adopt([*map(self._entry, settings)])
        super().draw()
