"""The driver's functions, called in a real emulator by programs that these tests write."""

import asyncio
import struct
from pathlib import Path
from typing import NamedTuple

import pytest

from bbs.doors.outside import dos
from bbs.doors.outside.program import Program
from bbs.doors.outside.run import Run
from bbs.doors.outside.settings import Settings
from bbs.runtime.clock import Clock
from tests.support.caller import PATIENCE

DRIVER = Path(dos.__file__).with_name("fossil.asm")
PROBE = """
        cpu 186
        org 100h
%macro  fossil 1-3 0, 0                 ; AX, DX, CX. Notes the registers that come back.
        mov ax, %1
        mov dx, %2
        mov cx, %3
        mov bx, 0B0B0h
        mov di, buffer
        int 14h
        note
%endmacro
%macro  note 0
        mov [si], ax
        mov [si + 2], bx
        mov [si + 4], cx
        mov [si + 6], dx
        add si, 8
%endmacro
%macro  pause 0
%rep 4
        hlt
%endrep
%endmacro
        mov si, notes
        {}
        mov ah, 3Ch
        xor cx, cx
        mov dx, name
        int 21h
        mov bx, ax
        mov dx, buffer
        lea cx, [si - buffer]
        mov ah, 40h
        int 21h
        int 20h
counter: inc word [cs:count]
        mov ax, 4242h
        retf
count:  dw 0
name:   db "NOTES", 0
buffer: db "block"
        times 59 db 0
notes:
"""
INITIALISE = "fossil 0400h"


class Registers(NamedTuple):
    ax: int
    bx: int
    cx: int
    dx: int


class Outcome(NamedTuple):
    notes: list[Registers]
    buffer: bytes
    sent: bytes
    screen: str

    @property
    def ax(self):
        return [registers.ax for registers in self.notes]


@pytest.fixture
def probe(assemble, emulator, tmp_path):
    async def run(*lines, replies=None, nodes=None):
        """`replies` maps a byte that the program sends to the answer, or to what makes it.

        None hangs up.
        """
        (source := tmp_path / "probe.asm").write_text(PROBE.format("\n".join(lines)))
        folder = assemble(source, "PROBE.COM").parent
        settings = Settings(
            dos=["PROBE"], folder=str(folder), emulator=emulator, cycles=20000, nodes=nodes
        )
        program = Program(
            name="probe", settings=settings, board_name="", sysop_name="",
            data_folder=tmp_path / "data", clock=Clock(),
        )  # fmt: skip
        call = program.call("a", 1, 1, None)
        waiting = dict(replies or {})
        done = asyncio.Event()

        def answer(*_):
            for cue in [cue for cue in waiting if cue in running.first_output]:
                reply = waiting.pop(cue)
                reply = reply() if callable(reply) else reply
                running.process.send(reply) if reply else done.set()

        with program.node_folder(call) as node:
            async with Run(program, call, node, answer) as running:
                exited = asyncio.create_task(running.process.exited())
                exited.add_done_callback(lambda _: done.set())
                await asyncio.wait_for(done.wait(), PATIENCE)
        assert not running.process.was_forced
        data = (folder / "NOTES").read_bytes() if (folder / "NOTES").exists() else b""
        notes = [Registers(*each) for each in struct.iter_unpack("<4H", data[64:])]
        return Outcome(notes, data[:64], running.first_output, running.errors)

    return run


def test_the_binary_is_what_the_source_makes(assemble):
    assert assemble(DRIVER, "F.COM").read_bytes() == DRIVER.with_suffix(".com").read_bytes()


async def test_it_says_what_it_is(probe):
    signature = "mov ax, 3514h\nint 21h\nmov ax, [es:bx + 6]\nmov bx, [es:bx + 8]\nnote"
    outcome = await probe(
        *(INITIALISE, "fossil 0400h, 0FFh", "fossil 00E3h", "fossil 0700h"),
        *("fossil 1B00h, 0, 3", "fossil 1B00h, 0, 64", "fossil 0141h, 0FFh", signature),
    )
    port, no_port, speed, timer, short, whole, _, mark = outcome.notes
    assert port == (0x1954, 0x051B, 0, 0)
    assert no_port[:2] == port[:2]
    assert (speed.ax & 0xFF88, speed.bx) == (0x6088, 0xB0B0)
    assert (timer.ax, timer.dx, short.ax, whole.ax) == (0x121C, 55, 3, 19)
    assert struct.unpack_from("<HBB4x4H3B", outcome.buffer) == (19, 5, 1, *[1024] * 4, 80, 25, 0xE3)
    assert (mark.ax, mark.bx & 0xFF, outcome.sent) == (0x1954, 0x1B, b"")


async def test_output_can_be_held_purged_and_flushed(probe):
    fill = "mov cx, 1024\nagain: mov ax, 0B2Eh\nxor dx, dx\nint 14h\nloop again"
    outcome = await probe(
        *(INITIALISE, "fossil 0161h", "fossil 0B62h", "fossil 1900h, 0, 5", "fossil 1002h"),
        *(fill, "fossil 0B21h", "fossil 1900h, 0, 5", "fossil 0300h", "fossil 0900h"),
        *("fossil 017Ah", "fossil 1000h", "fossil 0800h", "fossil 0300h", "fossil 0500h"),
    )
    assert outcome.sent == b"abblockz"
    assert (outcome.ax[2:4], outcome.ax[5:7]) == ([1, 5], [0, 0])
    assert [outcome.ax[n] >> 8 for n in (7, 9, 12)] == [0x00, 0x20, 0x60]


async def test_input_can_be_peeked_read_and_purged(probe):
    outcome = await probe(
        *(INITIALISE, "fossil 0C00h", "fossil 013Fh", "fossil 0200h", "pause", "fossil 0C00h"),
        *("fossil 0300h", "fossil 1800h, 0, 3", "fossil 0A00h", "fossil 1800h, 0, 3"),
        replies={b"?": b"\xffabcdef"},
    )
    _, nothing, _, first, peeked, status, block, _, purged = outcome.ax
    assert (nothing, first, peeked, status & 0x100) == (0xFFFF, 0xFF, ord("a"), 0x100)
    assert (block, purged, outcome.buffer[:5]) == (3, 0, b"abcck")


async def test_xoff_and_ctrl_c_are_obeyed_when_asked_for(probe):
    outcome = await probe(
        *(INITIALISE, "fossil 0FF1h", "fossil 1001h", "fossil 013Fh", "fossil 0200h"),
        *("fossil 1001h", "fossil 1001h", "fossil 0121h", "fossil 1A01h", "fossil 1A00h"),
        "fossil 0800h",
        replies={b"?": b"\x13\x03k"},
    )
    assert outcome.ax[4:7] == [ord("k"), 1, 0]
    assert (outcome.ax[7] & 0x4000, outcome.sent) == (0, b"?!")


async def test_a_flood_is_throttled_and_none_of_it_is_lost(probe):
    fill = "full: mov ah, 1Bh\nmov cx, 19\nint 14h\ncmp word [buffer + 10], 0\njne full"
    read = "mov cx, 1500\nnext: mov ah, 2\nint 14h\nadd [count], ax\nloop next\nmov ax, [count]"
    flood = bytes(n % 41 for n in range(1500))
    outcome = await probe(
        INITIALISE, "fossil 0FF8h", "fossil 013Fh", fill, read, "note", replies={b"?": flood}
    )
    assert (outcome.ax[-1], outcome.sent) == (sum(flood), b"?\x13\x11")


async def test_lowering_dtr_drops_the_carrier(probe):
    outcome = await probe(
        INITIALISE, *("fossil 0600h", "fossil 0300h", "fossil 0601h"), "fossil 0300h"
    )
    assert [outcome.ax[n] & 0x80 for n in (2, 4)] == [0, 0x80]


async def test_the_local_screen_and_keyboard(probe):
    type_key = "mov ah, 05h\nmov cx, 1E61h\nint 16h"
    outcome = await probe(
        *("fossil 1100h, 0203h", "fossil 1341h", "fossil 1542h", "fossil 1200h", "fossil 0D00h"),
        *(type_key, "fossil 0D00h", "fossil 0E00h"),
    )
    assert (outcome.screen, outcome.notes[3].dx) == ("   AB", 0x0205)
    assert outcome.ax[4:] == [0xFFFF, 0x1E61, 0x1E61]


async def test_tickers_and_applications_come_and_go(probe):
    count = "mov ax, [count]\nnote"
    outcome = await probe(
        *("fossil 1601h, counter", "pause", "fossil 1600h, counter", count, "pause", count),
        *("fossil 1600h, counter", "fossil 7E90h, counter", "fossil 7E90h, counter"),
        *("fossil 9000h", "fossil 7F90h, 1", "fossil 7F90h, counter", "fossil 9000h"),
        "fossil 7EC0h, counter",
    )
    added, removed, ticks, later, again = outcome.ax[:5]
    assert (added, removed, again, later, ticks > 0) == (0, 0, 0xFFFF, ticks, True)
    assert [each[:2] for each in outcome.notes[5:]] == [
        *((0x1954, 0x190), (0x1954, 0x90), (0x4242, 0xB0B0), (0x1954, 0x90)),
        *((0x1954, 0x190), (0x9000, 0xB0B0), (0x1954, 0xC0)),
    ]


async def test_several_nodes_see_each_others_writes_at_once(probe, tmp_path):
    (shared := tmp_path / "game" / "SHARED").write_bytes(b"aaaa")
    seen = []

    def one_byte(function, at):
        return f"mov ah, {function}\nmov bx, bp\nmov cx, 1\nmov dx, buffer + {at}\nint 21h"

    wait = "fossil 0200h"
    outcome = await probe(
        'jmp go\nfile: db "SHARED", 0\ngo: mov ax, 3D42h\nmov dx, file\nint 21h\nmov bp, ax',
        *(INITIALISE, one_byte("40h", 0), "sbb dx, dx\nnote", "fossil 0121h", wait),
        *(one_byte("3Fh", 1), one_byte("3Fh", 2), "fossil 013Fh", wait, one_byte("3Fh", 3)),
        *("mov bp, 19", one_byte("40h", 0), "sbb dx, dx\nnote"),
        replies={
            b"!": lambda: seen.append(shared.read_bytes()) or b".",
            b"?": lambda: shared.write_bytes(b"baaZ") and b".",
        },
        nodes=2,
    )
    assert (seen, outcome.buffer[:4]) == ([b"baaa"], b"baaZ")
    written = outcome.notes[1]
    refused = outcome.notes[-1]
    assert (written.ax, written.dx, refused.ax, refused.dx) == (1, 0, 6, 0xFFFF)


@pytest.mark.parametrize("ending", ["fossil 1401h", "pause\nfossil 1701h"])
async def test_the_watchdog_and_a_reboot_end_the_run(probe, ending):
    outcome = await probe(INITIALISE, "fossil 013Fh", ending, "fossil 0200h", replies={b"?": None})
    assert (outcome.sent, outcome.notes) == (b"?", [])
