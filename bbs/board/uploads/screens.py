"""A caller's side of uploading and downloading."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bbs.ansi import Key, Pasted, Picker
from bbs.board.node import Node
from bbs.board.uploads import view
from bbs.board.uploads.checking import too_big
from bbs.board.uploads.paste import take_paste
from bbs.board.uploads.review import MOST_WAITING_EACH
from bbs.board.uploads.service import MEMBERS_ONLY
from bbs.board.uploads.transfers import carry_out, wait_for_quiet
from bbs.doors.kit import Refused, Upload, UploadKind, confirm, private, tell
from bbs.net.zmodem import Ending, Receiver, Sender, Transfer
from bbs.store.uploads import Entry, Status

if TYPE_CHECKING:
    from bbs.board.board import Board

_HINTS = "P paste  Z ZMODEM  Up/Down move  W withdraw  Q back  Ctrl+X leave"


async def library(board: "Board", kind: UploadKind) -> Sequence[Upload]:
    return await board.uploads.library(kind)


async def submit(board: "Board", node: Node, kind: UploadKind, text: str) -> str:
    return await board.uploads.submit(kind, node.caller.member_id, text.encode())


async def upload(board: "Board", node: Node, kind: UploadKind) -> None:
    if node.caller.member_id is None:
        await tell(node, "Upload", _sentence(MEMBERS_ONLY))
    else:
        await _UploadScreen(board, node, kind, node.caller.member_id).run()


async def download(board: "Board", node: Node, kind: UploadKind, title: str) -> None:
    try:
        text = await board.uploads.public_text(kind, title)
    except Refused as refusal:
        await tell(node, "Download", _sentence(str(refusal)))
        return
    name = file_name(title, kind)
    advice = f"Sending {name} by ZMODEM. SyncTERM saves it by itself; elsewhere, start rz."
    ending = await _transfer(node, Sender(name, text.encode()), "Download", advice)
    if ending is Ending.DONE:
        node.notice(f"Sent {name}.")
    else:
        await tell(node, "Download", f"The transfer {ending.value}.")


def file_name(title: str, kind: UploadKind) -> str:
    """A name that is harmless on any system, whatever the title holds."""
    letters = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    # The noun keeps a title such as "Con" from naming a Windows device.
    return "-".join([kind.noun, *re.findall("[a-z0-9]+", letters[:48])]) + ".txt"


async def _transfer(node: Node, transfer: Transfer, title: str, advice: str) -> Ending:
    if not (terminal := node.terminal):
        return Ending.STALLED
    with private(node, "Esc cancel") as screen, node.doing("Moving a file", occupied=True):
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


class _UploadScreen:
    def __init__(self, board: "Board", node: Node, kind: UploadKind, member_id: int) -> None:
        self._board, self._uploads, self._node = board, board.uploads, node
        self._kind, self._member_id = kind, member_id
        self._picker = Picker(0, view.LIST_ROWS)

    async def run(self) -> None:
        with private(self._node, _HINTS) as self._screen:
            while True:
                entries = await self._draw()
                key = await self._node.key()
                if isinstance(key, Pasted):
                    await self._paste(key)
                    continue
                match key.lower():
                    case "p":
                        await self._paste()
                    case "z":
                        await self._receive()
                    case "w" | "delete" if entries:
                        await self._withdraw(entries[self._picker.index])
                    case "q" | "esc":
                        return
                    case _:
                        self._picker.press(key)

    async def _draw(self) -> list[Entry]:
        entries = await self._uploads.sent_by(self._kind, self._member_id)
        self._picker.count = len(entries)
        port, handle = self._board.ssh_port, self._node.caller.handle
        command = f"scp -P {port} FILE {handle}@HOST:{self._kind.name}/" if port else None
        view.draw_ways(self._screen, self._kind, command)
        view.draw_list(self._screen, self._kind, entries, self._picker, self._board.config.zone)
        return entries

    async def _paste(self, first: Key | None = None) -> None:
        paste = await take_paste(self._node, self._kind, first)
        if paste:
            data = None if paste.size > paste.limit else paste.text.encode()
            await self._show(f"Your pasted {self._kind.noun}", await self._submit(data), data)

    async def _receive(self) -> None:
        receiver = Receiver(self._kind.max_bytes, MOST_WAITING_EACH)
        advice = "Ready for ZMODEM. SyncTERM asks you for the files; elsewhere, start sz."
        ending = await _transfer(self._node, receiver, "Upload", advice)
        # All are queued before any answer is read, so that a hang-up then loses none.
        answers = [await self._submit(arrival.data) for arrival in receiver.arrivals]
        for arrival, answer in zip(receiver.arrivals, answers, strict=True):
            await self._show(arrival.name, answer, arrival.data)
        if ending is not Ending.DONE:
            kept = "No other file was kept." if answers else "Nothing was kept."
            await tell(self._node, "Upload", f"The transfer {ending.value}. {kept}")

    async def _submit(self, data: bytes | None) -> str | Refused:
        """The answer to a file, or to None, which stands for one too big to keep."""
        if data is None:
            return too_big(self._kind)
        with private(self._node, "") as screen:
            view.draw_checking(screen, self._kind)
            self._node.show()
            try:
                return await self._uploads.submit(self._kind, self._member_id, data)
            except Refused as refusal:
                return refusal

    async def _show(self, name: str, answer: str | Refused, data: bytes | None) -> None:
        self._picker.index = 0
        await self._draw()
        with private(self._node, "Enter go on") as screen:
            view.draw_answer(screen, name, answer, data or b"")
            while await self._node.key() not in ("enter", "esc", " "):
                pass

    async def _withdraw(self, entry: Entry) -> None:
        question = f'Delete "{entry.content.title}" from the board? This cannot be undone.'
        if entry.status is not Status.APPROVED and not await confirm(
            self._node, "Withdraw", question
        ):
            return
        if not await self._uploads.withdraw(entry.id, self._member_id):
            self._node.notice("It is in the game now, so only the sysop can take it out.")
