"""A caller's settings."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bbs.ansi import Box, Importance, Picker, Screen, Sound, Theme, panel, wrap
from bbs.ansi.glyphs import Charset
from bbs.ansi.sound import SoundMode
from bbs.board.accounts import LONGEST_PASSWORD
from bbs.board.board import Board, Screenful
from bbs.board.node import Node
from bbs.board.preferences import MOST_TERMINALS
from bbs.board.screens.page import BACK, draw_heading, page
from bbs.board.screens.signup import choose_password, in_a_window, sign_up
from bbs.board.screens.ssh_keys import manage_keys
from bbs.board.screens.wall import set_muted
from bbs.board.upkeep import keep_preferences
from bbs.doors.kit import Refused, ask, choose, confirm
from bbs.net.gate import Barred
from bbs.store import users

_TEST_TUNE = Sound("C5:120 E5:120 G5:120 C6:250", Importance.ALERT)
_LIST, _ABOUT = Box(0, 3, 80, 12), Box(0, 15, 80, 8)
_HELP = """
{Y}Settings
{w}Press an entry's letter, or move to it and press {C}Enter{w}.
A member's settings are kept. A guest's last for this call.
"""


@dataclass(frozen=True)
class _Setting:
    key: str
    label: str
    value: Callable[[Node], str]
    change: Screenful
    about: str


async def _next_sound(board: Board, node: Node) -> None:
    node.cycle_sound()
    node.play([_TEST_TUNE])


async def _try_speaker(board: Board, node: Node) -> None:
    if not (terminal := node.terminal):
        return
    terminal.show(node.overlay.rows if node.overlay else [], None, [_TEST_TUNE], SoundMode.SPEAKER)
    # A terminal that can't play the tune has printed it.
    terminal.repaint()
    if await confirm(node, "Test tune", "Did you hear four rising notes?"):
        chosen = node.caller.preferences
        musical = (*chosen.musical_terminals, terminal.name)[-MOST_TERMINALS:]
        node.prefer(replace(chosen, sound=SoundMode.SPEAKER, musical_terminals=musical))


def _charset(node: Node) -> str:
    if not (terminal := node.terminal):
        return ""
    chosen = terminal.name in node.caller.preferences.charsets
    return terminal.charset.upper() + ("" if chosen else " (detected)")


async def _next_charset(board: Board, node: Node) -> None:
    if terminal := node.terminal:
        order = [None, *(charset for charset in reversed(Charset) if charset != terminal.detected)]
        now = node.caller.preferences.charsets.get(terminal.name)
        node.choose_charset(order[(order.index(now if now in order else None) + 1) % len(order)])


async def _toggle_watchers(board: Board, node: Node) -> None:
    node.toggle_watchable()


async def _toggle_pages(board: Board, node: Node) -> None:
    node.prefer(replace(node.caller.preferences, pageable=not node.caller.preferences.pageable))


async def _unmute(board: Board, node: Node) -> None:
    muted = list(node.caller.muted.items())
    if not muted:
        node.notice("You have muted nobody.")
    elif (at := await choose(node, "Hear again", [handle for _, handle in muted])) is not None:
        await set_muted(board, node, *muted[at], mute=False)


async def _change_password(board: Board, node: Node) -> None:
    title, member = "Change password", node.caller.member
    old = await ask(node, title, "Your present password:", LONGEST_PASSWORD, secret=True)
    if not (member and old):
        return
    if not await board.accounts.verify(member, old, node.address):
        raise Refused("That is not your password. Nothing was changed.")
    password_hash = await board.accounts.hash(await choose_password(in_a_window(node, title)))
    await board.store.write(users.set_password, member.id, password_hash)
    node.caller.member = replace(node.caller.member or member, password_hash=password_hash)
    node.notice("Your password has been changed.")


def _yes_no(value: bool) -> str:
    return "yes" if value else "no"


_FOR_ALL = (
    _Setting(
        "s", "Sound", lambda node: node.sound_mode, _next_sound,
        "Speaker plays real notes, as the PC did. Bell rings your terminal's bell for what "
        "matters most, at most once a second. Ctrl+G changes this anywhere.",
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
    ),
    _Setting(
        "w", "May be watched", lambda node: _yes_no(node.caller.preferences.watchable),
        _toggle_watchers,
        "Other callers can watch your games live, and nothing else that you do. The bottom row "
        "says how many are. Ctrl+O changes this anywhere.",
    ),
    _Setting(
        "a", "Accept pages", lambda node: _yes_no(node.caller.preferences.pageable), _toggle_pages,
        "Pages and invitations appear on the bottom row, and never take a key from a game.",
    ),
    _Setting(
        "m", "Muted callers", lambda node: str(len(node.caller.muted)), _unmute,
        "You get no pages, talk or one-liners from these. Mute someone in who's on or at the wall.",
    ),
)  # fmt: skip
_FOR_MEMBERS = (
    _Setting(
        "p", "Change password", lambda node: "", _change_password,
        "Telnet sends a password in the clear, so use one that you use nowhere else.",
    ),
    _Setting(
        "k", "SSH keys", lambda node: "", manage_keys,
        "With a public key here, ssh, scp and sftp let you in without a password.",
    ),
)  # fmt: skip
_FOR_GUESTS = (
    _Setting("u", "Sign up", lambda node: "", sign_up, "Keep your games, scores and settings."),
)


async def settings(board: Board, node: Node) -> None:
    with page(node, "Settings", "Up/Down move  Enter change  Q back  ? help", _HELP) as screen:
        picker = Picker(0, _LIST.height - 2)
        while True:
            entries = _FOR_ALL + (_FOR_MEMBERS if node.caller.member else _FOR_GUESTS)
            picker.count = len(entries)
            _draw(screen, node, entries, picker)
            if (key := await node.event()) is None or picker.press(key):
                continue
            if key.lower() in BACK:
                return
            keys = [entry.key for entry in entries]
            if key.lower() in keys:
                picker.index = keys.index(key.lower())
            elif key not in ("enter", " "):
                continue
            try:
                await entries[picker.index].change(board, node)
            except (Refused, Barred) as refused:
                node.notice(str(refused) or "Nothing was changed.")
            await keep_preferences(board, node)


def _draw(screen: Screen, node: Node, entries: tuple[_Setting, ...], picker: Picker) -> None:
    draw_heading(screen, "Settings", node.caller.handle)
    inside = panel(screen, _LIST)
    rows = Box(inside.x, inside.y + 1, inside.width, picker.height)
    for offset, index in picker.visible():
        entry, y = entries[index], rows.y + offset
        text = f"{entry.key.upper()}  {entry.label:<24}{entry.value(node)}"
        picker.draw_row(screen, rows, offset, index, text)
        if index != picker.index:
            screen.write(rows.x + 2, y, entry.key.upper(), Theme.KEY)
            screen.write(rows.x + 29, y, entry.value(node), Theme.HEADING)
    inside = panel(screen, _ABOUT, entries[picker.index].label)
    for row, line in enumerate(wrap(entries[picker.index].about, inside.width - 4)):
        screen.write(inside.x + 2, inside.y + 1 + row, line, Theme.LABEL)
