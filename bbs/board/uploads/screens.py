"""A caller's side of uploading and downloading."""

import re
import unicodedata
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from bbs.ansi import Key, Pasted, Picker
from bbs.board.uploads import view
from bbs.board.uploads.checking import too_big
from bbs.board.uploads.paste import take_paste
from bbs.board.uploads.review import MOST_WAITING_EACH
from bbs.board.uploads.service import MEMBERS_ONLY, Uploads
from bbs.board.uploads.transfers import carry_out
from bbs.doors.kit import Refused, Session, UploadKind, confirm, private, tell
from bbs.net.raw import RawLine
from bbs.net.zmodem import Ending, Receiver, Sender, Transfer
from bbs.store.uploads import Entry, Status

_HINTS = "P paste  Z ZMODEM  Up/Down move  W withdraw  Q back  Ctrl+X leave"


class Caller(Session, Protocol):
    @property
    def handle(self) -> str: ...

    @property
    def member_id(self) -> int | None: ...

    def show(self) -> None: ...

    def lend(self) -> AbstractAsyncContextManager[RawLine]: ...


async def upload_screen(uploads: Uploads, kind: UploadKind, caller: Caller) -> None:
    if caller.member_id is None:
        await tell(caller, "Upload", _sentence(MEMBERS_ONLY))
    else:
        await _UploadScreen(uploads, kind, caller, caller.member_id).run()


async def download(uploads: Uploads, kind: UploadKind, title: str, caller: Caller) -> None:
    try:
        text = await uploads.public_text(kind, title)
    except Refused as refusal:
        await tell(caller, "Download", _sentence(str(refusal)))
        return
    name = file_name(title, kind)
    advice = f"Sending {name} by ZMODEM. SyncTERM saves it by itself; elsewhere, start rz."
    ending = await _transfer(caller, Sender(name, text.encode()), "Download", advice)
    if ending is Ending.DONE:
        caller.notice(f"Sent {name}.")
    else:
        await tell(caller, "Download", f"The transfer {ending.value}.")


def file_name(title: str, kind: UploadKind) -> str:
    """A name that is harmless on any system, whatever the title holds."""
    letters = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    # The noun keeps a title such as "Con" from naming a Windows device.
    return "-".join([kind.noun, *re.findall("[a-z0-9]+", letters[:48])]) + ".txt"


async def _transfer(caller: Caller, transfer: Transfer, title: str, advice: str) -> Ending:
    with private(caller, "Esc cancel") as screen:
        view.draw_transfer(screen, title, advice)
        caller.show()
        async with caller.lend() as line:
            return await carry_out(transfer, line)


def _sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:]}."


class _UploadScreen:
    def __init__(self, uploads: Uploads, kind: UploadKind, caller: Caller, member_id: int) -> None:
        self._uploads, self._kind = uploads, kind
        self._caller, self._member_id = caller, member_id
        self._picker = Picker(0, view.LIST_ROWS)

    async def run(self) -> None:
        with private(self._caller, _HINTS) as self._screen:
            while True:
                entries = await self._draw()
                key = await self._caller.key()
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
        view.draw(self._screen, self._kind, self._caller.handle, entries, self._picker)
        return entries

    async def _paste(self, first: Key | None = None) -> None:
        paste = await take_paste(self._caller, self._kind, first)
        if paste:
            data = None if paste.size > paste.limit else paste.text.encode()
            await self._hand_in(f"Your pasted {self._kind.noun}", data)

    async def _receive(self) -> None:
        receiver = Receiver(self._kind.max_bytes, MOST_WAITING_EACH)
        advice = "Ready for ZMODEM. SyncTERM asks you for the files; elsewhere, start sz."
        ending = await _transfer(self._caller, receiver, "Upload", advice)
        # All are queued before any answer is read, so that a hang-up then loses none.
        answers = [await self._submit(arrival.data) for arrival in receiver.arrivals]
        for arrival, answer in zip(receiver.arrivals, answers, strict=True):
            await self._show(arrival.name, answer, arrival.data)
        if ending is not Ending.DONE:
            kept = "No other file was kept." if answers else "Nothing was kept."
            await tell(self._caller, "Upload", f"The transfer {ending.value}. {kept}")

    async def _hand_in(self, name: str, data: bytes | None) -> None:
        await self._show(name, await self._submit(data), data)

    async def _submit(self, data: bytes | None) -> str | Refused:
        """The answer to a file, or to None, which stands for one too big to keep."""
        if data is None:
            return too_big(self._kind)
        with private(self._caller, "") as screen:
            view.draw_checking(screen, self._kind)
            self._caller.show()
            try:
                return await self._uploads.submit(self._kind, self._member_id, data)
            except Refused as refusal:
                return refusal

    async def _show(self, name: str, answer: str | Refused, data: bytes | None) -> None:
        self._picker.index = 0
        await self._draw()
        with private(self._caller, "Enter go on") as screen:
            view.draw_answer(screen, name, answer, data or b"")
            while await self._caller.key() not in ("enter", "esc", " "):
                pass

    async def _withdraw(self, entry: Entry) -> None:
        question = f'Delete "{entry.content.title}" from the board? This cannot be undone.'
        if entry.status is not Status.APPROVED and not await confirm(
            self._caller, "Withdraw", question
        ):
            return
        if not await self._uploads.withdraw(entry.id, self._member_id):
            self._caller.notice("It is in the game now, so only the sysop can take it out.")
