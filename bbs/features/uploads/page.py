"""A caller's side of uploading and downloading."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from typing_extensions import override

from bbs.ansi import Key, Pasted
from bbs.board.pages import List, Node
from bbs.board.play.board import Board
from bbs.board.services.events import Reached
from bbs.doors.kit import UploadKind
from bbs.features.uploads import view
from bbs.features.uploads.checking import too_big
from bbs.features.uploads.paste import take_paste
from bbs.features.uploads.review import MAX_WAITING_EACH
from bbs.features.uploads.service import MEMBERS_ONLY, UploadQueued, Uploads
from bbs.features.uploads.transfers import carry_out, wait_for_quiet
from bbs.net.zmodem import Ending, Receiver, Sender, Transfer
from bbs.store.games.uploads import Entry, Status
from bbs.text import Refused
from bbs.text.aliases import as_one_word
from bbs.ui import Binding, Column, Content, TableRow, confirm, show_window, tell
from bbs.ui.stage import copy_of_view, overlaid


class UploadPages(Uploads):
    """The queue, with the screens that a door can open on it."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._board = board

    @override
    async def upload(self, node: Node, kind: UploadKind) -> None:
        if node.caller.member_id is None:
            await tell(node, "Upload", _sentence(MEMBERS_ONLY))
        else:
            await _UploadScreen(self._board, node, self, kind, node.caller.member_id)

    @override
    async def download(self, node: Node, kind: UploadKind, title: str) -> None:
        try:
            text = await self.public_text(kind, title)
        except Refused as refusal:
            return await tell(node, "Download", _sentence(str(refusal)))
        name = file_name(title, kind)
        if node.terminal and node.terminal.draws_cells:
            node.terminal.save_file(name, text)
            return node.notice(f"Sent {name}.")
        advice = f"Sending {name} by ZMODEM. SyncTERM saves it by itself; elsewhere, start rz."
        try:
            ending = await _transfer(node, Sender(name, text.encode()), "Download", advice)
        except Refused as refusal:
            return await tell(node, "Download", str(refusal))
        if ending is Ending.DONE:
            return node.notice(f"Sent {name}.")
        return await tell(node, "Download", f"The transfer {ending.value}.")


def file_name(title: str, kind: UploadKind) -> str:
    """A name that is harmless on any system, whatever the title holds."""
    letters = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    # The noun keeps a title such as "Con" from naming a Windows device.
    return "-".join([kind.noun, *re.findall("[a-z0-9]+", letters[:48])]) + ".txt"


async def _transfer(node: Node, transfer: Transfer, title: str, advice: str) -> Ending:
    if not (terminal := node.terminal):
        return Ending.STALLED
    if node.plain and terminal.line.edits_lines:
        raise Refused("A client that sends whole lines has no ZMODEM. Use another terminal.")
    if node.plain:
        node.say(advice)
    screen = copy_of_view(node)
    with overlaid(node, screen, [Binding("esc", "cancel")]), node.occupied_with("Moving a file"):
        view.draw_transfer(screen, title, advice)
        node.show()
        with terminal.lend() as line:
            if (ending := await carry_out(transfer, line)) is not Ending.DONE:
                # A terminal without ZMODEM has printed our header, and the wait may be long.
                terminal.resume_drawing()
                node.show()
                await wait_for_quiet(line)
            return ending


def _sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:]}."


@dataclass
class _UploadScreen(List[Board, Entry]):
    """The ways to send a file, over the fate of those that the member has sent."""

    uploads: Uploads
    kind: UploadKind
    member_id: int
    columns = Column(), Column(width=11), Column(width=10)
    stale_after = UploadQueued, Reached

    @override
    async def load(self) -> None:
        self.adopt(await self.uploads.sent_by(self.kind, self.member_id))

    @override
    def help_pages(self, bindings: Sequence[Binding]) -> Sequence[str]:
        return self.board.catalog.doors[self.node.display.door or ""].help

    @override
    def bindings(self) -> list[Binding]:
        terminal = self.node.terminal
        sends_lines = self.node.plain and terminal and terminal.line.edits_lines
        return [
            Binding("p", "paste", self._paste),
            Binding("f z", "choose a file", terminal.ask_for_files)
            if terminal and terminal.draws_cells
            else Binding("z", "ZMODEM", self._receive, hinted=not sends_lines),
            self.moves(),
            self.on_row("w delete", "withdraw", self._withdraw),
        ]

    @override
    async def press(self, key: Key) -> None:
        await (self._paste(key) if isinstance(key, Pasted) else super().press(key))
        await self.load()

    @override
    def row(self, item: Entry) -> TableRow:
        sent = f"{self.board.calendar.local(item.at):%Y-%m-%d}"
        return TableRow([item.content.title, sent, view.STATUSES[item.status]])

    @override
    def content(self) -> Content:
        caller = self.node.caller
        port = None if caller.board else self.board.ports.get("ssh")
        login = as_one_word(caller.handle)
        command = f"scp -P {port} FILE {login}@HOST:{self.kind.name}/" if port else None
        browser = bool(self.node.terminal and self.node.terminal.draws_cells)
        chosen = self.chosen if self.rows else None
        if self.node.plain:
            ways = view.ways_in_lines(self.kind, command)
        else:
            ways = view.ways(self.kind, command, browser=browser)
        return [
            *ways,
            *view.own_uploads(self.kind, self.rows, self.table(view.NOTHING_YET), chosen),
        ]

    @override
    def offer_targets(self) -> None:
        super().offer_targets()
        self.screen.target(view.PASTE_BOX, "p")
        self.screen.target(view.FILE_BOX, "z")

    async def _paste(self, first: Key | None = None) -> None:
        paste = await take_paste(self.node, self.kind, first)
        if paste:
            data = None if paste.size > paste.limit else paste.text.encode()
            await self._show(f"Your pasted {self.kind.noun}", await self._submit(data), data)

    async def _receive(self) -> None:
        receiver = Receiver(self.kind.max_bytes, MAX_WAITING_EACH)
        advice = "Ready for ZMODEM. SyncTERM asks you for the files; elsewhere, start sz."
        ending = await _transfer(self.node, receiver, "Upload", advice)
        # All are queued before any answer is read, so that a hang-up then loses none.
        answers = [await self._submit(arrival.data) for arrival in receiver.arrivals]
        for arrival, answer in zip(receiver.arrivals, answers, strict=True):
            await self._show(arrival.name, answer, arrival.data)
        if ending is not Ending.DONE:
            kept = "No other file was kept." if answers else "Nothing was kept."
            await tell(self.node, "Upload", f"The transfer {ending.value}. {kept}")

    async def _submit(self, data: bytes | None) -> str | Refused:
        """The answer to a file, or to None, which stands for one too big to keep."""
        if data is None:
            return too_big(self.kind)
        screen = copy_of_view(self.node)
        with overlaid(self.node, screen, ()):
            view.draw_checking(screen, self.kind)
            self.node.show()
            try:
                return await self.uploads.submit(self.kind, self.member_id, data)
            except Refused as refusal:
                return refusal

    async def _show(self, name: str, answer: str | Refused, data: bytes | None) -> None:
        self.picker.index = 0
        await self.load()
        self.draw()
        await show_window(self.node, view.answer(name, answer, data or b""))

    async def _withdraw(self, entry: Entry) -> None:
        question = f'Delete "{entry.content.title}" from the board? This cannot be undone.'
        if entry.status is not Status.APPROVED and not await confirm(
            self.node, "Withdraw", question
        ):
            return
        if not await self.uploads.withdraw(entry.id, self.member_id):
            self.node.notice("It is in the game now, so only the sysop can take it out.")
